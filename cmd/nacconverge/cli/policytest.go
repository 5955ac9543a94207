package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/internal/simulate"
)

type policyTestCommand struct {
	Dir string `arg:"" help:"A policy's folder, a folder of policies, or a shipped policy's name."`
	hostFlags
}

func (c *policyTestCommand) Run(a *app) error {
	host := run.HostOptions(c.hostFlags).Host(a.Process)
	host.Debug = a.Progress
	sources, err := host.Find(c.Dir)
	if err != nil {
		return err
	}
	total, failed := 0, 0
	for _, source := range sources {
		cases, err := source.Cases()
		if err != nil {
			return err
		}
		policy, err := host.Build(a.Context, source)
		if err != nil {
			return err
		}
		for _, testCase := range cases {
			testCase.File = filepath.Join(cmp.Or(source.Dir, source.Path), testCase.File)
			differences, err := simulate.RunCase(a.Process, host, policy, testCase)
			if a.Context.Err() != nil {
				return a.Context.Err()
			}
			if total++; !showOutcome(a, testCase.File, differences, err) {
				failed++
			}
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s failed", failed, engine.Count(total, "case"))
	}
	_, err = fmt.Fprintf(a.stdout, "%s passed.\n", engine.Count(total, "case"))
	return err
}

func showOutcome(a *app, file string, differences []string, err error) (passed bool) {
	if err != nil {
		differences = strings.Split(a.Message(err), "\n")
	}
	outcome := "ok  "
	if len(differences) > 0 {
		outcome = "FAIL"
	}
	fmt.Fprintln(a.stdout, outcome, report.Plain(file))
	for _, line := range differences {
		fmt.Fprintln(a.stdout, "    ", report.Plain(line))
	}
	return len(differences) == 0
}
