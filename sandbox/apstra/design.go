package apstra

import (
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"
)

// Design is one copy of a blueprint's content, by node id. Copies share objects, so an object is replaced, never edited.
type Design struct {
	Version     int
	Modified    time.Time
	Policies    map[string]*Policy
	Zones       map[string]*Zone
	Networks    map[string]*Network
	DHCPServers map[string][]string // by zone id
	Groups      map[string][]string // pool ids by "TYPE/GROUP"
	// Templates is how an older state holds connectivity templates: the id of what each uses, by its label.
	Templates    map[string]string       `json:",omitempty"`
	Parts        map[string]*Part        `json:",omitempty"` // of connectivity templates
	Systems      map[string]*System      `json:",omitempty"`
	Links        map[string]*Link        `json:",omitempty"`
	Assignments  map[string]Assignment   `json:",omitempty"` // by POINT/TEMPLATE
	IPLinks      map[string]*IPLink      `json:",omitempty"` // by POINT/PRIMITIVE
	Tagged       map[string][]string     `json:",omitempty"` // labels by node id
	Configlets   map[string]*Configlet   `json:",omitempty"`
	PropertySets map[string]*PropertySet `json:",omitempty"`
	Tags         map[string]*Tag         `json:",omitempty"`
	Referrers    map[string]Referrer     `json:",omitempty"` // by label; the map is replaced, never edited
}

// Policy returns the routing policy with this label, or nil.
func (d *Design) Policy(label string) *Policy {
	return first(d.Policies, func(p *Policy) bool { return p.Label == label })
}

// Zone returns the routing zone with this VRF name, or nil.
func (d *Design) Zone(name string) *Zone {
	return first(d.Zones, func(z *Zone) bool { return z.VRFName == name })
}

// Network returns the virtual network with this label, or nil.
func (d *Design) Network(label string) *Network {
	return first(d.Networks, func(n *Network) bool { return n.Label == label })
}

func (d *Design) clone() *Design {
	copied := &Design{
		Version: d.Version, Modified: d.Modified,
		Policies: maps.Clone(d.Policies), Zones: maps.Clone(d.Zones), Networks: maps.Clone(d.Networks),
		DHCPServers: maps.Clone(d.DHCPServers), Groups: maps.Clone(d.Groups), Referrers: d.Referrers,
		Tags: cloned(d.Tags), Parts: cloned(d.Parts), Systems: cloned(d.Systems), Links: cloned(d.Links), Assignments: cloned(d.Assignments),
		IPLinks: cloned(d.IPLinks), Tagged: cloned(d.Tagged), Configlets: cloned(d.Configlets), PropertySets: cloned(d.PropertySets),
	}
	for label, used := range d.Templates {
		copied.addTemplate(label, used)
	}
	return copied
}

// cloned never returns nil, since an older state lacks some maps.
func cloned[T any](objects map[string]T) map[string]T {
	copied := make(map[string]T, len(objects))
	maps.Copy(copied, objects)
	return copied
}

func first[T any](objects map[string]*T, matches func(*T) bool) *T {
	for _, candidate := range objects {
		if matches(candidate) {
			return candidate
		}
	}
	return nil
}

func sortedValues[T any](objects map[string]T) []T {
	values := make([]T, 0, len(objects))
	for _, id := range slices.Sorted(maps.Keys(objects)) {
		values = append(values, objects[id])
	}
	return values
}

// RouteTargets are the extra route targets of a zone or network.
type RouteTargets struct {
	Import []string `json:"import_RTs"`
	Export []string `json:"export_RTs"`
}

func valueOf[T comparable](value *T) T {
	if value == nil {
		var zero T
		return zero
	}
	return *value
}

func checkName(field, name string, limit int) error {
	if len(name) > limit || !namePattern().MatchString(name) {
		return invalid(field, "Must be 1 to %d letters, digits, underscores or dashes", limit)
	}
	return nil
}

var namePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9_-]+$`) })

func checkRange(field string, value *int, low, high int) error {
	if value != nil && (*value < low || *value > high) {
		return invalid(field, "Must be between %d and %d", low, high)
	}
	return nil
}

func checkChoice(field, value string, choices ...string) error {
	if !slices.Contains(choices, value) {
		return invalid(field, "Must be one of %v", choices)
	}
	return nil
}
