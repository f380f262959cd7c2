// Package chlo is the chlo dialect: what frameworks emit beside the ops of package
// stablehlo, such as special functions and arithmetic that broadcasts its operands.
//
// Most ops run from their specs. For the others, give the interpreter the
// libraries of package hlo.
package chlo
