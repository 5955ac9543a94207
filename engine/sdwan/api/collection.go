package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// List returns a collection's documents, which must not be changed. Manager's lists carry no count, so it may be short.
func (c *Client) List(ctx context.Context, collection string) ([]*Document, error) {
	path := listPath(collection)
	known, _ := c.documents.LoadOrStore(collection, &rest.Rows[Document]{})
	documents, err := getRows(ctx, c, path, known.(*rest.Rows[Document]), func(text []byte, d *Document) error {
		*d = ParseDocument(collection, slices.Clone(text))
		return nil
	})
	if slices.ContainsFunc(documents, func(d *Document) bool { return d.UUID == "" || d.Name == "" }) {
		return nil, oddReply(path, "a row has no id or no name")
	}
	return documents, err
}

// ShortList is the error for a collection's list that lacks what must be in it. The collection is "" for any.
func ShortList(collection, missing string) error {
	return oddReply("/"+cmp.Or(collection, "template"), "it lacks "+missing)
}

// Fetch reads the body that a list has left out.
func (c *Client) Fetch(ctx context.Context, d *Document) error {
	body, err := c.get(ctx, d.bodyPath())
	if err != nil {
		return err
	}
	if cmp.Or(gjson.GetBytes(body, "templateName").Str, gjson.GetBytes(body, "name").Str) != d.Name || !gjson.ValidBytes(body) {
		return oddReply(d.bodyPath(), "it is not "+d.Name)
	}
	d.setBody(body)
	return nil
}

// Reread returns a document as Manager has it now, or nil if it has gone.
func (c *Client) Reread(ctx context.Context, d *Document) (*Document, error) {
	if d.objectPath() == "" {
		return c.Find(ctx, d.Collection, func(now *Document) bool { return now.UUID == d.UUID })
	}
	body, err := c.get(ctx, d.objectPath())
	switch {
	case IsUnsupported(err), Refused(err, "Invalid Template Id", "Failed to find specified resource"):
		return nil, nil
	case err != nil:
		return nil, err
	}
	now := ParseDocument(d.Collection, body)
	if now.Name == "" || !gjson.ValidBytes(body) {
		return nil, oddReply(d.objectPath(), "it is not "+d.Name)
	}
	now.UUID = d.UUID
	now.setBody(body)
	return &now, nil
}

// Find returns the first document of a collection that matches, or nil.
func (c *Client) Find(ctx context.Context, collection string, matches func(*Document) bool) (*Document, error) {
	found, err := rowsWhere(func() ([]*Document, error) { return c.List(ctx, collection) }, matches)
	if len(found) == 0 {
		return nil, err
	}
	return new(*found[0]), nil
}

// Create adds a document to a collection.
func (c *Client) Create(ctx context.Context, collection string, body json.RawMessage) error {
	path := "/" + collection
	if collection == DeviceTemplates {
		path += "/feature"
	}
	_, err := c.write(ctx, http.MethodPost, path, body)
	return err
}

// Delete removes a document.
func (c *Client) Delete(ctx context.Context, d *Document) error {
	_, err := c.write(ctx, http.MethodDelete, d.path(), nil)
	return err
}
