package class

import (
	"reflect"
	"testing"
)

func TestPathIsReadFromItsDNAndFromABindingsRN(t *testing.T) {
	for dn, want := range map[string]Path{
		"topology/pod-1/paths-101/pathep-[eth1/1/2]":                         {"1", []string{"101"}, "", "eth1/1/2"},
		"topology/pod-2/protpaths-101-102/pathep-[web]":                      {"2", []string{"101", "102"}, "", "web"},
		"topology/pod-1/paths-101/extpaths-111/pathep-[eth1/1]":              {"1", []string{"101"}, "111", "eth1/1"},
		"topology/pod-1/protpaths-101-102/extprotpaths-111-112/pathep-[web]": {"1", []string{"101", "102"}, "111-112", "web"},
		"topology/pod-1/node-101":                                            {},
		"topology/pod-1/paths-leaf/pathep-[eth1/1]":                          {},
		"topology/pod-1/paths-101/other-1/pathep-[eth1/1]":                   {},
		"topology/pod-1/paths-101/pathep-[]":                                 {},
		"":                                                                   {},
	} {
		if got, valid := ParsePath(dn); !reflect.DeepEqual(got, want) || valid != (want.Name != "") {
			t.Errorf("%s is read as %v, %t", dn, got, valid)
		}
		rn := "rspathAtt-[" + dn + "]"
		if got, _ := PathIn(rn); !reflect.DeepEqual(got, want) {
			t.Errorf("%s holds %v", rn, got)
		}
		if _, valid := ParsePath(rn); valid {
			t.Errorf("%s is read as a path", rn)
		}
	}
}
