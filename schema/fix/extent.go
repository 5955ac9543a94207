package fix

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// The parser says where each node starts. These find where it ends.

func (t *text) offset(n *yaml.Node) int { return t.lines[min(n.Line, len(t.lines))-1] + n.Column - 1 }

// inlineValue finds a single value, or a map or list in brackets.
func (d *draft) inlineValue(n *yaml.Node) span {
	switch start := d.offset(n); n.Style {
	case yaml.FlowStyle:
		return span{start, d.brackets(n).end}
	case yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle:
		return span{start, d.quoteEnd(start)}
	}
	return d.word(n)
}

func (t *text) quoteEnd(start int) int {
	quote := t.characters[start]
	for i := start + 1; i < len(t.characters); i++ {
		switch c := t.characters[i]; {
		case quote == '"' && c == '\\', quote == '\'' && c == quote && i+1 < len(t.characters) && t.characters[i+1] == quote:
			i++
		case c == quote:
			return i + 1
		}
	}
	return len(t.characters)
}

// bracketed has the offsets just past a map's or list's last value, and past its closing bracket.
type bracketed struct{ lastValue, end int }

func (d *draft) brackets(n *yaml.Node) bracketed {
	start := d.offset(n)
	found := bracketed{lastValue: start + 1}
	if len(n.Content) > 0 {
		found.lastValue = d.inlineValue(n.Content[len(n.Content)-1]).end
	}
	for i, inComment := found.lastValue, false; i < len(d.characters) && !d.failed; i++ {
		c := d.characters[i]
		if inComment = c == '#' || inComment && c != '\n' && c != '\r'; !inComment && (c == ']' || c == '}') {
			found.end = i + 1
			break
		}
	}
	d.require(found.end > 0 && strings.ContainsRune("[{", d.characters[start]))
	return found
}

// blockEnd is the end of the last line that belongs to the entry or item which starts on a line, in a block at a column.
func (t *text) blockEnd(line, column int, isEntry bool) int {
	last := line
	for next := line + 1; next < len(t.lines); next++ {
		whole := t.read(span{t.lines[next-1], t.lines[next]})
		rest := strings.TrimLeftFunc(whole, unicode.IsSpace)
		if rest == "" || rest[0] == '#' {
			continue
		}
		// A list may stand at its key's own column.
		if indent := len(whole) - len(rest); indent < column && (indent < column-1 || !isEntry || !strings.HasPrefix(rest, "- ")) {
			break
		}
		last = next
	}
	return t.lines[last-1] + len([]rune(strings.TrimRight(t.read(span{t.lines[last-1], t.lines[last]}), "\r\n")))
}
