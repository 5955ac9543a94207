package rest

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/tidwall/gjson"
)

// With the usual three retries, a busy server is waited for a minute, which is as long as Cisco's own clients wait.
const (
	busyFactor   = 4
	firstPause   = 250 * time.Millisecond
	longestPause = 8 * time.Second
	// longestAskedPause bounds Retry-After, so that a server cannot stall a run for hours.
	longestAskedPause = 30 * time.Second
)

func (c *Client) retrier(request Request) *retryablehttp.Client {
	repeatable, failures := request.Repeatable || request.Method == http.MethodGet, 0
	return &retryablehttp.Client{
		HTTPClient:   c.http,
		RetryMax:     c.config.Retries * busyFactor,
		RetryWaitMin: firstPause,
		RetryWaitMax: longestPause,
		Backoff:      backoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			switch {
			case ctx.Err() != nil:
				return false, context.Cause(ctx)
			case request.Once, untrusted(err), errors.Is(err, errTooLarge), err == nil && request.Final != nil && request.Final(replyOf(response)):
				return false, nil
			case err == nil && isBusy(response.StatusCode, repeatable):
				return true, nil
			}
			failures++
			return repeatable && failures <= c.config.Retries && (err != nil || c.transient(request, replyOf(response))), nil
		},
	}
}

// isBusy reports whether a status asks for patience. A gateway's error leaves open whether the request was processed.
func isBusy(status int, repeatable bool) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable ||
		repeatable && (status == http.StatusBadGateway || status == http.StatusGatewayTimeout)
}

func backoff(shortest, longest time.Duration, attempt int, response *http.Response) time.Duration {
	return min(retryablehttp.DefaultBackoff(shortest, longest, attempt, response), longestAskedPause)
}

func (c *Client) transient(request Request, reply *Reply) bool {
	return isCutShort(request, reply) || reply.Status >= http.StatusInternalServerError || c.config.Transient != nil && c.config.Transient(reply)
}

func isCutShort(request Request, reply *Reply) bool {
	if !bytes.HasPrefix(reply.Body, []byte("{")) {
		return false
	}
	decoded := reply.Status == http.StatusOK && request.Decoding != nil && request.Decoding.Fill(reply.Body) == nil
	return !decoded && !gjson.ValidBytes(reply.Body)
}
