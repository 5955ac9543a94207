package schema

import (
	"slices"
	"strings"
)

// A secret whose variable is not set reads as a stand-in that names the variable. It is
// plain letters, so that it passes unchanged through whatever a driver builds from it.
const (
	unsetPrefix = "converge0unset0secret0"
	unsetSuffix = "0terces"
)

// StandIn is the text of a secret whose variable has no value.
func StandIn(variable string) string { return unsetPrefix + variable + unsetSuffix }

// UnsetIn returns the variable of an unset secret that stands anywhere in the text, or "".
func UnsetIn(text string) string {
	_, rest, _ := strings.Cut(text, unsetPrefix)
	variable, _, _ := strings.Cut(rest, unsetSuffix)
	return variable
}

// UnsetMessage says that an !env value is missing.
func UnsetMessage(variable string) string {
	return "the environment variable " + variable + " is not set, or is empty"
}

// checkUnset lets only a secret go without its value. Under a name that the user
// chose, such as a router's variable, only the driver knows what is secret.
func (c *checker) checkUnset(at *place) {
	if at.row.Secret || at.parent != nil && (at.parent.row.Secret || at.parent.row.Values != nil && at.parent.row != Root()) {
		c.unset++
		return
	}
	at.node.invalid = true
	c.problems = append(c.problems, Problem{Pos: at.node.pos(), Message: UnsetMessage(UnsetIn(at.node.text))})
}

// refuseUnsetBelow covers free-form YAML, which no row describes.
func (c *checker) refuseUnsetBelow(n *node) {
	for _, child := range n.children {
		if child.unset {
			c.problems = append(c.problems, Problem{Pos: child.pos(), Message: UnsetMessage(UnsetIn(child.text))})
		}
		c.refuseUnsetBelow(child)
	}
}

// emptyValue is a key or a list item that was written without a value.
type emptyValue struct {
	key  string
	line int
	// hashed is set if text follows a # at once, as in an unquoted password that starts with one.
	hashed bool
}

// checkEmptyValues refuses a secret that YAML has swallowed, since leaving the key out would clear it on the controller.
func (c *checker) checkEmptyValues(at *place) {
	holdsSecret := func(child *node) bool { return child.secret && !child.quoted }
	for _, empty := range at.node.source.empty[at.node] {
		row, message := at.row.Items, ""
		if at.node.shape == mapping {
			row = at.below(&node{key: empty.key}).row
		}
		switch {
		case row != nil && (row.Secret || at.row.Secret):
			message = strings.TrimSpace("the secret "+empty.key) + " is empty; put a value that starts with # or & in quotes, or remove the line"
		case row != nil && row == at.row.Values && empty.hashed:
			message = empty.key + " is empty, because # starts a comment; put the value in quotes, or a space after the #"
		case row == nil && slices.ContainsFunc(at.node.children, holdsSecret):
			message = "a key here is unknown and has no value; if it is the end of a secret that holds a comma, put the secret in quotes"
		default:
			continue
		}
		problem := at.problem("%s", message)
		problem.Pos.Line = empty.line
		c.problems = append(c.problems, problem)
	}
}
