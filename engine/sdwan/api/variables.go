package api

import (
	"context"
	"slices"

	"github.com/tidwall/gjson"
)

const inputPath = "/template/device/config/input"

// EditFlags say which template a request is about, and whether it means the staged edit.
type EditFlags struct {
	TemplateID   string `json:"templateId"`
	Edited       bool   `json:"isEdited"`
	MasterEdited bool   `json:"isMasterEdited"`
}

// Row is a device's values by property, with Manager's own csv- fields.
type Row map[string]string

// IsComplete reports whether Manager has every value that the device needs, even those that it does not show.
func (r Row) IsComplete() bool { return r["csv-status"] == "complete" }

// MarkComplete makes the row ready to be attached to a template.
func (r Row) MarkComplete(templateID string) {
	r["csv-templateId"], r["csv-status"], r["selected"] = templateID, "complete", "true"
}

// Column is a field of a device template that takes a value for each device.
type Column struct {
	Property, Title  string
	Optional, Secret bool
}

// Variables is the table of values of some devices under one device template.
type Variables struct {
	Columns []Column
	Rows    map[string]Row // by chassis id
}

// Variables reads the table in one request. It has a row for each of the devices.
func (c *Client) Variables(ctx context.Context, flags EditFlags, devices []*Device) (found Variables, err error) {
	body := struct {
		EditFlags
		IDs []string `json:"deviceIds"`
	}{EditFlags: flags}
	for _, d := range devices {
		body.IDs = append(body.IDs, d.ID)
	}
	err = RereadIfShort(func() (bool, error) {
		reply, err := c.ask(ctx, inputPath, body)
		found = ParseVariables(reply)
		return !slices.ContainsFunc(devices, func(d *Device) bool { return found.Rows[d.ID] == nil }), err
	}, oddReply(inputPath, "it lacks a device"))
	return found, err
}

// ParseVariables reads Manager's reply. One that is not whole gives no rows.
func ParseVariables(reply []byte) Variables {
	header := gjson.GetBytes(reply, "header.columns")
	if !header.IsArray() || !gjson.ValidBytes(reply) {
		return Variables{}
	}
	found := Variables{Rows: map[string]Row{}}
	for _, column := range header.Array() {
		if column.Get("editable").Bool() {
			found.Columns = append(found.Columns, Column{
				Property: column.Get("property").Str, Title: column.Get("title").Str,
				Optional: column.Get("optional").Bool(), Secret: column.Get("dataType").Str == "passphrase",
			})
		}
	}
	for _, listed := range gjson.GetBytes(reply, "data").ForEach {
		values := Row{}
		for property, value := range listed.ForEach {
			values[property.Str] = value.String()
		}
		found.Rows[values["csv-deviceId"]] = values
	}
	return found
}
