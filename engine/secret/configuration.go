package secret

import (
	"regexp"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/schema"
)

const maxShownLines = 60

// secretText finds where a line of configuration may turn secret: after a word that announces
// a secret, at a hash, a ciphertext or a line of a key, or at the credentials in a URL.
var secretText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)((?:passw|passphrase|secret|key|community|psk|token|md5|auth|priv\b|\bpap\b|\bchap\b|snmp-server host)[^\s=]*[ \t=]+|://)\S.*$|\$(?:CRYPT_CLUSTER|\d)\$\S*|\b[A-Za-z0-9][A-Za-z0-9+/=]{39,}`)
})

// MaskConfig makes configuration fit to show. It hides too much, never too little, since the
// secrets of a router that was configured by someone else are not known.
func MaskConfig(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > maxShownLines {
		lines = append(lines[:maxShownLines], "...")
	}
	return secretText().ReplaceAllString(strings.Join(lines, "\n"), "${1}"+schema.Secret)
}

// MaskDiff also hides the model's secrets that no keyword gives away, such as a value from !env.
// A removed line that starts as such a line does is taken to hold the secret's former value.
func MaskDiff(diff, intended string, secrets *Redactor) string {
	var starts []string
	for line := range strings.Lines(secrets.Redact(intended)) {
		if start, _, secret := strings.Cut(line, schema.Secret); secret {
			starts = append(starts, "-"+start)
		}
	}
	lines := strings.Split(secrets.Redact(diff), "\n")
	for i := 1; i < len(lines); i++ { // The first line is the heading.
		for _, start := range starts {
			if strings.HasPrefix(lines[i], start) {
				lines[i] = start + schema.Secret
			}
		}
	}
	return MaskConfig(strings.Join(lines, "\n"))
}
