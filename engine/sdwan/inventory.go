package sdwan

import (
	"cmp"
	"context"
	"net/url"
	"slices"
)

const (
	inSync = "In Sync"

	routerInventory     = "/system/device/vedges"
	controllerInventory = "/system/device/controllers"
)

var inventories = []string{controllerInventory, routerInventory}

// device is a router or controller in Manager's inventory.
type device struct {
	ID           string  `json:"uuid"`
	HostName     string  `json:"host-name"`
	SystemIP     string  `json:"deviceIP"`
	Type         string  `json:"deviceType"`
	Model        string  `json:"deviceModel"`
	TemplateID   string  `json:"templateId"`
	Mode         string  `json:"configOperationMode"`
	Status       string  `json:"configStatusMessage"`
	Reachability string  `json:"reachability"`
	LastPush     pushLog `json:"templateApplyLog"`

	inventory string // the list that has it
}

// pushLog is a digest of the log of a device's last push. Its lines have times, so no two pushes share one.
type pushLog string

func (l *pushLog) UnmarshalJSON(log []byte) error {
	*l = pushLog(digest(string(log)))
	return nil
}

func (d *device) reachable() bool    { return d.Reachability == "reachable" }
func (d *device) isController() bool { return d.Type == "vsmart" }

// String names the device as people know it.
func (d *device) String() string {
	if d.HostName == "" || d.HostName == "-" || d.HostName == d.ID {
		return d.ID
	}
	return d.HostName + " (" + d.ID + ")"
}

// readInventory adds every device of some inventories to s.devices, or updates it in place, and returns the ids that were listed.
func (s *session) readInventory(ctx context.Context, paths ...string) (map[string]bool, error) {
	listed := map[string]bool{}
	for _, path := range paths {
		rows, err := getList[device](ctx, s.client, path)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if row.ID == "" {
				return nil, oddReply(path, "a device has no uuid")
			}
			if row.Mode == "cli" {
				row.TemplateID = ""
			}
			row.inventory = path
			known := cmp.Or(s.devices[row.ID], &device{})
			*known, s.devices[row.ID], listed[row.ID] = row, known, true
		}
	}
	return listed, nil
}

// refreshDevices brings the inventories that have the given devices up to date, or all if none is given.
func (s *session) refreshDevices(ctx context.Context, devices []*device) error {
	paths := slices.DeleteFunc(slices.Clone(inventories), func(path string) bool {
		return len(devices) > 0 && !slices.ContainsFunc(devices, func(d *device) bool { return d.inventory == path })
	})
	return twice(func() (bool, error) {
		listed, err := s.readInventory(ctx, paths...)
		return !slices.ContainsFunc(devices, func(d *device) bool { return !listed[d.ID] }), err
	}, oddReply("/system/device", "it lacks a device"))
}

// nodes returns the uuids of Manager's own nodes, sorted. A login that may not see them gets none.
func (c *client) nodes(ctx context.Context) (uuids []string, err error) {
	for range 2 { // The first list may be short.
		rows, err := getList[device](ctx, c, controllerInventory+"?model=vmanage")
		for _, row := range rows {
			if row.Type == "vmanage" && row.ID != "" {
				uuids = append(uuids, row.ID)
			}
		}
		if len(uuids) > 0 || err != nil {
			return slices.Sorted(slices.Values(uuids)), err
		}
	}
	return nil, nil
}

// attachedTo returns the ids of the devices that use a device template, sorted.
func (c *client) attachedTo(ctx context.Context, templateID string) ([]string, error) {
	devices, err := getList[device](ctx, c, "/template/device/config/attached/"+url.PathEscape(templateID))
	var ids []string
	for _, d := range devices {
		ids = append(ids, d.ID)
	}
	slices.Sort(ids)
	return ids, err
}

// twice repeats a read whose reply lacked something, then gives up with an error. Manager's
// lists carry no count, so that is the only way to tell a short one.
func twice(read func() (whole bool, err error), giveUp error) error {
	for range 2 {
		if whole, err := read(); whole || err != nil {
			return err
		}
	}
	return giveUp
}
