package fabric_test

import (
	"testing"

	"github.com/nacconverge/nacconverge/engine/aci/fabric"
)

func TestAChannelIsNoPortWhateverItsName(t *testing.T) {
	t.Parallel()
	for end, want := range map[string]string{
		"pathep-[eth1/7]":                "eth1/7",
		"extpaths-110/pathep-[eth1/7]":   "eth110/1/7",
		"pathep-[ether]":                 "",
		"extpaths-110/pathep-[ethernet]": "",
	} {
		path, _ := fabric.ParsePath("topology/pod-1/paths-101/" + end)
		if port, isPort := path.Port(); isPort != (want != "") || isPort && port.Name != want {
			t.Errorf("%s gives %v, %t; want %q", end, port, isPort, want)
		}
	}
}
