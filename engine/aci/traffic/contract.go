package traffic

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

// contract is a contract or a taboo.
type contract struct {
	dn, scope string
	// forward runs from consumer to provider, and backward the other way.
	forward, backward []rule
	// labelled is set if subject labels may narrow it.
	labelled             bool
	consumers, providers []*group
	// anyConsumers are the VRFs whose vzAny consumes it.
	anyConsumers []*vrf
	// fingerprint is equal for two contracts that do the same.
	fingerprint string
}

func readContract(v *fabric.View, dn string) *contract {
	c := &contract{dn: dn, scope: cmp.Or(v.Get(dn, "scope"), "context")}
	for _, subject := range v.Below(dn, "vzSubj", "vzTSubj") {
		rulesIn := func(holder string) []rule { return rulesOf(v, dn, subject.DN, holder) }
		both := rulesIn(subject.DN)
		c.forward = slices.Concat(c.forward, both, rulesIn(subject.DN+"/intmnl"))
		for _, r := range both {
			if subject.Attributes.Get("revFltPorts") != "no" {
				r.match = r.reversed()
			}
			c.backward = append(c.backward, r)
		}
		c.backward = append(c.backward, rulesIn(subject.DN+"/outtmnl")...)
		c.labelled = c.labelled || len(v.Below(subject.DN, "vzProvSubjLbl", "vzConsSubjLbl")) > 0
	}
	fingerprint := fmt.Append(nil, c.scope, c.labelled)
	for _, rules := range [][]rule{c.forward, c.backward} {
		for _, r := range rules {
			fingerprint = fmt.Append(fingerprint, r.match, r.verdict, r.movable)
		}
		fingerprint = append(fingerprint, '|')
	}
	c.fingerprint = string(fingerprint)
	return c
}

// rulesOf reads the filters of a subject, or of one of its directions.
func rulesOf(v *fabric.View, contract, subject, holder string) (rules []rule) {
	permit, graph := Permitted, ""
	for _, link := range slices.Concat(v.Below(subject, "vzRsSubjGraphAtt"), v.Below(holder, "vzRsInTermGraphAtt", "vzRsOutTermGraphAtt")) {
		if link.Attributes.Get("tnVnsAbsGraphName") != "" {
			permit, graph = ThroughDevice, link.DN
		}
	}
	for _, link := range v.Below(holder, "vzRsSubjFiltAtt", "vzRsFiltAtt", "vzRsDenyRule") {
		filter := v.Named(link.DN, "flt-", link.Attributes.Get("tnVzFilterName"))
		for _, entry := range v.Below(filter, "vzEntry") {
			if m, isIP := matchOf(entry.Attributes); isIP {
				rules = append(rules, ruleOf(m, link, permit, []string{contract, entry.DN, graph, link.DN, subject, filter}))
			}
		}
	}
	return rules
}

func ruleOf(m match, link *api.Object, permit Verdict, rests []string) rule {
	if link.Class != "vzRsDenyRule" && link.Attributes.Get("action") != "deny" {
		return rule{match: m, verdict: permit, rests: rests}
	}
	return rule{match: m, verdict: Denied, movable: cmp.Or(link.Attributes.Get("priorityOverride"), "default") != "default", rests: rests}
}

// pairs reports whether the contract's scope lets two groups use it together.
func (c *contract) pairs(a, b *group) bool {
	switch c.scope {
	case "global":
		return true
	case "tenant":
		return a.tenant == b.tenant
	case "application-profile":
		if a.profile != "" && b.profile != "" {
			return a.profile == b.profile
		}
	}
	return a.vrf == b.vrf
}
