package apstra

import (
	"cmp"
	"encoding/binary"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// pool is a set of values. One without ranges or subnets is the sandbox's own, and its place in the list decides its values.
type pool struct {
	ID, Name string
	Kind     PoolKind
	Ranges   []poolRange  `json:",omitempty"`
	Subnets  []poolSubnet `json:",omitempty"`
}

type poolRange struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

type poolSubnet struct {
	Network netip.Prefix `json:"network"`
}

// source is where the values of a pool start. The simulator does not run out of them.
type source struct {
	firstVNI     int
	firstAddress netip.Addr
}

func (s *Simulator) source(id string) source {
	i := s.poolIndex(id)
	p := s.state.Pools[i]
	switch {
	case len(p.Ranges) > 0:
		return source{firstVNI: p.Ranges[0].First}
	case len(p.Subnets) > 0:
		return source{firstAddress: p.Subnets[0].Network.Addr()}
	case p.Kind == IPv6Pool:
		return source{firstAddress: netip.AddrFrom16([16]byte{0: 0xfd, 3: byte(i)})}
	}
	return source{(i + 1) * vnisPerPool, netip.AddrFrom4([4]byte{byte(100 + i)})}
}

// subnet returns a /24 or a /64.
func (p source) subnet(offset int) netip.Prefix {
	bytes, size := p.firstAddress.AsSlice(), 8
	if p.firstAddress.Is4() {
		size = 3
	}
	counter := bytes[size-2 : size]
	binary.BigEndian.PutUint16(counter, binary.BigEndian.Uint16(counter)+uint16(offset))
	address, _ := netip.AddrFromSlice(bytes)
	return netip.PrefixFrom(address, 8*size).Masked()
}

func (s *Simulator) poolIndex(id string) int {
	return slices.IndexFunc(s.state.Pools, func(p pool) bool { return p.ID == id })
}

func poolKindOf(c *call) (PoolKind, error) {
	kind, ok := strings.CutSuffix(c.PathValue("kind"), "-pools")
	if !ok {
		return "", notFound("%s not found", c.URL.Path)
	}
	return PoolKind(kind), nil
}

func (s *Simulator) isAssigned(poolID string) bool {
	return slices.ContainsFunc(s.state.Blueprints, func(b *blueprint) bool {
		return slices.Contains(slices.Concat(slices.Concat(sortedValues(b.Staged.Groups), sortedValues(b.Deployed.Groups))...), poolID)
	})
}

func (s *Simulator) listPools(c *call) (any, error) {
	kind, err := poolKindOf(c)
	var items []object
	for _, p := range s.state.Pools {
		if p.Kind == kind {
			status := map[bool]string{true: "in_use", false: "not_in_use"}[s.isAssigned(p.ID)]
			items = append(items, object{"id": p.ID, "display_name": p.Name, "tags": []string{}, "status": status, "ranges": p.Ranges, "subnets": p.Subnets})
		}
	}
	return object{"items": listed(s, items)}, err
}

// storePool creates a pool, or replaces the one that the path names.
func (s *Simulator) storePool(c *call) (any, error) {
	var body struct {
		Name    string `json:"display_name"`
		Ranges  []poolRange
		Subnets []poolSubnet
	}
	kind, err := poolKindOf(c)
	if err := cmp.Or(err, c.decode(&body)); err != nil {
		return nil, err
	}
	if numbers := kind == VNIPool || kind == ASNPool; body.Name == "" || numbers != (len(body.Ranges) > 0) || numbers == (len(body.Subnets) > 0) {
		return nil, invalid("display_name", "A pool needs a name, and either ranges or subnets")
	}
	next := pool{c.PathValue("id"), body.Name, kind, body.Ranges, body.Subnets}
	switch i := s.poolIndex(next.ID); {
	case c.Method == http.MethodPost:
		next.ID = s.newID()
		s.state.Pools = append(s.state.Pools, next)
	case i < 0:
		return nil, notFound("Pool %s does not exist", next.ID)
	default:
		s.state.Pools[i] = next
	}
	return object{"id": next.ID}, nil
}

func (s *Simulator) deletePool(c *call) (any, error) {
	switch i := s.poolIndex(c.PathValue("id")); {
	case i < 0:
		return nil, notFound("Pool %s does not exist", c.PathValue("id"))
	case s.isAssigned(c.PathValue("id")):
		return nil, invalid("id", "The pool is in use")
	default:
		s.state.Pools = slices.Delete(s.state.Pools, i, i+1)
		return nil, nil
	}
}
