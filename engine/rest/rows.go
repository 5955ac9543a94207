package rest

import (
	"bytes"
	"reflect"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Unmarshal decodes a reply by the rules of encoding/json, in a fraction of its time.
func Unmarshal(reply []byte, into any) error { return json.Unmarshal(reply, into, standardRules) }

var standardRules = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

// Rows decodes a list that a run reads again and again, as guards do. It decodes each row once, and after that knows it by its
// text. Replies share their rows, which must not be changed. It is safe for concurrent use.
type Rows[Row any] struct {
	mu    sync.Mutex
	known map[string]*knownRow[Row]
	// last has the rows of the last list, in order.
	last []*knownRow[Row]
}

type knownRow[Row any] struct {
	text []byte
	row  Row
}

// standIn is a known row that was taken out of a reply. In its place is one digit, which ends at an offset.
type standIn[Row any] struct {
	*knownRow[Row]
	end int64
}

// Unmarshal decodes a reply into an empty value that holds each row as a *Row.
// It gives each new row to decode, which may keep the text but must not change it.
func (r *Rows[Row]) Unmarshal(reply []byte, into any, decode func(text []byte, row *Row) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.known == nil {
		r.known = map[string]*knownRow[Row]{}
	}
	if short, standIns := r.shorten(reply); len(standIns) > 0 {
		// The text of a row may have been found where no row is, such as inside another.
		if left, err := r.unmarshal(short, standIns, into, decode); err == nil && left == 0 {
			return nil
		}
		reflect.ValueOf(into).Elem().SetZero()
	}
	_, err := r.unmarshal(reply, nil, into, decode)
	return err
}

// shorten takes out the rows that come again as they came last time, since comparing is far quicker than scanning JSON.
func (r *Rows[Row]) shorten(reply []byte) (short []byte, standIns []standIn[Row]) {
	const farthest, mostMissesInARow = 16 << 10, 8
	standIns = make([]standIn[Row], 0, len(r.last))
	misses := 0
	for _, known := range r.last {
		before, _, found := bytes.Cut(reply[:min(len(reply), len(known.text)+farthest)], known.text)
		if found {
			short, reply, misses = append(append(short, before...), '0'), reply[len(before)+len(known.text):], 0
			standIns = append(standIns, standIn[Row]{known, int64(len(short))})
		} else if misses++; misses > mostMissesInARow {
			break
		}
	}
	if len(standIns) == 0 {
		return nil, nil
	}
	return append(short, reply...), standIns
}

// unmarshal counts the stand-ins that it did not meet as rows.
func (r *Rows[Row]) unmarshal(reply []byte, standIns []standIn[Row], into any, decode func(text []byte, row *Row) error) (left int, err error) {
	met := make([]*knownRow[Row], 0, len(standIns))
	err = json.Unmarshal(reply, into, standardRules, json.WithUnmarshalers(json.UnmarshalFromFunc(func(from *jsontext.Decoder, row **Row) error {
		text, err := from.ReadValue()
		if err != nil {
			return err
		}
		var known *knownRow[Row]
		if len(standIns) > 0 && len(text) == 1 && from.InputOffset() == standIns[0].end {
			known, standIns = standIns[0].knownRow, standIns[1:]
		} else if known = r.known[string(text)]; known == nil {
			known = &knownRow[Row]{text: bytes.Clone(text)}
			if err := decode(known.text, &known.row); err != nil {
				return err
			}
			r.known[string(text)] = known
		}
		*row, met = &known.row, append(met, known)
		return nil
	})))
	if len(met) > 1 { // A look at one row may come between two lists.
		r.last = met
	}
	return len(standIns), err
}
