package document

import (
	"github.com/nacconverge/nacconverge/schema"
)

// matchCommunities places a route policy's community lists, which have a simpler form
// when any community of a single list will do.
func (b *builder) matchCommunities(at *scope, lists schema.Value) {
	criteria := at.keys.Get("standard_community_lists_criteria")
	value := &leaf{list: len(lists.Items()) > 1 || criteria.Text() != "or"}
	for _, name := range lists.Items() {
		value.parts = append(value.parts, part{name.Text(), name, "standard_community_list"})
	}
	entry, field := "entries[field=community]", "ref"
	if value.list {
		entry, field = "entries[field=advancedCommunity]", "refs"
	}
	if len(value.parts) > 0 {
		b.put(at, below(entry, field), lists, value)
		b.put(at, below(entry, "matchFlag"), criteria, &leaf{parts: []part{{value: criteria.Text(), from: criteria}}})
	}
}

func (b *builder) checkMAC(at *scope, v schema.Value) {
	if !variableFor(at.keys, v).Exists() && dottedMAC(v.Text()) == "" {
		b.problems.Add(v, "%s is not a MAC address", v.Quoted())
	}
}
