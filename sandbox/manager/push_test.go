package manager_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nacconverge/nacconverge/sandbox/manager"
)

func TestEditOfAnAttachedTemplateIsStagedAndLocks(t *testing.T) {
	t.Parallel()
	for _, keeps := range []bool{false, true} {
		u, shared := twoRouters(t, manager.Options{UnlockKeepsEdit: keeps, HideStagedEdit: keeps})
		edit := u.must("PUT", shared, system("new"))
		equal(t, "affected", edit.Get("masterTemplatesAffected.#").Int(), 2)
		equal(t, "stored before a push", u.storesEdit(), false)
		staged := u.must("GET", "/template/feature/object/"+u.ID("feature", "system"), nil).Get("editedTemplateDefinition.location.vipValue")
		equal(t, "staged edit shows", staged.Str == "new", !keeps)
		u.refused("PUT", shared, system("newer"), "Template locked in edit mode.")
		u.refused("POST", attachPath, u.attachment(false, "a"), "Template locked in edit mode.")

		u.must("PUT", "/template/lock/"+edit.Get("processId").Str, nil)
		u.must("DELETE", "/template/lock/"+edit.Get("processId").Str, nil)
		equal(t, "locks", len(u.Locks()), 0)
		equal(t, "stored after unlocking", u.storesEdit(), keeps)
	}
}

func TestEditLapsesWithItsLease(t *testing.T) {
	t.Parallel()
	u, shared := twoRouters(t, manager.Options{LockLease: time.Nanosecond})
	u.must("PUT", shared, system("new"))
	u.refused("POST", attachPath, u.attachment(true, "a", "b"), "Template edit request has expired")
}

func TestPartialPushLeavesTheRestInSyncOnTheOldConfiguration(t *testing.T) {
	t.Parallel()
	u, shared := twoRouters(t, manager.Options{})
	u.must("PUT", shared, system("new"))
	u.run(attachPath, u.attachment(true, "a"))
	u.refused("POST", attachPath, u.attachment(true, "b"), "Template edit request has expired")
	equal(t, "status", u.Device("b").Status, "In Sync")
	equal(t, "stale", u.runs("b", "old") && u.storesEdit(), true)

	u.run(attachPath, u.attachment(false, "b"))
	equal(t, "repaired", u.runs("b", "new"), true)
}

func TestPartialPushMayKeepTheEditOpenOrBeRefused(t *testing.T) {
	t.Parallel()
	u, shared := twoRouters(t, manager.Options{PartialPush: manager.PartialKeepsEditOpen})
	u.must("PUT", shared, system("new"))
	u.run(attachPath, u.attachment(true, "a"))
	equal(t, "locks after one", len(u.Locks()), 1)
	u.run(attachPath, u.attachment(true, "b"))
	equal(t, "locks after both", len(u.Locks()), 0)

	u, shared = twoRouters(t, manager.Options{PartialPush: manager.PartialIsRefused})
	u.must("PUT", shared, system("new"))
	u.refused("POST", attachPath, u.attachment(true, "a"), "every device")
}

func TestFailedPushStoresDropsOrKeepsTheEdit(t *testing.T) {
	t.Parallel()
	for _, fate := range []manager.FailedPush{manager.FailureStoresEdit, manager.FailureRollsEditBack, manager.FailureKeepsLock} {
		u, shared := twoRouters(t, manager.Options{FailedPush: fate})
		u.SetMishap("b", manager.RollsBack)
		u.must("PUT", shared, system("new"))
		task := u.run(attachPath, u.attachment(true, "a", "b"))
		equal(t, "rows", task.Get("data.#.statusId").Raw, `["success","failure"]`)
		equal(t, "summary", task.Get("summary.status").Str, "done")
		equal(t, "stored", u.storesEdit(), fate == manager.FailureStoresEdit)
		equal(t, "locked", len(u.Locks()) > 0, fate == manager.FailureKeepsLock)
	}
}

func TestTasksEndInEachFalseSuccess(t *testing.T) {
	t.Parallel()
	u, _ := twoRouters(t, manager.Options{})
	u.SetMishap("a", manager.Offline)
	u.SetMishap("b", manager.Busy)
	task := u.run(attachPath, u.attachment(false, "a", "b"))
	equal(t, "rows", task.Get("data.#.statusId").Raw, `["success_scheduled"]`)
	equal(t, "skipped", strings.Contains(task.Get("validation.activity").Raw, "operation is already in progress"), true)

	u.SpoilNextTask(manager.FailsValidation)
	task = u.run(attachPath, u.attachment(false, "a"))
	equal(t, "done and empty", task.Get("[summary.status,data]").Raw, `["done",[]]`)

	u.SpoilNextTask(manager.NeverEnds)
	equal(t, "endless", u.run(attachPath, u.attachment(false, "a")).Get("summary.status").Str, "in_progress")
	equal(t, "running", u.must("GET", "/device/action/status/tasks", nil).Get("runningTasks.#").Int(), 1)
}

func TestTaskTakesSeveralPolls(t *testing.T) {
	t.Parallel()
	u, _ := twoRouters(t, manager.Options{TaskPolls: 2})
	status := "/device/action/status/" + u.must("POST", attachPath, u.attachment(false, "a")).Get("id").Str
	for _, want := range []string{"in_progress", "in_progress", "done"} {
		equal(t, "status", u.must("GET", status, nil).Get("summary.status").Str, want)
	}
}

func TestScheduledPushArrivesOrIsLost(t *testing.T) {
	t.Parallel()
	for _, lost := range []bool{false, true} {
		u, shared := twoRouters(t, manager.Options{ScheduledPushIsLost: lost})
		u.SetMishap("b", manager.Offline)
		u.must("PUT", shared, system("new"))
		u.run(attachPath, u.attachment(true, "a", "b"))
		u.refused("GET", "/template/config/running/b", nil, "not reachable")
		u.SetMishap("b", manager.Healthy)
		equal(t, "delivered", u.runs("b", "new"), !lost)
	}
}

func TestRowWithoutPriorityOrderFailsOnlyAtAttach(t *testing.T) {
	t.Parallel()
	u := logIn(t, manager.New(manager.Options{}))
	tree := object{"vipObjectType": "tree", "vipType": "constant", "vipValue": []object{{"address": constant("10.0.0.1")}}}
	u.deviceTemplate("a", u.must("POST", "/template/feature", feature("x", object{"peer": tree})).Get("templateId").Str)
	equal(t, "row", u.run(attachPath, u.attachment(false, "a")).Get("data.0.statusId").Str, "failure")
}

func TestStoredConfigurationDiffersHarmlesslyFromThePreview(t *testing.T) {
	t.Parallel()
	u, _ := twoRouters(t, manager.Options{})
	preview := u.send("POST", "/template/device/config/config", object{"templateId": u.ID("device", "a"), "device": object{"csv-deviceId": "a"}, "isRFSRequired": true})
	equal(t, "preview", preview.Body.String(), "!\nsystem\n host-name a\n location old\n")
	equal(t, "stored", u.must("GET", "/template/config/attached/a?type=RFS", nil).Get("config").Str,
		"no config\r\nconfig\r\n personality vedge\r\n device-model vedge-C8000V\r\n chassis-number a\r\nlicense udi pid vedge-C8000V sn 9E8B7BE43\r\n"+
			"system \n   host-name a \n   location old\n   ztp-status success\r\n!\r\n")
}

func TestActivePolicyReachesControllersThroughTheirTemplates(t *testing.T) {
	t.Parallel()
	u := logIn(t, manager.New(manager.Options{}))
	u.AddController("hub")
	sites := func(id string) object {
		return object{"name": "sites", "type": "site", "entries": []object{{"siteId": id}}}
	}
	list := u.must("POST", "/template/policy/list/site", sites("100")).Get("listId").Str
	policy := object{"policyName": "central", "policyType": "feature", "policyDefinition": object{"siteLists": []string{list}}}
	u.must("POST", "/template/policy/vsmart", policy)
	id := u.ID("policy/vsmart", "central")
	u.run("/template/policy/vsmart/activate/"+id, object{})
	equal(t, "active", u.ActivePolicy(), "central")

	template := u.must("PUT", "/template/policy/list/site/"+list, sites("200")).Get("masterTemplatesAffected.0").Str
	u.refused("PUT", "/template/policy/vsmart/"+id, policy, "Failed to acquire lock")
	push := object{"deviceTemplateList": []object{{"templateId": template, "isEdited": true, "device": []object{{"csv-deviceId": "hub"}}}}}
	u.refused("POST", attachPath, push, "Wrong call")
	u.run("/template/device/config/attachcli", push)
	equal(t, "list on the controller", strings.Contains(u.Device("hub").Running, "siteId 200"), true)

	equal(t, "reply to an edit of the policy", u.must("PUT", "/template/policy/vsmart/"+id, policy).IsArray(), true)
	u.run("/template/policy/vsmart/activate/"+id, object{"isEdited": true})
	u.run("/template/policy/vsmart/deactivate/"+id, object{})
	equal(t, "after deactivation", u.Device("hub").Running, " system\n  host-name hub\n")
}

func TestDetachKeepsTheRunningConfiguration(t *testing.T) {
	t.Parallel()
	u, _ := twoRouters(t, manager.Options{})
	u.run("/template/config/device/mode/cli", object{"deviceType": "vedge", "devices": []object{{"deviceId": "a"}}})
	equal(t, "detached", u.Device("a").Template, "")
	equal(t, "still configured", u.runs("a", "old"), true)
	equal(t, "the other router", u.Device("b").Template, "b")
}
