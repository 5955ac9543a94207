package ledger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"github.com/nacconverge/nacconverge/engine"
)

// File is a ledger at a path on this machine.
type File string

func (f File) String() string { return string(f) }

// Load implements Store.
func (f File) Load(context.Context) (*engine.Ledger, error) {
	content, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return engine.NewLedger(), nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the ledger: %w", err)
	}
	ledger, err := engine.DecodeLedger(content)
	if err != nil {
		return nil, fmt.Errorf("cannot use the ledger %s: %w", f, err)
	}
	return ledger, nil
}

// Save replaces the file in one step.
func (f File) Save(_ context.Context, ledger *engine.Ledger) error {
	content, err := ledger.Encode()
	if err != nil {
		return err
	}
	return atomic.WriteFile(string(f), bytes.NewReader(content))
}

// Lock takes a lock that the system frees if the process dies.
func (f File) Lock(context.Context) (func() error, error) {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(string(f) + ".lock")
	taken, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking the ledger: %w", err)
	}
	if !taken {
		return nil, &engine.RefusedError{Reason: fmt.Sprintf("another apply holds the ledger %s; wait for it to end", f)}
	}
	return lock.Unlock, nil
}

// Break has nothing to remove: a file is locked only while its holder lives.
func (f File) Break(ctx context.Context, _ string) (string, error) {
	unlock, err := f.Lock(ctx)
	if err != nil {
		return "", err
	}
	return "", unlock()
}
