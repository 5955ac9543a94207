// Package secret keeps secrets out of text, ids and stored files.
package secret

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/crypto/argon2"

	"github.com/nacconverge/nacconverge/internal/cores"
	"github.com/nacconverge/nacconverge/schema"
)

// mostAtOnce limits the slow runs, as each takes its own memory.
const mostAtOnce = 8

var stretched sync.Map

// Digest is a slow salted digest, which lets a changed secret be noticed without
// being stored. The context keeps equal secrets in two places from looking equal.
// Ledgers hold these digests, so the parameters cannot change without a new format.
func Digest(salt, context, secret string) string {
	keyed := hmac.New(sha256.New, stretch(salt, secret))
	keyed.Write([]byte(context))
	return hex.EncodeToString(keyed.Sum(nil)[:12])
}

func stretch(salt, secret string) []byte {
	key, _ := stretched.LoadOrStore([2]string{salt, secret}, sync.OnceValue(func() []byte {
		const passes, kibibytes, threads, length = 1, 8 << 10, 1, 32
		return argon2.IDKey([]byte(secret), []byte(salt), passes, kibibytes, threads, length)
	}))
	return key.(func() []byte)()
}

// Stretch does the slow part of Digest ahead, on several cores.
func Stretch(salt string, secrets []string) {
	cores.AtMost(mostAtOnce, len(secrets), func(i int) { stretch(salt, secrets[i]) })
}

// Disguise stands for a secret inside an id, such as an SNMP community. The same secret
// below the same parent gives the same text, so the ledger can find the object again.
func Disguise(parent, secret string) string {
	return disguisePrefix + Digest(parent, "", secret)[:10] + ")"
}

const disguisePrefix = "(secret:"

var disguised = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(secret:[0-9a-f]+\)`) })

// Shown is an id as it may be printed.
func Shown(id string) string {
	if !IsDisguised(id) {
		return id
	}
	return disguised().ReplaceAllLiteralString(id, schema.Secret)
}

// IsDisguised reports whether an id has a secret part.
func IsDisguised(id string) bool { return strings.Contains(id, disguisePrefix) }

// Place is the part of an id that stands before its secret.
func Place(id string) string {
	place, _, _ := strings.Cut(id, disguisePrefix)
	return place
}

var unsalted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(secret:[0-9a-f]{10}\)`) })

// Salted gives each disguise in a text the form that one ledger stores. Ids are made
// before the ledger is read, so the form that a run uses is the same everywhere.
func Salted(salt string, text []byte) []byte {
	if !bytes.Contains(text, []byte(disguisePrefix)) {
		return text
	}
	return unsalted().ReplaceAllFunc(text, func(disguise []byte) []byte {
		return []byte(disguisePrefix + Digest(salt, "", string(disguise)) + ")")
	})
}

// SaltedID is Salted for one id.
func SaltedID(salt, id string) string {
	if !IsDisguised(id) {
		return id
	}
	return string(Salted(salt, []byte(id)))
}

// StretchDisguises is Stretch for the ids that will be salted.
func StretchDisguises(salt string, ids []string) {
	cores.AtMost(mostAtOnce, len(ids), func(i int) { SaltedID(salt, ids[i]) })
}
