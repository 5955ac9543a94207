package report

import (
	"fmt"

	"github.com/nacconverge/nacconverge/engine"
)

// ImportSummary is what an import wrote, and what is left for the user.
type ImportSummary struct {
	Files       []string
	Objects     int
	Secrets     []engine.ImportedSecret
	SecretsFile string
	// Differences are where the files do not match what was read.
	MayHoldSecrets, LeftOut, Notes, Differences []string
}

// Add counts one controller's part.
func (s *ImportSummary) Add(imported *engine.Imported) {
	s.Objects, s.Secrets = s.Objects+len(imported.Covered), append(s.Secrets, imported.Secrets...)
	s.MayHoldSecrets, s.LeftOut = append(s.MayHoldSecrets, imported.MayHoldSecrets...), append(s.LeftOut, imported.LeftOut...)
	s.Notes = append(s.Notes, imported.Notes...)
}

// Import writes the summary.
func Import(to Terminal, s *ImportSummary) error {
	p := to.printer()
	var secrets []string
	for _, secret := range s.Secrets {
		secrets = append(secrets, secret.Variable+": "+secret.Purpose)
	}
	// No other output has these lists, so none is cut short.
	for _, section := range []list{
		{"Wrote:", s.Files},
		{"Secrets to supply, also listed in " + Plain(s.SecretsFile) + " (adopting needs none of them):", secrets},
		{"These may hold a secret that the controller does not show:", s.MayHoldSecrets},
		{"Left out, since no key can express it:", s.LeftOut},
		{"Notes:", s.Notes},
		{"Where the files differ from what was read:", s.Differences},
	} {
		for i, line := range section.Lines {
			if i == 0 {
				p.heading(section.Heading)
			}
			p.line("  %s", line)
		}
	}
	verdict := "They match what was read. Run converge plan, and then converge apply to adopt them."
	if len(s.Differences) > 0 {
		verdict = "They do not match what was read."
	}
	p.heading(fmt.Sprintf("Imported %s into %s. %s", engine.Count(s.Objects, "object"), engine.Count(len(s.Files), "file"), verdict))
	return p.out.Flush()
}
