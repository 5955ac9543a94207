package ledger

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/gitlab"
	"github.com/nacconverge/nacconverge/engine/rest"
)

// Remote is a ledger in GitLab's Terraform state API.
type Remote struct {
	url    string
	client *gitlab.Client
	// lockID starts with the holder's name, because GitLab keeps nothing else of a lock request.
	lockID string
}

// NewRemote makes no request. The holder, such as job-123, is what others see of this process's lock.
func NewRemote(access gitlab.Access, holder string) (*Remote, error) {
	client, err := gitlab.NewClient(access)
	return &Remote{url: access.URL, client: client, lockID: fmt.Sprintf("%.200s.%.8s", holder, rand.Text())}, err
}

func (r *Remote) String() string { return r.url }

// Load implements Store. It needs neither a lock nor the right to write.
func (r *Remote) Load(ctx context.Context) (*engine.Ledger, error) {
	ledger, err := r.load(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot use the ledger %s: %w", r, err)
	}
	return ledger, nil
}

func (r *Remote) load(ctx context.Context) (*engine.Ledger, error) {
	reply, err := r.get(ctx)
	switch {
	case err != nil:
		return nil, err
	case reply.Status == http.StatusOK:
		return engine.DecodeLedger(reply.Body)
	case reply.Status == http.StatusNoContent, neverSaved(reply):
		return engine.NewLedger(), nil
	}
	return nil, r.refusal(reply)
}

func (r *Remote) get(ctx context.Context) (*rest.Reply, error) {
	return r.client.Do(ctx, rest.Request{Method: http.MethodGet, Label: "the ledger"})
}

// neverSaved tells a state that does not exist from the other causes of 404: a project that
// the token cannot see, a path that is not in the API, and a proxy's own page.
func neverSaved(reply *rest.Reply) bool {
	if reply.Status != http.StatusNotFound {
		return false
	}
	message := strings.ToLower(gjson.GetBytes(reply.Body, "message").String())
	return len(reply.Body) == 0 || gjson.ValidBytes(reply.Body) && message != "" && !strings.Contains(message, "project")
}

func (r *Remote) refusal(reply *rest.Reply) error {
	advice := map[int]string{
		http.StatusUnauthorized: "; set CONVERGE_LEDGER_TOKEN to an access token with the scope api",
		http.StatusForbidden:    "; reading needs the Developer role, and locking and writing need Maintainer",
		http.StatusNotFound:     "; check the URL, and that the token can see the project",
	}
	return fmt.Errorf("%w%s", r.client.Refusal(reply), advice[reply.Status])
}

// Save stores the next version. GitLab refuses it if the lock has been lost or the serial is taken.
func (r *Remote) Save(ctx context.Context, ledger *engine.Ledger) error {
	content, err := ledger.Encode()
	if err != nil {
		return err
	}
	reply, err := r.client.Do(ctx, rest.Request{Method: http.MethodPost, Path: lockQuery(r.lockID), Body: content, Repeatable: true, Label: "the ledger"})
	if err == nil && reply.Status == http.StatusOK {
		return nil
	}
	// An attempt whose reply was lost may have landed, and then its repeat is refused.
	if stored, err := r.get(ctx); err == nil && stored.Status == http.StatusOK && bytes.Equal(stored.Body, content) {
		return nil
	}
	switch {
	case err != nil:
		return err
	case reply.Status == http.StatusConflict, reply.Status == http.StatusUnprocessableEntity, reply.Status == http.StatusInternalServerError:
		return fmt.Errorf("%w; someone may have removed this run's lock on %s", r.client.Refusal(reply), r)
	}
	return r.refusal(reply)
}

func lockQuery(id string) string { return "?ID=" + url.QueryEscape(id) }

// lock is Terraform's lock document. GitLab requires every field.
type lock struct{ ID, Operation, Info, Who, Version, Created, Path string }

func (l lock) String() string {
	holder := l.ID
	if end := strings.LastIndex(holder, "."); end > 0 {
		holder = holder[:end]
	}
	if number, isJob := strings.CutPrefix(holder, "job-"); isJob {
		holder = "job " + number
	}
	return fmt.Sprintf("%s (%s, since %s)", holder, l.Who, l.Created)
}

// Lock implements Store. The lock outlives a process that is killed.
func (r *Remote) Lock(ctx context.Context) (func() error, error) {
	holder, err := r.acquire(ctx)
	if err != nil {
		return nil, err
	}
	if holder.ID != r.lockID {
		return nil, &engine.RefusedError{Reason: fmt.Sprintf("the ledger is locked by %s; wait for it to end or, if it is dead, run:\n"+
			"  converge ledger unlock --ledger %s %s", holder, r, holder.ID)}
	}
	return func() error { return r.release(ctx, r.lockID) }, nil
}

// acquire tries for the lock, and returns whoever holds it now.
func (r *Remote) acquire(ctx context.Context) (lock, error) {
	ours := lock{ID: r.lockID, Operation: "apply", Who: "converge", Version: "converge", Created: time.Now().UTC().Format(time.RFC3339)}
	body, err := json.Marshal(ours)
	if err != nil {
		return lock{}, err
	}
	reply, err := r.client.Do(ctx, rest.Request{Method: http.MethodPost, Path: "/lock", Body: body, Repeatable: true})
	if err == nil {
		var holder lock
		switch {
		case reply.Status == http.StatusOK:
			return ours, nil
		case reply.Status == http.StatusConflict && json.Unmarshal(reply.Body, &holder) == nil && holder.ID != "":
			return holder, nil
		}
		err = r.refusal(reply)
	}
	if reply == nil || reply.Status >= http.StatusInternalServerError || reply.Status == http.StatusConflict {
		_ = r.release(ctx, r.lockID) // The request may have taken the lock all the same.
	}
	return lock{}, fmt.Errorf("cannot lock the ledger %s: %w", r, err)
}

// release always names the lock, since GitLab would otherwise remove anyone's. It works after a cancel too.
func (r *Remote) release(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer cancel()
	body, err := json.Marshal(lock{ID: id})
	if err != nil {
		return err
	}
	reply, err := r.client.Do(ctx, rest.Request{Method: http.MethodDelete, Path: "/lock" + lockQuery(id), Body: body, Repeatable: true})
	// A conflict means that this lock is gone already, as after a lost reply.
	if err == nil && reply.Status != http.StatusOK && reply.Status != http.StatusConflict {
		err = r.refusal(reply)
	}
	if err != nil {
		return fmt.Errorf("cannot unlock the ledger: %w; run:\n  converge ledger unlock --ledger %s %s", err, r, id)
	}
	return nil
}

// Break implements Store. Asking for the lock is the only way to learn who has it.
func (r *Remote) Break(ctx context.Context, id string) (string, error) {
	holder, err := r.acquire(ctx)
	switch {
	case err != nil:
		return "", err
	case holder.ID == r.lockID:
		return "", r.release(ctx, r.lockID)
	case holder.ID != cmp.Or(id, holder.ID):
		return "", &engine.RefusedError{Reason: fmt.Sprintf("the ledger is now locked by %s, with the id %s; that lock stays", holder, holder.ID)}
	}
	return holder.String(), r.release(ctx, holder.ID)
}
