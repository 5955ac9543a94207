package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/nacconverge/nacconverge/engine"
)

// Flows prints one flow to a line, with the rule that decides it.
func Flows(to io.Writer, listed []engine.Access) error {
	if len(listed) == 0 {
		_, err := fmt.Fprintln(to, "No such flow is permitted.")
		return err
	}
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	for _, access := range listed {
		reason := strings.Join(append([]string{cmp.Or(access.Rule, "no contract")}, flowDetails(access.Flow, nil)...), "; ")
		fmt.Fprintf(table, "%s\t%s -> %s\t%s\t%s\n", access.Verdict, Plain(access.FromName), Plain(access.ToName), flow{Flow: access.Flow}.Service(), Plain(reason))
	}
	return table.Flush()
}
