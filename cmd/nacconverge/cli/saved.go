package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

func (r *preparedRun) preconditions(salt string) engine.Preconditions {
	preconditions := r.Preconditions(salt)
	preconditions.Policies = r.policies
	return preconditions
}

// save writes the plan with the flags as they were given. What converge.yaml says is read again by apply.
func (c *planCommand) save(run *preparedRun) error {
	if c.Out == "" {
		return nil
	}
	saved := engine.SavedPlan{Plan: run.Plan, Preconditions: run.preconditions(rand.Text())}
	saved.Preconditions.Request = engine.Request{
		Paths: (&workspace{paths: c.Paths}).stablePaths(), Config: c.Config, Policy: c.Policy, Ledger: run.store.String(),
		Only: c.Only.Strings(), Allow: c.Allow.Strings(), ResendSecrets: c.ResendSecrets.Strings(),
		NonStrict: c.NonStrict, AllowDangling: c.AllowDangling, Deep: c.Deep, Canary: c.Canary, Rebind: c.Rebind, Sandbox: c.Sandbox,
	}
	content, err := saved.Encode()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(c.Out), 0o777)); err == nil {
		err = os.WriteFile(c.Out, content, 0o666) // The next job may run as another user.
	}
	if err != nil {
		return fmt.Errorf("saving the plan: %w", err)
	}
	return nil
}

// prepareSaved plans again as the saved plan was made, and refuses if anything has moved.
func (c *applyCommand) prepareSaved(a *app, run *application) error {
	consent := c.Allow
	content, err := os.ReadFile(c.Plan)
	if err == nil {
		run.saved, err = engine.DecodeSavedPlan(content)
	}
	if err == nil {
		err = c.repeat(a, run.saved.Preconditions.Request)
	}
	if err != nil {
		return fmt.Errorf("cannot use the saved plan %s: %w", c.Plan, err)
	}
	err = c.prepare(a, &run.preparedRun, engine.SessionOptions{Settle: c.settle()}, true)
	// The model was valid when the plan was saved, so it has moved, or something that it names has.
	if problems, invalid := errors.AsType[schema.Problems](err); invalid {
		return engine.Stale(strings.Split(problems.Error(), "\n"))
	}
	if err != nil {
		return err
	}
	// A shipped policy's module changes with the program, and it has just judged the plan again.
	for digest, name := range run.saved.Preconditions.Policies {
		if run.shipped[name] {
			run.policies[digest] = name
		}
	}
	return run.saved.Check(run.Plan, run.preconditions(run.saved.Preconditions.Salt), consent)
}

// repeat fills in the flags from a saved plan. Consents and policies add up; any other flag
// that is given now wins, and the comparison of the two plans shows whether that mattered.
func (f *runFlags) repeat(a *app, request engine.Request) error {
	only, onlyErr := parseSelectors(request.Only)
	allow, allowErr := parseSelectors(request.Allow)
	resend, resendErr := parseSelectors(request.ResendSecrets)
	f.Paths, f.Only, f.ResendSecrets = givenOr(f.Paths, request.Paths), givenOr(f.Only, only), givenOr(f.ResendSecrets, resend)
	f.Allow, f.Policy = slices.Concat(allow, f.Allow), slices.Concat(request.Policy, f.Policy)
	f.Config, f.Canary = cmp.Or(f.Config, request.Config), cmp.Or(f.Canary, request.Canary)
	f.NonStrict, f.AllowDangling, f.Deep = f.NonStrict || request.NonStrict, f.AllowDangling || request.AllowDangling, f.Deep || request.Deep
	f.Rebind, f.Sandbox = f.Rebind || request.Rebind, f.Sandbox || request.Sandbox
	return errors.Join(onlyErr, allowErr, resendErr, f.repeatLedger(a, request.Ledger))
}

// repeatLedger takes no URL from a file, since a token would follow it.
func (f *runFlags) repeatLedger(a *app, saved string) error {
	switch {
	case f.Ledger != "", f.location(a) == saved:
	case isURL(saved), isURL(f.location(a)):
		return &engine.RefusedError{Reason: "it was made with the ledger " + saved + ", not " + f.location(a) + "; choose one with --ledger"}
	default:
		f.Ledger = saved
	}
	return nil
}

func givenOr[S ~[]E, E any](given, saved S) S {
	if len(given) > 0 {
		return given
	}
	return saved
}

func parseSelectors(texts []string) (engine.Selectors, error) {
	selectors := make(engine.Selectors, len(texts))
	for i, text := range texts {
		if err := selectors[i].UnmarshalText([]byte(text)); err != nil {
			return nil, err
		}
	}
	return selectors, nil
}
