package simulate

import (
	"net/http"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/document"
	"github.com/nacconverge/nacconverge/sandbox/manager"
)

const firstWithGroups = "20.15.2"

type fields = map[string]any

// releaseFor is the oldest release that has all of groups, and all that the model uses.
func releaseFor(groups *document.Groups) string {
	for _, release := range []string{firstWithGroups, "20.18.1"} {
		fits := groups.Profiles.CheckRelease(release).Err() == nil
		for _, m := range groups.Members {
			fits = fits && (release != firstWithGroups || m.Object.Attributes.Get(document.LabelAttribute) == "")
		}
		if fits {
			return release
		}
	}
	return "26.1.1"
}

// groupSeeder stocks a Manager for a model's groups.
type groupSeeder struct {
	*manager.Simulator
	groups *document.Groups
	// used holds the variables of the model's own features.
	used  map[string]bool
	added []string
}

// seedGroups adds the routers of the model's groups, and a stand-in for each group, profile or
// policy object that it names but whose kind it does not define.
func seedGroups(overlay *manager.Simulator, groups *document.Groups, defined map[string]bool) ([]string, error) {
	s := &groupSeeder{Simulator: overlay, groups: groups, used: map[string]bool{}}
	for _, object := range groups.Objects {
		s.addRouter(object)
		for _, variable := range groups.Variables(object.ID) {
			s.declare(variable)
		}
	}
	seen := map[string]bool{}
	for _, object := range groups.Objects {
		for _, ref := range object.Refs {
			if id := ref.Candidates[0]; !defined[ref.Kind] && !seen[id] {
				seen[id] = true
				if err := s.addStandIn(ref.Kind, id); err != nil {
					return nil, err
				}
			}
		}
	}
	return s.added, nil
}

func (s *groupSeeder) addRouter(object *engine.Object) {
	id, model := "", ""
	if m := s.groups.Members[object.ID]; m != nil {
		id, model = m.Router, m.DeviceType
	} else if router, _ := document.TagOf(object.ID); object.Kind == document.RouterTagKind && s.groups.Members[router] == nil {
		id = router
	}
	if id != "" && s.AddRouter(id, model) {
		s.added = append(s.added, "router "+id)
	}
}

func (s *groupSeeder) declare(variable document.Variable) {
	switch s.used[variable.Name] = true; {
	case variable.Type == "":
	case variable.List:
		s.DeclareVariable(variable.Name, "array of "+variable.Type)
	default:
		s.DeclareVariable(variable.Name, variable.Type)
	}
}

func (s *groupSeeder) addStandIn(kindName, id string) (err error) {
	_, name, _ := strings.Cut(id, "/")
	groupKind := map[string]manager.GroupKind{document.ConfigurationGroup: manager.ConfigurationGroup, document.PolicyGroup: manager.PolicyGroup}[kindName]
	switch kind, _ := document.ProfileKindNamed(kindName); {
	case groupKind != "" && s.GroupID(groupKind, name) == "":
		kind, _ = document.ProfileKindNamed(document.ProfileKindFor(document.ProfileKeys(kindName)[0]))
		if err = s.addProfile(kind, "sandbox-"+name, id); err == nil {
			profiles := []fields{{"id": s.ProfileID(kind.Profile, "sandbox-"+name)}}
			_, err = s.Do(http.MethodPost, "/v1/"+string(groupKind), fields{"name": name, "solution": "sdwan", "profiles": profiles})
		}
	case kind.IsProfile() && !kind.Single && s.ProfileID(kind.Profile, name) == "":
		err = s.addProfile(kind, name, id)
	case kind.Parent == document.PolicyObjectProfile:
		if !s.AddPolicyObject(kind.Type, name) {
			return nil
		}
	default:
		return nil
	}
	s.added = append(s.added, id)
	return err
}

// addProfile gives the profile one feature, which takes the variables that only the stand-in with an id can explain.
func (s *groupSeeder) addProfile(kind document.Kind, name, id string) error {
	collection := "/" + kind.Collection
	if _, err := s.Do(http.MethodPost, collection, fields{"name": name}); err != nil {
		return err
	}
	users := map[string]bool{id: true}
	for _, group := range s.groups.Objects {
		if document.IsGroup(group.Kind) && slices.Contains(document.PartsOf(group.Attributes.Map()).Profiles, id) {
			users[group.ID] = true
		}
	}
	data := fields{}
	for _, m := range s.groups.Members {
		for _, variable := range m.Names() {
			if users[m.GroupID()] && !s.used[variable] {
				data[variable] = fields{"optionType": "variable", "value": "{{" + variable + "}}"}
			}
		}
	}
	feature := document.ProfileKinds()[slices.IndexFunc(document.ProfileKinds(), func(k document.Kind) bool { return k.Parent == kind.Name })]
	_, err := s.Do(http.MethodPost, collection+"/"+s.ProfileID(kind.Profile, name)+"/"+feature.Type, fields{"name": "sandbox", "data": data})
	return err
}
