package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nacconverge/nacconverge/internal/blocks"
)

// reader turns one file into nodes.
type reader struct {
	source  *source
	env     func(string) string
	anchors map[string]*node
	aliased int
	// hashed has the lines whose comment has no space after its #.
	hashed   map[int]bool
	problems Problems
	nodes    blocks.Of[node]
}

func (r *reader) fail(line int, format string, args ...any) {
	r.problems = append(r.problems, Problem{Pos: Pos{r.source.name, line}, Message: fmt.Sprintf(format, args...)})
}

// parse returns the file's documents, leaving out empty ones.
func parse(from *source, content []byte, env func(string) string) ([]*node, Problems) {
	r := &reader{source: from, env: env, anchors: map[string]*node{}, hashed: map[int]bool{}}
	text, ok := r.decode(content)
	if !ok || !r.checkSeparators(text) {
		return nil, r.problems
	}
	tokens := lexer.Tokenize(text)
	if !r.checkLimits(tokens) {
		return nil, r.problems
	}
	for _, t := range tokens {
		if t.Type == token.CommentType && t.Value != "" && t.Value[0] != ' ' {
			r.hashed[t.Position.Line] = true
		}
	}
	var documents []*node
	for _, part := range splitDocuments(tokens) {
		file, err := parser.Parse(withNulls(part), 0)
		if err != nil {
			r.failSyntax(err, part)
			continue
		}
		for _, document := range file.Docs {
			if root := r.convert(document.Body); root != nil {
				documents = append(documents, root)
			}
		}
	}
	return documents, r.problems
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (r *reader) decode(content []byte) (string, bool) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		r.fail(1, "cannot read the text: %v", err)
		return "", false
	}
	text := lineEnds.Replace(string(decoded))
	if at := strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError }); at >= 0 {
		r.fail(1+strings.Count(text[:at], "\n"), "this is not UTF-8 text; save the file as UTF-8")
		return "", false
	}
	return text, true
}

// splitDocuments parts the tokens at each marker, because the parser silently drops
// whatever follows two markers in a row.
func splitDocuments(tokens token.Tokens) []token.Tokens {
	var parts []token.Tokens
	start := 0
	for i, t := range tokens {
		if t.Type != token.DocumentHeaderType && t.Type != token.DocumentEndType {
			continue
		}
		if part := tokens[start:i]; !isPreamble(part) {
			parts = append(parts, part)
		}
		start = i + 1
	}
	if start < len(tokens) {
		parts = append(parts, tokens[start:])
	}
	return parts
}

// withNulls spells out empty values, because the parser copies all the tokens for each one that it fills in.
func withNulls(tokens token.Tokens) token.Tokens {
	filled := make(token.Tokens, 0, len(tokens))
	for _, t := range tokens {
		if filled = append(filled, t); lacksValue(t) {
			position := *t.Position
			position.Column++
			filled = append(filled, token.New("null", "null", &position))
		}
	}
	return filled
}

// lacksValue recognises the plain ways in which a key or a dash is left without a value.
func lacksValue(t *token.Token) bool {
	next := t.Next
	for next != nil && next.Type == token.CommentType {
		next = next.Next
	}
	switch {
	case next == nil:
		return false
	case t.Type == token.SequenceEntryType:
		return next.Type == token.SequenceEntryType && next.Position.Column == t.Position.Column
	case t.Type != token.MappingValueType || t.Prev == nil:
		return false
	case next.Type == token.CollectEntryType || next.Type == token.MappingEndType:
		return true
	}
	key, before := t.Prev.Position, t.Prev.Prev
	startsLine := before == nil || before.Position.Line < key.Line || before.Type == token.SequenceEntryType
	endsHere := next.Position.Column < key.Column || next.Position.Column == key.Column && next.NextType() == token.MappingValueType
	return startsLine && key.Line == t.Position.Line && next.Position.Line > key.Line && endsHere &&
		(next.Type == token.SequenceEntryType || next.NextType() == token.MappingValueType)
}

// isPreamble reports whether the tokens before a marker are only comments and a %YAML line.
func isPreamble(tokens token.Tokens) bool {
	directive := 0
	for _, t := range tokens {
		if t.Type == token.DirectiveType {
			directive = t.Position.Line
		}
		if t.Type != token.CommentType && t.Position.Line != directive {
			return false
		}
	}
	return true
}

// hasFalseSpace finds a no-break space where YAML needs a real one.
func hasFalseSpace(t *token.Token) bool {
	return t.Type == token.StringType && (strings.HasPrefix(t.Value, "\u00a0") || strings.Contains(t.Value, ":\u00a0"))
}

// failSyntax leaves out the parser's excerpt of the file, which may hold a secret.
func (r *reader) failSyntax(err error, tokens token.Tokens) {
	if i := slices.IndexFunc(tokens, hasFalseSpace); i >= 0 {
		r.fail(tokens[i].Position.Line, "invalid YAML: this line has a no-break space, as in text from a web page; retype its spaces")
		return
	}
	syntax, ok := errors.AsType[yaml.Error](err)
	if !ok || syntax.GetToken() == nil {
		r.fail(1, "invalid YAML")
		return
	}
	r.fail(syntax.GetToken().Position.Line, "invalid YAML: %s", withoutValues(syntax.GetMessage()))
}

// withoutValues rewords the parser's messages that quote a piece of a value.
func withoutValues(message string) string {
	switch {
	case strings.HasPrefix(message, "invalid header option"):
		return "a value that starts with > or | needs quotes"
	case strings.HasPrefix(message, "found unknown escape"):
		return "a backslash inside double quotes starts an escape; use single quotes"
	case strings.HasPrefix(message, "mapping key"), !strings.Contains(message, `"`) && !strings.Contains(message, "character"):
		return message
	case strings.HasPrefix(message, "could not find"):
		return message
	}
	return "a value that starts with a special character, such as ! or @, needs quotes"
}
