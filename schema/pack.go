package schema

import (
	"encoding/binary"
	"strings"
)

// A packed file is its tree as numbers. Each key and value is a place in the file, so it holds none of the file's text:
//
//	the number of nodes, the number of texts, then the start and length of each text,
//	then each node before its children: line, shape and quoting, key, text and number of children.
//
// The first node is a list of the documents.
type packer struct {
	content string
	// searched is where the last text was found. Texts come in the order of the file.
	searched int
	numbers  map[string]int
	// spelt takes the texts that the file has only with escapes or line breaks. Without it, such a file is not packed.
	spelt        *strings.Builder
	texts, nodes []byte
	count        int
}

func appendNumbers(to []byte, numbers ...int) []byte {
	for _, number := range numbers {
		to = binary.AppendUvarint(to, uint64(number))
	}
	return to
}

// pack returns nil for documents that their file's content alone does not give.
func pack(documents []*node, content string, spelt *strings.Builder) []byte {
	p := &packer{content: content, numbers: map[string]int{}, spelt: spelt}
	if !p.add(&node{shape: list, children: documents}) {
		return nil
	}
	packed := append(append(appendNumbers(nil, p.count, len(p.numbers)), p.texts...), p.nodes...)
	if spelt != nil {
		packed = append(packed, spelt.String()...)
	}
	return packed
}

func (p *packer) add(n *node) bool {
	key, text := p.find(n.key), p.find(n.text)
	if n.secret || key < 0 || text < 0 {
		return false
	}
	form := int(n.shape) << 1
	if n.quoted {
		form++
	}
	p.count++
	p.nodes = appendNumbers(p.nodes, int(n.line), form, key, text, len(n.children))
	for _, child := range n.children {
		if !p.add(child) {
			return false
		}
	}
	return true
}

// find gives a text its place, and returns its number, or -1 if it has none.
func (p *packer) find(text string) int {
	if number, known := p.numbers[text]; known {
		return number
	}
	switch at := strings.Index(p.content[p.searched:], text); {
	case at >= 0:
		p.searched += at
		p.texts = appendNumbers(p.texts, p.searched, len(text))
	case p.spelt == nil:
		return -1
	default:
		p.texts = appendNumbers(p.texts, len(p.content)+p.spelt.Len(), len(text))
		p.spelt.WriteString(text)
	}
	p.numbers[text] = len(p.numbers)
	return len(p.numbers) - 1
}

// unpack returns the documents that pack was given.
func unpack(packed, content []byte, from *source) []*node {
	next := func() int {
		number, size := binary.Uvarint(packed)
		packed = packed[size:]
		return int(number)
	}
	nodes := make([]node, next())
	places := make([][2]int, next())
	for i := range places {
		places[i] = [2]int{next(), next()}
	}
	texts := textsAt(places, content, packed)
	text := func() string { return texts[next()] }
	links := make([]*node, len(nodes))
	var read func() *node
	read = func() *node {
		n, line, form := &nodes[0], next(), next()
		*n = node{source: from, line: int32(line), shape: shape(form >> 1), quoted: form&1 != 0, key: text(), text: text()}
		nodes = nodes[1:]
		if count := next(); n.shape != scalar {
			n.children, links = links[:count:count], links[count:]
		}
		for i := range n.children {
			n.children[i] = read()
		}
		return n
	}
	return read().children
}

// textsAt copies the texts out, so that the nodes do not keep the whole file in memory. Those past its end are at the end of packed.
func textsAt(places [][2]int, content, packed []byte) []string {
	spelt := 0
	for _, place := range places {
		spelt = max(spelt, place[0]+place[1]-len(content))
	}
	texts := make([]string, len(places))
	for i, place := range places {
		from, start := content, place[0]
		if start >= len(content) {
			from, start = packed[len(packed)-spelt:], start-len(content)
		}
		texts[i] = string(from[start:][:place[1]])
	}
	return texts
}
