// Package index is the index dialect: arithmetic on sizes and positions, whose
// width is left to the target. Unlike those of package arith, its ops take
// scalars only, so their text names no types.
//
// Constants are folded as 64 bits. The rules of canonicalization hold at 32
// bits as well.
package index
