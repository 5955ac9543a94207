package aci_test

import (
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci"
	"github.com/nacconverge/nacconverge/sandbox/apic"
)

func TestEveryValueOfANewFabricIsNobodys(t *testing.T) {
	t.Parallel()
	driver := aci.New(nil)
	for dn, object := range apic.New(apic.Options{}).Dump() {
		for attribute, value := range object.Attributes {
			if !aci.Settable(object.Class, attribute) || strings.HasSuffix(dn, "-"+value) {
				continue
			}
			atFactory := func(value string) bool {
				live := &engine.Live{Kind: object.Class, Implicit: true, Attributes: engine.Attributes{attribute: value}}
				return driver.Kind(object.Class).AtFactory(dn, live, attribute)
			}
			if !atFactory(value) || atFactory("chosen") {
				t.Errorf("%s: factory.txt does not have %s=%s", dn, attribute, value)
			}
		}
	}
}
