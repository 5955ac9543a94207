package class

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// FuzzDN demands that any text splits without loss, and that an RN stays whole whatever it holds in brackets.
func FuzzDN(f *testing.F) {
	f.Add("uni/tn-a/ap-b/epg-c", "topology/pod-1/paths-101/pathep-[eth1/1]")
	f.Add("uni/vmmp-VMware/dom-a", "2001:db8::/64")
	f.Add("/]/[[/", "")
	f.Fuzz(func(t *testing.T, dn, inner string) {
		parent, rn := SplitDN(dn)
		if parent+"/"+rn != dn && (parent != "" || rn != dn) {
			t.Fatalf("%q splits into %q and %q", dn, parent, rn)
		}
		above := slices.Collect(Ancestors(dn))
		for _, outer := range append(above, RootOf(dn), firstRNs(dn, 1)) {
			if !Within(dn, outer) {
				t.Fatalf("%q is not within %q", dn, outer)
			}
		}
		if tenant := TenantOf(dn); tenant != "" && (tenant != RootOf(dn) || tenant != dn && !slices.Contains(above, tenant)) {
			t.Fatalf("%q has the tenant %q, below %q", dn, tenant, above)
		}
		if !balanced(dn) || !balanced(inner) {
			return
		}
		child := "rs-[" + inner + "]"
		if parent, rn := SplitDN(dn + "/" + child); parent != dn || rn != child {
			t.Fatalf("%q below %q splits into %q and %q", child, dn, parent, rn)
		}
	})
}

func balanced(text string) bool {
	for end := range len(text) {
		if strings.Count(text[:end], "]") > strings.Count(text[:end], "[") {
			return false
		}
	}
	return strings.Count(text, "[") == strings.Count(text, "]")
}

func TestEveryRNParsesBackToItsNames(t *testing.T) {
	t.Parallel()
	for name, facts := range NewCatalogue() {
		want := values{}
		rn, _ := Fill(facts.RN, func(attribute string) (string, bool) {
			switch {
			case strings.Contains(facts.RN, "[{"+attribute+"}]"):
				want[attribute] = "a/b-[c]-[" + attribute + "]"
			case len(want) == 0:
				want[attribute] = "a-b"
			default:
				want[attribute] = attribute
			}
			return want[attribute], true
		})
		if got, ok := facts.ParseRN(rn); !ok || !maps.Equal(got, want) {
			t.Errorf("%s: %s gives %v, want %v", name, rn, got, want)
		}
		if _, ok := facts.ParseRN("?" + rn); ok {
			t.Errorf("%s takes the RN ?%s", name, rn)
		}
	}
}
