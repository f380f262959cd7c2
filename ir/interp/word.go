package interp

// This file is a short cut for lanes that fit in a machine word. It settles what it
// can from the types and attributes, and does only the ordinary case. For poison,
// undefined behaviour or a NaN it gives up, and the evaluator takes over.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/num"
)

// word returns some bits, or false to give up.
type word func(slots []Value) (uint64, bool)

// wordExpr is an expression on words. Its State is Known for a constant.
type wordExpr struct {
	eval.Value
	// get is nil if there is no short cut.
	get word
	// slot is set, plus one, for a variable. operator and args are for a primitive on two of those.
	slot     Slot
	name     string
	operator kernel.Operator
	args     [2]Slot
}

func (l *lane) onWords(general Step) Step {
	results, undefined, poison := l.program.Parts()
	value := l.word(results[0])
	var guards []word
	for _, e := range []*eval.Program{undefined, poison} {
		if e == nil {
			continue
		}
		if guard := l.word(e); !guard.IsFalse() {
			guards = append(guards, guard.get)
		}
	}
	if len(l.outputs) > 1 || value.get == nil || !value.HasTypeOf(l.vars[l.first]) || slices.ContainsFunc(guards, func(w word) bool { return w == nil }) {
		return general
	}
	out, get := l.outputs[0], value.get
	if value.operator != nil && len(guards) == 0 {
		return binaryStep(value, out, general)
	}
	return func(f *Frame) {
		bits, ok := get(f.slots)
		f.slots[out].setWord(bits)
		for i := 0; ok && i < len(guards); i++ {
			bits, ok = guards[i](f.slots)
			ok = ok && bits == 0
		}
		if !ok {
			general(f)
		}
	}
}

// setWord spares the collector the write of a reference, which is nearly always nil already.
func (v *Value) setWord(bits uint64) {
	v.bits = bits
	if v.ref != nil {
		v.ref = nil
	}
}

// binaryStep is for one primitive on two variables. The commonest are spelt out, to save a call.
func binaryStep(e wordExpr, out Slot, general Step) Step {
	x, y, apply, mask := e.args[0], e.args[1], e.operator, uint64(math.MaxUint64)>>((64-e.Bits.Width())&63)
	switch {
	case e.name == "+" && !e.IsFloat:
		return func(f *Frame) {
			if a, b := &f.slots[x], &f.slots[y]; a.ref == nil && b.ref == nil {
				f.slots[out].setWord((a.bits + b.bits) & mask)
			} else {
				general(f)
			}
		}
	case e.name == "&":
		return func(f *Frame) {
			if a, b := &f.slots[x], &f.slots[y]; a.ref == nil && b.ref == nil {
				f.slots[out].setWord(a.bits & b.bits)
			} else {
				general(f)
			}
		}
	}
	return func(f *Frame) {
		if a, b := &f.slots[x], &f.slots[y]; a.ref == nil && b.ref == nil {
			if bits, ok := apply(a.bits, b.bits); ok {
				f.slots[out].setWord(bits)
				return
			}
		}
		general(f)
	}
}

func (l *lane) word(e *eval.Program) wordExpr {
	op, index, args := e.Parts()
	// With the values unknown, the evaluator gives the type, and whatever does not depend on them.
	w := wordExpr{Value: e.Run(l.vars)}
	switch {
	case w.Bits.Width() > 64 || w.Absent:
	case w.State == eval.Known && !w.EitherZero:
		bits := w.Bits.Uint64()
		w.get = func([]Value) (uint64, bool) { return bits, true }
	case w.State != eval.Unknown:
	case op == table.VarExpr:
		slot := l.outputs[0]
		if i := slices.IndexFunc(l.inputs, func(in laneInput) bool { return in.index == index }); i >= 0 {
			slot = l.inputs[i].slot
		}
		w.slot, w.get = slot+1, func(slots []Value) (uint64, bool) { return slots[slot].bits, slots[slot].ref == nil }
	case op == "select" || op == "&&" || op == "||" || op == "either_zero":
		return l.choice(op, args, w)
	default:
		return l.primitive(op, args, w)
	}
	return w
}

var (
	yes = eval.Compile(&table.Expr{Op: table.NumberExpr, Text: "1", Index: table.BoolType})
	no  = eval.Compile(&table.Expr{Op: table.NumberExpr, Text: "0", Index: table.BoolType})
)

func giveUp([]Value) (uint64, bool) { return 0, false }

func (l *lane) choice(op string, args []*eval.Program, w wordExpr) wordExpr {
	arms := [2]*eval.Program{args[1], args[len(args)-1]}
	switch op {
	case "&&":
		arms[1] = no
	case "||":
		arms[0] = yes
	case "either_zero":
		arms[0] = nil
	}
	switch condition := l.word(args[0]); {
	case condition.IsFalse():
		return l.word(arms[1])
	case arms[0] == nil || condition.get == nil:
	case condition.IsTrue():
		return l.word(arms[0])
	default:
		gets := [2]word{giveUp, giveUp}
		for i, arm := range arms {
			if chosen := l.word(arm); chosen.get != nil && chosen.HasTypeOf(w.Value) {
				gets[i] = chosen.get
			}
		}
		w.get = func(slots []Value) (uint64, bool) {
			holds, ok := condition.get(slots)
			if !ok {
				return 0, false
			} else if holds != 0 {
				return gets[0](slots)
			}
			return gets[1](slots)
		}
	}
	return w
}

func (l *lane) primitive(op string, args []*eval.Program, w wordExpr) wordExpr {
	p := eval.Primitives[op]
	if len(args) > 2 {
		return w
	}
	a, b := l.word(args[0]), l.word(args[len(args)-1])
	like := b.Value
	if eval.Kind(p.Params[len(p.Params)-1]) == eval.TypeOnly {
		b = a
	}
	if a.get == nil || b.get == nil {
		return w
	}
	apply := kernel.OperatorFor(op, a.Value, like)
	if apply == nil {
		apply = evaluated(p, a.Value, like)
	}
	if a.slot > 0 && b.slot > 0 {
		x, y := a.slot-1, b.slot-1
		w.name, w.operator, w.args = op, apply, [2]Slot{x, y}
		w.get = func(slots []Value) (uint64, bool) {
			if slots[x].ref != nil || slots[y].ref != nil {
				return 0, false
			}
			return apply(slots[x].bits, slots[y].bits)
		}
		return w
	}
	first, second := a.get, b.get
	w.get = func(slots []Value) (uint64, bool) {
		x, hasX := first(slots)
		y, hasY := second(slots)
		if !hasX || !hasY {
			return 0, false
		}
		return apply(x, y)
	}
	return w
}

// evaluated is the operator for a primitive that has no short cut of its own.
func evaluated(p *eval.Primitive, a, b eval.Value) kernel.Operator {
	return func(x, y uint64) (uint64, bool) {
		v := p.Apply(&[3]eval.Value{a.With(num.NewUint(a.Bits.Width(), x)), b.With(num.NewUint(b.Bits.Width(), y))})
		return v.Bits.Uint64(), v.State == eval.Known
	}
}
