// Package tensor is the tensor dialect: it makes tensors, takes them apart and
// changes their shape, whatever their elements are. Arithmetic on the elements
// is in the arith and math dialects.
//
// A tensor comes from [FromElementsOp], [SplatOp], [GenerateOp] or [EmptyOp].
// [ExtractOp] and [ExtractSliceOp] give a part of one. It is a value, so
// [InsertOp] and [InsertSliceOp] give a new tensor and leave the old one as it was.
//
// Where an op has a static list beside a list of operands, each ir.Dynamic in
// the first stands for the next of the second.
package tensor
