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
	_, err := strconv.ParseUint(text, 10, 16)
	switch {
	case value.IsSecret():
		return notKept
	case text == "", err == nil, row != nil && (row.Type == schema.Boolean || row.Type == schema.Integer || row.Enum != nil), strings.HasSuffix(value.Path(), "["+text+"]"):
		return text
	}
	return digestMark + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 36)
}

func isDigest(kept string) bool { return strings.HasPrefix(kept, digestMark) }

// originsOf is never nil, which would mean a record from before the ledger kept them.
func originsOf(object *Object) Origins {
	origins := Origins{}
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
		base, key := objectPath, kept[1]
		for ; strings.HasPrefix(key, outwards); key = key[len(outwards):] {
			base = schema.Enclosing(base)
		}
		origins[i] = origin{kept[0], base + key, kept[2]}
	}
	return origins
}

// fedPaths has the path of every written key that feeds an object.
func (g *Graph) fedPaths() map[string]bool {
	paths := map[string]bool{}
	for _, part := range g.Parts {
		for _, object := range part.byID {
			for _, input := range object.Inputs {
				if input.From.Written() && !input.From.IsMap() {
					paths[input.From.Path()] = true
				}
			}
		}
	}
	return paths
}

// unfed has, by path, the written values that feed no attribute: those that pick a class or spell generated names, say.
func (g *Graph) unfed() map[string]string {
	fed, objects, values := g.fedPaths(), map[string]bool{}, map[string]string{}
	for _, part := range g.Parts {
		for _, object := range part.byID {
			objects[object.Path] = true
		}
	}
	for _, leaf := range g.Model.Get().Leaves(func(v schema.Value) bool { return fed[v.Path()] || v.Path() == "defaults" }) {
		// An object's path has its label already.
		if path := leaf.Path(); !objects[schema.Enclosing(path)] || !schema.IsLabel(path) {
			values[path] = keptText(leaf)
		}
	}
	return values
}
