package llvm

// This file holds the checks and the effects of the ops that touch memory.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func isLoadable(t ir.Type) bool {
	switch t := t.(type) {
	case *VoidType, *FunctionType:
		return false
	case *StructType:
		return !t.IsOpaque()
	case *TargetExtType:
		return isSPIRV(t) || t.Name() == "aarch64.svcount"
	}
	_, compatible := compatibleParts(t)
	return compatible
}

// An alignment of zero says nothing, so llvm.alloca neither reads nor writes one.

func parseAllocaAttrs(p *text.Parser, s *ir.OpState) {
	p.AttrDict(s)
	s.Attrs = slices.DeleteFunc(s.Attrs, func(a ir.NamedAttr) bool {
		return a.Name == "alignment" && isA[*ir.IntegerAttr](a.Value) && isZeroAttr(a.Value)
	})
}

func printAllocaAttrs(p *text.Printer, op *ir.Operation, omit []string) {
	if isZeroAttr(op.Attr("alignment")) {
		omit = append(slices.Clip(omit), "alignment")
	}
	p.AttrDict(op, omit...)
}

// loadOrStore is a LoadOp or a StoreOp.
type loadOrStore interface {
	ir.Op
	Addr() *ir.Value
	Ordering() AtomicOrdering
	Syncscope() (string, bool)
	Alignment() (int64, bool)
	Volatile() bool
}

func verifyLoadOp(op LoadOp) error {
	if op.Dereferenceable() != nil && !isA[*PointerType](op.ResultType()) {
		return fmt.Errorf("is dereferenceable, so it must give a pointer, not %v", op.ResultType())
	}
	return nil
}

func verifyLoadOrStore(operation *ir.Operation) error {
	op, _ := ir.As[loadOrStore](operation)
	if op.Ordering() == AtomicOrderingNotAtomic {
		if _, scoped := op.Syncscope(); scoped {
			return errors.New("has a syncscope, but is not atomic")
		}
		return nil
	}
	if _, aligned := op.Alignment(); !aligned {
		return errors.New("is atomic, so it needs an alignment")
	}
	if store, ok := op.(StoreOp); ok {
		return verifyAtomicType(op, store.Value().Type())
	}
	return verifyAtomicType(op, operation.Result(0).Type())
}

func effectsOfLoadOp(op LoadOp) []ir.Effect { return accessEffects(op, ir.Read) }

func effectsOfStoreOp(op StoreOp) []ir.Effect { return accessEffects(op, ir.Write) }

// accessEffects makes an access that is volatile, or that orders others, a barrier to all.
func accessEffects(op loadOrStore, kind ir.EffectKind) []ir.Effect {
	own := []ir.Effect{{Kind: kind, On: op.Addr()}}
	if op.Volatile() || op.Ordering() > AtomicOrderingUnordered {
		return append(own, anyMemoryEffects()...)
	}
	return own
}

func anyMemoryEffects() []ir.Effect { return []ir.Effect{{Kind: ir.Write}, {Kind: ir.Read}} }

func verifyAtomicType(op ir.Op, t ir.Type) error {
	width, sized := ir.BitWidth(t)
	switch pointer, isPointer := t.(*PointerType); {
	case isA[*PPCFP128Type](t):
	case isPointer:
		if size := pointerWidth(op, pointer); !isAtomicWidth(size) {
			return fmt.Errorf("is atomic, so the size of %v in bytes must be a power of two, but the data layout gives it %d bits", t, size)
		}
	case !sized || !isCompatible(t):
		return fmt.Errorf("is atomic, so it needs an integer, a float or a pointer, not %v", t)
	case !isAtomicWidth(uint64(width)):
		return fmt.Errorf("is atomic, so the size of %v in bytes must be a power of two", t)
	}
	return nil
}

func isAtomicWidth(width uint64) bool { return width >= 8 && width&(width-1) == 0 }

func verifyAtomicRMWOp(op AtomicRMWOp) error {
	if op.BinOp() != AtomicBinOpXchg {
		return nil
	}
	return verifyAtomicType(op, op.Val().Type())
}

func verifyAtomicCmpXchgOp(op AtomicCmpXchgOp) error { return verifyAtomicType(op, op.Val().Type()) }

func inferAtomicCmpXchgOp(op AtomicCmpXchgOp) ([]ir.Type, error) {
	c := op.Operation().Context()
	return []ir.Type{NewStructType(c, []ir.Type{op.Val().Type(), c.I(1)})}, nil
}
