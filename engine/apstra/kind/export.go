package kind

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/emit"
)

// Export turns what a server has into the files of a model.
type Export struct {
	engine.Imported
	Version api.Version
	Pools   Pools
	Only    engine.Selectors
}

func (x *Export) picks(kind, id, path string) bool {
	return len(x.Only) == 0 || x.Only.Matches(engine.Subject{Controller: "apstra", Kind: kind, ID: id, Path: path})
}

// Blueprint adds a blueprint's file, unless the selectors pick nothing in it. It reports whether it did.
func (x *Export) Blueprint(c *Contents) bool {
	document, path, covered := emit.Map(), BlueprintPath(c.name), len(x.Covered)
	blueprint := document.At("apstra").Append("blueprints", emit.Map().Set("name", emit.Text(c.name)))
	live := c.Live(x.Pools, nil)
	if x.picks(Blueprint, c.name, path) {
		x.Covered = append(x.Covered, c.name)
		x.exportPools(live[c.name], blueprint)
	}
	for _, id := range slices.Sorted(maps.Keys(c.Resources)) {
		k := Named(c.kinds[id])
		name := strings.TrimPrefix(id, ID(c.name, k.Name, ""))
		if live[id].Implicit || k.list == "" || !x.picks(k.Name, id, path+"."+k.list+"["+name+"]") {
			continue
		}
		item := emit.Map().Set("name", emit.Text(name))
		if x.include(id, checkName(blueprintRow().Property(k.list).Items, name), c.Resources[id], item) {
			x.exportPools(live[id], blueprint.Append(k.list, item))
		}
	}
	if len(x.Covered) > covered {
		x.addFile(c.name, document)
	}
	return len(x.Covered) > covered
}

// include fills in an item, unless there is a reason why the model cannot hold it.
func (x *Export) include(id, reason string, r Resource, item *emit.Value) bool {
	if reason == "" {
		reason = r.export(x, item)
	}
	if reason != "" {
		x.LeftOut = append(x.LeftOut, id+": "+reason)
		return false
	}
	x.Covered = append(x.Covered, id)
	return true
}

func blueprintRow() *schema.Row { return schema.Root().Property("apstra").Property("blueprints").Items }

// checkName also catches a name that several objects share, since each then has its node's id in brackets.
func checkName(item *schema.Row, name string) string {
	row := item.Property("name")
	longest := row.Keyword("maxLength")
	if matches, _ := regexp.MatchString(row.Keyword("pattern").Text(), name); !matches || longest.Exists() && len(name) > longest.Int() {
		return "the model cannot hold its name, or another object has the same; rename it in Apstra"
	}
	return ""
}

// exportPools leaves a group alone if one of its pools has no name of its own.
func (x *Export) exportPools(live *engine.Live, item *emit.Value) {
	for _, g := range Named(live.Kind).Pools {
		names := splitList(live.Attributes[g.Key])
		if !slices.ContainsFunc(names, func(name string) bool { return len(x.Pools.ids(g.resource, name)) != 1 }) {
			item.Set(g.Key, listOf(names))
		}
	}
}

// addFile keeps names apart even where the file system ignores case.
func (x *Export) addFile(name string, document *emit.Value) {
	if x.Files == nil {
		x.Files = map[string][]byte{}
	}
	stem := "apstra-" + strings.ToLower(lettersAndDigits(name, "-"))
	file := stem + ".nac.yaml"
	for n := 2; x.Files[file] != nil; n++ {
		file = fmt.Sprintf("%s-%d.nac.yaml", stem, n)
	}
	x.Files[file] = emit.YAML(document)
}

func lettersAndDigits(text, separator string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }), separator)
}

func exportFields(fields []field, item *emit.Value) {
	for _, f := range fields {
		keys := strings.Split(f.key, ".")
		item.At(keys[:len(keys)-1]...).Set(keys[len(keys)-1], f.export())
	}
}

func textOrNone(text string) *emit.Value {
	if text == "" {
		return nil
	}
	return emit.Text(text)
}

func listOf(texts []string) *emit.Value { return emit.List(Convert(texts, emit.Text)...) }
