package aci

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
	"github.com/nacconverge/nacconverge/schema"
)

// chainReads lists what shows whether some changes break an access chain. It is empty if none can.
func chainReads(changes []*engine.Change) class.Reads {
	reads, access := class.Reads{}, slices.Concat(fabric.PortClasses, fabric.PoolClasses, fabric.DomainClasses)
	for _, change := range changes {
		switch binds := slices.Contains(fabric.BindingClasses, change.Kind); {
		case binds && (change.Action != engine.Delete || change.Kind == "fvRsDomAtt"):
			reads.Add(change.Key, fabric.BindingClasses...)
		case change.Kind == "infraRsFuncToEpg" && change.Action != engine.Delete:
			reads.Add(change.Key, change.Kind)
		case change.Action != engine.Create && slices.Contains(access, change.Kind):
			// Any tenant may rest on an access policy.
			reads.Add(class.Universe, fabric.BindingClasses...)
		}
	}
	if len(reads) > 0 {
		reads.Add("uni/infra", slices.Concat(fabric.PortClasses, fabric.PoolClasses)...)
		reads.Add(class.Universe, fabric.DomainClasses...)
	}
	return reads
}

// checkChains finds the ports that APIC would accept and then fail to deploy.
func (s *session) checkChains(ctx context.Context, changes changeSet, allowed bool) (schema.Problems, error) {
	reads := chainReads(changes.all)
	if len(reads) == 0 {
		return nil, nil
	}
	state, now, err := s.readStateBeside(ctx, nil, func() (*fabric.View, error) { return s.viewWith(ctx, reads) })
	if err != nil {
		return nil, err
	}
	after := now.After(aboutLinks(changes.all))
	was, is := fabric.NewChain(now, s.leavesOf(state, now, now)), fabric.NewChain(after, s.leavesOf(state, now, after))
	report := chainReport{counts: map[chainKey]int{}}
	for _, binding := range after.Bindings() {
		broken, isBroken := is.Check(binding)
		if !isBroken {
			continue
		}
		own, old := changes.byDN[binding.DN], false
		if earlier := now.Object(binding.DN); earlier != nil {
			before, wasBroken := was.Check(earlier)
			old = wasBroken && (before.Message == broken.Message || own == nil && !before.Unseen)
			broken.Rests, broken.Unseen = append(broken.Rests, was.Through(earlier)...), broken.Unseen && (wasBroken || own != nil)
		}
		if cause := cmp.Or(own, changes.inside(broken.Rests)); cause != nil && (!old || own != nil) {
			report.add(s.model.ByID[binding.DN], binding, cause, broken, old, allowed)
		}
	}
	return report.problems(), nil
}

// leavesOf lists the switches that are discovered, registered or in the model. One that loses its registration is leaving.
func (s *session) leavesOf(state switchState, now, then *fabric.View) map[string]bool {
	leaves := map[string]bool{}
	for node := range state.leaves {
		leaves[node] = true
	}
	for _, registration := range now.Of(fabric.RegistrationClass) {
		leaves[registration.Attributes.Get("nodeId")] = false
	}
	for _, registration := range then.Of(fabric.RegistrationClass) {
		leaves[registration.Attributes.Get("nodeId")] = true
	}
	for _, object := range s.model.Objects {
		if object.Kind == fabric.RegistrationClass {
			leaves[object.Attributes.Get("nodeId")] = true
		}
	}
	return leaves
}

// chainReport gives one problem for all the bindings that break for one reason.
type chainReport struct {
	keys   []chainKey
	first  []schema.Problem
	counts map[chainKey]int
}

type chainKey struct {
	message string
	warning bool
}

func (r *chainReport) add(object *engine.Object, binding *api.Object, cause *engine.Change, broken fabric.Break, old, allowed bool) {
	problem := schema.Problem{Pos: cause.Source, Path: cause.Path, Message: broken.Message, Warning: old || allowed || broken.Unseen}
	switch {
	case broken.Unseen:
		problem.Message = "the port's access chain cannot be checked: this login sees no " + map[fabric.Gap]string{
			fabric.NoLeaf: "leaf", fabric.NoPort: "port with a policy group", fabric.NoVLAN: "VLAN pool",
		}[broken.Gap]
	case old:
		problem.Message += ", as before this change, so APIC raises F0467"
	case allowed:
		problem.Message += ", so APIC will raise F0467"
	default:
		problem.Message += ", so APIC would raise F0467; --allow-dangling goes on regardless"
	}
	key := chainKey{problem.Message, problem.Warning}
	if r.counts[key]++; r.counts[key] > 1 {
		return
	}
	if cause.Key != binding.DN {
		problem.Message = "this breaks " + binding.DN + ": " + problem.Message
	}
	// A removal has no line, so the binding that it breaks lends its own.
	if problem.Pos.File == "" && object != nil {
		problem.Pos, problem.Path, problem.Message = object.Source, object.Path, "without "+cause.Path+", "+key.message
	}
	r.keys, r.first = append(r.keys, key), append(r.first, problem)
}

func (r *chainReport) problems() schema.Problems {
	for i, key := range r.keys {
		if others := r.counts[key] - 1; others > 0 {
			r.first[i].Message += fmt.Sprintf(" (and %s)", engine.Count(others, "more port"))
		}
	}
	return r.first
}
