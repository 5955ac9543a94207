package template

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/secret"
	"github.com/nacconverge/nacconverge/schema"
)

// managerLines are comments, and a line of Manager's that changes by itself.
var managerLines = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(!|ztp-status )`) })

// configuration is the lines of a rendering, each with single spaces between its words.
type configuration []line

type line struct {
	text string
	// heading is the nearest line above that is indented less.
	heading string
}

// normalise keeps a configuration's words and the order of its lines, and drops ignored lines.
func normalise(config string, ignored []*regexp.Regexp) configuration {
	type level struct {
		indent int
		text   string
	}
	var kept configuration
	above := []level{{indent: -1}}
	for raw := range strings.Lines(config) {
		text, indent := strings.Join(strings.Fields(raw), " "), len(raw)-len(strings.TrimLeft(raw, " \t"))
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) }
		if text == "" || matches(managerLines()) || slices.ContainsFunc(ignored, matches) {
			continue
		}
		for above[len(above)-1].indent >= indent {
			above = above[:len(above)-1]
		}
		kept, above = append(kept, line{text, above[len(above)-1].text}), append(above, level{indent, text})
	}
	return kept
}

// counts says how often each line stands in a configuration.
func (c configuration) counts() map[string]int {
	counts := make(map[string]int, len(c))
	for _, l := range c {
		counts[l.text]++
	}
	return counts
}

// beyond returns the lines that another configuration lacks, or has fewer times.
func (c configuration) beyond(other map[string]int) (lines configuration) {
	seen := make(map[string]int, len(c))
	for _, l := range c {
		if seen[l.text]++; seen[l.text] > other[l.text] {
			lines = append(lines, l)
		}
	}
	return lines
}

// comparison is how Manager's copy of a device's configuration differs from a fresh preview. The two are rendered
// by different code, so some lines differ on a healthy device too.
type comparison struct {
	device      *api.Device
	form        api.ConfigForm
	differences []*difference
	// size is the preview's, in lines, and secretLines are those with a secret of the model, redacted.
	size        int
	secretLines string
}

// difference is a line that only one of the two has.
type difference struct {
	line
	// missing is set if that is the preview.
	missing bool
	// key stands for the line in the ledger. It is the same on every device, and leaves out anything that could be secret.
	key string
	// changed is set if the push that is being verified was to add this line, or to remove it.
	changed bool
	// contradicted is set if the other rendering gives the same setting another value, and encrypted if that is only a secret's ciphertext.
	contradicted, encrypted bool
	// fault is set once the line has been found to be more than a matter of rendering.
	fault bool
}

// reordered stands for lines that both have, but not in the same order.
const reordered = "(the lines are in another order)"

// compare reads both renderings. Before is the preview from before a push, or nil.
func (s *Session) compare(ctx context.Context, in *input, before map[string]int) (*comparison, error) {
	intended, err := s.intended(ctx, in)
	if err != nil {
		return nil, err
	}
	attached, form, err := s.closestCopy(ctx, in.device, intended)
	if err != nil {
		return nil, err
	}
	if s.mayBeCutShort(in.device, intended, attached) {
		if intended, err = s.intended(ctx, in); err != nil {
			return nil, err
		}
	}
	wanted, held := intended.counts(), attached.counts()
	c := &comparison{device: in.device, form: form, size: len(intended)}
	for _, l := range intended.beyond(held) {
		c.differences = append(c.differences, &difference{line: l, missing: true, changed: before != nil && wanted[l.text] > before[l.text]})
	}
	for _, l := range attached.beyond(wanted) {
		c.differences = append(c.differences, &difference{line: l, changed: wanted[l.text] < before[l.text]})
	}
	unequal := func(l line) bool { return wanted[l.text] != held[l.text] }
	sameText := func(a, b line) bool { return a.text == b.text }
	if !slices.EqualFunc(slices.DeleteFunc(slices.Clone(intended), unequal), slices.DeleteFunc(attached, unequal), sameText) {
		c.differences = append(c.differences, &difference{line: line{text: reordered}})
	}
	c.pair()
	s.describe(c, intended)
	s.noteShared(intended, held)
	return c, nil
}

func (s *Session) intended(ctx context.Context, in *input) (configuration, error) {
	config, err := s.client.Preview(ctx, in.flags, in.row)
	return normalise(config, s.options.IgnoreLines), err
}

// closestCopy returns the stored form that has most of a preview. Which one pairs with it is not documented.
func (s *Session) closestCopy(ctx context.Context, d *api.Device, intended configuration) (closest configuration, form api.ConfigForm, err error) {
	fewest := len(intended) + 1
	for _, tried := range []api.ConfigForm{api.RFS, api.CFS} {
		config, err := s.client.AttachedConfig(ctx, d, tried)
		if form != "" && api.Refused(err) {
			break
		} else if err != nil {
			return nil, "", err
		}
		attached := normalise(config, s.options.IgnoreLines)
		if missing := len(intended.beyond(attached.counts())); missing < fewest {
			closest, form, fewest = attached, tried, missing
		}
		if fewest == 0 {
			break
		}
	}
	return closest, form, nil
}

// mayBeCutShort reports whether Manager's copy goes on after the preview ends. A preview is plain text, so nothing else tells.
func (s *Session) mayBeCutShort(d *api.Device, intended, attached configuration) bool {
	if len(intended) == 0 || len(attached) == 0 {
		return false
	}
	last := attached[len(attached)-1].text
	return last != intended[len(intended)-1].text && !slices.Contains(s.states[d.ID].Own, s.lineKey(d, "-", last, 1))
}

// describe gives each difference its key, and keeps what it takes to mask them.
func (s *Session) describe(c *comparison, intended configuration) {
	seen := map[string]int{}
	for _, d := range c.differences {
		first := s.lineKey(c.device, d.sign(), d.text, 1)
		seen[first]++
		d.key = s.lineKey(c.device, d.sign(), d.text, seen[first])
	}
	var text strings.Builder
	for _, l := range intended {
		text.WriteString(l.text + "\n")
	}
	for l := range strings.Lines(s.options.Secrets().Redact(text.String())) {
		if strings.Contains(l, schema.Secret) {
			c.secretLines += l
		}
	}
}

// lineKey blanks the words in which the same line of Manager's differs between devices. The nth such line gets a key of its own.
func (s *Session) lineKey(d *api.Device, sign, text string, nth int) string {
	words := strings.Fields(secret.MaskConfig(s.options.Secrets().Redact(text)))
	for i, word := range words {
		if strings.ContainsAny(word, "0123456789") || word == d.HostName || word == d.ID {
			words[i] = "#"
		}
	}
	return digest(sign, strings.Join(words, " "), strconv.Itoa(nth))[:10]
}

func (d *difference) sign() string {
	if d.missing {
		return "+"
	}
	return "-"
}

// keys returns those of the faults, or of the other differences. It is never nil.
func (c *comparison) keys(faults bool) []string {
	keys := []string{}
	for _, d := range c.differences {
		if d.fault == faults {
			keys = append(keys, d.key)
		}
	}
	slices.Sort(keys)
	return keys
}

// diff shows the faults, masked. It is "" if there are none.
func (c *comparison) diff(secrets *secret.Redactor) string {
	var lines []string
	var heading string
	// A heading that differs is shown once, as a difference, where a former secret in it is masked.
	differs := map[string]bool{"": true}
	for _, d := range c.differences {
		differs[d.text] = true
	}
	for _, d := range c.differences {
		if !d.fault {
			continue
		}
		if d.heading != heading && !differs[d.heading] {
			lines = append(lines, " "+d.heading)
		}
		lines, heading = append(lines, d.sign()+d.text), d.heading
	}
	if lines == nil {
		return ""
	}
	return secret.MaskDiff("--- attached\n+++ intended\n"+strings.Join(lines, "\n"), c.secretLines, secrets)
}

// digest changes with the device's fingerprint, and with the lines that are at fault.
func (c *comparison) digest(fingerprint string) string {
	return digest(append(c.keys(true), fingerprint)...)
}
