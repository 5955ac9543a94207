package engine_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/nacconverge/nacconverge/engine"
)

func TestValuesBehaveAsAMapAndNeverWriteWhatTheyShare(t *testing.T) {
	t.Parallel()
	original := engine.Attributes{"0": "a", "1": "", "2": "c"}
	shared := maps.Clone(original)
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		values, want := shared.Variant(1), maps.Clone(shared)
		switch seed % 3 {
		case 1:
			values = maps.Clone(shared).Values()
		case 2:
			values, want = engine.NewValues(0), engine.Attributes{}
		}
		for step := range 80 {
			name, value := strconv.Itoa(random.IntN(1+int(seed))), strconv.Itoa(step)
			switch random.IntN(100) {
			case 0:
				values.Delete(name)
				delete(want, name)
			case 1:
				values.SetAll(engine.Attributes{name: value})
				want[name] = value
			case 2:
				fits := func(other, _ string) bool { return other < name }
				values.DeleteFunc(fits)
				maps.DeleteFunc(want, fits)
			default:
				values.Set(name, value)
				want[name] = value
			}
			clear(values.Copy())
			_, there := want[name]
			if !maps.Equal(values.Map(), want) || values.Len() != len(want) || values.Get(name) != want[name] || values.Has(name) != there ||
				!slices.Equal(values.Names(), slices.Sorted(maps.Keys(want))) || !maps.Equal(shared, original) {
				t.Fatalf("seed %d, step %d: got %v, want %v; the shared map is %v", seed, step, values.Map(), want, shared)
			}
		}
	}
}
