package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// smallHeap is the size up to which memory is cheaper than the time to collect it. Most runs end below it.
const smallHeap = 256 << 20

// ballast is never touched, so it takes no memory. The collector counts it, so its percentage stays moderate while little is in use.
var ballast []byte

// prepareHeap lets the heap grow to smallHeap, and from there by half between collections. The user's own settings win.
func prepareHeap() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	ballast = make([]byte, 128<<20)
	askForHugePages()
	paceCollector()
}

// paceCollector runs again after each collection.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	used := max(0, int(live[0].Value.Uint64())-len(ballast))
	debug.SetGCPercent(max(smallHeap-used, used/2) / ((used + len(ballast)) / 100))
	runtime.SetFinalizer(new(*byte), func(**byte) { paceCollector() }) // A cleanup would wait for the end of the sweep.
}
