package interp

// This file is a short cut for lanes that fit in a machine word. It settles what it
// can from the types and attributes, and does only the ordinary case. For poison,
// undefined behaviour or a NaN it gives up, and the evaluator takes over.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/num"
)

// word returns some bits, or false to give up.
type word func(slots []Value) (uint64, bool)

// operator is a primitive on up to two words.
type operator func(a, b uint64) (uint64, bool)

// wordExpr is an expression on words. Its State is Known for a constant.
type wordExpr struct {
	eval.Value
	// get is nil if there is no short cut.
	get word
	// slot is set, plus one, for a variable. operator and args are for a primitive on two of those.
	slot     Slot
	name     string
	operator operator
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
	apply := operatorFor(op, a.Value, like)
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
func evaluated(p *eval.Primitive, a, b eval.Value) operator {
	return func(x, y uint64) (uint64, bool) {
		v := p.Apply(&[3]eval.Value{a.With(num.NewUint(a.Bits.Width(), x)), b.With(num.NewUint(b.Bits.Width(), y))})
		return v.Bits.Uint64(), v.State == eval.Known
	}
}

func truth(b bool) (uint64, bool) {
	if b {
		return 1, true
	}
	return 0, true
}

// operatorFor returns a primitive for arguments of the types of a and b, or nil.
func operatorFor(name string, a, b eval.Value) operator {
	switch {
	case a.IsFloat && a.Format == num.F64 && b.HasTypeOf(a):
		return floatOperator(name, math.Float64frombits, math.Float64bits)
	case a.IsFloat && a.Format == num.F32 && b.HasTypeOf(a):
		return floatOperator(name, func(x uint64) float32 { return math.Float32frombits(uint32(x)) }, func(x float32) uint64 { return uint64(math.Float32bits(x)) })
	case name == "sitofp" && b.Format == num.F64 && a.Bits.Width() > 0:
		spare := uint(64 - a.Bits.Width())
		return func(a, _ uint64) (uint64, bool) { return math.Float64bits(float64(int64(a<<spare) >> spare)), true }
	case name == "sitofp" && b.Format == num.F32 && a.Bits.Width() > 0 && a.Bits.Width() <= 32:
		spare := uint(64 - a.Bits.Width())
		return func(a, _ uint64) (uint64, bool) {
			return uint64(math.Float32bits(float32(int32(int64(a<<spare) >> spare)))), true
		}
	case a.IsFloat || b.IsFloat || a.Bits.Width() == 0:
		return nil
	}
	return integerOperator(name, uint(a.Bits.Width()), uint(b.Bits.Width()))
}

func floatOperator[F float32 | float64](name string, from func(uint64) F, to func(F) uint64) operator {
	result := func(x F) (uint64, bool) { return to(x), !math.IsNaN(float64(x)) }
	switch name {
	case "+":
		return func(a, b uint64) (uint64, bool) { return result(from(a) + from(b)) }
	case "-":
		return func(a, b uint64) (uint64, bool) { return result(from(a) - from(b)) }
	case "*":
		return func(a, b uint64) (uint64, bool) { return result(from(a) * from(b)) }
	case "/":
		return func(a, b uint64) (uint64, bool) { return result(from(a) / from(b)) }
	case "<":
		return func(a, b uint64) (uint64, bool) { return truth(from(a) < from(b)) }
	case ">":
		return func(a, b uint64) (uint64, bool) { return truth(from(a) > from(b)) }
	}
	return nil
}

func integerOperator(name string, width, otherWidth uint) operator {
	spare := (64 - width) & 63
	mask, otherMask := uint64(math.MaxUint64)>>spare, uint64(math.MaxUint64)>>((64-otherWidth)&63)
	// With its sign at the top, a number compares and overflows as in its own width.
	top := func(a uint64) int64 { return int64(a << spare) }
	switch name {
	case "+":
		return func(a, b uint64) (uint64, bool) { return (a + b) & mask, true }
	case "-":
		return func(a, b uint64) (uint64, bool) { return (a - b) & mask, true }
	case "*":
		return func(a, b uint64) (uint64, bool) { return a * b & mask, true }
	case "&":
		return func(a, b uint64) (uint64, bool) { return a & b, true }
	case "|":
		return func(a, b uint64) (uint64, bool) { return a | b, true }
	case "^":
		return func(a, b uint64) (uint64, bool) { return a ^ b, true }
	case "shl":
		return func(a, b uint64) (uint64, bool) { return a << b & mask, b < uint64(width) }
	case "lshr":
		return func(a, b uint64) (uint64, bool) { return a >> b, b < uint64(width) }
	case "ashr":
		return func(a, b uint64) (uint64, bool) { return uint64(top(a)>>b) >> spare, b < uint64(width) }
	case "udiv":
		return func(a, b uint64) (uint64, bool) { return a / max(b, 1), b != 0 }
	case "urem":
		return func(a, b uint64) (uint64, bool) { return a % max(b, 1), b != 0 }
	case "sdiv":
		return func(a, b uint64) (uint64, bool) {
			return uint64((top(a)>>spare)/cmp.Or(top(b)>>spare, 1)) & mask, b != 0
		}
	case "srem":
		return func(a, b uint64) (uint64, bool) {
			return uint64((top(a)>>spare)%cmp.Or(top(b)>>spare, 1)) & mask, b != 0
		}
	case "uadd_overflows":
		return func(a, b uint64) (uint64, bool) { return truth((a+b)&mask < a) }
	case "usub_overflows":
		return func(a, b uint64) (uint64, bool) { return truth(a < b) }
	case "umul_overflows":
		return func(a, b uint64) (uint64, bool) {
			high, low := bits.Mul64(a, b)
			return truth(high != 0 || low > mask)
		}
	case "smul_overflows":
		// Two numbers of 32 bits have an exact product in 64.
		return func(a, b uint64) (uint64, bool) {
			x, y := top(a)>>spare, top(b)>>spare
			overflows, _ := truth(top(uint64(x*y))>>spare != x*y)
			return overflows, x == int64(int32(x)) && y == int64(int32(y))
		}
	case "zext", "trunc":
		return func(a, _ uint64) (uint64, bool) { return a & otherMask, true }
	case "sext":
		return func(a, _ uint64) (uint64, bool) { return uint64(top(a)>>spare) & otherMask, true }
	case "sadd_overflows":
		return func(a, b uint64) (uint64, bool) { return truth(top((a+b)^a)&top((a+b)^b) < 0) }
	case "ssub_overflows":
		return func(a, b uint64) (uint64, bool) { return truth(top(a^b)&top((a-b)^a) < 0) }
	case "unary!":
		return func(a, _ uint64) (uint64, bool) { return truth(a == 0) }
	}
	return comparison(name, spare)
}

func comparison(name string, spare uint) operator {
	switch name {
	case "==":
		return func(a, b uint64) (uint64, bool) { return truth(a == b) }
	case "!=":
		return func(a, b uint64) (uint64, bool) { return truth(a != b) }
	case "ult":
		return func(a, b uint64) (uint64, bool) { return truth(a < b) }
	case "ule":
		return func(a, b uint64) (uint64, bool) { return truth(a <= b) }
	case "ugt":
		return func(a, b uint64) (uint64, bool) { return truth(a > b) }
	case "uge":
		return func(a, b uint64) (uint64, bool) { return truth(a >= b) }
	case "slt":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) < int64(b<<spare)) }
	case "sle":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) <= int64(b<<spare)) }
	case "sgt":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) > int64(b<<spare)) }
	case "sge":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) >= int64(b<<spare)) }
	}
	return nil
}
