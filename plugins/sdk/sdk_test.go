package sdk

import (
	"encoding/json"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

const example = `{"model": {"apic": {"tenants": [
	{"name": "prod", "bridge_domains": [
		{"subnets": [{"ip": "10.0.0.1/24"}, {"ip": "10.0.1.1/24", "public": true}], "name": "web", "mtu": 9000},
		{"name": "db", "l3outs": ["a", "b"], "vrf": null}]},
	{"name": "empty", "bridge_domains": []},
	{"name": "lab", "bridge_domains": [{"name": "test"}]}]}},
"plan": {"stages": [{"changes": [
	{"action": "update", "kind": "fvBD", "id": "uni/tn-prod/BD-web", "path": "apic.tenants[prod].bridge_domains[web]",
	 "drift": true, "changed": ["descr"], "before": {"descr": "a", "a.b": "yes"}, "after": {"descr": "b"}}
	], "controller": "aci", "name": "tenants"}]}}`

func TestEachWalksListsAndFindingsKnowTheirPath(t *testing.T) {
	t.Parallel()
	got := Check(func(in Input, out *Report) {
		for bd := range in.Model.Each("apic.tenants.bridge_domains") {
			out.Warn(bd, "%s %d %q %d %t", bd.Parent().Name(), bd.Get("mtu").Int(), bd.Get("l3outs").Strings(), bd.Get("subnets").Len(), bd.Get("vrf").Exists())
		}
		for public := range in.Model.Each("apic.tenants.bridge_domains.subnets.public") {
			out.Deny(public, "%t", public.Bool())
			break
		}
		out.Deny(nil, "%q", in.Model.Get("no.such.key"))
	}, example)
	want := []Finding{
		{"warn", "prod 9000 [] 2 false", "", "apic.tenants[prod].bridge_domains[web]"},
		{"warn", `prod 0 ["a" "b"] 0 false`, "", "apic.tenants[prod].bridge_domains[db]"},
		{"warn", "lab 0 [] 0 false", "", "apic.tenants[lab].bridge_domains[test]"},
		{"deny", "true", "", "apic.tenants[prod].bridge_domains[web].subnets[#2].public"},
		{"deny", `""`, "", ""},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestChangesCarryTheirStageAndAttributes(t *testing.T) {
	t.Parallel()
	got := Check(func(in Input, out *Report) {
		for c := range in.Changes() {
			out.Deny(c, "%s %s %s %s %t %s %s>%s %t", c.Controller, c.Stage, c.Action, c.Kind, c.Drift, c.Changed, c.Before.Get("descr"), c.After.Get("descr"), c.Before.Key("a.b").Bool())
		}
	}, example)
	want := []Finding{{"deny", "aci tenants update fvBD true [descr] a>b true", "uni/tn-prod/BD-web", "apic.tenants[prod].bridge_domains[web]"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOutermostDropsOnlyWhatComesWithAnotherChange(t *testing.T) {
	t.Parallel()
	var changes []Change
	for _, c := range [][3]string{
		{"aci", Delete, "uni/tn-a/BD-x"}, {"aci", Delete, "uni/tn-a"}, {"aci", Delete, "uni/tn-ab"},
		{"aci", Update, "uni/tn-b"}, {"aci", Update, "uni/tn-b/BD-x"}, {"sdwan", Create, "eth0"}, {"sdwan", Create, "eth0/1"},
	} {
		changes = append(changes, Change{Controller: c[0], Action: c[1], ID: c[2]})
	}
	if got := Outermost(changes); !slices.EqualFunc(got, changes[1:], func(a, b Change) bool { return a.ID == b.ID }) {
		t.Errorf("got %+v", got)
	}
}

func TestMistakesPanicRatherThanAllow(t *testing.T) {
	t.Parallel()
	for _, document := range []string{``, `{"plan": {}`, `{"plan": [}]`, `{"a": "b}`, `{plan: {}}`, `{} {}`, `}`} {
		if !panics(func() { Check(func(Input, *Report) {}, document) }) {
			t.Errorf("%q was accepted", document)
		}
	}
	if !panics(func() { Check(func(in Input, _ *Report) { in.Now() }, `{}`) }) {
		t.Error("Now made up a time")
	}
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}

func FuzzValuesReadAsEncodingJSONDoes(f *testing.F) {
	for _, seed := range []string{example, `"\ud83d\ude00 \u00e9\n\\u0041\"\/\\"`, `[[], {}, [[1]], -1.5e3, null, ""]`, `{"a\u0062": {"": "\ud800"}}`, `7`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want any
		if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) {
			t.Skip()
		}
		if diff := cmp.Diff(want, plain(t, parse(text))); diff != "" {
			t.Error(diff)
		}
		var printed struct{ Findings []Finding }
		if err := json.Unmarshal(encode([]Finding{{Message: text}, {}}, Input{}), &printed); err != nil || printed.Findings[0].Message != text {
			t.Errorf("printed %+v, %v", printed, err)
		}
	})
}

func plain(t *testing.T, v Value) (decoded any) {
	switch v.first() {
	case '"':
		return v.String()
	case '{':
		fields := map[string]any{}
		for key, field := range v.Fields() {
			fields[key] = plain(t, field)
		}
		return fields
	}
	if err := json.Unmarshal([]byte(v.JSON()), &decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}
