package apstra

import (
	"slices"
	"strings"
)

// Tag is a tag in the global catalogue. Automation uses one labelled "blueprint ID locked" as an advisory mutex.
type Tag struct {
	ID          string `json:"id"`
	Label       string `json:"label"`
	Description string `json:"description"`
}

func (s *Simulator) listTags(*call) (any, error) {
	return object{"items": listed(s, s.state.Tags)}, nil
}

func (s *Simulator) createTag(c *call) (any, error) {
	var tag Tag
	if err := c.decode(&tag); err != nil {
		return nil, err
	}
	if tag.Label == "" || len(tag.Label) > 64 {
		return nil, invalid("label", "Length must be between 1 and 64")
	}
	if slices.ContainsFunc(s.state.Tags, func(t Tag) bool { return t.Label == tag.Label }) {
		return nil, invalid("label", "Tag with label %s already exists", tag.Label)
	}
	tag.ID = s.newID()
	s.state.Tags = append(s.state.Tags, tag)
	return object{"id": tag.ID}, nil
}

func (s *Simulator) deleteTag(c *call) (any, error) {
	i := slices.IndexFunc(s.state.Tags, func(t Tag) bool { return t.ID == c.PathValue("id") })
	if i < 0 {
		return nil, notFound("%s not found", c.PathValue("id"))
	}
	s.state.Tags = slices.Delete(s.state.Tags, i, i+1)
	return nil, nil
}

func (s *Simulator) listBlueprintTags(c *call) (any, error) {
	return object{"items": listed(s, sortedValues(s.requested(c).Tags))}, nil
}

func (d *Design) tag(label string) *Tag {
	return first(d.Tags, func(t *Tag) bool { return strings.EqualFold(t.Label, label) })
}

func (s *Simulator) createBlueprintTag(c *call) (any, error) {
	var tag Tag
	if err := c.decode(&tag); err != nil {
		return nil, err
	}
	if tag.Label == "" || c.blueprint.Staged.tag(tag.Label) != nil {
		return nil, invalid("label", "Tag with label %q is empty or already exists", tag.Label)
	}
	tag.ID = s.newID()
	c.blueprint.Staged.Tags[tag.ID] = &tag
	return object{"id": tag.ID}, nil
}
