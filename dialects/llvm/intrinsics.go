package llvm

// This file holds what the specs of the intrinsics cannot express.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func verifySincosOp(op SincosOp) error {
	t := op.Val().Type()
	if pair, ok := op.ResultType().(*StructType); !ok || !slices.Equal(pair.Fields(), []ir.Type{t, t}) {
		return fmt.Errorf("must give a struct of two %v, not %v", t, op.ResultType())
	}
	return nil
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
