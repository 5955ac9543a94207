package document

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

// newPolicyObjectProfile is the name of that profile, if converge has to make it and the model gives none.
const newPolicyObjectProfile = "policy_objects"

// Profiles is what a model asks of Manager among ProfileKinds.
type Profiles struct {
	// Objects has each after the one that holds it.
	Objects []*engine.Object

	set   *Set
	model *schema.Model
	// items holds where each object is written. A restored one is not.
	items  map[string]profileItem
	recent []recentKey
}

type profileItem struct{ keys, profile schema.Value }

// ExpandProfiles reads a model. It reports what the model alone proves wrong.
func ExpandProfiles(model *schema.Model) (*Profiles, schema.Problems) {
	p := &Profiles{set: newSet(), model: model, items: map[string]profileItem{}}
	if !model.Has("sdwan") {
		return p, nil
	}
	var problems schema.Problems
	if written(model, "sdwan", "feature_profiles").Exists() || written(model, "sdwan", "application_catalog").Exists() || written(model, "sdwan", "settings").Exists() {
		p.addAll(&problems)
	}
	p.Objects = p.set.Objects
	return p, problems
}

func (p *Profiles) addAll(problems *schema.Problems) {
	ofKind := map[string][]string{}
	for _, kind := range ProfileKinds() {
		if kind.Parent == "" {
			ofKind[kind.Name] = p.add(kind, "", written(p.model, kind.keys()...).Items(), problems)
		}
		for _, holder := range ofKind[kind.Parent] {
			ofKind[kind.Name] = append(ofKind[kind.Name], p.add(kind, holder, kind.itemsIn(p.items[holder].keys), problems)...)
		}
	}
}

// key is the last of the keys that lead to the kind.
func (k Kind) key() string { return k.place[strings.LastIndex(k.place, ".")+1:] }

func (k Kind) itemsIn(holder schema.Value) []schema.Value {
	derivation, isDerived := derived[k.Name]
	switch {
	case !isDerived:
		return writtenIn(holder, k.key()).Items()
	case derivation.wanted == nil || derivation.wanted(holder):
		return []schema.Value{holder.Get(k.key())}
	}
	return nil
}

func (p *Profiles) add(kind Kind, holder string, items []schema.Value, problems *schema.Problems) (ids []string) {
	for _, keys := range items {
		if !canBeID(keys.Get("name"), problems) {
			continue
		}
		o := &engine.Object{
			Kind: kind.Name, ID: kind.IDIn(holder, keys.Get("name").Text()), Stage: kind.stage, Parent: holder,
			Attributes: engine.Attributes{}.Values(), Path: keys.Path(), Source: keys.Pos(),
		}
		item := profileItem{keys, keys}
		if holder != "" {
			item.profile = p.items[holder].profile
		}
		body, recent := p.build(kind, item, "", problems)
		p.set.addBuilt(kind, o, body, problems)
		for i, ref := range o.Refs {
			o.Refs[i].Candidates = candidates(o.ID, ref.Kind, ref.From.Text())
			o.Refs[i].Kind, _, _ = strings.Cut(o.Refs[i].Candidates[0], "/")
		}
		p.items[o.ID], p.recent, ids = item, append(p.recent, recent...), append(ids, o.ID)
	}
	return ids
}

func (p *Profiles) build(kind Kind, item profileItem, release string, problems *schema.Problems) (object, []recentKey) {
	b := &builder{kind: kind, problems: problems, profile: item.profile, model: p.model, release: release}
	body := b.build(item.keys)
	if name := derived[kind.Name].name; name != nil && body[nameField] == nil {
		body[nameField] = fixed(name(item.profile.Get("name").Text()))
	}
	if kind.IsParcel() {
		reach(body, dataField)
	}
	return body, b.recent
}

// Describe tells the engine about one of ProfileKinds.
func (p *Profiles) Describe(name string) engine.Kind {
	kind, known := ProfileKindNamed(name)
	if !known {
		return engine.Kind{Whole: true}
	}
	return engine.Kind{Noun: kind.Noun, Whole: true, Normal: kind.normal, AtFactory: p.set.overridesNobody}
}

// Name is the name in Manager of an object of the model. It is "" if the model leaves that open.
func (p *Profiles) Name(id string) string {
	if item, isWritten := p.items[id]; isWritten && item.keys.Get("name").Exists() {
		return item.keys.Get("name").Text()
	}
	return text(cmp.Or(p.set.documents[id], &document{}).body[nameField])
}

// CheckRelease reports the keys that a release of Manager does not take.
func (p *Profiles) CheckRelease(release string) (problems schema.Problems) {
	for _, key := range p.recent {
		if IsBefore(release, key.since) {
			problems.Add(key.value, "this key needs Manager %s or later, and this one is %s", key.since, release)
		}
	}
	return problems
}

// Variables lists the variables of one feature of the model, once for each field that they feed.
func (p *Profiles) Variables(id string) []Variable { return p.set.Variables(id) }

// Recall is as for a Set.
func (p *Profiles) Recall(id string, attributes []string) { p.set.Recall(id, attributes) }

// Body returns the request that creates or replaces an object of the model, for a release of Manager. uuidOf gives Manager's
// id for an object id. For an update, stored is Manager's present copy and write the attributes to send.
// A secret that is not among them keeps its stored value, and so does a field for which the model has no key.
func (p *Profiles) Body(id, release string, uuidOf func(id string) (string, bool), stored []byte, write engine.Attributes) ([]byte, error) {
	d, err := p.documentFor(id, release)
	if err != nil {
		return nil, err
	}
	if secrets := d.unsendable(); secrets != nil {
		return nil, fmt.Errorf("each write of the %s must bring %s, which Manager does not give back; set %s", d.kind.Noun, secrets[0],
			schema.UnsetIn(d.object.Attributes.Get(secrets[0])))
	}
	var present object
	if stored != nil {
		if present, err = parseStored(d.kind, stored); err != nil {
			return nil, err
		}
	}
	kept := d.keptSecrets(present, write)
	body := mapLeaves(d.body, func(l *leaf) any { return cmp.Or[any](kept[l], l) }).(object)
	delete(body, joinedField)
	(&optionFlattener{flattener: &flattener{positional: d.positional}, fieldMap: d.kind.fieldMap(), kind: d.kind}).keepUnkeyed(body, present, place{})
	if d.kind.Name == PolicyObjectProfile {
		maps.Copy(body, lacking(present, body))
		body[nameField] = cmp.Or[any](body[nameField], fixed(newPolicyObjectProfile))
	}
	if d.kind.Profile != "" && body[descriptionField] == nil {
		body[descriptionField] = fixed("")
	}
	if reword := wordings[d.kind.Name].write; reword != nil {
		reword(body[dataField].(object), release)
	}
	request := wrap(d.kind, body, func(named part) any {
		if named.target == "" && named.refers == "" {
			return named.value
		}
		targets := []string{named.target}
		if named.target == "" {
			targets = candidates(id, named.refers, text(named.value))
		}
		// One that the model has comes before one that is about to be deleted.
		if i := slices.IndexFunc(targets, func(target string) bool { return p.set.documents[target] != nil }); i >= 0 {
			targets = targets[i : i+1]
		}
		for _, target := range targets {
			if uuid, known := uuidOf(target); known {
				return uuid
			}
		}
		err = cmp.Or(err, fmt.Errorf("%s uses %s, which Manager does not have", id, targets[0]))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return rest.Marshal(request)
}

func lacking(fields, from object) object {
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(name string, _ any) bool { return from[name] != nil })
	return fields
}

// documentFor builds an object again, with the fields that a release takes.
func (p *Profiles) documentFor(id, release string) (*document, error) {
	d := p.set.documents[id]
	if d == nil {
		return nil, fmt.Errorf("the model has no %s", id)
	}
	item, isWritten := p.items[id]
	if !isWritten {
		return d, nil
	}
	again := *d
	again.body, _ = p.build(d.kind, item, release, &schema.Problems{}) // Those have been reported.
	again.fields = (&flattener{positional: d.positional}).flatten(d.kind, again.body)
	return &again, nil
}
