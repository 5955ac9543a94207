package gitlab_test

import (
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/sandbox/gitlab"
)

func TestConsentCoversOnlyWhatTheSavedPlanShowed(t *testing.T) {
	p := newProject(t)
	p.Converge()
	p.Model(strings.TrimSuffix(prod, lab))
	p.Run("plan", "--out", "plan.json").Exits(0)
	p.writesNothing("apply", "--plan", "plan.json").Exits(4).Says("traffic")
	p.Run("consent", "plan.json", "--out", "consented/plan.json").Exits(0).Says("Consent is given for traffic")

	p.byHand("uni/tn-lab", "descr", "now in use")
	p.writesNothing("apply", "--plan", "consented/plan.json").Exits(4)
	p.byHand("uni/tn-lab", "descr", "")
	p.Run("apply", "--plan", "consented/plan.json", "--reports", "reports").Exits(0)
	says(t, p.Read("reports/record.json"), "guard=traffic")

	p.Run("plan", "--detailed-exitcode", "--out", "plan.json").Exits(0)
	p.Run("consent", "plan.json", "--out", "plan.json").Exits(0).Says("needs no consent")
}

func TestConsentLiftsNoGuardThatProtectsOthers(t *testing.T) {
	p := newProject(t)
	p.Converge()
	p.byHand("uni/tn-lab/ctx-theirs")
	p.Model(strings.TrimSuffix(prod, lab))
	p.Run("plan", "--out", "plan.json")
	p.Run("consent", "plan.json", "--out", "consented.json").Exits(4).Omits("Consent is given")
}

func TestNoteIsFoundBeyondAShortPage(t *testing.T) {
	p := newProject(t).inJob()
	p.Env["CI_MERGE_REQUEST_IID"], p.Env["CONVERGE_GITLAB_TOKEN"] = gitlab.MergeRequest, gitlab.AccessToken
	for range 150 {
		p.gitlab.MentionElsewhere()
	}
	p.Run("plan", "--note").Exits(0)
	p.Run("plan", "--note").Exits(0)
	if notes := len(p.gitlab.Notes()); notes != 151 {
		t.Errorf("there are %d notes, want 151", notes)
	}
}
