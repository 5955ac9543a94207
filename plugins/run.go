package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/nacconverge/nacconverge/internal/cores"
)

// Runner runs a list of policies. It is not safe for concurrent use.
type Runner struct {
	host     Host
	policies []*Policy
	stop     context.CancelFunc
	starting sync.WaitGroup
	warm     []chan started // one for each policy; closed once its process is taken
}

type started struct {
	process *process
	err     error
}

// Start compiles the policies in the background, so that this overlaps with the caller's work. Close the runner after use.
func (h Host) Start(ctx context.Context, policies []*Policy) *Runner {
	ctx, stop := context.WithCancel(ctx)
	r := &Runner{host: h, policies: policies, stop: stop}
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, policy := range policies {
		warm := make(chan started, 1)
		r.warm = append(r.warm, warm)
		r.starting.Go(func() {
			slots <- struct{}{}
			process, err := h.startProcess(ctx, policy)
			<-slots
			warm <- started{process, err}
			close(warm)
		})
	}
	return r
}

// Close ends the processes of policies that have not run.
func (r *Runner) Close() {
	r.stop()
	r.starting.Wait()
	for _, warm := range r.warm {
		if unused := <-warm; unused.process != nil {
			unused.process.end()
		}
	}
}

// Run returns the findings of every policy, in the policies' order. A policy that fails in any way has one finding,
// which denies. The error is the context's, or says that the input is unfit. Run may be called again.
func (r *Runner) Run(ctx context.Context, input Input) ([]Finding, error) {
	// Compiling takes every core, and must not eat into a policy's time.
	r.starting.Wait()
	findings := make([][]Finding, len(r.policies))
	problems := make([]error, len(r.policies))
	cores.Each(len(r.policies), func(i int) {
		policy := r.policies[i]
		document, err := input.documentFor(policy)
		if err != nil {
			problems[i] = err
			return
		}
		if findings[i], err = r.runOne(ctx, i, document, input.Check); err != nil {
			findings[i] = []Finding{{Policy: policy.Name, Severity: Deny, Message: oneLine("the policy " + err.Error()), Failed: true}}
		}
	})
	if err := cmp.Or(ctx.Err(), errors.Join(problems...)); err != nil {
		return nil, err
	}
	return slices.Concat(findings...), nil
}

// runOne returns an error that reads on from "the policy".
func (r *Runner) runOne(ctx context.Context, i int, document []byte, check func(Name) error) ([]Finding, error) {
	policy := r.policies[i]
	ready, isWarm := <-r.warm[i]
	if !isWarm {
		ready.process, ready.err = r.host.startProcess(ctx, policy)
	}
	if ready.err != nil {
		return nil, ready.err
	}
	defer ready.process.end()
	answer, err := ready.process.ask(ctx, request{Input: document}, cmp.Or(r.host.Timeout, DefaultTimeout))
	if r.host.Debug != nil && answer.Log != "" {
		fmt.Fprint(r.host.Debug, labelLines(policy.Name, answer.Log))
	}
	if err = cmp.Or(err, checkUsed(answer.Output, check)); err != nil {
		return nil, err
	}
	return parseFindings(policy.Name, answer.Output)
}
