package sdwan_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/internal/everykey"
	"github.com/nacconverge/nacconverge/schema"
)

// featureIDs stands in for Manager's ids.
type featureIDs map[string]string

func (ids featureIDs) uuidOf(id string) (string, bool) {
	for uuid, known := range ids {
		if known == id {
			return uuid, true
		}
	}
	uuid := fmt.Sprintf("00000000-0000-4000-8000-%012d", len(ids))
	ids[uuid] = id
	return uuid, true
}

func (ids featureIDs) idOf(uuid string) (string, bool) { return ids[uuid], ids[uuid] != "" }

// featureStore returns an object as Manager would have it after a create.
func featureStore(t testing.TB, profiles *document.Profiles, o *engine.Object, ids featureIDs) document.Stored {
	t.Helper()
	body, err := profiles.Body(o.ID, "", ids.uuidOf, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	kind, _ := document.ProfileKindNamed(o.Kind)
	return document.Stored{Kind: kind, ID: o.ID, Parent: o.Parent, Payload: body, Joined: profiles.Associations(o.ID)}
}

func featureChanges(t testing.TB, profiles *document.Profiles, o *engine.Object, stored document.Stored, ids featureIDs) []string {
	t.Helper()
	live, err := profiles.Live(stored, ids.idOf)
	if err != nil {
		t.Fatal(err)
	}
	return changesOf(profiles.Describe(o.Kind), o, live)
}

func featureExpand(t testing.TB, text string) *document.Profiles {
	t.Helper()
	model, err := docLoad(t, text)
	if err != nil {
		t.Fatal(err)
	}
	profiles, problems := document.ExpandProfiles(model)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return profiles
}

// featureBatch is some samples of one kind, expanded.
type featureBatch struct {
	profiles *document.Profiles
	samples  map[string]everykey.Keys // by id
}

// featureBatches expands every sample of a kind, in as few models as can hold them.
func featureBatches(t *testing.T, kind document.Kind) (batches []featureBatch) {
	t.Helper()
	samples := everykey.Of(kind)
	if len(samples.Missed) > 0 {
		t.Errorf("no sample has %v", samples.Missed)
	}
	all, size := slices.Concat(samples.Full, samples.Sparse), len(samples.Full)+len(samples.Sparse)
	if kind.Single && kind.Parent == "" {
		size = 1
	}
	for first := 0; first < len(all); first += size {
		refused := map[int]bool{}
		for before := -1; before != len(refused); {
			before = len(refused)
			model, batch, numbers := everykey.NewModel(), featureBatch{samples: map[string]everykey.Keys{}}, map[int]string{}
			for i := first; i < first+size; i++ {
				if name := fmt.Sprint("sample", i); !refused[i] {
					batch.samples[model.Add(kind, name, name, all[i])], numbers[i] = all[i], name
				}
			}
			problems := batch.expand(t, model)
			for i, name := range numbers {
				isOwn := func(p schema.Problem) bool { return size == 1 || strings.Contains(p.Path, "["+name+"]") }
				if i >= len(samples.Full) && slices.ContainsFunc(problems, isOwn) {
					refused[i] = true
				}
			}
			if before == len(refused) {
				for _, p := range problems {
					t.Errorf("%s: %s", p.Path, p.Message)
				}
				batches = append(batches, batch)
			}
		}
	}
	return batches
}

func (b *featureBatch) expand(t *testing.T, model *everykey.Model) (problems schema.Problems) {
	t.Helper()
	// Only a few kinds look at what they refer to.
	if b.profiles, problems = document.ExpandProfiles(model.Load(t)); problems != nil {
		model.AddTargets(t)
		b.profiles, problems = document.ExpandProfiles(model.Load(t))
	}
	return problems
}

// Each key of each kind, in each branch and as a variable, must give what Cisco describes, and come back from it.
func TestFeatureRows(t *testing.T) {
	t.Parallel()
	for _, kind := range sample(document.ProfileKinds()) {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			batches := featureBatches(t, kind)
			t.Run("reads back", func(t *testing.T) {
				for _, batch := range batches {
					batch.checkReadsBack(t)
					batch.checkImports(t)
				}
			})
			if kind.IsParcel() {
				t.Run("fits Cisco's schema", func(t *testing.T) { checkAgainstCisco(t, kind, batches[0]) })
			}
		})
	}
}

func (b featureBatch) fail(t *testing.T, id, format string, args ...any) {
	t.Helper()
	if !t.Failed() {
		keys, _ := json.Marshal(b.samples[id])
		t.Logf("%s is %s", id, keys)
	}
	t.Errorf("%s: %s", id, fmt.Sprintf(format, args...))
}

// checkReadsBack also updates each feature with itself, and restores it as an undo would.
func (b featureBatch) checkReadsBack(t *testing.T) {
	t.Helper()
	ids := featureIDs{}
	for _, o := range b.profiles.Objects {
		if b.samples[o.ID] == nil {
			continue
		}
		stored := featureStore(t, b.profiles, o, ids)
		if changes := featureChanges(t, b.profiles, o, stored, ids); changes != nil {
			b.fail(t, o.ID, "reads back changed: %q", changes)
		}
		if unkeyed := stored.Unkeyed(); unkeyed != nil {
			b.fail(t, o.ID, "sends what is not compared: %q", unkeyed)
		}
		if update, err := b.profiles.Body(o.ID, "", ids.uuidOf, stored.Payload, nil); err != nil || string(update) != string(stored.Payload) {
			b.fail(t, o.ID, "an update sends\n%s, and a create\n%s (%v)", update, stored.Payload, err)
		}
		kept, err := b.profiles.Keep(stored, ids.idOf, o.Secret)
		if err != nil {
			t.Fatal(err)
		}
		before := &engine.Object{Kind: o.Kind, ID: o.ID, Parent: o.Parent, Attributes: o.Attributes.Copy().Values(), Secret: o.Secret}
		restored, problems := document.RestoreProfiles([]*engine.Object{before}, map[string]json.RawMessage{o.ID: kept})
		if problems != nil {
			t.Fatal(problems)
		}
		again := featureStore(t, restored, before, ids)
		if string(again.Payload) != string(stored.Payload) || !slices.Equal(again.Joined, stored.Joined) {
			b.fail(t, o.ID, "an undo sends\n%s %v, and a create\n%s %v", again.Payload, again.Joined, stored.Payload, stored.Joined)
		}
	}
}

func (b featureBatch) checkImports(t *testing.T) {
	t.Helper()
	ids, stored := featureIDs{}, map[string]document.Stored{}
	x := &document.Export{IDOf: ids.idOf}
	for _, o := range b.profiles.Objects {
		stored[o.ID] = featureStore(t, b.profiles, o, ids)
		if err := x.AddStored(stored[o.ID]); err != nil {
			t.Fatal(err)
		}
	}
	imported := x.Imported()
	for _, line := range imported.LeftOut {
		id, reason, _ := strings.Cut(line, ": ")
		b.fail(t, id, "import leaves it out: %s", reason)
	}
	if t.Failed() || len(imported.Files) == 0 {
		return
	}
	text := regexp.MustCompile(`!env \S+`).ReplaceAllString(strings.Join(fileTexts(imported), "\n---\n"), "sixteen-letter-key")
	text = strings.ReplaceAll(text, "ipsec_key: sixteen-letter-key", "ipsec_key: "+strings.Repeat("ab", 20)) // OSPFv3 takes only a SHA-1 key.
	again := featureExpand(t, text)
	clitest.Same(t, "objects", len(again.Objects), len(b.profiles.Objects))
	for _, o := range again.Objects {
		if changes := featureChanges(t, again, o, stored[o.ID], ids); changes != nil {
			b.fail(t, o.ID, "its import would change %q", changes)
		}
	}
}

func fileTexts(imported *engine.Imported) (texts []string) {
	for _, name := range slices.Sorted(maps.Keys(imported.Files)) {
		texts = append(texts, string(imported.Files[name]))
	}
	return texts
}
