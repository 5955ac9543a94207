package aci

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// inspect reads everything inside the doomed objects, whatever its class, and every
// relation that could point at one.
func (s *session) inspect(ctx context.Context, doomed map[string]bool) error {
	tops := map[string][]string{}
	for id := range doomed {
		if !anyAncestor(id, doomed) {
			tops[rootOf(id)] = append(tops[rootOf(id)], id)
		}
	}
	groups := slices.Collect(maps.Values(tops))
	inside := make([][]api.Object, len(groups))
	err := rest.Each(ctx, api.Concurrency, groups, func(i int, group []string) (err error) {
		inside[i], err = s.readInside(ctx, group)
		return err
	})
	if err != nil {
		return err
	}
	s.learn(slices.DeleteFunc(s.identify(slices.Concat(inside...)), func(o api.Object) bool { return !anyAncestor(o.DN, doomed) }))
	found, err := s.fetch(ctx, s.userReads(doomed))
	s.learn(found)
	return err
}

func anyAncestor(dn string, among map[string]bool) bool {
	for above := range ancestors(dn) {
		if among[above] {
			return true
		}
	}
	return false
}

// readInside reads the smallest subtree that holds all the objects or, if that is too big, each in turn.
func (s *session) readInside(ctx context.Context, ids []string) ([]api.Object, error) {
	shared := ids[0]
	for _, id := range ids {
		// A DN with a secret or a character that needs escaping stays out of the URL.
		for !within(id, shared) || strings.ContainsAny(shared, "('=%?# +") {
			shared = parentDN(shared)
		}
	}
	found, err := s.client.Subtree(ctx, shared)
	if api.TooBig(err) && len(ids) > 1 {
		slices.Sort(ids)
		first, err := s.readInside(ctx, ids[:len(ids)/2])
		if err != nil {
			return nil, err
		}
		second, err := s.readInside(ctx, ids[len(ids)/2:])
		return append(first, second...), err
	}
	if err != nil {
		return nil, fmt.Errorf("reading what lies inside %s: %w", shared, err)
	}
	return found, nil
}

// userReads asks for every relation that could point at a doomed object.
func (s *session) userReads(doomed map[string]bool) reads {
	users, asked := reads{}, map[[2]string]bool{}
	for id := range doomed {
		if kind := [2]string{rootOf(id), s.live[id].Kind}; !asked[kind] {
			asked[kind] = true
			addUsers(users, id, s.live[id].Kind)
		}
	}
	return users
}

// addUsers asks for the relations that could point at an object. A name reaches only
// its own tenant, common, or a policy outside tenants; a DN reaches anywhere.
func addUsers(users reads, dn, kind string) {
	namedFrom := universe
	if tenant := tenantOf(dn); tenant != "" && tenant != commonTenant {
		namedFrom = tenant
	}
	target := classes()[kind]
	for name, relation := range classes() {
		byName := strings.Contains(name, "Rs") && relation.to == "" && !relation.names("tDn")
		if listed(relation.to, kind) {
			users.add(universe, name)
		} else if byName && target != nil && target.in != "" {
			users.add(namedFrom, name)
		}
	}
}
