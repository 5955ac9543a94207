package fix

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// text is a file with the edits that it will get. Offsets count characters, as the parser's columns do.
type text struct {
	characters []rune
	// lines has where each line starts, and then the end of the file.
	lines   []int
	newline string
	edits   []edit
}

type span struct{ start, end int }

type edit struct {
	span
	with string
}

func newText(content string) *text {
	t := &text{characters: []rune(content), lines: []int{0}, newline: cmp.Or(regexp.MustCompile("\r\n?|\n").FindString(content), "\n")}
	for i, c := range t.characters {
		if i+1 == len(t.characters) || c == '\n' || c == '\r' && t.characters[i+1] != '\n' {
			t.lines = append(t.lines, i+1)
		}
	}
	return t
}

func (t *text) read(s span) string { return string(t.characters[s.start:s.end]) }

func (t *text) edited() string {
	slices.SortStableFunc(t.edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	done := 0
	for _, e := range t.edits {
		out.WriteString(t.read(span{done, e.start}) + strings.ReplaceAll(e.with, "\n", t.newline))
		done = e.end
	}
	return out.String() + t.read(span{done, len(t.characters)})
}

// draft collects the edits for one key. If any part of the text is not as expected, it fails, and none is made.
type draft struct {
	*text
	edits  []edit
	failed bool
}

func (d *draft) require(condition bool) { d.failed = d.failed || !condition }

func (d *draft) replace(s span, with string) { d.edits = append(d.edits, edit{s, with}) }

// word finds a single value or an alias that is written on one line, with no tag, anchor or escape.
func (d *draft) word(n *yaml.Node) span {
	quote := map[yaml.Style]string{yaml.SingleQuotedStyle: "'", yaml.DoubleQuotedStyle: `"`}[n.Style]
	spelt := quote + n.Value + quote
	if n.Kind == yaml.AliasNode {
		spelt = "*" + n.Value
	}
	start := d.offset(n)
	s := span{start, start + len([]rune(spelt))}
	if d.require(spelt != "" && s.end <= len(d.characters) && d.read(s) == spelt); d.failed {
		return span{}
	}
	return s
}

// tail is the rest of a key's line, from the key on and without the line's end. The key must be in a block map.
func (d *draft) tail(e entry) span {
	key := d.word(e.key)
	if d.require(e.holder.Style&yaml.FlowStyle == 0); d.failed {
		return span{}
	}
	end := d.lines[e.key.Line]
	for d.characters[end-1] == '\n' || d.characters[end-1] == '\r' {
		end--
	}
	return span{key.start, end}
}

// cut removes the line of a key and its single value, and returns what follows the key, with any comment.
func (d *draft) cut(e entry) string {
	d.require(e.value.Line == e.key.Line)
	d.word(e.value)
	return d.cutLine(e)
}

// cutLine leaves a list's dash, if the line has one.
func (d *draft) cutLine(e entry) string {
	key, tail := d.word(e.key), d.tail(e)
	if d.failed {
		return ""
	}
	line := span{d.lines[e.key.Line-1], d.lines[e.key.Line]}
	if lead := strings.TrimRight(d.read(span{line.start, tail.start}), " "); lead != "" {
		line = span{line.start + len([]rune(lead)), tail.end}
	}
	d.replace(line, "")
	return d.read(span{key.end, tail.end})
}

// insertAbove adds lines in the place of a key, indented as it is, and moves the key down.
func (d *draft) insertAbove(e entry, lines []string) {
	start := d.tail(e).start
	d.replace(span{start, start}, strings.Join(append(lines, ""), "\n"+indentOf(e)))
}

func indentOf(e entry) string { return strings.Repeat(" ", e.key.Column-1) }
