package cf

// This file removes the cases of a switch that cannot be taken or make no difference.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
)

func canonicalizeSwitchOp(op SwitchOp, r *rewrite.Rewriter) bool {
	earlier, way, repeated := earlierSwitch(op)
	excluded := map[ir.Attribute]bool{}
	switch {
	case repeated && way > 0:
		takeCase(op, r, earlier.CaseValues().At(way-1))
		return true
	case repeated:
		for i := range earlier.Operation().NumSuccessors() - 1 {
			excluded[earlier.CaseValues().At(i)] = true
		}
	}
	return dropCases(op, r, excluded)
}

// earlierSwitch returns the switch on the same flag that is the only way into
// op's block, and which of its successors that block is.
func earlierSwitch(op SwitchOp) (earlier SwitchOp, way int, ok bool) {
	block := op.Operation().Block()
	if !block.HasOnePredecessor() {
		return SwitchOp{}, 0, false
	}
	for branch, i := range block.Predecessors() {
		earlier, ok = AsSwitchOp(branch)
		way = i
	}
	return earlier, way, ok && earlier != op && earlier.Flag() == op.Flag()
}

func takeCase(op SwitchOp, r *rewrite.Rewriter, flag ir.Attribute) {
	for i, dest := range op.CaseDestinations() {
		if op.CaseValues().At(i) == flag {
			jump(op, r, dest, op.CaseOperands()[i])
			return
		}
	}
	jump(op, r, op.DefaultDestination(), op.DefaultOperands())
}

// dropCases removes the cases for excluded values, which it adds to, those that
// an earlier case hides, and those that do what the default does.
func dropCases(op SwitchOp, r *rewrite.Rewriter, excluded map[ir.Attribute]bool) bool {
	var (
		values []num.Int
		dests  []*ir.Block
		passed [][]*ir.Value
	)
	operands, otherwise := op.CaseOperands(), op.DefaultOperands()
	for i, dest := range op.CaseDestinations() {
		value := op.CaseValues().At(i)
		likeDefault := dest == op.DefaultDestination() && slices.Equal(operands[i], otherwise)
		if !excluded[value] && !likeDefault {
			values = append(values, op.CaseValues().Bits(i))
			dests = append(dests, dest)
			passed = append(passed, operands[i])
		}
		excluded[value] = true
	}
	switch len(dests) {
	case 0:
		jump(op, r, op.DefaultDestination(), otherwise)
		return true
	case len(operands):
		return false
	}
	fewer := NewSwitchOp(r.Builder, op.Loc(), op.Flag(), otherwise, passed, op.DefaultDestination(), dests...)
	fewer.SetCaseValues(ir.NewDenseAttr(ir.NewVectorType(op.Flag().Type(), int64(len(values))), values...))
	for _, attr := range op.Operation().DiscardableAttrs() {
		fewer.Operation().SetAttr(attr.Name, attr.Value)
	}
	r.Erase(op)
	return true
}
