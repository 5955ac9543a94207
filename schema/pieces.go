package schema

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/nacconverge/nacconverge/internal/cores"
)

// A long file is given to the lexer and the parser in pieces, so that every core works on it. A piece runs from one dash
// of a list to another, and takes that one in too: if the library does not find an item there, the cut was in the wrong place.

// pieceSize is the least that a piece has.
type pieceSize struct{ bytes, tokens int }

var (
	usualPieces = pieceSize{bytes: 4 << 10, tokens: 1000}
	onePiece    = pieceSize{bytes: math.MaxInt, tokens: math.MaxInt}
)

var errBadCut = errors.New("a piece does not end at an item of its list")

// tokenize gives the tokens that the lexer gives for the whole text.
func (s pieceSize) tokenize(text string) token.Tokens {
	var texts []string
	start, at := 0, 0
	for line := range strings.Lines(text) {
		if item := strings.TrimLeft(line, " "); at-start >= s.bytes && strings.HasPrefix(item, "- ") {
			texts, start = append(texts, text[start:at+len(line)-len(item)+len("- ")]), at
		}
		at += len(line)
	}
	texts = append(texts, text[start:])
	pieces := make([]token.Tokens, len(texts))
	cores.Each(len(texts), func(i int) { pieces[i] = lexer.Tokenize(texts[i]) })
	for i, next := range pieces[1:] {
		last := len(pieces[i]) - 1
		if last < 1 || pieces[i][last].Type != token.SequenceEntryType || leavesBracketOpen(pieces[i]) {
			return lexer.Tokenize(text)
		}
		dash := pieces[i][last]
		for _, t := range next {
			t.Position.Line += dash.Position.Line - 1
		}
		pieces[i], dash.Prev.Next, next[0].Prev = pieces[i][:last], next[0], dash.Prev
	}
	return slices.Concat(pieces...)
}

func leavesBracketOpen(tokens token.Tokens) bool {
	maps, lists := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.MappingStartType:
			maps++
		case token.MappingEndType:
			maps--
		case token.SequenceStartType:
			lists++
		case token.SequenceEndType:
			lists--
		}
	}
	return maps != 0 || lists != 0
}

// parse gives the tree that the parser gives for all the tokens. Its error may be another than the parser's own.
func (s pieceSize) parse(tokens token.Tokens) (*ast.File, error) {
	pieces, rest, standIns := s.cut(tokens)
	pieces = append(pieces, rest)
	files, failures := make([]*ast.File, len(pieces)), make([]error, len(pieces))
	cores.Each(len(pieces), func(i int) { files[i], failures[i] = parser.Parse(pieces[i], 0) })
	file := files[len(files)-1]
	if err := errors.Join(failures...); err != nil || len(standIns) == 0 {
		return file, err
	}
	for _, found := range ast.FilterFile(ast.SequenceType, file) {
		list, whole := found.(*ast.SequenceNode), &ast.SequenceNode{}
		if list.IsFlowStyle {
			continue
		}
		for i, entry := range list.Entries {
			n, standsIn := standIns[entry.Start]
			if !standsIn {
				whole.Values, whole.Entries = append(whole.Values, list.Values[i]), append(whole.Entries, entry)
				continue
			}
			items, isList := files[n].Docs[0].Body.(*ast.SequenceNode)
			if !isList || len(files[n].Docs) > 1 || items.Entries[len(items.Entries)-1].Start != pieces[n][len(pieces[n])-2] {
				return nil, errBadCut
			}
			own := len(items.Entries) - 1
			whole.Values, whole.Entries = append(whole.Values, items.Values[:own]...), append(whole.Entries, items.Entries[:own]...)
			delete(standIns, entry.Start)
		}
		list.Values, list.Entries = whole.Values, whole.Entries
	}
	if len(standIns) > 0 {
		return nil, errBadCut
	}
	return file, nil
}

// cut takes runs of a list's items out of the tokens. In the rest, an empty item stands in for each, by its number.
func (s pieceSize) cut(tokens token.Tokens) (pieces []token.Tokens, rest token.Tokens, standIns map[*token.Token]int) {
	standIns = map[*token.Token]int{}
	var runs []int // the first dash of the run in each open list
	taken := 0
	for i, t := range tokens {
		if t.Type == token.CommentType {
			continue
		}
		from := i
		for len(runs) > 0 && tokens[runs[len(runs)-1]].Position.Column >= t.Position.Column {
			if first := runs[len(runs)-1]; first >= taken && tokens[first].Position.Column == t.Position.Column {
				from = first
			}
			runs = runs[:len(runs)-1]
		}
		if t.Type != token.SequenceEntryType {
			continue
		}
		if i-from >= s.tokens {
			standIn := emptyItem(tokens[from])
			standIns[standIn[0]] = len(pieces)
			pieces, rest = append(pieces, slices.Concat(tokens[from:i], emptyItem(t))), append(append(rest, tokens[taken:from]...), standIn...)
			from, taken = i, i
		}
		runs = append(runs, from)
	}
	return pieces, append(rest, tokens[taken:]...), standIns
}

func emptyItem(dash *token.Token) token.Tokens {
	return token.Tokens{token.SequenceEntry(dash.Origin, new(*dash.Position)), nullAfter(dash)}
}
