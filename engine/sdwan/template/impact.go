package template

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
)

// Impact lists the sites that get a push.
func (s *Session) Impact(context.Context, *engine.Draft) (engine.Impact, error) {
	sites := map[string]bool{}
	for _, d := range s.pushed {
		if site := s.siteOf(d); site != "" {
			sites[site] = true
		}
	}
	byNumber := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
	return engine.Impact{Sites: slices.SortedFunc(maps.Keys(sites), byNumber)}, nil
}
