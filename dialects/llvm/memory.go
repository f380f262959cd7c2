package llvm

// This file holds the checks and the effects of the ops that touch memory.

import (
	"cmp"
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
		return t.isSPIRV() || t.Name() == "aarch64.svcount"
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

func verifyAllocaOp(op AllocaOp) error {
	if t := op.ElemType(); isA[*TargetExtType](t) && !isLoadable(t) {
		return fmt.Errorf("is for %v, which cannot be kept in memory", t)
	}
	return nil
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
	return verifyAccess(op, op.ResultType(), AtomicOrderingRelease)
}

func verifyStoreOp(op StoreOp) error {
	return verifyAccess(op, op.Value().Type(), AtomicOrderingAcquire)
}

// verifyAccess checks an access to a t. opposite is the ordering that only an access in the other direction can have.
func verifyAccess(op loadOrStore, t ir.Type, opposite AtomicOrdering) error {
	if op.Ordering() == AtomicOrderingNotAtomic {
		if _, scoped := op.Syncscope(); scoped {
			return errors.New("has a syncscope, but is not atomic")
		}
		return nil
	}
	if _, aligned := op.Alignment(); !aligned {
		return errors.New("is atomic, so it needs an alignment")
	}
	return cmp.Or(verifyAtomicType(op, t), refuseOrderings(op.Ordering(), opposite, AtomicOrderingAcqRel))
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

func isFloat(t ir.Type) bool {
	return isA[*PPCFP128Type](t) || isA[*ir.FloatType](t) && isCompatible(t)
}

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

func refuseOrderings(ordering AtomicOrdering, refused ...AtomicOrdering) error {
	if slices.Contains(refused, ordering) {
		return fmt.Errorf("cannot have the ordering %v here", ordering)
	}
	return nil
}

func verifyAtomicRMWOp(op AtomicRMWOp) error {
	return cmp.Or(verifyUpdateType(op), refuseOrderings(op.Ordering(), AtomicOrderingNotAtomic, AtomicOrderingUnordered))
}

func verifyUpdateType(op AtomicRMWOp) error {
	update, t := op.BinOp(), op.Val().Type()
	switch update {
	case AtomicBinOpXchg:
		return verifyAtomicType(op, t)
	case AtomicBinOpFadd, AtomicBinOpFsub, AtomicBinOpFmax, AtomicBinOpFmin, AtomicBinOpFmaximum, AtomicBinOpFminimum:
		if vector, ok := t.(*ir.VectorType); ok && vector.IsScalable() || !isFloat(ir.ElementType(t)) {
			return fmt.Errorf("needs a float or a fixed vector of floats for %v, not %v", update, t)
		}
	default:
		if !ir.IsI(t, 8) && !ir.IsI(t, 16) && !ir.IsI(t, 32) && !ir.IsI(t, 64) {
			return fmt.Errorf("needs i8, i16, i32 or i64 for %v, not %v", update, t)
		}
	}
	return nil
}

func inferAtomicCmpXchgOp(op AtomicCmpXchgOp) ([]ir.Type, error) {
	c := op.Operation().Context()
	return []ir.Type{NewStructType(c, []ir.Type{op.Val().Type(), c.I(1)})}, nil
}

func verifyAtomicCmpXchgOp(op AtomicCmpXchgOp) error {
	return cmp.Or(
		verifyAtomicType(op, op.Val().Type()),
		refuseOrderings(op.SuccessOrdering(), AtomicOrderingNotAtomic, AtomicOrderingUnordered),
		refuseOrderings(op.FailureOrdering(), AtomicOrderingNotAtomic, AtomicOrderingUnordered, AtomicOrderingRelease, AtomicOrderingAcqRel),
	)
}

func verifyFenceOp(op FenceOp) error {
	return refuseOrderings(op.Ordering(), AtomicOrderingNotAtomic, AtomicOrderingUnordered, AtomicOrderingMonotonic)
}
