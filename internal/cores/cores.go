// Package cores spreads work that cannot fail over the processor's cores.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each runs a job for 0 to count-1, on as many cores as there are.
func Each(count int, job func(i int)) {
	AtMost(count, count, job)
}

// Map converts each item, on as many cores as there are.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	Each(len(items), func(i int) { converted[i] = convert(items[i]) })
	return converted
}

// AtMost is Each on no more than limit cores. The caller takes part, and each goroutine takes many jobs,
// since a new one would have to grow its stack again.
func AtMost(limit, count int, job func(i int)) {
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)); i <= count; i = int(taken.Add(1)) {
			job(i - 1)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), limit, count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
