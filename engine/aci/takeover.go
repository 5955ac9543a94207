package aci

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
)

//go:embed factory.txt
var factoryTable string

// factorySettings gives, by class or DN and then attribute, what APIC puts in the objects that it makes itself.
var factorySettings = sync.OnceValue(func() map[[2]string]string {
	settings := map[[2]string]string{}
	for line := range strings.Lines(factoryTable) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		for _, field := range fields[1:] {
			attribute, value, _ := strings.Cut(field, "=")
			settings[[2]string{fields[0], attribute}] = value
		}
	}
	return settings
})

// atFactory reports whether APIC made an object, and nobody has changed the attribute since.
func atFactory(id string, live *engine.Live, attribute string) bool {
	value, own := factorySettings()[[2]string{id, attribute}]
	if !own {
		value = factorySettings()[[2]string{live.Kind, attribute}]
	}
	normal := normalIn(live.Kind)
	return (live.Implicit || live.Attributes["uid"] == systemUID && inFactoryObject(id)) && normal(attribute, live.Attributes[attribute]) == normal(attribute, value)
}

func inFactoryObject(id string) bool {
	for above := range ancestors(id) {
		if hasFactoryName(above) {
			return true
		}
	}
	return false
}

// guardTakeover asks for consent where a built-in default alone would add a child to an object that was built by hand.
func (s *session) guardTakeover(draft *engine.Draft) {
	var added []*engine.Change
	for _, change := range draft.Changes {
		if change.Action != engine.Create || !s.unasked[change.Key] {
			continue
		}
		if parent := change.Object.Parent; s.live[parent] != nil && !s.live[parent].Implicit && !draft.Recorded(parent) {
			added = append(added, change)
		}
	}
	draft.Require(engine.GuardTakeover, "built-in defaults alone would add settings to objects that exist already", added...)
}
