package aci

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
)

// A block is a range of switches, pods, ports or lanes. Its DN holds only its name, which APIC's GUI picks at random,
// so the model can describe a block that the fabric already has under another DN.

// blockShape says which attributes hold the ends of a range, most significant first.
type blockShape struct{ from, to []string }

var (
	numberBlock = blockShape{[]string{"from_"}, []string{"to_"}}
	portBlock   = blockShape{[]string{"fromCard", "fromPort"}, []string{"toCard", "toPort"}}
	laneBlock   = blockShape{[]string{"fromCard", "fromPort", "fromSubPort"}, []string{"toCard", "toPort", "toSubPort"}}
)

// blockOf returns a block's shape, and the object in which no two such blocks may overlap: a switch's selector or
// group, or a port's profile. That is "" for any other class.
func blockOf(kind, dn string) (shape blockShape, among string) {
	switch kind {
	case "infraNodeBlk", "fabricNodeBlk", "fabricPodBlk":
		return numberBlock, class.ParentDN(dn)
	case "infraPortBlk", "fabricPortBlk":
		return portBlock, class.ParentDN(class.ParentDN(dn))
	case "infraSubPortBlk", "fabricSubPortBlk":
		return laneBlock, class.ParentDN(class.ParentDN(dn))
	}
	return blockShape{}, ""
}

func (b blockShape) overlap(one, other *engine.Values) bool {
	end := func(block *engine.Values, names []string) (numbers []int) {
		for _, name := range names {
			number, _ := strconv.Atoi(block.Get(name))
			numbers = append(numbers, number)
		}
		return numbers
	}
	return slices.Compare(end(one, b.from), end(other, b.to)) <= 0 && slices.Compare(end(other, b.from), end(one, b.to)) <= 0
}

// checkBlocks refuses to add a block that overlaps one which converge does not manage.
func (s *session) checkBlocks(differing []*engine.Object) (problems schema.Problems) {
	added := slices.DeleteFunc(slices.Clone(differing), func(object *engine.Object) bool {
		_, among := blockOf(object.Kind, object.ID)
		return among == "" || s.live[object.ID] != nil
	})
	if len(added) == 0 {
		return nil
	}
	unmanaged := map[[2]string][]string{}
	for dn, live := range s.live {
		if _, among := blockOf(live.Kind, dn); among != "" && s.model.ByID[dn] == nil && !s.recorded(dn) {
			unmanaged[[2]string{live.Kind, among}] = append(unmanaged[[2]string{live.Kind, among}], dn)
		}
	}
	for dns := range maps.Values(unmanaged) {
		slices.Sort(dns)
	}
	for _, object := range added {
		shape, among := blockOf(object.Kind, object.ID)
		others := unmanaged[[2]string{object.Kind, among}]
		if i := slices.IndexFunc(others, func(dn string) bool { return shape.overlap(object.Attributes, s.live[dn].Attributes) }); i >= 0 {
			problems = append(problems, object.Problem(fmt.Sprintf(
				"the fabric already has part of this range as %s; to adopt that block without a write, list it in the model with the name %q, or else delete it on APIC",
				others[i], s.live[others[i]].Attributes.Get("name"))))
		}
	}
	return problems
}
