package rulecheck

// This file tests an op's eval by itself, as if it were a rule from the op to itself.

import (
	"cmp"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func (b *Bench) ruleOf(op *Op, result int) *Rule {
	r := &Rule{Rule: &table.Rule{From: table.Term{Op: op.Name, Result: result}}, Bench: b, Ops: map[string]*Op{op.Name: op}, Labels: []string{""}, NoPoison: true}
	for _, f := range op.Operands {
		r.From.Operands, r.Labels = append(r.From.Operands, table.Term{Var: len(r.Labels)}), append(r.Labels, f.Name)
	}
	return r
}

// CheckValues reports the types for which a result of op never has a value.
func CheckValues(b *Bench, op *Op, result int) []Finding {
	s, _, err := b.ruleOf(op, result).explore(func(v *ir.Value) *ir.Value { return v }, leastBudget, true)
	name := op.Results[result].Name
	switch {
	case err != nil:
		return warnf("the eval of '%s' was not checked, because %v", name, err)
	case s.rewritten == 0:
		return warnf("the eval of '%s' was not checked: the op takes no sample type, and only integers, floats and their vectors and tensors fold", name)
	case len(s.untested) == 0:
		return nil
	}
	cause := cmp.Or(s.untested[0].stuckOn, "the op is always undefined or poison; check that 'undefined' and 'poison' can be false")
	if s.agreed == 0 {
		return errorf("'%s' has no value for any sample input, since %s", name, cause)
	}
	return warnf("'%s' has no value for %s, so the op never folds there and nothing about it is checked: %s", name, listTypings(s.untested), cause)
}

// CheckCommutes looks for operands of op whose order changes a result.
func CheckCommutes(b *Bench, op *Op, result int) []Finding {
	swapped := func(v *ir.Value) *ir.Value {
		original := v.DefiningOp()
		state := &ir.OpState{Def: original.Def(), Operands: []*ir.Value{original.Operand(1), original.Operand(0)}, Types: ir.TypesOf(original.Results())}
		for i := range op.Attrs {
			state.Slots = append(state.Slots, original.Slot(i))
		}
		if !b.accepts(op.Op, ir.TypesOf(state.Operands), state.Types) {
			return nil
		}
		return ir.NewOperation(state).Result(result)
	}
	s, _, _ := b.ruleOf(op, result).explore(swapped, leastBudget/4, false)
	report, remedy := errorf, "remove the trait, or correct its semantics"
	switch {
	case s.doubtful != nil && s.found == nil:
		report, remedy, s.found = warnf, "only the Go predicate '"+s.doubt+"' might rule this out", s.doubtful
	case s.agreed == 0 && s.found == nil:
		return warnf("Commutative was not checked: no sample operands are valid in both orders and give a value")
	case s.found == nil:
		return nil // CheckValues has named any type that has no value
	}
	return report("the op is not Commutative; %s. Counterexample: for %s it gives %s, but with the operands swapped %s", remedy, s.found.settings, s.found.before, s.found.after)
}
