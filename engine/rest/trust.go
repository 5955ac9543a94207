package rest

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"
)

// A certificate that names no host, as a controller's own often does, can pass no check of its name.
// Such a one is trusted if the CA file holds that very certificate, which pins it.

func namesNoHost(certificate *x509.Certificate) bool {
	return len(certificate.DNSNames)+len(certificate.IPAddresses) == 0
}

// refusedCertificate returns the server's certificate, if an error is about it.
func refusedCertificate(err error) *x509.Certificate {
	if refusal, ok := errors.AsType[*tls.CertificateVerificationError](err); ok && len(refusal.UnverifiedCertificates) > 0 {
		return refusal.UnverifiedCertificates[0]
	}
	return nil
}

// distrust words a failed check of a certificate, with the step that would mend it.
func (c *Client) distrust(err error) error {
	advice := "give its CA with --ca-file or CONVERGE_CA_FILE"
	switch certificate := refusedCertificate(err); {
	case certificate != nil && namesNoHost(certificate):
		advice = fmt.Sprintf("it names no host, so no CA can vouch for it; to pin it, save the certificate itself in a PEM file, "+
			"check on the server that its SHA-256 fingerprint is %X, and give that file with --ca-file", sha256.Sum256(certificate.Raw))
	case errors.As(err, new(x509.HostnameError)):
		advice = "use one of its names in the URL"
	case errors.As(err, new(x509.CertificateInvalidError)):
		advice = "renew or replace it on the server"
	case c.config.CAFile != "":
		advice = c.config.CAFile + " does not hold the CA that signed it"
	}
	return fmt.Errorf("the certificate of %s is not trusted (%w): %s", c.Host(), err, advice)
}

// acceptPinned lets the client talk to a server whose certificate is pinned.
func (c *Client) acceptPinned() error {
	if c.config.CAFile == "" {
		return nil
	}
	text, err := os.ReadFile(c.config.CAFile)
	p := &pinning{checked: c.http.Transport}
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil && namesNoHost(certificate) {
			p.pins = append(p.pins, certificate)
		}
	}
	if p.pins == nil {
		return err
	}
	exact := c.transport.Clone()
	exact.TLSClientConfig.InsecureSkipVerify = true
	exact.TLSClientConfig.VerifyConnection = func(state tls.ConnectionState) error {
		if p.isPinned(state.PeerCertificates[0]) {
			return nil
		}
		return &tls.CertificateVerificationError{UnverifiedCertificates: state.PeerCertificates, Err: errors.New("it is not the pinned one")}
	}
	if p.pinned = (wholeReplies{exact, c.config.Timeout}); c.config.Rate > 0 {
		p.pinned = &paced{next: p.pinned, limit: c.config.Rate}
	}
	c.http.Transport = p
	return nil
}

// pinning checks certificates as usual, and turns to the pins for a host that shows one of them.
type pinning struct {
	checked, pinned http.RoundTripper
	pins            []*x509.Certificate
	hosts           sync.Map
}

func (p *pinning) isPinned(certificate *x509.Certificate) bool {
	return certificate != nil && slices.ContainsFunc(p.pins, certificate.Equal)
}

func (p *pinning) RoundTrip(request *http.Request) (*http.Response, error) {
	if _, known := p.hosts.Load(request.URL.Host); known {
		return p.pinned.RoundTrip(request)
	}
	response, err := p.checked.RoundTrip(request)
	if !p.isPinned(refusedCertificate(err)) {
		return response, err
	}
	p.hosts.Store(request.URL.Host, true)
	if request, err = rewound(request); err != nil {
		return nil, err
	}
	return p.pinned.RoundTrip(request)
}

// rewound copies a request that was never sent, with its whole body.
func rewound(request *http.Request) (again *http.Request, err error) {
	if again = request.Clone(request.Context()); request.GetBody != nil {
		again.Body, err = request.GetBody()
	}
	return again, err
}
