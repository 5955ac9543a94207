package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// interruption is why a run was cancelled.
type interruption string

const errOutputClosed interruption = "the output was closed"

func (i interruption) Error() string { return string(i) }

func (interruption) Is(target error) bool { return target == context.Canceled }

// interruptible ends the context at the first signal, so that locks are released and the record is written.
// A second Ctrl-C or SIGTERM kills. A second hangup does not, since a closing terminal sends several.
func interruptible() (context.Context, context.CancelCauseFunc) {
	ctx, stop := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // It is under nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
	// This turns a write to a closed pipe into an error. The signal itself says nothing, since a socket raises it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		stop(interruption(fmt.Sprint(<-signals, " signal received")))
		signal.Reset(os.Interrupt, syscall.SIGTERM)
	}()
	return ctx, stop
}

// output interrupts the run when its reader has gone.
type output struct {
	to   io.Writer
	stop context.CancelCauseFunc
}

func (o output) Write(text []byte) (int, error) {
	written, err := o.to.Write(text)
	if errors.Is(err, syscall.EPIPE) {
		err = errOutputClosed
		o.stop(err)
	}
	return written, err
}
