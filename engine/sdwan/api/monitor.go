package api

import (
	"context"
	"strconv"
)

// Health is what Manager's monitoring says of a device. Its counts are text, and "--" for a device that is down.
type Health struct {
	ID           string `json:"uuid"`
	Reachability string `json:"reachability"`
	Control      text   `json:"controlConnections"`
	BFD          text   `json:"bfdSessions"`
	BFDUp        text   `json:"bfdSessionsUp"`
}

// Count reads one of the counts. It is 0 for anything but a number.
func (t text) Count() int {
	count, _ := strconv.Atoi(string(t))
	return count
}

// Health reads, in one request, every device that has ever connected. The result is by chassis id.
func (c *Client) Health(ctx context.Context) (map[string]Health, error) {
	rows, err := getList[Health](ctx, c, "/device")
	all := make(map[string]Health, len(rows))
	for _, row := range rows {
		all[row.ID] = row
	}
	return all, err
}
