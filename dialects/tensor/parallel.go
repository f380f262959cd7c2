package tensor

// This file tells scf.forall what tensor.parallel_insert_slice writes to.

import "github.com/opgen/opgen/ir"

// UpdatedDestinations returns the shared tensor that the op writes to, and so
// makes the op an scf.CombiningOp.
func (o ParallelInsertSliceOp) UpdatedDestinations() []*ir.Value { return []*ir.Value{o.Dest()} }
