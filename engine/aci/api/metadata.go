package api

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/internal/usercache"
)

// Metadata lists every class of a release, with its properties if it is configuration.
type Metadata map[string][]string

// Version returns APIC's, such as 6.1(4h), or "" if the login may not read it.
func (c *Client) Version(ctx context.Context) string {
	c.readVersion.Do(func() {
		if c.version = c.Grant().Version; c.version != "" {
			return
		}
		if running, _ := c.Class(ctx, "firmwareCtrlrRunning"); len(running) > 0 {
			c.version = running[0].Attributes.Get("version")
		}
	})
	return c.version
}

// Metadata returns what APIC says that its release has, or nil if it does not say. It is large, so it is asked for once and cached.
func (c *Client) Metadata(ctx context.Context) Metadata {
	c.readMetadata.Do(func() {
		file := c.metadataFile(ctx)
		if cached, err := os.ReadFile(file); err == nil && json.Unmarshal(cached, &c.metadata) == nil && c.metadata.plausible() {
			return
		}
		c.metadata = c.downloadMetadata(ctx)
		// A cache that cannot be written only costs time.
		if text, err := json.Marshal(c.metadata); err == nil && c.metadata != nil && file != "" {
			_ = os.WriteFile(file, text, 0o600)
		}
	})
	return c.metadata
}

func (m Metadata) plausible() bool { return slices.Contains(m["fvTenant"], "name") }

// metadataFile belongs to one release of one fabric, so that no other server can plant what it holds.
func (c *Client) metadataFile(ctx context.Context) string {
	folder := cacheFolder(c.cacheDir, c.rest.Host())
	if folder == "" || c.Version(ctx) == "" {
		return ""
	}
	key := sha256.Sum256([]byte(strings.Join(append(c.Identity(), c.Version(ctx)), "\n")))
	return filepath.Join(folder, fmt.Sprintf("%x.json", key[:16]))
}

// cacheFolder is "" for a simulator or a tunnel on this machine, whose address does not last, unless a folder is named.
func cacheFolder(named, host string) string {
	if named == "" && net.ParseIP((&url.URL{Host: host}).Hostname()).IsLoopback() {
		return ""
	}
	return usercache.Folder(named, "apic-metadata-1")
}

func (c *Client) downloadMetadata(ctx context.Context) Metadata {
	body, _ := c.document(ctx, rest.Request{Path: "/acimeta/aci-meta.json", Once: true})
	metadata := Metadata{}
	for name, class := range body.Get("classes").ForEach {
		metadata[name.Str] = nil
		if class.Get("isConfigurable").Bool() {
			for property := range class.Get("properties").ForEach {
				metadata[name.Str] = append(metadata[name.Str], property.Str)
			}
		}
	}
	if !metadata.plausible() {
		return nil
	}
	return metadata
}

// ErrNotServed means that APIC has no such file of metadata.
var ErrNotServed = errors.New("APIC does not serve this metadata")

// document reads a file that APIC serves with no login.
func (c *Client) document(ctx context.Context, request rest.Request) (gjson.Result, error) {
	request.Method, request.Final = http.MethodGet, func(reply *rest.Reply) bool { return reply.Status < http.StatusTooManyRequests }
	reply, err := c.rest.Do(ctx, request)
	switch {
	case err != nil:
		return gjson.Result{}, err
	case reply.Status >= http.StatusTooManyRequests:
		return gjson.Result{}, fmt.Errorf("APIC answered %d", reply.Status)
	case reply.Status != http.StatusOK || !gjson.ValidBytes(reply.Body):
		return gjson.Result{}, ErrNotServed
	}
	return gjson.ParseBytes(reply.Body), nil
}

// ClassMetadata is what APIC says of one class.
type ClassMetadata struct {
	RN string `json:"rnFormat"`
	// Deletable is always, never or derived.
	Deletable  string                      `json:"isCreatableDeletable"`
	Properties map[string]PropertyMetadata `json:"properties"`
}

// PropertyMetadata is what APIC says of one property.
type PropertyMetadata struct {
	Configurable bool `json:"isConfigurable"`
	Naming       bool `json:"isNaming"`
	CreateOnly   bool `json:"createOnly"`
	Secure       bool `json:"secure"`
	// Default is text or a number.
	Default   any        `json:"default"`
	Constants []Constant `json:"validValues"`
}

// Constant is a value that has a name.
type Constant struct {
	Name  string `json:"localName"`
	Value string `json:"value"`
}

// Describe reads one class's metadata.
func (c *Client) Describe(ctx context.Context, class string) (*ClassMetadata, error) {
	split := max(strings.IndexFunc(class, unicode.IsUpper), 0)
	body, err := c.document(ctx, rest.Request{Path: "/doc/jsonmeta/" + class[:split] + "/" + class[split:] + ".json"})
	if err != nil {
		return nil, err
	}
	described := &ClassMetadata{}
	if json.Unmarshal([]byte(body.Get("*").Raw), described) != nil {
		return nil, ErrNotServed
	}
	return described, nil
}
