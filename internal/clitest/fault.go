package clitest

import (
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/nacconverge/nacconverge/sandbox"
)

// Fault is something that goes wrong with a run: with its requests, or with its process.
type Fault struct {
	Request sandbox.Fault
	// Lasting makes every later request fail too, which defeats retries.
	Lasting bool
	// Signal is sent while the controller holds the request, which still lands.
	Signal os.Signal
	// abandoned has a sweep remove the model straight after the fault, so that no second apply adopts what landed.
	abandoned bool
}

func (f Fault) String() string {
	switch {
	case f.abandoned:
		return "abandoned"
	case f.Signal != nil:
		return f.Signal.String()
	case f.Lasting:
		return "lasting-" + string(f.Request)
	}
	return string(f.Request)
}

func faults() []Fault {
	all := []Fault{
		{Signal: os.Interrupt}, {Signal: os.Kill}, {Signal: os.Kill, abandoned: true},
		{Request: sandbox.Unavailable, Lasting: true}, {Request: sandbox.LoseReply, Lasting: true},
	}
	for _, fault := range sandbox.Faults() {
		all = append(all, Fault{Request: fault})
	}
	return all
}

// ApplyWithFault applies, with a fault at the first request that at picks. It reports whether there was one.
func (r *Repo) ApplyWithFault(server *sandbox.Server, fault Fault, at func(n int, r *http.Request) bool, flags ...string) (Result, bool) {
	r.t.Helper()
	return r.runWithFault(server, fault, at, append([]string{"apply", "--auto-approve"}, flags...))
}

func (r *Repo) runWithFault(server *sandbox.Server, fault Fault, at func(n int, r *http.Request) bool, args []string) (Result, bool) {
	r.t.Helper()
	started := make(chan *os.Process, 1)
	var mu sync.Mutex
	struck := false
	server.Inject(func(n int, request *http.Request) sandbox.Fault {
		mu.Lock()
		defer mu.Unlock()
		if struck && fault.Lasting {
			return fault.Request
		}
		if struck || !at(n, request) {
			return sandbox.NoFault
		}
		struck = true
		if fault.Signal != nil {
			_ = (<-started).Signal(fault.Signal) // the run may be over
			time.Sleep(20 * time.Millisecond)    // so that the signal arrives before the reply
		}
		return fault.Request
	})
	process, wait := r.Start(args...)
	started <- process
	result := wait()
	server.Inject(nil)
	mu.Lock() // waits for a held request
	defer mu.Unlock()
	return result, struck
}
