// Package blocks makes very many values of one type side by side.
package blocks

import "slices"

// mostInOne bounds what a block that is barely used wastes.
const mostInOne = 100

// Of hands out values from blocks. One by one they would lie among garbage of the same size,
// and keep its memory from any other use. It is for one goroutine.
type Of[T any] struct {
	block []T
}

// New returns a zero value.
func (b *Of[T]) New() *T {
	if len(b.block) == cap(b.block) {
		b.block = slices.Grow([]T(nil), min(2*len(b.block)+1, mostInOne))
	}
	b.block = b.block[:len(b.block)+1]
	return &b.block[len(b.block)-1]
}
