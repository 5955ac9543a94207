package fleet

import (
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// SendNewSecrets has a change send the secrets that it gives their first value.
func SendNewSecrets(c *engine.Change) {
	for _, secret := range document.SecretsToSet(c.Changed) {
		if value, wanted := c.Object.Attributes.Lookup(secret); wanted {
			c.Write[secret] = value
		}
	}
}

// LosesSecrets reports whether a change would overwrite or delete a secret that someone else has just saved.
func LosesSecrets(c *engine.Change) bool {
	return c.Action == engine.Delete ||
		!c.Owed && c.Object != nil && slices.ContainsFunc(c.Object.Secret, func(attribute string) bool { return c.Write[attribute] != "" })
}

// SecretsOf lists the attributes of a changed object that are secret, or were when the ledger's record was made. That may be nil.
func SecretsOf(c *engine.Change, record *engine.Record) (attributes []string) {
	if c.Object != nil {
		attributes = slices.Clone(c.Object.Secret)
	}
	if record != nil {
		attributes = slices.AppendSeq(attributes, maps.Keys(record.Secrets))
	}
	return attributes
}

// CheckRestore stops an undo that would put an object back without some secrets that someone had set by hand.
func (f *Fleet) CheckRestore(c *engine.Change, lost []string) {
	if lost != nil {
		f.Problem(c, "%s cannot be put back, because converge never knew its secret %s; restore it in Manager", c.ID, strings.Join(lost, ", "))
	}
}
