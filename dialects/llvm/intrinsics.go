package llvm

// This file holds what the specs of the intrinsics cannot express.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// maxVectorBits is the size of the largest vector that LLVM slices.
const maxVectorBits = 1 << 17

func verifySincosOp(op SincosOp) error {
	t := op.Val().Type()
	if pair, ok := op.ResultType().(*StructType); !ok || !slices.Equal(pair.Fields(), []ir.Type{t, t}) {
		return fmt.Errorf("must give a struct of two %v, not %v", t, op.ResultType())
	}
	return nil
}

func verifyVectorInsertOp(op VectorInsertOp) error { return verifySubvector(op.Srcvec(), op.Dstvec()) }

func verifyVectorExtractOp(op VectorExtractOp) error { return verifySubvector(op.Res(), op.Srcvec()) }

func verifySubvector(part, whole *ir.Value) error {
	partType, wholeType := part.Type().(*ir.VectorType), whole.Type().(*ir.VectorType)
	for _, t := range []*ir.VectorType{partType, wholeType} {
		// The width of a pointer is up to the target, and counts as zero.
		if width, _ := ir.BitWidth(t.Element()); width > 0 && t.Shape()[0] > int64(maxVectorBits/width) {
			return fmt.Errorf("takes vectors of at most %d bits, and %v has more", maxVectorBits, t)
		}
	}
	if partType.IsScalable() && !wholeType.IsScalable() {
		return fmt.Errorf("cannot treat the scalable %v as a part of the fixed %v", partType, wholeType)
	}
	return nil
}

func verifyVectorInterleave2Op(op VectorInterleave2Op) error {
	half, whole := op.Vec1().Type().(*ir.VectorType), op.Res().Type().(*ir.VectorType)
	if whole.Shape()[0] != 2*half.Shape()[0] || whole.IsScalable() != half.IsScalable() {
		return fmt.Errorf("must give twice the lanes of %v, not %v", half, whole)
	}
	return nil
}

func verifyAssumeOp(op AssumeOp) error {
	return verifyBundleTags(op.OpBundleTags(), op.OpBundleOperands())
}

func parseAssumeOp(p *text.Parser, s *ir.OpState) {
	var site callSite
	condition := p.Operand()
	site.parseBundleList(p, s)
	p.Expect(":")
	s.SetOperands([]*ir.Value{p.Resolve(condition, p.Type())}, site.bundles)
	p.AttrDict(s)
}

func printAssumeOp(p *text.Printer, op AssumeOp) {
	p.Text(" ")
	p.Operand(op.Cond())
	printBundleList(p, op.OpBundleTags(), op.OpBundleOperands())
	p.Text(" : ")
	p.Type(op.Cond().Type())
	p.AttrDict(op.Operation(), "op_bundle_sizes", "op_bundle_tags")
}

// effectsOfBlockAccess makes a volatile access a barrier to all others.
func effectsOfBlockAccess(op *ir.Operation) []ir.Effect {
	effects := []ir.Effect{{Kind: ir.Write, On: op.Operand(0)}}
	if op.Attr("isVolatile") != ir.NewBoolAttr(op.Context(), false) {
		effects = append(effects, anyMemoryEffects()...)
	}
	return effects
}

func effectsOfBlockCopy(op *ir.Operation) []ir.Effect {
	return append(effectsOfBlockAccess(op), ir.Effect{Kind: ir.Read, On: op.Operand(1)})
}
