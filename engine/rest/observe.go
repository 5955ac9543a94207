package rest

import "context"

// Exchange is one request and what became of it.
type Exchange struct {
	Method string
	// Path has no query. It may hold names.
	Path string
	// Encrypted is set for https, and Verified if the certificate is checked too.
	Encrypted, Verified bool
	// Untrusted is set if the certificate was refused.
	Untrusted bool
	// Reply is nil if Err is set.
	Reply *Reply
	Err   error
}

type observerKey struct{}

// Observing shows each request that is made with the returned context to observe, which may be called concurrently.
func Observing(ctx context.Context, observe func(Exchange)) context.Context {
	return context.WithValue(ctx, observerKey{}, observe)
}

func (c *Client) show(ctx context.Context, exchange Exchange) {
	if observe, observed := ctx.Value(observerKey{}).(func(Exchange)); observed {
		exchange.Encrypted, exchange.Untrusted = c.base.Scheme == "https", untrusted(exchange.Err)
		exchange.Verified = exchange.Encrypted && !c.config.Insecure
		observe(exchange)
	}
}
