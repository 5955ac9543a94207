package document

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Describe is the package's Describe, with what only the model can tell about adopting a document.
func (s *Set) Describe(name string) engine.Kind {
	kind := Describe(name)
	kind.AtFactory = s.overridesNobody
	return kind
}

// overridesNobody holds for a field that a document lacks and that only comes along with what the model states:
// a constant of the rows, or a default in a new row. Elsewhere a missing field is somebody's choice of Manager's default.
func (s *Set) overridesNobody(id string, live *engine.Live, attribute string) bool {
	d := s.documents[id]
	if d == nil || live.Attributes.Get(attribute) != "" {
		return false
	}
	if !slices.ContainsFunc(d.object.Inputs, func(input engine.Input) bool { return input.Attribute == attribute }) {
		return true
	}
	row := attribute[:strings.LastIndex(attribute, "]")+1]
	for present := range live.Attributes.All {
		if strings.HasPrefix(present, row) {
			return false
		}
	}
	return true
}

// Recall learns from a document's last attributes which of its lists had numbered rows. The model
// no longer tells, and the document must read back the same if nobody has changed it.
func (s *Set) Recall(id string, attributes []string) {
	numbered := map[string]bool{}
	for _, attribute := range attributes {
		for _, row := range rowSelector().FindAllStringIndex(attribute, -1) {
			list := rowSelector().ReplaceAllString(attribute[:row[0]], "")
			all, seen := numbered[list]
			numbered[list] = (all || !seen) && attribute[row[0]+1] == '#'
		}
	}
	s.positional[id] = numbered
}

// SecretsToSet lists the secrets that an update gives their first value, and so must send.
func SecretsToSet(changed []string) (secrets []string) {
	for _, attribute := range changed {
		if secret, isMark := strings.CutSuffix(attribute, setSuffix); isMark {
			secrets = append(secrets, secret)
		}
	}
	return secrets
}
