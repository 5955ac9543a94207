package rest

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// arrivals notes when each request is sent.
type arrivals struct {
	mu    sync.Mutex
	times []time.Time
}

func (a *arrivals) RoundTrip(*http.Request) (*http.Response, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.times = append(a.times, time.Now())
	return nil, http.ErrAbortHandler
}

// sendPaced has eight callers send requests on a simulated clock, with a pause before each.
func sendPaced(t *testing.T, limit, count int, pause func(i int) time.Duration) (sent []time.Time) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		server := &arrivals{}
		transport := &paced{next: server, limit: limit}
		_ = Each(t.Context(), 8, make([]int, count), func(i, _ int) error {
			time.Sleep(pause(i))
			if response, err := transport.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)); err == nil {
				return response.Body.Close()
			}
			return nil
		})
		sent = server.times
	})
	if len(sent) != count {
		t.Fatalf("%d of %d requests were sent", len(sent), count)
	}
	return sent
}

func TestNoSecondHoldsMoreRequestsThanTheRate(t *testing.T) {
	t.Parallel()
	for _, limit := range []int{1, 7, 90} {
		sent := sendPaced(t, limit, 500, func(i int) time.Duration {
			return time.Duration(rand.New(rand.NewPCG(1, uint64(i))).Int64N(int64(12 * time.Second / time.Duration(limit))))
		})
		for i := range sent[limit:] {
			if span := sent[i+limit].Sub(sent[i]); span <= time.Second {
				t.Fatalf("%d requests were sent in %s at a rate of %d", limit+1, span, limit)
			}
		}
	}
}

func TestRequestsWithinTheRateDoNotWait(t *testing.T) {
	t.Parallel()
	sent := sendPaced(t, 90, 180, func(int) time.Duration { return 0 })
	if first, second := sent[89].Sub(sent[0]), sent[179].Sub(sent[0]); first != 0 || second.Round(time.Millisecond) != window {
		t.Errorf("90 requests took %s, and 180 took %s", first, second)
	}
}
