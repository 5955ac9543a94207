package mapping

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// defaultInFull leaves the suffix off a reference to APIC's own policy, or to one that defaults: names.
func defaultInFull(s *scope) {
	name := cmp.Or(s.value.Text(), "default")
	if relation := s.applyRow(); !s.value.Written() || name == "default" {
		relation.Attributes.Set(s.rule.Own.attributes[0], name)
	}
}

// proxyURL puts the account inside the URL, which is the only place that APIC has for it.
func proxyURL(s *scope) {
	url, user, password := s.value.Get("url"), s.value.Get("username"), s.value.Get("password")
	text, from := url.Text(), []schema.Value{url}
	if user.Text() != "" {
		text, from = strings.Replace(text, "://", "://"+user.Text()+":"+password.Text()+"@", 1), append(from, user, password)
	}
	s.object.set(s.value.Key()+"Url", text, from...)
}

// smartLicensing leaves the policy alone unless there is something to register with.
func smartLicensing(s *scope) {
	if s.text("registration_token") != "" || s.text("url") != "" || s.text("mode") == "offline" {
		s.applyRow()
	}
}

// sshServer sends no list of key exchanges rather than an empty one, which older releases lack.
func sshServer(s *scope) {
	if server := s.applyRow(); server.Attributes.Get("kexAlgos") == "" {
		server.Attributes.Delete("kexAlgos")
	}
}

// fabricMonitoring puts the sources of the policy named common into APIC's own.
func fabricMonitoring(s *scope) {
	if s.value.Get("name").Text() != "common" {
		s.applyRow()
		return
	}
	common := s.under("uni/fabric/moncommon")
	common.module = "aci_monitoring_policy_common"
	common.keys("snmp_traps", "syslogs", "tacacs")
}

func vmmUplinks(s *scope) {
	count := strconv.Itoa(len(s.value.Items()))
	s.on(s.make("vmmUplinkPCont").set("numOfUplinks", count, s.value)).applyRow()
}

// pointAtVLANPool expands a domain's vlan_pool. A pool's DN holds its allocation mode, which
// is the pool's own if the model defines it. Only a VMM domain's allocation key overrides that.
func pointAtVLANPool(s *scope) {
	pools := index(s.expander, "VLAN pools", func() map[string]string {
		pools := map[string]string{}
		for _, pool := range s.apic.Get("access_policies", "vlan_pools").Items() {
			pools[pool.Get("name").Text()] = pool.Get("allocation").Text()
		}
		return pools
	})
	allocation := s.get("allocation")
	mode, defined := pools[s.value.Text()]
	if !defined || allocation.Written() && s.object.Kind == "vmmDomP" {
		mode = allocation.Text()
	}
	name, _ := s.converted()
	s.holder().set("tDn", "uni/infra/vlanns-["+name+"]-"+mode, allocation, s.value)
}

// connectsPods reports whether the model manages the external connectivity policy.
func (x *expander) connectsPods() bool {
	policy := x.apic.Get("fabric_policies", "external_connectivity_policy")
	return policy.Get("name").Exists() || policy.Get("unnamed").Bool()
}

func expandConnectivityPolicy(s *scope) {
	switch {
	case s.value.Get("name").Exists() && s.value.Get("unnamed").Bool():
		s.fail("the policy has a name and unnamed: true; remove one of them")
	case s.connectsPods():
		s.applyRow()
	}
}

func expandPodTEP(s *scope) {
	if s.connectsPods() {
		s.applyRow()
	}
}
