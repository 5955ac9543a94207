package engine

import (
	"fmt"
	"slices"
	"strings"
)

// identify checks that the ledger was written for this controller, and keeps a fingerprint that this login cannot see.
func (c *controller) identify(rebind bool) error {
	known, found := c.stored.Identity, c.identity
	if rebind || len(known) == 0 || len(c.stored.Records)+len(c.stored.DriverState) == 0 {
		return nil
	}
	if !sameController(known, found) {
		return &RefusedError{fmt.Sprintf("the ledger belongs to %s, not %s; give each controller its own --ledger, "+
			"or pass --rebind if this is the same controller at a new address or after a rebuild", strings.Join(known, " "), strings.Join(found, " "))}
	}
	if len(found) == 1 {
		c.knownAs = known
	}
	return nil
}

// sameController lets the fingerprints decide where both identities have one, since two controllers can take turns behind one address.
func sameController(known, found []string) bool {
	if len(known) > 1 && len(found) > 1 {
		return slices.ContainsFunc(found[1:], func(fingerprint string) bool { return slices.Contains(known[1:], fingerprint) })
	}
	return len(known) > 0 && known[0] == found[0]
}
