package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// maxOutsideNames bounds the work for a model that names very many objects outside itself.
const maxOutsideNames = 2000

// likeness is what an id shares with any slip for it.
type likeness struct{ kind, digits string }

// NearNames warns of each name that the model lacks but nearly has. Offline that is
// no error, since the controller may have an object of that very name.
func (g *Graph) NearNames() (problems schema.Problems) {
	for _, part := range g.Parts {
		ids := map[likeness][]string{}
		for _, id := range sortedKeys(part.byID) {
			like := likeness{part.byID[id].Kind, schema.Digits(id)}
			ids[like] = append(ids[like], id)
		}
		meant := map[string]string{}
		for _, object := range part.Objects {
			for _, ref := range object.Refs {
				if !ref.From.Written() || ref.From.IsSecret() || slices.ContainsFunc(ref.Candidates, func(id string) bool { return part.byID[id] != nil }) {
					continue
				}
				key := strings.Join(ref.Candidates, "\n")
				if _, known := meant[key]; !known && len(meant) < maxOutsideNames {
					meant[key] = ref.slipFor(ids)
				}
				if meant[key] != "" {
					problems.Warn(ref.From, "%s; did you mean %q? Otherwise it must exist on the controller", part.lacks(ref), meant[key])
				}
			}
		}
	}
	return problems.Warnings()
}

func (p *Part) lacks(ref Ref) string {
	return fmt.Sprintf("the model has no %s %s", cmp.Or(p.Driver.Kind(ref.Kind).Noun, ref.Kind, "object"), ref.From.Quoted())
}

// slipFor looks among sorted ids for a name that would have resolved.
func (r Ref) slipFor(byLikeness map[likeness][]string) string {
	typed := r.From.Text()
	for _, candidate := range r.Candidates {
		at := strings.LastIndex(candidate, typed)
		if at < 0 {
			continue
		}
		ids := byLikeness[likeness{r.Kind, schema.Digits(candidate)}]
		first, _ := slices.BinarySearch(ids, candidate[:at])
		for _, id := range ids[first:] {
			rest, samePlace := strings.CutPrefix(id, candidate[:at])
			if !samePlace {
				break
			}
			if name, sameEnd := strings.CutSuffix(rest, candidate[at+len(typed):]); sameEnd && isSlip(typed, name) {
				return name
			}
		}
	}
	return ""
}
