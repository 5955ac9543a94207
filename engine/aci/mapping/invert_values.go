package mapping

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// written is a value that stays in the file. Defaults are left out before this, where it is known whether that changes anything.
func written(text string) *emit.Value { return &emit.Value{Text: text, Matters: true} }

// unnamedSecret stands until every secret's place in the model is known.
func unnamedSecret() *emit.Value { return emit.Env("SECRET") }

// set gives a key of the map a value, unless that is empty or the default.
func (r *reader) set(key, text string) {
	row := r.row.Property(key)
	if row != nil && text != "" && (text != row.Default().Text() || slices.Contains(r.row.Required, key)) {
		r.value.Set(key, written(text))
	}
}

func (r *reader) setIf(key string, on bool) { r.set(key, strconv.FormatBool(on)) }

// unlessDefault is the value of a hook's own key.
func (r *reader) unlessDefault(text string) *emit.Value {
	if text == "" || text == r.row.Default().Text() && !r.isRequired() {
		return nil
	}
	return written(text)
}

// single undoes send.
func (r *reader) single() *emit.Value {
	m := &r.rule.Own
	if !m.sends() || !r.hasConstants() {
		return nil
	}
	attribute := m.naming
	if m.attributes != nil {
		attribute = m.attributes[0]
	}
	if attribute == "" {
		return r.fromDecorations()
	}
	if r.row.Secret {
		if has, _ := r.object.HasSecret(attribute); has && (r.object.Changed || r.inside) {
			return unnamedSecret()
		}
		return nil
	}
	stored, readable := r.object.Attributes[attribute]
	text, fits := r.unsend(stored)
	if !readable || !fits {
		return nil
	}
	r.bindDecorations()
	needed := r.isNeeded(attribute, text)
	r.noteImplied(stored)
	if !needed {
		return nil
	}
	return written(text)
}

// isNeeded reports whether leaving the key out would give the attribute another value.
func (r *reader) isNeeded(attribute, text string) bool {
	object, fallback := r.object, r.row.Default()
	if r.isItem || r.isRequired() || r.name == "name" && r.outer.isItem {
		return text != ""
	}
	// A setting of the whole fabric is sent only if a key names it, and then the built-in default may not be APIC's.
	if !r.inside || object.Facts.Life == class.Singleton {
		return object.Changed && (object.IsChosen(attribute) || fallback.Exists() && text != fallback.Text())
	}
	if implied, set := r.outer.implied[attribute]; set {
		return implied != object.Get(attribute)
	}
	switch {
	case fallback.Exists():
		return text != fallback.Text()
	case text == "":
		return false
	case r.rule.Own.child != "":
		return object.Wanted && (object.Facts.Life == class.Ordinary && !object.Given || object.IsChosen(attribute))
	}
	return object.IsChosen(attribute) || object.Facts.Names(attribute)
}

// noteImplied lets the end of a range go unsaid if it is the start.
func (r *reader) noteImplied(stored string) {
	var others []string
	if attributes := r.rule.Own.attributes; len(attributes) > 1 {
		others = attributes[1:]
	}
	for _, further := range r.rule.Also {
		if set := further.Own.set; len(set) == 1 && set[0].template == "{"+r.name+"}" {
			others = []string{set[0].attribute}
		}
	}
	if others == nil || r.isItem {
		return
	}
	if r.outer.implied == nil {
		r.outer.implied = map[string]string{}
	}
	for _, attribute := range others {
		r.outer.implied[attribute] = stored
	}
}

// unsend undoes x-flag, x-format, x-map and x-as.
func (r *reader) unsend(stored string) (text string, fits bool) {
	m := &r.rule.Own
	if m.flag != "" {
		words := strings.Split(stored, ",")
		return strconv.FormatBool(slices.Contains(words, m.flag) || slices.Contains(words, "all")), true
	}
	if m.format != "" && stored != "" {
		if stored, fits = r.bind(m.format, stored); !fits {
			return "", false
		}
	}
	return unconvert(r.row, r.rule, stored)
}

func unconvert(row *schema.Row, r *rowRule, stored string) (text string, fits bool) {
	silent := ""
	for _, from := range slices.Sorted(maps.Keys(r.Map)) {
		switch to, sent := r.Translate(from); {
		case to == stored && !slices.Contains(row.Or, stored):
			return from, true
		case !sent:
			silent = from
		}
	}
	switch {
	case row.Type == schema.Boolean && r.Map != nil:
		return silent, silent != ""
	case row.Type == schema.Number:
		if number, err := strconv.ParseFloat(stored, 64); err == nil {
			return strconv.FormatFloat(number, 'f', -1, 64), true
		}
	}
	return stored, row.Enum == nil || slices.Contains(row.Enum, stored)
}

// words undoes joinItems.
func (r *reader) words() *emit.Value {
	words := slices.DeleteFunc(strings.Split(r.object.Get(r.rule.Own.attributes[0]), ","), func(word string) bool {
		return word == "" || word == "unspecified" || word == "none"
	})
	if slices.Sort(words); slices.Equal(words, r.row.Default().Texts()) {
		return nil
	}
	list := &emit.Value{Items: []*emit.Value{}, Matters: true}
	for _, word := range words {
		list.Items = append(list.Items, written(word))
	}
	return list
}

// hasConstants reports whether the object has the fixed values that the key would give it.
func (r *reader) hasConstants() bool {
	return !slices.ContainsFunc(r.rule.Own.set, func(one pair) bool {
		fixed := one.template != "" && !strings.Contains(one.template, "{")
		return fixed && r.object.Get(one.attribute) != one.template
	})
}

// fromDecorations reads a key that has no attribute of its own: a switch for its x-with, or a name in a template.
func (r *reader) fromDecorations() *emit.Value {
	if r.row.Type != schema.Boolean {
		r.bindDecorations()
		return r.outer.value.Keys[r.name]
	}
	lacks := func(child fixedChild) bool {
		return !slices.ContainsFunc(r.follow(child.class), func(n *class.Node) bool { return n.Wanted })
	}
	if r.rule.Own.with == nil || slices.ContainsFunc(r.rule.Own.with, lacks) {
		return nil
	}
	r.bindDecorations()
	return written("true")
}
