package mapping

import (
	"slices"

	"github.com/nacconverge/nacconverge/schema/emit"
)

// listSetting is a key beside a list of names, which sets one attribute on the object of each name.
type listSetting struct{ key, attribute string }

var (
	domainImmediacy    = listSetting{"physical_domain_resolution_immediacy", "resImedcy"}
	providerLabelMatch = listSetting{"provider_label_match", "matchT"}
)

// expand is the hook of the list.
func (l listSetting) expand(s *scope) {
	setting := s.outer.value.Get(l.key)
	for _, item := range s.value.Items() {
		if object := s.enter(item).applyRow(); setting.Exists() {
			text, _ := s.outer.enter(setting).converted()
			object.set(l.attribute, text, setting)
		}
	}
}

// read reads the list, and writes the key only if all of its objects agree.
func (l listSetting) read(r *reader) *emit.Value {
	list := r.asRow()
	if list == nil {
		return nil
	}
	first := r.sources[list.Items[0]]
	stored := first.Get(l.attribute)
	differs := func(item *emit.Value) bool { return r.sources[item].Get(l.attribute) != stored }
	if first.IsChosen(l.attribute) && !slices.ContainsFunc(list.Items, differs) {
		setting := r.outer.enter(l.key)
		if text, fits := setting.unsend(stored); fits {
			r.outer.set(l.key, text)
		}
	}
	return list
}
