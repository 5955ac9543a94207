package apstra_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/apstra"
)

// tunnel is one address behind which servers take turns.
type tunnel struct {
	*apstra.Simulator
	to atomic.Pointer[apstra.Simulator]
}

func (t *tunnel) ServeHTTP(w http.ResponseWriter, r *http.Request) { t.to.Load().ServeHTTP(w, r) }

func TestAnotherServerAtTheSameAddressIsNotChanged(t *testing.T) {
	t.Parallel()
	for says, noID := range map[string]bool{"the ledger belongs to": false, "not the blueprint that the ledger knows": true} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			l := newLab(t, apstra.Options{Machine: "lab", NoControllerID: noID})
			production := newLab(t, apstra.Options{Machine: "production", NoControllerID: noID})
			address := &tunnel{Simulator: l.simulator}
			address.to.Store(l.simulator)
			l.server = l.Serve(address, "APSTRA_URL")
			l.blueprint(twoNetworks)
			l.Apply().Exits(0)
			before := l.Read(ledgerFile)

			address.to.Store(production.simulator)
			l.writesNothing().Exits(4).Says(says)
			l.equal("ledger", l.Read(ledgerFile), before)
			l.Converge("--rebind", "--allow=guard=changed-since")
			production.hasCounts(1, 2, 2)
		})
	}
}

func TestTheSameServerAtANewAddressIsKnown(t *testing.T) {
	l := start(t, twoNetworks)
	l.Apply().Exits(0)
	l.server = l.Serve(l.simulator, "APSTRA_URL")
	l.writesNothing().Exits(0)
}
