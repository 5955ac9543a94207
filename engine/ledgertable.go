package engine

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/nacconverge/nacconverge/engine/secret"
)

// recordTable is the stored form of one controller's records: a column for each field, and a row for each
// record, in the order of their ids. What records have in common is stored once, and shared in memory too.
type recordTable struct {
	IDs       prefixColumn         `json:"ids"`
	Paths     prefixColumn         `json:"paths"`
	Shapes    poolColumn[*Record]  `json:"shapes"`
	Files     poolColumn[[]string] `json:"files"`
	Instances poolColumn[string]   `json:"instances"`
	Digests   column[string]       `json:"digests"`
	// Values has the value of each origin of each row. A shape has the rest of the origin.
	Values column[string] `json:"values"`
	// Rare has, by row, what few records have.
	Rare map[int]rareFields `json:"rare,omitempty"`
}

type rareFields struct {
	Secrets map[string]SecretRecord `json:"secrets,omitempty"`
	Prior   Attributes              `json:"prior,omitempty"`
	Owed    bool                    `json:"owed,omitempty"`
	Before  string                  `json:"before,omitempty"`
}

func tableOf(salt string, records map[string]*Record) *recordTable {
	t := &recordTable{Digests: make([]string, 0, len(records)), Rare: map[int]rareFields{}}
	var key []byte
	for row, id := range sortedKeys(records) {
		r := records[id]
		// Encoding must not change a text's length once the next row has counted on it.
		t.IDs.add(strings.ToValidUTF8(secret.SaltedID(salt, id), "\uFFFD"))
		t.Paths.add(strings.ToValidUTF8(secret.SaltedID(salt, r.Path), "\uFFFD"))
		key = r.appendShapeKey(key[:0])
		t.Shapes.add(key, r.shape)
		key = appendTexts(key[:0], r.Files...)
		t.Files.add(key, func() []string { return r.Files })
		key = append(key[:0], r.Instance...)
		t.Instances.add(key, func() string { return r.Instance })
		t.Digests = append(t.Digests, r.Digest)
		for _, origin := range r.Origins {
			t.Values = append(t.Values, origin[2])
		}
		if len(r.Secrets)+len(r.Prior) > 0 || r.Owed || r.Before != "" {
			t.Rare[row] = rareFields{r.Secrets, r.Prior, r.Owed, r.Before}
		}
	}
	return t
}

// shape is what the record has in common with others of its kind.
func (r *Record) shape() *Record {
	shape := &Record{Shape: r.Shape, Origins: slices.Clone(r.Origins)}
	for i := range shape.Origins {
		shape.Origins[i][2] = ""
	}
	return shape
}

// appendShapeKey gives records the same text only if they have the same shape.
func (r *Record) appendShapeKey(key []byte) []byte {
	key = appendTexts(appendTexts(key, r.Kind, r.Stage, r.Switch, r.Defaults), r.Keys...)
	for _, origin := range r.Origins {
		key = appendTexts(key, origin[0], origin[1])
	}
	if r.Origins == nil {
		key = append(key, '-')
	}
	return key
}

func appendTexts(key []byte, texts ...string) []byte {
	for _, text := range texts {
		key = append(append(key, text...), 0)
	}
	return append(key, 1)
}

var errUnevenTable = errors.New("the columns of its records do not fit together")

func (t *recordTable) records() (map[string]*Record, error) {
	rows := len(t.Digests)
	ids, paths := t.IDs.texts(), t.Paths.texts()
	if len(ids) != rows || len(paths) != rows || !t.Shapes.has(rows) || !t.Files.has(rows) || !t.Instances.has(rows) || slices.Contains(t.Shapes.Pool, nil) {
		return nil, errUnevenTable
	}
	all, byID := make([]Record, rows), make(map[string]*Record, rows)
	origins, values := make(Origins, len(t.Values)), t.Values
	for row := range all {
		r := &all[row]
		*r = *t.Shapes.at(row)
		r.Path, r.Files, r.Instance, r.Digest = paths[row], t.Files.at(row), t.Instances.at(row), t.Digests[row]
		count := len(r.Origins)
		if count > len(values) {
			return nil, errUnevenTable
		}
		if count > 0 {
			for i, origin := range r.Origins {
				origins[i] = [3]string{origin[0], origin[1], values[i]}
			}
			r.Origins, origins, values = origins[:count:count], origins[count:], values[count:]
		}
		byID[ids[row]] = r
	}
	for row, rare := range t.Rare {
		if row < 0 || row >= rows {
			return nil, errUnevenTable
		}
		r := &all[row]
		r.Secrets, r.Prior, r.Owed, r.Before = rare.Secrets, rare.Prior, rare.Owed, rare.Before
	}
	if len(values) > 0 {
		return nil, errUnevenTable
	}
	return byID, nil
}

// column is a long list of single values.
type column[T any] []T

// UnmarshalJSON makes room first, since growing to the size would leave four times as much garbage.
func (c *column[T]) UnmarshalJSON(content []byte) error {
	*c = make([]T, 0, bytes.Count(content, []byte(","))+1)
	return jsonv2.Unmarshal(content, (*[]T)(c))
}

// poolColumn stores each distinct value once.
type poolColumn[T any] struct {
	Pool []T `json:"pool"`
	// Rows has each row's place in the pool.
	Rows column[uint32] `json:"rows"`

	places map[string]uint32
}

func (c *poolColumn[T]) add(key []byte, value func() T) {
	place, known := c.places[string(key)]
	if !known {
		if c.places == nil {
			c.places = map[string]uint32{}
		}
		place = uint32(len(c.Pool))
		c.places[string(key)], c.Pool = place, append(c.Pool, value())
	}
	c.Rows = append(c.Rows, place)
}

func (c *poolColumn[T]) has(rows int) bool {
	return len(c.Rows) == rows && (rows == 0 || int(slices.Max(c.Rows)) < len(c.Pool))
}

func (c *poolColumn[T]) at(row int) T { return c.Pool[c.Rows[row]] }

// prefixColumn stores each text as how many bytes it shares with the one before, and the rest.
type prefixColumn struct {
	Shared column[uint16] `json:"shared"`
	Rest   column[string] `json:"rest"`

	last string
}

func (c *prefixColumn) add(text string) {
	const mostShared = 1 << 10
	same := 0
	for same < min(len(text), len(c.last), mostShared) && text[same] == c.last[same] {
		same++
	}
	// A name stays whole, so that it can be searched for.
	same = strings.LastIndexAny(text[:same], "/.[") + 1
	c.Shared, c.Rest, c.last = append(c.Shared, uint16(same)), append(c.Rest, text[same:]), text
}

// texts uses the column up. It returns nil if a row cannot be read.
func (c *prefixColumn) texts() []string {
	if len(c.Shared) != len(c.Rest) {
		return nil
	}
	last := ""
	for row, rest := range c.Rest {
		if int(c.Shared[row]) > len(last) {
			return nil
		}
		last = last[:c.Shared[row]] + rest
		c.Rest[row] = last
	}
	return c.Rest
}
