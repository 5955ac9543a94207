package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/tidwall/gjson"
)

// List returns a collection's documents. Manager's lists carry no count, so it may be short.
func (c *Client) List(ctx context.Context, collection string) ([]Document, error) {
	path := listPath(collection)
	rows, err := getList[json.RawMessage](ctx, c, path)
	documents := make([]Document, len(rows))
	for i, row := range rows {
		if documents[i] = ParseDocument(collection, row); documents[i].UUID == "" || documents[i].Name == "" {
			return nil, oddReply(path, "a row has no id or no name")
		}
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
	for range 2 { // The first list may be short.
		rows, err := getList[json.RawMessage](ctx, c, listPath(collection))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if d := ParseDocument(collection, row); matches(&d) {
				return &d, nil
			}
		}
	}
	return nil, nil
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
