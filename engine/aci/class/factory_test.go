package class_test

import (
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/sandbox/apic"
)

func TestEveryValueOfANewFabricIsNobodys(t *testing.T) {
	t.Parallel()
	classes := class.NewCatalogue()
	for dn, object := range apic.New(apic.Options{}).Dump() {
		for attribute, value := range object.Attributes {
			if facts := classes[object.Class]; facts == nil || facts.Names(attribute) || strings.HasSuffix(dn, "-"+value) {
				continue
			}
			atFactory := func(value string) bool {
				live := &engine.Live{Kind: object.Class, Implicit: true, Attributes: engine.Attributes{attribute: value}.Values()}
				return classes.Kind(object.Class).AtFactory(dn, live, attribute)
			}
			if !atFactory(value) || atFactory("chosen") {
				t.Errorf("%s: factory.txt does not have %s=%s", dn, attribute, value)
			}
		}
	}
}
