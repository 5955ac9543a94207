package sdwan_test

import (
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/manager"
)

func TestRoutersThatLackTheSameEditShareOneDiff(t *testing.T) {
	t.Parallel()
	o := twelveRouters(t, manager.Options{})
	other := o.otherTool()
	other.attachEach(other.editFeature("system", `"vipValue":10`, `"vipValue":20`)[:2])
	text := o.Run("plan").Exits(0).Says("push 10 routers, each with the same change").Stdout
	if strings.Count(text, "+idle-timeout 20") != 1 {
		t.Errorf("the diff is not shown exactly once:\n%s", text)
	}
}
