package reading_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/nacconverge/nacconverge/schema"
)

// edit is one change to one file of a model.
type edit struct {
	// path is the key or item, and at its line in whichever text has it.
	path          string
	at            schema.Pos
	before, after string
	// removes is set if the path is not in the text afterwards.
	removes bool
}

func (e edit) reversed() edit {
	return edit{path: e.path, at: e.at, before: e.after, after: e.before}
}

// copyAsBlocks copies a model with each value on a line of its own, so that an edit is a matter of lines.
func copyAsBlocks(t *testing.T, from, to string) {
	t.Helper()
	var unfold func(*yaml.Node)
	unfold = func(node *yaml.Node) {
		if node.Alias != nil {
			*node = *node.Alias
		}
		node.Anchor = ""
		node.Style, node.HeadComment, node.LineComment, node.FootComment = node.Style&^yaml.FlowStyle, "", "", ""
		for _, inner := range node.Content {
			unfold(inner)
		}
	}
	files, _ := filepath.Glob(filepath.Join(from, "*.yaml"))
	check(t, os.MkdirAll(to, 0o700))
	for _, file := range files {
		content, err := os.ReadFile(file)
		check(t, err)
		var document yaml.Node
		check(t, yaml.Unmarshal(content, &document))
		unfold(&document)
		content, err = yaml.Marshal(&document)
		check(t, err)
		check(t, os.WriteFile(filepath.Join(to, filepath.Base(file)), content, 0o600))
	}
}

// editsOf lists the functions that each remove one key or item of a model, or give one key another value.
func editsOf(t *testing.T, folder string) (edits []func() (edit, bool)) {
	t.Helper()
	model, err := schema.Load(schema.Options{Paths: []string{folder}})
	check(t, err)
	texts := map[string]string{}
	for _, file := range model.Files {
		content, err := os.ReadFile(file)
		check(t, err)
		texts[file] = string(content)
	}
	for _, leaf := range model.Get().Leaves(func(v schema.Value) bool { return v.Path() == "defaults" }) {
		e := edit{path: leaf.Path(), at: leaf.Pos(), before: texts[leaf.Pos().File]}
		if leaf.Key() == "managed" { // It hands over a whole item, with all that is written in it.
			continue
		}
		edits = append(edits, e.removal)
		if !schema.IsLabel(e.path) && !schema.IsItem(e.path) {
			edits = append(edits, func() (edit, bool) { return e.withValue(otherValue(leaf)) })
		}
	}
	return edits
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// removal takes out the key or, if it starts an item, the whole item. It leaves no map or list empty.
func (e edit) removal() (edit, bool) {
	lines := strings.SplitAfter(e.before, "\n")
	first, end := e.at.Line-1, e.at.Line
	for end < len(lines) && indentOf(lines[end]) > indentOf(lines[first]) {
		end++
	}
	startsItem := strings.HasPrefix(strings.TrimSpace(lines[first]), "- ")
	if startsItem && !schema.IsItem(e.path) {
		e.path = schema.Enclosing(e.path)
	}
	start := first
	if alone := strings.HasSuffix(lines[first-1], ":\n") && indentOf(lines[end]) < indentOf(lines[first]); alone {
		if start--; !startsItem || strings.HasPrefix(strings.TrimSpace(lines[start]), "- ") ||
			strings.HasSuffix(lines[start-1], ":\n") && indentOf(lines[end]) < indentOf(lines[start]) {
			return e, false
		}
	}
	e.after, e.removes = strings.Join(slices.Delete(lines, start, end), ""), true
	// Without one of the keys of its label an item is another one, and one without a label gives the next its place.
	return e, !schema.IsLabel(e.path) && !strings.Contains(e.path[len(schema.Enclosing(e.path)):], "[#")
}

func (e edit) withValue(value string) (edit, bool) {
	lines := strings.SplitAfter(e.before, "\n")
	key, _, found := strings.Cut(lines[e.at.Line-1], ": ")
	lines[e.at.Line-1] = fmt.Sprintf("%s: %s\n", key, value)
	e.after = strings.Join(lines, "")
	return e, found
}

func otherValue(leaf schema.Value) string {
	text, row := leaf.Text(), leaf.Row()
	switch last := text[max(len(text)-1, 0):]; {
	case row != nil && row.Type == schema.Boolean:
		return strconv.FormatBool(!leaf.Bool())
	case row != nil && len(row.Enum) > 1:
		return strconv.Quote(row.Enum[(slices.Index(row.Enum, text)+1)%len(row.Enum)])
	case last >= "0" && last <= "9":
		return text[:len(text)-1] + string(last[0]^1)
	}
	return strconv.Quote(text + "x")
}
