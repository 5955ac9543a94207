package api

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// Version is an Apstra release, to its second number.
type Version struct{ Major, Minor int }

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Before reports whether v is older than other.
func (v Version) Before(other Version) bool {
	return slices.Compare([]int{v.Major, v.Minor}, []int{other.Major, other.Minor}) < 0
}

// Version asks the server for its release.
func (c *Client) Version(ctx context.Context) (Version, error) {
	var reply struct{ Version string }
	var v Version
	if err := c.get(ctx, "/api/versions/api", &reply); err != nil {
		return v, err
	}
	if _, err := fmt.Sscanf(reply.Version, "%d.%d", &v.Major, &v.Minor); err != nil {
		return v, fmt.Errorf("%s gives its version as %q, which is not an Apstra release", c.Host(), reply.Version)
	}
	return v, nil
}

// ControllerID asks for the id that the server derives from its machine. It is empty if the release, or the user's role, gives none.
func (c *Client) ControllerID(ctx context.Context) (string, error) {
	const path = "/api/versions/controller-id"
	var reply struct {
		ID string `json:"controller_id"`
	}
	switch err := c.get(ctx, path, &reply); {
	case Refused(err, http.StatusNotFound), Refused(err, http.StatusForbidden):
		return "", nil
	case err == nil && reply.ID == "":
		return "", incomplete(path)
	default:
		return reply.ID, err
	}
}

// Status is a blueprint's entry in the list of blueprints.
type Status struct {
	ID, Label, Design string
	Version           int                // of the staging copy
	Modified          time.Time          `json:"last_modified_at"`
	Uncommitted       *bool              `json:"has_uncommitted_changes"`
	Deployment        map[string]Devices `json:"deployment_status"` // by the type of configuration
	Modes             *DeployModes       `json:"deploy_modes_summary"`
}

// Blueprints lists the blueprints. The list is briefly missing while one is being made or removed.
func (c *Client) Blueprints(ctx context.Context) ([]Status, error) {
	const attempts, pause = 5, 100 * time.Millisecond
	for attempt := 1; ; attempt++ {
		blueprints, err := list[Status](ctx, c, "/api/blueprints")
		if !Refused(err, http.StatusNotFound) || attempt == attempts {
			return blueprints, err
		}
		if err := rest.Sleep(ctx, pause); err != nil {
			return nil, err
		}
	}
}

// Pool is a resource pool.
type Pool struct {
	ID     string   `json:"id,omitempty"`
	Name   string   `json:"display_name"`
	Tags   []string `json:"tags"`
	Status string   `json:"status,omitempty"`
	// A pool has ranges of numbers, or subnets.
	Ranges  []Range  `json:"ranges,omitempty"`
	Subnets []Subnet `json:"subnets,omitempty"`
}

// Range is part of a pool of ASNs or VNIs.
type Range struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Subnet is part of a pool of addresses.
type Subnet struct {
	Network netip.Prefix `json:"network"`
}

// InUse reports whether a blueprint draws from the pool.
func (p Pool) InUse() bool { return p.Status == "in_use" }

// PoolsOf is the server's collection of the pools of a resource type.
func PoolsOf(resource string) string { return "resources/" + resource + "-pools" }

// PropertySets lists the server's property sets.
func (c *Client) PropertySets(ctx context.Context) ([]PropertySet, error) {
	return list[PropertySet](ctx, c, "/api/"+PropertySets)
}

// Store replaces an object in one of the server's collections, or creates it if it has no id. It takes effect with no commit.
func (c *Client) Store(ctx context.Context, collection, id string, object any) error {
	request := rest.Request{Method: http.MethodPost, Path: "/api/" + collection}
	if id != "" {
		request = rest.Request{Method: http.MethodPut, Path: request.Path + "/" + url.PathEscape(id), Repeatable: true}
	}
	return c.call(ctx, request, object, nil)
}

// Delete succeeds if the object is gone from one of the server's collections.
func (c *Client) Delete(ctx context.Context, collection, id string) error {
	err := c.call(ctx, rest.Request{Method: http.MethodDelete, Path: "/api/" + collection + "/" + url.PathEscape(id), Repeatable: true}, nil, nil)
	if Refused(err, http.StatusNotFound) {
		return nil
	}
	return err
}

// Pools lists the pools of a resource type: ip, ipv6, vni or asn.
func (c *Client) Pools(ctx context.Context, resource string) ([]Pool, error) {
	return list[Pool](ctx, c, "/api/"+PoolsOf(resource))
}

const tagsPath = "/api/design/tags"

// Tag is a tag in the global catalogue.
type Tag struct {
	ID          string `json:"id,omitempty"`
	Label       string `json:"label"`
	Description string `json:"description"`
}

// Tags lists the global tags.
func (c *Client) Tags(ctx context.Context) ([]Tag, error) { return list[Tag](ctx, c, tagsPath) }

// CreateTag adds a tag. Apstra refuses a label that exists, so repeating the request does no harm.
func (c *Client) CreateTag(ctx context.Context, tag Tag) error {
	return c.call(ctx, rest.Request{Method: http.MethodPost, Path: tagsPath, Repeatable: true}, tag, nil)
}

// DeleteTag succeeds if the tag is gone.
func (c *Client) DeleteTag(ctx context.Context, id string) error {
	return c.Delete(ctx, "design/tags", id)
}
