package apic

import "cmp"

// groupState is how far APIC has come with an EPG, ESG or external EPG.
type groupState struct{ state, issues string }

// SetConfigState gives the group at dn a configSt and configIssues, from now or from its creation. An empty state is "applied".
func (s *Simulator) SetConfigState(dn, state, issues string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.groupStates[dn] = groupState{state, issues}
}

func (s *Simulator) groupProperties(n *node, show func(name, value string)) {
	if oneOf(n.class.name, "fvAEPg", "fvESg", "l3extInstP") {
		show("configSt", cmp.Or(s.groupStates[n.dn].state, "applied"))
		show("configIssues", s.groupStates[n.dn].issues)
	}
}
