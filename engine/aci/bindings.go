package aci

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// binding is an object that points at a port or channel of some switches.
type binding struct {
	id   string
	path class.Path
}

// faultSite is a port as a fault's DN names it, such as eth1/1 on node-101 or on paths-101-102.
type faultSite struct{ port, switches string }

// bindings are those of the model and the fabric.
type bindings struct {
	// all is in the order of the ids, so that those inside one object stand together.
	all []binding
	// inside has the ids by site, for each object that has been asked about.
	inside map[string]map[faultSite][]string
}

func (s *session) findBindings() *bindings {
	found := &bindings{inside: map[string]map[faultSite][]string{}}
	add := func(id string, attributes *engine.Values) {
		_, rn := class.SplitDN(id)
		if path, isPort := class.PathIn(cmp.Or(attributes.Get("tDn"), rn)); isPort {
			found.all = append(found.all, binding{id, path})
		}
	}
	for _, object := range s.model.Objects {
		add(object.ID, object.Attributes)
	}
	for id, live := range s.live {
		if s.model.ByID[id] == nil && s.classes[live.Kind] != nil {
			add(id, live.Attributes)
		}
	}
	slices.SortFunc(found.all, func(a, b binding) int { return strings.Compare(a.id, b.id) })
	return found
}

func (b *bindings) below(holder string) map[faultSite][]string {
	if b.inside[holder] == nil {
		ids := map[faultSite][]string{}
		i, _ := slices.BinarySearchFunc(b.all, holder+"/", func(one binding, id string) int { return strings.Compare(one.id, id) })
		for ; i < len(b.all) && class.Within(b.all[i].id, holder); i++ {
			for _, site := range b.all[i].sites() {
				ids[site] = append(ids[site], b.all[i].id)
			}
		}
		b.inside[holder] = ids
	}
	return b.inside[holder]
}

func (b binding) sites() (sites []faultSite) {
	ports := []string{b.path.Name}
	if b.path.FEX != "" {
		ports = append(ports, strings.Replace(b.path.Name, "eth", "eth"+b.path.FEX+"/", 1))
	}
	for _, port := range ports {
		sites = append(sites, faultSite{port, "paths-" + strings.Join(b.path.Nodes, "-")})
		for _, node := range b.path.Nodes {
			sites = append(sites, faultSite{port, "node-" + node})
		}
	}
	return sites
}

var (
	innermostBrackets = regexp.MustCompile(`\[([^][]+)]`)
	namedSwitches     = regexp.MustCompile(`((?:paths|node)-[\d-]+)/`)
)

// namedBy lists the objects that a fault is beyond doubt about: the bindings whose port it names, or a group that reports its own failure.
func (s *session) namedBy(f fault) (ids []string) {
	if f.code == failedToApply {
		return []string{f.holder}
	}
	places := namedSwitches.FindAllStringSubmatch(f.dn, -1)
	for _, name := range innermostBrackets.FindAllStringSubmatch(f.dn[len(f.holder):], -1) {
		for _, place := range places {
			ids = append(ids, s.bindings().below(f.holder)[faultSite{name[1], place[1]}]...)
		}
	}
	return ids
}
