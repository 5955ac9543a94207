package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/nacconverge/nacconverge/internal/starter"
)

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The repository's folder. The default is this one."`
}

func (c *initCommand) Run(a *app) error {
	started, err := starter.Write(c.Dir, a.stdout)
	if err != nil {
		return err
	}
	lines := []string{"", "Try it against simulators:"}
	if filepath.Clean(c.Dir) != "." {
		lines = append(lines, "  cd "+shellescape.Quote(c.Dir))
	}
	if started.FromTerraform {
		lines = append(lines, "  converge validate --fix")
	}
	lines = append(lines, "  converge apply --sandbox", "", "To run the pipeline in GitLab:")
	steps := []string{"Pin a release archive for Linux, and upload it with the command that this prints:\n       converge pin ARCHIVE"}
	if started.HadPipeline {
		steps = append(steps, "When the old pipeline has run for the last time, replace it:\n       mv "+starter.WaitingPipelineFile+" "+starter.PipelineFile)
	}
	steps = append(steps,
		"Add the variables that the top of "+starter.PipelineFile+" lists. On each, clear \"Expand variable reference\".",
		"Commit and push. To look for drift, add a pipeline schedule on the default branch.")
	for i, step := range steps {
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, step))
	}
	_, err = fmt.Fprintln(a.stdout, strings.Join(lines, "\n"))
	return err
}
