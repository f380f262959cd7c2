package rewrite

// This file turns one value into several, or none. Until the conversion ends,
// casts join the parts for the ops that still use the whole, and take it apart for the others.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
)

// Parts returns the values that stand for v in a conversion that splits its type, or else v alone.
func (r *Rewriter) Parts(v *ir.Value) []*ir.Value {
	if r.conversion == nil || !r.conversion.isSplit(v.Type()) {
		return []*ir.Value{v}
	}
	return partsAs(r.Builder, v, r.conversion.convertAll([]ir.Type{v.Type()}))
}

// Join is the reverse of Parts. It returns a value of the old type t, with which to replace a result.
func (r *Rewriter) Join(t ir.Type, parts ...*ir.Value) *ir.Value {
	want := []ir.Type{t}
	if r.conversion != nil {
		want = r.conversion.convertAll(want)
	}
	if got := ir.TypesOf(parts); !slices.Equal(got, want) {
		panic(fmt.Sprintf("rewrite: joining values of the types %v, but the parts of %v are %v", got, t, want))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return r.Insert(newCast(r.Context(), r.conversion.current.Loc(), parts, t)).Result(0)
}

func partsAs(b *ir.Builder, whole *ir.Value, types []ir.Type) []*ir.Value {
	if len(types) == 0 {
		return nil
	}
	if join := whole.DefiningOp(); isCast(join) && join.NumResults() == 1 && slices.Equal(ir.TypesOf(join.Operands()), types) {
		return join.Operands()
	}
	return b.Insert(newCast(b.Context(), whole.Loc(), []*ir.Value{whole}, types...)).Results()
}

// partsOf returns the types that t is split into, or else t alone.
func (c *converter) partsOf(t ir.Type) []ir.Type {
	known, found := c.splits[t]
	if found {
		return known
	}
	c.splits[t] = []ir.Type{t} // which also ends the search if t is among its own parts
	if c.SplitType == nil {
		return c.splits[t]
	}
	parts, split := c.SplitType(t)
	if split {
		for _, part := range parts {
			known = append(known, c.partsOf(part)...)
		}
		c.splits[t] = known
	}
	return c.splits[t]
}

// typesOfParts leaves the parts to be converted with all other values, unless that has been done.
func (c *converter) typesOfParts(v *ir.Value) []ir.Type {
	if c.retyped && c.isSplit(v.Type()) {
		return c.convertAll([]ir.Type{v.Type()})
	}
	return c.partsOf(v.Type())
}

// isSplit is false for a type of one part, which changes in place.
func (c *converter) isSplit(t ir.Type) bool { return c.SplitType != nil && len(c.partsOf(t)) != 1 }

func (c *converter) anySplit(values []*ir.Value) bool {
	return slices.ContainsFunc(values, func(v *ir.Value) bool { return c.isSplit(v.Type()) })
}

// isGlue reports whether op joins the parts of a value, or takes one apart.
func (c *converter) isGlue(op *ir.Operation) bool {
	return isCast(op) && (c.anySplit(op.Operands()) || c.anySplit(op.Results()))
}

func (c *converter) countParts(types []ir.Type) []int {
	counts := make([]int, len(types))
	for i, t := range types {
		counts[i] = len(c.partsOf(t))
	}
	return counts
}

// carrier is what a generated op says of how it holds values.
type carrier interface {
	// Regroup is told how many values each operand and result is to become. It resets the
	// count to 1 where the op has no room for a list, and updates the op's sizes to the rest.
	Regroup(op *ir.Operation, operands, results []int)
	// IsSelect reports whether the op just gives its second or third operand.
	IsSelect() bool
}

func (c *converter) splitValues() {
	if c.SplitType == nil {
		return
	}
	for _, op := range slices.Collect(c.root.Walk()) {
		if c.kept[op] || isCast(op) {
			continue
		}
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				c.splitArguments(b)
			}
		}
		if function, ok := ir.As[ir.FunctionOp](op); ok {
			repeatAttrs(op, "arg_attrs", c.countParts(function.Signature().Inputs()))
			repeatAttrs(op, "res_attrs", c.countParts(function.Signature().Results()))
		}
		if op != c.root && (c.anySplit(op.Operands()) || c.anySplit(op.Results())) {
			c.splitOp(op)
		}
	}
}

func (c *converter) splitArguments(b *ir.Block) {
	old := b.Args()
	if !c.anySplit(old) {
		return
	}
	start, positions := ir.AtStart(b), make([]int, len(old))
	for i, whole := range old {
		var parts []*ir.Value
		for _, t := range c.typesOfParts(whole) {
			parts = append(parts, b.AddArg(t, whole.Loc()))
		}
		if len(parts) == 1 {
			parts[0].SetType(whole.Type())
		} else {
			join := newCast(c.Context(), whole.Loc(), parts, whole.Type())
			join.MoveTo(start)
			parts = join.Results()
		}
		whole.ReplaceAllUsesWith(parts[0])
		positions[i] = i
	}
	b.EraseArgs(positions...)
}

func (c *converter) splitOp(op *ir.Operation) {
	kind, isGenerated := op.Def().Extension.(carrier)
	call, isCall := ir.As[ir.CallOp](op)
	if isGenerated && kind.IsSelect() && !c.isSplit(op.Operand(0).Type()) {
		c.splitSelect(op)
		return
	}
	if c.isIllegal(op) && !isCall && !op.Has(ir.Terminator) && op.NumSuccessors()+op.NumRegions() == 0 {
		return
	}
	operands, results := c.countParts(ir.TypesOf(op.Operands())), c.countParts(ir.TypesOf(op.Results()))
	arguments := operands
	if isCall {
		arguments = c.countParts(ir.TypesOf(call.CallArguments()))
	}
	if isGenerated {
		kind.Regroup(op, operands, results)
	}
	repeatAttrs(op, "arg_attrs", arguments)
	repeatAttrs(op, "res_attrs", results)
	c.splitOperands(op, operands)
	c.splitResults(op, results)
}

// repeatAttrs gives each part the dictionary of its whole. The list is about the last of the values.
func repeatAttrs(op *ir.Operation, name string, counts []int) {
	list, ok := op.Attr(name).(*ir.ArrayAttr)
	if !ok || len(list.Elements()) > len(counts) {
		return
	}
	var repeated []ir.Attribute
	for i, count := range counts[len(counts)-len(list.Elements()):] {
		repeated = append(repeated, slices.Repeat(list.Elements()[i:i+1], count)...)
	}
	op.SetAttr(name, ir.NewArrayAttr(op.Context(), repeated...))
}

func (c *converter) splitOperands(op *ir.Operation, counts []int) {
	var operands []*ir.Value
	b := ir.NewBuilder(c.Context()).At(ir.Before(op))
	for i, v := range op.Operands() {
		if counts[i] == 1 {
			operands = append(operands, v)
		} else {
			operands = append(operands, partsAs(b, v, c.typesOfParts(v))...)
		}
	}
	op.SetOperands(operands...)
}

func (c *converter) splitResults(op *ir.Operation, counts []int) {
	if !slices.ContainsFunc(counts, func(n int) bool { return n != 1 }) {
		return
	}
	// The uses wait on casts while the results are made anew.
	var types []ir.Type
	joins := make([]*ir.Operation, len(counts))
	for i, whole := range op.Results() {
		joins[i] = newCast(c.Context(), op.Loc(), nil, whole.Type())
		whole.ReplaceAllUsesWith(joins[i].Result(0))
		if counts[i] == 1 {
			types = append(types, whole.Type())
		} else {
			types = append(types, c.typesOfParts(whole)...)
		}
	}
	op.SetResultTypes(types...)
	parts, after := op.Results(), ir.After(op)
	for i, join := range joins {
		if counts[i] == 1 {
			join.Result(0).ReplaceAllUsesWith(parts[0])
		} else {
			join.SetOperands(parts[:counts[i]]...)
			join.MoveTo(after)
		}
		parts = parts[counts[i]:]
	}
}

func (c *converter) splitSelect(op *ir.Operation) {
	b, whole := ir.NewBuilder(c.Context()).At(ir.Before(op)), op.Result(0)
	types := c.typesOfParts(whole)
	first, second := partsAs(b, op.Operand(1), types), partsAs(b, op.Operand(2), types)
	chosen := make([]*ir.Value, len(types))
	for i := range types {
		chosen[i] = b.Insert(op.Rematerialize(types[i:i+1], []*ir.Value{op.Operand(0), first[i], second[i]})).Result(0)
	}
	whole.ReplaceAllUsesWith(b.Insert(newCast(c.Context(), op.Loc(), chosen, whole.Type())).Result(0))
	op.Erase()
}

// finishSplit removes the casts, and names the ops that would still need them.
func (c *converter) finishSplit() error {
	c.splitValues() // of the calls, branches and loops that patterns have made with whole values
	reconcile(c.root, c.isGlue)
	var errs []error
	found := map[ir.Entity]ir.Type{}
	for op := range c.root.Walk() {
		if op == c.root || c.kept[op] || isCast(op) || c.isIllegal(op) {
			continue
		}
		var held []ir.Entity
		for _, v := range slices.Concat(op.Operands(), op.Results()) {
			held = append(held, v.Type())
		}
		for i := range op.Def().Slots {
			held = append(held, op.Slot(i))
		}
		if t := c.splitTypeIn(held, found); t != nil {
			errs = append(errs, op.Errorf("has room for one type where it has %v, which becomes %d; it needs a pattern", t, len(c.partsOf(t))))
		}
	}
	return errors.Join(errs...)
}

// splitTypeIn returns a type that should have been split, at any depth, or nil.
func (c *converter) splitTypeIn(entities []ir.Entity, found map[ir.Entity]ir.Type) ir.Type {
	for _, e := range entities {
		if t, isType := e.(ir.Type); isType && c.isSplit(t) {
			return t
		}
		if _, seen := found[e]; !seen && holdsTypes(e) {
			found[e] = nil // since a type may contain itself
			found[e] = c.splitTypeIn(ir.PartsOf(e), found)
		}
		if found[e] != nil {
			return found[e]
		}
	}
	return nil
}

// holdsTypes is false for a constant, whose own type no conversion changes.
func holdsTypes(e ir.Entity) bool {
	switch e.(type) {
	case ir.Type, ir.Parametric, *ir.TypeAttr, *ir.ArrayAttr, *ir.DictAttr:
		return true
	}
	return false
}
