package api

import (
	"context"
	"slices"
	"strings"
)

const configOnly = "&rsp-prop-include=config-only"

// ConfiguredChildren reads the configurable attributes of the objects directly below a DN.
func (c *Client) ConfiguredChildren(ctx context.Context, dn string) ([]Object, error) {
	return c.readWhole(ctx, dn, "?query-target=children"+configOnly, "")
}

// ConfigurationInParts reads the configurable attributes of what is at and below a DN: of some classes, or with none of any.
// A subtree too big for one reply is read child by child.
func (c *Client) ConfigurationInParts(ctx context.Context, dn string, classes ...string) ([]Object, error) {
	query := "?query-target=subtree" + configOnly
	if len(classes) > 0 {
		query += "&target-subtree-class=" + strings.Join(classes, ",")
	}
	objects, err := c.readWhole(ctx, dn, query, "")
	if !TooBig(err) {
		return objects, err
	}
	children, err := c.ConfiguredChildren(ctx, dn)
	if err != nil {
		return nil, err
	}
	if objects, err = c.readWhole(ctx, dn, "?query-target=self"+configOnly, ""); err != nil {
		return nil, err
	}
	for _, child := range children {
		inside, err := c.ConfigurationInParts(ctx, child.DN, classes...)
		if err != nil {
			return nil, err
		}
		objects = append(objects, inside...)
	}
	return slices.DeleteFunc(objects, func(o Object) bool { return len(classes) > 0 && !slices.Contains(classes, o.Class) }), nil
}
