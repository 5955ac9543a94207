package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// Object is one managed object as APIC returns it.
type Object struct {
	Class, DN  string
	Attributes *engine.Values
}

var errIncomplete = errors.New("APIC's reply lacks its count, or an object's DN")

// list asks for a flat reply, and also returns how many objects APIC says there are.
func (c *Client) list(ctx context.Context, request rest.Request) (objects []Object, total int, err error) {
	decoding := &rest.Decoding{Into: &objects, Decode: func(body []byte, _ any) (err error) {
		objects, total, err = newListReader(body).read()
		return err
	}}
	request.Decoding = decoding
	reply, err := c.auth.Do(ctx, request)
	if err != nil {
		return nil, 0, err
	}
	if reply.Status == http.StatusOK && decoding.Fill(reply.Body) == nil {
		return objects, total, nil
	}
	if _, err := decode(reply); err != nil {
		return nil, 0, err
	}
	return nil, 0, errIncomplete
}

// listReader decodes a flat reply in one pass. What it returns does not keep the reply in memory.
type listReader struct {
	decoder *jsontext.Decoder
	err     error
	// texts has one copy of each name and value, by its JSON, since most of them repeat.
	texts map[string]string
	// pairs has the current object's attributes.
	pairs [][2]string
	// firsts has the first object of each class.
	firsts map[string]sample
}

// sample is an object's attributes, in the reply's order and by name.
type sample struct {
	pairs  [][2]string
	byName engine.Attributes
}

func newListReader(body []byte) *listReader {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &listReader{decoder: decoder, texts: map[string]string{}, firsts: map[string]sample{}}
}

func (r *listReader) read() (objects []Object, total int, err error) {
	err = errIncomplete
	for r.open('{'); r.more(); {
		switch r.text() {
		case "totalCount":
			total, err = strconv.Atoi(r.text())
		case "imdata":
			objects = make([]Object, 0, max(0, min(total, pageSize)))
			for r.open('['); r.more(); {
				objects = append(objects, r.object())
			}
		default:
			r.value()
		}
	}
	if _, end := r.decoder.ReadToken(); objects == nil || !errors.Is(end, io.EOF) {
		err = errIncomplete
	}
	return objects, total, cmp.Or(r.err, err)
}

func (r *listReader) object() (object Object) {
	for r.open('{'); r.more(); {
		object.Class = r.text()
		for r.open('{'); r.more(); {
			if r.text() == "attributes" {
				object.DN = r.readPairs()
				object.Attributes = r.attributes(object.Class)
			} else {
				r.value()
			}
		}
	}
	if object.DN == "" {
		r.err = errIncomplete
	}
	return object
}

func (r *listReader) readPairs() (dn string) {
	r.pairs = r.pairs[:0]
	for r.open('{'); r.more(); {
		switch name := r.text(); name {
		case "dn":
			dn = unquote(r.value())
		case "childAction", "extMngdBy", "modTs", "monPolDn", "rn", "status", "userdom", "forceResolve", "rType", "tType", "tCl", "tRn", "tContextDn":
			r.value()
		default:
			r.pairs = append(r.pairs, [2]string{name, r.text()})
		}
	}
	return dn
}

// attributes shares those of the class's first object, since few values differ.
func (r *listReader) attributes(class string) *engine.Values {
	first, known := r.firsts[class]
	if !known || !slices.EqualFunc(first.pairs, r.pairs, func(a, b [2]string) bool { return a[0] == b[0] }) {
		first = sample{slices.Clone(r.pairs), make(engine.Attributes, len(r.pairs))}
		for _, pair := range r.pairs {
			first.byName[pair[0]] = pair[1]
		}
		r.firsts[class] = first
	}
	differing := r.pairs[:0]
	for i, pair := range r.pairs {
		if pair[1] != first.pairs[i][1] {
			differing = append(differing, pair)
		}
	}
	attributes := first.byName.Variant(len(differing) + 1) // The mark is taken out of the annotation later.
	for _, pair := range differing {
		attributes.Set(pair[0], pair[1])
	}
	return attributes
}

// open enters an object or an array.
func (r *listReader) open(kind jsontext.Kind) {
	if token, _ := r.decoder.ReadToken(); token.Kind() != kind {
		r.err = errIncomplete
	}
}

// more reports whether the object or array goes on, and leaves it if not.
func (r *listReader) more() bool {
	if kind := r.decoder.PeekKind(); r.err == nil && (kind == '}' || kind == ']') {
		_, r.err = r.decoder.ReadToken()
		return false
	}
	return r.err == nil
}

func (r *listReader) value() jsontext.Value {
	value, err := r.decoder.ReadValue()
	if err != nil {
		r.err = err
	}
	return value
}

func (r *listReader) text() string {
	value := r.value()
	text, known := r.texts[string(value)]
	if !known {
		text = unquote(value)
		r.texts[string(value)] = text
	}
	return text
}

// unquote gives a string's text, nothing for null, and any other value as it is written.
func unquote(value jsontext.Value) string {
	switch value.Kind() {
	case '"':
		text, _ := jsontext.AppendUnquote(make([]byte, 0, 256), value) // Bytes that are not UTF-8 are replaced.
		return string(text)
	case 'n':
		return ""
	}
	return string(value)
}
