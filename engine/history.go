package engine

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nacconverge/nacconverge/engine/secret"
)

const (
	// MaxRuns is how many runs the ledger remembers.
	MaxRuns = 50
	// maxWayBackBytes bounds what the ledger keeps for undo. The latest run's is kept whatever its size.
	maxWayBackBytes = 2 << 20
)

// RunOutcome is how a run ended.
type RunOutcome string

// A run is Unfinished until it says otherwise, so that is what a kill leaves. A Stopped one wrote nothing.
const (
	Unfinished RunOutcome = "unfinished"
	Succeeded  RunOutcome = "verified"
	Unverified RunOutcome = "failed"
	Stopped    RunOutcome = "stopped"
)

// Author says who made a run, and from what.
type Author struct {
	User   string `json:"user"`
	Job    string `json:"job,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// PastRun is an apply or an undo that had changes.
type PastRun struct {
	Number  int       `json:"run"`
	Started time.Time `json:"started"`
	Author
	Counts  map[Action]int `json:"counts"`
	Outcome RunOutcome     `json:"outcome"`
	// Undoes is the number of the run that this one undid.
	Undoes int `json:"undoes,omitempty"`
	// WayBack is what the run replaced. It stays packed, so that a plan pays nothing for it.
	WayBack string `json:"way_back,omitempty"`
}

// beginRun enters a run in the history, ahead of its first write.
func (r *Run) beginRun(ctx context.Context, author Author) (*PastRun, error) {
	runs := r.ledger.Runs
	run := &PastRun{Number: 1, Started: time.Now().UTC().Truncate(time.Second), Author: author, Counts: r.Plan.Count(), Outcome: Unfinished}
	if len(runs) > 0 {
		run.Number = runs[len(runs)-1].Number + 1
	}
	if r.undo != nil {
		run.Undoes = r.undo.run.Number
	}
	back, err := r.wayBack(ctx)
	if len(back) > 0 {
		run.WayBack, err = pack(r.ledger.Salt, back)
	}
	if err != nil {
		return nil, err
	}
	runs = append(runs[max(0, len(runs)+1-MaxRuns):], run)
	size := 0
	for _, past := range slices.Backward(runs) {
		if size += len(past.WayBack); size > maxWayBackBytes && past != run {
			past.WayBack = ""
		}
	}
	r.ledger.Runs = runs
	return run, nil
}

func (p *PastRun) end(result *Result, err error) {
	switch {
	case err == nil:
		p.Outcome = Succeeded
	case result.stoppedBeforeWriting(err):
		p.Outcome, p.WayBack = Stopped, ""
	default:
		p.Outcome = Unverified
	}
}

// stoppedBeforeWriting holds only for a refusal. After any other error, a write may have landed unseen.
func (r *Result) stoppedBeforeWriting(err error) bool {
	return errors.As(err, new(*RefusedError)) && r.Count()[Pending] == len(r.Outcomes)
}

func pack(salt string, back wayBack) (string, error) {
	content, err := json.Marshal(back)
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // The level is valid.
	_, err = zip.Write(secret.Salted(salt, content))
	err = errors.Join(err, zip.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

func unpack(packed string) (back wayBack, err error) {
	const largest = 2 << 30
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err != nil {
		return nil, err
	}
	return back, json.NewDecoder(io.LimitReader(zip, largest)).Decode(&back)
}
