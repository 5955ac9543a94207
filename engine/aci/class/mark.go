package class

import (
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// MarkPrefix starts the annotation that names the ledger under which converge created an object.
const MarkPrefix = "orchestrator:converge:"

// readMark moves the mark out of a live object's attributes, since it is no part of the model.
// APIC gives an object no id of its own, so an unmarked one is told by who made it.
func readMark(live *engine.Live) {
	annotation := live.Attributes.Get("annotation")
	if ledger, marked := strings.CutPrefix(annotation, MarkPrefix); marked {
		live.Mark, live.Instance = ledger, ledger
		live.Attributes.Set("annotation", "")
	} else if !live.Permanent {
		live.Instance = strings.TrimSpace(live.Attributes.Get("uid") + " " + annotation)
	}
}

// TakesMark reports whether a create with these attributes carries the mark. An object with a fixed RN is part of its parent.
func (f *Facts) TakesMark(written engine.Attributes) bool {
	return f.Life == Ordinary && !f.FixedName() && !f.NoAnnotation && written["annotation"] == ""
}
