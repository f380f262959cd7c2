package affine

// This file works out whether a value may be a dimension or a symbol. That
// depends on the ops that it comes from, which may not have been verified yet,
// and may even form a cycle.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// role is the most that a value may be to a map. Each role allows those before it.
type role uint8

const (
	unusable role = iota
	dimension
	symbol
)

// quickSteps is how many values a quick search looks at before it gives up.
const quickSteps = 32

// roleFinder finds roles. The zero value makes quick searches, which remember
// nothing and may give up.
type roleFinder struct {
	steps int
	// roles and origins hold all that a thorough finder has found.
	roles   map[*ir.Value]role
	origins map[*ir.Value]*ir.Operation
}

func newThoroughFinder() *roleFinder {
	return &roleFinder{roles: map[*ir.Value]role{}, origins: map[*ir.Value]*ir.Operation{}}
}

func (f *roleFinder) isThorough() bool { return f.roles != nil }

func (f *roleFinder) gaveUp() bool { return f.steps > quickSteps }

// spend counts some steps of a quick search, and reports whether it may go on.
func (f *roleFinder) spend(steps int) bool {
	if !f.isThorough() {
		f.steps += steps
	}
	return !f.gaveUp()
}

// quickRole returns the role of v, or unusable if that takes long to find.
func quickRole(v *ir.Value) role {
	var f roleFinder
	found := f.roleOf(v)
	if f.gaveUp() {
		return unusable
	}
	return found
}

func isIndex(v *ir.Value) bool { return v.Type() == v.Type().Context().Index() }

// isScope reports whether the values directly inside op are symbols.
func isScope(op *ir.Operation) bool { return op == nil || op.Has(ir.IsolatedFromAbove) }

func isTopLevel(v *ir.Value) bool { return v.Block() == nil || isScope(v.Block().Parent()) }

func (f *roleFinder) roleOf(v *ir.Value) role {
	switch {
	case !f.spend(1) || v == nil || !isIndex(v):
		return unusable
	case isTopLevel(v):
		return symbol
	case v.DefiningOp() == nil:
		return roleOfArgument(v)
	case !f.isThorough():
		return f.roleOfResults(v.DefiningOp())
	}
	// All results of an op that are indices have one role.
	key := v.DefiningOp().Result(0)
	found, seen := f.roles[key]
	if !seen {
		f.roles[key] = unusable // what a cycle finds
		found = f.roleOfResults(v.DefiningOp())
		f.roles[key] = found
	}
	return found
}

func roleOfArgument(v *ir.Value) role {
	owner := v.Block().Parent().Name()
	if owner == ParallelOpName || owner == ForOpName && v.Index() == 0 {
		return dimension
	}
	return unusable
}

func (f *roleFinder) roleOfResults(op *ir.Operation) role {
	switch op.Name() {
	case ApplyOpName, LinearizeIndexOpName, DelinearizeIndexOpName:
		return f.weakestOperand(op)
	case "memref.dim", "tensor.dim":
		if isWellFormed(op) && op.NumOperands() == 2 && f.isSymbolicSize(op.Operand(0), op.Operand(1)) {
			return symbol
		}
		return unusable
	}
	if op.Has(ir.ConstantLike) || op.Has(ir.Speculatable) && f.weakestOperand(op) == symbol && f.isPure(op) {
		return symbol
	}
	return unusable
}

func (f *roleFinder) weakestOperand(op *ir.Operation) role {
	weakest := symbol
	for i := 0; i < op.NumOperands() && weakest != unusable; i++ {
		weakest = min(weakest, f.roleOf(op.Operand(i)))
	}
	return weakest
}

// isWellFormed reports whether op passes its own checks, so that it can be asked about.
func isWellFormed(op *ir.Operation) bool {
	verify := op.Def().Verify
	return !slices.Contains(op.Operands(), nil) && (verify == nil || verify(op) == nil)
}

func (f *roleFinder) isPure(op *ir.Operation) bool {
	for inner := range op.Walk() {
		if !f.spend(1+inner.NumOperands()) || !isWellFormed(inner) {
			return false
		}
	}
	effects, known := op.MemoryEffects()
	return known && len(effects) == 0 && op.IsSpeculatable()
}

// isSymbolicSize reports whether the size of one dimension of a memref or tensor is a symbol.
func (f *roleFinder) isSymbolicSize(shaped, dim *ir.Value) bool {
	if isTopLevel(shaped) {
		return true
	}
	index, isConstant := dim.ConstantInt()
	origin := f.originOf(shaped)
	if !isConstant || origin == nil || !isWellFormed(origin) {
		return false
	}
	sizes, hasSizes := dynamicSizes(origin)
	made, isMemRef := origin.Result(0).Type().(*ir.MemRefType)
	if !hasSizes || !isMemRef || index < 0 || index >= int64(len(made.Shape())) {
		return false
	}
	if made.Shape()[index] != ir.Dynamic {
		return true
	}
	earlier := countDynamic(made.Shape()[:index])
	return earlier < len(sizes) && f.roleOf(sizes[earlier]) == symbol
}

// originOf returns the op that made a memref, looking through casts that keep its rank, or nil.
func (f *roleFinder) originOf(v *ir.Value) *ir.Operation {
	op := v.DefiningOp()
	if op == nil || op.Name() != "memref.cast" {
		return op
	}
	if !f.spend(1) || !isWellFormed(op) || op.NumOperands() != 1 || !isRankedMemRef(op.Operand(0)) {
		return nil
	}
	if !f.isThorough() {
		return f.originOf(op.Operand(0))
	}
	origin, seen := f.origins[v]
	if !seen {
		f.origins[v] = nil // what a cycle finds
		origin = f.originOf(op.Operand(0))
		f.origins[v] = origin
	}
	return origin
}

// dynamicSizes returns op's operands from its first dynamic size on, if it is
// one of the ops that MLIR looks into.
func dynamicSizes(op *ir.Operation) (sizes []*ir.Value, ok bool) {
	var start int
	switch segments, _ := op.Attr(ir.SegmentSizesAttr).(*ir.DenseArrayAttr); {
	case !op.Def().IsRegistered():
		return nil, false
	case op.Name() == "memref.alloc":
	case op.Name() == "memref.view":
		start = 2 // after the source and the shift
	case op.Name() == "memref.subview":
		start = 1 + int(segments.Int64s()[1]) // after the source and the offsets
	default:
		return nil, false
	}
	return op.Operands()[start:], true
}

func countDynamic(sizes []int64) (count int) {
	for _, size := range sizes {
		if size == ir.Dynamic {
			count++
		}
	}
	return count
}

func isRankedMemRef(v *ir.Value) bool {
	t, isMemRef := v.Type().(*ir.MemRefType)
	return isMemRef && t.HasRank()
}
