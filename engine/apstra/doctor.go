package apstra

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

var newestVersion = api.Version{Major: 6, Minor: 2}

// finding is a verdict with what was seen. It holds no name or address.
type finding struct {
	verdict engine.Verdict
	detail  string
}

func passes(detail string) finding { return finding{engine.Pass, detail} }

func fails(detail string) finding { return finding{engine.Fail, detail} }

func unknown(detail string) finding { return finding{engine.NotCheckable, detail} }

// examination is one question, with what to do if it does not pass.
type examination struct {
	name, advice string
	ask          func(context.Context, *blueprint) (finding, error)
}

// Examine implements engine.Examiner.
func (s *session) Examine(ctx context.Context) []engine.Check {
	var checks []engine.Check
	note := func(name, advice string, found finding, err error) {
		check := engine.Check{Name: name, Verdict: found.verdict, Detail: found.detail, Shareable: err == nil}
		if err != nil {
			check.Verdict, check.Detail = engine.Fail, err.Error()
		}
		if check.Verdict != engine.Pass {
			check.Advice = advice
		}
		checks = append(checks, check)
	}
	version := passes("Apstra " + s.version.String())
	if newestVersion.Before(s.version) {
		version = unknown(fmt.Sprintf("Apstra %s is newer than %s, the newest that converge knows", s.version, newestVersion))
	}
	note("release", "try converge on a blueprint without devices first", version, nil)
	identity := passes("")
	if s.fingerprint == "" {
		identity = unknown("the server gives none")
	}
	note("controller id", "nothing; the ledger goes by the address and the blueprint's id", identity, nil)
	note("right to read pools", "give the login's role the right to read resources", passes(""), s.readPools(ctx, kind.AllParts))
	_, err := s.client.PropertySets(ctx)
	note("right to read property sets", "give the login's role that right, if the model has property sets", passes(""), err)
	_, err = s.client.Tags(ctx)
	note("right to read global tags", "give the login's role the right to read and write tags", passes(""), err)
	note("right to write and commit", "apply a small change to find out", unknown("only a write shows it"), nil)

	blueprints, err := s.readAll(ctx)
	if len(blueprints) == 0 {
		note("blueprints", "make a datacenter blueprint, and give the login's role the right to read it", unknown("the login sees no datacenter blueprint"), err)
		return checks
	}
	note("blueprints", "report this, with the file from doctor --out", passes(fmt.Sprintf("read %d, and their lists match their graphs", len(blueprints))), err)
	for _, e := range examinations {
		found, err := e.askAll(ctx, blueprints)
		note(e.name, e.advice, found, err)
	}
	return checks
}

// askAll returns a failure if there is one, or else what any blueprint could settle.
func (e examination) askAll(ctx context.Context, blueprints []*blueprint) (best finding, err error) {
	for _, b := range blueprints {
		found, err := e.ask(ctx, b)
		if err != nil || found.verdict == engine.Fail {
			return found, err
		}
		if best.verdict != engine.Pass || best.detail == "" && found.verdict == engine.Pass {
			best = found
		}
	}
	return best, nil
}

var examinations = []examination{
	{"right to read anomalies", "give the login's role that right, or converge cannot tell what is up", examineAnomalies},
	{"config graph", "report this; until then, bind every network to a leaf", examineConfigGraph},
	{"names are unique", "rename all but one in Apstra; converge import lists them", examineNames},
	{"tasks keep their comment", "after a killed run, commit or revert its changes in Apstra if converge does not know them", examineComments},
	{"tasks reach back to the last commit", "commit or revert what is staged before you apply", examineHistory},
	{"errors of tasks", "nothing; converge reads both forms", examineTaskErrors},
	{"staged changes take the lock", "nothing; converge goes by the tasks", examineLock},
	{"resource groups", "nothing; converge writes a group once it is listed", examineGroups},
	{"commit check", "nothing; converge commits without one where there is none", examineCommitCheck},
	{"configuration diffs", "nothing; converge never shows a whole configuration", examineDiffs},
	{"BGP passwords", "if a template has one, report this; converge cannot verify a password that it cannot read", examinePasswords},
	{"revisions", "commit once, so that --snapshot has a revision to pin", examineRevisions},
}

func examineAnomalies(ctx context.Context, b *blueprint) (finding, error) {
	_, err := b.remote.Anomalies(ctx)
	return passes(""), err
}

func examineConfigGraph(ctx context.Context, b *blueprint) (finding, error) {
	_, err := b.remote.WrittenNetworks(ctx)
	return passes(""), err
}

func examineNames(_ context.Context, b *blueprint) (finding, error) {
	if count := len(b.contents.Ambiguous); count > 0 {
		return fails("several objects share " + engine.Count(count, "name")), nil
	}
	return passes(""), nil
}

func examineComments(ctx context.Context, b *blueprint) (finding, error) {
	tasks, err := b.remote.Tasks(ctx)
	if slices.ContainsFunc(tasks, func(t *api.Task) bool { return t.Comment() != "" }) {
		return passes(""), err
	}
	revision, revisionErr := b.latestRevision(ctx)
	committed := slices.ContainsFunc(tasks, func(t *api.Task) bool { return t.Path() == "deploy" })
	if committed && strings.HasPrefix(revision.Description, commitMessage) {
		return passes("no: converge's own tasks lack it, so converge goes by their ids"), cmp.Or(err, revisionErr)
	}
	return unknown("no task was sent with one"), cmp.Or(err, revisionErr)
}

func examineHistory(ctx context.Context, b *blueprint) (finding, error) {
	tasks, err := b.remote.Tasks(ctx)
	revision, revisionErr := b.latestRevision(ctx)
	switch err = cmp.Or(err, revisionErr); {
	case revision.Created.IsZero():
		return unknown("no commit has a time"), err
	case slices.ContainsFunc(tasks, func(t *api.Task) bool { return !t.Created.After(revision.Created) }):
		return passes(""), err
	case *b.status.Uncommitted:
		return fails(fmt.Sprintf("the server lists only %s, so nothing shows whose the staged changes are", engine.Count(len(tasks), "task"))), err
	}
	return unknown("the server has dropped the tasks of the last commit"), err
}

func examineTaskErrors(ctx context.Context, b *blueprint) (finding, error) {
	const looks = 5
	tasks, err := b.remote.Tasks(ctx)
	for _, listed := range tasks[max(len(tasks)-looks, 0):] {
		switch task, err := b.remote.Task(ctx, listed.ID); {
		case err != nil:
			return finding{}, err
		case task.Detail.ErrorCode != 0 && task.Status == "succeeded":
			return passes("a refused write is called succeeded"), nil
		case task.Detail.ErrorCode != 0:
			return passes("a refused write is called failed"), nil
		}
	}
	return unknown("no recent write was refused"), err
}

func examineLock(ctx context.Context, b *blueprint) (finding, error) {
	lock, err := b.remote.Lock(ctx)
	switch {
	case !*b.status.Uncommitted:
		return unknown("nothing is staged"), err
	case lock.Held():
		return passes("yes"), err
	}
	return passes("no: a blueprint with staged changes is unlocked, so converge goes by the tasks"), err
}

func examineGroups(_ context.Context, b *blueprint) (finding, error) {
	used, found := map[string]bool{}, unknown("every routing zone has a network")
	for _, live := range b.live {
		for _, id := range live.Uses {
			used[id] = true
		}
	}
	for id, live := range b.live {
		if live.Kind != kind.Zone || live.Implicit || used[id] {
			continue
		}
		group, listed := b.contents.Group(id, kind.Named(kind.Zone).Pools[0])
		if listed && len(group.PoolIDs) == 0 {
			return passes("they are listed as soon as their zone exists"), nil
		} else if !listed {
			found = passes("they are listed once something needs them")
		}
	}
	return found, nil
}

func examineRevisions(ctx context.Context, b *blueprint) (finding, error) {
	revision, err := b.latestRevision(ctx)
	if revision.ID == "" {
		return unknown("the server lists none"), err
	}
	return passes(""), err
}

func examineCommitCheck(ctx context.Context, b *blueprint) (finding, error) {
	check, err := b.remote.CommitCheck(ctx)
	switch {
	case api.Refused(err, http.StatusNotFound):
		return unknown("the server has no commit check"), nil
	case check.Blueprint.State == "unsupported":
		return unknown("the switches cannot check a commit"), err
	}
	return passes(""), err
}

func examineDiffs(ctx context.Context, b *blueprint) (finding, error) {
	for _, device := range b.contents.Switches.Devices() {
		if device.Idle {
			continue
		}
		if _, isDiff, err := b.remote.ConfigDiff(ctx, device.ID); err != nil || isDiff {
			return passes(""), err
		}
		return unknown("the server gives only whole configurations"), nil
	}
	return unknown("no switch is in deploy mode"), nil
}

func examinePasswords(_ context.Context, b *blueprint) (finding, error) {
	for _, live := range b.live {
		if live.Kind == kind.Template && slices.ContainsFunc(live.Secret, func(attribute string) bool { return live.Attributes.Get(attribute) != "" }) {
			return passes("exports show them"), nil
		}
	}
	return unknown("no export shows one"), nil
}
