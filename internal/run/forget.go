package run

import (
	"errors"
	"fmt"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/ledger"
)

// Forget stops owning what the selectors pick. It returns those objects, and how many of the drivers' notes went with them.
func Forget(p *Process, store ledger.Store, selectors engine.Selectors) (entries []ledger.Entry, notes int, err error) {
	unlock, err := store.Lock(p.Context)
	if err != nil {
		return nil, 0, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	owned, err := store.Load(p.Context)
	if err != nil {
		return nil, 0, err
	}
	entries = ledger.List(owned, selectors)
	objects, notes := ledger.Forget(owned, selectors)
	if objects+notes == 0 {
		return nil, 0, fmt.Errorf("nothing in the ledger %s matches %s; see converge ledger list", store, strings.Join(selectors.Strings(), " or "))
	}
	owned.Serial++
	if err := store.Save(p.Context, owned); err != nil {
		return nil, 0, fmt.Errorf("saving the ledger: %w", err)
	}
	return entries, notes, nil
}
