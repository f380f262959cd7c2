// Package affine is the affine dialect: loops, conditions and memory accesses
// whose indices are affine functions of loop counters and of values that the
// loops do not change.
//
// Each op has a map or an integer set, made with [ir.NewAffineMapAttr] or
// [ir.NewIntegerSetAttr] from the expressions of package ir/affine. It takes an
// operand for each dimension of that, then one for each symbol. [ir.Verify]
// checks that the operands may play those roles.
//
// [For] builds a loop along with its body. [AccessOp] is any load, store or
// prefetch. The operands and maps of a DMA op are not fields, so [DmaStart] and
// [DmaWait] build those ops, and methods such as [DmaStartOp.Source] read them.
package affine
