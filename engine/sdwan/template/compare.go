package template

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"github.com/nacconverge/nacconverge/engine/sdwan/api"
	"github.com/nacconverge/nacconverge/engine/secret"
)

// managerLines are the lines that Manager adds to its copy of a configuration, and comments.
var managerLines = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(!|ztp-status )`) })

// difference compares the configuration that Manager would render for a device now with the one
// that it last pushed. It returns a masked diff, or "" if they are the same.
func (s *Session) difference(ctx context.Context, in *input) (string, error) {
	intended, err := s.intended(ctx, in)
	if err != nil {
		return "", err
	}
	// Which stored form pairs with the preview is not documented, so either may match.
	var closest string
	for _, form := range []api.ConfigForm{api.RFS, api.CFS} {
		attached, err := s.attached(ctx, in.device, form)
		if err != nil && form == api.CFS && api.Refused(err) {
			break
		} else if err != nil {
			return "", err
		}
		// A preview is plain text, so one that was cut short looks like a configuration that lost its end.
		if attached != intended && strings.HasPrefix(attached, strings.TrimSuffix(intended, "\n")) {
			if intended, err = s.intended(ctx, in); err != nil {
				return "", err
			}
		}
		if attached == intended {
			return "", nil
		}
		if diff := udiff.Unified("attached", "intended", attached, intended); closest == "" || len(diff) < len(closest) {
			closest = diff
		}
	}
	return secret.MaskDiff(closest, intended, s.options.Secrets()), nil
}

func (s *Session) intended(ctx context.Context, in *input) (string, error) {
	config, err := s.client.Preview(ctx, in.flags, in.row)
	return normalise(config, s.options.IgnoreLines), err
}

func (s *Session) attached(ctx context.Context, d *api.Device, form api.ConfigForm) (string, error) {
	config, err := s.client.AttachedConfig(ctx, d, form)
	return normalise(config, s.options.IgnoreLines), err
}

// normalise keeps a configuration's words and the order of its lines, and drops ignored lines.
func normalise(config string, ignored []*regexp.Regexp) string {
	var kept strings.Builder
	for line := range strings.Lines(config) {
		line = strings.Join(strings.Fields(line), " ")
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(line) }
		if line != "" && !matches(managerLines()) && !slices.ContainsFunc(ignored, matches) {
			kept.WriteString(line)
			kept.WriteByte('\n')
		}
	}
	return kept.String()
}
