package api

import (
	"context"
	"net/url"
	"slices"
)

// BatchSize is how many devices go in one request where they need not all, as in Cisco's Sastre.
const BatchSize = 200

// Attachment is a device template with the values of the devices that are to get it.
type Attachment struct {
	EditFlags
	Rows []Row `json:"device"`
	// EndsDraft is sent as false, as Cisco's provider sends it.
	EndsDraft bool `json:"isDraftDisabled"`
	// CLI is set for a template that is plain configuration.
	CLI bool `json:"-"`
}

// Attach pushes templates to devices in one request, and waits for its task.
func (c *Client) Attach(ctx context.Context, attachments []Attachment, devices []*Device) (Failures, error) {
	return c.runTask(ctx, attachPath(attachments), map[string]any{"deviceTemplateList": attachments}, devices)
}

// attachPath is the call for device templates made of feature templates, for CLI ones, or for a mix.
func attachPath(attachments []Attachment) string {
	switch {
	case !slices.ContainsFunc(attachments, func(a Attachment) bool { return a.CLI }):
		return "/template/device/config/attachfeature"
	case !slices.ContainsFunc(attachments, func(a Attachment) bool { return !a.CLI }):
		return "/template/device/config/attachcli"
	}
	return "/template/device/config/attachment"
}

// Detach sends one request for those of the devices that are still attached.
func (c *Client) Detach(ctx context.Context, devices []*Device) (Failures, error) {
	type named struct {
		ID       string `json:"deviceId"`
		SystemIP string `json:"deviceIP"`
	}
	var list []named
	for _, d := range devices {
		if d.TemplateID != "" {
			list = append(list, named{d.ID, d.SystemIP})
		}
	}
	if len(list) == 0 {
		return nil, nil
	}
	return c.runTask(ctx, "/template/config/device/mode/cli", map[string]any{"deviceType": "vedge", "devices": list}, devices)
}

// Activate puts a centralized policy in force on all controllers. With edited, it pushes the policy's open edit.
func (c *Client) Activate(ctx context.Context, uuid string, edited bool, controllers []*Device) (Failures, error) {
	body := struct {
		Edited bool `json:"isEdited,omitempty"`
	}{edited}
	return c.runTask(ctx, "/"+CentralizedPolicies+"/activate/"+url.PathEscape(uuid)+"?confirm=true", body, controllers)
}

// Deactivate takes a centralized policy out of force.
func (c *Client) Deactivate(ctx context.Context, uuid string, controllers []*Device) (Failures, error) {
	return c.runTask(ctx, "/"+CentralizedPolicies+"/deactivate/"+url.PathEscape(uuid), struct{}{}, controllers)
}
