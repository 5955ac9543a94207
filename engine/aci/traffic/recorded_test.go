package traffic_test

import (
	"path/filepath"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/backup"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/aci/fabric"
	"github.com/nacconverge/nacconverge/engine/aci/traffic"
	"github.com/nacconverge/nacconverge/internal/recordings"
)

func TestMostFlowsOfRealTenantsCanBeDecided(t *testing.T) {
	files, _ := filepath.Glob(recordings.Path(t, "captures", "apic-tenants", "*.json"))
	content, err := backup.Read(class.NewCatalogue(), files)
	if err != nil {
		t.Fatal(err)
	}
	view := fabric.NewView(content.Objects)
	p := traffic.Read(view)
	flows, counts := traffic.List(p, traffic.Query{}), map[string]int{}
	for _, flow := range flows {
		counts[engine.AccessOf(flow.Flow).Verdict]++
	}
	t.Logf("%d groups, %d flows: %v", len(traffic.Groups(p)), len(flows), counts)
	if len(flows) < 50 || counts["unknown"]*10 > len(flows) {
		t.Errorf("of %d flows, %d are unknown", len(flows), counts["unknown"])
	}

	for _, classes := range [][]string{
		{"fvRsCons", "fvRsProv", "fvRsConsIf", "vzRsAnyToCons", "vzRsAnyToProv", "vzEntry"}, {"fvEPgSelector", "fvEPSelector", "fvTagSelector", "l3extSubnet"},
	} {
		changes := map[engine.FlowChange]int{}
		for _, object := range view.Of(classes...) {
			for _, flow := range traffic.Diff(p, traffic.Read(view.After([]*engine.Change{{Action: engine.Delete, Key: object.DN}}))) {
				changes[flow.Change]++
			}
		}
		if t.Logf("removing each of %v in turn: %v", classes, changes); len(changes) == 0 {
			t.Error("no removal changes a flow")
		}
	}
}
