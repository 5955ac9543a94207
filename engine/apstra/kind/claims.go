package kind

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
)

const (
	highestVLAN = 4094
	highestVNI  = 16777214
)

// The sorts of value that only one object may hold.
const (
	sortVNI    = "VNI"
	sortVLAN   = "VLAN"
	sortSubnet = "subnet"
)

// Claim is a value that only one object may hold within a scope, such as a VLAN on a leaf.
type Claim struct{ sort, scope, value string }

// ClaimsOf yields each claim, with the attribute behind it.
func ClaimsOf(kind string, attributes engine.Attributes) iter.Seq2[Claim, string] {
	return func(yield func(Claim, string) bool) {
		if kind != Zone && kind != Network {
			return
		}
		for attribute, value := range attributes {
			var c Claim
			switch {
			case value == "":
			case attribute == keyVNI && attributes[keyType] != typeVLAN:
				c = Claim{sortVNI, "", value}
			case strings.HasSuffix(attribute, keyVLAN):
				c = Claim{sortVLAN, attribute, value}
			case strings.HasSuffix(attribute, suffixSubnet):
				c = Claim{sortSubnet, attributes[keyZone], value}
			}
			if c.sort != "" && !yield(c, attribute) {
				return
			}
		}
	}
}

// CheckClaims finds two objects of one blueprint that ask for the same VNI or VLAN. Whether subnets may overlap is a
// setting of the blueprint, so that is left to Apstra.
func CheckClaims(objects []*engine.Object) (problems schema.Problems) {
	holders := make(map[Claim]*engine.Object, 2*len(objects))
	for _, object := range objects {
		for c, attribute := range ClaimsOf(object.Kind, object.Attributes.Map()) {
			if c.sort == sortSubnet {
				continue
			}
			if first := holders[c]; first != nil {
				message := fmt.Sprintf("this %s is also given to %s (%s)", c.sort, first.ID, first.Source)
				problems = append(problems, problemAt(object, attribute, message))
				continue
			}
			holders[c] = object
		}
	}
	return problems
}

// Spares hands out VLANs and VNIs that nothing in the blueprint has or will have.
type Spares struct {
	used map[Claim]bool
	next map[Claim]int // by sort and scope
}

// NewSpares takes the claims that are held now, and those of each changed object afterwards.
func NewSpares(held map[Claim]string, after map[string]map[Claim]string) Spares {
	s := Spares{used: map[Claim]bool{}, next: map[Claim]int{}}
	for _, claims := range append(slices.Collect(maps.Values(after)), held) {
		for c := range claims {
			s.used[Claim{sort: c.sort, value: c.value}] = true
		}
	}
	return s
}

// take returns "", which leaves the choice to Apstra, once nothing is spare.
func (s Spares) take(c Claim, highest int) string {
	scope := Claim{sort: c.sort, scope: c.scope}
	for ; s.next[scope] < highest; s.next[scope]++ {
		if value := formatNumber(highest - s.next[scope]); !s.used[Claim{sort: c.sort, value: value}] {
			s.next[scope]++
			return value
		}
	}
	return ""
}

// Park adds the attributes that give up a claim.
func (s Spares) Park(attributes engine.Attributes, c Claim, attribute string) {
	switch c.sort {
	case sortVNI:
		attributes[attribute] = s.take(c, highestVNI)
	case sortVLAN:
		attributes[attribute] = s.take(c, highestVLAN)
		attributes[keyReservedVLAN] = ""
	case sortSubnet:
		family := strings.TrimSuffix(attribute, suffixSubnet)
		attributes[family+suffixEnabled], attributes[family+suffixGatewayEnabled], attributes[keyDHCP] = "false", "false", "false"
	}
}

// Conflict is the error for an object that asks for a claim which another keeps, unless Apstra may allow that.
func (c Claim) Conflict(object *engine.Object, attribute, holder string, version api.Version) schema.Problems {
	if c.sort == sortVNI || c.sort == sortVLAN && version.Before(version62) { // switching zones may share VLANs
		return schema.Problems{problemAt(object, attribute, fmt.Sprintf("this %s is in use by %s", c.sort, holder))}
	}
	return nil
}
