package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// maxSuggestions bounds the work spent on nearest names when very many dangle.
const maxSuggestions = 50

// resolve checks every reference against the controller as it will be after the plan.
func (d *Draft) resolve() {
	reported := map[string]bool{}
	for _, object := range d.Objects {
		if !d.willExist(object.Parent) && d.part.Object(object.Parent) != nil && !reported[object.Parent] {
			reported[object.Parent] = true
			d.Problems = append(d.Problems, object.Problem(needsOutside(d.part.Object(object.Parent))))
		}
		for i := range object.Refs {
			ref := &object.Refs[i]
			if found := slices.IndexFunc(ref.Candidates, d.willExist); found >= 0 {
				ref.Target = ref.Candidates[found]
			} else {
				d.unresolved(object, ref)
			}
		}
	}
}

func (d *Draft) willExist(id string) bool {
	return d.wanted[id] != nil || d.Live[id] != nil && d.deleted[id] == nil
}

func needsOutside(object *Object) string {
	return fmt.Sprintf("this needs %s (%s), which does not exist yet and which --only or a skip leaves out of the run",
		secret.Shown(object.ID), object.Source)
}

func (d *Draft) unresolved(object *Object, ref *Ref) {
	problem := object.Problem("")
	if ref.From.Exists() {
		problem.Pos, problem.Path = ref.From.Pos(), ref.From.Path()
	}
	for _, id := range ref.Candidates {
		if outside := d.part.Object(id); outside != nil {
			problem.Message = needsOutside(outside)
			d.Problems = append(d.Problems, problem)
			return
		}
	}
	removed := slices.ContainsFunc(ref.Candidates, func(id string) bool { return d.deleted[id] != nil })
	problem.Message = fmt.Sprintf("there is no %s %s", cmp.Or(d.part.Driver.Kind(ref.Kind).Noun, ref.Kind, "object"), describe(ref))
	if removed {
		problem.Message += " once this plan has removed it"
	} else if len(d.Problems) < maxSuggestions && !ref.From.IsSecret() {
		problem.Message += d.suggest(ref)
	}
	problem.Warning = ref.MayDangle && (d.options.AllowDangling || !removed && d.alreadyWritten(object, ref))
	d.Problems = append(d.Problems, problem)
}

func describe(ref *Ref) string {
	if !ref.From.Exists() {
		return secret.Shown(ref.Candidates[0])
	}
	if ref.From.IsSecret() || !strings.Contains(ref.Candidates[0], "/") {
		return ref.From.Quoted()
	}
	return fmt.Sprintf("%s (%s)", ref.From.Quoted(), secret.Shown(strings.Join(ref.Candidates, " or ")))
}

func (d *Draft) alreadyWritten(object *Object, ref *Ref) bool {
	live := d.Live[object.ID]
	return live != nil && live.Attributes.Get(ref.Attribute) == object.Attributes.Get(ref.Attribute)
}

// suggest offers the names that would have resolved: those of ids that differ from a
// candidate only in the name.
func (d *Draft) suggest(ref *Ref) string {
	name := ref.From.Text()
	var names []string
	consider := func(kind, id string) {
		if kind != ref.Kind || !d.willExist(id) {
			return
		}
		for _, candidate := range ref.Candidates {
			at := strings.LastIndex(candidate, name)
			if at < 0 {
				continue
			}
			rest, samePlace := strings.CutPrefix(id, candidate[:at])
			if other, sameEnd := strings.CutSuffix(rest, candidate[at+len(name):]); samePlace && sameEnd {
				names = append(names, secret.Shown(other))
			}
		}
	}
	for _, object := range d.Objects {
		consider(object.Kind, object.ID)
	}
	for id, live := range d.Live {
		consider(live.Kind, id)
	}
	return schema.Suggest(name, names)
}
