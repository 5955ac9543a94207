package main

import (
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/plugins/sdk"
)

func TestOnlyWritesOverHandEditsAreDenied(t *testing.T) {
	t.Parallel()
	for change, want := range map[string]string{
		`"action": "update", "changed": ["mtu"]`:                                                    "",
		`"action": "verify", "drift": true`:                                                         "",
		`"action": "update", "drift": true, "changed": ["descr"]`:                                   "",
		`"action": "update", "drift": true, "changed": ["descr", "mtu"], "before": {"mtu": "9000"}`: `would lose mtu "9000";`,
		`"action": "update", "adopts": true, "changed": ["mtu"], "before": {"mtu": "9000"}`:         `made by hand and would lose mtu "9000";`,
		`"action": "update", "adopts": true, "changed": ["mtu"], "before": {"mtu": ""}`:             "",
		`"action": "delete", "adopts": true, "replace": true`:                                       "would delete it",
		`"action": "delete", "drift": true`:                                                         "would delete it",
		`"action": "push", "drift": true`:                                                           "would push it",
		`"action": "create", "drift": true`:                                                         "deleted by hand",
	} {
		got := sdk.Check(check, `{"params": {"ignore_attributes": ["descr"]}, "plan": {"stages": [{"changes": [{`+change+`}]}]}}`)
		if (len(got) == 0) != (want == "") || len(got) > 0 && !strings.Contains(got[0].Message, want) {
			t.Errorf("%s: got %+v, want %q", change, got, want)
		}
	}
}
