package formula

// This file makes the ops of a region part of a kernel: of the build that applies
// the region, or else of a kernel for one point that is kept for the region alone.

import (
	"slices"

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

// applied is what a frame knows of a region that it applies outside any kernel.
type applied struct {
	region *ir.Region
	count  int
	// tracer is nil until the region has been applied often, and if it cannot be inlined.
	tracer  *Tracer
	inputs  []*uint64
	outputs [][]uint64
	// takes and gives are the layouts of the arguments and of what is yielded.
	takes []Value
	gives Value
}

// applyInRun runs a region for the interpreter.
func (f *frame) applyInRun(region *ir.Region, args []Value) Value {
	const often = 8
	if f.tracer != nil {
		return f.tracer.inline(region, args)
	}
	i := slices.IndexFunc(f.regions, func(a *applied) bool { return a.region == region })
	if i < 0 {
		i, f.regions = len(f.regions), append(f.regions, &applied{region: region})
	}
	a := f.regions[i]
	a.count++
	if a.count == often {
		a.prepare(f, args)
	}
	if a.tracer != nil && a.feed(args) && kernel.Attempt(a.tracer.Step) {
		f.spend(1)
		a.tracer.finish()
		return mapWords(a.gives, func(i int, word Value) Value {
			word.n = int64(a.outputs[i][0])
			return word
		})
	}
	return listValue(f.run.Apply(region, args))
}

func (a *applied) prepare(f *frame, args []Value) {
	f.attempt(1, func(t *Tracer) {
		terms := make([]Value, len(args))
		for i, arg := range args {
			a.takes = append(a.takes, f.onlyElement(arg, a.region.Entry().Arg(i).Type()))
			terms[i] = mapWords(a.takes[i], func(_ int, word Value) Value {
				column, input := t.Input()
				a.inputs = append(a.inputs, input)
				return t.like(word, column)
			})
		}
		yielded := t.inline(a.region, terms)
		for _, c := range t.columns(yielded) {
			a.outputs = append(a.outputs, t.Keep(c))
		}
		a.tracer, a.gives = t, layoutOfElement(yielded)
	})
}

// feed sets the kernel's inputs, or reports that some argument is not a number of the usual type.
func (a *applied) feed(args []Value) bool {
	inputs := a.inputs
	for i, arg := range args {
		arg = arg.content()
		if arg.kind == array && len(arg.asCells().shape) == 0 {
			arg = arg.asCells().at(0)
		}
		switch like := a.takes[i]; {
		case like.kind == pair && arg.kind == pair && arg.asType() == like.asType():
			parts := arg.ref.(*[2]Value)
			*inputs[0], *inputs[1], inputs = uint64(parts[0].n), uint64(parts[1].n), inputs[2:]
		case like.kind == datum && haveOneType(like, arg):
			*inputs[0], inputs = uint64(arg.n), inputs[1:]
		default:
			return false
		}
	}
	return true
}
