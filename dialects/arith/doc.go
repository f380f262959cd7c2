// Package arith is the arith dialect: integer and floating-point arithmetic on
// scalars, vectors and tensors. [Int], [Index], [Float] and [Bool] make a
// constant from a Go value.
package arith
