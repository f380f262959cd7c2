package scf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

func indices(c *ir.Context, count int) []ir.Type { return slices.Repeat([]ir.Type{c.Index()}, count) }

func typeList(types []ir.Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func haveTypes(values []*ir.Value, types []ir.Type) bool {
	return slices.EqualFunc(values, types, func(v *ir.Value, t ir.Type) bool { return v.Type() == t })
}

// verifyArguments checks the arguments of a region that has a block.
func verifyArguments(r *ir.Region, name string, want []ir.Type) error {
	if args := r.Entry().Args(); !haveTypes(args, want) {
		return fmt.Errorf("needs %s to take %s, but it takes %s", name, typeList(want), typeList(ir.TypesOf(args)))
	}
	return nil
}

func verifyIfOp(op IfOp) error {
	if op.Operation().NumResults() > 0 && op.ElseRegion().Entry() == nil {
		return errors.New("has results, so it needs an else region")
	}
	return nil
}

func verifyIndexSwitchOp(op IndexSwitchOp) error {
	cases := slices.Sorted(slices.Values(op.Cases()))
	if regions := len(op.CaseRegions()); regions != len(cases) {
		return fmt.Errorf("needs a region for each case, but has %d for %d", regions, len(cases))
	}
	for i := 1; i < len(cases); i++ {
		if cases[i] == cases[i-1] {
			return fmt.Errorf("has the case %d twice", cases[i])
		}
	}
	return nil
}

func verifyParallelOp(op ParallelOp) error {
	steps := op.Step()
	if len(steps) == 0 {
		return errors.New("needs at least one dimension")
	}
	if len(op.LowerBound()) != len(steps) || len(op.UpperBound()) != len(steps) {
		return errors.New("needs as many lower bounds and upper bounds as steps")
	}
	for i, v := range steps {
		if step := integer(v); step != nil && step.Int64() <= 0 {
			return fmt.Errorf("needs positive steps, but step #%d is %d", i, step.Int64())
		}
	}
	reduce, results := op.Body().Last(), ir.TypesOf(op.Results())
	if reduce.NumRegions() != len(results) {
		return fmt.Errorf("needs a reduction for each result, but has %d for %d", reduce.NumRegions(), len(results))
	}
	return nil
}

func verifyReduceOpRegions(op ReduceOp) error {
	operands, regions := op.Operands(), op.Reductions()
	if len(regions) != len(operands) {
		return fmt.Errorf("needs a region for each operand, but has %d for %d", len(regions), len(operands))
	}
	if want := ir.TypesOf(op.Operation().Parent().Results()); !haveTypes(operands, want) {
		return fmt.Errorf("reduces %s, but its loop has the results %s", typeList(ir.TypesOf(operands)), typeList(want))
	}
	for i, r := range regions {
		name, t := fmt.Sprintf("region #%d", i), operands[i].Type()
		if err := verifyArguments(r, name, []ir.Type{t, t}); err != nil {
			return err
		}
	}
	return nil
}

func verifyReduceReturnOp(op ReduceReturnOp) error {
	// scf.reduce reports a region without arguments.
	if b := op.Operation().Block(); b.NumArgs() > 0 && b.Arg(0).Type() != op.Result().Type() {
		return fmt.Errorf("gives %v, but its region combines values of type %v", op.Result().Type(), b.Arg(0).Type())
	}
	return nil
}

func verifyForallOp(op ForallOp) error {
	rank := len(op.StaticLowerBound())
	return cmp.Or(
		verifyArguments(op.Region(), "its body", append(indices(op.Operation().Context(), rank), ir.TypesOf(op.Outputs())...)),
		verifyIndexList("lower bound", rank, op.DynamicLowerBound(), op.StaticLowerBound()),
		verifyIndexList("upper bound", rank, op.DynamicUpperBound(), op.StaticUpperBound()),
		verifyIndexList("step", rank, op.DynamicStep(), op.StaticStep()),
		verifyMapping(op.Mapping().Elements(), rank),
	)
}

func verifyIndexList(name string, rank int, dynamic []*ir.Value, static []int64) error {
	if len(static) != rank {
		return fmt.Errorf("needs one %s for each dimension, but has %d for %d", name, len(static), rank)
	}
	gaps := 0
	for _, n := range static {
		if n == ir.Dynamic {
			gaps++
		}
	}
	if gaps != len(dynamic) {
		return fmt.Errorf("needs an operand for each dynamic %s, but has %d for %d", name, len(dynamic), gaps)
	}
	return nil
}

// verifyMapping checks what it can without knowing the dialects of the attributes.
func verifyMapping(mapping []ir.Attribute, rank int) error {
	masks := 0
	for _, a := range mapping {
		switch a.(type) {
		case *ir.OpaqueAttr, ir.Parametric:
		default:
			return fmt.Errorf("needs an attribute of a dialect for each entry of 'mapping', but has %v", a)
		}
		// A mask picks processors, and belongs to no dimension.
		if opaque, ok := a.(*ir.OpaqueAttr); ok && opaque.Dialect() == "gpu" && strings.HasPrefix(opaque.Body(), "mask<") {
			masks++
		}
	}
	if len(mapping) > 0 && (len(mapping)-masks != rank || masks > 1) {
		return fmt.Errorf("needs 'mapping' to have an entry for each of its %d dimensions, and at most one mask", rank)
	}
	return nil
}

func verifyInParallelOpRegions(op InParallelOp) error {
	body := op.Operation().Block()
	isShared := func(v *ir.Value) bool {
		return v.DefiningOp() == nil && v.Block() == body && v.Index() >= body.NumArgs()-body.Parent().NumResults()
	}
	for child := range op.Operation().Children() {
		// Nothing is known against an unregistered op, such as tensor.parallel_insert_slice.
		if !child.Def().IsRegistered() {
			continue
		}
		combining, ok := ir.As[CombiningOp](child)
		if !ok {
			// An imported op lacks the interface, but has the look of one that writes.
			if child.NumResults() == 0 && slices.ContainsFunc(child.Operands(), isShared) {
				continue
			}
			return fmt.Errorf("may hold only ops that write to shared tensors, not '%s'", child.Name())
		}
		for _, v := range combining.UpdatedDestinations() {
			if !isShared(v) {
				return child.Errorf("may write only to the shared tensors of its scf.forall")
			}
		}
	}
	return nil
}
