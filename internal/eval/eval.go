// Package eval runs the expressions of ops' semantics and of rules. The
// folders and the generator's rule check both use it, so that what is checked
// is what ships.
package eval

import (
	"math/big"
	"strconv"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Value is one lane: an integer or a float, with its type. A condition is an i1.
type Value struct {
	Bits              num.Int
	Format            num.Format
	IsFloat, Unsigned bool
	// Poison also stands for what is unknown, or cannot be computed.
	Poison bool
	// Inexact marks what comes from a narrowing that rounded.
	Inexact bool
	// EitherZero marks a zero whose sign does not matter.
	EitherZero bool
	// Absent marks an optional attribute that is not there.
	Absent bool
}

// Unknown returns poison of the element type of t.
func Unknown(t ir.Type) Value {
	switch t := ir.ElementType(t).(type) {
	case *ir.FloatType:
		return Value{Bits: num.NewUint(t.Format().Width(), 0), Format: t.Format(), IsFloat: true, Poison: true}
	case *ir.IntegerType:
		return Value{Bits: num.NewUint(t.Width(), 0), Unsigned: t.Signedness() == ir.Unsigned, Poison: true}
	case *ir.IndexType:
		return Value{Bits: num.NewUint(ir.IndexWidth, 0), Poison: true}
	}
	return Value{Poison: true}
}

// Bool returns a condition.
func Bool(b bool) Value {
	if b {
		return Value{Bits: num.NewUint(1, 1)}
	}
	return Value{Bits: num.NewUint(1, 0)}
}

// With returns the given bits as a value of v's type.
func (v Value) With(bits num.Int) Value {
	return Value{Bits: bits, Format: v.Format, IsFloat: v.IsFloat, Unsigned: v.Unsigned}
}

func (v Value) poisoned() Value {
	v.Poison = true
	return v
}

// Float returns the value of a float.
func (v Value) Float() num.Float { return num.FloatFromBits(v.Format, v.Bits) }

// IsTrue reports whether a condition is known to hold.
func (v Value) IsTrue() bool { return !v.Poison && !v.Bits.IsZero() }

// IsFalse reports whether a condition is known not to hold.
func (v Value) IsFalse() bool { return !v.Poison && v.Bits.IsZero() }

// HasTypeOf reports whether two values have the same width and encoding.
func (v Value) HasTypeOf(other Value) bool {
	return v.IsFloat == other.IsFloat && v.Format == other.Format && v.Bits.Width() == other.Bits.Width()
}

// Program is an expression that is ready to run.
type Program struct {
	op        string
	index     int
	args      []*Program
	primitive *Primitive
	// A number is kept in each form that it may take.
	text    string
	integer *big.Int
	float   float64
}

// Compile prepares an expression, and returns nil for none.
func Compile(e *table.Expr) *Program {
	if e == nil {
		return nil
	}
	p := &Program{op: e.Op, index: e.Index, text: e.Text, primitive: Primitives[e.Op]}
	for i := range e.Args {
		p.args = append(p.args, Compile(&e.Args[i]))
	}
	if e.Op == table.NumberExpr {
		p.integer, _ = new(big.Int).SetString(e.Text, 10)
		p.float, _ = strconv.ParseFloat(e.Text, 64)
	}
	return p
}

// Run returns the expression's value for the given variables.
func (p *Program) Run(vars []Value) Value {
	if p.primitive != nil && p.primitive.apply != nil {
		return p.apply(vars)
	}
	switch p.op {
	case table.VarExpr:
		return vars[p.index]
	case table.NumberExpr:
		return p.number(typeAt(vars, p.index))
	case table.WidthExpr:
		like := typeAt(vars, p.index)
		width := num.NewUint(64, uint64(p.args[0].Run(vars).Bits.Width()))
		if like.IsFloat {
			return like.With(num.FloatFromInt(like.Format, width, false).Bits())
		}
		v := like.With(width.Resize(like.Bits.Width(), false))
		v.Poison = width.BitLen() > like.Bits.Width()
		return v
	case "&&", "||":
		// One side can decide even if the other is unknown.
		decides := Value.IsFalse
		if p.op == "||" {
			decides = Value.IsTrue
		}
		a := p.args[0].Run(vars)
		if decides(a) {
			return a
		}
		if b := p.args[1].Run(vars); decides(b) || !a.Poison {
			return b
		}
		return a
	}
	condition := p.args[0].Run(vars) // the rest is select
	if condition.IsTrue() {
		return p.args[1].Run(vars)
	}
	chosen := p.args[2].Run(vars)
	chosen.Poison = chosen.Poison || condition.Poison
	return chosen
}

func typeAt(vars []Value, index int) Value {
	switch index {
	case table.BoolType:
		return Bool(false)
	case table.Int64Type:
		return Value{Bits: num.NewUint(64, 0)}
	}
	return vars[index]
}

func (p *Program) number(like Value) Value {
	width := like.Bits.Width()
	switch {
	case like.IsFloat && width > 64:
		if wide, err := num.ParseFloat(like.Format, p.text); err == nil {
			return like.With(wide.Bits())
		}
		fallthrough
	case like.IsFloat:
		v := like.With(num.NewFloat(like.Format, p.float).Bits())
		v.Poison = !like.Format.IsIEEE()
		return v
	case p.integer == nil || p.integer.BitLen() > width:
		return like.poisoned()
	case p.integer.IsInt64():
		return like.With(num.NewInt(width, p.integer.Int64()))
	}
	return like.With(num.IntFromBig(width, p.integer))
}

func (p *Program) apply(vars []Value) Value {
	var args [3]Value
	invalid, inexact := false, false
	for i, arg := range p.args {
		args[i] = arg.Run(vars)
		switch kind, v := Kind(p.primitive.Params[i]), args[i]; kind {
		case TypeOnly, Attribute:
		case Condition:
			invalid = invalid || v.Poison
		default:
			peer := args[p.primitive.firstValue()]
			invalid = invalid || v.Poison || v.Absent && kind != Comparable || !v.HasTypeOf(peer) || v.Bits.Width() == 0 ||
				kind == Integer && v.IsFloat || kind == Real && !v.IsFloat || v.IsFloat && kind != AnyBits && !v.Format.IsIEEE()
			inexact = inexact || v.Inexact
		}
	}
	like := args[p.primitive.firstValue()]
	switch p.primitive.Result {
	case Condition:
		like = Bool(false)
	case TypeOnly:
		like = args[len(p.args)-1]
	}
	if invalid {
		return like.poisoned()
	}
	result := p.primitive.apply(args[0], args[1], args[2])
	result.Inexact = result.Inexact || inexact
	return result
}

// Op is the semantics of an op, ready to run.
type Op struct {
	results           []*Program
	undefined, poison *Program
}

// CompileOp prepares an op's semantics.
func CompileOp(s *table.Semantics) *Op {
	op := &Op{undefined: Compile(s.Undefined), poison: Compile(s.Poison)}
	for i := range s.Eval {
		op.results = append(op.results, Compile(&s.Eval[i]))
	}
	return op
}

// IsDefined reports whether running the op is known not to be undefined.
func (op *Op) IsDefined(vars []Value) bool {
	return op.undefined == nil || op.undefined.Run(vars).IsFalse()
}

// Run sets the results among the variables, which start at first and hold
// their types. It reports whether that is defined.
func (op *Op) Run(vars []Value, first int) bool {
	if !op.IsDefined(vars) {
		return false
	}
	results := vars[first : first+len(op.results)]
	for i, program := range op.results {
		if v := program.Run(vars); v.HasTypeOf(results[i]) && !v.Absent {
			v.Unsigned = results[i].Unsigned
			results[i] = v
		} else {
			results[i].Poison = true
		}
	}
	if op.poison != nil && !op.poison.Run(vars).IsFalse() {
		for i := range results {
			results[i].Poison = true
		}
	}
	return true
}
