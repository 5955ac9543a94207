package manager

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Collections, as paths below /dataservice/template. Lists and definitions add their type.
const (
	featureTemplates  = "feature"
	deviceTemplates   = "device"
	policyLists       = "policy/list"
	policyDefinitions = "policy/definition"
	localPolicies     = "policy/vedge"
	centralPolicies   = "policy/vsmart"
	securityPolicies  = "policy/security"
)

// document is a stored template, list, definition or policy.
type document struct {
	ID         string   `json:"id"`
	Collection string   `json:"collection"`
	Body       object   `json:"body"`
	Uses       []string `json:"uses"`
	Factory    bool     `json:"factory"`
	Updated    int64    `json:"updated"`
}

// fields returns the keys under which a collection holds an object's id and name.
func fields(collection string) (id, name string) {
	switch {
	case collection == featureTemplates || collection == deviceTemplates:
		return "templateId", "templateName"
	case strings.HasPrefix(collection, policyLists):
		return "listId", "name"
	case strings.HasPrefix(collection, policyDefinitions):
		return "definitionId", "name"
	}
	return "policyId", "policyName"
}

func (d *document) name() string {
	_, key := fields(d.Collection)
	return text(d.Body, key)
}

func (d *document) key() string { return d.Collection + "/" + d.name() }

func (d *document) isTemplate() bool {
	return d.Collection == featureTemplates || d.Collection == deviceTemplates
}

// Add stores a request body in a collection such as "feature" or "policy/list/site", as if a
// person had made the object, and returns its id. An object of that name is kept as it is.
func (s *Simulator) Add(collection string, body []byte) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	doc, err := s.parse(collection, newID(), body)
	if err != nil {
		return "", err
	}
	if existing := s.names[doc.key()]; existing != nil {
		return existing.ID, nil
	}
	s.store(doc)
	return doc.ID, nil
}

// ID returns the id of the named object of a collection, or "" if there is none.
func (s *Simulator) ID(collection, name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if doc := s.names[collection+"/"+name]; doc != nil {
		return doc.ID
	}
	return ""
}

func (s *Simulator) routeDocuments() {
	type paths struct{ list, get, create string }
	for collection, at := range map[string]paths{
		featureTemplates:  {get: "/object"},
		deviceTemplates:   {get: "/object", create: "/feature"},
		policyLists:       {list: "/{type}"},
		policyDefinitions: {list: "/{type}"},
		localPolicies:     {get: "/definition"},
		centralPolicies:   {get: "/definition"},
		securityPolicies:  {get: "/definition"},
	} {
		base := " /template/" + collection + at.list
		in := func(handle func(request, string) (any, error)) handler {
			return func(r request) (any, error) {
				return handle(r, strings.TrimSuffix(collection+"/"+strings.ToLower(r.PathValue("type")), "/"))
			}
		}
		s.route("GET"+base, in(s.listDocuments))
		s.route("GET"+base+at.get+"/{id}", in(s.getDocument))
		s.route("POST"+base+at.create, in(s.createDocument))
		s.route("PUT"+base+"/{id}", in(s.updateDocument))
		s.route("DELETE"+base+"/{id}", in(s.deleteDocument))
	}
}

func (s *Simulator) find(collection, id string) (*document, error) {
	doc := s.state.Documents[id]
	switch {
	case doc != nil && doc.Collection == collection:
		return doc, nil
	case strings.HasPrefix(collection, "policy"):
		return nil, refuse("Failed to find specified resource", id)
	}
	return nil, refuse("Invalid Template Id", id)
}

func (s *Simulator) createDocument(r request, collection string) (any, error) {
	doc, err := s.parse(collection, newID(), r.body)
	if err != nil {
		return nil, err
	}
	if s.names[doc.key()] != nil {
		return nil, duplicate(doc)
	}
	s.store(doc)
	if key, _ := fields(collection); key != "policyId" {
		return object{key: doc.ID}, nil
	}
	return nil, nil // A new policy's id has to be looked up in the list.
}

func duplicate(doc *document) error {
	return refuse("Duplicate name", "An object with name "+doc.name()+" already exists")
}

func (s *Simulator) deleteDocument(r request, collection string) (any, error) {
	doc, err := s.changeable(collection, r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if doc.ID == s.state.ActivePolicy || len(s.attachedTo(doc.ID)) > 0 {
		return nil, refuse("Failed to delete", doc.name()+" is attached to devices")
	}
	for _, other := range s.state.Documents {
		if !s.options.DeletesReferenced && slices.Contains(other.Uses, doc.ID) {
			return nil, refuse("Failed to delete", doc.name()+" is referenced by "+other.name())
		}
	}
	delete(s.state.Documents, doc.ID)
	delete(s.names, doc.key())
	clear(s.layouts)
	return nil, nil
}

// changeable finds a document that is neither built in nor locked.
func (s *Simulator) changeable(collection, id string) (*document, error) {
	doc, err := s.find(collection, id)
	if err != nil {
		return nil, err
	}
	if doc.Factory {
		return nil, refuse("Factory default objects cannot be changed", doc.name())
	}
	return doc, s.checkUnlocked(doc, nil)
}

var idPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
})

var addedFields = []string{
	"lastUpdated", "lastUpdatedOn", "lastUpdatedBy", "owner", "infoTag", "readOnly", "resourceGroup", "editedTemplateDefinition", "isPolicyActivated",
	"attachedMastersCount", "devicesAttached", "mastersAttached", "templateAttached", "isActivatedByVsmart", "referenceCount", "references",
}

// parse checks a request body as Manager does when it saves one.
func (s *Simulator) parse(collection, id string, data []byte) (*document, error) {
	doc := &document{ID: id, Collection: collection}
	if err := json.Unmarshal(data, &doc.Body); err != nil {
		return nil, refuse("Invalid request", err.Error())
	}
	idKey, nameKey := fields(collection)
	// A document may be sent back as it was read, with what Manager has added to it.
	for _, key := range append([]string{idKey}, addedFields...) {
		delete(doc.Body, key)
	}
	for _, key := range append(requiredFields(doc), nameKey) {
		if doc.Body[key] == nil || doc.Body[key] == "" {
			return nil, refuse("Invalid request", key+" is required")
		}
	}
	// A policy is read with its definition as a string, and may be sent back so.
	if encoded, ok := doc.Body["policyDefinition"].(string); ok && doc.Body["policyType"] != "cli" {
		var definition object
		if err := json.Unmarshal([]byte(encoded), &definition); err != nil {
			return nil, refuse("Invalid request", err.Error())
		}
		doc.Body["policyDefinition"] = definition
	}
	if collection == featureTemplates {
		s.dress(child(doc.Body, "templateDefinition"))
		return doc, nil
	}
	for _, used := range idPattern().FindAllString(string(encode(doc.Body)), -1) {
		if s.state.Documents[used] == nil && used != id {
			return nil, refuse("Invalid reference", doc.name()+" refers to "+used+", which does not exist")
		}
		if used != id && !slices.Contains(doc.Uses, used) {
			doc.Uses = append(doc.Uses, used)
		}
	}
	return doc, nil
}

func requiredFields(doc *document) []string {
	switch {
	case doc.Collection == featureTemplates:
		return []string{"templateDescription", "templateType", "deviceType", "templateDefinition"}
	case doc.Collection == deviceTemplates && doc.Body["configType"] != "file":
		return []string{"templateDescription", "deviceType", "configType", "generalTemplates"}
	case doc.Collection == deviceTemplates:
		return []string{"deviceType", "templateConfiguration"}
	case strings.HasPrefix(doc.Collection, policyLists):
		return []string{"type", "entries"}
	case strings.HasPrefix(doc.Collection, policyDefinitions):
		return []string{"type"}
	}
	return []string{"policyType", "policyDefinition"}
}

func (s *Simulator) store(doc *document) {
	if old := s.state.Documents[doc.ID]; old != nil {
		delete(s.names, old.key())
		clear(s.layouts)
	}
	doc.Updated = s.tick()
	s.state.Documents[doc.ID], s.names[doc.key()] = doc, doc
}

// inCollection returns a collection's documents, oldest change first.
func (s *Simulator) inCollection(collection string) []*document {
	docs := slices.DeleteFunc(slices.Collect(maps.Values(s.state.Documents)), func(d *document) bool { return d.Collection != collection })
	slices.SortFunc(docs, func(a, b *document) int { return cmp.Compare(a.Updated, b.Updated) })
	return docs
}

// reaches reports whether the document with id from is target, or uses it at any depth.
func (s *Simulator) reaches(from, target string) bool {
	doc := s.state.Documents[from]
	return from == target || doc != nil && slices.ContainsFunc(doc.Uses, func(used string) bool { return s.reaches(used, target) })
}
