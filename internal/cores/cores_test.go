package cores_test

import (
	"slices"
	"testing"

	"github.com/nacconverge/nacconverge/internal/cores"
)

func TestEachJobRunsOnce(t *testing.T) {
	for _, count := range []int{0, 1, 2, 1000} {
		runs := make([]int, count)
		cores.Each(count, func(i int) { runs[i]++ })
		if !slices.Equal(runs, slices.Repeat([]int{1}, count)) {
			t.Errorf("%d jobs ran %v times", count, runs)
		}
	}
}
