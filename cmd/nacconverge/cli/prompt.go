package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
)

// approve asks the person at the terminal. Consent to guarded changes takes another
// word than yes, so that habit cannot give it. Whoever agrees in the wrong word is asked again.
func approve(a *app, plan *engine.Plan, approved bool) error {
	if err := plan.MissingSecrets(); err != nil {
		return err
	}
	refusal := plan.Refusal()
	switch {
	case approved, plan.Empty() && refusal == nil, plan.Denied(), plan.Refused():
		return refusal
	case !isTerminal(os.Stdin) && refusal != nil:
		return refusal
	case !isTerminal(os.Stdin):
		return errors.New("there is no terminal to ask for approval; pass --auto-approve")
	}
	question, word := "Apply this plan?", "yes"
	if plan.NeedsConsent() {
		question, word = "Apply this plan, with the changes that need consent?", "allow"
	}
	fmt.Fprintf(a.stderr, "\n%s\n%s Type %s to go on: ", strings.Join(report.Targets(plan), "\n"), question, word)
	keyboard := bufio.NewReader(os.Stdin)
	answer, err := readLine(a.Context, keyboard)
	for err == nil && answer != word && slices.Contains([]string{"y", "yes", "allow"}, strings.ToLower(answer)) {
		fmt.Fprintf(a.stderr, "Only the word %s applies this plan. Type it, or no to stop: ", word)
		answer, err = readLine(a.Context, keyboard)
	}
	if err != nil || answer != word {
		return errors.New("not approved; nothing was written")
	}
	plan.AllowEach()
	return nil
}

// readLine gives up when the run is interrupted.
func readLine(ctx context.Context, from *bufio.Reader) (string, error) {
	typed := make(chan string, 1)
	go func() {
		line, _ := from.ReadString('\n')
		typed <- strings.TrimSpace(line)
	}()
	select {
	case line := <-typed:
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
