package vhlo

// This file replaces the ops of an artifact, as the table says.

import (
	"cmp"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
)

// Pass returns the pass stablehlo-deserialize, which runs [Deserialize].
func Pass() pass.Pass {
	return pass.Pass{
		Name: "stablehlo-deserialize", Summary: "turn the ops of a portable artifact into StableHLO", Run: Deserialize, Shipped: true,
	}
}

// Deserialize turns each op of the dialect vhlo inside root, of whichever version, into
// today's op of stablehlo or func. It leaves other ops alone, and does not verify the result.
func Deserialize(root *ir.Operation) error {
	var casts []*ir.Operation
	replaced := false
	for op := range root.WalkPostOrder() {
		v, isVersioned := op.Def().Extension.(*versionedOp)
		switch {
		case op == root:
		case isVersioned:
			if err := v.replace(op); err != nil {
				return err
			}
			replaced = true
		case isIdleCast(op):
			casts = append(casts, op)
		case op.Def().Dialect() == nil && versionedName.MatchString(op.Name()):
			return op.Errorf("cannot be deserialized: %v", errNoDialect)
		}
	}
	for _, cast := range casts {
		if replaced && cast.Operand(0) != cast.Result(0) {
			cast.Result(0).ReplaceAllUsesWith(cast.Operand(0))
			cast.Erase()
		}
	}
	return nil
}

// isIdleCast finds what stood between the types of vhlo and the ops of another dialect.
func isIdleCast(op *ir.Operation) bool {
	return op.Name() == "builtin.unrealized_conversion_cast" &&
		op.NumOperands() == 1 && op.NumResults() == 1 && op.Operand(0).Type() == op.Result(0).Type()
}

func (v *versionedOp) targetOf(op *ir.Operation) (*ir.OpDef, error) {
	name := cmp.Or(v.target, "stablehlo."+v.base)
	if parent := op.Parent().Name(); v.base == "return" && (parent == "vhlo.func_v1" || parent == "func.func") {
		name = "func.return"
	}
	switch def := op.Context().OpDef(name); {
	case def.IsRegistered():
		return def, nil
	case def.Dialect() == nil:
		return nil, op.Errorf("becomes '%s', whose dialect is not registered; register it", name)
	}
	return nil, op.Errorf("becomes '%s', which the registered dialect does not have", name)
}

func (v *versionedOp) replace(op *ir.Operation) error {
	if err := v.verify(op); err != nil {
		return err
	}
	def, err := v.targetOf(op)
	if err != nil {
		return err
	}
	state := ir.OpState{
		Def: def, Loc: op.Loc(), Operands: op.Operands(), Types: ir.TypesOf(op.Results()), Attrs: op.DiscardableAttrs(),
		Successors: op.Successors(), Regions: make([]*ir.Region, op.NumRegions()),
	}
	for _, rule := range v.rules {
		switch value, err := rule.apply(op, v.version); {
		case err != nil:
			return op.Errorf("cannot be given its '%s': %v", rule.to, err)
		case value == nil:
		case !slices.Contains(def.Slots, rule.to):
			return op.Errorf("needs the attribute '%s', which '%s' does not have here", rule.to, def.Name())
		default:
			state.SetAttr(rule.to, value)
		}
	}
	current := ir.NewOperation(&state)
	for i, region := range op.Regions() {
		current.Region(i).TakeBlocks(region)
	}
	current.MoveTo(ir.Before(op))
	for i, result := range op.Results() {
		result.ReplaceAllUsesWith(current.Result(i))
	}
	op.Erase()
	return nil
}
