package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/schema"
)

const (
	exitDone = iota
	exitFailed
	exitPending
	exitInvalid
	exitRefused
)

var errChangesPending = errors.New("changes are pending")

// exitCode is the one place where an error becomes an exit code.
func exitCode(err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errChangesPending):
		return exitPending
	case errors.As(err, new(schema.Problems)):
		return exitInvalid
	case errors.As(err, new(*engine.RefusedError)):
		return exitRefused
	}
	return exitFailed
}

// exit shows an error, and returns its exit code.
func (a *app) exit(err error) int {
	if problems, invalid := errors.AsType[schema.Problems](err); invalid {
		a.show(problems)
		fmt.Fprintf(a.stderr, "The model has %s. Nothing was written.\n", engine.Count(len(problems), "error"))
	} else if exitCode(err) != exitPending {
		for line := range strings.Lines(a.Message(err)) {
			label := "error:"
			if strings.HasPrefix(line, " ") {
				label = "      " // It continues the line above.
			}
			fmt.Fprintln(a.stderr, label, report.Plain(strings.TrimSuffix(line, "\n")))
		}
	}
	return exitCode(err)
}

func (a *app) show(problems schema.Problems) { _ = report.Problems(a.stderr, problems) }
