package aci

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// A login that is limited to some tenants cannot tell what is hidden from what is absent.

func (s *session) seesEverything(ctx context.Context) (bool, error) {
	return s.unlimited.get(func() (bool, error) { return s.client.SeesEverything(ctx) })
}

// isHidden reports whether a DN lies where a limited login may be unable to look.
func (s *session) isHidden(dn string) bool {
	root := class.RootOf(dn)
	return class.Within(dn, class.Universe) && !s.roots[root] && root != class.CommonTenant
}

// checkRemovedAreSeen keeps an owned object from passing for gone when the login cannot see the place where it was.
func (s *session) checkRemovedAreSeen(ctx context.Context, removed map[string]*engine.Record) error {
	unseen := map[string]int{}
	for id := range removed {
		if root := class.RootOf(id); s.live[id] == nil && s.live[root] == nil {
			unseen[root]++
		}
	}
	if len(unseen) == 0 {
		return nil
	}
	if seesEverything, err := s.seesEverything(ctx); seesEverything || err != nil {
		return err
	}
	for _, root := range slices.Sorted(maps.Keys(unseen)) {
		if seen, err := s.client.Sees(ctx, root); !seen {
			return cmp.Or(err, fmt.Errorf("this login cannot see %s, so converge cannot remove %s that left the model there; "+
				"use a login that can, or give them up with `converge ledger forget`", root, engine.Count(unseen[root], "object")))
		}
	}
	return nil
}

// allowForHidden takes on trust each hidden object that the model names. APIC's own state of the relation settles it.
func (s *session) allowForHidden(ctx context.Context, wanted []*engine.Object, deletes bool) error {
	exists := func(dn string) bool { return s.live[dn] != nil || s.model.ByID[dn] != nil }
	unseen := map[string]string{}
	s.limited, s.trusted = false, 0
	for _, object := range wanted {
		for _, ref := range object.Refs {
			last := ref.Candidates[len(ref.Candidates)-1]
			if !ref.MayDangle || !s.isHidden(last) || slices.ContainsFunc(ref.Candidates, exists) {
				continue
			}
			if live := s.live[object.ID]; live == nil || live.Attributes.Get(ref.Attribute) != object.Attributes.Get(ref.Attribute) {
				unseen[last], s.trusted = ref.Kind, s.trusted+1
			} else if live.Attributes.Get("state") != "missing-target" {
				unseen[last] = ref.Kind
			}
		}
	}
	if len(unseen) == 0 && !deletes {
		return nil
	}
	seesEverything, err := s.seesEverything(ctx)
	if s.limited = !seesEverything; s.limited {
		for dn, kind := range unseen {
			s.live[dn] = &engine.Live{Kind: kind, Implicit: true}
		}
	}
	return err
}

// addHiddenUsers stands in for each hidden user of an object, which shows only as a reverse relation inside it.
func (s *session) addHiddenUsers(found map[string]*engine.Live) {
	for dn, live := range found {
		user := live.Attributes.Get("tDn")
		if !s.isReverseRelation(dn, live) || !s.isHidden(user) || class.TenantOf(user) == "" && class.RootOf(user) != "uni/infra" {
			continue
		}
		if found[user] == nil {
			found[user] = &engine.Live{Kind: "hidden object"}
		}
		found[user].Implicit, found[user].Uses = false, append(found[user].Uses, class.ParentDN(dn))
	}
}

func (s *session) noteLimits(draft *engine.Draft) {
	if !s.limited {
		return
	}
	if s.trusted > 0 {
		draft.Note("This login cannot see the whole fabric, so %s can be checked only after the write.", engine.Count(s.trusted, "new reference"))
	}
	if len(deletedBy(draft.Changes)) > 0 {
		draft.Note("This login cannot see the whole fabric. A user outside its tenants of what the plan deletes is found only if APIC shows the reverse relation.")
	}
}
