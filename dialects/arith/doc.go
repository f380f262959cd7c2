// Package arith is the arith dialect: integer and floating-point arithmetic on
// scalars, vectors and tensors.
package arith
