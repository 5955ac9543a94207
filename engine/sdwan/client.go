package sdwan

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/engine/secret"
)

const (
	apiRoot = "/dataservice"
	// maxLogins bounds the sessions that one call may use up.
	maxLogins = 3
)

// client calls Manager's REST API. It is safe for concurrent use.
type client struct {
	// secrets knows the model's.
	secrets func() *secret.Redactor

	config config
	rest   *rest.Client
	quota  chan struct{} // holds a token for each request in flight or answered in the last second

	mu     sync.Mutex
	login  *login
	denied error
}

func newClient(config config) (*client, error) {
	transport, err := rest.New(config.rest)
	if err != nil {
		return nil, fmt.Errorf("SDWAN_URL: %w", err)
	}
	return &client{config: config, rest: transport, quota: make(chan struct{}, config.rate)}, nil
}

func (c *client) send(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	if c.config.rate > 0 {
		select {
		case c.quota <- struct{}{}:
			defer time.AfterFunc(time.Second, func() { <-c.quota })
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	return c.rest.Do(ctx, request)
}

// refusal is Manager's answer that it did not do what was asked. After any other error,
// a write may or may not have landed.
type refusal struct{ text string }

func (r *refusal) Error() string { return "Manager says: " + r.text }

func refusalIn(reply *rest.Reply) *refusal {
	// The first key is checked first, so that a long list is not scanned for nothing.
	if reply.Status < http.StatusBadRequest && !strings.Contains(string(reply.Body[:min(len(reply.Body), 16)]), `"error"`) {
		return nil
	}
	problem := gjson.GetBytes(reply.Body, "error")
	if problem.Get("code").Str == "" && problem.Get("message").Str == "" {
		return nil
	}
	message := strings.TrimSuffix(problem.Get("message").Str, ".")
	return &refusal{strings.Trim(message+": "+problem.Get("details").Str, ": ")}
}

// refused reports whether Manager refused a request, and if phrases are given, with one of them.
func refused(err error, phrases ...string) bool {
	r, ok := errors.AsType[*refusal](err)
	if !ok || len(phrases) == 0 {
		return ok
	}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(r.text, phrase) })
}

var errNoSuchCall = errors.New("HTTP 404 Not Found")

// lacks reports whether this release of Manager does not have a call.
func lacks(err error) bool { return errors.Is(err, errNoSuchCall) }

func isLocked(err error) bool  { return refused(err, "locked in edit mode", "Failed to acquire lock") }
func isExpired(err error) bool { return refused(err, "edit request has expired") }

// call makes a request below the API's root, logging in as needed, and returns the reply's body.
func (c *client) call(ctx context.Context, request rest.Request, body any) ([]byte, error) {
	name := request.Method + " " + request.Path
	request.Path = apiRoot + request.Path
	var err error
	if body != nil {
		if request.Body, err = rest.Marshal(body); err != nil {
			return nil, err
		}
	}
	var current *login
	for range maxLogins {
		if current, err = c.signIn(ctx, current); err != nil {
			return nil, err
		}
		request.Header = current.header
		reply, err := c.send(ctx, request)
		if err != nil {
			return nil, err
		}
		if signedOut(reply) {
			continue
		}
		if refusal := refusalIn(reply); refusal != nil {
			return nil, refusal
		}
		if reply.Status == http.StatusNotFound {
			return nil, fmt.Errorf("%s on %s: %w", name, c.rest.Host(), errNoSuchCall)
		}
		if reply.Status >= http.StatusMultipleChoices {
			return nil, fmt.Errorf("%s on %s: HTTP %d %s", name, c.rest.Host(), reply.Status, http.StatusText(reply.Status))
		}
		return reply.Body, nil
	}
	return nil, fmt.Errorf("%s on %s: access is denied: check the account's role, or SDWAN_API_TOKEN", name, c.rest.Host())
}

func (c *client) get(ctx context.Context, path string) ([]byte, error) {
	return c.call(ctx, rest.Request{Method: http.MethodGet, Path: path}, nil)
}

// ask makes a POST that only reads.
func (c *client) ask(ctx context.Context, path string, body any) ([]byte, error) {
	return c.call(ctx, rest.Request{Method: http.MethodPost, Path: path, Repeatable: true}, body)
}

func (c *client) write(ctx context.Context, method, path string, body any) ([]byte, error) {
	return c.call(ctx, rest.Request{Method: method, Path: path}, body)
}

// getJSON decodes the reply to a GET.
func getJSON[T any](ctx context.Context, c *client, path string) (reply T, err error) {
	data, err := c.get(ctx, path)
	if err != nil {
		return reply, err
	}
	if err := json.Unmarshal(data, &reply); err != nil {
		return reply, oddReply(path, "it is not the expected JSON")
	}
	return reply, nil
}

// getList returns the rows of a list. A reply without the list is an error, never an empty one.
func getList[T any](ctx context.Context, c *client, path string) ([]T, error) {
	reply, err := getJSON[struct{ Data []T }](ctx, c, path)
	if err == nil && reply.Data == nil {
		err = oddReply(path, "it holds no list")
	}
	return reply.Data, err
}

func oddReply(path, why string) error {
	return fmt.Errorf("the reply to %s cannot be trusted: %s; run again", path, why)
}

// each calls do for every item, a few at a time, and stops at the first error.
func each[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for _, item := range items {
		if running.Err() != nil {
			break
		}
		group.Go(func() error { return do(running, item) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}
