package aci

import (
	"cmp"
	"context"
	"strings"

	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
)

// fetch runs the reads. Objects come back under the ids that the model would give them.
func (s *session) fetch(ctx context.Context, wanted class.Reads) ([]api.Object, error) {
	found, err := wanted.Fetch(ctx, s.client)
	return s.identify(found), err
}

// identify replaces each DN by its id: spelt as the model spells its addresses, with any secret name disguised.
func (s *session) identify(objects []api.Object) []api.Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	hidden := map[string]string{}
	for _, object := range objects {
		if facts := s.classes.Of(object.Class); facts.SecretName() {
			parent, rn := class.SplitDN(object.DN)
			hidden[object.DN] = facts.ID(parent, rn)
			s.conceal(object.Attributes.Get("name"))
		}
	}
	for i := range objects {
		dn := objects[i].DN
		if strings.Contains(dn, ":") && s.model.ByID[dn] == nil {
			objects[i].DN = cmp.Or(s.spelling[class.PlainAddresses(dn)], dn)
		}
		for secret := dn; secret != "" && len(hidden) > 0; secret = class.ParentDN(secret) {
			if disguised := hidden[secret]; disguised != "" {
				objects[i].DN = disguised + dn[len(secret):]
				s.plainByID[objects[i].DN] = dn
			}
		}
	}
	return objects
}

// plainDN undoes a disguise.
func (s *session) plainDN(id string) string {
	if object := s.model.ByID[id]; object != nil && object.PlainID != "" {
		return object.PlainID
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.plainByID[id], id)
}
