package api

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/recordings"
)

func TestOnlyASuccessRowCountsInRecordedTasks(t *testing.T) {
	t.Parallel()
	d := &Device{ID: "dev-uuid", Reachability: "reachable"}
	for name, want := range map[string]string{
		"success": "", "no-validation": "", "done-empty-data": "the task skipped it", "validation-failure": "the task failed validation",
	} {
		data, err := os.ReadFile(recordings.Path(t, "captures/sdwan/task-status", "reboot-"+name+".json"))
		if err != nil {
			t.Fatal(err)
		}
		var reply task
		if err := json.Unmarshal(data, &reply); err != nil {
			t.Fatal(err)
		}
		if got := reply.outcomes([]*Device{d})[d]; (got == nil) != (want == "") || got != nil && !strings.HasPrefix(got.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, got, want)
		}
	}
}
