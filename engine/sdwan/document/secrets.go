package document

import "strings"

// CountSecrets says how many secrets a stored document has, by the form in which they read back.
func CountSecrets(kind Kind, stored []byte) (encrypted, plainText int) {
	body, err := parse(kind, stored)
	if err != nil {
		return 0, 0
	}
	for _, f := range (&flattener{}).flatten(kind, body) {
		if strings.HasPrefix(f.text, cipherPrefix) {
			encrypted++
		} else if f.concealed() {
			plainText++
		}
	}
	return encrypted, plainText
}
