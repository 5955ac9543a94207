package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/sandbox"
)

const (
	// sandboxFolder lies in the state folder.
	sandboxFolder = "sandbox"
	// sandboxIdentity is how a ledger knows the simulators of --sandbox.
	sandboxIdentity = "the sandbox"
)

// simulation is a set of running simulators.
type simulation struct {
	variables map[string]string
	caFile    string
	closers   []func() error
}

// env is all that drivers see in a sandbox, so that no real controller can be reached.
func (s *simulation) env(name string) string { return s.variables[name] }

func (s *simulation) close() error {
	var failures []error
	for _, closer := range s.closers {
		failures = append(failures, closer())
	}
	return errors.Join(failures...)
}

// newSimulation writes the simulators' certificate to a file of its own, since each process has another.
func newSimulation() (*simulation, error) {
	certificate, err := sandbox.CertificatePEM()
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp("", "converge-sandbox-*.pem")
	if err != nil {
		return nil, err
	}
	_, err = file.Write(certificate)
	s := &simulation{variables: map[string]string{}, caFile: file.Name()}
	s.closers = append(s.closers, func() error { return os.Remove(s.caFile) })
	return s, errors.Join(err, file.Close())
}

func (s *simulation) serve(c controller, simulator sandbox.Simulator, options sandbox.Options) error {
	server, err := sandbox.Serve(simulator, options)
	if err != nil {
		return err
	}
	maps.Copy(s.variables, c.variables(server.URL))
	s.closers = append(s.closers, func() error { server.Close(); return nil })
	return nil
}

// simulate starts, from their saved state, the simulators that the model or the ledger needs.
func simulate(a *app, w *workspace, owned *engine.Ledger, applying bool) (*simulation, error) {
	s, err := newSimulation()
	for i, c := range controllers() {
		if part := w.graph.Parts[i]; err == nil && (len(part.Objects) > 0 || owned.Controllers[c.name] != nil) {
			err = s.resume(a, c, w, part, applying)
		}
	}
	if err != nil && s != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, err
}

func (s *simulation) resume(a *app, c controller, w *workspace, part *engine.Part, applying bool) error {
	simulator, stateFile := c.simulator(), w.state(sandboxFolder, c.name+".json")
	sealed, err := w.loadSimulator(simulator, stateFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("reading %s: %w; remove %s to start again", stateFile, err, filepath.Dir(stateFile))
	}
	// A state that has held a secret may hold it still. One that never has stays plain, and can be shared.
	holdsSecrets := sealed || len(w.graph.Model.Secrets()) > 0
	exposed := err == nil && holdsSecrets && !sealed
	stocked, err := stock(a, c, simulator, w.graph, part)
	if err != nil {
		return err
	}
	err = s.serve(c, simulator, sandbox.Options{})
	if applying || stocked || exposed {
		s.closers = append(s.closers, func() error { return w.saveSimulator(simulator, stateFile, holdsSecrets) })
	}
	return err
}

func (r repository) loadSimulator(simulator sandbox.Simulator, stateFile string) (sealed bool, err error) {
	state, err := os.ReadFile(stateFile)
	if err != nil {
		return false, err
	}
	if state, sealed, err = r.unseal(state); err != nil {
		return sealed, err
	}
	return sealed, simulator.Load(bytes.NewReader(state))
}

func (r repository) saveSimulator(simulator sandbox.Simulator, stateFile string, sealed bool) error {
	var saved bytes.Buffer
	err := errors.Join(simulator.Save(&saved), r.makeStateFolder(), os.MkdirAll(filepath.Dir(stateFile), 0o700))
	state := saved.Bytes()
	if err == nil && sealed {
		state, err = r.seal(state)
	}
	if err != nil {
		return err
	}
	return atomic.WriteFile(stateFile, bytes.NewReader(state))
}

func stock(a *app, c controller, simulator sandbox.Simulator, graph *engine.Graph, part *engine.Part) (bool, error) {
	added, err := c.stock(simulator, graph, part)
	if len(added) == 0 {
		return false, err
	}
	const mostNamed = 20
	names := strings.Join(added[:min(len(added), mostNamed)], ", ")
	if len(added) > mostNamed {
		names += fmt.Sprintf(" and %d more", len(added)-mostNamed)
	}
	fmt.Fprintf(a.stderr, "sandbox: %s: added what the model relies on: %s\n", c.name, report.Plain(names))
	return true, err
}
