package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
)

// approve asks the person at the terminal. Consent to guarded changes takes another
// word than yes, so that habit cannot give it.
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
	fmt.Fprintf(a.stderr, "\n%s Type %s to go on: ", question, word)
	answer, err := readLine(a.Context)
	if err != nil || answer != word {
		return errors.New("not approved; nothing was written")
	}
	plan.AllowEach()
	return nil
}

// readLine gives up when the run is interrupted.
func readLine(ctx context.Context) (string, error) {
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		typed <- strings.TrimSpace(line)
	}()
	select {
	case line := <-typed:
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
