package cli

import (
	"fmt"

	"al.essio.dev/pkg/shellescape"

	"github.com/nacconverge/nacconverge/internal/starter"
)

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The repository's folder. The default is this one."`
}

func (c *initCommand) Run(a *app) error {
	if err := starter.Write(c.Dir, a.stdout); err != nil {
		return err
	}
	_, err := fmt.Fprintf(a.stdout, "\nTry it against simulators:\n  cd %s\n  converge apply --sandbox\n"+
		"The top of .gitlab-ci.yml lists what to set up in GitLab.\n", shellescape.Quote(c.Dir))
	return err
}
