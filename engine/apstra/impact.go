package apstra

import (
	"context"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// reaches says how far the changes of each blueprint can be felt.
func (s *session) reaches(changes []*engine.Change) map[*blueprint]*kind.Reach {
	reaches := map[*blueprint]*kind.Reach{}
	for _, change := range changes {
		b := s.blueprintOf(change.Kind, change.Key)
		if b.contents == nil {
			continue
		}
		if reaches[b] == nil {
			reaches[b] = kind.NewReach(b.contents, b.live)
		}
		if change.Writes() {
			reaches[b].Add(change)
		}
	}
	return reaches
}

// Impact implements engine.ImpactAnalyser.
func (s *session) Impact(_ context.Context, draft *engine.Draft) (impact engine.Impact, _ error) {
	for b, reach := range s.reaches(draft.Changes) {
		for name := range reach.Networks {
			impact.Networks = append(impact.Networks, b.name+"/"+name)
		}
		for _, device := range reach.Devices() {
			impact.Switches = append(impact.Switches, b.name+"/"+device.Label)
		}
	}
	slices.Sort(impact.Networks)
	slices.Sort(impact.Switches)
	return impact, nil
}
