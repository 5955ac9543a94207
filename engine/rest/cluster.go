package rest

import (
	"errors"
	"net"
	"net/http"
	"sync/atomic"
)

// FailOverTo names further members of the server's cluster. Call it before the first request.
func (c *Client) FailOverTo(addresses ...string) error {
	members := &cluster{next: c.http.Transport, hosts: []string{c.base.Host}}
	for _, address := range addresses {
		config := c.config
		config.URL = address
		member, err := New(config)
		if err != nil {
			return err
		}
		if member.base.Scheme != c.base.Scheme || member.base.Path != c.base.Path {
			return errors.New("the addresses of a cluster may differ only in host and port")
		}
		members.hosts = append(members.hosts, member.base.Host)
	}
	if len(members.hosts) > 1 {
		c.http.Transport = members
	}
	return nil
}

// cluster sends each attempt to one member, and stays with that member until it fails.
type cluster struct {
	next  http.RoundTripper
	hosts []string
	turn  atomic.Int64
}

// RoundTrip itself tries another member only if no connection was made. Whether anything else may be sent again is the caller's to say.
func (c *cluster) RoundTrip(request *http.Request) (response *http.Response, err error) {
	for range c.hosts {
		turn := c.turn.Load()
		if request, err = rewound(request); err != nil {
			return nil, err
		}
		request.URL.Host, request.Host = c.hosts[int(turn)%len(c.hosts)], ""
		response, err = c.next.RoundTrip(request)
		if request.Context().Err() != nil || untrusted(err) || err == nil && response.StatusCode < http.StatusBadGateway {
			break
		}
		c.turn.CompareAndSwap(turn, turn+1)
		if failure, ok := errors.AsType[*net.OpError](err); !ok || failure.Op != "dial" {
			break
		}
	}
	return response, err
}
