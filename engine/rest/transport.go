package rest

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"sync"
	"time"
)

// MaxReplyBytes bounds one reply. A full page from any controller is a tenth of it.
const MaxReplyBytes = 256 << 20

var errTooLarge = fmt.Errorf("the reply is over the limit of %d MiB", MaxReplyBytes>>20)

func newTransport(config Config) (*http.Transport, error) {
	trust := &tls.Config{InsecureSkipVerify: config.Insecure, MinVersion: tls.VersionTLS12}
	if config.CAFile != "" {
		pem, err := os.ReadFile(config.CAFile)
		if err != nil {
			return nil, fmt.Errorf("reading the CA file: %w", err)
		}
		trust.RootCAs = x509.NewCertPool()
		if config.SystemRoots {
			if trust.RootCAs, err = x509.SystemCertPool(); err != nil {
				return nil, err
			}
		}
		if !trust.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("the CA file %s holds no PEM certificate", config.CAFile)
		}
	}
	proxy := http.ProxyFromEnvironment
	if config.Proxy != nil {
		proxy = http.ProxyURL(config.Proxy)
	}
	return &http.Transport{
		Proxy:               proxy,
		DialContext:         (&net.Dialer{Timeout: 15 * time.Second}).DialContext,
		TLSClientConfig:     trust,
		TLSHandshakeTimeout: 15 * time.Second,
		MaxIdleConnsPerHost: config.Concurrency,
		IdleConnTimeout:     30 * time.Second,
	}, nil
}

// wholeReplies reads each body inside the round trip, so that a reply cut short
// is a failed attempt like any other.
type wholeReplies struct {
	next    http.RoundTripper
	timeout time.Duration
}

type wholeBody struct{ bytes.Buffer }

func (*wholeBody) Close() error { return nil }

// spareBuffers take replies as they arrive. Few say how long they are, and a new buffer would have to grow many times.
var spareBuffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

func (t wholeReplies) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.timeout > 0 {
		ctx, cancel := context.WithTimeout(request.Context(), t.timeout)
		defer cancel()
		request = request.WithContext(ctx)
	}
	response, err := t.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.ContentLength > MaxReplyBytes {
		return nil, errTooLarge
	}
	body := spareBuffers.Get().(*bytes.Buffer)
	defer spareBuffers.Put(body)
	body.Reset()
	body.Grow(int(max(response.ContentLength, 0)) + bytes.MinRead)
	if _, err := body.ReadFrom(io.LimitReader(response.Body, MaxReplyBytes+1)); err != nil {
		return nil, err
	}
	if body.Len() > MaxReplyBytes {
		return nil, errTooLarge
	}
	response.Body = &wholeBody{*bytes.NewBuffer(bytes.Clone(body.Bytes()))}
	return response, nil
}

func replyOf(response *http.Response) *Reply {
	return &Reply{Status: response.StatusCode, Header: response.Header, Body: response.Body.(*wholeBody).Bytes()}
}
