package traffic

// Verdict is what the fabric does with a connection.
type Verdict uint8

// Between rules of one priority and filter, the earlier verdict wins.
const (
	Denied Verdict = iota
	Undecided
	ThroughDevice
	Permitted
)

// The priorities of a leaf's rules. The lowest that matches wins. Where there are two, the second is for a filter that matches everything.
const (
	intraGroupPriority   = 1
	isolationPriority    = 2
	sameGroupPriority    = 3
	tabooPriority        = 5
	notPreferredPriority = 18
	preferredPriority    = 20
	// lastResortPriority is for a permit that may not apply, so that any sure rule comes first.
	lastResortPriority   = 22
	implicitDenyPriority = 23
)

var (
	pairPriorities      = [2]int{7, 9}
	sharedAnyPriorities = [2]int{10, 11}
	toAnyPriorities     = [2]int{13, 15}
	fromAnyPriorities   = [2]int{14, 16}
	anyToAnyPriorities  = [2]int{17, 21}
)

// rule is one filter entry of a contract, in one direction.
type rule struct {
	match
	verdict Verdict
	// movable is set for a deny whose priority is overridden, to a place that is not documented.
	movable bool
	// rests lists the objects that make the rule, the contract first.
	rests []string
}

// ruleSet is a contract's rules for one direction, between two particular sides.
type ruleSet struct {
	rules      []rule
	priorities [2]int
	// doubtful rules may not be in force, as when labels narrow the pairing.
	doubtful bool
	// via has the relations that tie the sides to the contract.
	via [2]string
}

// decision is the rule that wins for a packet.
type decision struct {
	rank    int
	verdict Verdict
	rests   []string
	via     [2]string
}

func settled(priority int, verdict Verdict, by string) decision {
	return decision{rank: priority * 100, verdict: verdict, via: [2]string{by}}
}

var implicitDeny = decision{rank: implicitDenyPriority * 100}

func (d *decision) offer(other decision) {
	if other.rank < d.rank {
		*d = other
	}
}

func (d *decision) offerSets(p packet, sets ...ruleSet) {
	for _, set := range sets {
		for i := range set.rules {
			if r := &set.rules[i]; r.protocol == "" || r.protocol == p.protocol {
				d.offerRule(r, set, p)
			}
		}
	}
}

func (d *decision) offerRule(r *rule, set ruleSet, p packet) {
	fits, surely := r.fits(p)
	if !fits {
		return
	}
	priority, verdict, order := set.priorities[0], r.verdict, 0
	if r.everything {
		priority = set.priorities[1]
	}
	switch {
	case r.movable:
		priority, verdict = tabooPriority+1, Undecided
	case surely && !set.doubtful:
	case verdict == Denied:
		verdict = Undecided
	default:
		priority, verdict = lastResortPriority, Undecided
	}
	// A deny comes first within its priority, and then the most specific filter.
	if r.verdict != Denied {
		order = 1 + r.looseness()
	}
	d.offer(decision{priority*100 + order*10 + int(verdict), verdict, r.rests, set.via})
}

// rule names the contract or the setting behind the decision, or is "" for the implicit deny.
func (d decision) rule() string {
	if len(d.rests) > 0 {
		return d.rests[0]
	}
	return d.via[0]
}
