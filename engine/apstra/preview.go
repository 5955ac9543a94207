package apstra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// maxDiffLines bounds what is shown of one switch's change, and maxDiffNotes of all.
const maxDiffLines, maxDiffNotes = 40, 400

// concealSecrets has the blueprint's secrets struck from all that is shown, line by line, since a diff quotes them so.
func (t *transaction) concealSecrets() {
	const shortestLine = 8 // shorter ones are braces and the like
	conceal := func(text string) {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		for _, line := range lines {
			if line = strings.TrimSpace(line); len(line) >= shortestLine || len(lines) == 1 && line != "" {
				t.options.Conceal(line)
			}
		}
	}
	for id, live := range t.live {
		for attribute, value := range live.Attributes.All {
			change := t.overwrites[id]
			if slices.Contains(live.Secret, attribute) || change != nil && change.Before[attribute] == schema.Secret {
				conceal(value)
			}
		}
	}
	for _, object := range t.objects {
		for _, attribute := range object.Secret {
			conceal(object.Attributes.Get(attribute))
		}
	}
}

func (b *blueprint) devicesInService() []api.Switch {
	return slices.DeleteFunc(b.contents.Switches.Devices(), func(device api.Switch) bool { return device.Idle })
}

// masked returns the lines of some configuration, fit to show.
func masked(config string) []string {
	lines := slices.DeleteFunc(kind.Convert(strings.Split(config, "\n"), secret.MaskConfig), func(line string) bool { return line == "" })
	return firstLines(lines, maxDiffLines)
}

// showDiffs notes what the commit changes on each switch. A diff that Apstra will not give holds nothing back.
func (t *transaction) showDiffs(ctx context.Context) error {
	devices := t.devicesInService()
	notes := make([][]string, len(devices))
	err := rest.Each(ctx, api.Concurrency, devices, func(i int, device api.Switch) error {
		diff, isDiff, err := t.remote.ConfigDiff(ctx, device.ID)
		if _, refused := errors.AsType[*api.Refusal](err); err != nil && !refused {
			return err
		}
		notes[i] = kind.Convert(masked(diff), func(line string) string { return fmt.Sprintf("diff of %s/%s: %s", t.name, device.Label, line) })
		if !isDiff {
			notes[i] = []string{fmt.Sprintf("Apstra gives no diff for %s of %s", device.Label, t.name)}
		}
		return nil
	})
	for _, note := range firstLines(slices.Concat(notes...), maxDiffNotes) {
		t.journal.Note("%s", note)
	}
	return err
}

// checkCommit has the switches try a version of the staging copy, if Apstra and they can.
func (t *transaction) checkCommit(ctx context.Context, version int) error {
	if len(t.devicesInService()) == 0 {
		return nil
	}
	if started, err := t.remote.StartCommitCheck(ctx); !started {
		return err
	}
	var check api.CommitCheck
	patience := time.Now().Add(t.lag())
	err := rest.Poll(ctx, api.TaskTimeout, func() (done bool, err error) {
		check, err = t.remote.CommitCheck(ctx)
		whole := check.Blueprint
		// A blueprint in which no switch can be checked never gets a fresh result.
		idle := slices.Contains([]string{"empty", "unsupported", "unavailable"}, whole.State) && time.Now().After(patience)
		return idle || whole.State != "pending" && whole.Validity == "fresh" && whole.Version >= version, err
	})
	if err != nil {
		return fmt.Errorf("waiting for the commit check: %w", err)
	}
	var rejections, unchecked []string
	for serial, result := range check.Systems {
		if name := t.contents.Switches.NameOf(serial); result.Rejected() {
			rejections = append(rejections, name+": "+cmp.Or(strings.Join(masked(result.Error), " "), result.State))
		} else if result.State != "success" && result.State != "unsupported" {
			unchecked = append(unchecked, name)
		}
	}
	if slices.Sort(rejections); rejections != nil || check.Blueprint.Rejected() {
		return fmt.Errorf("the commit check failed, so the changes stay staged and uncommitted:\n  %s", strings.Join(abridge(rejections), "\n  "))
	}
	if unchecked != nil {
		t.journal.Note("the commit check of %s got no answer from some switches%s", t.name, inBrackets(unchecked))
	}
	return nil
}
