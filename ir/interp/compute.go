package interp

// This file runs an op's requires and compute.

import (
	"errors"
	"slices"

	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

var reader = &formula.Reader[Value]{Poison: Poison, Number: Number, Parts: NewArray, Words: arrayOfWords}

func arrayOfWords(shape []int64, words []uint64) Value {
	elements := make([]Value, len(words))
	for i, word := range words {
		elements[i].bits = word
	}
	return NewArray(shape, elements)
}

// conditions returns the step that checks what the verifier could not know, or nil.
func (c *Compiler) conditions(op *ir.Operation, t *table.Op, handwritten bool) Step {
	if t == nil || t.Formulas == nil || len(t.Formulas.Requires) == 0 || len(t.Formulas.Compute) > 0 && !handwritten {
		return nil
	}
	if isSure(op) {
		return nil
	}
	return blamed(op, c.compute(op, false))
}

// isSure reports whether an op's conditions hold whatever it is run on.
func isSure(op *ir.Operation) bool {
	constants := make([]ir.Attribute, op.NumOperands())
	for i, v := range op.Operands() {
		constants[i] = v.Constant()
	}
	evaluator, fields := impl.FormulasOf(op)
	return evaluator.IsSure(fields, constants)
}

func (c *Compiler) compute(op *ir.Operation, hasResults bool) Step {
	evaluator, fields := impl.FormulasOf(op)
	program, operands, results := evaluator.(*formula.Program), c.Slots(op.Operands()), c.Slots(op.Results())
	var bodies []appliedRegion
	var alike *shared
	if hasResults {
		for _, r := range op.Regions() {
			bodies = append(bodies, appliedRegion{r, c.Region(r), c.inlining(program, r)})
		}
		alike = c.m.sharedBy(op)
	}
	runs, sure := 0, false
	return func(f *Frame) {
		if alike != nil && alike.run(f, op, operands, results[0]) {
			return
		}
		runs++
		if runs == 2 { // since to ask costs as much as to check once
			sure = isSure(op)
		}
		data := make([]formula.Value, len(operands))
		for i, slot := range operands {
			data[i] = f.toData(program, f.slots[slot], op.Operand(i).Type())
		}
		allowed := f.m.steps + f.m.fuel
		run := f.newRun(program, bodies)
		run.Steps, run.IsRepeated = allowed, alike != nil && alike.isWorthAPlan()
		run.IsSure = sure && !run.IsRepeated
		var result func(formula.Value, ir.Type)
		if next := 0; hasResults {
			result = func(v formula.Value, t ir.Type) {
				f.slots[results[next]] = reader.Read(v, t)
				next++
			}
		}
		switch err := program.Run(fields, data, run, result); {
		case errors.Is(err, formula.ErrTooLarge):
			f.m.fail(Limit, "needs more than the limits of %d steps and %d bytes", f.m.options.MaxSteps, f.m.options.MaxMemory)
		case errors.Is(err, formula.ErrUnknown) && slices.ContainsFunc(f.GetAll(operands), holdsPoison):
			f.Fail("is undefined, since it depends on poison")
		case errors.Is(err, formula.ErrUnknown):
			f.Unsupported("%v", err)
		case err != nil:
			f.Fail("%v", err)
		}
		if run.Inexact {
			f.Unsettle()
		}
		if alike != nil && run.Plan != nil && !run.IsSure { // since another op's conditions may depend on its data
			alike.keep(run.Plan, data, allowed-run.Steps)
		}
		f.Spend(allowed - run.Steps)
	}
}

// appliedRegion is a region of an op that has a compute, ready for both ways to apply it.
type appliedRegion struct {
	source  *ir.Region
	code    *Region
	inlined *inlining
}

func (f *Frame) newRun(p *formula.Program, regions []appliedRegion) *formula.Run {
	find := func(r *ir.Region) appliedRegion {
		for _, applied := range regions {
			if applied.source == r {
				return applied
			}
		}
		return appliedRegion{}
	}
	return &formula.Run{
		MaxItems: f.m.options.MaxMemory / (2 * cellSize), Pause: f.m.checkContext,
		Apply: func(r *ir.Region, args []formula.Value) []formula.Value {
			return f.applyRegion(p, r, find(r).code, args)
		},
		Inline: func(t *formula.Tracer, r *ir.Region, args []formula.Value) []formula.Value {
			return find(r).inlined.trace(f, p, t, args)
		},
	}
}

func holdsPoison(v Value) bool {
	array, isArray := v.ref.(*Array)
	return v.IsPoison() || isArray && slices.ContainsFunc(array.Elements, holdsPoison)
}

func (f *Frame) applyRegion(p *formula.Program, r *ir.Region, code *Region, args []formula.Value) (results []formula.Value) {
	if code == nil {
		return make([]formula.Value, r.Entry().Last().NumOperands())
	}
	values := make([]Value, len(args))
	for i, arg := range args {
		values[i] = reader.Read(arg, r.Entry().Arg(i).Type())
	}
	types := ir.TypesOf(r.Entry().Last().Operands())
	for i, v := range f.Run(code, values...) {
		results = append(results, formula.Typed(types[i], f.toData(p, v, types[i])))
	}
	return results
}

func (f *Frame) toData(p *formula.Program, v Value, t ir.Type) formula.Value {
	shaped, isShaped := t.(ir.ShapedType)
	view, isView := v.ref.(*View)
	switch {
	case isView && isShaped:
		return formula.Array(view.Shape, unread{})
	case hasLanes(t) && (!v.IsPoison() || shaped.HasRank() && !slices.Contains(shaped.Shape(), ir.Dynamic)):
		array := f.Elements(v, t)
		_, isComplex := shaped.Element().(*ir.ComplexType)
		return formula.Array(array.Shape, &arrayData{elements: array.Elements, convert: elementData(p, shaped.Element()), isComplex: isComplex})
	}
	return elementData(p, t)(v)
}

// unread is the elements of memory, of which formulas see only the shape.
type unread struct{}

func (unread) At(int) formula.Value     { return formula.Value{} }
func (unread) Zero() formula.Value      { return formula.Value{} }
func (unread) Source(int) kernel.Source { return func(_, _ []uint64, _ uint64) bool { return false } }

// arrayData is the elements of an Array, as formulas read them.
type arrayData struct {
	elements  []Value
	convert   func(Value) formula.Value
	isComplex bool
	// wasRead is set once something other than a kernel has seen an element.
	wasRead bool
}

func (a *arrayData) At(i int) formula.Value {
	a.wasRead = true
	return a.convert(a.elements[i])
}

func (a *arrayData) Zero() formula.Value {
	if a.isComplex {
		return a.convert(NewArray([]int64{2}, make([]Value, 2)))
	}
	return a.convert(Value{})
}

func (a *arrayData) Source(part int) kernel.Source {
	if a.isComplex {
		return func(dst, places []uint64, offset uint64) bool {
			for i, place := range places {
				parts, ok := a.elements[offset+place].ref.(*Array)
				if !ok || parts.Elements[part].ref != nil {
					return false
				}
				dst[i] = parts.Elements[part].bits
			}
			return true
		}
	}
	return func(dst, places []uint64, offset uint64) bool {
		elements := a.elements
		for i, place := range places[:len(dst)] {
			v := &elements[offset+place]
			if v.ref != nil {
				return false
			}
			dst[i] = v.bits
		}
		return true
	}
}

func elementData(p *formula.Program, t ir.Type) func(Value) formula.Value {
	convert := func(v Value) formula.Value { return formula.Opaque(&v) }
	if c, ok := t.(*ir.ComplexType); ok {
		part := elementData(p, c.Element())
		convert = func(v Value) formula.Value {
			parts := v.ref.(*Array).Elements
			return formula.Complex(part(parts[0]), part(parts[1]))
		}
	} else if width, ok := ir.BitWidth(t); ok {
		number := p.Numbers(t)
		convert = func(v Value) formula.Value { return number(v.bitsOf(width)) }
	}
	return func(v Value) formula.Value {
		if v.IsPoison() {
			return formula.Poison
		}
		return convert(v)
	}
}
