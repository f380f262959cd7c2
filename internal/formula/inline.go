package formula

// This file makes the ops of a region part of a kernel that applies the region.

import (
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// onlyElement returns the number in a value of the type t, which must be a scalar or have the rank 0.
func (f *frame) onlyElement(v Value, t ir.Type) Value {
	v = v.content()
	if v.kind == array && len(v.asCells().shape) == 0 {
		v = v.asCells().at(0)
	}
	element := ir.ElementType(t)
	if v.standIn().kind == boolean && ir.IsI(element, 1) {
		v = f.convert(v, element)
	}
	shaped, isShaped := t.(ir.ShapedType)
	isNumber := v.standIn().kind == datum || v.kind == pair
	if !isNumber || v.asType() != element || isShaped && !(hasElements(t) && shaped.HasRank() && len(shaped.Shape()) == 0) {
		panic(untraceable)
	}
	return v
}

// dataFor is the reverse of onlyElement.
func dataFor(element Value, t ir.Type) Value {
	if isShaped(t) {
		return holding(element)
	}
	return element
}

func (t *Tracer) inline(region *ir.Region, args []Value) Value {
	f, block := t.root, region.Entry()
	data := make([]Value, len(args))
	for i, arg := range args {
		data[i] = dataFor(f.onlyElement(arg, block.Arg(i).Type()), block.Arg(i).Type())
	}
	yielded := f.run.Inline(t, region, data)
	for i, v := range yielded {
		yielded[i] = typedOf(block.Last().Operand(i).Type(), v)
	}
	return listValue(yielded)
}

// Compute returns the data of the results of an op in a region that is being inlined.
func (t *Tracer) Compute(p *Program, fields table.Fields, operands []Value) (results []Value) {
	f := p.begin(fields, nil)
	defer f.end()
	f.operands, f.run, f.steps, f.tracer = operands, t.root.run, t.root.steps, t
	for i := range p.lets {
		f.varying[i] = true
	}
	if sure, _ := f.check(isLocal); !sure {
		panic(untraceable)
	}
	f.computeAll(func(v Value, result ir.Type) { results = append(results, dataFor(f.onlyElement(v, result), result)) })
	t.root.steps = f.steps
	return results
}

// Lanes is Compute for an op with one result, whose meaning is a function of the words of up to three operands.
func (t *Tracer) Lanes(op *ir.Operation, operands []Value, lane kernel.Lane) Value {
	f, result := t.root, op.Result(0).Type()
	columns := make([]*kernel.Column, len(operands))
	for i, v := range operands {
		columns[i] = t.column(f.onlyElement(v, op.Operand(i).Type()))
	}
	c := t.Call(lane, columns...)
	t.Keep(c) // since the op may be undefined
	return dataFor(f.onlyElement(tracedDatum(c, f.scalar(ir.ElementType(result))), result), result)
}
