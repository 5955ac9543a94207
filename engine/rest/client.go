// Package rest is the HTTP client that every driver and the remote ledger share.
// It verifies TLS, bounds concurrency, rate and reply size, retries what is safe to
// repeat, and never follows a redirect, so credentials stay with their host.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-retryablehttp"
)

// Config describes one server.
type Config struct {
	URL         string
	CAFile      string
	SystemRoots bool          // trust the system's authorities as well as CAFile's
	Insecure    bool          // skip the TLS check, and accept http://
	AllowHTTP   bool          // accept http://, but check any certificate
	Proxy       *url.URL      // nil follows HTTPS_PROXY and NO_PROXY
	Retries     int           // attempts after the first; a busy server gets busyFactor times as many
	Timeout     time.Duration // for one attempt; zero means none
	Concurrency int           // requests in flight; zero means 4
	Rate        int           // the most requests in any second; zero sets no limit
	Log         hclog.Logger
	// Transient marks further replies as worth another attempt, beyond 429, 5xx and JSON that is cut short.
	Transient func(*Reply) bool
}

// Request is one call. Path starts with a slash and carries its query.
type Request struct {
	Method string
	Path   string
	Header http.Header
	Body   []byte
	// Repeatable says that sending the request twice does no harm. A GET always is.
	// Any other request is repeated only after 429 or 503, which mean it was not processed.
	Repeatable bool
	// Once says that a write is never sent twice, whatever the reply: what it rests on may not hold after a pause.
	Once bool
	// Final marks the replies that another attempt would not improve, whatever their status.
	Final func(*Reply) bool
	// Decoding may be nil.
	Decoding *Decoding
	// Label stands for Path in logs and errors, for a path that may hold a secret.
	Label string
}

// Reply is a whole response, with any status.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// IsHTML reports whether the reply is a web page, as login screens and proxies send.
func (r *Reply) IsHTML() bool {
	return bytes.HasPrefix(bytes.TrimSpace(r.Body), []byte("<"))
}

// Client calls one server. It is safe for concurrent use.
type Client struct {
	base      *url.URL
	config    Config
	transport *http.Transport
	http      *http.Client
	slots     chan struct{}
}

// ParseURL reads a server's address. Its error never quotes the address, which may hold a login.
func ParseURL(address string) (*url.URL, error) {
	parsed, err := url.Parse(strings.TrimRight(strings.TrimSpace(address), "/"))
	// An unescaped / ? or # in a password would make the start of it pass for a port, and be printed as one.
	if err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" ||
		strings.Contains(parsed.EscapedPath()+parsed.RawQuery+parsed.Fragment, "@") {
		return nil, errors.New("the URL must have the form https://host, with any login in it percent-encoded")
	}
	return parsed, nil
}

// ErrPlainHTTP refuses an address that is neither encrypted nor on this machine.
var ErrPlainHTTP = errors.New("would get the login unencrypted, so nothing was sent; use https://")

func isLoopback(address *url.URL) bool {
	return strings.EqualFold(address.Hostname(), "localhost") || net.ParseIP(address.Hostname()).IsLoopback()
}

// New checks the configuration. It makes no request.
func New(config Config) (*Client, error) {
	base, err := ParseURL(config.URL)
	if err != nil {
		return nil, err
	}
	base.User = nil
	staysLocal := isLoopback(base) && (config.Proxy == nil || isLoopback(config.Proxy))
	if base.Scheme == "http" && !staysLocal && !config.Insecure && !config.AllowHTTP {
		return nil, fmt.Errorf("http://%s %w", base.Host, ErrPlainHTTP)
	}
	config.Concurrency = cmp.Or(config.Concurrency, 4)
	if config.Log == nil {
		config.Log = hclog.NewNullLogger()
	}
	transport, err := newTransport(config)
	if err != nil {
		return nil, err
	}
	var attempts http.RoundTripper = wholeReplies{transport, config.Timeout}
	if config.Rate > 0 {
		attempts = &paced{next: attempts, limit: config.Rate}
	}
	client := &Client{
		base:      base,
		config:    config,
		transport: transport,
		slots:     make(chan struct{}, config.Concurrency),
		http: &http.Client{
			Transport:     attempts,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	return client, client.acceptPinned()
}

// Host is the server's name and port, without credentials.
func (c *Client) Host() string { return strings.ToLower(c.base.Host) }

// Close drops idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Do sends the request. An error means that no whole reply arrived, so a write may
// or may not have landed. The caller judges the status.
func (c *Client) Do(ctx context.Context, request Request) (*Reply, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	path, _, _ := strings.Cut(request.Path, "?")
	label := request.Method + " " + cmp.Or(request.Label, path)

	attempt, err := retryablehttp.NewRequestWithContext(ctx, request.Method, c.base.String()+request.Path, request.Body)
	if err != nil {
		return nil, c.explain(label, err)
	}
	if request.Header != nil {
		attempt.Header = request.Header.Clone()
	}
	started := time.Now()
	response, err := c.retrier(request).Do(attempt)
	if err != nil {
		err = c.explain(label, err)
		c.show(ctx, Exchange{Method: request.Method, Path: path, Err: err})
		return nil, err
	}
	defer response.Body.Close()
	reply := replyOf(response)
	c.show(ctx, Exchange{Method: request.Method, Path: path, Reply: reply})
	c.config.Log.Debug(label, "status", reply.Status, "bytes", len(reply.Body), "took", time.Since(started))
	return reply, nil
}

// explain drops the URL that net/http puts in its errors, since a path may hold a secret.
func (c *Client) explain(label string, err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if untrusted(err) {
		return c.distrust(err)
	}
	return fmt.Errorf("%s on %s: %w", label, c.Host(), err)
}

func untrusted(err error) bool {
	_, ok := errors.AsType[*tls.CertificateVerificationError](err)
	return ok
}
