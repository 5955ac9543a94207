// Package plugins finds, builds and runs policies: WebAssembly modules that judge a model and its plan.
//
// A policy is not trusted. It runs on wazero in a child process with an empty environment, sees only the JSON that it
// is given, and denies if it does anything but finish with a valid result. A program that uses this package must call
// [RunIfChild] first.
package plugins

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/internal/cores"
)

// DefaultTimeout is how long a policy may run, not counting its build and compilation.
const DefaultTimeout = 10 * time.Second

// Host loads policies. Its zero value is ready to use.
type Host struct {
	Shipped  fs.FS         // the source of the policies that a bare name stands for, one folder each
	CacheDir string        // by default, "converge" in the user's cache folder
	Timeout  time.Duration // by default, DefaultTimeout
	Progress io.Writer     // told of builds, from several goroutines
	Debug    io.Writer     // given what policies print on standard error, from several goroutines
}

// Spec names one or more policies.
type Spec struct {
	Path   string         // a module, a bundle, a source folder, a folder of policies, or a shipped policy's name
	Params map[string]any // checked against the manifest
	SHA256 string         // if set, the digest that the module must have
	Origin string         // the file and line that list it, for errors
}

func (s Spec) blame(err error) error {
	if err == nil || s.Origin == "" {
		return err
	}
	return fmt.Errorf("%s: %w", s.Origin, err)
}

// Policy is a module with its manifest and parameters.
type Policy struct {
	Manifest
	Module []byte // self-contained: it holds the manifest too
	Digest string // the SHA-256 of Module, in hex
	// Shipped is set if the policy came with the program.
	Shipped bool
	Origin  string // that of the Spec that named it

	params json.RawMessage
}

// WithParams returns the same policy with other parameters.
func (p *Policy) WithParams(given map[string]any) (*Policy, error) {
	params, err := p.resolveParams(given)
	if err != nil {
		return nil, fmt.Errorf("policy %s: %w", p.Name, err)
	}
	bound := *p
	bound.params = params
	return &bound, nil
}

// Load finds the policies of specs, builds those that are source, and checks pins and parameters. A spec without
// parameters adds nothing if an earlier one names the same module.
func (h Host) Load(ctx context.Context, specs []Spec) ([]*Policy, error) {
	var policies []*Policy
	var problems []error
	for i, found := range h.openAll(ctx, specs) {
		problems = append(problems, specs[i].blame(found.err))
		for _, policy := range found.policies {
			same := func(p *Policy) bool { return p.Digest == policy.Digest && p.Name == policy.Name }
			if len(specs[i].Params) == 0 && slices.ContainsFunc(policies, same) {
				continue
			}
			bound, err := policy.WithParams(specs[i].Params)
			if err != nil {
				problems = append(problems, specs[i].blame(err))
				continue
			}
			bound.Origin = specs[i].Origin
			policies = append(policies, bound)
		}
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return policies, nil
}

type opened struct {
	policies []*Policy
	err      error
}

func (h Host) openAll(ctx context.Context, specs []Spec) []opened {
	all := make([]opened, len(specs))
	cores.Each(len(specs), func(i int) { all[i].policies, all[i].err = h.openSpec(ctx, specs[i]) })
	return all
}

func (h Host) openSpec(ctx context.Context, spec Spec) ([]*Policy, error) {
	sources, err := h.Find(spec.Path)
	if err != nil {
		return nil, err
	}
	if len(sources) > 1 && (len(spec.Params) > 0 || spec.SHA256 != "") {
		return nil, fmt.Errorf("%s holds %d policies; to give params or sha256, list each one by itself", spec.Path, len(sources))
	}
	policies := make([]*Policy, len(sources))
	problems := make([]error, len(sources))
	cores.Each(len(sources), func(i int) {
		if policies[i], problems[i] = h.open(ctx, sources[i]); problems[i] == nil {
			problems[i] = cmp.Or(policies[i].checkPin(spec.SHA256), policies[i].checkPin(policies[i].SHA256))
		}
	})
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return policies, nil
}

// Build returns one policy, once it is seen to load: it compiles, and needs nothing that the host lacks. Pins are not
// checked, since this is how a new digest is learnt. Call [Policy.WithParams] before running it.
func (h Host) Build(ctx context.Context, source Source) (*Policy, error) {
	policy, err := h.open(ctx, source)
	if err != nil {
		return nil, err
	}
	process, err := h.startProcess(ctx, policy)
	if err != nil {
		return nil, fmt.Errorf("policy %s %w", policy.Name, err)
	}
	process.end()
	return policy, nil
}

func (h Host) open(ctx context.Context, source Source) (_ *Policy, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("policy %s: %w", source.Path, err)
		}
	}()
	manifest, err := source.manifest()
	if err != nil {
		return nil, err
	}
	module, err := h.module(ctx, source)
	if err != nil {
		return nil, err
	}
	if source.form.isSource() {
		manifest.Name = cmp.Or(manifest.Name, source.name)
		if module, err = manifest.embedIn(module); err != nil {
			return nil, err
		}
	} else if manifest, err = manifest.overriddenBy(module); err != nil {
		return nil, err
	}
	manifest.Name = cmp.Or(manifest.Name, source.name)
	return &Policy{Manifest: manifest, Module: module, Shipped: source.form == shippedForm, Digest: fmt.Sprintf("%x", sha256.Sum256(module))}, nil
}

func (p *Policy) checkPin(pin string) error {
	if pin != "" && !strings.EqualFold(pin, p.Digest) {
		return fmt.Errorf("policy %s has sha256 %s but is pinned to %s; review the change, then update the pin", p.Name, p.Digest, pin)
	}
	return nil
}
