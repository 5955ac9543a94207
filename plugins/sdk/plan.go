package sdk

import (
	"iter"
	"slices"
)

// The actions of a change.
const (
	Create = "create"
	Update = "update"
	Delete = "delete"
	Push   = "push"   // an SD-WAN router gets its configuration
	Commit = "commit" // an Apstra blueprint is deployed
	Verify = "verify" // a check is owed from an earlier run; nothing is written
)

// Change is one step of the plan.
type Change struct {
	Controller string // aci, sdwan or apstra
	Stage      string
	Action     string
	Kind       string // for ACI, the class
	ID         string // for ACI, the DN
	Path       string // where the model has it, such as apic.tenants[prod].bridge_domains[web]
	Drift      bool   // someone changed the object by hand since converge wrote it
	Adopts     bool   // the object was made by someone else, and this change overwrites it
	Replace    bool   // the object is deleted and made again
	Reason     string
	Changed    []string // the attributes that an update changes
	Before     Value    // the attributes on the controller, as strings
	After      Value    // the attributes to be written

	selectors *trail
}

func (c Change) locate() (id, path string) { return c.ID, c.Path }

// Changes yields the plan's changes in running order.
func (in Input) Changes() iter.Seq[Change] {
	return func(yield func(Change) bool) {
		for stage := range in.Plan.Each("stages") {
			controller, name := stage.Get("controller").String(), stage.Get("name").String()
			for fields := range stage.Each("changes") {
				change := readChange(fields)
				change.Controller, change.Stage, change.selectors = controller, name, in.selectors
				if !yield(change) {
					return
				}
			}
		}
	}
}

func readChange(fields Value) Change {
	var c Change
	for key, value := range fields.Fields() {
		switch key {
		case "action":
			c.Action = value.String()
		case "kind":
			c.Kind = value.String()
		case "id":
			c.ID = value.String()
		case "path":
			c.Path = value.String()
		case "drift":
			c.Drift = value.Bool()
		case "adopts":
			c.Adopts = value.Bool()
		case "replace":
			c.Replace = value.Bool()
		case "reason":
			c.Reason = value.String()
		case "changed":
			c.Changed = value.Strings()
		case "before":
			c.Before = value
		case "after":
			c.After = value
		}
	}
	return c
}

// Outermost leaves out the changes that come with creating or deleting an object above them, so that a new tenant can
// be one finding rather than hundreds.
func Outermost(changes []Change) []Change {
	type step struct{ action, id string }
	whole := map[step]bool{}
	for _, c := range changes {
		if c.Controller == "aci" && (c.Action == Create || c.Action == Delete) {
			whole[step{c.Action, c.ID}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool {
		for i := range len(c.ID) {
			if c.ID[i] == '/' && whole[step{c.Action, c.ID[:i]}] {
				return true
			}
		}
		return false
	})
}
