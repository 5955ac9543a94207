package aci

import (
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// markPrefix starts the annotation that names the ledger under which converge created an object.
const markPrefix = "orchestrator:converge:"

// takesMark reports whether a create carries the mark. An object with a fixed RN is part of its parent.
func takesMark(change *engine.Change) bool {
	class := classes()[change.Kind]
	return class.life == ordinary && !class.fixedName() && !class.noAnnotation && change.Write["annotation"] == ""
}

// readMark moves the mark out of a live object's attributes, since it is no part of the model.
// APIC gives an object no id of its own, so an unmarked one is told by who made it.
func readMark(live *engine.Live) {
	annotation := live.Attributes["annotation"]
	if ledger, marked := strings.CutPrefix(annotation, markPrefix); marked {
		live.Mark, live.Instance, live.Attributes["annotation"] = ledger, ledger, ""
	} else if !live.Permanent {
		live.Instance = strings.TrimSpace(live.Attributes["uid"] + " " + annotation)
	}
}
