package manager

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ignoredValue is the value that leaves an optional variable out.
const ignoredValue = "TEMPLATE_IGNORE"

// layout is a device template with everything that it uses, flattened to lines of configuration.
type layout struct {
	lines    []line
	columns  []column
	problems []string // found only when a device is attached
}

// line is its text, followed by the value of a property if it has one.
type line struct{ text, property string }

// column is a variable.
type column struct {
	property, title, templateType string
	optional, secret              bool
}

func (l *layout) render(values map[string]string) string {
	var config strings.Builder
	for _, line := range l.lines {
		if value := values[line.property]; line.property == "" || value != "" && value != ignoredValue {
			config.WriteString(line.text)
			config.WriteString(decrypt(value))
			config.WriteByte('\n')
		}
	}
	return config.String()
}

// missing returns the title of the first variable that needs a value and has none.
func (l *layout) missing(values map[string]string) string {
	for _, c := range l.columns {
		if value := values[c.property]; !c.optional && (value == "" || value == ignoredValue) {
			return c.title
		}
	}
	return ""
}

// layout flattens a device template as it is stored, or as it will be after an edit.
func (s *Simulator) layout(template string, pending *edit) *layout {
	key := template
	if pending != nil {
		key += pending.Process
	}
	if s.layouts[key] == nil {
		s.layouts[key] = s.flatten(template, s.state.ActivePolicy, pending)
	}
	return s.layouts[key]
}

func (s *Simulator) flatten(template, centralPolicy string, pending *edit) *layout {
	f := &flattener{documents: s.state.Documents, pending: pending, seen: map[string]bool{}}
	body := f.lookUp(template).Body
	f.cli(text(body, "templateConfiguration"), "")
	f.features(children(body, "generalTemplates"), "")
	f.policy(text(body, "policyId"))
	f.policy(text(body, "securityPolicyId"))
	if body["deviceType"] == "vsmart" {
		f.policy(centralPolicy)
		f.checkControlPolicies(centralPolicy)
	}
	return &f.layout
}

type flattener struct {
	layout
	documents map[string]*document
	pending   *edit
	seen      map[string]bool // properties and policy ids
}

func (f *flattener) lookUp(id string) *document {
	if f.pending != nil && f.pending.Staged.ID == id {
		return f.pending.Staged
	}
	if doc := f.documents[id]; doc != nil {
		return doc
	}
	f.problems = append(f.problems, "Template or policy "+id+" not found")
	return &document{}
}

func (f *flattener) variable(text string, c column) {
	f.lines = append(f.lines, line{text, c.property})
	if !f.seen[c.property] {
		f.seen[c.property] = true
		f.columns = append(f.columns, c)
	}
}

// place is where a node lies: as the start of a line, and as the start of a property.
type place struct {
	text, property, templateType string
	optional                     bool
}

func (f *flattener) features(uses []object, parent string) {
	for _, use := range uses {
		body := f.lookUp(text(use, "templateId")).Body
		kind, definition := text(body, "templateType"), child(body, "templateDefinition")
		if kind != use["templateType"] {
			f.problems = append(f.problems, fmt.Sprintf("Template %s is not of type %s", body["templateName"], use["templateType"]))
		}
		section := strings.TrimPrefix(strings.TrimPrefix(kind, "cisco_"), "cedge_")
		scope, property := parent, cmp.Or(parent, "/")+"/"+section
		if id := child(definition, "vpn-id"); id != nil && parent == "" {
			scope = "/" + label(id)
			property = scope + "/vpn-instance"
		} else if name := child(definition, "if-name"); name != nil {
			scope = cmp.Or(parent, "/") + "/" + label(name)
			property = scope + "/interface"
		} else if section == "bgp" || section == "ospf" {
			property = parent + "//router"
		}
		f.lines = append(f.lines, line{text: section + strings.ReplaceAll(scope, "/", " ")})
		if kind == "cli-template" {
			f.cli(text(child(definition, "config"), "vipValue"), kind)
		} else {
			f.node(definition, place{text: " ", property: property, templateType: kind})
		}
		f.features(children(use, "subTemplates"), scope)
	}
}

func isVariable(leaf object) bool {
	return leaf["vipType"] == "variableName" || leaf["vipType"] == "variable"
}

// label names a key leaf in a property: by its value, or by its variable.
func label(leaf object) string {
	if isVariable(leaf) {
		return text(leaf, "vipVariableName")
	}
	return scalar(leaf["vipValue"])
}

func scalar(value any) string {
	if s, ok := value.(string); ok {
		return decrypt(s)
	}
	return string(encode(value))
}

func (f *flattener) node(node object, at place) {
	for _, field := range slices.Sorted(maps.Keys(node)) {
		leaf, here := child(node, field), at
		here.text, here.property = at.text+field+" ", at.property+"/"+field
		switch {
		case leaf["vipType"] == nil:
			f.node(leaf, here)
		case leaf["vipType"] == "ignore":
		case isVariable(leaf):
			f.variable(here.text, column{here.property, title(here.property, leaf), here.templateType, here.optional, isSecret(field)})
		case leaf["vipObjectType"] == "tree":
			f.rows(leaf, here)
		default:
			f.lines = append(f.lines, line{text: here.text + scalar(leaf["vipValue"])})
		}
	}
}

func (f *flattener) rows(tree object, at place) {
	keys, _ := tree["vipPrimaryKey"].([]any)
	for i, row := range children(tree, "vipValue") {
		if row["priority-order"] == nil {
			f.problems = append(f.problems, "Failed to update configuration - null in "+at.property)
		}
		here := at
		here.text += fmt.Sprint(i+1, " ")
		here.optional = at.optional || row["vipOptional"] == true
		for _, key := range keys {
			if leaf := child(row, fmt.Sprint(key)); leaf != nil {
				here.property += "/" + label(leaf)
			}
		}
		if f.seen[here.property] || here.property == at.property {
			here.property += fmt.Sprint("/", i)
		}
		f.seen[here.property] = true
		f.node(row, here)
	}
}

// title is a column's heading, which holds the variable's name in most cases but not all.
func title(property string, leaf object) string {
	heading := strings.ToUpper(property[strings.LastIndex(property, "/")+1:])
	switch name := text(leaf, "vipVariableName"); {
	case strings.Contains(property, "/qos-adaptive/"):
		return heading + " (Kbps)"
	case name != "":
		return heading + "(" + name + ")"
	}
	return heading
}

var cliVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{\s*([^{}]+?)\s*\}\}`) })

// cli adds free text. Each {{variable}} in it ends a line.
func (f *flattener) cli(config, templateType string) {
	for rest := range strings.Lines(config) {
		for at := cliVariable().FindStringSubmatchIndex(rest); at != nil; at = cliVariable().FindStringSubmatchIndex(rest) {
			name := rest[at[2]:at[3]]
			f.variable(" "+rest[:at[0]], column{property: name, title: name, templateType: templateType})
			rest = rest[at[1]:]
		}
		if rest = strings.TrimRight(rest, "\r\n "); rest != "" {
			f.lines = append(f.lines, line{text: " " + rest})
		}
	}
}

// policy adds a policy, definition or list and then, once each, those that it names.
func (f *flattener) policy(id string) {
	if id == "" || f.seen[id] {
		return
	}
	f.seen[id] = true
	doc := f.lookUp(id)
	f.lines = append(f.lines, line{text: "policy " + doc.name()})
	for _, field := range []string{"policyDefinition", "definition", "sequences", "defaultAction", "entries"} {
		f.policyValue(doc.Body[field], " "+field, "//policy/"+doc.name())
	}
	for _, used := range doc.Uses {
		f.policy(used)
	}
}

func (f *flattener) policyValue(value any, path, scope string) {
	switch value := value.(type) {
	case nil:
	case object:
		if name := text(value, "vipVariableName"); name != "" {
			f.variable(path+" ", column{property: scope + "/" + name, title: "Value(" + name + ")", templateType: "policy"})
			return
		}
		for _, field := range slices.Sorted(maps.Keys(value)) {
			f.policyValue(value[field], path+" "+field, scope)
		}
	case []any:
		for i, item := range value {
			f.policyValue(item, fmt.Sprint(path, " ", i+1), scope)
		}
	default:
		named := idPattern().ReplaceAllStringFunc(scalar(value), func(id string) string { return f.lookUp(id).name() })
		f.lines = append(f.lines, line{text: path + " " + named})
	}
}

// present writes a configuration in the native form (RFS) or the Viptela one (CFS).
func present(config string, native bool) string {
	var out strings.Builder
	for line := range strings.Lines(config) {
		switch {
		case native && line[0] != ' ':
			out.WriteString("!\n")
		case !native && line[0] != ' ':
			out.WriteString("viptela-")
		}
		out.WriteString(line)
	}
	return out.String()
}

// asStored adds the harmless differences between a preview and Manager's stored copy. The licence line is made up,
// and stands for those that no sample shows.
func (d *device) asStored(config string, extra []string) string {
	config = strings.ReplaceAll(strings.ReplaceAll(config, "!\n", ""), "\n ", " \n   ")
	own := []string{"no config", "config", " personality " + text(d.identity(), "personality"), " device-model " + d.Model, " chassis-number " + d.ID,
		fmt.Sprintf("license udi pid %s sn 9%X", d.Model, crc32.ChecksumIEEE([]byte(d.ID)))}
	return strings.Join(slices.Concat(own, []string{config + "   ztp-status success"}, extra, []string{"!", ""}), "\r\n")
}
