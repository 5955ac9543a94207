package mapping

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/rule"
)

// keywords are those of a row that are ACI's own. docs/mapping.md explains each.
type keywords struct {
	class, child, under  string
	scope, stage, module string
	managed              string
	always               bool
	set                  []pair
	with                 []fixedChild
	hook                 hook
	hookName             string

	attributes       []string
	naming           string
	flag, otherwise  string
	format, suffixOf string
	target           []nameTarget
}

type rowRule = rule.Rule[keywords]

var dialect = &rule.Dialect[keywords]{
	Conversions: class.Conversions(),
	Keywords: map[string]func(*keywords, schema.Value) error{
		"x-class":     plain(func(k *keywords, v schema.Value) { k.class = v.Text() }),
		"x-child":     plain(func(k *keywords, v schema.Value) { k.child = v.Text() }),
		"x-under":     plain(func(k *keywords, v schema.Value) { k.under = v.Text() }),
		"x-scope":     plain(func(k *keywords, v schema.Value) { k.scope = v.Text() }),
		"x-stage":     plain(func(k *keywords, v schema.Value) { k.stage = v.Text() }),
		"x-module":    plain(func(k *keywords, v schema.Value) { k.module = v.Text() }),
		"x-managed":   plain(func(k *keywords, v schema.Value) { k.managed = v.Text() }),
		"x-naming":    plain(func(k *keywords, v schema.Value) { k.naming = v.Text() }),
		"x-flag":      plain(func(k *keywords, v schema.Value) { k.flag = v.Text() }),
		"x-else":      plain(func(k *keywords, v schema.Value) { k.otherwise = v.Text() }),
		"x-format":    plain(func(k *keywords, v schema.Value) { k.format = v.Text() }),
		"x-suffix-of": plain(func(k *keywords, v schema.Value) { k.suffixOf = v.Text() }),
		"x-always":    plain(func(k *keywords, v schema.Value) { k.always = v.Bool() }),
		"x-attr":      plain(func(k *keywords, v schema.Value) { k.attributes = v.Texts() }),
		"x-set":       plain(func(k *keywords, v schema.Value) { k.set = pairsOf(v) }),
		"x-with":      plain(readFixedChildren),
		"x-target":    plain(readTargets),
		"x-go":        readHook,
	},
}

// plain is for a keyword that takes any value.
func plain(read func(*keywords, schema.Value)) func(*keywords, schema.Value) error {
	return func(k *keywords, value schema.Value) error {
		read(k, value)
		return nil
	}
}

func readFixedChildren(k *keywords, children schema.Value) {
	for path, set := range children.Fields() {
		k.with = append(k.with, fixedChild{path, pairsOf(set)})
	}
}

func readTargets(k *keywords, targets schema.Value) {
	for kind, templates := range targets.Fields() {
		k.target = append(k.target, nameTarget{kind, templates.Texts()})
	}
}

func readHook(k *keywords, name schema.Value) error {
	if k.hookName, k.hook = name.Text(), hooks[name.Text()]; k.hook == nil {
		return fmt.Errorf("there is no hook %q", name.Text())
	}
	return nil
}

type pair struct{ attribute, template string }

type fixedChild struct {
	class string
	set   []pair
}

type nameTarget struct {
	class     string
	templates []string
}

// sends reports whether a single value has somewhere to go.
func (m *keywords) sends() bool {
	return m.attributes != nil || m.naming != "" || m.child != "" || m.set != nil || m.with != nil
}

func pairsOf(set schema.Value) []pair {
	pairs := []pair{}
	for attribute, template := range set.Fields() {
		pairs = append(pairs, pair{attribute, template.Text()})
	}
	return pairs
}
