package aci

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/mapping"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// keeper knows which attributes of the objects to delete are configuration.
type keeper struct {
	classes  class.Catalogue
	writable map[string]engine.Attributes
}

// ReadKeeper implements engine.KeeperReader. Only APIC can say which attributes of a class can be written.
func (s *session) ReadKeeper(ctx context.Context, changes []*engine.Change) (engine.Keeper, error) {
	shared := map[string]string{}
	for _, change := range changes {
		if change.Action != engine.Delete {
			continue
		}
		root := class.RootOf(change.Key)
		shared[root] = widened(cmp.Or(shared[root], change.Key), change.Key)
	}
	tops := slices.Collect(maps.Values(shared))
	found := make([][]api.Object, len(tops))
	err := rest.Each(ctx, api.Concurrency, tops, func(i int, dn string) (err error) {
		// Without it, the attributes that converge owns are all that is kept.
		if found[i], err = s.client.Configuration(ctx, dn); err != nil && !api.TooBig(err) {
			return fmt.Errorf("reading the configuration of %s: %w", dn, err)
		}
		return nil
	})
	k := keeper{s.classes, map[string]engine.Attributes{}}
	for _, change := range changes {
		if change.Action == engine.Delete {
			k.writable[change.Key] = change.Before
		}
	}
	for _, object := range s.identify(slices.Concat(found...)) {
		k.writable[object.DN] = object.Attributes.Map()
	}
	return k, err
}

// Keep implements engine.Keeper.
func (k keeper) Keep(id string, live *engine.Live) *engine.Kept {
	kept, kind, chosen := &engine.Kept{Attributes: engine.Attributes{}}, k.classes.Kind(live.Kind), !live.Implicit
	for attribute := range k.writable[id] {
		// An empty annotation leaves room for the ledger's mark.
		if value, readable := live.Attributes.Lookup(attribute); readable && attribute != "uid" && (attribute != "annotation" || value != "") {
			kept.Attributes[attribute] = value
			chosen = chosen || k.classes[live.Kind] != nil && !kind.AtFactory(id, live, attribute)
		}
	}
	if !chosen {
		return nil
	}
	return kept
}

// Restore implements engine.Restorer.
func (d *Driver) Restore(objects []*engine.Object, _ map[string]json.RawMessage) (engine.Expansion, schema.Problems) {
	specs, byDN, plain := make([]mapping.Spec, len(objects)), make(map[string]*engine.Object, len(objects)), map[string]string{}
	for i, object := range objects {
		dn := object.ID
		if secret.IsDisguised(dn) {
			parent, rn := class.SplitDN(dn)
			if facts := d.classes.Of(object.Kind); facts.SecretName() {
				rn = facts.Named(object.Attributes.Get("name"))
			}
			dn = cmp.Or(plain[parent], parent) + "/" + rn
			plain[object.ID] = dn
		}
		specs[i], byDN[dn] = mapping.Spec{Kind: object.Kind, DN: dn, Stage: object.Stage, Attributes: object.Attributes.Map()}, object
	}
	var problems schema.Problems
	d.model, problems = mapping.Assemble(d.classes, specs)
	for _, object := range d.model.Objects {
		kept := byDN[cmp.Or(object.PlainID, object.ID)]
		object.Path, object.Secret = kept.Path, slices.Compact(slices.Sorted(slices.Values(slices.Concat(object.Secret, kept.Secret))))
	}
	return engine.Expansion{Objects: d.model.Objects}, problems
}
