package api

import (
	"context"
	"net/url"
	"strings"
)

const previewPath = "/template/device/config/config"

// ConfigForm is one of the forms in which Manager keeps a configuration.
type ConfigForm string

// The forms, by Manager's names for them.
const (
	RFS ConfigForm = "RFS"
	CFS ConfigForm = "CFS"
)

// Preview returns the configuration that Manager would render from a template and a device's values.
func (c *Client) Preview(ctx context.Context, flags EditFlags, row Row) (string, error) {
	body := struct {
		EditFlags
		Row    Row  `json:"device"`
		Native bool `json:"isRFSRequired"`
	}{flags, row, true}
	reply, err := c.ask(ctx, previewPath, body)
	if err == nil && strings.TrimSpace(string(reply)) == "" {
		err = oddReply(previewPath, "it is empty")
	}
	return string(reply), err
}

// AttachedConfig returns the configuration that Manager last pushed to a device.
func (c *Client) AttachedConfig(ctx context.Context, d *Device, form ConfigForm) (string, error) {
	path := "/template/config/attached/" + url.PathEscape(d.ID) + "?type=" + string(form)
	reply, err := getJSON[struct{ Config *string }](ctx, c, path)
	if err != nil {
		return "", err
	}
	if reply.Config == nil {
		return "", oddReply(path, "it holds no configuration")
	}
	return *reply.Config, nil
}
