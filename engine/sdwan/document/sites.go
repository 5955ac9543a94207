package document

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// Sites is a set of site ids, as sorted ranges that do not overlap.
type Sites []SiteRange

// SiteRange includes both of its ends.
type SiteRange struct{ From, To int }

func (r SiteRange) String() string {
	if r.From == r.To {
		return strconv.Itoa(r.From)
	}
	return fmt.Sprintf("%d-%d", r.From, r.To)
}

// SitesIn reads the attributes of a site list.
func SitesIn(list engine.Attributes) (sites Sites) {
	var spans Sites
	for attribute, value := range list {
		var span SiteRange
		if n, _ := fmt.Sscanf(value, "%d-%d", &span.From, &span.To); n > 0 && strings.HasSuffix(attribute, "/siteId") {
			spans = append(spans, SiteRange{span.From, max(span.From, span.To)})
		}
	}
	slices.SortFunc(spans, func(a, b SiteRange) int { return cmp.Compare(a.From, b.From) })
	for _, span := range spans {
		if last := len(sites) - 1; last >= 0 && span.From <= sites[last].To+1 {
			sites[last].To = max(sites[last].To, span.To)
		} else {
			sites = append(sites, span)
		}
	}
	return sites
}

// Common returns the sites that both sets have.
func (s Sites) Common(other Sites) (common Sites) {
	for len(s) > 0 && len(other) > 0 {
		if both := (SiteRange{max(s[0].From, other[0].From), min(s[0].To, other[0].To)}); both.From <= both.To {
			common = append(common, both)
		}
		if s[0].To < other[0].To {
			s = s[1:]
		} else {
			other = other[1:]
		}
	}
	return common
}

// ControlUse is a control policy that a centralized policy applies to a site list, in one direction.
type ControlUse struct{ Definition, Direction, List string }

// ControlUses reads the attributes of a centralized policy. Each list is an object id.
func ControlUses(policy engine.Attributes) (uses []ControlUse) {
	for _, attribute := range slices.Sorted(maps.Keys(policy)) {
		entry, isList := strings.CutSuffix(attribute, "/siteLists")
		part, _, _ := strings.Cut(entry, "/entries[")
		if !isList || policy[part+"/type"] != "control" {
			continue
		}
		for name := range strings.SplitSeq(policy[attribute], ", ") {
			uses = append(uses, ControlUse{policy[part+"/definitionId"], policy[entry+"/direction"], objectID(SiteList, name)})
		}
	}
	return uses
}
