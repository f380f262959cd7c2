// Package math is the math dialect: mathematical functions on scalars, vectors
// and tensors. Its ops take their fast-math flags from package arith.
package math
