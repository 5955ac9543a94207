package aci

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// usage finds out whether what a plan cuts is in use now.
type usage struct {
	*session
	draft   *engine.Draft
	changes changeSet

	// endpoints are by group. hidden has each tenant that has been read, and is true if the login may not.
	endpoints map[string][]*endpoint
	hidden    map[string]bool
	guarded   map[*engine.Change]bool
}

// endpoint is a host that the fabric has learned.
type endpoint struct {
	addresses []netip.Addr
	// paths are the ports that it is behind, if APIC says.
	paths []string
}

func (u *usage) cut(change *engine.Change, what string) {
	if u.guarded == nil {
		u.guarded = map[*engine.Change]bool{}
	}
	if change != nil && !u.guarded[change] {
		u.guarded[change] = true
		u.draft.Require(engine.GuardLiveTraffic, "the plan cuts "+what, change)
	}
}

// readEndpoints reads those of the tenants that hold some objects.
func (u *usage) readEndpoints(ctx context.Context, dns []string) error {
	if u.hidden == nil {
		u.endpoints, u.hidden = map[string][]*endpoint{}, map[string]bool{}
	}
	reads, tenants := class.Reads{}, map[string]bool{}
	for _, dn := range dns {
		tenant := class.TenantOf(dn)
		if _, read := u.hidden[tenant]; !read && !tenants[tenant] && tenant != hiddenTenant {
			tenants[tenant] = true
			reads.Add(tenant, "fvCEp", "fvIp", "fvRsCEpToPathEp")
		}
	}
	found, refused, err := u.fetchPermitted(ctx, reads)
	for tenant := range tenants {
		u.hidden[tenant] = refused
	}
	view := fabric.NewView(found)
	for _, object := range view.Of("fvCEp") {
		if !tenants[class.TenantOf(object.DN)] {
			continue
		}
		host := &endpoint{}
		for _, part := range append(view.Below(object.DN, "fvIp", "fvRsCEpToPathEp"), object) {
			if address := fabric.Address(cmp.Or(part.Attributes.Get("addr"), part.Attributes.Get("ip"))); address.IsValid() && !address.IsUnspecified() {
				host.addresses = append(host.addresses, address)
			}
			if path := cmp.Or(part.Attributes.Get("tDn"), part.Attributes.Get("fabricPathDn")); path != "" {
				host.paths = append(host.paths, path)
			}
		}
		for _, group := range slices.Compact([]string{class.ParentDN(object.DN), object.Attributes.Get("esgUsegDn")}) {
			u.endpoints[group] = append(u.endpoints[group], host)
		}
	}
	return err
}

// hasEndpoint reports whether one of some groups has an endpoint that passes a test, or may have one unseen.
func (u *usage) hasEndpoint(groups []string, test func(*endpoint) bool) bool {
	return slices.ContainsFunc(groups, func(dn string) bool {
		return u.hidden[class.TenantOf(dn)] || slices.ContainsFunc(u.endpoints[dn], test)
	})
}

// severs reports whether a change deletes its object or changes one of some attributes.
func severs(change *engine.Change, attributes ...string) bool {
	return change.Action == engine.Delete || slices.ContainsFunc(change.Changed, func(name string) bool { return slices.Contains(attributes, name) })
}

func turns(change *engine.Change, attribute, value string) bool {
	return slices.Contains(change.Changed, attribute) && change.After[attribute] == value
}

// cutFrom names the EPG, ESG or bridge domain whose endpoints a change cuts off, or is "".
func cutFrom(change *engine.Change) string {
	narrowed := func(scope string) bool {
		return slices.Contains(change.Changed, "scope") && strings.Contains(change.Before["scope"], scope) && !strings.Contains(change.After["scope"], scope)
	}
	holder, cuts := class.ParentDN(change.Key), false
	switch change.Kind {
	case "fvAEPg", "fvESg":
		holder, cuts = change.Key, severs(change) || turns(change, "shutdown", "yes")
	case "fvBD":
		holder, cuts = change.Key, severs(change) || turns(change, "unicastRoute", "no")
	case "fvRsBd":
		cuts = severs(change, "tnFvBDName")
	case "fvRsCtx", "fvRsScope":
		cuts = severs(change, "tnFvCtxName")
	case "fvRsDomAtt":
		cuts = severs(change, "encap")
	case "fvRsNodeAtt":
		cuts = severs(change, "encap", "mode")
	case "fvRsBDToOut":
		cuts = severs(change)
	case "fvSubnet":
		cuts = severs(change) || narrowed("public") || narrowed("shared")
	case "infraRsFuncToEpg":
		holder, cuts = change.Before["tDn"], severs(change, "encap", "mode")
	}
	if !cuts {
		return ""
	}
	return holder
}

// guardGroups covers the EPGs, bridge domains and gateways that have endpoints.
func (u *usage) guardGroups(ctx context.Context) error {
	holders, reads := map[*engine.Change]string{}, class.Reads{}
	for _, change := range u.changes.all {
		if change.Action == engine.Create {
			continue
		}
		switch holder := cutFrom(change); {
		case class.TenantOf(holder) == "":
		case class.TenantOf(holder) == class.CommonTenant:
			holders[change] = holder
			reads.Add(class.Universe, "fvBD", "fvRsBd")
		default:
			holders[change] = holder
			reads.Add(holder, "fvBD", "fvRsBd")
		}
	}
	if len(holders) == 0 {
		return nil
	}
	view, err := u.viewWith(ctx, reads)
	if err != nil {
		return err
	}
	members := map[string][]string{}
	for _, link := range view.Of("fvRsBd") {
		epg := class.ParentDN(link.DN)
		members[view.BridgeDomainOf(epg)] = append(members[view.BridgeDomainOf(epg)], epg)
	}
	var groups []string
	for _, holder := range holders {
		groups = append(append(groups, holder), members[holder]...)
	}
	if err := u.readEndpoints(ctx, groups); err != nil {
		return err
	}
	for _, change := range u.changes.all {
		holder, what, served := holders[change], "groups that have endpoints", func(*endpoint) bool { return true }
		if holder == "" {
			continue
		}
		if subnet, err := netip.ParsePrefix(strings.Trim(fabric.Name(change.Key), "[]")); change.Kind == "fvSubnet" && err == nil {
			what, served = "gateways that have endpoints", func(e *endpoint) bool { return e.addresses == nil || slices.ContainsFunc(e.addresses, subnet.Contains) }
		}
		if u.hasEndpoint(append([]string{holder}, members[holder]...), served) {
			u.cut(change, what)
		}
	}
	return nil
}
