package schema

import (
	"fmt"
	"slices"
)

// Draft is a piece of a model that a program builds, in place of one that is read from a file.
// Its line is any number by which that program wants to find it again.
type Draft struct{ node *node }

var draftSource = &source{name: "draft"}

func newDraft(kind shape, line int) Draft {
	return Draft{&node{source: draftSource, shape: kind, line: int32(line), quoted: true}}
}

// DraftMap starts a map.
func DraftMap(line int) Draft { return newDraft(mapping, line) }

// DraftList starts a list.
func DraftList(line int) Draft { return newDraft(list, line) }

// DraftText is a single value.
func DraftText(line int, text string) Draft {
	d := newDraft(scalar, line)
	d.node.text = text
	return d
}

// DraftSecret is an !env whose variable is not set.
func DraftSecret(line int, variable string) Draft {
	d := DraftText(line, StandIn(variable))
	d.node.secret, d.node.unset = true, true
	return d
}

// Add gives a map a key, or with no key gives a list an item.
func (d Draft) Add(key string, below Draft) {
	below.node.key, d.node.children = key, append(d.node.children, below.node)
}

// Model checks a whole document as Load would. The model is of use only if there are no problems.
func (d Draft) Model() (*Model, Problems, error) {
	var checked checker
	var merged merger
	root := &place{node: d.node, row: Root()}
	checked.check(root)
	merged.fold(root, nil)
	invalid, err := validate(root.node, root.row)
	if err != nil {
		return nil, nil, fmt.Errorf("validating the model: %w", err)
	}
	return &Model{root: root.node, row: root.row, UnsetSecrets: checked.unset}, slices.Concat(checked.problems, merged.problems, invalid), nil
}
