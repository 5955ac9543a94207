package secret

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

// Redactor strikes known secrets from text that came from outside, such as a
// controller's error. The zero value is ready, and is safe for concurrent use.
type Redactor struct {
	mu       sync.Mutex
	secrets  map[string][]string // each one's spellings, once they have been needed
	short    map[string]bool
	replacer *strings.Replacer
}

// shortSecret is the length up to which a secret is struck only where it is a whole word.
// Otherwise one such as "10" would be struck out of every address.
const shortSecret = 3

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN]+([.:][\pL\pN]+)*`) })

// Conceal adds a secret, in each spelling in which a server may echo it.
func (r *Redactor) Conceal(secret string) {
	if secret == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(secret) <= shortSecret && word().FindString(secret) == secret {
		if r.short == nil {
			r.short = map[string]bool{}
		}
		r.short[secret] = true
		return
	}
	if r.secrets == nil {
		r.secrets = map[string][]string{}
	}
	if _, known := r.secrets[secret]; !known {
		r.secrets[secret], r.replacer = nil, nil
	}
}

// Redact returns the text without any concealed secret.
func (r *Redactor) Redact(text string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.replacer == nil {
		r.replacer = r.newReplacer()
	}
	text = Shown(r.replacer.Replace(text))
	if r.short == nil {
		return text
	}
	return word().ReplaceAllStringFunc(text, func(found string) string {
		if r.short[found] {
			return schema.Secret
		}
		return found
	})
}

func (r *Redactor) newReplacer() *strings.Replacer {
	var all []string
	for secret := range r.secrets {
		if r.secrets[secret] == nil {
			// Twice, since a request may hold a document as text, and an error may quote the request.
			r.secrets[secret] = withEncodings(withEncodings([]string{secret}))
		}
		all = append(all, r.secrets[secret]...)
	}
	// Longest first, so that a secret inside another leaves no remainder.
	slices.SortFunc(all, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var pairs []string
	for _, spelling := range all {
		pairs = append(pairs, spelling, schema.Secret)
	}
	return strings.NewReplacer(pairs...)
}

// withEncodings adds each text as it is written in a request's body, path or query, in a log, and in a server's page or JSON.
func withEncodings(texts []string) []string {
	all := slices.Clone(texts)
	for _, text := range texts {
		sent, _ := rest.Marshal(text) // A string always encodes.
		escaped, _ := json.Marshal(text)
		for _, quoted := range []string{string(sent), string(escaped), strconv.Quote(text), asciiJSON(string(sent))} {
			all = append(all, quoted[1:len(quoted)-1])
		}
		all = append(all, url.QueryEscape(text), url.PathEscape(text), (&url.URL{Path: text}).EscapedPath(), html.EscapeString(text))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// asciiJSON escapes all that is not ASCII, as a server in Python does.
func asciiJSON(encoded string) string {
	var ascii []byte
	for _, unit := range utf16.Encode([]rune(encoded)) {
		if unit < utf8.RuneSelf {
			ascii = append(ascii, byte(unit))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, unit)
		}
	}
	return string(ascii)
}
