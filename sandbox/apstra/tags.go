package apstra

import (
	"cmp"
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

func (s *Simulator) updateBlueprintTag(c *call) (any, error) {
	current, err := find(c, c.blueprint.Staged.Tags)
	var next Tag
	if err := cmp.Or(err, c.decode(&next)); err != nil {
		return nil, err
	}
	if next.ID = current.ID; next.Label != current.Label {
		return nil, invalid("label", "Cannot be changed")
	}
	c.blueprint.Staged.Tags[next.ID] = &next
	return nil, nil
}

func (s *Simulator) deleteBlueprintTag(c *call) (any, error) {
	d := c.blueprint.Staged
	tag, err := find(c, d.Tags)
	if err != nil {
		return nil, err
	}
	for id, labels := range d.Tagged {
		s.setTags(d, id, slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return label == tag.Label }))
	}
	delete(d.Tags, tag.ID)
	return nil, nil
}

// setTags makes each tag that is missing. A label that differs only in case means the tag that exists.
func (s *Simulator) setTags(d *Design, nodeID string, labels []string) {
	var spelt []string
	for _, label := range labels {
		if d.tag(label) == nil {
			id := s.newID()
			d.Tags[id] = &Tag{ID: id, Label: label}
		}
		spelt = append(spelt, d.tag(label).Label)
	}
	if d.Tagged[nodeID] = slices.Compact(slices.Sorted(slices.Values(spelt))); spelt == nil {
		delete(d.Tagged, nodeID)
	}
}

func (s *Simulator) tagNodes(c *call) (any, error) {
	var body struct{ Nodes, Add, Remove []string }
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	d := c.blueprint.Staged
	for _, id := range body.Nodes {
		if d.Systems[id] == nil && d.Links[id] == nil && c.blueprint.Switches[id] == nil {
			return nil, invalid("nodes", "No node with id: %s", id)
		}
		s.setTags(d, id, slices.DeleteFunc(slices.Concat(d.Tagged[id], body.Add), func(label string) bool { return slices.Contains(body.Remove, label) }))
	}
	return nil, nil
}
