package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	lockPath = "/template/lock/"
	// renewEvery is short because the length of a lock's lease is not documented.
	renewEvery = 2 * time.Second
	// cleanupTime bounds a request that goes on after the run was cancelled.
	cleanupTime = time.Minute
)

// Staging is Manager's reply to a PUT.
type Staging struct {
	// Open is set if the edit waits, with a lock, for a push.
	Open bool
	// Process releases the lock. Manager does not always give it.
	Process   string
	Templates []string // the uuids of the device templates that it affects
}

// Update replaces a document. It is not cut short by a cancel, since only its reply can release its lock.
func (c *Client) Update(ctx context.Context, d *Document, body json.RawMessage) (Staging, error) {
	if ctx.Err() != nil {
		return Staging{}, context.Cause(ctx)
	}
	ctx, cancel := Outliving(ctx)
	defer cancel()
	data, err := c.write(ctx, http.MethodPut, d.path(), body)
	if err != nil {
		return Staging{}, err
	}
	if len(data) > 0 && !gjson.ValidBytes(data) {
		return Staging{}, oddReply(d.path(), "it is not JSON")
	}
	reply := gjson.ParseBytes(data)
	if reply.IsArray() { // The centralized policy, which is staged if it is active.
		return Staging{Open: len(reply.Array()) > 0, Process: reply.Get("0.processId").Str}, nil
	}
	if wrapped := reply.Get("data"); wrapped.IsObject() {
		reply = wrapped
	}
	staged := Staging{Process: reply.Get("processId").Str}
	staged.Open = staged.Process != ""
	for _, uuid := range reply.Get("masterTemplatesAffected").Array() {
		staged.Templates = append(staged.Templates, uuid.Str)
	}
	return staged, nil
}

// Outliving returns a context that ends only some time after the given one.
func Outliving(ctx context.Context) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(cleanupTime, cancel) })
	return longer, func() { stop(); cancel() }
}

// Unlock releases an edit's lock, even after a cancel. Manager refuses if the edit has closed already.
func (c *Client) Unlock(ctx context.Context, process string) error {
	ctx, cancel := Outliving(ctx)
	defer cancel()
	_, err := c.call(ctx, rest.Request{Method: http.MethodDelete, Path: lockPath + url.PathEscape(process), Repeatable: true}, nil)
	if err != nil && !Refused(err) && !IsUnsupported(err) {
		return fmt.Errorf("releasing the edit's lock, which the next apply will do: %w", err)
	}
	return nil
}

// KeepLock renews a lock until ctx ends. A renewal that fails shows when the edit is pushed.
func (c *Client) KeepLock(ctx context.Context, process string) {
	for rest.Sleep(ctx, renewEvery) == nil {
		if _, err := c.write(ctx, http.MethodPut, lockPath+url.PathEscape(process), nil); Refused(err) {
			return
		}
	}
}
