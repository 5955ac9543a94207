package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/schema"
)

// Field is one value of a change, in the YAML's own terms where it has any.
type Field struct {
	// Path is the key's place in the model. It is empty if no key explains the attribute.
	Path string
	// Key is the path below the change's own, or else the attribute's name. It is empty
	// if the change's path is the key itself.
	Key           string
	Before, After string
	Source        schema.Pos
	// Follows marks a value that changes because another key did. Nobody edited it, though of a secret that cannot be known.
	Follows bool
}

// Fields lists what the user wrote for a new object, and what differs in an updated or replaced one.
// For an object that comes or goes in a lasting place, it lists the keys that were edited.
func (c *Change) Fields() []Field {
	place, lasting := c.Place()
	switch {
	case c.Action == Update:
		return c.differences(c, c.Changed)
	case c.predecessor != nil:
		return c.differencesFrom(c.predecessor)
	case c.Action == Create && c.Object != nil && (!lasting || c.edit.records[c.Key] != nil):
		return c.writtenFields(place)
	case lasting:
		return c.editedFields(c, c.keysOf(c))
	}
	return nil
}

// key is an input of an object, as the last apply saw it and as it is now.
type key struct {
	Input
	// was and is say whether the key is written, and fed and feeds whether it then reaches the attribute.
	was, is, fed, feeds bool
	before, after       string
}

// edited is false for a secret that may have changed: only its attribute can tell.
func (k key) edited() bool { return k.was != k.is || k.before != k.after }

func (k key) kept() bool { return k.before != notKept && k.after != notKept }

// surelyEdited is false for a key that is, or was, kept as a secret and is still there.
func (k key) surelyEdited() bool { return k.was != k.is || k.kept() && k.edited() }

// keysOf joins the keys that feed the object with those that fed the old one, which may be the same.
func (c *Change) keysOf(old *Change) []key {
	var keys []key
	if c.Object != nil {
		keys = make([]key, 0, len(c.Object.Inputs))
	}
	at := map[[2]string]int{}
	add := func(attribute, path string, from func() schema.Value) *key {
		place, known := at[[2]string{attribute, path}]
		if !known {
			k := key{Input: Input{attribute, from()}}
			if c.edit != nil {
				k.before, k.was = c.edit.before(path)
				k.after, k.is = c.edit.after(path)
			}
			place, at[[2]string{attribute, path}], keys = len(keys), len(keys), append(keys, k)
		}
		return &keys[place]
	}
	if c.Object != nil {
		for _, input := range c.Object.Inputs {
			add(input.Attribute, input.From.Path(), func() schema.Value { return input.From }).feeds = true
		}
	}
	if c.edit == nil {
		return keys
	}
	for _, origin := range originsIn(c.edit.restored[c.Key]) {
		k := add(origin.attribute, origin.path, func() schema.Value { return schema.Blank(origin.path) })
		k.feeds, k.after = true, origin.value
	}
	for _, origin := range originsIn(c.edit.records[old.Key]) {
		k := add(origin.attribute, origin.path, func() schema.Value { return c.edit.valueAt(origin.path) })
		if k.fed, k.before = true, origin.value; holdsKeys(k.From) { // Its items tell its edits.
			k.before = ""
		}
	}
	return keys
}

func originsIn(record *Record) []origin {
	if record == nil {
		return nil
	}
	return record.Origins.from(record.Path)
}

func (e *edit) valueAt(path string) schema.Value {
	if e.model != nil {
		if value, written := e.model.Find(path); written {
			return value
		}
	}
	return schema.Blank(path)
}

func (c *Change) writtenFields(place string) []Field {
	var fields []Field
	undoing := c.edit != nil && c.edit.model == nil
	if undoing {
		for _, k := range c.keysOf(c) {
			if k.is {
				fields = append(fields, c.written(k))
			}
		}
	}
	for _, input := range c.Object.Inputs {
		if input.From.Written() {
			fields = append(fields, c.written(key{Input: input}))
		}
	}
	if place == c.Path {
		for _, value := range c.edit.unfed(place) {
			fields = append(fields, c.written(key{Input: Input{From: value}}))
		}
	}
	// With no keys to go by, the controller's own attributes are better than nothing.
	if c.edit == nil && len(c.Object.Inputs) == 0 || undoing && (c.edit.restored[c.Key] == nil || c.edit.restored[c.Key].Origins == nil) {
		for _, attribute := range slices.Sorted(maps.Keys(c.After)) {
			if c.After[attribute] != "" {
				fields = append(fields, Field{Key: attribute, After: c.After[attribute], Source: c.Source})
			}
		}
	}
	return unique(fields)
}

// written is a key with its value as the model spells it.
func (c *Change) written(k key) Field {
	field := c.fieldOf(k.Input)
	switch {
	case k.From.Written() && !holdsKeys(k.From):
		field.After = strings.Join(k.From.Texts(), ", ")
	case isDigest(k.after):
		field.After = c.spelt(k, c.After[k.Attribute])
	default:
		field.After = k.after
	}
	inSecret := func(attribute string) bool {
		return attribute == k.Attribute || k.Attribute == "" && strings.Contains(c.Object.Attributes.Get(attribute), field.After)
	}
	if field.After != "" && (k.From.IsSecret() || c.Object != nil && slices.ContainsFunc(c.Object.Secret, inSecret)) {
		field.After = schema.Secret
	}
	return field
}

// editedFields tells the keys that came, changed or went, in the YAML's own values.
func (c *Change) editedFields(old *Change, keys []key) (fields []Field) {
	for _, k := range keys {
		if !k.surelyEdited() {
			continue
		}
		field := c.written(k)
		if field.Before = k.before; isDigest(k.before) {
			field.Before = c.spelt(k, old.Before[k.Attribute])
		}
		fields = append(fields, field)
	}
	return unique(fields)
}

// spelt recovers, from an attribute's value, the text of a key that the ledger has only a digest of.
func (c *Change) spelt(k key, value string) string {
	if value == schema.Secret {
		return value
	}
	// What surrounds the key's text in the new value, such as a name's suffix, surrounded it before.
	if head, tail, found := strings.Cut(c.After[k.Attribute], k.From.Text()); found && k.From.Written() && k.From.Text() != "" {
		rest, sameHead := strings.CutPrefix(value, head)
		if text, sameTail := strings.CutSuffix(rest, tail); sameHead && sameTail && text != "" {
			return text
		}
	}
	if c.kind.ToModelValue != nil && k.From.Row() != nil {
		if text, known := c.kind.ToModelValue(k.Input, value); known {
			value = text
		}
	}
	return cmp.Or(value, anotherValue)
}

const anotherValue = "(another value)"

// differences finds the keys behind some changed attributes. While the old object is as the last apply
// left it, the ledger says which keys were edited. Otherwise the controller's values are turned into the YAML's.
func (c *Change) differences(old *Change, changed []string) []Field {
	var record *Record
	if c.edit != nil {
		record = c.edit.records[old.Key]
	}
	asApplied := record != nil && record.Origins != nil && !old.Owed && !old.Drift && (c.edit.model != nil || c.edit.restored[c.Key] != nil)
	all, keys := c.keysOf(old), map[string][]key{}
	for _, k := range all {
		keys[k.Attribute] = append(keys[k.Attribute], k)
	}
	anyEdited := slices.ContainsFunc(all, key.surelyEdited)
	var fields, others []Field
	explained, rows := map[[2]string]bool{}, map[string]bool{}
	for _, attribute := range changed {
		before, after := old.Before[attribute], c.After[attribute]
		found := c.translated(keys[attribute], before, after)
		if asApplied {
			found = c.edits(old, keys[attribute], found)
		}
		if anyEdited && (asApplied || record == nil) {
			markBystanders(found, keys[attribute])
		}
		if found == nil {
			others = append(others, Field{Key: attribute, Before: before, After: after, Source: c.Source, Follows: asApplied && after != schema.Secret})
		} else if after != schema.Secret && !found[0].Follows {
			explained[[2]string{before, after}], rows[rowOf(attribute)] = true, rows[rowOf(attribute)] || before == "" || after == ""
		}
		fields = append(fields, found...)
	}
	// An attribute tells nothing new if it repeats another, as a port range's end does, or comes and goes with its row.
	others = slices.DeleteFunc(others, func(f Field) bool {
		withRow := rowOf(f.Key) != "" && rows[rowOf(f.Key)] && (f.Before == "" || f.After == "")
		return !old.Drift && !old.Adopts && (withRow || explained[[2]string{f.Before, f.After}])
	})
	fields = append(fields, others...)
	// The cause of a replacement, or of a value that follows, may be an edit that leaves its own attribute as it was.
	if asApplied && (old != c || slices.ContainsFunc(fields, func(f Field) bool { return f.Follows })) {
		told := byPath(fields)
		fields = append(fields, c.editedFields(old, slices.DeleteFunc(all, func(k key) bool {
			_, isTold := told[k.From.Path()]
			return isTold
		}))...)
	}
	return unique(fields)
}

// markBystanders marks, among an attribute's fields, the keys that stay written and that another edit brings into
// play, takes out of it, or sends along, as a proxy's URL does its password.
func markBystanders(fields []Field, keys []key) {
	shared := slices.ContainsFunc(keys, key.surelyEdited)
	bystanders := map[string]key{}
	for _, k := range keys {
		// An emptied secret feeds nothing either, but by its own edit.
		if k.was && k.is && !k.surelyEdited() && (shared || k.fed != k.feeds && k.From.Text() != "") {
			bystanders[k.From.Path()] = k
		}
	}
	for i := range fields {
		if k, stands := bystanders[fields[i].Path]; stands {
			if fields[i].Follows = true; !k.feeds && fields[i].After == schema.Secret {
				fields[i].After = ""
			}
		}
	}
}

// byPath has the first field of each path.
func byPath(fields []Field) map[string]Field {
	first := make(map[string]Field, len(fields))
	for _, field := range slices.Backward(fields) {
		first[field.Path] = field
	}
	return first
}

// rowOf is the row of a document's list that an attribute lies in, as in server[192.0.2.1]/vpn, or "".
func rowOf(attribute string) string { return attribute[:strings.LastIndex(attribute, "]")+1] }

// differencesFrom compares a new object with the one that it takes over from.
func (c *Change) differencesFrom(old *Change) []Field {
	changed := differing(old.Before, c.After)
	// Two secrets look alike, but the reason for a replacement starts with its attribute.
	if attribute, _, _ := strings.Cut(c.Reason, " "); c.Object.IsSecret(attribute) && !slices.Contains(changed, attribute) {
		changed = append(changed, attribute)
	}
	fields := c.differences(old, changed)
	if len(fields) == 0 && old.ID == c.ID && old.Key != c.Key { // The ids differ in a secret.
		return c.translated(slices.DeleteFunc(c.keysOf(old), key.kept), schema.Secret, schema.Secret)
	}
	if len(fields) == 0 && old.ID != c.ID && c.kind.Noun != "" {
		return []Field{{Key: "id", Before: old.ID, After: c.ID, Source: c.Source, Follows: true}}
	}
	return fields
}

// edits keeps, of the keys that feed an attribute, those that were edited. The translated fields supply
// what the YAML does not say: the default that a key takes over from, or leaves its place to.
func (c *Change) edits(old *Change, keys []key, translated []Field) (fields []Field) {
	swapped := slices.ContainsFunc(keys, func(k key) bool { return k.was && !k.is }) && slices.ContainsFunc(keys, func(k key) bool { return k.is && !k.was })
	translations := byPath(translated)
	for _, k := range keys {
		live := translations[k.From.Path()]
		// A secret that several keys make says nothing about one of them.
		defaulted := !swapped && (len(keys) == 1 || live.After != schema.Secret)
		switch own := c.editedFields(old, []key{k}); {
		case own != nil:
			if !k.was && defaulted && live.After == own[0].After {
				own[0].Before = live.Before
			}
			if !k.is && defaulted {
				own[0].After = live.After
			}
			fields = append(fields, own[0])
		case live.Path != "" && (!k.kept() || k.From.Named() && !k.From.Written()): // The latter is under defaults:.
			fields = append(fields, live)
		}
	}
	if fields != nil {
		return fields
	}
	for i := range translated {
		translated[i].Follows = true
	}
	return translated
}

// translated gives an attribute's two values as the YAML would say them, for each key that sees a difference. Several may share one, as flags do.
func (c *Change) translated(keys []key, before, after string) (fields []Field) {
	for _, k := range keys {
		field, known := c.fieldOf(k.Input), true
		field.Before, field.After = before, after
		if c.kind.ToModelValue != nil && before != schema.Secret && after != schema.Secret && k.From.Row() != nil {
			was, knownBefore := c.kind.ToModelValue(k.Input, before)
			is, knownAfter := c.kind.ToModelValue(k.Input, after)
			if known = knownBefore && knownAfter && was != is; known {
				field.Before, field.After = was, is
			}
		}
		if known || len(keys) == 1 && !schema.IsLabel(field.Path) {
			fields = append(fields, field)
		}
	}
	return fields
}

func (c *Change) fieldOf(input Input) Field {
	field := Field{Path: input.From.Path(), Key: input.From.Key(), Source: cmp.Or(input.From.Pos(), c.Source)}
	if schema.Within(field.Path, c.Path) {
		field.Key = strings.TrimPrefix(field.Path[len(c.Path):], ".")
	}
	return field
}
