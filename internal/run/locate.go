package run

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/plugins"
	"github.com/nacconverge/nacconverge/schema"
)

// locator finds what a finding is about. It keeps indexes, since a policy may report thousands of objects.
type locator struct {
	model        *schema.Model
	byID, byPath map[string]located
	items        map[string]map[string]schema.Value // a list's items by every label they go by, under its path
}

type located struct {
	engine.Subject
	source schema.Pos
}

func newLocator(graph *engine.Graph, plan *engine.Plan) *locator {
	l := &locator{model: graph.Model, byID: map[string]located{}, byPath: map[string]located{}, items: map[string]map[string]schema.Value{}}
	add := func(object located) {
		l.byID[object.ID] = object
		// Objects that share a path come outermost first.
		if _, taken := l.byPath[object.Path]; !taken && object.Path != "" {
			l.byPath[object.Path] = object
		}
	}
	for _, part := range graph.Parts {
		for _, object := range part.Objects {
			add(located{part.Subject(object), object.Source})
		}
	}
	for change := range plan.Changes() {
		add(located{change.Subject(), change.Source})
	}
	return l
}

// locate returns the finding with its file and line, and what a waiver's selector sees of it.
func (l *locator) locate(f plugins.Finding) (engine.Finding, engine.Subject) {
	shown := engine.Finding{Policy: f.Policy, Severity: string(f.Severity), Message: f.Message, ID: f.ID, Path: f.Path}
	object, known := l.byID[f.ID]
	if !known {
		object, known = l.byPath[f.Path]
	}
	if known && (f.Path == "" || f.Path == object.Path) {
		shown.Path, shown.Source = object.Path, object.source
	} else if value, rest := l.follow(f.Path); rest != f.Path {
		shown.Path, shown.Source = value.Path()+rest, value.Pos()
	}
	for end := len(shown.Path); !known && end > 0; end = strings.LastIndexAny(shown.Path[:end], ".[") {
		object, known = l.byPath[shown.Path[:end]]
	}
	object.ID, object.Path = cmp.Or(f.ID, object.ID), shown.Path
	return shown, object.Subject
}

// follow goes down a path as far as the model does, and returns what is left of the path.
func (l *locator) follow(path string) (value schema.Value, rest string) {
	for value, rest = l.model.Get(), path; rest != ""; {
		var next schema.Value
		var after string
		if inside, isItem := strings.CutPrefix(rest, "["); isItem {
			var label string
			label, after, _ = strings.Cut(inside, "]")
			next = l.itemsOf(value)[label]
		} else {
			key := strings.TrimPrefix(rest, ".")
			end := strings.IndexAny(key+".", ".[")
			next, after = value.Get(key[:end]), key[end:]
		}
		if !next.Exists() {
			break
		}
		value, rest = next, after
	}
	return value, rest
}

// itemsOf knows an item by its label in the model's own paths, and also by its name and position, because a policy
// does not know which keys identify an item.
func (l *locator) itemsOf(list schema.Value) map[string]schema.Value {
	path := list.Path()
	if l.items[path] == nil && list.IsList() {
		labels := map[string]schema.Value{}
		for i, item := range list.Items() {
			labels["#"+strconv.Itoa(i+1)] = item
			labels[item.Get("name").Text()] = item
			labels[strings.TrimSuffix(strings.TrimPrefix(item.Path(), path+"["), "]")] = item
		}
		l.items[path] = labels
	}
	return l.items[path]
}
