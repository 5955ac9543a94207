package mapping

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
	"github.com/nacconverge/nacconverge/schema/rule"
)

// inversion holds what one backward run of the rows shares. It need not be exact: settle corrects it.
type inversion struct {
	tree *class.Tree
	// inverses is held here for the same reason as an expander's dialect.
	inverses map[string]inverse
	apic     *emit.Value
	claimed  map[*class.Node]bool
	// sources has the object behind each item of a list.
	sources map[*emit.Value]*class.Node
	// changesRead counts the changed objects that have given a value.
	changesRead  int
	guessedRoles []string
	// managementEPGs names the one EPG of each band.
	managementEPGs map[string]string
}

// reader is one value of the model that is being built, and the object that it is read from.
type reader struct {
	*inversion
	outer  *reader
	name   string
	row    *schema.Row
	rule   *rowRule
	object *class.Node
	isItem bool
	// inside is set below a map that has an object, where every default is sent.
	inside bool
	*fields
}

// fields is the map that a reader fills.
type fields struct {
	value *emit.Value
	// read holds the keys that have a value, whose conditions are tested last.
	read []*reader
	// implied has the attributes that an earlier key sets in passing.
	implied map[string]string
	// idle lists the keys that belong to the map's own object, and read nothing that anybody changed. With any other, the map is busy.
	idle []string
	busy bool
}

// invert writes the wanted objects of a tree as a model.
func invert(tree *class.Tree) (*inversion, *emit.Value) {
	x := &inversion{
		tree: tree, inverses: inverses, apic: emit.Map(),
		claimed: map[*class.Node]bool{}, sources: map[*emit.Value]*class.Node{}, managementEPGs: map[string]string{},
	}
	document := emit.Map().Set("apic", x.apic)
	top := &reader{inversion: x, row: schema.Root(), rule: &rowRule{}, object: tree.Root, fields: &fields{value: document}}
	apic := top.enter("apic")
	apic.fields = &fields{value: x.apic}
	if configuresPortsDirectly(tree) {
		apic.set("new_interface_configuration", "true")
	}
	apic.keysExcept("objects")
	apic.dropIneffective()
	x.writeManagementEPGs()
	return x, document
}

// enter returns the reader of a key of this map. It reads nothing.
func (r *reader) enter(key string) *reader {
	row := r.row.Property(key)
	return &reader{inversion: r.inversion, outer: r, name: key, row: row, rule: dialect.Of(row), object: r.object, inside: r.inside}
}

// item returns the reader of an item of this list.
func (r *reader) item() *reader {
	row := r.row.Items
	return &reader{inversion: r.inversion, outer: r, name: r.name, row: row, rule: dialect.Of(row), object: r.object, inside: true, isItem: true}
}

// on returns the same reader, and the same map, at another object.
func (r *reader) on(object *class.Node) *reader {
	moved := *r
	moved.object = object
	return &moved
}

// open starts the reader's map.
func (r *reader) open() *reader {
	r.fields = &fields{value: emit.Map()}
	r.value.Matters = true
	return r
}

// keys reads some keys of the map. It stops at a required one that the object cannot give.
func (r *reader) keys(names ...string) {
	for _, name := range names {
		if r.object == nil || r.value.Keys[name] != nil {
			continue
		}
		key, before := r.enter(name), r.changesRead
		values := key.values()
		if values == nil {
			if key.isRequired() && key.rule.Own.attributes != nil {
				return
			}
			continue
		}
		r.value.Set(name, values[0])
		key.fields = &fields{value: values[0]}
		r.read = append(r.read, key)
		if r.rule.Own.managed != "" && name != "name" && !key.standsAlone() {
			r.idle, r.busy = append(r.idle, name), r.busy || r.changesRead > before
		}
	}
}

func (r *reader) keysExcept(names ...string) {
	r.keys(slices.DeleteFunc(r.row.Names(), func(name string) bool { return slices.Contains(names, name) })...)
}

func (r *reader) isRequired() bool { return slices.Contains(r.outer.row.Required, r.name) }

// standsAlone reports whether a key's objects are managed even inside one that is not.
func (r *reader) standsAlone() bool {
	if r.row.Type == schema.Array {
		return r.rule.Own.module != "" || dialect.Of(r.row.Items).Own.module != "" || r.rule.Own.hookName == "boundGroups"
	}
	return r.row.Type == schema.Object && r.rule.Own.class == ""
}

// values reads the row from each object that it fits: all of them for an item, and the first for a key.
func (r *reader) values() (values []*emit.Value) {
	m := &r.rule.Own
	if r.row.Informational || r.row.DefaultsOnly || r.row.Unsupported != "" {
		return nil
	}
	if m.under != "" {
		r.object = r.tree.At(r.fill(m.under))
		// A download of one tenant has no uni/fabric, yet some fabric policies are kept in a tenant.
		if r.object == nil && r.outer.name == "apic" && r.row.Type == schema.Object {
			r.object = &class.Node{Facts: &class.Facts{}, Absent: true}
		}
		if r.object == nil {
			return nil
		}
	}
	for _, object := range r.candidates() {
		value := r.on(object).take()
		if value == nil {
			continue
		}
		if values = append(values, value); object != r.object && !object.Facts.FixedName() {
			r.claimed[object] = true
		}
		if object != r.object && object.Changed {
			r.changesRead++
		}
		if !r.isItem {
			break
		}
		r.sources[value] = object
	}
	return values
}

// candidates lists the objects that the row could have made.
func (r *reader) candidates() []*class.Node {
	m := &r.rule.Own
	path := m.class + m.child
	var found []*class.Node
	switch among := r.inverses[m.hookName].among; {
	case among != nil:
		found = among(r)
	case path == "" || r.row.Type == schema.Array:
		return []*class.Node{r.object}
	default:
		found = r.follow(path)
	}
	needsNoChange := !r.isItem && r.inside && (m.always || r.row.Type != schema.Object)
	shared := strings.Contains(path[strings.LastIndex(path, "/")+1:], "=")
	return slices.DeleteFunc(found, func(n *class.Node) bool {
		return !n.Wanted && !needsNoChange || r.claimed[n] && !shared || n.Absent && m.managed == "" || !r.belongs(n)
	})
}

// follow finds the objects along a path of classes, as scope.make would make them.
func (r *reader) follow(path string) []*class.Node {
	found := []*class.Node{r.object}
	for step := range strings.SplitSeq(path, "/") {
		kind, name, isNamed := strings.Cut(step, "=")
		var below []*class.Node
		for _, parent := range found {
			below = append(below, parent.Of(kind)...)
		}
		if found = below; isNamed {
			found = slices.DeleteFunc(below, func(n *class.Node) bool { return n.DN != n.Parent.DN+"/"+n.Facts.Named(r.fill(name)) })
		}
	}
	return found
}

// take reads the row from one object, or returns nil if the object has nothing to say in it.
func (r *reader) take() *emit.Value {
	read := r.inverses[r.rule.Own.hookName].read
	if read == nil {
		read = (*reader).asRow
	}
	if r.row.Type != schema.Object {
		return read(r)
	}
	hasObject := r.rule.Own.class != "" || r.isItem
	r.open().inside = r.inside || hasObject
	if !r.bindNames() || read(r) == nil {
		return nil
	}
	r.dropIneffective()
	r.leaveAlone()
	missing := func(key string) bool { return r.value.Keys[key] == nil }
	if slices.ContainsFunc(r.row.Required, missing) || r.isItem && !r.applies(r.rule) {
		return nil
	}
	// An empty map still makes its object.
	if len(r.value.Keys) == 0 && !r.isItem && (!hasObject || r.rule.Own.always || r.object.Given) {
		return nil
	}
	return r.value
}

// asRow undoes what applyRow does.
func (r *reader) asRow() *emit.Value {
	switch r.row.Type {
	case schema.Object:
		r.keysExcept()
		r.bindDecorations()
		return r.value
	case schema.Array:
		return r.list()
	}
	return r.single()
}

func (r *reader) list() *emit.Value {
	if r.rule.Own.attributes != nil {
		return r.words()
	}
	item := r.item()
	if whole := r.inverses[item.rule.Own.hookName].items; whole != nil {
		return listOf(whole(item))
	}
	return listOf(item.values())
}

func listOf(items []*emit.Value) *emit.Value {
	if len(items) == 0 {
		return nil
	}
	return &emit.Value{Items: items, Matters: true}
}

// dropIneffective removes the keys whose conditions fail, since they would send nothing.
func (r *reader) dropIneffective() {
	var dropped []string
	for _, key := range r.read {
		sends := func(target *rowRule) bool {
			return (target == key.rule || target.Own.attributes != nil) && key.applies(target)
		}
		turnsItselfOff := key.row.Default().Exists() && slices.ContainsFunc(key.rule.Conditions, func(c rule.Condition) bool { return c.Key == key.name })
		if !turnsItselfOff && !slices.ContainsFunc(key.rule.Targets(), sends) {
			dropped = append(dropped, key.name)
		}
	}
	for _, name := range dropped {
		delete(r.value.Keys, name)
	}
}

// leaveAlone writes managed: false for an object that is only the way to something inside it.
func (r *reader) leaveAlone() {
	if key := r.rule.Own.managed; key != "" && !r.object.Changed && (!r.busy || r.object.Absent) {
		for _, name := range r.idle {
			delete(r.value.Keys, name)
		}
		r.set(key, "false")
	}
}
