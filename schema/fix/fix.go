// Package fix edits a model's files in their own text, so that comments and layout stay. It rewrites
// the keys of netascode's older releases, and sets values. What it cannot edit with certainty, it leaves.
package fix

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/nacconverge/nacconverge/schema"
)

// Change is one rewritten key, at its line in the old text.
type Change struct {
	Line    int
	Message string
}

// Rewrite returns the file's new content, in its own encoding. With no changes that is the content given.
func Rewrite(content []byte) ([]byte, []Change) {
	f := &fixer{visited: map[visit]bool{}, rewritten: map[*yaml.Node]bool{}}
	rewritten, done := reword(content, func(t *text, documents []*yaml.Node) {
		f.text = t
		for _, document := range documents {
			f.walk(document, schema.Root())
		}
	})
	if !done || len(f.changes) == 0 {
		return content, nil
	}
	return rewritten, f.changes
}

// reword makes the edits that a function drafts. It reports false unless the file is YAML before and after.
func reword(content []byte, draftEdits func(*text, []*yaml.Node)) ([]byte, bool) {
	coding := encodingOf(content)
	decoded, err := coding.NewDecoder().Bytes(content)
	again, _ := coding.NewEncoder().Bytes(decoded)
	if err != nil || !bytes.Equal(again, content) {
		return nil, false
	}
	documents, err := parse(decoded)
	if err != nil {
		return nil, false
	}
	t := newText(string(decoded))
	draftEdits(t, documents)
	edited := []byte(t.edited())
	_, invalid := parse(edited)
	encoded, err := coding.NewEncoder().Bytes(edited)
	return encoded, invalid == nil && err == nil
}

func encodingOf(content []byte) encoding.Encoding {
	for _, coding := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		if marked, _ := coding.NewEncoder().Bytes([]byte(" ")); len(content) > 1 && bytes.HasPrefix(marked, content[:2]) {
			return coding
		}
	}
	return unicode.UTF8
}

// parse uses this parser, and not the model's, because its columns are exact.
func parse(content []byte) (documents []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(content)); err == nil; {
		var document yaml.Node
		err = decoder.Decode(&document)
		documents = append(documents, document.Content...)
	}
	if errors.Is(err, io.EOF) {
		return documents, nil
	}
	return nil, err
}

type visit struct {
	node *yaml.Node
	row  *schema.Row
}

type fixer struct {
	text    *text
	changes []Change
	// An anchored map is met once for each alias.
	visited   map[visit]bool
	rewritten map[*yaml.Node]bool
}

// walk lets a map stand in place of a list, as it does under defaults:.
func (f *fixer) walk(n *yaml.Node, row *schema.Row) {
	if row == nil || n.Kind == yaml.ScalarNode || f.visited[visit{n, row}] {
		return
	}
	f.visited[visit{n, row}] = true
	switch {
	case n.Kind == yaml.AliasNode:
		f.walk(n.Alias, row)
	case row.Items != nil:
		f.walk(n, row.Items)
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			f.walk(item, row)
		}
	default:
		for _, e := range entriesOf(n) {
			f.walkEntry(e, row)
		}
	}
}

func (f *fixer) walkEntry(e entry, row *schema.Row) {
	if e.key.Tag == "!!merge" || e.key.Value == "defaults" && row == schema.Root() {
		f.walk(e.value, row)
		return
	}
	if rewrite := rewriteFor(e, row); rewrite != nil && !f.rewritten[e.key] {
		draft := &draft{text: f.text}
		if message := rewrite(draft, e); !draft.failed && message != "" {
			f.text.edits, f.rewritten[e.key] = append(f.text.edits, draft.edits...), true
			f.changes = append(f.changes, Change{e.key.Line, message})
		}
	}
	f.walk(e.value, row.Property(e.key.Value))
}

// entry is a key and its value in a map.
type entry struct{ holder, key, value *yaml.Node }

func entriesOf(n *yaml.Node) (entries []entry) {
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		entries = append(entries, entry{n, n.Content[i], n.Content[i+1]})
	}
	return entries
}

func find(n *yaml.Node, key string) (entry, bool) {
	for _, e := range entriesOf(n) {
		if e.key.Value == key {
			return e, true
		}
	}
	return entry{}, false
}
