package template

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// mainCollections are those that every run reads.
var mainCollections = []string{api.FeatureTemplates, api.DeviceTemplates, api.LocalizedPolicies, api.CentralizedPolicies, api.SecurityPolicies}

// stored is one of Manager's documents, with what the model and the run make of it.
type stored struct {
	api.Document
	// row is the one in the list, which the client gives again for as long as it stays the same.
	row    *api.Document
	key    string // its id in plans
	kind   document.Kind
	opaque bool // it is of a type whose contents converge cannot read
	needed bool // its body is kept up to date
}

func newStored(found api.Document) *stored {
	d := &stored{Document: found}
	var known bool
	if d.kind, known = document.KindOf(d.Collection, d.Type); !known && d.Collection != api.FeatureTemplates {
		d.kind.Name, d.opaque = d.Collection, true
	}
	d.key = d.kind.ID(d.Name)
	return d
}

// catalog is what has been read of Manager's templates and policies.
type catalog struct {
	client *api.Client

	mu     sync.Mutex // guards the maps while lists are read in parallel
	byKey  map[string]*stored
	byUUID map[string]*stored
	read   map[string]bool // by collection
}

func newCatalog(c *api.Client) *catalog {
	return &catalog{client: c, byKey: map[string]*stored{}, byUUID: map[string]*stored{}, read: map[string]bool{}}
}

// list reads collections and returns the keys in them. It forgets nothing, so a second
// call makes up for a short reply to the first.
func (c *catalog) list(ctx context.Context, collections []string) (map[string]bool, error) {
	listed := map[string]bool{}
	err := rest.Each(ctx, api.Concurrency, slices.Compact(slices.Sorted(slices.Values(collections))), func(_ int, collection string) error {
		found, err := c.client.List(ctx, collection)
		if err != nil {
			return err
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.read[collection] = true; len(listed) == 0 {
			listed = make(map[string]bool, len(found))
		}
		for _, one := range found {
			d := c.byUUID[one.UUID]
			if d == nil || d.row != one || d.Body == nil {
				d = newStored(*one)
				d.row = one
				c.put(d)
			}
			listed[d.key] = true
		}
		return nil
	})
	return listed, err
}

// relist reads collections again, and forgets what two replies in a row have lacked.
func (c *catalog) relist(ctx context.Context, collections []string) error {
	var missing []*stored
	for _, d := range c.byKey {
		if slices.Contains(collections, d.Collection) {
			missing = append(missing, d)
		}
	}
	err := api.RereadIfShort(func() (bool, error) {
		listed, err := c.list(ctx, collections)
		missing = slices.DeleteFunc(missing, func(d *stored) bool { return listed[d.key] })
		return len(missing) == 0, err
	}, nil)
	if err != nil {
		return err
	}
	for _, d := range missing {
		c.drop(d)
	}
	return nil
}

func (c *catalog) put(d *stored) {
	if old := c.byKey[d.key]; old != nil {
		d.needed = old.needed
		if d.Body == nil && old.UUID == d.UUID && old.Updated == d.Updated {
			d.Body, d.Uses = old.Body, old.Uses
		}
		c.drop(old)
	}
	c.byKey[d.key], c.byUUID[d.UUID] = d, d
}

func (c *catalog) drop(d *stored) {
	delete(c.byKey, d.key)
	if holder := c.byUUID[d.UUID]; holder != nil && holder.key == d.key { // A renamed document keeps its uuid.
		delete(c.byUUID, d.UUID)
	}
}

// fetch reads the bodies that are needed and missing.
func (c *catalog) fetch(ctx context.Context) error {
	missing := c.where(func(d *stored) bool { return d.needed && d.Body == nil })
	return rest.Each(ctx, api.Concurrency, missing, func(_ int, d *stored) error {
		return c.client.Fetch(ctx, &d.Document)
	})
}

// refresh reads documents again, with their bodies. Each must exist.
func (c *catalog) refresh(ctx context.Context, collections map[string]string) error {
	err := api.RereadIfShort(func() (bool, error) {
		listed, err := c.list(ctx, slices.Collect(maps.Values(collections)))
		for key := range collections {
			if !listed[key] {
				return false, err
			}
		}
		return true, err
	}, api.ShortList("", "an object that should be there"))
	if err != nil {
		return err
	}
	for key := range collections {
		if d := *c.byKey[key]; d.NeedsFetch() { // The run may still hold the earlier one as known.
			d.Body, d.needed = nil, true
			c.byKey[key], c.byUUID[d.UUID] = &d, &d
		}
	}
	return c.fetch(ctx)
}

// where returns the matching documents, ordered by key.
func (c *catalog) where(matches func(*stored) bool) []*stored {
	var found []*stored
	for _, d := range c.byKey {
		if matches(d) {
			found = append(found, d)
		}
	}
	slices.SortFunc(found, func(a, b *stored) int { return strings.Compare(a.key, b.key) })
	return found
}

func (c *catalog) keyOf(uuid string) (string, bool) {
	if d := c.byUUID[uuid]; d != nil {
		return d.key, true
	}
	return "", false
}

func (c *catalog) uuidOf(key string) (string, bool) {
	if d := c.byKey[key]; d != nil {
		return d.UUID, true
	}
	return "", false
}

// usesOf returns the keys of the documents that one names.
func (c *catalog) usesOf(key string) []string {
	var keys []string
	if d := c.byKey[key]; d != nil {
		for _, uuid := range d.Uses {
			if used, known := c.keyOf(uuid); known {
				keys = append(keys, used)
			}
		}
	}
	return keys
}

// activePolicy is the centralized policy in force, or nil.
func (c *catalog) activePolicy() *stored {
	for _, d := range c.byKey {
		if d.IsActive() {
			return d
		}
	}
	return nil
}

// dangling reports whether a document names one that has not been read.
func (c *catalog) dangling() bool {
	for _, d := range c.byKey {
		if slices.ContainsFunc(d.Uses, func(uuid string) bool { return c.byUUID[uuid] == nil }) {
			return true
		}
	}
	return false
}

// collectionOf is where a kind's documents are, or "" for routers and the activation.
func collectionOf(kind string) string {
	known, _ := document.KindNamed(kind)
	return known.Collection
}

func keyOf(kind, name string) string {
	known, _ := document.KindNamed(kind)
	return known.ID(name)
}
