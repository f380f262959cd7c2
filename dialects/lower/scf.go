package lower

// This file turns structured control flow into blocks and branches.

import (
	"errors"
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/internal/shipped"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
)

// SCF replaces the scf ops inside root with branches of cf. Parallel loops run in order.
//
// The error names each op that is left: one in a region that may have only one
// block, and an scf.forall that shares tensors.
func SCF(root ir.Op) error {
	f := flattener{rewrite.NewRewriter(root.Operation().Context())}
	var errs []error
	// Outer ops go before inner ones, and later before earlier, so that no op or block is moved twice.
	pending := appendNests(nil, root.Operation())
	for len(pending) > 0 {
		op := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if shipped.DialectOf(op) != "scf" {
			pending = appendNests(pending, op)
			continue
		}
		if err := whyStuck(op); err != nil {
			errs = append(errs, err)
			continue
		}
		if loop := f.sequential(op); loop != nil {
			pending = append(pending, loop)
			continue
		}
		pending = appendNests(pending, op)
		f.flatten(op)
	}
	slices.Reverse(errs)
	return errors.Join(errs...)
}

// appendNests appends the ops with regions that are directly inside parent.
func appendNests(ops []*ir.Operation, parent *ir.Operation) []*ir.Operation {
	for op := range parent.Children() {
		if op.NumRegions() > 0 {
			ops = append(ops, op)
		}
	}
	return ops
}

func whyStuck(op *ir.Operation) error {
	if forall, ok := scf.AsForallOp(op); ok && len(forall.Outputs()) > 0 {
		return op.Errorf("cannot become branches while it shares tensors; use memrefs")
	}
	if op.Has(ir.Terminator) || !takesBranches(op.Block().Region()) {
		return op.Errorf("cannot become branches inside '%s', whose region has only one block; lower that op first, or leave both to --convert-to-llvm", op.Parent().Name())
	}
	return shipped.Need(op, "arith", "cf")
}

func takesBranches(region *ir.Region) bool {
	parent := region.Parent()
	if parent.Has(ir.SingleBlock) || parent.Has(ir.GraphRegions) || parent.Has(ir.NoTerminator) && region.HasOneBlock() {
		return false
	}
	spec := impl.TableOf(parent.Def())
	if spec == nil {
		return true
	}
	for i, field := range spec.Regions {
		if field.MaxBlocks > 0 && slices.Contains(impl.Regions(parent, i), region) {
			return false
		}
	}
	return true
}

type flattener struct{ *rewrite.Rewriter }

func (f flattener) flatten(op *ir.Operation) {
	switch op := op.Def().Handle(op).(type) {
	case scf.ForOp:
		f.flattenFor(op)
	case scf.IfOp:
		f.flattenIf(op)
	case scf.WhileOp:
		f.flattenWhile(op)
	case scf.IndexSwitchOp:
		f.flattenSwitch(op)
	case scf.ExecuteRegionOp:
		f.ReplaceWithRegion(op, op.Region(), func(b *ir.Builder, loc ir.Location, to *ir.Block, args []*ir.Value) {
			cf.NewBrOp(b, loc, args, to)
		})
	}
}

// open ends op's block before it. It returns a builder at that end, and the block that op now starts.
func (f flattener) open(op ir.Op) (head *ir.Builder, rest *ir.Block) {
	return f.At(ir.AtEnd(op.Operation().Block())), f.SplitBlock(op)
}

// takeResults makes the arguments of op's block stand for its results.
func (f flattener) takeResults(op ir.Op) {
	old := op.Operation()
	rest := old.Block()
	for _, result := range old.Results() {
		rest.AddArg(result.Type(), old.Loc())
	}
	f.Replace(op, rest.Args()...)
}

// reopen erases a block's terminator. It returns a builder in its place, and its operands.
func (f flattener) reopen(b *ir.Block) (end *ir.Builder, passed []*ir.Value) {
	passed = b.Last().Operands()
	f.Erase(b.Last())
	return f.At(ir.AtEnd(b)), passed
}

// inlineArm moves a region of one block before rest, to which it then branches. It returns where to enter.
func (f flattener) inlineArm(region *ir.Region, rest *ir.Block) *ir.Block {
	arm := region.Entry()
	if arm == nil {
		return rest
	}
	f.InlineRegion(region, rest)
	loc := arm.Last().Loc()
	end, yielded := f.reopen(arm)
	cf.NewBrOp(end, loc, yielded, rest)
	return arm
}

func (f flattener) flattenIf(op scf.IfOp) {
	head, rest := f.open(op)
	then := f.inlineArm(op.ThenRegion(), rest)
	otherwise := f.inlineArm(op.ElseRegion(), rest)
	cf.NewCondBrOp(head, op.Loc(), op.Condition(), nil, nil, then, otherwise)
	f.takeResults(op)
}

func (f flattener) flattenSwitch(op scf.IndexSwitchOp) {
	head, rest := f.open(op)
	var arms []*ir.Block
	for _, region := range op.CaseRegions() {
		arms = append(arms, f.inlineArm(region, rest))
	}
	fallback, i64 := f.inlineArm(op.DefaultRegion(), rest), f.Context().I(64)
	flag := arith.NewIndexCastOp(head, op.Loc(), op.Arg(), i64).Result()
	branch := cf.NewSwitchOp(head, op.Loc(), flag, nil, make([][]*ir.Value, len(arms)), fallback, arms...)
	var cases []num.Int
	for _, n := range op.Cases() {
		cases = append(cases, num.NewInt(64, n))
	}
	if len(cases) > 0 {
		branch.SetCaseValues(ir.NewDenseAttr(ir.NewVectorType(i64, int64(len(cases))), cases...))
	}
	f.takeResults(op)
}

func (f flattener) flattenWhile(op scf.WhileOp) {
	head, rest := f.open(op)
	before, after := op.Before().Entry(), op.After().Entry()
	f.InlineRegion(op.Before(), rest)
	f.InlineRegion(op.After(), rest)
	cf.NewBrOp(head, op.Loc(), op.Inits(), before)
	loc := before.Last().Loc()
	end, passed := f.reopen(before)
	cf.NewCondBrOp(end, loc, passed[0], passed[1:], nil, after, rest)
	loc = after.Last().Loc()
	end, yielded := f.reopen(after)
	copyLoopAttrs(op, cf.NewBrOp(end, loc, yielded, before))
	f.Replace(op, passed[1:]...)
}

// copyLoopAttrs hands attributes of llvm, such as a loop annotation, to the branch that closes the loop.
func copyLoopAttrs(loop, branch ir.Op) {
	for _, attr := range loop.Operation().DiscardableAttrs() {
		if value, ok := attr.Value.(ir.Parametric); ok && ir.DefOf(value).Dialect == "llvm" {
			branch.Operation().SetAttr(attr.Name, attr.Value)
		}
	}
}

func (f flattener) flattenFor(op scf.ForOp) {
	below := arith.CmpIPredicateSlt
	if op.UnsignedCmp() {
		below = arith.CmpIPredicateUlt
	}
	if mayWrap(op) {
		f.flattenCautiously(op, below)
		return
	}
	head, rest := f.open(op)
	loc, test := op.Loc(), op.Body()
	f.InlineRegion(op.Region(), rest)
	body := f.SplitBlock(test.First())
	cf.NewBrOp(head, loc, append([]*ir.Value{op.LowerBound()}, op.InitArgs()...), test)
	end := f.At(ir.AtEnd(test))
	cf.NewCondBrOp(end, loc, arith.NewCmpIOp(end, loc, test.Arg(0), op.UpperBound(), below).Result(), nil, nil, body, rest)
	end, yielded := f.reopen(body)
	next := arith.NewAddIOp(end, loc, test.Arg(0), op.Step()).Result()
	copyLoopAttrs(op, cf.NewBrOp(end, loc, append([]*ir.Value{next}, yielded...), test))
	f.Replace(op, test.Args()[1:]...)
}

// mayWrap reports whether the last step could take the counter past the greatest number, and so below the bound again.
func mayWrap(op scf.ForOp) bool {
	step, hasStep := op.Step().Constant().(*ir.IntegerAttr)
	bound, hasBound := op.UpperBound().Constant().(*ir.IntegerAttr)
	if !hasStep {
		return true
	}
	if step.Value().Equal(num.NewUint(step.Value().Width(), 1)) {
		return false
	}
	// Two numbers below a quarter of the range have a sum that fits, with a sign or without.
	isSmall := func(n *ir.IntegerAttr) bool { return n.Value().Big(false).BitLen() <= n.Value().Width()-2 }
	return !hasBound || !isSmall(step) || !isSmall(bound)
}

// flattenCautiously compares the step with the distance that is left, which cannot overflow.
func (f flattener) flattenCautiously(op scf.ForOp, below arith.CmpIPredicate) {
	head, rest := f.open(op)
	loc, body := op.Loc(), op.Body()
	f.InlineRegion(op.Region(), rest)
	starts := arith.NewCmpIOp(head, loc, op.LowerBound(), op.UpperBound(), below).Result()
	cf.NewCondBrOp(head, loc, starts, append([]*ir.Value{op.LowerBound()}, op.InitArgs()...), op.InitArgs(), body, rest)
	end, yielded := f.reopen(body)
	distance := arith.NewSubIOp(end, loc, op.UpperBound(), body.Arg(0)).Result()
	again := arith.NewCmpIOp(end, loc, distance, op.Step(), arith.CmpIPredicateUgt).Result()
	next := arith.NewAddIOp(end, loc, body.Arg(0), op.Step()).Result()
	copyLoopAttrs(op, cf.NewCondBrOp(end, loc, again, append([]*ir.Value{next}, yielded...), yielded, body, rest))
	f.takeResults(op)
}
