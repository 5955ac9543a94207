package secret

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/internal/cores"
)

// A seal is one slow digest over a group of secrets and their own digests. If it matches, each secret has its
// digest, so one slow run confirms them all, and a guess tested against it still costs a whole slow run.
// The groups halve down to a few secrets, so that a changed one is found in few runs. A seal states a fact
// that no later run can make false: one that is out of date is only never looked up.

// Seals has each seal under the name of its group.
type Seals map[string]string

// Stored is a secret of which a ledger has a digest.
type Stored struct {
	// Context is the digest's.
	Context, Digest string
	// Value is what the secret is now, if it is Known.
	Value string
	Known bool
	// Needed is set if the run will ask for the value's digest.
	Needed bool

	shown string
	rank  uint64
}

// FewSecrets is how many slow runs are not worth saving.
const FewSecrets = 8

// Digester is Digest for one salt, without the slow run for a secret that a seal has confirmed. It is safe for concurrent use.
type Digester struct {
	Salt string

	confirmed sync.Map
}

// Digest gives what the function Digest does.
func (d *Digester) Digest(context, secret string) string {
	if digest, known := d.confirmed.Load([2]string{context, secret}); known {
		return digest.(string)
	}
	return Digest(d.Salt, context, secret)
}

// Confirm gets the digest of each needed secret ready, with as few slow runs as the seals allow.
func (d *Digester) Confirm(secrets []Stored, seals Seals) {
	all := groupOf(secrets)
	d.confirm(all, seals, false)
	Stretch(d.Salt, d.open(all))
}

// confirm reports whether a seal has shown that the whole group is unchanged.
func (d *Digester) confirm(g group, seals Seals, changed bool) bool {
	if isFew(d.open(g)) {
		return false
	}
	if seal := seals[g.name()]; seal != "" && !changed && !slices.ContainsFunc(g, func(s Stored) bool { return !s.Known }) {
		if changed = seal != g.seal(d.Salt); !changed {
			for _, s := range g {
				d.confirmed.Store([2]string{s.Context, s.Value}, s.Digest)
			}
			return true
		}
	}
	first, second := g.halves()
	intact := d.confirm(first, seals, false)
	d.confirm(second, seals, changed && intact)
	return false
}

// open lists the values that are needed, and that no seal has confirmed.
func (d *Digester) open(g group) (values []string) {
	for _, s := range g {
		if _, done := d.confirmed.Load([2]string{s.Context, s.Value}); s.Needed && s.Known && !done {
			values = append(values, s.Value)
		}
	}
	return values
}

// Seal returns the seals for the secrets as they are stored now. It keeps those that still hold, and
// adds one for each group whose secrets are all seen to have their digests.
func (d *Digester) Seal(secrets []Stored, old Seals) Seals {
	all, seals := groupOf(secrets), Seals{}
	var unsealed []group
	var visit func(g group)
	visit = func(g group) {
		if len(g) <= FewSecrets {
			return
		}
		if name := g.name(); old[name] != "" {
			seals[name] = old[name]
		} else {
			unsealed = append(unsealed, g)
		}
		first, second := g.halves()
		visit(first)
		visit(second)
	}
	if visit(all); unsealed == nil {
		return seals
	}
	d.Confirm(all, seals)
	unsealed = slices.DeleteFunc(unsealed, func(g group) bool { return slices.ContainsFunc(g, d.inDoubt) })
	made := make([]string, len(unsealed))
	cores.AtMost(mostAtOnce, len(unsealed), func(i int) {
		if g := unsealed[i]; isFew(g.values()) {
			// It would never be used, but its absence would tell that the secrets repeat.
			made[i] = Digest(d.Salt, rand.Text(), "")
		} else {
			made[i] = g.seal(d.Salt)
		}
	})
	for i, g := range unsealed {
		seals[g.name()] = made[i]
	}
	return seals
}

// inDoubt spends no slow run on a secret that the run does not need.
func (d *Digester) inDoubt(s Stored) bool {
	_, confirmed := d.confirmed.Load([2]string{s.Context, s.Value})
	return !s.Known || !s.Needed && !confirmed || d.Digest(s.Context, s.Value) != s.Digest
}

// isFew reports whether the values cost few slow runs, since equal ones share theirs.
func isFew(values []string) bool {
	distinct := map[string]bool{}
	for _, value := range values {
		if distinct[value] = true; len(distinct) > FewSecrets {
			return false
		}
	}
	return true
}

// group is secrets in the order of their contexts, so that a narrowed run covers few groups.
type group []Stored

func groupOf(secrets []Stored) group {
	for i := range secrets {
		s := &secrets[i]
		s.shown = Shown(s.Context) // A disguise has two forms, and the order must tell nothing of either.
		sum := sha256.Sum256([]byte(s.shown))
		s.rank = binary.BigEndian.Uint64(sum[:])
	}
	slices.SortFunc(secrets, func(a, b Stored) int {
		return cmp.Or(strings.Compare(a.shown, b.shown), strings.Compare(a.Digest, b.Digest))
	})
	return secrets
}

// halves parts the group near its middle, at a secret that stays the same when a few others come or go.
func (g group) halves() (first, second group) {
	at := len(g) * 3 / 8
	for i := at; i < len(g)*5/8; i++ {
		if g[i].rank > g[at].rank {
			at = i
		}
	}
	return g[:at], g[at:]
}

func (g group) values() []string {
	values := make([]string, len(g))
	for i, s := range g {
		values[i] = s.Value
	}
	return values
}

// name rests only on what the ledger holds already.
func (g group) name() string {
	sum := sha256.New()
	for _, s := range g {
		_, _ = io.WriteString(sum, s.Digest) // A hash never fails.
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

func (g group) seal(salt string) string {
	sum := sha256.New()
	for _, s := range g {
		fmt.Fprintf(sum, "%q%q%q", s.Context, s.Digest, s.Value)
	}
	return Digest(salt, "seal", string(sum.Sum(nil)))
}
