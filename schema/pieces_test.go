package schema

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml/lexer"
)

const awkwardLists = `top:
  - name: a # one
    text: |+
      - not an item
      - nor this

  - &shared
    name: "b
      - still the name"
    inner:
    - 1
    - {x: 1,
       y: [2, 3]}
    -
    - - deep
      - deeper
# between
  - <<: *shared
    folded: >
      words
    empty:
  - plain
    over lines
  - secret: !env NAME
  - 'it''s'
  - &shared [again]
  - *shared
after:
- k: v
- k: w
---
- second
- document
`

// spelt shows all that is known of some nodes.
func spelt(nodes []*node) (text string) {
	for _, n := range nodes {
		text += fmt.Sprint(n.key, n.line, n.shape, n.quoted, n.secret, n.invalid, n.source.empty[n], []string{n.text, spelt(n.children)})
	}
	return text
}

// samePieces reports whether the text was taken in pieces. If so, it must mean the same as in one.
func samePieces(t *testing.T, size pieceSize, text string) bool {
	t.Helper()
	env := func(name string) string { return name }
	got, problems := parseIn(size, &source{}, []byte(text), env)
	if hasBadSyntax(problems) {
		return false
	}
	if want, wrong := parseIn(onePiece, &source{}, []byte(text), env); !reflect.DeepEqual(problems, wrong) || spelt(got) != spelt(want) {
		t.Fatalf("in pieces of %v:\n%s\ngives\n%s %v\nwant\n%s %v", size, text, spelt(got), problems, spelt(want), wrong)
	}
	return true
}

func TestAFileMeansTheSameInPieces(t *testing.T) {
	for size := 1; size < 60; size++ {
		if !samePieces(t, pieceSize{bytes: 4 * size, tokens: size}, awkwardLists) {
			t.Errorf("pieces of %d tokens were refused", size)
		}
	}
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	slips := []string{" ", "  ", "\n", "- ", "-\n", "\"", "'", "[", "]", "{", "}", "|\n", "#", "&a ", "*a", "!env ", ": ", "? ", "\t", ",", "k: ", "---\n"}
	const rounds = 1000
	for range rounds {
		text := awkwardLists
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text) - 4)
			if random.IntN(2) == 0 {
				at = strings.LastIndex(text[:at], "\n") + 1
			}
			text = text[:at] + slips[random.IntN(len(slips))] + text[at+random.IntN(4):]
		}
		if samePieces(t, pieceSize{bytes: 1 + random.IntN(200), tokens: 1 + random.IntN(20)}, text) {
			accepted++
		}
	}
	if accepted < rounds/10 {
		t.Errorf("only %d files were valid", accepted)
	}
}

func TestALongListIsCutAndItsErrorsKeepTheirLines(t *testing.T) {
	text := "sites:\n" + strings.Repeat("  - id: 1\n    routers:\n      - {name: r}\n", 500)
	if pieces, rest, _ := usualPieces.cut(lexer.Tokenize(text)); len(pieces) < 5 || len(rest) > usualPieces.tokens+100 {
		t.Errorf("there are %d pieces, and %d tokens remain", len(pieces), len(rest))
	}
	if !samePieces(t, usualPieces, text) {
		t.Error("the pieces were refused")
	}
	lines := strings.SplitAfter(text, "\n")
	broken := strings.Join(slices.Insert(lines, 902, "    id: 2\n"), "")
	_, got := parse(&source{name: "f"}, []byte(broken), nil)
	want := Problems{{Pos: Pos{"f", 903}, Message: `invalid YAML: mapping key "id" already defined at [902:5]`}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
