package mapping

import (
	"errors"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// spot is where a value stands in a document.
type spot struct {
	holder *spot
	key    string
	value  *emit.Value
	row    *schema.Row
}

// trial is one expansion of a document. A value's line is its index in spots.
type trial struct {
	spots []*spot
	wrong []*spot
}

// settle expands a document, and takes out each value that is invalid or would change the fabric, until none does.
// What the keys then lack is left for apic.objects.
func settle(classes class.Catalogue, tree *class.Tree, document *emit.Value) (*Expansion, error) {
	for {
		t := &trial{}
		model, problems, err := t.draft(&spot{value: document, row: schema.Root()}).Model()
		if err != nil {
			return nil, err
		}
		var expansion *Expansion
		if problems.Err() == nil {
			expansion, problems = Expand(classes, model)
		}
		for _, problem := range problems {
			if !problem.Warning {
				t.blame(problem.Pos)
			}
		}
		if t.wrong == nil {
			t.compare(expansion, tree)
		}
		if t.wrong == nil {
			return expansion, nil
		}
		if !t.takeOut() {
			return nil, errors.Join(errors.New("converge cannot write this fabric as a model"), problems.Err())
		}
	}
}

func (t *trial) draft(at *spot) schema.Draft {
	line, value := len(t.spots), at.value
	t.spots = append(t.spots, at)
	switch {
	case value.Keys != nil:
		made := schema.DraftMap(line)
		for _, key := range sortedKeys(value.Keys) {
			made.Add(key, t.draft(&spot{at, key, value.Keys[key], at.row.Property(key)}))
		}
		return made
	case value.Items != nil:
		made := schema.DraftList(line)
		for _, item := range value.Items {
			made.Add("", t.draft(&spot{at, "", item, at.row.Items}))
		}
		return made
	case value.Env != "":
		return schema.DraftSecret(line, value.Env)
	}
	return schema.DraftText(line, value.Text)
}

func (t *trial) blame(at schema.Pos) { t.wrong = append(t.wrong, t.spots[at.Line]) }

func (t *trial) compare(expansion *Expansion, tree *class.Tree) {
	for _, object := range expansion.Objects {
		if object.Unmanaged || object.PlainID != "" {
			continue
		}
		n := tree.Expect(object.Kind, object.ID)
		if n == nil || n.Absent || n.Kind != object.Kind {
			// Only the outermost is blamed, since the rest go with it.
			if expansion.ByID[object.Parent] == nil || tree.At(object.Parent) != nil {
				t.blame(object.Source)
			}
			continue
		}
		for _, attribute := range expansion.differing(object, n) {
			keys := chosenFor(object, attribute)
			for _, key := range keys {
				t.blame(key.Pos())
			}
			// apic.objects can replace a default, but cannot keep one from being sent.
			if _, readable := n.Attributes[attribute]; !readable && keys == nil {
				t.blame(object.Source)
			}
		}
	}
}

// differing lists the attributes that a plan would change.
func (e *Expansion) differing(object *engine.Object, n *class.Node) (attributes []string) {
	for attribute, want := range object.Attributes.All {
		have, readable := n.Attributes[attribute]
		unseen := object.IsSecret(attribute) && (!readable || schema.UnsetIn(want) != "")
		if have != want && !unseen && !e.classes.Kind(object.Kind).Equal(attribute, have, want) {
			attributes = append(attributes, attribute)
		}
	}
	return attributes
}

// takeOut removes the wrong values, and whatever cannot stand without them. It reports false if there is nothing to remove.
func (t *trial) takeOut() bool {
	gone, lists := map[*emit.Value]bool{}, map[*spot]bool{}
	for _, at := range t.wrong {
		for at.holder != nil && slices.Contains(at.holder.row.Required, at.key) {
			at = at.holder
		}
		if at.holder == nil || at.holder.holder == nil {
			return false
		}
		if gone[at.value] = true; at.key == "" {
			lists[at.holder] = true
		} else {
			delete(at.holder.value.Keys, at.key)
		}
	}
	for list := range lists {
		if list.value.Items = slices.DeleteFunc(list.value.Items, func(item *emit.Value) bool { return gone[item] }); len(list.value.Items) == 0 {
			delete(list.holder.value.Keys, list.key)
		}
	}
	// A map with no object of its own says nothing once it is empty.
	for _, at := range slices.Backward(t.spots[min(2, len(t.spots)):]) {
		if at.key != "" && at.value.Keys != nil && len(at.value.Keys) == 0 && dialect.Of(at.row).Own.class == "" {
			delete(at.holder.value.Keys, at.key)
		}
	}
	return true
}
