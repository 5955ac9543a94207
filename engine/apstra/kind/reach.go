package kind

import (
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Reach is how far some changes can be felt.
type Reach struct {
	// Everywhere is set if any switch may be disturbed. Otherwise Switches has the labels of those that may.
	Everywhere bool
	Switches   []string
	// Exempt names what the changes add, remove or readdress, and so need not be up afterwards.
	Exempt []string
}

// Add takes in one write.
func (r *Reach) Add(change *engine.Change) {
	_, name := SplitID(change.Kind, change.Key)
	states := []engine.Attributes{change.Write}
	if change.Live != nil {
		states = append(states, change.Live.Attributes)
	}
	switch change.Kind {
	case Network:
		for _, attributes := range states {
			for attribute, value := range attributes {
				if attribute == keyBindings || strings.HasSuffix(attribute, keyAccessSwitches) {
					r.Switches = append(r.Switches, splitList(value)...)
				}
			}
		}
	case Zone:
		if r.Everywhere = r.Everywhere || change.Action == engine.Update; change.Action != engine.Update {
			r.Exempt = append(r.Exempt, name)
		}
	default:
		r.Everywhere = r.Everywhere || change.Action == engine.Update
	}
}
