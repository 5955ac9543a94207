package schema

import (
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
)

// packedRows spares each run the parsing of the row files, which takes longer than a small model's. `task docs` writes it.
// For each file it has the digest of the content, the length of the packed form, and that form.
//
//go:embed rows.packed
var packedRows string

// parseRows is parse for a file of rows. Only one that was edited since the rows were packed has to be parsed.
func parseRows(from *source, content []byte) ([]*node, Problems) {
	digest := sha256.Sum256(content)
	for rest := packedRows; rest != ""; {
		const head = sha256.Size + 4
		end := head + int(binary.BigEndian.Uint32([]byte(rest[sha256.Size:head])))
		if rest[:sha256.Size] == string(digest[:]) {
			return unpack([]byte(rest[head:end]), content, from), nil
		}
		rest = rest[end:]
	}
	return parse(from, content, nil)
}
