package simulate

import (
	"errors"
	"fmt"
	"os"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/report"
	"github.com/nacconverge/nacconverge/internal/run"
	"github.com/nacconverge/nacconverge/sandbox/apic"
)

// restore loads backups, and says where the copy falls short of them.
func restore(p *run.Process, fabric *apic.Simulator, files []string) error {
	for _, name := range files {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		lacking, err := fabric.Restore(file)
		if err = errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s cannot be read as an APIC backup: %w", name, err)
		}
		if len(lacking) > 0 {
			fmt.Fprintf(p.Progress, "sandbox: aci: %s: left out what the simulator does not know: %s\n", report.Plain(name), report.Plain(engine.Abridged(lacking, 20)))
		}
	}
	return nil
}
