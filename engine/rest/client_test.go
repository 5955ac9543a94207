package rest

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// serve returns a client, with one retry, of a server that counts its requests.
func serve(t *testing.T, config Config, handler http.HandlerFunc) (*Client, *atomic.Int32) {
	t.Helper()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	config.URL, config.Retries = server.URL, 1
	client, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client, &requests
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/elsewhere")
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestAWriteIsRepeatedOnlyIfThatIsSafe(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		handler       http.HandlerFunc
		reads, writes int32
	}{
		"success":        {answer(http.StatusOK, "{}"), 1, 1},
		"refusal":        {answer(http.StatusBadRequest, "{}"), 1, 1},
		"redirect":       {answer(http.StatusTemporaryRedirect, ""), 1, 1},
		"throttled":      {answer(http.StatusTooManyRequests, ""), 5, 5},
		"unavailable":    {answer(http.StatusServiceUnavailable, ""), 5, 5},
		"server error":   {answer(http.StatusInternalServerError, ""), 2, 1},
		"JSON cut short": {answer(http.StatusOK, `{"items": [`), 2, 1},
		"no reply":       {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, 2, 1},
		"body cut short": {func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") }, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, request := range []Request{{Method: http.MethodGet}, {Method: http.MethodPost, Repeatable: true}, {Method: http.MethodPut}} {
				client, requests := serve(t, Config{}, c.handler)
				_, _ = client.Do(t.Context(), request)
				want := c.reads
				if request.Method == http.MethodPut {
					want = c.writes
				}
				if requests.Load() != want {
					t.Errorf("%s was sent %d times, want %d", request.Method, requests.Load(), want)
				}
			}
			client, requests := serve(t, Config{}, c.handler)
			if _, _ = client.Do(t.Context(), Request{Method: http.MethodPost, Once: true}); requests.Load() != 1 {
				t.Errorf("a request marked Once was sent %d times", requests.Load())
			}
		})
	}
}

func TestRetryAfterIsObeyedUpToTheLongestPause(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]time.Duration{"7": 7 * time.Second, "86400": longestAskedPause, "soon": time.Second} {
		response := &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {header}}}
		if got := backoff(time.Second, time.Minute, 0, response); got != want {
			t.Errorf("Retry-After: %s gave a pause of %s, want %s", header, got, want)
		}
	}
}

func TestAnEndlessReplyIsRefusedOnce(t *testing.T) {
	t.Parallel()
	client, requests := serve(t, Config{}, func(w http.ResponseWriter, _ *http.Request) {
		chunk := make([]byte, 1<<20)
		for err := error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	})
	if _, err := client.Do(t.Context(), Request{Method: http.MethodGet}); !errors.Is(err, errTooLarge) || requests.Load() != 1 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestASilentServerTimesOutWithoutThePathBeingShown(t *testing.T) {
	t.Parallel()
	client, _ := serve(t, Config{Timeout: 50 * time.Millisecond}, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	_, err := client.Do(t.Context(), Request{Method: http.MethodGet, Path: "/community-hunter2?key=hunter2", Label: "/community"})
	if !errors.Is(err, context.DeadlineExceeded) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestRequestsInFlightAreBounded(t *testing.T) {
	t.Parallel()
	var active atomic.Int32
	client, requests := serve(t, Config{Concurrency: 2}, func(http.ResponseWriter, *http.Request) {
		defer active.Add(-1)
		if active.Add(1) > 2 {
			t.Error("more than 2 requests are in flight")
		}
		time.Sleep(5 * time.Millisecond)
	})
	var calls sync.WaitGroup
	for range 12 {
		calls.Go(func() { _, _ = client.Do(t.Context(), Request{Method: http.MethodGet}) })
	}
	if calls.Wait(); requests.Load() != 12 {
		t.Errorf("%d of 12 requests arrived", requests.Load())
	}
}

func TestABadURLIsRefusedWithoutBeingQuoted(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"", "host", "ftp://admin:hunter2@host", "https://admin:hunter2 @host", "https://admin:4711/hunter2@host"} {
		if _, err := New(Config{URL: address}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", address, err)
		}
	}
}

func TestMarshalLeavesTextAsItIs(t *testing.T) {
	t.Parallel()
	if body, err := Marshal("R&D <1>"); string(body) != `"R&D <1>"` {
		t.Errorf("got %s, %v", body, err)
	}
}
