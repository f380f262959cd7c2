package tollvm

// This file says why an op has not been lowered.

import (
	"cmp"
	"slices"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/internal/lanes"
	"github.com/opgen/opgen/dialects/internal/shipped"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// limits has what the ops that are covered only in some forms need.
var limits = map[string]string{
	"func.func":                 "it must be in a module; llvm.bareptr needs memrefs of a static shape without a layout, and llvm.linkage an #llvm.linkage",
	"func.call":                 "its function must be converted too",
	"func.constant":             "its function must be converted too, and have neither llvm.bareptr nor a calling convention",
	"memref.dma_start":          "LLVM has no DMA; use memref.copy",
	"memref.dma_wait":           "LLVM has no DMA; use memref.copy",
	"memref.alloc":              "its layout must have static strides and offset, none of them negative",
	"memref.alloca":             "its layout must have static strides and offset, none of them negative",
	"memref.atomic_rmw":         "LLVM has atomic ops only for numbers of 8, 16, 32 or 64 bits",
	"memref.generic_atomic_rmw": "it needs an index for each dimension, and numbers of 8, 16, 32 or 64 bits",
	"memref.realloc":            "its memrefs must have no layout",
	"memref.copy":               "both memrefs must be ranked",
	"memref.global":             "it must have no layout",
	"memref.memory_space_cast":  "its memrefs must be ranked",
	"memref.reshape":            "its result must be ranked",
	"vector.compressstore":      "its elements must be whole bytes with no gaps between them",
	"vector.expandload":         "its elements must be whole bytes with no gaps between them",
	"vector.print":              "it prints numbers of up to 64 bits",
}

func (c *converter) whyLeft(op *ir.Operation, r *rewrite.Rewriter) error {
	dialect := shipped.DialectOf(op)
	switch {
	case op.Name() == builtin.UnrealizedConversionCastOpName, dialect == "scf", dialect == "affine":
		return nil // other steps name these
	case op.Has(ir.Terminator) && op.NumSuccessors() == 0 && isIllegal(op.Parent()):
		return nil // and its parent stands for this
	case !isCovered(op):
		return op.Errorf("cannot be converted to LLVM; lower it first, or give its dialect a rule under '%s' or the op a ConvertToLLVM method", ruleSet)
	}
	if t := c.foreignTypeOf(op); t != nil {
		return op.Errorf("cannot be converted to LLVM, because of the type %v: %s", t, whyForeign(t))
	}
	if dialect == "vector" && hasTooManyLanes(op) {
		return op.Errorf("cannot be converted to LLVM, since it has over %d lanes", lanes.MaxListed)
	}
	for _, v := range slices.Concat(op.Operands(), op.Results()) {
		if t := numberIn(r.OriginalType(v)); isFloat(t) && !isFloat(c.typeOf(t)) && dialect != "func" {
			return op.Errorf("cannot be converted to LLVM, which cannot compute with %v", t)
		}
	}
	return op.Errorf("cannot be converted to LLVM: %s", cmp.Or(limits[op.Name()], "there is no lowering of it for these types and attributes"))
}

func numberIn(t ir.Type) ir.Type {
	if z, ok := ir.ElementType(t).(*ir.ComplexType); ok {
		return z.Element()
	}
	return ir.ElementType(t)
}

// foreignTypeOf returns a type of op's for which LLVM has none, or nil.
func (c *converter) foreignTypeOf(op *ir.Operation) ir.Type {
	for _, t := range slices.Concat(c.declared[op], ir.TypesOf(op.Operands()), ir.TypesOf(op.Results())) {
		if c.typeOf(t) == nil {
			return t
		}
	}
	return nil
}

func whyForeign(t ir.Type) string {
	switch t := t.(type) {
	case *ir.VectorType:
		return "a vector may have only one dimension, and must hold numbers"
	case *ir.TensorType:
		return "tensors must become memrefs first"
	case *ir.MemRefType:
		if _, ok := TypeOf(t.Element()); !ok {
			return whyForeign(t.Element())
		}
		return "a memref needs strides, and a memory space that is a number"
	case ir.Parametric:
		return "give it a ConvertToLLVM method"
	}
	return "LLVM has nothing like it"
}
