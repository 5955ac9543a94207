package template

import (
	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/sdwan/api"
)

// checkSystemIPs finds the routers that would take a system IP which another device keeps. It returns those that give theirs up by being detached.
func (p *scheduler) checkSystemIPs(detaches []*engine.Change) (replaced map[*api.Device]bool) {
	leaving, holders := map[string]bool{}, map[string][]*api.Device{}
	for _, c := range detaches {
		leaving[c.Key] = true
	}
	for _, d := range p.devicesWhere(func(d *api.Device) bool { return p.routers[d.ID] == nil || p.systemIPOf(d.ID) == "" }) {
		holders[d.SystemIP] = append(holders[d.SystemIP], d)
	}
	replaced = map[*api.Device]bool{}
	for _, d := range p.devicesWhere(func(d *api.Device) bool { return p.routers[d.ID] != nil && p.systemIPOf(d.ID) != "" }) {
		own, address := p.routers[d.ID], p.systemIPOf(d.ID)
		for _, holder := range holders[address] {
			switch {
			case leaving[holder.ID]:
				replaced[holder] = true
			case d.TemplateID != "" && d.SystemIP == address:
			case holder.TemplateID != "" || holder.Group() != "":
				p.problem(own, "%s has this system IP too, and keeps it", holder)
			case holder.Reachable():
				p.draft.Note("%s gets the system IP of %s, which is in CLI mode and still reachable; switch that one off first", d.ID, holder)
			}
		}
	}
	return replaced
}

func (s *Session) systemIPOf(id string) string {
	if router := s.set.Routers[id]; router != nil {
		return router.SystemIP()
	}
	return ""
}
