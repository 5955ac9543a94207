package schema

import (
	"regexp"
	"strings"
	"sync"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// convert reduces the parser's tree to nodes, resolving aliases, merge keys and tags.
// It returns nil for an empty value.
func (r *reader) convert(from ast.Node) *node {
	switch from := from.(type) {
	case nil, *ast.NullNode, *ast.CommentGroupNode:
		return nil
	case *ast.MappingNode:
		return r.convertMap(from, from.Values)
	case *ast.MappingValueNode:
		return r.convertMap(from, []*ast.MappingValueNode{from})
	case *ast.MappingKeyNode:
		return r.convert(from.Value)
	case *ast.SequenceNode:
		return r.convertList(from)
	case *ast.AnchorNode:
		anchored := r.convert(from.Value)
		r.anchors[from.Name.GetToken().Value] = anchored
		return anchored
	case *ast.AliasNode:
		return r.convertAlias(from)
	case *ast.TagNode:
		return r.convertTag(from)
	case *ast.LiteralNode:
		n := r.newNode(scalar, from)
		n.text, n.quoted = from.Value.Value, true
		return n
	}
	return r.convertScalar(from)
}

func lineOf(from ast.Node) int { return from.GetToken().Position.Line }

func (r *reader) newNode(kind shape, from ast.Node) *node {
	n := r.nodes.New()
	*n = node{source: r.source, shape: kind, line: int32(lineOf(from))}
	return n
}

var quotedEnv = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^!env +(\w+)$`) })

func (r *reader) convertScalar(from ast.Node) *node {
	n, t := r.newNode(scalar, from), from.GetToken()
	n.text = t.Value
	n.quoted = t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType
	if n.quoted && strings.HasPrefix(n.text, "!env") {
		if match := quotedEnv().FindStringSubmatch(n.text); match != nil {
			return r.fromEnv(n, match[1])
		}
	}
	// The parser drops tabs inside a plain scalar.
	if typed := strings.TrimSpace(t.Origin); !n.quoted && strings.Contains(typed, "\t") && !strings.Contains(typed, "\n") {
		n.text = typed
	}
	return n
}

func (r *reader) fromEnv(n *node, name string) *node {
	n.text, n.secret, n.quoted = r.env(name), true, true
	if n.text == "" {
		n.text, n.unset = StandIn(name), true
	}
	return n
}

func (r *reader) convertTag(from *ast.TagNode) *node {
	tag, line := from.Start.Value, lineOf(from)
	n := r.newNode(scalar, from)
	switch tag {
	case "!env":
		// With no name on its line, the parser takes the next key as the tag's value.
		if name, ok := from.Value.(*ast.StringNode); ok && lineOf(name) == line {
			return r.fromEnv(n, name.Value)
		}
		r.fail(line, "!env needs the name of an environment variable on the same line")
	case "!vault":
		r.fail(line, "Ansible Vault values are not decrypted; put the secret in an environment variable and write !env NAME")
	case "!!str", "!!int", "!!float", "!!bool":
		if tagged, ok := from.Value.(ast.ScalarNode); ok && lineOf(tagged) == line {
			return r.convert(tagged)
		}
		r.fail(line, "%s needs a value on the same line", tag)
	default:
		r.fail(line, "unknown tag; only !env is supported, and a value that starts with ! needs quotes")
	}
	n.invalid = true
	return n
}

func (r *reader) convertAlias(from *ast.AliasNode) *node {
	anchored, known := r.anchors[from.Value.GetToken().Value]
	if !known {
		r.fail(lineOf(from), "this alias has no anchor above it; a value that starts with * needs quotes")
		return &node{source: r.source, line: int32(lineOf(from)), invalid: true}
	}
	if anchored == nil || r.aliased > MaxAliasedNodes {
		return nil
	}
	if r.aliased += anchored.size(); r.aliased > MaxAliasedNodes {
		r.fail(lineOf(from), "aliases expand to more than %d values", MaxAliasedNodes)
		return nil
	}
	return anchored.clone()
}

func (r *reader) convertList(from *ast.SequenceNode) *node {
	n := r.newNode(list, from)
	n.children = make([]*node, 0, len(from.Values))
	for i, value := range from.Values {
		// After a bare dash, the parser takes the parent's next key as the item.
		if !from.IsFlowStyle && !indentedPast(value, from.Entries[i].Start) {
			r.fail(from.Entries[i].Start.Position.Line, "this list item is empty; fill it in or remove the dash")
			continue
		}
		if item := r.convert(value); item != nil {
			item.key = ""
			n.children = append(n.children, item)
		} else {
			r.noteEmpty(n, emptyValue{line: lineOf(value)})
		}
	}
	return n
}

func indentedPast(value ast.Node, owner *token.Token) bool {
	for {
		switch inner := value.(type) {
		case *ast.AnchorNode:
			value = inner.Value
		case *ast.MappingNode:
			if inner.IsFlowStyle || len(inner.Values) == 0 {
				return true
			}
			at := inner.Values[0].Key.GetToken().Position
			return at.Line == owner.Position.Line || at.Column > owner.Position.Column
		default:
			return true
		}
	}
}

func (r *reader) convertMap(from ast.Node, pairs []*ast.MappingValueNode) *node {
	n := r.newNode(mapping, from)
	n.children = make([]*node, 0, len(pairs))
	var merged []*node
	var emptied []string
	for _, pair := range pairs {
		if !pair.IsFlowStyle && !indentedPast(pair.Value, pair.Key.GetToken()) {
			r.fail(lineOf(pair.Key), "this key has an anchor but no value")
			continue
		}
		value := r.convert(pair.Value)
		if pair.Key.IsMergeKey() {
			merged = append(merged, value.all()...)
			continue
		}
		key, ok := r.keyOf(pair.Key)
		switch {
		case !ok:
			r.fail(lineOf(pair.Key), "a key must be plain text")
		case value == nil:
			emptied = append(emptied, key)
			r.noteEmpty(n, emptyValue{key, lineOf(pair.Key), r.hashed[lineOf(pair.Key)]})
		default:
			value.key, value.line = key, int32(lineOf(pair.Key))
			n.children = append(n.children, value)
		}
	}
	r.inherit(n, merged, emptied)
	return n
}

func (r *reader) noteEmpty(holder *node, empty emptyValue) {
	if r.source.empty == nil {
		r.source.empty = map[*node][]emptyValue{}
	}
	r.source.empty[holder] = append(r.source.empty[holder], empty)
}

func (r *reader) keyOf(from ast.Node) (string, bool) {
	if plain, ok := from.(*ast.StringNode); ok {
		return plain.Value, true
	}
	key := r.convert(from)
	if key == nil || key.shape != scalar || key.secret {
		return "", false
	}
	return key.text, true
}

// inherit applies merge keys: a map's own keys win, even empty ones, then the first alias.
func (r *reader) inherit(n *node, merged []*node, emptied []string) {
	if len(merged) == 0 {
		return
	}
	taken := map[string]bool{}
	for _, key := range emptied {
		taken[key] = true
	}
	for _, child := range n.children {
		taken[child.key] = true
	}
	for _, base := range merged {
		if base.shape != mapping && !base.invalid {
			r.fail(int(n.line), "<< needs a map or a list of maps")
			continue
		}
		for _, child := range base.children {
			if !taken[child.key] {
				taken[child.key] = true
				n.children = append(n.children, child)
			}
		}
	}
}
