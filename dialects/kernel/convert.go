package kernel

// This file lowers the kernel dialect to ops that MLIR has.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/internal/lanes"
	"github.com/opgen/opgen/dialects/internal/shipped"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// ConvertPass returns --convert-kernel, which runs [Convert].
func ConvertPass() pass.Pass {
	return pass.Pass{
		Name:    "convert-kernel",
		Shipped: true,
		Summary: "Lower the kernel dialect to arith, math and llvm, with signless types",
		Run:     func(op *ir.Operation) error { return Convert(op) },
	}
}

// Convert lowers the kernel ops inside root to arith and math, and slices and
// joins to llvm.shufflevector. Every signed or unsigned integer type becomes
// signless, in the ops of other dialects and in signatures too.
//
// A slice or join of more than 65,536 lanes is reported as illegal.
func Convert(root ir.Op) error {
	if err := shipped.Need(root.Operation(), "kernel", "arith", "math", "llvm"); err != nil {
		return err
	}
	for op := range root.Operation().Walk() {
		dropSignsOfAttrs(op)
	}
	return rewrite.Convert(root, rewrite.Conversion{
		Illegal:     []string{Dialect().Name},
		ConvertType: lanes.Signless,
		Patterns:    slices.Concat(LowerPatterns(), []rewrite.Pattern{rewrite.For(lowerConstant), rewrite.For(lowerSlice), rewrite.For(lowerJoin)}),
	})
}

// dropSignsOfAttrs converts the numbers that have to agree with an operand or a
// result, such as the value of a constant or the cases of a switch.
func dropSignsOfAttrs(op *ir.Operation) {
	if !op.Has(ir.ConstantLike) && op.NumSuccessors() == 0 {
		return
	}
	for i := range op.Def().Slots {
		switch a := op.Slot(i).(type) {
		case *ir.IntegerAttr:
			if hasValueOf(op, a.Type()) {
				op.SetSlot(i, ir.NewWideIntegerAttr(lanes.Signless(a.Type()), a.Value()))
			}
		case *ir.DenseAttr:
			t := a.ShapedType()
			if same, err := ir.DenseFromBytes(t.WithElement(lanes.Signless(t.Element())), []byte(a.Bytes())); err == nil && hasValueOf(op, t.Element()) {
				op.SetSlot(i, same)
			}
		}
	}
}

func hasValueOf(op *ir.Operation, element ir.Type) bool {
	return slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), func(v *ir.Value) bool {
		return ir.ElementType(v.Type()) == element
	})
}

func lowerConstant(op ConstantOp, r *rewrite.Rewriter) bool {
	r.ReplaceWithOp(op, arith.NewConstantOp(r.Builder, op.Loc(), op.Value()))
	return true
}

func lowerSlice(op SliceOp, r *rewrite.Rewriter) bool {
	if lanesOf(op.Source().Type()) > maxListedLanes {
		return false
	}
	s := shuffler{r.Builder, op.Loc()}
	source := s.toLLVM(op.Source())
	slice := lanes.Shuffle(s.b, s.loc, source, source, lanes.Run(op.Offset(), lanesOf(op.ResultType())))
	r.Replace(op, s.cast(slice, op.ResultType()))
	return true
}

func lowerJoin(op JoinOp, r *rewrite.Rewriter) bool {
	if lanesOf(op.ResultType()) > maxListedLanes {
		return false
	}
	s := shuffler{r.Builder, op.Loc()}
	r.Replace(op, s.cast(s.join(op.Parts()), op.ResultType()))
	return true
}

// shuffler moves lanes with llvm.shufflevector.
type shuffler struct {
	b   *ir.Builder
	loc ir.Location
}

// toLLVM turns the elements that LLVM lacks into integers.
func (s shuffler) toLLVM(v *ir.Value) *ir.Value {
	return s.cast(v, ir.WithElementType(v.Type(), lanes.Storage(ir.ElementType(v.Type()))))
}

// cast gives the bits of v the type t.
func (s shuffler) cast(v *ir.Value, t ir.Type) *ir.Value {
	switch index := ir.Type(t.Context().Index()); {
	case v.Type() == t:
		return v
	case ir.ElementType(v.Type()) == index || ir.ElementType(t) == index:
		return arith.NewIndexCastOp(s.b, s.loc, v, t).Result()
	}
	return arith.NewBitcastOp(s.b, s.loc, v, t).Result()
}

// join works by halves, which keeps the masks short.
func (s shuffler) join(parts []*ir.Value) *ir.Value {
	if len(parts) == 1 {
		return s.toLLVM(parts[0])
	}
	low, high := s.join(parts[:len(parts)/2]), s.join(parts[len(parts)/2:])
	return lanes.Shuffle(s.b, s.loc, low, high, lanes.Run(0, lanes.Count(low)+lanes.Count(high)))
}
