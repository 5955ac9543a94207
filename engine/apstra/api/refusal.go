package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// maxReasons bounds what is taken from a refusal, which can list every node of a blueprint.
// No reason is cut short, since half of a secret would not be recognised and struck out.
const maxReasons = 20

// Refusal is Apstra's answer that it did not do what was asked.
type Refusal struct {
	Status int
	Reason string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("Apstra answered %d: %s", r.Status, cmp.Or(r.Reason, http.StatusText(r.Status)))
}

// Refused reports whether err is a refusal with this status.
func Refused(err error, status int) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Status == status
}

func (c *Client) refusal(status int, errs json.RawMessage) *Refusal {
	all := reasons(gjson.ParseBytes(errs), "")
	if len(all) > maxReasons {
		all = append(all[:maxReasons], fmt.Sprintf("and %d more", len(all)-maxReasons))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	pairs := []string{c.password, "(secret)"}
	for _, token := range c.tokens {
		pairs = append(pairs, token, "(secret)")
	}
	return &Refusal{Status: status, Reason: strings.NewReplacer(pairs...).Replace(strings.Join(all, "; "))}
}

// reasons flattens Apstra's errors, which are a string, a list, or objects keyed by field.
func reasons(errs gjson.Result, field string) []string {
	if !errs.IsObject() && !errs.IsArray() {
		if errs.String() == "" {
			return nil
		}
		return []string{field + errs.String()}
	}
	var all []string
	for key, value := range errs.ForEach {
		inner := field
		if errs.IsObject() {
			inner += key.String() + ": "
		}
		all = append(all, reasons(value, inner)...)
	}
	return all
}
