package aci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// maxTenantReads is how many tenants are read one by one. More share one fabric-wide read.
const maxTenantReads = 16

// reads lists the classes to fetch below each subtree.
type reads map[string]map[string]bool

// add asks for the classes wherever an object with this DN lives. Domains and other small
// children of uni are each a root of their own, so they are read together.
func (r reads) add(dn string, classes ...string) {
	root := rootOf(dn)
	if tenantOf(dn) == "" && !slices.Contains([]string{"uni/infra", "uni/fabric", "uni/userext", "uni/controller"}, root) && within(dn, universe) {
		root = universe
	}
	if r[root] == nil {
		r[root] = map[string]bool{}
	}
	for _, class := range classes {
		r[root][class] = true
	}
}

type query struct {
	dn      string
	classes []string
}

func (r reads) queries() []query {
	tenants := slices.DeleteFunc(slices.Collect(maps.Keys(r)), func(root string) bool { return tenantOf(root) == "" })
	if len(tenants) > maxTenantReads {
		for _, tenant := range tenants {
			r.add(universe, slices.Collect(maps.Keys(r[tenant]))...)
			delete(r, tenant)
		}
	}
	var queries []query
	for _, root := range slices.Sorted(maps.Keys(r)) {
		for _, classes := range api.ClassLists(slices.Sorted(maps.Keys(r[root]))) {
			queries = append(queries, query{root, classes})
		}
	}
	return queries
}

// fetch runs the reads. Objects come back under the ids that the model would give them.
func (s *session) fetch(ctx context.Context, wanted reads) ([]api.Object, error) {
	queries := wanted.queries()
	found := make([][]api.Object, len(queries))
	err := rest.Each(ctx, api.Concurrency, queries, func(i int, q query) (err error) {
		if found[i], err = s.fetchKnown(ctx, q); err != nil {
			return fmt.Errorf("reading %s: %w", q.dn, err)
		}
		return nil
	})
	return s.identify(slices.Concat(found...)), err
}

// fetchKnown leaves out each class that APIC says it lacks, since one fails the whole query.
func (s *session) fetchKnown(ctx context.Context, q query) ([]api.Object, error) {
	for {
		s.mu.Lock()
		q.classes = slices.DeleteFunc(q.classes, func(class string) bool { return s.unknown[class] })
		s.mu.Unlock()
		if len(q.classes) == 0 {
			return nil, nil
		}
		objects, err := s.client.Subtree(ctx, q.dn, q.classes...)
		lacking := lackingClass(err, q.classes)
		if lacking == "" {
			return objects, err
		}
		s.mu.Lock()
		s.unknown[lacking] = true
		s.mu.Unlock()
	}
}

func lackingClass(err error, asked []string) string {
	refusal, ok := errors.AsType[*api.Error](err)
	if !ok || !api.Says(err, "unresolved class") && !api.Says(err, "unknown") {
		return ""
	}
	for word := range strings.FieldsFuncSeq(refusal.Text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if slices.Contains(asked, word) {
			return word
		}
	}
	return ""
}

// identify replaces each DN by its id: spelt as the model spells its addresses, with any secret name disguised.
func (s *session) identify(objects []api.Object) []api.Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	hidden := map[string]string{}
	for _, object := range objects {
		if class := classes()[object.Class]; class != nil && class.secretName() {
			parent, rn := splitDN(object.DN)
			hidden[object.DN] = class.disguise(parent, rn)
			s.conceal(object.Attributes["name"])
		}
	}
	for i := range objects {
		dn := objects[i].DN
		if strings.Contains(dn, ":") && s.byDN[dn] == nil {
			objects[i].DN = cmp.Or(s.spelling[plainAddresses(dn)], dn)
		}
		for secret := dn; secret != "" && len(hidden) > 0; secret = parentDN(secret) {
			if disguised := hidden[secret]; disguised != "" {
				objects[i].DN = disguised + dn[len(secret):]
				s.plainByID[objects[i].DN] = dn
			}
		}
	}
	return objects
}

// plainDN undoes a disguise.
func (s *session) plainDN(id string) string {
	if object := s.byDN[id]; object != nil && object.PlainID != "" {
		return object.PlainID
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.plainByID[id], id)
}
