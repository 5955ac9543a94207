package aci_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/sandbox"
)

// The change retargets the tag, replaces the SNMP user, and rotates a peer's and a user's password.
func TestConformance(t *testing.T) {
	t.Parallel()
	const (
		user     = "uni/userext/user-ops"
		snmpUser = "uni/fabric/snmppol-watch/user-nms"
	)
	first := strings.Replace(quickstart(t), "remote_as: 64500", "remote_as: 64500\n                      password: peer-first", 1) + `
  fabric_policies:
    aaa:
      users: [{username: ops, password: Passw0rd-first}]
    pod_policies:
      snmp_policies:
        - {name: watch, users: [{name: nms, authorization_type: hmac-sha1-96, authorization_key: key-is-first}]}
`
	second := strings.NewReplacer("-first", "-second", "- name: partners\n              vrf", "- name: guests\n              vrf",
		"name: partners\n              app", "name: guests\n              app", "vlan: 110", "vlan: 120").Replace(first)
	drift := func(s clitest.Subject) {
		if err := simulatorOf(s).Put(described("uni/tn-shop/BD-web")); err != nil {
			t.Error(err)
		}
	}
	clitest.Suite{Controller: "aci", Start: sweptFabric, Drift: drift, Abilities: []clitest.Ability{clitest.Import, clitest.Pull, clitest.Undo, clitest.Status, clitest.Doctor}, Runs: []clitest.SweptRun{
		{
			Name: "create", Model: first, Leaves: map[string]string{peer: "peer-first", user: "Passw0rd-first", snmpUser: "key-is-first"},
			Secrets: []string{"peer-first", "Passw0rd-first", "key-is-first"}, Names: []string{"shop", "partners"},
			// A key that may not have landed is sent again, and APIC takes this one only with a new user.
			Repairs: []string{"delete " + snmpUser},
		},
		{Name: "change", Model: second, Secrets: []string{"peer-second", "Passw0rd-second", "key-is-second"}, Leaves: map[string]string{
			peer: "peer-second", user: "Passw0rd-second", snmpUser: "key-is-second", "uni/tn-shop/ap-store/esg-guests": "guests",
		}},
		{Name: "delete", Model: "apic: {}"},
	}}.Conform(t)
}

func sweptFabric(t *testing.T) clitest.Subject {
	f := newFabric(t)
	for _, dn := range []string{"uni/phys-servers", "uni/l3dom-routers", "uni/tn-other/BD-web", "uni/fabric/snmppol-other"} {
		f.put(dn)
	}
	return clitest.Subject{
		Repo: f.Repo, Server: f.server, Simulator: f.apic,
		State: func() map[string]string {
			state := map[string]string{}
			for dn, object := range f.apic.Dump() {
				state[dn] = unmarked(fmt.Sprint(object.Attributes))
			}
			return state
		},
		Writes: postedWrites,
	}
}

// objectOf returns the DN in a request's URL.
func objectOf(request sandbox.Request) string {
	return strings.TrimPrefix(strings.TrimSuffix(request.Path, ".json"), "/api/mo/")
}

func postedWrites(request sandbox.Request) []string {
	if !strings.HasPrefix(request.Path, "/api/mo/") || request.Body == "" {
		return nil
	}
	return postedObjects(objectOf(request), gjson.Get(request.Body, "*"))
}

// postedObjects lists the objects that a request sets or deletes, but not those that only lead to them.
func postedObjects(dn string, object gjson.Result) (writes []string) {
	attributes := object.Get("attributes").Map()
	status := attributes["status"].Str
	delete(attributes, "status")
	delete(attributes, "rn")
	delete(attributes, "dn")
	if status == "deleted" {
		writes = append(writes, "delete "+dn)
	} else if len(attributes) > 0 {
		writes = append(writes, "set "+dn)
	}
	for _, child := range object.Get("children.#.*").Array() {
		writes = append(writes, postedObjects(dn+"/"+child.Get("attributes.rn").Str, child)...)
	}
	return writes
}
