package kind

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
)

// Reach is how far some changes of one blueprint can be felt.
type Reach struct {
	// Networks holds the names of the networks that change, or whose zone or routing policy does.
	Networks map[string]bool
	// Exempt names what the changes add, remove or readdress, and so need not be up afterwards.
	Exempt []string

	contents   *Contents
	live       map[string]*engine.Live
	users      map[string][]string
	visited    map[string]bool
	everywhere bool
	switches   map[string]bool // by the label of a switch or pair
}

// NewReach starts with no change.
func NewReach(c *Contents, live map[string]*engine.Live) *Reach {
	r := &Reach{Networks: map[string]bool{}, contents: c, live: live, users: map[string][]string{}, visited: map[string]bool{}, switches: map[string]bool{}}
	for id, object := range live {
		for _, used := range object.Uses {
			r.users[used] = append(r.users[used], id)
		}
	}
	return r
}

// Add takes in one write.
func (r *Reach) Add(change *engine.Change) {
	r.touch(change.Kind, change.Key, change.Write)
	r.spread(change.Key)
	switch _, name := SplitID(change.Kind, change.Key); {
	case change.Kind == Zone && change.Action != engine.Update:
		r.Exempt = append(r.Exempt, name)
	case change.Kind == Blueprint:
		r.everywhere = true
	}
}

// spread takes in a live object, and all that uses it.
func (r *Reach) spread(id string) {
	if r.visited[id] || r.live[id] == nil {
		return
	}
	r.visited[id] = true
	r.touch(r.live[id].Kind, id, r.live[id].Attributes)
	for _, user := range r.users[id] {
		r.spread(user)
	}
}

func (r *Reach) touch(kind, id string, attributes engine.Attributes) {
	if _, name := SplitID(kind, id); kind == Network {
		r.Networks[name] = true
	}
	for attribute, value := range attributes {
		if attribute == keyBindings || strings.HasSuffix(attribute, keyAccessSwitches) {
			for _, label := range splitList(value) {
				r.switches[label] = true
			}
		}
	}
}

// Devices returns the switches whose configuration may change.
func (r *Reach) Devices() []api.Switch {
	all := r.contents.Switches
	return slices.DeleteFunc(all.Devices(), func(one api.Switch) bool {
		return !r.everywhere && !r.switches[one.Label] && !r.switches[all.labelOf(one.ID)]
	})
}
