// The keep-hand-edits policy refuses to undo what someone changed on the controller by hand.
package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/plugins/sdk"
)

func main() { sdk.Run(check) }

func check(in sdk.Input, out *sdk.Report) {
	ignored := in.Params.Get("ignore_attributes").Strings()
	var drifted []sdk.Change
	for change := range in.Changes() {
		if (change.Drift || change.Adopts) && change.Action != sdk.Verify {
			drifted = append(drifted, change)
		}
	}
	for _, change := range sdk.Outermost(drifted) {
		var lost []string
		for _, name := range change.Changed {
			// Nobody cleared a value on an object that converge has never written.
			neverSet := change.Adopts && change.Before.Key(name).String() == ""
			if !slices.Contains(ignored, name) && !neverSet {
				lost = append(lost, fmt.Sprintf("%s %q", name, change.Before.Key(name)))
			}
		}
		done := "changed"
		if change.Adopts {
			done = "made"
		}
		switch {
		case change.Action == sdk.Create && !change.Replace:
			out.Deny(change, "%s was deleted by hand and would come back; remove it from the model, or add a waiver", change.ID)
		case len(lost) > 0:
			out.Deny(change, "%s was %s by hand and would lose %s; copy the edit into the model, or add a waiver", change.ID, done, strings.Join(lost, ", "))
		case len(change.Changed) == 0:
			out.Deny(change, "%s was %s by hand and the plan would %s it; copy the edit into the model, or add a waiver", change.ID, done, change.Action)
		}
	}
}
