// Package stablehlo is the stablehlo dialect: the operations on whole tensors
// that JAX and other machine-learning frameworks hand to compilers. Builders
// work out the type of a result wherever the operands and attributes decide it.
//
// Most ops run from their specs. For the others, give the interpreter the
// libraries of package hlo.
package stablehlo
