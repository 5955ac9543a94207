package document

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/schema"
)

const (
	// TemplateAttribute holds the name of a router's device template.
	TemplateAttribute = "device_template"
	// VariablePrefix starts the attribute of each of a router's variables.
	VariablePrefix = "variables/"
	// PolicyAttribute holds the name of the active centralized policy.
	PolicyAttribute = "policy"
	// Ignored is the value that leaves an optional variable out.
	Ignored = "TEMPLATE_IGNORE"
)

// Router is a router of the model.
type Router struct {
	Object *engine.Object
	// Model is as written, such as C8000V, and DeviceType as Manager calls it. Either may be empty.
	Model, DeviceType string
	// Template is the name of the device template.
	Template string
	// Site is the id of the site that lists the router.
	Site string
	// Values holds device_variables. A key that starts with a slash is a property's full path.
	Values map[string]schema.Value

	item     schema.Value
	systemIP schema.Value
}

// needs is what a device template asks of its routers.
type needs struct {
	variables map[string]Variable
	complete  bool
}

// feeding returns the variable of a field. It takes any text if there is none.
func (n needs) feeding(field string) Variable {
	for _, variable := range n.variables {
		if variable.Path == field {
			return variable
		}
	}
	return Variable{}
}

func (s *Set) addRouters(sites schema.Value, problems *schema.Problems) {
	templates, holders := map[string]needs{}, map[string]string{}
	for _, site := range sites.Items() {
		for _, item := range site.Get("routers").Items() {
			checkKeys(item, problems)
			template := item.Get(TemplateAttribute)
			if !template.Exists() {
				if !item.Get(ConfigurationGroup).Exists() && !item.Get(PolicyGroup).Exists() {
					problems.Warn(item, "this router has no device_template or configuration_group, so converge gives it no configuration")
					s.Unattached = append(s.Unattached, item)
				}
				continue
			}
			for _, value := range item.Get("device_variables").Fields() {
				if value.IsList() {
					problems.Add(value, "a device template takes no list; write the values as one text, with commas between them")
				}
			}
			if !canBeID(item.Get("chassis_id"), problems) || !canBeID(template, problems) {
				continue
			}
			id := objectID(DeviceTemplate, template.Text())
			if _, known := templates[id]; !known {
				variables, complete := s.Needs(id)
				templates[id] = needs{ByName(variables), complete}
			}
			router := newRouter(item, len(templates[id].variables))
			router.Site = site.Get("id").Text()
			router.matchModel(s.documents[id], problems)
			router.check(templates[id], problems)
			router.label(templates[id])
			if address := router.SystemIP(); address != "" && holders[address] != "" {
				problems.Add(router.systemIP, "%s has this system IP too", holders[address])
			} else {
				holders[address] = router.Object.ID
			}
			s.Objects, s.Routers[router.Object.ID] = append(s.Objects, router.Object), router
		}
	}
}

// checkKeys finds the keys of a router that do not go together.
func checkKeys(item schema.Value, problems *schema.Problems) {
	for _, kind := range []string{ConfigurationGroup, PolicyGroup} {
		if group := item.Get(kind); group.Exists() && item.Get(TemplateAttribute).Exists() {
			problems.Add(group, "a router cannot have both a device_template and a %s; remove one", kind)
		} else if group.Exists() {
			canBeID(item.Get("chassis_id"), problems)
		}
	}
	canBeID(item.Get(LabelAttribute), problems)
	for _, pair := range [][2]string{{"policy_variables", PolicyGroup}, {LabelAttribute, ConfigurationGroup}} {
		if key := item.Get(pair[0]); key.Written() && !item.Get(pair[1]).Exists() {
			problems.Warn(key, "this key has no effect, because the router has no %s", pair[1])
		}
	}
}

func newRouter(item schema.Value, expectedVariables int) *Router {
	template := item.Get(TemplateAttribute)
	o := &engine.Object{
		Kind: RouterKind, ID: item.Get("chassis_id").Text(), Stage: routerStage, Path: item.Path(), Source: item.Pos(),
		Attributes: engine.NewValues(expectedVariables + 1),
		Inputs:     append(make([]engine.Input, 0, expectedVariables+1), engine.Input{Attribute: TemplateAttribute, From: template}),
		Refs:       []engine.Ref{reference(DeviceTemplate, TemplateAttribute, template)},
	}
	o.Attributes.Set(TemplateAttribute, template.Text())
	r := &Router{Object: o, Model: item.Get("model").Text(), Template: template.Text(), item: item}
	r.Values = make(map[string]schema.Value, expectedVariables)
	if r.Model != "" {
		r.DeviceType = deviceType(r.Model)
	}
	for name, value := range item.Get("device_variables").Fields() {
		attribute := VariablePrefix + name
		r.Values[name] = value
		o.Attributes.Set(attribute, value.Text())
		o.Inputs = append(o.Inputs, engine.Input{Attribute: attribute, From: value})
		if value.IsSecret() {
			r.conceal(name)
		}
	}
	return r
}

const (
	siteLabel     = "site"
	hostNameLabel = "hostname"
	templateLabel = "template"
	groupLabel    = "group"
	tagLabel      = "tag"
)

// LabelKeys lists the keys of routers' labels.
func LabelKeys() []string {
	return []string{siteLabel, hostNameLabel, templateLabel, groupLabel, tagLabel}
}

// RouterLabels are the names by which selectors pick any router.
func RouterLabels(site, hostName string, tags ...string) []engine.Label {
	labels := []engine.Label{{Key: siteLabel, Name: site}, {Key: hostNameLabel, Name: hostName}}
	for _, tag := range tags {
		labels = append(labels, engine.Label{Key: tagLabel, Name: tag})
	}
	return labels
}

// TemplateLabel picks the routers of a device template.
func TemplateLabel(name string) engine.Label { return engine.Label{Key: templateLabel, Name: name} }

// GroupLabel picks those of a configuration or policy group.
func GroupLabel(name string) engine.Label { return engine.Label{Key: groupLabel, Name: name} }

// SiteOf is the site that lists a router in the model, or "".
func SiteOf(router *engine.Object) string {
	if router == nil || len(router.Labels) == 0 {
		return ""
	}
	return router.Labels[0].Name
}

func (r *Router) label(template needs) {
	hostName := cmp.Or(r.Values["//system/host-name"].Text(), r.Values[hostNameAlias].Text())
	for name, value := range r.Values {
		// Where the template is only on Manager, the name is all there is to go by.
		if variable, known := template.variables[name]; variable.Path == "host-name" || !known && hostNameWord().MatchString(name) {
			hostName = cmp.Or(hostName, value.Text())
		}
	}
	r.Object.Labels = append(RouterLabels(r.Site, hostName, r.item.Get("tags").Texts()...), TemplateLabel(r.Template))
}

var hostNameWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(system.)?host.?name$`) })

func (r *Router) matchModel(template *document, problems *schema.Problems) {
	if template == nil {
		return
	}
	wanted := text(template.body["deviceType"])
	if model := r.item.Get("model"); model.Exists() && r.DeviceType != wanted {
		problems.Add(model, "the device template %q is for %s, not %s", r.Template, strings.TrimPrefix(wanted, deviceType("")), model.Quoted())
	}
	r.DeviceType = wanted
}

// Check compares the router's variables with all that its device template needs, as ByName gives them, and
// marks those that feed a secret field as secret.
func (r *Router) Check(variables map[string]Variable) (problems schema.Problems) {
	r.check(needs{variables, true}, &problems)
	return problems
}

// Only Manager knows which variable a full path or one of these names stands for.
var (
	hostNameAlias, systemIPAlias = unnamedVariable("host-name"), unnamedVariable(systemIPField)
	aliases                      = []string{hostNameAlias, systemIPAlias, unnamedVariable("site-id")}
)

func (r *Router) check(template needs, problems *schema.Problems) {
	aliased := 0
	for name, value := range r.Values {
		variable, known := template.variables[name]
		isPath := strings.HasPrefix(name, "/")
		if known && variable.Path == systemIPField || name == "//system/"+systemIPField || !known && name == systemIPAlias {
			r.systemIP = value
		}
		// Where the field is not known, the name is all there is to go by.
		if variable.Secret || !known && (isPath || !template.complete) && secretWord().MatchString(name) {
			r.conceal(name)
		}
		switch unset := schema.UnsetIn(value.Text()); {
		case known && !variable.Secret && unset != "":
			problems.Add(value, "%s", schema.UnsetMessage(unset))
		case known:
			variable.checkValue(value, problems)
		case isPath || slices.Contains(aliases, name):
			aliased++
			if field, isSystem := strings.CutPrefix(name, "//system/"); isSystem {
				template.feeding(field).checkValue(value, problems)
			}
		case template.complete:
			problems.Add(value, "the device template %q has no variable %q%s", r.Template, name, schema.Suggest(name, r.unset(template)))
		}
	}
	slices.Sort(r.Object.Secret)
	missing := slices.DeleteFunc(r.unset(template), func(name string) bool { return template.variables[name].Optional })
	if len(missing) > aliased {
		problems.Add(r.item.Get("device_variables"), "the device template %q needs a value for %s", r.Template, strings.Join(missing, ", "))
	}
}

// SystemIP is "" until the router has been checked against a template that shows which variable holds it.
func (r *Router) SystemIP() string { return r.systemIP.Text() }

// unset lists the template's variables to which the router gives no value.
func (r *Router) unset(template needs) []string {
	var names []string
	for name := range template.variables {
		if normalVariable(name, r.Values[name].Text()) == "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (r *Router) conceal(name string) {
	if attribute := VariablePrefix + name; !r.Object.IsSecret(attribute) && r.Values[name].Text() != Ignored {
		r.Values[name].MarkSecret()
		r.Object.Secret = append(r.Object.Secret, attribute)
	}
}

func normalVariable(_, value string) string {
	switch value {
	case Ignored:
		return ""
	case "True", "TRUE", "False", "FALSE":
		return strings.ToLower(value)
	}
	return value
}

func (s *Set) addActivation(policy schema.Value) {
	if policy.Exists() {
		s.Objects = append(s.Objects, &engine.Object{
			Kind: ActivationKind, ID: ActivationID, Stage: activationStage, Path: policy.Path(), Source: policy.Pos(),
			Attributes: engine.Attributes{PolicyAttribute: policy.Text()}.Values(),
			Inputs:     []engine.Input{{Attribute: PolicyAttribute, From: policy}},
			Refs:       []engine.Ref{reference(CentralizedPolicy, PolicyAttribute, policy)},
		})
	}
}
