package class_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine/aci/class"
)

func TestTenantValuesCompareAsAPICStoresThem(t *testing.T) {
	t.Parallel()
	for _, one := range []struct {
		kind, attribute, sent, stored string
		equal                         bool
	}{
		{"fvUplinkOrderCont", "active", "1,2", "2,1", false},
		{"vzEntry", "dFromPort", "0", "unspecified", true},
		{"fvSubnet", "ctrl", "", "unspecified", true},
		{"qosDscpClass", "target", "46", "EF", true},
	} {
		if got := class.NewCatalogue().Kind(one.kind).Equal(one.attribute, one.sent, one.stored); got != one.equal {
			t.Errorf("%s %s: %q equals %q is %t", one.kind, one.attribute, one.sent, one.stored, got)
		}
	}
}

func TestRoutingValuesCompareAsAPICStoresThem(t *testing.T) {
	t.Parallel()
	for _, one := range []struct {
		kind, attribute, sent, stored string
		equal                         bool
	}{
		{"ospfExtP", "areaId", "0.0.0.0", "backbone", true},
		{"ospfExtP", "areaId", "0.0.0.1", "backbone", false},
		{"bgpCtxPol", "staleIntvl", "300", "default", true},
		{"ospfIfPol", "cost", "0", "unspecified", true},
		{"ospfRtSummPol", "cost", "0", "unspecified", true},
		{"ospfRtSummPol", "cost", "1", "unspecified", false},
		{"vnsRedirectDest", "ip2", "2001:DB8:0::1", "2001:db8::1", true},
	} {
		if got := class.NewCatalogue().Kind(one.kind).Equal(one.attribute, one.sent, one.stored); got != one.equal {
			t.Errorf("%s %s: %q equals %q is %t", one.kind, one.attribute, one.sent, one.stored, got)
		}
	}
}
