package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/nacconverge/nacconverge/engine"
)

// History writes one run to a line, newest first.
func History(to io.Writer, runs []*engine.PastRun) error {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	for _, run := range slices.Backward(runs) {
		var counts []string
		for _, action := range actions {
			if run.Counts[action] > 0 {
				counts = append(counts, fmt.Sprintf("%s %d", action, run.Counts[action]))
			}
		}
		what := "apply"
		if run.Undoes != 0 {
			what = fmt.Sprintf("undo %d", run.Undoes)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%.8s\t%s\t%s\n", run.Number, run.Started.Format(time.RFC3339), Plain(run.User), what,
			Plain(cmp.Or(run.Commit, "-")), run.Outcome, strings.Join(counts, ", "))
	}
	return table.Flush()
}

// HistoryJSON writes the same as lines of JSON.
func HistoryJSON(to io.Writer, runs []*engine.PastRun) error {
	encoder := newEncoder(to)
	for _, run := range slices.Backward(runs) {
		shown := *run
		shown.WayBack = ""
		err := encoder.Encode(struct {
			engine.PastRun
			Undoable bool `json:"undoable"`
		}{shown, run.WayBack != ""})
		if err != nil {
			return err
		}
	}
	return nil
}
