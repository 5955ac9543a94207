package sdwan

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	lockPath = "/template/lock/"
	// renewEvery is short because the length of a lock's lease is not documented.
	renewEvery = 2 * time.Second
	// cleanupTime bounds a request that goes on after the run was cancelled.
	cleanupTime = time.Minute
)

// staging is Manager's reply to a PUT.
type staging struct {
	// open is set if the edit waits, with a lock, for a push.
	open      bool
	process   string
	templates []string // the uuids of the device templates that it affects
}

// put updates a document. It is not cut short by a cancel, since only its reply can release its lock.
func (c *client) put(ctx context.Context, d *stored, body json.RawMessage) (staging, error) {
	if ctx.Err() != nil {
		return staging{}, context.Cause(ctx)
	}
	ctx, cancel := outliving(ctx)
	defer cancel()
	data, err := c.write(ctx, http.MethodPut, d.path(), body)
	if err != nil {
		return staging{}, err
	}
	if len(data) > 0 && !gjson.ValidBytes(data) {
		return staging{}, oddReply(d.path(), "it is not JSON")
	}
	reply := gjson.ParseBytes(data)
	if reply.IsArray() { // The centralized policy, which is staged if it is active.
		return staging{open: len(reply.Array()) > 0, process: reply.Get("0.processId").Str}, nil
	}
	if wrapped := reply.Get("data"); wrapped.IsObject() {
		reply = wrapped
	}
	staged := staging{process: reply.Get("processId").Str}
	staged.open = staged.process != ""
	for _, uuid := range reply.Get("masterTemplatesAffected").Array() {
		staged.templates = append(staged.templates, uuid.Str)
	}
	return staged, nil
}

// outliving returns a context that ends only some time after the given one.
func outliving(ctx context.Context) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(cleanupTime, cancel) })
	return longer, func() { stop(); cancel() }
}

// unlock releases an edit's lock, even after a cancel. Manager refuses if the edit has closed already.
func (c *client) unlock(ctx context.Context, process string) error {
	ctx, cancel := outliving(ctx)
	defer cancel()
	_, err := c.call(ctx, rest.Request{Method: http.MethodDelete, Path: lockPath + url.PathEscape(process), Repeatable: true}, nil)
	if err != nil && !refused(err) && !lacks(err) {
		return fmt.Errorf("releasing the edit's lock, which the next apply will do: %w", err)
	}
	return nil
}

// keepLock renews a lock until ctx ends. A renewal that fails shows when the edit is pushed.
func (c *client) keepLock(ctx context.Context, process string) {
	for rest.Sleep(ctx, renewEvery) == nil {
		if _, err := c.write(ctx, http.MethodPut, lockPath+url.PathEscape(process), nil); refused(err) {
			return
		}
	}
}

// addRecovery plans to release the lock that an interrupted run may have left. Without the
// lock's id, the only way is to finish the edit, which its round does if the model still has it.
func (p *scheduler) addRecovery(edits []*engine.Change) {
	memo := p.leftOpen
	switch {
	case memo == nil:
	case memo.Process != "":
		c := p.draft.NewChange(engine.Verify, memo.Kind, openEditKey)
		c.ID, c.Stage, c.Reason = memo.Key, engine.ReleaseStage, "an interrupted run may have left it locked"
		p.add("release "+memo.Key, []*engine.Change{c}, p.release)
	case !slices.ContainsFunc(edits, func(c *engine.Change) bool { return memo.stages(c.Object) }):
		p.draft.Note("an interrupted run edited %s and never learnt the id of its lock; if Manager shows it as locked, cancel the edit there", memo.Key)
		if p.wanted[memo.Key] != nil || p.draft.Object(memo.Key) == nil {
			delete(p.draft.DriverState, openEditKey)
		}
	}
}

func (s *session) release(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	if err := s.client.unlock(ctx, s.leftOpen.Process); err != nil {
		return failed(journal, changes[0], err)
	}
	key := s.leftOpen.Key
	s.leftOpen = nil
	journal.Remember(openEditKey, nil)
	journal.Verified(changes...)
	// The end of the earlier task, or of its lock, may have stored the edit since the plan was made.
	d := s.catalog.byKey[key]
	if d == nil {
		return nil
	}
	err := s.catalog.refresh(ctx, map[string]string{key: d.kind.Collection})
	s.known[key] = s.catalog.byKey[key]
	return err
}
