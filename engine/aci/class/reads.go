package class

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// More than fewTenants share one fabric-wide read, unless they have largeTenant objects each on average.
// Then a read for each is no slower, and keeps the replies small.
const (
	fewTenants  = 16
	largeTenant = 1000
)

// Reads lists the classes to fetch below each subtree, with how often each was asked for.
type Reads map[string]map[string]int

// Add asks for the classes wherever an object with this DN lives. Domains and other small
// children of uni are each a root of their own, so they are read together.
func (r Reads) Add(dn string, classes ...string) {
	root := RootOf(dn)
	if !strings.HasPrefix(dn, TenantPrefix) && !slices.Contains([]string{"uni/infra", "uni/fabric", "uni/userext", "uni/controller"}, root) && Within(dn, Universe) {
		root = Universe
	}
	asked := r[root]
	if asked == nil {
		asked = map[string]int{}
		r[root] = asked
	}
	for _, class := range classes {
		asked[class]++
	}
}

// query reads some classes or, with none, the faults.
type query struct {
	dn      string
	classes []string
}

func (r Reads) queries() []query {
	tenants := slices.DeleteFunc(slices.Collect(maps.Keys(r)), func(root string) bool { return TenantOf(root) == "" })
	objects := 0
	for _, tenant := range tenants {
		for _, count := range r[tenant] {
			objects += count
		}
	}
	if len(tenants) > fewTenants && objects < largeTenant*len(tenants) {
		for _, tenant := range tenants {
			r.Add(Universe, slices.Collect(maps.Keys(r[tenant]))...)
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

// FaultCopy is the class of the copy that a fault raised on a switch has below the policy object.
const FaultCopy = "faultDelegate"

// maxFaultReads is how many subtrees have their faults read one by one.
const maxFaultReads = 3

// faultRoots lists the subtrees whose faults are asked for. No class list is known to bring the copies, so they need a query of their own.
func (r Reads) faultRoots() []string {
	roots := slices.DeleteFunc(slices.Sorted(maps.Keys(r)), func(root string) bool { return r[root][FaultCopy] == 0 })
	if len(roots) > maxFaultReads || slices.Contains(roots, Universe) {
		return []string{Universe}
	}
	return roots
}

// Fetch runs the reads. It leaves out the classes that this APIC lacks. A fault may come twice.
func (r Reads) Fetch(ctx context.Context, client *api.Client) ([]api.Object, error) {
	queries := r.queries()
	for _, root := range r.faultRoots() {
		queries = append(queries, query{dn: root})
	}
	found := make([][]api.Object, len(queries))
	err := rest.Each(ctx, api.Concurrency, queries, func(i int, q query) (err error) {
		if q.classes == nil {
			found[i], err = client.Faults(ctx, q.dn)
		} else {
			found[i], err = client.SubtreeOfKnown(ctx, q.dn, q.classes)
		}
		if err != nil {
			return fmt.Errorf("reading %s: %w", q.dn, err)
		}
		return nil
	})
	return slices.Concat(found...), err
}
