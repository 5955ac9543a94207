package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// Importer is a Session that can write what the controller has as a model. It changes nothing, and needs no Read first.
type Importer interface {
	// Import covers what the selectors pick, or everything if there are none. It gives the same bytes for the same controller.
	Import(ctx context.Context, only Selectors) (*Imported, error)
}

// BackupImporter is a Driver that can do the same from backup files, offline.
type BackupImporter interface {
	ImportBackups(files []string, only Selectors) (*Imported, error)
}

// Imported is a controller's configuration as the files of a model.
type Imported struct {
	// Files holds each file's YAML, by its name.
	Files map[string][]byte
	// Covered lists the ids that the files must expand to.
	Covered []string
	// Live returns what was read, as Session.Read would for the files' own expansion, which the given driver has made.
	Live func(expanded Driver, objects []*Object) (map[string]*Live, error)
	// Secrets are the !env variables that the files use.
	Secrets []ImportedSecret
	// MayHoldSecrets lists the objects of which the controller does not say whether they have a secret.
	MayHoldSecrets []string
	// LeftOut says, a line for each, what no file could express.
	LeftOut []string
	// Notes are anything else that the user should know.
	Notes []string
}

// ImportedSecret is a secret that the user must supply, and what it is for.
type ImportedSecret struct{ Variable, Purpose string }

// Import logs in, has the session import, and logs out.
func Import(ctx context.Context, driver Driver, options SessionOptions, only Selectors) (*Imported, error) {
	if _, problems := driver.Expand(schema.Empty()); problems.Err() != nil {
		return nil, problems.Err()
	}
	session, err := driver.Connect(ctx, options)
	if err != nil {
		return nil, err
	}
	defer session.Close(context.WithoutCancel(ctx)) //nolint:errcheck // A session that stays open expires.
	importer, able := session.(Importer)
	if !able {
		return nil, errors.New("converge cannot import from this controller")
	}
	return importer.Import(ctx, only)
}

// draftAgainst plans the graph against what an import has read, with no ledger.
func (g *Graph) draftAgainst(controller string, imported *Imported, redactor *secret.Redactor) (d *Draft, err error) {
	everything, _ := newSelection(nil, nil, time.Time{})
	run := &Run{Graph: g, ledger: NewLedger(), selection: everything, options: Options{Redactor: redactor}}
	d = run.newDraft(g.Part(controller), &ControllerRecords{})
	if d.Live, err = imported.Live(d.part.Driver, d.Objects); err != nil {
		return nil, err
	}
	d.leaveOutUnnamed()
	d.diff()
	return d, nil
}

// CompareImport says, a line for each, where the expansion of imported files differs from what was read.
func (g *Graph) CompareImport(controller string, imported *Imported, redactor *secret.Redactor) (differences []string, err error) {
	d, err := g.draftAgainst(controller, imported, redactor)
	if err != nil {
		return nil, err
	}
	for _, change := range d.Changes {
		differences = append(differences, strings.TrimSpace(fmt.Sprintf("the files would %s %s %s", change.Action, change.ID, strings.Join(change.Changed, ", "))))
	}
	for _, id := range imported.Covered {
		if d.part.byID[id] == nil && !secret.IsDisguised(id) {
			differences = append(differences, "the files lack "+id)
		}
	}
	return differences, nil
}
