package engine

import (
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/schema"
)

// Redactor strikes known secrets from text that came from outside, such as a
// controller's error. The zero value is ready, and is safe for concurrent use.
type Redactor struct {
	mu       sync.Mutex
	secrets  []string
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
	quoted, _ := json.Marshal(secret)
	r.secrets = append(r.secrets, secret, string(quoted[1:len(quoted)-1]), url.QueryEscape(secret), url.PathEscape(secret))
	r.replacer = nil
}

// Redact returns the text without any concealed secret.
func (r *Redactor) Redact(text string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.replacer == nil {
		// Longest first, so that a secret inside another leaves no remainder.
		slices.SortFunc(r.secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
		var pairs []string
		for _, secret := range slices.Compact(slices.Clone(r.secrets)) {
			pairs = append(pairs, secret, schema.Secret)
		}
		r.replacer = strings.NewReplacer(pairs...)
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
