package document

import "slices"

// A stored body is turned into the same tree as one that the rows build, so that its values can be traced and replaced.

// structural names the fields of a feature template that describe a value, and are none themselves.
var structural = []string{"vipType", "vipObjectType", "vipPrimaryKey", "priority-order"}

// parseLeaves reads a stored body with a leaf for each value, and for each list of values.
func parseLeaves(kind Kind, stored []byte) (object, error) {
	body, err := parse(kind, stored)
	if err != nil {
		return nil, err
	}
	for name, value := range body {
		body[name] = embedded(name, value)
	}
	return wrapLeaves(body).(object), nil
}

func wrapLeaves(value any) any {
	switch value := value.(type) {
	case nil:
		return nil
	case object:
		for name, child := range value {
			if !slices.Contains(structural, name) {
				value[name] = wrapLeaves(child)
			}
		}
		return value
	case []any:
		if rowsOf(value) != nil {
			for i, row := range value {
				value[i] = wrapLeaves(row)
			}
			return value
		}
		list := &leaf{list: true}
		for _, item := range value {
			list.parts = append(list.parts, part{value: item})
		}
		return list
	}
	return &leaf{parts: []part{{value: value}}}
}

// eachObject visits the objects of a tree, each with its path without rows.
func eachObject(value any, at string, visit func(node object, at string)) {
	if node, ok := value.(object); ok {
		visit(node, at)
		for name, child := range node {
			if name == "vipValue" || name == definitionField {
				name = ""
			}
			eachObject(child, below(at, name), visit)
		}
	}
	for _, row := range rowsOf(value) {
		eachObject(row, at, visit)
	}
}
