package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/plugins"
	"github.com/nacconverge/nacconverge/policies"
)

type policyCommand struct {
	New   policyNewCommand   `cmd:"" help:"Start a policy, with tests, in a new folder."`
	Build policyBuildCommand `cmd:"" help:"Build a policy's .wasm file, and print its sha256."`
	Test  policyTestCommand  `cmd:"" help:"Run a policy's test cases against simulators."`
	List  policyListCommand  `cmd:"" help:"List the shipped policies and their parameters."`
}

type policyNewCommand struct {
	Dir  string `arg:"" help:"The folder to make. The policy is named after it."`
	Lang string `enum:"go,rego" default:"go" env:"-" help:"The policy's language: ${enum}."`
	From string `placeholder:"NAME" env:"-" help:"Copy this shipped policy."`
}

func (c *policyNewCommand) Run(a *app) error {
	files, err := c.template()
	if err != nil {
		return err
	}
	if err := plugins.Scaffold(c.Dir, files); err != nil {
		return err
	}
	code := map[string]string{"go": "main.go", "rego": "policy.rego"}[c.Lang]
	_, err = fmt.Fprintf(a.stdout, "The rule is in %s. Next:\n  converge policy test %s\n  converge plan --policy %[2]s\n",
		filepath.Join(c.Dir, code), shellescape.Quote(c.Dir))
	return err
}

func (c *policyNewCommand) template() (fs.FS, error) {
	switch {
	case c.From == "":
		return plugins.Starter(c.Lang)
	case c.Lang != "go":
		return nil, errors.New("the shipped policies are written in Go; leave out --lang or --from")
	}
	return plugins.Host{Shipped: policies.Source}.Copyable(c.From)
}

type policyBuildCommand struct {
	Dir string `arg:"" help:"A source folder, a folder of policies, or a shipped policy's name."`
	Out string `short:"o" placeholder:"FILE" env:"-" help:"Where to write the module. The default is policy.wasm, in the policy's folder."`
	hostFlags
}

func (c *policyBuildCommand) Run(a *app) error {
	host := run.HostOptions(c.hostFlags).Host(a.Process)
	sources, err := host.Find(c.Dir)
	if err != nil {
		return err
	}
	if len(sources) > 1 && c.Out != "" {
		return fmt.Errorf("%s holds %d policies, so --out cannot name one file for them", c.Dir, len(sources))
	}
	for _, source := range sources {
		policy, err := host.Build(a.Context, source)
		if err != nil {
			return err
		}
		out := cmp.Or(c.Out, source.Output())
		if err := errors.Join(os.MkdirAll(filepath.Dir(out), 0o777), os.WriteFile(out, policy.Module, 0o666)); err != nil {
			return err
		}
		fmt.Fprintf(a.stdout, "%s  %s\n", policy.Digest, out)
	}
	return nil
}

type policyListCommand struct{}

func (*policyListCommand) Run(a *app) error {
	manifests, err := plugins.Host{Shipped: policies.Source}.ShippedManifests()
	for _, manifest := range manifests {
		fmt.Fprintln(a.stdout, manifest.Help())
	}
	return err
}
