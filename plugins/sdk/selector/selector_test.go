package selector

import (
	"strings"
	"testing"
)

func TestEachFormPicksItsObjectsAndWhatLiesBelow(t *testing.T) {
	t.Parallel()
	subjects := map[rune]Subject{
		't': {"aci", "fvTenant", "uni/tn-prod", "apic.tenants[prod]"},
		's': {"aci", "fvSubnet", "uni/tn-prod2/BD-web/subnet-[10.0.0.1/24]", "apic.tenants[prod2].bridge_domains[web].subnets[10.0.0.1/24]"},
		'p': {"apstra", "routing_policy", "dc1/rp", "apstra.blueprints[dc [1]].routing_policies[rp]"},
		'r': {"sdwan", "router", "C8K-1", ""},
	}
	for text, picked := range map[string]string{
		"all": "tspr", "*": "tspr", " aci ": "ts", "apic": "ts", "": "", "kind=fv*": "ts", "kind:router": "r",
		"tenant=prod": "t", "tenants:prod": "t", "tenant=prod*": "ts", "tenant=*web": "", "tenant=": "", "domain=web": "",
		"subnet=10.0.0.1/24": "s", "routing_policy=rp": "p", "routing_polic=rp": "", "blueprint=dc [1]": "p",
		"uni/tn-prod": "t", "uni/tn-pro": "", "uni/tn-*/BD-web": "s", "C8K-*": "r",
		"apic.tenants": "ts", "tenants[prod]": "t", "tenants[*].bridge_domains": "s", "bridge_domains[web]": "",
	} {
		for letter, subject := range subjects {
			if got := Parse(text).Matches(subject); got != strings.ContainsRune(picked, letter) {
				t.Errorf("%q on %s: got %t", text, subject.ID, got)
			}
		}
	}
}
