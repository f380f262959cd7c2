// Package vector is the vector dialect: ops on whole vectors of any rank.
// Arithmetic lane by lane is in the packages arith and math; this one has what
// crosses lanes, and what moves vectors to and from memory.
//
// [ExtractOp], [InsertOp], [BroadcastOp], [TransposeOp] and their kin rearrange
// elements. [ReductionOp] and [ContractionOp] combine them. [LoadOp] and
// [StoreOp] reach a memref directly, while [TransferReadOp] and
// [TransferWriteOp] also take tensors, reorder dimensions and mind the edges.
// A [MaskOp] limits a [MaskableOp] to some of its lanes.
package vector
