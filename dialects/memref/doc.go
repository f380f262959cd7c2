// Package memref is the memref dialect: buffers, and views of them.
//
// A buffer comes from the heap ([AllocOp], until [DeallocOp]), from the stack
// ([AllocaOp]) or from a global ([GlobalOp] and [GetGlobalOp]). [LoadOp] and
// [StoreOp] move one element, and [CopyOp] all of them.
//
// A view is another memref for the same memory, so making one moves no data.
// [SubViewOp] takes a box, [TransposeOp] reorders dimensions, [ExpandShapeOp]
// and [CollapseShapeOp] regroup them, and [ReinterpretCastOp] sets the layout
// outright. Where such an op has a static list beside a list of operands, each
// ir.Dynamic in the first stands for the next of the second.
package memref
