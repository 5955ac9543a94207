package schema

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

// Digest stands for some content of a model, whichever files and lines it is in.
type Digest [sha256.Size]byte

// Digest covers all that is written in the value, apart from some of its own keys.
// It leaves out the text of each secret, since a guess could be tried against it.
func (v Value) Digest(without ...string) Digest {
	if v.node == nil {
		return Digest{}
	}
	top := *v.node
	top.children = slices.DeleteFunc(slices.Clone(top.children), func(child *node) bool { return slices.Contains(without, child.key) })
	return sha256.Sum256(top.appendContent(nil))
}

func (n *node) appendContent(to []byte) []byte {
	text := n.text
	if n.secret {
		text = Secret
	}
	to = append(binary.AppendUvarint(to, uint64(len(n.key))), n.key...)
	to = append(binary.AppendUvarint(to, uint64(len(text))), text...)
	to = binary.AppendUvarint(append(to, byte(n.shape)), uint64(len(n.children)))
	for _, child := range n.children {
		to = child.appendContent(to)
	}
	return to
}

// Recall returns the digests that an earlier run has remembered under some others.
func Recall(under []Digest) map[Digest]bool {
	digests := map[Digest]bool{}
	for digest := range slices.Chunk(cache.Get(joined(under)), sha256.Size) {
		digests[Digest(digest)] = true
	}
	return digests
}

// Remember keeps some digests in the cache, in place of any that were under the same ones.
func Remember(under, digests []Digest) { cache.Put(joined(under), joined(digests)) }

func joined(digests []Digest) (all []byte) {
	for _, digest := range digests {
		all = append(all, digest[:]...)
	}
	return all
}
