package sdk

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Value is a piece of the input. A missing one is safe to use: it is empty, false and zero, and has no keys or items.
//
// The input is indexed once, and a value is decoded only when it is read. In WebAssembly, that is many times faster than
// encoding/json, and makes the module smaller and quicker to start.
type Value struct {
	doc   *document
	at    int32
	place *place
	trail *trail // set for the parts of the model that Get and Each reach
}

// place is where a value lies in its parent.
type place struct {
	parent Value
	key    string
	index  int // -1 under a key
}

// Exists reports whether the value is there and is not null.
func (v Value) Exists() bool { return v.first() != 0 && v.first() != 'n' }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.first() == '[' }

// Get follows keys that are joined by dots, as in Get("bgp.as"). In the model, keys that cannot exist fail the policy.
func (v Value) Get(keys string) Value {
	for key := range strings.SplitSeq(keys, ".") {
		v = v.follow(key)
	}
	return v
}

func (v Value) follow(key string) Value {
	below := v.Key(key)
	below.trail = v.trail.step(key)
	return below
}

// Key returns the value under one key, which may contain dots. It is never checked against the model's schema.
func (v Value) Key(key string) Value {
	if v.first() == '{' {
		for at := v.at + 1; at < v.doc.tokens[v.at].next; at = v.doc.tokens[at+1].next {
			if (Value{doc: v.doc, at: at}).String() == key {
				return Value{doc: v.doc, at: at + 1, place: &place{v, key, -1}}
			}
		}
	}
	return Value{place: &place{v, key, -1}}
}

// Each follows keys like Get, and goes into every item of each list on the way. For example,
// Each("apic.tenants.bridge_domains") yields the bridge domains of all tenants.
func (v Value) Each(keys string) iter.Seq[Value] {
	v.trail.follow(keys) // to the end, even where this model stops short
	return func(yield func(Value) bool) { v.each(keys, yield) }
}

func (v Value) each(keys string, yield func(Value) bool) bool {
	switch {
	case v.IsList():
		for at, index := v.at+1, 0; at < v.doc.tokens[v.at].next; at, index = v.doc.tokens[at].next, index+1 {
			if !(Value{v.doc, at, &place{v, "", index}, v.trail}).each(keys, yield) {
				return false
			}
		}
		return true
	case !v.Exists():
		return true
	case keys == "":
		return yield(v)
	}
	key, rest, _ := strings.Cut(keys, ".")
	return v.follow(key).each(rest, yield)
}

// Fields yields the keys and values of a map.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.first() != '{' {
			return
		}
		for at := v.at + 1; at < v.doc.tokens[v.at].next; at = v.doc.tokens[at+1].next {
			key := Value{doc: v.doc, at: at}.String()
			if !yield(key, Value{doc: v.doc, at: at + 1, place: &place{v, key, -1}}) {
				return
			}
		}
	}
}

// Parent returns the map that holds the value, passing over lists: the parent of a bridge domain is its tenant.
func (v Value) Parent() Value {
	if v.place == nil {
		return Value{}
	}
	if v.place.parent.IsList() {
		return v.place.parent.Parent()
	}
	return v.place.parent
}

// Name is short for Key("name").String().
func (v Value) Name() string { return v.Key("name").String() }

// String returns the text of a string, and the JSON of anything else that exists.
func (v Value) String() string {
	if !v.Exists() {
		return ""
	}
	raw := v.JSON()
	if raw[0] != '"' {
		return raw
	}
	return unescape(raw[1 : len(raw)-1])
}

// Strings returns the items of a list as text.
func (v Value) Strings() []string {
	var texts []string
	for item := range v.Each("") {
		texts = append(texts, item.String())
	}
	return texts
}

// Len counts the items of a list.
func (v Value) Len() int {
	count := 0
	for range v.Each("") {
		count++
	}
	return count
}

// Int returns a whole number, also one written as a string, or else 0.
func (v Value) Int() int {
	number, _ := strconv.Atoi(v.String())
	return number
}

// Bool reports whether the value is true, or is one of the words that controllers use for it.
func (v Value) Bool() bool {
	text := v.String()
	return text == "true" || text == "yes" || text == "enabled"
}

// JSON returns the value's JSON text, for those who would rather decode it into a struct.
func (v Value) JSON() string {
	if v.doc == nil {
		return "null"
	}
	return v.doc.text[v.doc.tokens[v.at].start:v.doc.tokens[v.at].end]
}

// Path returns where the value lies, such as apic.tenants[prod].vrfs[main]. An item without a name is written by its
// position, from [#1].
func (v Value) Path() string {
	switch {
	case v.place == nil:
		return ""
	case v.place.index < 0:
		return strings.TrimPrefix(v.place.parent.Path()+"."+v.place.key, ".")
	case v.Name() != "":
		return v.place.parent.Path() + "[" + v.Name() + "]"
	}
	return v.place.parent.Path() + "[#" + strconv.Itoa(v.place.index+1) + "]"
}

func (v Value) locate() (id, path string) { return "", v.Path() }

func (v Value) first() byte {
	if v.doc == nil {
		return 0
	}
	return v.doc.text[v.doc.tokens[v.at].start]
}

// document is JSON text with its keys and values listed in order.
type document struct {
	text   string
	tokens []token
}

// token is a key or a value. The tokens inside a list or a map follow it, up to next.
type token struct{ start, end, next int32 }

// parse trusts converge to send valid JSON, and checks only enough to catch a slip in a test.
func parse(text string) Value {
	tokens := make([]token, 0, len(text)/10)
	var open []int32
	for at := 0; at < len(text); at++ {
		start := at
		switch text[at] {
		case ' ', '\t', '\r', '\n', ',', ':':
			continue
		case '{', '[':
			open = append(open, int32(len(tokens)))
		case '}', ']':
			require(len(open) > 0, at)
			opener := &tokens[open[len(open)-1]]
			require(text[opener.start] == text[at]-2, at) // in ASCII, a bracket is two before its partner
			opener.end, opener.next, open = int32(at+1), int32(len(tokens)), open[:len(open)-1]
			continue
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
			require(at < len(text), start)
		default:
			for at+1 < len(text) && text[at+1] > ' ' && text[at+1] != ',' && text[at+1] != '}' && text[at+1] != ']' {
				at++
			}
			word := text[start : at+1]
			require(word == "true" || word == "false" || word == "null" || word[0] == '-' || word[0]-'0' <= 9, start)
		}
		tokens = append(tokens, token{int32(start), int32(at + 1), int32(len(tokens) + 1)})
	}
	require(len(open) == 0 && len(tokens) > 0 && int(tokens[0].next) == len(tokens), len(text))
	return Value{doc: &document{text, tokens}}
}

func require(ok bool, offset int) {
	if !ok {
		panic("the input is not JSON at byte " + strconv.Itoa(offset))
	}
}

func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found {
			return out.String()
		}
		if rest[0] != 'u' {
			out.WriteByte("\"\\/\b\f\n\r\t"[strings.IndexByte(`"\/bfnrt`, rest[0])])
			text = rest[1:]
			continue
		}
		// Characters beyond the first 65,536 take two escapes in a row.
		var units []uint16
		for text = text[len(plain):]; strings.HasPrefix(text, `\u`); text = text[6:] {
			unit, _ := strconv.ParseUint(text[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		out.WriteString(string(utf16.Decode(units)))
	}
}
