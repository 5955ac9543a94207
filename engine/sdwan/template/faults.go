package template

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// A difference between a preview and Manager's copy is either a fault or a line of Manager's own. The ledger
// keeps the own lines of each device that has been verified.

// noteShared records the lines that a preview and its copy both have, which shows that Manager keeps such a line.
func (s *Session) noteShared(intended configuration, held map[string]int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range intended {
		if held[l.text] > 0 {
			s.shared[l.text] = true
		}
	}
}

// ownLines says which lines are known to be Manager's own.
type ownLines struct {
	states  map[string]deviceState
	byModel map[string]map[string]bool
}

func (s *Session) newOwnLines() ownLines {
	own := ownLines{s.states, map[string]map[string]bool{}}
	for id, state := range s.states {
		if d := s.devices[id]; d != nil && state.Own != nil {
			if own.byModel[d.Model] == nil {
				own.byModel[d.Model] = map[string]bool{}
			}
			for _, key := range state.Own {
				own.byModel[d.Model][key] = true
			}
		}
	}
	return own
}

// has goes by the device's last verification or, if it has had none, by those of its model.
func (o ownLines) has(d *api.Device, key string) bool {
	if own := o.states[d.ID].Own; own != nil {
		return slices.Contains(own, key)
	}
	return o.byModel[d.Model][key]
}

// peers counts the devices of a model whose copies have all of their previews, and the extra lines in those copies.
type peers struct {
	healthy int
	having  map[string]int
}

// findStaleLines marks the faults of devices that have not just been pushed to: a line that Manager's copy lacks,
// and an extra one that healthy peers lack, or that has appeared since the device's templates last changed.
func (s *Session) findStaleLines(fingerprints map[*comparison]string) {
	own, byModel := s.newOwnLines(), map[string]*peers{}
	for c := range fingerprints {
		if byModel[c.device.Model] == nil {
			byModel[c.device.Model] = &peers{having: map[string]int{}}
		}
		for _, d := range c.differences {
			d.fault = d.missing && !d.encrypted && !own.has(c.device, d.key) || slices.Contains(s.states[c.device.ID].Awaited, d.key)
		}
		if fleet := byModel[c.device.Model]; len(c.keys(true)) == 0 {
			fleet.healthy++
			for _, key := range c.keys(false) {
				fleet.having[key]++
			}
		}
	}
	for c, fingerprint := range fingerprints {
		state, fleet := s.states[c.device.ID], byModel[c.device.Model]
		moved := state.Own != nil && state.Verified != fingerprint
		// The ledger stands in for peers that needed no comparison.
		alone := state.Own == nil && fleet.healthy <= 1 && own.byModel[c.device.Model] != nil
		for _, d := range c.differences {
			if !d.missing && !d.encrypted && !own.has(c.device, d.key) {
				d.fault = d.fault || moved || alone || fleet.having[d.key] < fleet.healthy || d.contradicted
			}
		}
	}
}

// findUnpushedLines marks what a push that reported success has not done. Whatever else differs is Manager's own.
func (s *Session) findUnpushedLines(c *comparison, own ownLines) {
	state, missing := s.states[c.device.ID], 0
	for _, d := range c.differences {
		if d.missing {
			missing++
		}
	}
	for _, d := range c.differences {
		switch {
		case slices.Contains(state.Awaited, d.key), d.changed && !d.missing:
			d.fault = true
		case own.has(c.device, d.key), d.encrypted:
		case d.missing:
			d.fault = d.changed || state.Own != nil || s.shared[d.text] || 2*missing >= c.size || d.contradicted
		default:
			d.fault = d.text == reordered && state.Own != nil || d.contradicted
		}
	}
}

// pair finds the differences that speak of the same setting in both renderings.
func (c *comparison) pair() {
	settings, masked := map[bool]map[string]bool{true: {}, false: {}}, map[bool]map[string]bool{true: {}, false: {}}
	for _, d := range c.differences {
		settings[d.missing][settingOf(d.text)] = true
		if d.missing || cipherText().MatchString(d.text) {
			masked[d.missing][secret.MaskConfig(d.text)] = true
		}
	}
	for _, d := range c.differences {
		setting, hidden := settingOf(d.text), secret.MaskConfig(d.text)
		d.encrypted = masked[true][hidden] && masked[false][hidden]
		d.contradicted = !d.encrypted && setting != "" && setting != "no" && settings[!d.missing][setting]
	}
}

// settingOf is a line without its last word.
func settingOf(text string) string { return text[:max(strings.LastIndex(text, " "), 0)] }

// cipherText finds a hash, a ciphertext, or the digit by which IOS XE announces one.
var cipherText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(CRYPT_CLUSTER|\d)\$| [5-9] \S{8,}`) })
