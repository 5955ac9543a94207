package rest

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

// outage answers with a status until some time has passed.
type outage struct {
	status int
	ends   time.Time
}

func (o outage) RoundTrip(*http.Request) (*http.Response, error) {
	if time.Now().Before(o.ends) {
		return &http.Response{StatusCode: o.status, Body: &wholeBody{}}, nil
	}
	return &http.Response{StatusCode: http.StatusOK, Body: &wholeBody{}}, nil
}

func TestABusyServerIsWaitedForAMinute(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		method          string
		status, retries int
		lasts           time.Duration
		want            int
	}{
		{http.MethodPut, http.StatusTooManyRequests, 3, time.Minute, http.StatusOK},
		{http.MethodPut, http.StatusServiceUnavailable, 3, time.Minute, http.StatusOK},
		{http.MethodGet, http.StatusGatewayTimeout, 3, time.Minute, http.StatusOK},
		{http.MethodPut, http.StatusBadGateway, 3, time.Millisecond, http.StatusBadGateway},
		{http.MethodGet, http.StatusServiceUnavailable, 3, 2 * time.Minute, http.StatusServiceUnavailable},
		{http.MethodGet, http.StatusServiceUnavailable, 0, time.Millisecond, http.StatusServiceUnavailable},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, err := New(Config{URL: "https://localhost", Retries: c.retries})
			if err != nil {
				t.Fatal(err)
			}
			client.http.Transport = outage{c.status, time.Now().Add(c.lasts)}
			if reply, err := client.Do(t.Context(), Request{Method: c.method}); err != nil || reply.Status != c.want {
				t.Errorf("%+v: got %+v, %v", c, reply, err)
			}
		})
	}
}
