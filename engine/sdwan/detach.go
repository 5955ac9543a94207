package sdwan

import (
	"context"
	"errors"

	"github.com/nacconverge/nacconverge/engine"
)

// detach puts routers in CLI mode.
func (s *session) detach(ctx context.Context, journal *engine.Journal, changes []*engine.Change) error {
	devices := make([]*device, len(changes))
	for i, c := range changes {
		devices[i] = s.devices[c.Key]
	}
	if err := s.recheckDetaches(ctx, journal, changes, devices); err != nil {
		return err
	}
	failures, err := s.client.detach(ctx, devices)
	if err != nil {
		return err
	}
	if err := s.refreshDevices(ctx, devices); err != nil {
		return err
	}
	var halt error
	for i, d := range devices {
		if d.TemplateID != "" {
			halt = failed(journal, changes[i], errors.Join(errors.New("it is still attached"), failures[d]))
			continue
		}
		journal.Remember(d.ID, nil)
		journal.Verified(changes[i])
	}
	return halt
}

func (s *session) recheckDetaches(ctx context.Context, journal *engine.Journal, changes []*engine.Change, devices []*device) error {
	if err := s.refreshDevices(ctx, devices); err != nil {
		return err
	}
	var moved []string
	for _, d := range devices {
		moved = append(moved, s.misplaced(d, "")...)
	}
	if len(moved) > 0 {
		return engine.Moved(moved...)
	}
	if err := s.recheckRouters(ctx, journal, changes); err != nil {
		return err
	}
	return s.lastLookAt(ctx, devices)
}

// detach sends one request for those of the devices that are still attached.
func (c *client) detach(ctx context.Context, devices []*device) (map[*device]error, error) {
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
