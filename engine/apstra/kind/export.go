package kind

import (
	"cmp"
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
	// Model holds, by id, the objects of a model that the files are to be compared with. What it leaves to Apstra stays unwritten.
	Model map[string]*engine.Object

	// These are about the blueprint in hand. Assignments are written into the items of points and templates.
	switches  Switches
	points    map[point]*emit.Value
	templates map[string]*emit.Value
	// id is the object in hand, and variables are the names that secrets have taken.
	id        string
	variables map[string]bool
}

// Server adds the file of the server's pools and property sets, unless the selectors pick none.
func (x *Export) Server(c *Contents) {
	document, covered := emit.Map(), len(x.Covered)
	x.exportAll(c, c.Live(nil, nil), document.At("apstra"), "apstra")
	if len(x.Covered) > covered {
		x.addFile("resources", document)
	}
}

// Blueprint adds a blueprint's file, unless the selectors pick nothing in it. It reports whether it did.
func (x *Export) Blueprint(c *Contents) bool {
	document, covered, live := emit.Map(), len(x.Covered), c.Live(x.Pools, nil)
	blueprint := document.At("apstra").Append("blueprints", emit.Map().Set("name", emit.Text(c.name)))
	if x.picks(Blueprint, c.name, BlueprintPath(c.name)) {
		x.Covered = append(x.Covered, c.name)
		x.exportPools(c.name, live[c.name], blueprint)
	}
	x.switches, x.points, x.templates = c.Switches, map[point]*emit.Value{}, map[string]*emit.Value{}
	x.exportAll(c, live, blueprint, BlueprintPath(c.name))
	if len(x.Covered) > covered {
		x.addFile(c.name, document)
	}
	return len(x.Covered) > covered
}

func (x *Export) exportAll(c *Contents, live map[string]*engine.Live, holder *emit.Value, path string) {
	ids := slices.Sorted(maps.Keys(c.Resources))
	for _, k := range table {
		for _, id := range ids {
			if c.kinds[id] != k.Name || live[id].Implicit {
				continue
			}
			_, name := SplitID(k.Name, id)
			if k.Name == Pool {
				_, name = PoolOf(id)
			}
			switch item := emit.Map().Set("name", emit.Text(name)); {
			case k.Name == Assignment: // it goes with whatever holds it
				if !x.include(id, "", c.Resources[id], item) && len(x.Only) > 0 {
					x.LeftOut = x.LeftOut[:len(x.LeftOut)-1]
				}
			case x.picks(k.Name, id, path+"."+k.list+"["+name+"]") && x.include(id, c.checkName(k, id, name), c.Resources[id], item):
				if x.exportPools(id, live[id], holder.Append(k.list, item)); k.Name == Template {
					x.templates[name] = item
				}
			}
		}
	}
}

// include fills in an item, unless there is a reason why the model cannot hold it.
func (x *Export) include(id, reason string, r Resource, item *emit.Value) bool {
	secrets := len(x.Secrets)
	if x.id = id; reason == "" {
		reason = x.withoutAutomatic(id, r).export(x, item)
	}
	if reason != "" {
		x.LeftOut, x.Secrets = append(x.LeftOut, id+": "+reason), x.Secrets[:secrets]
		return false
	}
	x.Covered = append(x.Covered, id)
	return true
}

// leaves reports whether the model has an object, but not one of its attributes.
func (x *Export) leaves(id, attribute string) bool {
	if x.Model[id] == nil {
		return false
	}
	managed := x.Model[id].Attributes.Has(attribute)
	return !managed
}

func (x *Export) withoutAutomatic(id string, r Resource) Resource {
	if x.Model[id] == nil || !Named(x.Model[id].Kind).automatic {
		return r
	}
	attributes := AttributesOf(r)
	for attribute := range attributes {
		if x.leaves(id, attribute) && (IsAutomatic(attribute) || strings.HasPrefix(attribute, keySVIs+"[")) {
			attributes[attribute] = ""
		}
	}
	return r.With(attributes)
}

// text gives a value of the object in hand, or for a secret, a variable of its own.
func (x *Export) text(attribute, text string, isSecret bool) *emit.Value {
	if !isSecret || text == "" {
		return textOrNone(text)
	}
	stem := strings.ToUpper(lettersAndDigits("apstra "+x.id+" "+attribute, "_"))
	variable := stem
	for n := 2; x.variables[variable]; n++ {
		variable = fmt.Sprint(stem, "_", n)
	}
	if x.variables == nil {
		x.variables = map[string]bool{}
	}
	x.variables[variable], x.Secrets = true, append(x.Secrets, engine.ImportedSecret{Variable: variable, Purpose: attribute + " of " + x.id})
	return emit.Env(variable)
}

func (x *Export) picks(kind, id, path string) bool {
	return len(x.Only) == 0 || x.Only.Matches(engine.Subject{Controller: "apstra", Kind: kind, ID: id, Path: path})
}

// exportPools leaves a group alone if one of its pools has no name of its own.
func (x *Export) exportPools(id string, live *engine.Live, item *emit.Value) {
	for _, g := range Named(live.Kind).Pools {
		if x.leaves(id, g.Key) {
			continue
		}
		names := splitList(live.Attributes.Get(g.Key))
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

func (c *Contents) checkName(k *Kind, id, name string) string {
	if c.Ambiguous[strings.TrimSuffix(id, " ("+c.NodeIDs[id]+")")] {
		return "another object has the same name; rename it in Apstra"
	}
	row := schema.Root().Property("apstra")
	if !k.Global {
		row = row.Property("blueprints").Items
	}
	row = row.Property(k.list).Items
	row = cmp.Or(row.Property("name"), row)
	longest := row.Keyword("maxLength")
	if matches, _ := regexp.MatchString(row.Keyword("pattern").Text(), name); !matches || longest.Exists() && len(name) > longest.Int() {
		return "the model cannot hold its name; rename it in Apstra"
	}
	return ""
}
