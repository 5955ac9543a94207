package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// InSync is the status of a device whose configuration Manager holds to be the one that it last sent.
const InSync = "In Sync"

const (
	routerInventory     = "/system/device/vedges"
	controllerInventory = "/system/device/controllers"
)

var inventories = []string{controllerInventory, routerInventory}

// Inventory is Manager's devices by chassis id. A later read updates each in place.
type Inventory map[string]*Device

// Device is a router or controller in Manager's inventory.
type Device struct {
	ID           string  `json:"uuid"`
	HostName     string  `json:"host-name"`
	SystemIP     string  `json:"deviceIP"`
	Type         string  `json:"deviceType"`
	Model        string  `json:"deviceModel"`
	TemplateID   string  `json:"templateId"`
	Mode         string  `json:"configOperationMode"`
	Status       string  `json:"configStatusMessage"`
	Reachability string  `json:"reachability"`
	ManagedBy    string  `json:"managed-by"`
	Site         text    `json:"site-id"`
	SiteName     string  `json:"site-name"`
	LastPush     PushLog `json:"templateApplyLog"`

	inventory string // the list that has it
}

// PushLog is a digest of the log of a device's last push. Its lines have times, so no two pushes share one.
type PushLog [sha256.Size]byte

// UnmarshalJSON keeps only the digest.
func (l *PushLog) UnmarshalJSON(log []byte) error {
	*l = sha256.Sum256(log)
	return nil
}

// text is a value that some releases send as a string, and others as a number.
type text string

func (t *text) UnmarshalJSON(value []byte) error {
	*t = text(gjson.ParseBytes(value).String())
	return nil
}

// Group is the configuration group that manages the device, or "".
func (d *Device) Group() string {
	if group, managed := strings.CutPrefix(d.ManagedBy, "Config-Group"); managed {
		return cmp.Or(strings.TrimSpace(group), "(unnamed)")
	}
	return ""
}

// IsManaged reports whether the device has a template or a configuration group.
func (d *Device) IsManaged() bool { return d.TemplateID != "" || d.Group() != "" }

// HasPushLog reports whether the inventory has the log of the device's last push.
func (d *Device) HasPushLog() bool { return d.LastPush != PushLog{} }

// Reachable reports whether Manager has a connection to the device.
func (d *Device) Reachable() bool { return d.Reachability == "reachable" }

// OutOfSync reports whether Manager itself holds the device's configuration to be out of date.
func (d *Device) OutOfSync() bool { return d.Status != "" && !strings.EqualFold(d.Status, InSync) }

// IsController tells a controller from a router.
func (d *Device) IsController() bool { return d.Type == "vsmart" }

// String names the device as people know it.
func (d *Device) String() string {
	if d.HostName == "" || d.HostName == "-" || d.HostName == d.ID {
		return d.ID
	}
	return d.HostName + " (" + d.ID + ")"
}

// ReadInventory adds every router and controller to an inventory, or updates it.
func (c *Client) ReadInventory(ctx context.Context, inventory Inventory) error {
	_, err := c.readDevices(ctx, inventory, inventories...)
	return err
}

// readDevices returns the ids that were listed.
func (c *Client) readDevices(ctx context.Context, inventory Inventory, paths ...string) (map[string]bool, error) {
	listed := map[string]bool{}
	for _, path := range paths {
		list, _, _ := strings.Cut(path, "?")
		rows, err := getRows(ctx, c, path, &c.devices, func(text []byte, d *Device) error { return rest.Unmarshal(text, d) })
		if err != nil {
			return nil, err
		}
		if len(listed) == 0 {
			listed = make(map[string]bool, len(rows))
		}
		for _, row := range rows {
			if row.ID == "" {
				return nil, oddReply(path, "a device has no uuid")
			}
			d := inventory[row.ID]
			if d == nil {
				d = &Device{}
				inventory[row.ID] = d
			}
			*d, listed[row.ID] = *row, true
			if d.inventory = list; d.Mode == "cli" {
				d.TemplateID = ""
			}
		}
	}
	return listed, nil
}

// RefreshInventory brings the lists that have the given devices up to date, or all if none is given.
func (c *Client) RefreshInventory(ctx context.Context, inventory Inventory, devices []*Device) error {
	paths := slices.DeleteFunc(slices.Clone(inventories), func(path string) bool {
		return len(devices) > 0 && !slices.ContainsFunc(devices, func(d *Device) bool { return d.inventory == path })
	})
	return RereadIfShort(func() (bool, error) {
		listed, err := c.readDevices(ctx, inventory, paths...)
		return !slices.ContainsFunc(devices, func(d *Device) bool { return !listed[d.ID] }), err
	}, oddReply("/system/device", "it lacks a device"))
}

// RefreshDevices brings the given devices up to date, and perhaps no other. Manager can list one router alone.
func (c *Client) RefreshDevices(ctx context.Context, inventory Inventory, devices []*Device) error {
	if len(devices) == 1 && devices[0].inventory == routerInventory {
		id := devices[0].ID
		if listed, err := c.readDevices(ctx, inventory, routerInventory+"?uuid="+url.QueryEscape(id)); listed[id] || err != nil {
			return err
		}
	}
	return c.RefreshInventory(ctx, inventory, devices)
}

// Nodes returns the uuids of Manager's own nodes, sorted. A login that may not see them gets none.
func (c *Client) Nodes(ctx context.Context) (uuids []string, err error) {
	list := func() ([]Device, error) { return getList[Device](ctx, c, controllerInventory+"?model=vmanage") }
	nodes, err := rowsWhere(list, func(d Device) bool { return d.Type == "vmanage" && d.ID != "" })
	for _, node := range nodes {
		uuids = append(uuids, node.ID)
	}
	slices.Sort(uuids)
	return uuids, err
}

// AttachedTo returns the ids of the devices that use a device template, sorted.
func (c *Client) AttachedTo(ctx context.Context, templateID string) ([]string, error) {
	devices, err := getList[Device](ctx, c, "/template/device/config/attached/"+url.PathEscape(templateID))
	var ids []string
	for _, d := range devices {
		ids = append(ids, d.ID)
	}
	slices.Sort(ids)
	return ids, err
}
