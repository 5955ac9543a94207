package engine

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// Origins are the written keys that fed an object, so that a later plan can say which have changed or gone.
// Each is an attribute, a path from the object's own, in which a leading ^ steps outwards, and its keptText.
type Origins [][3]string

const outwards = "^"

const (
	// notKept stands for a secret.
	notKept = schema.Secret
	// digestMark starts what stands for free text, which may hold something that should have been a secret.
	digestMark = "#"
)

// keptText is what the ledger keeps of a value: a switch, a small number, a word of its row or an item's label as it is, and other text as a digest.
func keptText(value schema.Value) string {
	if value.IsMap() {
		return ""
	}
	text, row := strings.Join(value.Texts(), ", "), value.Row()
	switch {
	case value.IsSecret():
		return notKept
	case text == "", row != nil && (row.Type == schema.Boolean || row.Type == schema.Integer || row.Enum != nil), isSmallNumber(text), strings.HasSuffix(value.Path(), "["+text+"]"):
		return text
	}
	return digestMark + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 36)
}

func isSmallNumber(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

func isDigest(kept string) bool { return strings.HasPrefix(kept, digestMark) }

// originsOf is never nil, which would mean a record from before the ledger kept them.
func originsOf(object *Object) Origins {
	written := 0
	for i := range object.Inputs {
		if object.Inputs[i].From.Written() {
			written++
		}
	}
	origins := make(Origins, 0, written)
	for _, input := range object.Inputs {
		if !input.From.Written() {
			continue
		}
		path, from, steps, value := input.From.Path(), object.Path, "", notKept
		for ; from != "" && !schema.Within(path, from); steps += outwards {
			from = schema.Enclosing(from)
		}
		if !mayBeSecret(object, input) {
			value = keptText(input.From)
		}
		origins = append(origins, [3]string{input.Attribute, steps + path[len(from):], value})
	}
	return origins
}

// mayBeSecret reports whether a key may be what makes an attribute secret. A URL beside a secret password is not.
func mayBeSecret(object *Object, input Input) bool {
	if input.Attribute == "" || !object.IsSecret(input.Attribute) {
		return input.Attribute == "" && len(object.Secret) > 0
	}
	return !slices.ContainsFunc(object.Inputs, func(other Input) bool { return other.Attribute == input.Attribute && other.From.IsSecret() })
}

// origin is one of Origins, with its whole path.
type origin struct{ attribute, path, value string }

func (o Origins) from(objectPath string) []origin {
	origins := make([]origin, len(o))
	for i, kept := range o {
		base, key := stepOutwards(objectPath, kept[1])
		origins[i] = origin{kept[0], base + key, kept[2]}
	}
	return origins
}

// reachOutside reports whether any lies outside an item that holds their object.
func (o Origins) reachOutside(item, objectPath string) bool {
	return slices.ContainsFunc(o, func(kept [3]string) bool {
		base, _ := stepOutwards(objectPath, kept[1])
		return len(base) < len(item)
	})
}

func stepOutwards(path, key string) (base, rest string) {
	for ; strings.HasPrefix(key, outwards); key = key[len(outwards):] {
		path = schema.Enclosing(path)
	}
	return path, key
}

// fedKeys has every written key that feeds an object.
func (g *Graph) fedKeys() map[schema.Token]bool {
	objects := 0
	for _, part := range g.Parts {
		objects += len(part.byID)
	}
	keys := make(map[schema.Token]bool, 2*objects)
	for _, part := range g.Parts {
		for object := range part.all {
			for i := range object.Inputs {
				if from := &object.Inputs[i].From; from.Written() && !from.IsMap() {
					keys[from.Token()] = true
				}
			}
		}
	}
	return keys
}

// unfedValues has, by path, the written values that feed no attribute: those that pick a class or spell generated names, say.
func (g *Graph) unfedValues() map[string]string {
	fed, values, labels := g.fed(), map[string]string{}, map[string][]string{}
	for _, leaf := range g.Model.Get().Leaves(func(v schema.Value) bool { return fed[v.Token()] || v.Path() == "defaults" || g.leavesOut(v.Path()) }) {
		path := leaf.Path()
		if values[path] = keptText(leaf); schema.IsLabel(path) {
			item := schema.Enclosing(path)
			labels[item] = append(labels[item], path)
		}
	}
	for _, part := range g.Parts {
		for object := range part.all {
			for _, path := range labels[object.Path] { // An object's path has its label already.
				delete(values, path)
			}
		}
	}
	return values
}
