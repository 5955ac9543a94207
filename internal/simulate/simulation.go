package simulate

import (
	"errors"
	"fmt"
	"maps"
	"os"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/sandbox"
)

// simulation is a set of running simulators.
type simulation struct {
	variables map[string]string
	caFile    string
	closers   []func() error
}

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

func seed(p *run.Process, c controller, simulator sandbox.Simulator, graph *engine.Graph, part *engine.Part) (bool, error) {
	added, err := c.seed(simulator, graph, part)
	if len(added) == 0 {
		return false, err
	}
	fmt.Fprintf(p.Progress, "sandbox: %s: added what the model relies on: %s\n", c.name, report.Plain(engine.Abridged(added, 20)))
	return true, err
}
