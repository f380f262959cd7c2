package impl

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/table"
)

// Group is what a builder holds for one field. The zero value is empty. It is
// small, since each step of a builder copies all of its groups.
type Group[T comparable] struct {
	_    [0]func() // builders are not comparable
	one  T
	many *groupItems[T]
}

type groupItems[T any] struct {
	items []T
	sizes []int // of the lists in a nested field
}

// One returns a group of v, or an empty one if v is nil.
func One[T comparable](v T) Group[T] { return Group[T]{one: v} }

// Many returns a group of a copy of items.
//
//go:noinline
func Many[T comparable](items []T) Group[T] {
	switch {
	case len(items) == 0:
		return Group[T]{}
	case len(items) == 1 && items[0] != *new(T):
		return One(items[0])
	}
	return Group[T]{many: &groupItems[T]{items: slices.Clone(items)}}
}

// Nested returns a group of a copy of the lists.
func Nested[T comparable](lists [][]T) Group[T] {
	many := &groupItems[T]{items: slices.Concat(lists...)}
	for _, list := range lists {
		many.sizes = append(many.sizes, len(list))
	}
	return Group[T]{many: many}
}

func sizesOf[T comparable](g Group[T]) []int {
	if g.many == nil {
		return nil
	}
	return g.many.sizes
}

// appendGroup appends the items of a field's group. It panics if one is nil.
func appendGroup[T comparable](dst []T, g Group[T], k *opKind, f Field) []T {
	var zero T
	switch {
	case g.one != zero:
		return append(dst, g.one)
	case f.Arity == table.Single || g.many != nil && slices.Contains(g.many.items, zero):
		panic(fmt.Sprintf("%s: '%s' is nil", k.Name, f.Name))
	case g.many != nil:
		return append(dst, g.many.items...)
	}
	return dst
}
