// Package ledger stores the engine's ledger.
package ledger

import (
	"context"
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
)

// Store is where one ledger is kept.
type Store interface {
	engine.Saver
	fmt.Stringer
	// Load returns a new ledger if none was ever saved. One that cannot be read is an error.
	Load(ctx context.Context) (*engine.Ledger, error)
	// Lock keeps other applies out until unlock is called. If one holds it, the error is a RefusedError.
	Lock(ctx context.Context) (unlock func() error, err error)
	// Break removes a dead apply's lock, if it has the id or none is given, and says whose it was.
	Break(ctx context.Context, id string) (holder string, err error)
}
