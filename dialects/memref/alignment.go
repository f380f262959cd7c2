package memref

// This file says which numbers are alignments.

import "github.com/opgen/opgen/ir"

func isPowerOfTwo(a ir.Attribute) bool {
	n, ok := a.(*ir.IntegerAttr)
	return ok && n.Int64() > 0 && n.Int64()&(n.Int64()-1) == 0
}
