package rest

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"sync"
	"time"
)

// maxLogins bounds the sessions that one request may use up.
const maxLogins = 3

// Credentials prove one session.
type Credentials struct {
	Header http.Header
	// RenewAt, if set, is when to obtain new ones without waiting for a refusal.
	RenewAt time.Time
}

// DeniedError is a server's refusal of the user or password. It is final, since each further attempt would count towards locking the account.
type DeniedError struct{ Err error }

func (e *DeniedError) Error() string { return e.Err.Error() }
func (e *DeniedError) Unwrap() error { return e.Err }

// Login sends requests in a session, and logs in again when the server has ended it. It is safe for concurrent use.
type Login struct {
	Client *Client
	// Obtain logs in. It is given the credentials that are due for renewal, if there are any.
	Obtain func(ctx context.Context, due *Credentials) (*Credentials, error)
	// Ended reports whether the server turned a request away, unprocessed, for want of a session.
	Ended func(*Reply) bool

	mu      sync.Mutex
	current *Credentials
	denied  error
}

// Start logs in now, so that a wrong password shows before anything else.
func (l *Login) Start(ctx context.Context) error {
	_, err := l.credentials(ctx, nil)
	return err
}

// Do sends a request with the session's headers. If every new session is turned away too, it returns the last reply.
func (l *Login) Do(ctx context.Context, request Request) (reply *Reply, err error) {
	own := request.Header
	var used *Credentials
	for range maxLogins {
		if used, err = l.credentials(ctx, used); err != nil {
			return nil, err
		}
		request.Header = used.Header.Clone()
		maps.Copy(request.Header, own)
		if reply, err = l.Client.Do(ctx, request); err != nil || !l.Ended(reply) {
			break
		}
	}
	return reply, err
}

// credentials returns others than the rejected ones. Of many requests that are turned away together, only the first logs in.
func (l *Login) credentials(ctx context.Context, rejected *Credentials) (*Credentials, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current == rejected {
		l.current = nil
	}
	due := l.current == nil || !l.current.RenewAt.IsZero() && time.Now().After(l.current.RenewAt)
	if l.denied != nil || !due {
		return l.current, l.denied
	}
	fresh, err := l.Obtain(ctx, l.current)
	if errors.As(err, new(*DeniedError)) {
		l.denied = err
	}
	l.current = fresh
	return fresh, err
}

// End forgets the session, and returns its credentials for logging out, or nil if there is none.
func (l *Login) End() *Credentials {
	l.mu.Lock()
	defer l.mu.Unlock()
	last := l.current
	l.current = nil
	return last
}
