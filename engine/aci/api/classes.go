package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode"
)

// refusalsBeforeMetadata is how many classes are found missing one by one. For so few, that is cheaper than the metadata.
const refusalsBeforeMetadata = 3

// SubtreeOfKnown is Subtree without the classes that this release lacks, since one fails the whole query.
func (c *Client) SubtreeOfKnown(ctx context.Context, dn string, classes []string) ([]Object, error) {
	read := func() (objects []Object, asked []string, err error) {
		if asked = slices.DeleteFunc(slices.Clone(classes), c.Lacks); len(asked) > 0 {
			objects, err = c.Subtree(ctx, dn, asked...)
		}
		return objects, asked, err
	}
	objects, asked, err := read()
	if !isBadRequest(err) {
		return objects, err
	}
	// One query finds out for all, or each would spend a request on every class.
	c.finding.Lock()
	defer c.finding.Unlock()
	for isBadRequest(err) && c.findLacking(ctx, err, asked) {
		objects, asked, err = read()
	}
	return objects, err
}

func isBadRequest(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Status == http.StatusBadRequest && !TooBig(err)
}

// findLacking reports whether a refused query had a class that the release lacks.
func (c *Client) findLacking(ctx context.Context, refusal error, asked []string) bool {
	named := LackingClass(refusal, asked)
	if named != "" && !c.Lacks(named) {
		c.lacking.Store(named, true)
		c.refusals++
	}
	if named == "" || c.refusals > refusalsBeforeMetadata {
		metadata := c.Metadata(ctx)
		for _, class := range asked {
			if _, has := metadata[class]; !has && metadata != nil {
				c.lacking.Store(class, true)
			}
		}
	}
	return slices.ContainsFunc(asked, c.Lacks)
}

// Lacks reports whether a read has shown that this APIC's release does not have a class.
func (c *Client) Lacks(class string) bool {
	_, lacks := c.lacking.Load(class)
	return lacks
}

// LackingClass returns the class that a refusal says APIC does not have, or "".
func LackingClass(err error, asked []string) string {
	refusal, ok := errors.AsType[*Error](err)
	if !ok || !Says(err, "unresolved class") && !Says(err, "unknown") && !Says(err, "not found") || Says(err, "not found in class") {
		return ""
	}
	for word := range strings.FieldsFuncSeq(refusal.Text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if slices.Contains(asked, word) {
			return word
		}
	}
	return ""
}
