package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/gitlab"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/schema"
)

type reportFlags struct {
	Reports string `placeholder:"DIR" help:"Write the reports for GitLab and for auditors into this folder, even if the run fails."`
}

// makeFolder comes first, so that a run does not end with nowhere to put its record.
func (f reportFlags) makeFolder() error {
	if f.Reports == "" {
		return nil
	}
	if err := os.MkdirAll(f.Reports, 0o777); err != nil {
		return fmt.Errorf("making the folder for the reports: %w", err)
	}
	return nil
}

func (f reportFlags) write(name string, render func(io.Writer) error) error {
	if f.Reports == "" {
		return nil
	}
	var content bytes.Buffer
	if err := render(&content); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(f.Reports, name), content.Bytes(), 0o666)
}

// writePlan writes the reports that need a plan. With none, it removes an earlier run's.
func (f reportFlags) writePlan(plan *engine.Plan) (err error) {
	formats := map[string]func(io.Writer, *engine.Plan) error{"widget.json": report.Widget, "plan.html": report.HTML, "plan.md": report.Markdown}
	for name, format := range formats {
		if plan != nil {
			err = errors.Join(err, f.write(name, func(to io.Writer) error { return format(to, plan) }))
		} else if f.Reports != "" {
			_ = os.Remove(filepath.Join(f.Reports, name)) // Mostly there is none.
		}
	}
	return err
}

func (f reportFlags) writeQuality(a *app, plan *engine.Plan, failure error) error {
	problems, _ := errors.AsType[schema.Problems](failure)
	return f.write("codequality.json", func(to io.Writer) error {
		here, err := os.Getwd()
		if err != nil {
			return err
		}
		return report.CodeQuality(to, problems, plan, func(file string) string {
			if !filepath.IsAbs(file) {
				file = filepath.Join(here, file)
			}
			if below, err := filepath.Rel(cmp.Or(a.job.Folder, here), file); err == nil {
				file = below
			}
			return filepath.ToSlash(file)
		})
	})
}

// keepNote puts the plan, or why there is none, on the job's merge request.
func (c *planCommand) keepNote(a *app, plan *engine.Plan, failure error) error {
	token := os.Getenv("CONVERGE_GITLAB_TOKEN")
	if !c.Note || !a.job.Running() || a.job.MergeRequest == "" {
		return nil
	}
	if token == "" {
		fmt.Fprintln(a.stderr, "The merge request gets no note, since CONVERGE_GITLAB_TOKEN is not set.")
		return nil
	}
	a.redactor.Conceal(token)
	name := cmp.Or(c.LedgerName, "converge")
	about := []string{"ledger: " + name, "commit: " + gitCommit(), "job:    " + a.job.URL}
	text := report.FailureNote(a.message(failure), about, gitlab.MaxNoteBytes)
	if failure == nil {
		text = report.Note(plan, about, gitlab.MaxNoteBytes)
	}
	client, err := gitlab.NewClient(gitlab.Access{
		URL: a.job.API, CAFile: cmp.Or(a.job.CAFile, c.CAFile), Header: http.Header{"Private-Token": {token}},
		AllowHTTP: true, // The job got the token over the same connection.
		Redact:    a.redactor.Redact, Log: a.log.Named("gitlab"),
	})
	if err == nil {
		err = client.KeepNote(a.ctx, a.job, name, text)
	}
	if err != nil {
		return fmt.Errorf("writing the merge request's note with CONVERGE_GITLAB_TOKEN: %w", err)
	}
	return nil
}
