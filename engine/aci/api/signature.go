package api

import (
	"context"
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// signer signs each request with a local user's key, in place of a login.
type signer struct {
	client        *rest.Client
	certificateDN string
	key           *rsa.PrivateKey
}

// newSigner takes the key as PEM text or as a file's path. Errors never quote it.
func newSigner(client *rest.Client, user, certificate, key string) (*signer, error) {
	if certificate == "" {
		return nil, errors.New("ACI_PRIVATE_KEY needs ACI_CERT_NAME, the certificate's name on APIC")
	}
	pem := []byte(key)
	if !strings.Contains(key, "-----BEGIN") {
		var err error
		if pem, err = os.ReadFile(key); err != nil {
			return nil, errors.New("ACI_PRIVATE_KEY is neither PEM text nor a readable file")
		}
	}
	parsed, _ := ssh.ParseRawPrivateKey(pem)
	private, ok := parsed.(*rsa.PrivateKey)
	if !ok {
		return nil, errors.New("ACI_PRIVATE_KEY must hold an RSA key in PEM form, without a passphrase")
	}
	return &signer{client, fmt.Sprintf("uni/userext/user-%s/usercert-%s", user, certificate), private}, nil
}

func (s *signer) header(_ context.Context, request rest.Request) (http.Header, error) {
	digest := sha256.Sum256(append([]byte(request.Method+request.Path), request.Body...))
	signature, err := rsa.SignPKCS1v15(nil, s.key, crypto.SHA256, digest[:])
	return headerWith("APIC-Request-Signature=" + base64.StdEncoding.EncodeToString(signature) +
		"; APIC-Certificate-Algorithm=v1.0; APIC-Certificate-Fingerprint=fingerprint; APIC-Certificate-DN=" + s.certificateDN), err
}

func (s *signer) Do(ctx context.Context, request rest.Request) (reply *rest.Reply, err error) {
	if request.Header, err = s.header(ctx, request); err != nil {
		return nil, err
	}
	return s.client.Do(ctx, request)
}
