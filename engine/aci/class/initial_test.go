package class_test

import (
	"os"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/sandbox/apic"
)

func TestInitialValuesAreTheSimulators(t *testing.T) {
	t.Parallel()
	table, err := os.ReadFile("../../../sandbox/apic/classes.txt")
	if err != nil {
		t.Fatal(err)
	}
	kind := ""
	for line := range strings.Lines(string(table)) {
		if !strings.HasPrefix(line, "\t") {
			if kind = strings.Fields(line)[0]; strings.Contains(line, " read-only") {
				kind = ""
			}
			continue
		}
		_, initial, _ := strings.Cut(strings.TrimSpace(line), " =")
		initial, _, _ = strings.Cut(initial, " ")
		if attribute := strings.Fields(line)[0]; kind != "" && class.InitialValues(kind)[attribute] != initial {
			t.Errorf("initial.txt needs %s %s=%s", kind, attribute, initial)
		}
	}
}

func TestNothingInANewFabricIsAnybodys(t *testing.T) {
	t.Parallel()
	var objects []api.Object
	for dn, object := range apic.New(apic.Options{}).Dump() {
		objects = append(objects, api.Object{Class: object.Class, DN: dn, Attributes: engine.Attributes(object.Attributes).Values()})
	}
	for n := range class.NewCatalogue().NewTree(objects, false).Root.All() {
		if n.Changed {
			t.Errorf("%s counts as somebody's, with %v", n.DN, n.Choices())
		}
	}
}

func TestTextsAreOrderedAsPeopleCount(t *testing.T) {
	t.Parallel()
	ordered := []string{"eth1/2", "eth1/10", "eth1/10]", "eth1/19", "eth1/100", "eth2/1", "eth10/1", "web"}
	for i, a := range ordered {
		for _, b := range ordered[i+1:] {
			if class.CompareCounting(a, b) >= 0 || class.CompareCounting(b, a) <= 0 {
				t.Errorf("%s is not before %s", a, b)
			}
		}
	}
}
