package engine

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/crypto/argon2"

	"github.com/nacconverge/nacconverge/schema"
)

func mask(attributes Attributes, secret []string) Attributes {
	if len(secret) == 0 {
		return attributes
	}
	masked := maps.Clone(attributes)
	for _, name := range secret {
		if masked[name] != "" {
			masked[name] = schema.Secret
		}
	}
	return masked
}

var stretched sync.Map

// SecretDigest is a slow salted digest, which lets a changed secret be noticed without
// being stored. The context keeps equal secrets in two places from looking equal.
// Ledgers hold these digests, so the parameters cannot change without a new format.
func SecretDigest(salt, context, secret string) string {
	stretch, _ := stretched.LoadOrStore([2]string{salt, secret}, sync.OnceValue(func() []byte {
		const passes, kibibytes, threads, length = 1, 8 << 10, 1, 32
		return argon2.IDKey([]byte(secret), []byte(salt), passes, kibibytes, threads, length)
	}))
	keyed := hmac.New(sha256.New, stretch.(func() []byte)())
	keyed.Write([]byte(context))
	return hex.EncodeToString(keyed.Sum(nil)[:12])
}

// Disguise stands for a secret inside an id, such as an SNMP community. The same secret
// below the same parent gives the same text, so the ledger can find the object again.
func Disguise(parent, secret string) string {
	return disguisePrefix + SecretDigest(parent, "", secret)[:10] + ")"
}

const disguisePrefix = "(secret:"

var disguised = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(secret:[0-9a-f]+\)`) })

// Shown is an id as it may be printed.
func Shown(id string) string {
	if !strings.Contains(id, disguisePrefix) {
		return id
	}
	return disguised().ReplaceAllLiteralString(id, schema.Secret)
}
