package main

import (
	"testing"

	"github.com/nacconverge/nacconverge/plugins/sdk"
)

const plan = `{"impact": {
	"groups": [
		{"id": "uni/tn-s/ap-a/epg-web", "name": "s/web", "any": ["uni/tn-s/ctx-v/any"]},
		{"id": "uni/tn-s/ap-a/epg-app", "name": "s/app", "any": ["uni/tn-s/ctx-v/any"]},
		{"id": "uni/tn-s/ap-a/epg-db", "name": "s/db", "any": ["uni/tn-s/ctx-v/any"]}],
	"flows": [
		{"change": "lost", "from": "uni/tn-s/ap-a/epg-web", "to": "uni/tn-s/ap-a/epg-db", "protocol": "tcp", "ports": "5000-5999"},
		{"change": "unknown", "from": "uni/tn-s/ap-a/epg-db", "to": "uni/tn-s/ap-a/epg-web", "protocol": "udp", "ports": "any"},
		{"change": "gained", "from": "uni/tn-s/ctx-v/any", "to": "uni/tn-s/ap-a/epg-db", "protocol": "tcp", "ports": "22",
		 "except": [{"from": "uni/tn-s/ap-a/epg-app", "to": "uni/tn-s/ap-a/epg-db"}]}]}}`

func TestAnIntentIsBrokenByAnyFlowThatOverlapsIt(t *testing.T) {
	t.Parallel()
	for params, want := range map[string]int{
		`"keep": [{"from": "s/web", "to": "s/db", "port": "tcp/5432"}]`:      1,
		`"keep": [{"from": "s/web", "to": "s/db", "port": "tcp/6000-7000"}]`: 0,
		`"keep": [{"from": "s/web", "to": "s/db", "port": "udp/5432"}]`:      0,
		`"keep": [{"from": "s/db", "to": "s/web", "port": "udp/53"}]`:        1,
		`"never": [{"from": "s/web", "to": "s/db"}]`:                         1,
		`"never": [{"from": "s/app", "to": "s/db"}]`:                         0,
		`"never": [{"from": "s/db", "to": "s/db"}]`:                          0,
		`"never": [{"from": "all", "to": "uni/tn-s", "port": "tcp"}]`:        1,
	} {
		denials := 0
		for _, finding := range sdk.Check(check, `{"params": {`+params+`}, "plan": `+plan+`}`) {
			if finding.Severity == "deny" {
				denials++
			}
		}
		if denials != want {
			t.Errorf("%s: %d denials, want %d", params, denials, want)
		}
	}
}
