package aci

import (
	"cmp"
	"maps"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// carriers maps each delete to the outermost one that takes it along, which may be itself.
func carriers(changes []*engine.Change) map[string]string {
	carrier := map[string]string{}
	for _, change := range changes {
		if change.Action == engine.Delete {
			carrier[change.Key] = change.Key
		}
	}
	for id := range carrier {
		for above := range class.Ancestors(id) {
			if carrier[above] != "" {
				carrier[id] = above
			}
		}
	}
	return carrier
}

// carried lists, by the delete that is sent, the others that go with it.
type carried map[string][]*engine.Change

func carriedBy(changes []*engine.Change) carried {
	carrier, inside := carriers(changes), carried{}
	for _, change := range changes {
		if holder := carrier[change.Key]; change.Action == engine.Delete && holder != change.Key {
			inside[holder] = append(inside[holder], change)
		}
	}
	return inside
}

// with returns the changes that are sent, and those that go with them.
func (c carried) with(sent []*engine.Change) []*engine.Change {
	all := slices.Clone(sent)
	for _, change := range sent {
		all = append(all, c[change.Key]...)
	}
	return all
}

// waves parts a stage's changes by root, and holds back each that must follow one below
// another root. It leaves out the deletes that go with an ancestor, now or in a later stage.
func waves(changes []*engine.Change) [][][]*engine.Change {
	carrier := carriers(changes)
	follows := make(map[string][]string, len(changes))
	var sent []*engine.Change
	for _, change := range changes {
		if change.Action != engine.Delete || carrier[change.Key] == change.Key && !change.Live.Permanent {
			sent = append(sent, change)
		}
		if object := change.Object; object != nil && change.Action != engine.Delete {
			follows[change.Key] = append([]string{object.Parent}, object.After...)
			for _, ref := range object.Refs {
				follows[change.Key] = append(follows[change.Key], ref.Target)
			}
			continue
		}
		for _, used := range change.Live.Uses {
			if holder := carrier[used]; holder != "" {
				follows[holder] = append(follows[holder], cmp.Or(carrier[change.Key], change.Key))
			}
		}
	}

	wave := make(map[string]int, len(sent))
	for _, change := range sent {
		wave[change.Key] = unplaced
	}
	var byWave []map[string][]*engine.Change
	for _, change := range sent {
		own, root := place(change.Key, wave, follows), class.RootOf(change.Key)
		for len(byWave) <= own {
			byWave = append(byWave, map[string][]*engine.Change{})
		}
		byWave[own][root] = append(byWave[own][root], change)
	}
	all := make([][][]*engine.Change, len(byWave))
	for i, byRoot := range byWave {
		for _, root := range slices.Sorted(maps.Keys(byRoot)) {
			all[i] = append(all[i], byRoot[root])
		}
	}
	return all
}

const unplaced = -1

// place finds a change's wave. Two tenants that use each other are simply deleted in turn.
func place(id string, wave map[string]int, follows map[string][]string) int {
	if wave[id] != unplaced {
		return wave[id]
	}
	wave[id] = 0
	for _, earlier := range follows[id] {
		if _, sent := wave[earlier]; sent && class.RootOf(earlier) != class.RootOf(id) {
			wave[id] = max(wave[id], place(earlier, wave, follows)+1)
		} else if sent {
			wave[id] = max(wave[id], place(earlier, wave, follows))
		}
	}
	return wave[id]
}
