package apstra_test

import (
	"strings"
	"testing"
)

func TestRenamingKeepsTheNodeThatHasTheVNI(t *testing.T) {
	l := startWired(t)
	l.assignByHand("xe-0/0/1")
	before, wiring := l.dc1.Deployed(), l.wiring(l.dc1.Deployed())
	isNamed := func(zone, network string) {
		t.Helper()
		d := l.dc1.Deployed()
		l.equal("names", []string{d.Zones[before.Zone("blue").ID].VRFName, d.Networks[before.Network("db").ID].Label}, []string{zone, network})
		l.equal("wiring", l.wiring(d), wiring)
	}
	l.edit("name: db,", "name: sql,")
	l.plans("virtual-networks update dc1/virtual-networks/sql", "commit commit dc1")
	l.inOneCommit()
	isNamed("blue", "sql")
	l.Model(strings.ReplaceAll(l.Read(modelFile), ": blue", ": green"))
	l.writesNothing().Exits(4).Says("traffic", "dc1/routing-zones/green")
	l.inOneCommit(allowAll)
	isNamed("green", "sql")
	l.Undo(allowAll).Exits(0)
	isNamed("blue", "sql")
	l.Undo(allowAll).Exits(0)
	isNamed("green", "sql")
	l.plans()
}
