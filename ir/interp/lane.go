package interp

// This file runs an op's eval, on one lane or on each of an array's.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
)

// lane is semantics whose variables are bound to slots.
type lane struct {
	op        *ir.Operation
	semantics *table.Semantics
	program   *eval.Op
	// vars has the types of the values, and the attributes. The results start at first.
	vars    []eval.Value
	first   int
	inputs  []laneInput
	outputs []Slot
}

type laneInput struct {
	index int
	slot  Slot
	// isOpaque marks what is no number. The semantics can compare it, or pass it on.
	isOpaque bool
}

func mentions(e *table.Expr, is func(*table.Expr) bool) bool {
	return e != nil && (is(e) || slices.ContainsFunc(e.Args, func(arg table.Expr) bool { return mentions(&arg, is) }))
}

func (c *Compiler) eval(op *ir.Operation, semantics *table.Semantics) Step {
	onArrays := slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), func(v *ir.Value) bool { return hasLanes(v.Type()) })
	l := c.lane(op, semantics, onArrays)
	if onArrays {
		return blamed(op, l.onArrays(c.Slots(op.Operands()), c.Slots(op.Results())))
	}
	return l.step()
}

// lane binds an op's semantics to the slots of its values, or if they are to be apart, to slots of its own.
func (c *Compiler) lane(op *ir.Operation, semantics *table.Semantics, apart bool) *lane {
	l := &lane{op: op, semantics: semantics, first: op.NumOperands()}
	l.program, l.vars = impl.LanesOf(op, nil)
	values := slices.Concat(op.Operands(), op.Results())
	for i, v := range values {
		l.vars[i] = laneOf(v.Type())
		slot := c.Slot(v)
		if apart {
			slot = c.scratch()
		}
		if i < l.first {
			l.inputs = append(l.inputs, laneInput{i, slot, !isNumeric(laneType(v.Type()))})
		} else {
			l.outputs = append(l.outputs, slot)
		}
	}
	return l
}

// step returns the quickest way to run the lane.
func (l *lane) step() Step {
	readsBits := mentions(&table.Expr{Args: l.semantics.Eval}, func(e *table.Expr) bool {
		return e.Op == "bitcast" || e.Op == "copysign" || e.Op == "signbit"
	})
	vars := slices.Clone(l.vars)
	general := func(f *Frame) { l.run(f, vars, readsBits) }
	if readsBits {
		return general
	}
	return l.onWords(general)
}

// opaqueMark stands, in a lane, for the Go value of the input whose number is added to it.
const opaqueMark = 0xfff0_0000_0000_0000

// run is the general way, by the evaluator that folds.
func (l *lane) run(f *Frame, vars []eval.Value, readsBits bool) {
	f.m.current = l.op
	for i, in := range l.inputs {
		v := f.slots[in.slot]
		vars[in.index] = toLane(v, l.vars[in.index])
		if in.isOpaque && v.ref != nil {
			vars[in.index].Bits = num.NewUint(64, opaqueMark+uint64(i))
		}
		if readsBits && vars[in.index].IsFloat && vars[in.index].Float().IsNaN() {
			f.Unsettle() // since any NaN may stand for another
		}
	}
	if l.program.Run(vars, l.first) == eval.Undefined {
		f.Fail("is undefined for the operands %s", l.describe(vars))
	}
	for i, slot := range l.outputs {
		v := f.fromLane(vars[l.first+i])
		if n := v.bits - opaqueMark; n < uint64(len(l.inputs)) && l.inputs[n].isOpaque && f.slots[l.inputs[n].slot].ref != nil {
			v = f.slots[l.inputs[n].slot]
		}
		f.slots[slot] = f.checked(v)
	}
}

func (f *Frame) checked(v Value) Value {
	if v.IsPoison() && f.m.options.Strict {
		f.Fail("gives poison")
	}
	return v
}

func (l *lane) describe(vars []eval.Value) (text string) {
	for i, in := range l.inputs {
		if i > 0 {
			text += ", "
		}
		text += vars[in.index].String()
	}
	return text
}

func (l *lane) onArrays(operands, results []Slot) Step {
	step := l.step()
	return func(f *Frame) {
		shape, known := l.shape(f, operands)
		if !known {
			f.SetAll(results, slices.Repeat([]Value{Poison}, len(results)))
			return
		}
		count := f.Count(shape)
		inputs, outputs := make([][]Value, len(operands)), make([][]Value, len(results))
		for i, slot := range operands {
			f.slots[l.inputs[i].slot] = f.slots[slot]
			if array, ok := f.slots[slot].ref.(*Array); ok && hasLanes(l.op.Operand(i).Type()) {
				inputs[i] = array.Elements
			}
		}
		for i := range outputs {
			if !hasLanes(l.op.Result(i).Type()) {
				f.Unsupported("has an eval, which is about one lane, but gives a scalar for an array; use compute")
			}
			outputs[i] = make([]Value, count)
		}
		for n := range count {
			for i, elements := range inputs {
				if elements != nil {
					f.slots[l.inputs[i].slot] = elements[n]
				}
			}
			step(f)
			for i, slot := range l.outputs {
				outputs[i][n] = f.slots[slot]
			}
		}
		for i, slot := range results {
			f.slots[slot] = NewArray(shape, outputs[i])
		}
	}
}

// shape returns the one that the operands have, or else the result's.
func (l *lane) shape(f *Frame, operands []Slot) (shape []int64, known bool) {
	for i, slot := range operands {
		array, ok := f.slots[slot].ref.(*Array)
		switch {
		case !ok || !hasLanes(l.op.Operand(i).Type()):
		case known && !slices.Equal(shape, array.Shape):
			f.Fail("has operands of the shapes %v and %v", shape, array.Shape)
		default:
			shape, known = array.Shape, true
		}
	}
	if result, ok := l.op.Result(0).Type().(ir.ShapedType); ok && !known {
		return result.Shape(), result.HasRank() && !slices.Contains(result.Shape(), ir.Dynamic)
	}
	return shape, known
}
