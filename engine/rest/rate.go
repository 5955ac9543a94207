package rest

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// window is a little over a second, since a server counts requests as they arrive, and some travel slower than others.
const window = 1050 * time.Millisecond

// paced sends at most limit requests in any second, retries included. One token bucket cannot do that at
// full speed, as it lets through its burst and a second's refill together. So requests take turns among
// limit buckets, each of which holds one token.
type paced struct {
	next  http.RoundTripper
	limit int

	mu      sync.Mutex
	buckets []*rate.Limiter // the one that was used longest ago comes first
}

func (p *paced) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := p.bucket().Wait(request.Context()); err != nil {
		return nil, cmp.Or(context.Cause(request.Context()), err)
	}
	return p.next.RoundTrip(request)
}

func (p *paced) bucket() *rate.Limiter {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.buckets) < p.limit {
		p.buckets = append(p.buckets, rate.NewLimiter(rate.Every(window), 1))
	} else {
		p.buckets = append(p.buckets[1:], p.buckets[0])
	}
	return p.buckets[len(p.buckets)-1]
}
