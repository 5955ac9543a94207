// Package cores spreads work that cannot fail over the processor's cores.
package cores

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Each runs a job for 0 to count-1, on as many cores as there are.
func Each(count int, job func(i int)) {
	AtMost(count, count, job)
}

// AtMost is Each on no more than limit cores.
func AtMost(limit, count int, job func(i int)) {
	var jobs errgroup.Group
	jobs.SetLimit(min(runtime.GOMAXPROCS(0), limit))
	for i := range count {
		jobs.Go(func() error { job(i); return nil })
	}
	_ = jobs.Wait() // No job fails.
}
