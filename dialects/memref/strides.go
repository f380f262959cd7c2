package memref

// This file says which memrefs have strides.

import (
	"github.com/opgen/opgen/internal/strided"
	"github.com/opgen/opgen/ir"
)

func isStridedMemRef(t ir.Type) bool {
	_, ok := strided.Of(t)
	return ok
}
