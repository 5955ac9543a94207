package rest

import (
	"bytes"
	"reflect"
)

// Decoding decodes the reply to one request. As the request's Decoding it does so when the reply arrives,
// which also shows that it was not cut short, and so spares a pass over it.
type Decoding struct {
	// Decode must fail for what is not JSON to its end, as Unmarshal does.
	Decode func(body []byte, into any) error
	Into   any

	decoded []byte
}

// Fill leaves in Into what a body holds, and nothing of an earlier attempt's.
func (d *Decoding) Fill(body []byte) error {
	if d.decoded != nil && bytes.Equal(d.decoded, body) {
		return nil
	}
	reflect.ValueOf(d.Into).Elem().SetZero()
	d.decoded = nil
	err := d.Decode(body, d.Into)
	if err == nil {
		d.decoded = body
	}
	return err
}
