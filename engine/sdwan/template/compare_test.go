package template

import (
	"regexp"
	"testing"
)

func TestNormaliseKeepsWordsAndOrder(t *testing.T) {
	t.Parallel()
	got := normalise("! comment\r\nsystem\r\n\thost-name   r1 \r\n ztp-status success\n\n uptime 5\n!\n permit b\n permit a", []*regexp.Regexp{regexp.MustCompile(`^uptime `)})
	if want := "system\nhost-name r1\npermit b\npermit a\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
