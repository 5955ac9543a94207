package api

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// Blueprint reads and writes one blueprint's staging copy.
type Blueprint struct {
	client *Client
	id     string
}

// Blueprint returns the blueprint with this id.
func (c *Client) Blueprint(id string) Blueprint { return Blueprint{c, id} }

// ID returns the blueprint's id.
func (b Blueprint) ID() string { return b.id }

func (b Blueprint) path(below string) string {
	return "/api/blueprints/" + url.PathEscape(b.id) + "/" + below
}

// Status returns the blueprint's entry in the list of blueprints.
func (b Blueprint) Status(ctx context.Context) (Status, error) {
	blueprints, err := b.client.Blueprints(ctx)
	if err != nil {
		return Status{}, err
	}
	i := slices.IndexFunc(blueprints, func(s Status) bool { return s.ID == b.id })
	if i < 0 || blueprints[i].Uncommitted == nil || blueprints[i].Modified.IsZero() {
		return Status{}, incomplete("/api/blueprints")
	}
	return blueprints[i], nil
}

// Policies lists the routing policies.
func (b Blueprint) Policies(ctx context.Context) ([]Policy, error) {
	return list[Policy](ctx, b.client, b.path(Policies))
}

// Zones lists the routing zones.
func (b Blueprint) Zones(ctx context.Context) ([]Zone, error) {
	var reply struct{ Items map[string]Zone }
	err := b.client.get(ctx, b.path(Zones), &reply)
	return valuesByID(reply.Items, b.path(Zones), err)
}

// Networks lists the virtual networks. One without bindings lacks its addresses, which only its Node has.
func (b Blueprint) Networks(ctx context.Context) ([]Network, error) {
	var reply struct {
		Items map[string]Network `json:"virtual_networks"`
	}
	err := b.client.get(ctx, b.path(Networks), &reply)
	return valuesByID(reply.Items, b.path(Networks), err)
}

func valuesByID[T any](byID map[string]T, path string, err error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	if byID == nil {
		return nil, incomplete(path)
	}
	values := make([]T, 0, len(byID))
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		values = append(values, byID[id])
	}
	return values, nil
}

// Network reads one virtual network, with its SVIs.
func (b Blueprint) Network(ctx context.Context, id string) (Network, error) {
	var network Network
	path := b.path(Networks + "/" + url.PathEscape(id))
	err := b.client.get(ctx, path, &network)
	if err == nil && network.ID != id {
		err = incomplete(path)
	}
	return network, err
}

// Groups lists the resource groups that the blueprint has a use for.
func (b Blueprint) Groups(ctx context.Context) ([]Group, error) {
	return list[Group](ctx, b.client, b.path("resource_groups"))
}

// BuildError is a reason why the staging copy cannot be committed.
type BuildError struct{ NodeID, Message string }

// BuildErrors lists the errors of the staging copy, without its warnings.
func (b Blueprint) BuildErrors(ctx context.Context) ([]BuildError, error) {
	type problems map[string][]struct{ Message, Severity string }
	var reply struct{ Nodes, Relationships problems }
	if err := b.client.get(ctx, b.path("errors"), &reply); err != nil {
		return nil, err
	}
	if reply.Nodes == nil {
		return nil, incomplete(b.path("errors"))
	}
	var found []BuildError
	for _, byID := range []problems{reply.Nodes, reply.Relationships} {
		for _, id := range slices.Sorted(maps.Keys(byID)) {
			for _, problem := range byID[id] {
				if !strings.EqualFold(problem.Severity, "warning") {
					found = append(found, BuildError{id, problem.Message})
				}
			}
		}
	}
	return found, nil
}

// Lock says who has locked a blueprint, if anyone.
type Lock struct {
	Status string `json:"lock_status"`
	Type   string `json:"lock_type"`
	User   string `json:"username"`
}

// Held reports whether the blueprint is locked.
func (l Lock) Held() bool { return l.Status != "unlocked" }

// Deliberate reports whether someone asked for the lock, rather than took it by staging a change.
func (l Lock) Deliberate() bool { return l.Held() && l.Type == "lock_by_user" }

// Lock returns the blueprint's lock.
func (b Blueprint) Lock(ctx context.Context) (Lock, error) {
	var lock Lock
	err := b.client.get(ctx, b.path("lock-status"), &lock)
	if err == nil && lock.Status == "" {
		err = incomplete(b.path("lock-status"))
	}
	return lock, err
}

// SetLock takes or releases the blueprint's own lock, which outlasts commits. It exists from 5.1.
func (b Blueprint) SetLock(ctx context.Context, locked bool) error {
	action := "unlock-blueprint"
	if locked {
		action = "lock-blueprint"
	}
	return b.client.call(ctx, rest.Request{Method: http.MethodPut, Path: b.path(action)}, nil, nil)
}

// Tags lists the blueprint's own tags.
func (b Blueprint) Tags(ctx context.Context) ([]Tag, error) {
	return list[Tag](ctx, b.client, b.path(Tags))
}

// Configlets lists the blueprint's configlets. Their texts can hold secrets.
func (b Blueprint) Configlets(ctx context.Context) ([]Configlet, error) {
	return list[Configlet](ctx, b.client, b.path(Configlets))
}

// PropertySets lists the blueprint's copies of property sets. Their values can be secrets.
func (b Blueprint) PropertySets(ctx context.Context) ([]PropertySet, error) {
	return list[PropertySet](ctx, b.client, b.path(PropertySets))
}
