package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nacconverge/nacconverge/engine"
)

// randomModel has up to a dozen objects, which hold and use one another without a cycle.
func randomModel(random *rand.Rand) things {
	model := things{}
	var ids []string
	for range 12 {
		id := string(rune('a' + random.IntN(4)))
		if len(ids) > 0 && random.IntN(2) == 0 {
			id = ids[random.IntN(len(ids))] + "/" + id
		}
		if model[id] != nil {
			continue
		}
		model[id] = thing{"x": fmt.Sprint(random.IntN(2))}
		if random.IntN(6) == 0 {
			model[id]["fixed"] = fmt.Sprint(random.IntN(2))
		}
		// Using only what sorts earlier keeps the objects of two models from using each other.
		if earlier := slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other >= id }); len(earlier) > 0 && random.IntN(2) == 0 {
			model[id]["uses"] = earlier[random.IntN(len(earlier))]
		}
		ids = append(ids, id)
	}
	return model
}

func forSeeds(t *testing.T, test func(f *fake, random *rand.Rand)) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(newFake(t), rand.New(rand.NewPCG(seed, 0))) })
	}
}

func TestAnyModelFollowsAnyOtherInAnOrderThatAStrictControllerTakes(t *testing.T) {
	forSeeds(t, func(f *fake, random *rand.Rand) {
		for range 3 {
			f.converge(randomModel(random))
			if difference := cmp.Diff(f.model, f.has); difference != "" {
				f.t.Fatal(difference)
			}
		}
	})
}

func TestNoConsentLetsARunTakeOrBreakAnotherPersonsObject(t *testing.T) {
	everything, _ := engine.ParseSelector("all")
	refusals := 0
	forSeeds(t, func(f *fake, random *rand.Rand) {
		f.converge(randomModel(random))
		ids := slices.Sorted(maps.Keys(f.has))
		theirs, used := ids[random.IntN(len(ids))]+"/theirs", ids[random.IntN(len(ids))]
		f.model = randomModel(random)
		act := func() {
			if f.has[parentOf(theirs)] != nil && f.has[used] != nil {
				f.has[theirs] = thing{"uses": used}
			}
		}
		if f.meanwhile = act; random.IntN(2) == 0 {
			once(&f.meanwhile)
		}
		run := f.plan()
		run.Plan.Allow(engine.Selectors{everything})
		err := f.apply(run)
		if err != nil {
			refusals++
		}
		if err != nil && strings.Contains(err.Error(), " before "+theirs) || err == nil && !run.Plan.Empty() && (f.has[theirs] == nil || f.has[used] == nil) {
			f.t.Errorf("%s, which uses %s, was not protected: %v", theirs, used, err)
		}
	})
	if refusals < 20 || refusals > 140 {
		t.Errorf("%d runs were refused, so the models are too alike or too different", refusals)
	}
}

func TestANarrowRunTouchesNothingOutsideItsSelection(t *testing.T) {
	selector, _ := engine.ParseSelector("a")
	outside := func(has things) things {
		rest := things{}
		for id, attributes := range has {
			if id[0] != 'a' {
				rest[id] = maps.Clone(attributes)
			}
		}
		return rest
	}
	forSeeds(t, func(f *fake, random *rand.Rand) {
		f.converge(randomModel(random))
		before := outside(f.has)
		f.model, f.only = randomModel(random), engine.Selectors{selector}
		if run, err := f.prepare(f); err == nil {
			_ = f.apply(run) // It may be refused.
		}
		if difference := cmp.Diff(before, outside(f.has)); difference != "" {
			f.t.Fatal(difference)
		}
		f.only = nil
		f.converge(f.model)
		if difference := cmp.Diff(f.model, f.has); difference != "" {
			f.t.Fatal(difference)
		}
	})
}
