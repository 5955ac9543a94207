package rest

import (
	"sync"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Unmarshal decodes a reply by the rules of encoding/json, in a fraction of its time.
func Unmarshal(reply []byte, into any) error { return json.Unmarshal(reply, into, standardRules) }

var standardRules = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

// Rows decodes a list that a run reads again and again, as guards do. It decodes each row once, and after that knows it by its
// text. Replies share their rows, which must not be changed. It is safe for concurrent use.
type Rows[Row any] struct {
	mu    sync.Mutex
	known map[string]*Row
}

// Unmarshal decodes a reply into a value that holds each row as a *Row.
// It gives each new row to decode, which must not keep the text.
func (r *Rows[Row]) Unmarshal(reply []byte, into any, decode func(text []byte, row *Row) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.known == nil {
		r.known = map[string]*Row{}
	}
	return json.Unmarshal(reply, into, standardRules, json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, row **Row) error {
		if *row = r.known[string(text)]; *row != nil {
			return nil
		}
		*row = new(Row)
		if err := decode(text, *row); err != nil {
			return err
		}
		r.known[string(text)] = *row
		return nil
	})))
}
