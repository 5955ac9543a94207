package traffic

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
)

// cell is traffic that some rules all treat alike: a protocol, and for TCP and UDP a range of ports.
type cell struct {
	protocol string
	portRange
}

// cells part all traffic, in order.
type cells []cell

// cellsFor parts the protocols at each port where one of the rules starts or ends.
func cellsFor(protocols []string, sets []ruleSet) (all cells) {
	starts := map[string][]int{tcp: {1}, udp: {1}}
	for _, set := range sets {
		for _, r := range set.rules {
			for _, ports := range []portRange{r.source, r.destination} {
				if ports != anyPort {
					starts[r.protocol] = append(starts[r.protocol], ports.first, ports.last+1)
				}
			}
		}
	}
	for _, protocol := range protocols {
		edges := slices.Compact(slices.Sorted(slices.Values(append(starts[protocol], 1, lastPort+1))))
		for i, first := range edges[:len(edges)-1] {
			all = append(all, cell{protocol, portRange{first, edges[i+1] - 1}})
		}
	}
	return all
}

// reachedBy lists, in order, the cells in which one of the rules may match a packet or its reply.
func (all cells) reachedBy(sets ...ruleSet) (reached []int) {
	for _, set := range sets {
		for _, r := range set.rules {
			if r.protocol == "" {
				reached = reached[:0]
				for i := range all {
					reached = append(reached, i)
				}
				return reached
			}
			for _, reply := range []bool{false, true} {
				ports := map[bool]portRange{false: r.destination, true: r.source}[reply]
				if fits, _ := r.fits(packet{r.protocol, ports.first, reply}); !fits {
					continue
				}
				i := sort.Search(len(all), func(i int) bool { return compareCells(all[i], cell{r.protocol, ports}) >= 0 })
				for ; i < len(all) && all[i].protocol == r.protocol && all[i].first <= ports.last; i++ {
					reached = append(reached, i)
				}
			}
		}
	}
	slices.Sort(reached)
	return slices.Compact(reached)
}

func compareCells(a, b cell) int { return cmp.Or(cmp.Compare(a.protocol, b.protocol), a.first-b.first) }

// joined merges neighbours. If that leaves all of every protocol, it gives the one cell "any".
func (all cells) joined(protocols []string) (merged cells) {
	slices.SortFunc(all, compareCells)
	for _, c := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].protocol == c.protocol && merged[last].last+1 >= c.first {
			merged[last].last = max(merged[last].last, c.last)
		} else {
			merged = append(merged, c)
		}
	}
	if len(merged) == len(protocols) && !slices.ContainsFunc(merged, func(c cell) bool { return c.portRange != anyPort }) {
		return cells{{"any", anyPort}}
	}
	return merged
}

func (r portRange) String() string {
	switch {
	case r == anyPort:
		return "any"
	case r.first == r.last:
		return strconv.Itoa(r.first)
	}
	return fmt.Sprintf("%d-%d", r.first, r.last)
}
