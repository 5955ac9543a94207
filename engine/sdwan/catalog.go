package sdwan

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/sdwan/document"
)

// Collections, as paths below the API's root. Definitions add their type.
const (
	featureTemplates  = document.FeatureTemplates
	deviceTemplates   = "template/device"
	localPolicies     = "template/policy/vedge"
	centralPolicies   = "template/policy/vsmart"
	securityPolicies  = "template/policy/security"
	policyDefinitions = "template/policy/definition/"
)

// mainCollections are those that every run reads.
var mainCollections = []string{featureTemplates, deviceTemplates, localPolicies, centralPolicies, securityPolicies}

// stored is a template, list, definition or policy as Manager has it.
type stored struct {
	key        string // its id in plans
	kind       document.Kind
	uuid, name string
	updated    string
	builtIn    bool
	opaque     bool         // it is of a type whose contents converge cannot read
	row        gjson.Result // from the list
	body       []byte       // nil until fetched, where the list leaves contents out
	uses       []string     // uuids
	needed     bool         // its body is kept up to date
}

func (d *stored) path() string { return "/" + d.kind.Collection + "/" + url.PathEscape(d.uuid) }

func (d *stored) isActive() bool {
	return d.kind.Collection == centralPolicies && d.row.Get("isPolicyActivated").Bool()
}

// hasUsers reports whether Manager counts a document that names this one.
func (d *stored) hasUsers() bool {
	return slices.ContainsFunc([]string{"attachedMastersCount", "mastersAttached", "referenceCount"}, func(count string) bool { return d.row.Get(count).Int() > 0 })
}

// objectPath is where to read the document alone. It is "" for a policy, of which only the list tells everything.
func (d *stored) objectPath() string {
	switch d.kind.Collection {
	case featureTemplates, deviceTemplates:
		return "/" + d.kind.Collection + "/object/" + url.PathEscape(d.uuid)
	case localPolicies, centralPolicies, securityPolicies:
		return ""
	}
	return d.path()
}

// bodyPath is where to read the contents that the list leaves out, or "" if it has them all.
func (d *stored) bodyPath() string {
	if d.kind.Collection == deviceTemplates || strings.HasPrefix(d.kind.Collection, policyDefinitions) {
		return d.objectPath()
	}
	return ""
}

var uuidPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
})

// setBody finds references by their look, so that it follows kinds that the model does not know too.
func (d *stored) setBody(body []byte) {
	d.body, d.uses = body, nil
	if d.kind.Collection == featureTemplates {
		return
	}
	for _, content := range gjson.GetManyBytes(body, "generalTemplates", "policyId", "securityPolicyId",
		"policyDefinition", "definition", "sequences", "defaultAction", "entries") {
		d.uses = append(d.uses, uuidPattern().FindAllString(content.Raw, -1)...)
	}
	slices.Sort(d.uses)
	d.uses = slices.DeleteFunc(slices.Compact(d.uses), func(uuid string) bool { return uuid == d.uuid })
}

func parseRow(collection string, raw json.RawMessage) *stored {
	row := gjson.ParseBytes(raw)
	fields := map[string]gjson.Result{}
	for key, value := range row.ForEach {
		fields[key.Str] = value
	}
	first := func(keys ...string) string {
		for _, key := range keys {
			if text := fields[key].String(); text != "" {
				return text
			}
		}
		return ""
	}
	d := &stored{
		row:     row,
		uuid:    first("templateId", "listId", "definitionId", "policyId"),
		name:    first("templateName", "name", "policyName"),
		updated: first("lastUpdatedOn", "lastUpdated"),
		builtIn: fields["factoryDefault"].Bool() || fields["readOnly"].Bool(),
	}
	var known bool
	if d.kind, known = document.KindOf(collection, fields["templateType"].Str); !known && collection != featureTemplates {
		d.kind.Name, d.opaque = collection, true
	}
	d.key = d.kind.ID(d.name)
	if d.bodyPath() == "" {
		d.setBody(raw)
	}
	return d
}

// catalog is what has been read of Manager's templates and policies.
type catalog struct {
	client *client

	mu     sync.Mutex // guards the maps while lists are read in parallel
	byKey  map[string]*stored
	byUUID map[string]*stored
	read   map[string]bool // by collection
}

func newCatalog(c *client) *catalog {
	return &catalog{client: c, byKey: map[string]*stored{}, byUUID: map[string]*stored{}, read: map[string]bool{}}
}

func listPath(collection string) string {
	if collection == deviceTemplates {
		return "/" + collection + "?feature=all"
	}
	return "/" + collection
}

// list reads collections and returns the keys in them. It forgets nothing, so a second
// call makes up for a short reply to the first.
func (c *catalog) list(ctx context.Context, collections []string) (map[string]bool, error) {
	listed := map[string]bool{}
	err := each(ctx, slices.Compact(slices.Sorted(slices.Values(collections))), func(ctx context.Context, collection string) error {
		path := listPath(collection)
		rows, err := getList[json.RawMessage](ctx, c.client, path)
		if err != nil {
			return err
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.read[collection] = true
		for _, row := range rows {
			d := parseRow(collection, row)
			if d.uuid == "" || d.name == "" {
				return oddReply(path, "a row has no id or no name")
			}
			c.put(d)
			listed[d.key] = true
		}
		return nil
	})
	return listed, err
}

// relist reads collections again, and forgets what two replies in a row have lacked.
func (c *catalog) relist(ctx context.Context, collections []string) error {
	missing := c.where(func(d *stored) bool { return slices.Contains(collections, d.kind.Collection) })
	for range 2 {
		listed, err := c.list(ctx, collections)
		if missing = slices.DeleteFunc(missing, func(d *stored) bool { return listed[d.key] }); len(missing) == 0 || err != nil {
			return err
		}
	}
	for _, d := range missing {
		c.drop(d)
	}
	return nil
}

func (c *catalog) put(d *stored) {
	if old := c.byKey[d.key]; old != nil {
		d.needed = old.needed
		if d.body == nil && old.uuid == d.uuid && old.updated == d.updated {
			d.body, d.uses = old.body, old.uses
		}
		c.drop(old)
	}
	c.byKey[d.key], c.byUUID[d.uuid] = d, d
}

func (c *catalog) drop(d *stored) {
	delete(c.byKey, d.key)
	if holder := c.byUUID[d.uuid]; holder != nil && holder.key == d.key { // A renamed document keeps its uuid.
		delete(c.byUUID, d.uuid)
	}
}

// fetch reads the bodies that are needed and missing.
func (c *catalog) fetch(ctx context.Context) error {
	missing := c.where(func(d *stored) bool { return d.needed && d.body == nil })
	return each(ctx, missing, func(ctx context.Context, d *stored) error {
		body, err := c.client.get(ctx, d.bodyPath())
		if err != nil {
			return err
		}
		if cmp.Or(gjson.GetBytes(body, "templateName").Str, gjson.GetBytes(body, "name").Str) != d.name || !gjson.ValidBytes(body) {
			return oddReply(d.bodyPath(), "it is not "+d.name)
		}
		d.setBody(body)
		return nil
	})
}

// refresh reads documents again, with their bodies. Each must exist.
func (c *catalog) refresh(ctx context.Context, collections map[string]string) error {
	err := twice(func() (bool, error) {
		listed, err := c.list(ctx, slices.Collect(maps.Values(collections)))
		for key := range collections {
			if !listed[key] {
				return false, err
			}
		}
		return true, err
	}, oddReply("/template", "it lacks an object that should be there"))
	if err != nil {
		return err
	}
	for key := range collections {
		if d := c.byKey[key]; d.bodyPath() != "" {
			d.body, d.needed = nil, true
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
		return d.uuid, true
	}
	return "", false
}

// usesOf returns the keys of the documents that one names.
func (c *catalog) usesOf(key string) []string {
	var keys []string
	if d := c.byKey[key]; d != nil {
		for _, uuid := range d.uses {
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
		if d.isActive() {
			return d
		}
	}
	return nil
}

// dangling reports whether a document names one that has not been read.
func (c *catalog) dangling() bool {
	for _, d := range c.byKey {
		if slices.ContainsFunc(d.uses, func(uuid string) bool { return c.byUUID[uuid] == nil }) {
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

// reach returns the roots and all that they lead to, in the order found.
func reach(next func(key string) []string, roots ...string) []string {
	var found []string
	seen := map[string]bool{"": true}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if key := queue[0]; !seen[key] {
			seen[key], found, queue = true, append(found, key), append(queue, next(key)...)
		}
	}
	return found
}
