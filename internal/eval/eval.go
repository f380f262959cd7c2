package eval

// This file runs expressions, and the semantics of an op.

import (
	"math/big"
	"strconv"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/num"
)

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
	if Since(e.Op) == 0 {
		panic("eval: unknown primitive " + strconv.Quote(e.Op))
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
		var args [3]Value
		for i, arg := range p.args {
			if arg.op == table.VarExpr {
				args[i] = vars[arg.index]
			} else {
				args[i] = arg.Run(vars)
			}
		}
		return p.primitive.Apply(&args)
	}
	switch p.op {
	case table.VarExpr:
		return vars[p.index]
	case table.NumberExpr:
		return p.Number(TypeAt(vars, p.index))
	case table.WidthExpr:
		return size(p.args[0].Run(vars).Bits.Width(), TypeAt(vars, p.index))
	case table.PrecisionExpr:
		of, like := p.args[0].Run(vars), TypeAt(vars, p.index)
		if !of.IsFloat {
			return like.In(Mistyped)
		}
		return size(of.Format.Precision(), like)
	case "&&":
		return p.logical(vars, Value.IsFalse)
	case "||":
		return p.logical(vars, Value.IsTrue)
	}
	return p.choose(vars)
}

// logical lets one side decide even if the other has no value.
func (p *Program) logical(vars []Value, decides func(Value) bool) Value {
	a := p.args[0].Run(vars)
	if decides(a) {
		return a
	}
	b := p.args[1].Run(vars)
	if !decides(b) {
		b.State, b.Marks = max(a.State, b.State), b.Marks|a.Marks&Exotic
	}
	return b
}

func (p *Program) choose(vars []Value) Value {
	condition, arm := p.args[0].Run(vars), p.args[2]
	if condition.IsTrue() {
		arm = p.args[1]
	}
	chosen := arm.Run(vars)
	chosen.Marks |= condition.Marks & Exotic
	if condition.State != Known {
		chosen.State = condition.State
	}
	return chosen
}

// TypeAt returns a value of the type that the Index of a number stands for.
func TypeAt(vars []Value, index int) Value {
	switch index {
	case table.BoolType:
		return Bool(false)
	case table.Int64Type:
		return Value{Bits: num.NewUint(64, 0)}
	}
	return vars[index]
}

// size returns a number of bits as a value of like's type.
func size(bits int, like Value) Value {
	n := num.NewUint(64, uint64(bits))
	if like.IsFloat {
		return like.With(num.FloatFromInt(like.Format, n, false).Bits())
	}
	if n.BitLen() > like.Bits.Width() {
		return like.In(Uncomputable)
	}
	return like.With(n.Resize(like.Bits.Width(), false))
}

// Number returns the value of a number's program, with like's type.
func (p *Program) Number(like Value) Value {
	width := like.Bits.Width()
	switch {
	case like.isExotic():
		return like.In(Uncomputable) // the format may lack the number, or its sign
	case like.IsFloat && width > 64:
		if wide, err := num.ParseFloat(like.Format, p.text); err == nil {
			return like.With(wide.Bits())
		}
		fallthrough
	case like.IsFloat:
		return like.With(num.NewFloat(like.Format, p.float).Bits())
	case p.integer == nil:
		return like.In(Mistyped)
	case p.integer.BitLen() > width:
		return like.In(Uncomputable)
	case p.integer.IsInt64():
		return like.With(num.NewInt(width, p.integer.Int64()))
	}
	return like.With(num.IntFromBig(width, p.integer))
}

// Apply returns the value of a primitive that needs all its arguments.
func (p *Primitive) Apply(args *[3]Value) Value {
	var state State
	var marks Marks
	peer := &args[p.firstValue()]
	for i := range len(p.Params) {
		switch kind, v := Kind(p.Params[i]), &args[i]; {
		case kind == TypeOnly || kind == Attribute:
		case kind == Condition:
			state, marks = max(state, v.State), marks|v.Marks&Exotic
		case v.Absent && kind != Comparable:
			state = max(state, Poison)
		case !v.Absent && !peer.Absent && !v.HasTypeOf(*peer), kind == Integer && v.IsFloat, kind == Real && !v.IsFloat:
			state = Mistyped
		case v.Bits.Width() == 0:
			state = max(state, Uncomputable)
		default:
			state, marks = max(state, v.State), marks|v.Marks
			if kind != AnyBits && v.isExotic() {
				marks |= Exotic
			}
		}
	}
	if state == Known {
		result := p.apply(args[0], args[1], args[2])
		result.Marks |= marks
		return result
	}
	switch p.Result {
	case Condition:
		return Bool(false).In(state)
	case TypeOnly:
		peer = &args[len(p.Params)-1]
	}
	return peer.With(peer.Bits).In(state)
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

// Outcome is how running an op goes.
type Outcome uint8

// The outcomes, from best to worst.
const (
	Defined Outcome = iota
	// Undecided is for an op that may or may not be undefined.
	Undecided
	Undefined
)

// Outcome reports whether running the op is undefined. To decide that by poison is.
func (op *Op) Outcome(vars []Value) Outcome {
	outcome, _ := op.outcome(vars)
	return outcome
}

func (op *Op) outcome(vars []Value) (Outcome, Value) {
	if op.undefined == nil {
		return Defined, Value{}
	}
	switch v := op.undefined.Run(vars); {
	case v.IsFalse():
		return Defined, v
	case v.IsTrue() || v.State == Poison:
		return Undefined, v
	default:
		return Undecided, v
	}
}

// Run sets the results among the variables, which start at first and hold their types.
func (op *Op) Run(vars []Value, first int) Outcome {
	results := vars[first : first+len(op.results)]
	outcome, condition := op.outcome(vars)
	if outcome != Defined {
		for i := range results {
			results[i].State = max(condition.State, Unknown)
		}
		return outcome
	}
	for i, program := range op.results {
		switch v := program.Run(vars); {
		case v.Absent:
			results[i].State = Poison
		case !v.HasTypeOf(results[i]):
			results[i].State = Mistyped
		default:
			v.Unsigned, v.Marks = results[i].Unsigned, v.Marks|condition.Marks&Exotic
			results[i] = v
		}
	}
	if op.poison == nil {
		return Defined
	}
	condition = op.poison.Run(vars)
	if condition.IsTrue() {
		condition.State = Poison
	}
	for i := range results {
		results[i].State = max(results[i].State, condition.State)
		results[i].Marks |= condition.Marks & Exotic
	}
	return Defined
}

// Parts returns the expressions of the op: its results, and its conditions, which may be nil.
func (op *Op) Parts() (results []*Program, undefined, poison *Program) {
	return op.results, op.undefined, op.poison
}

// Parts returns what the expression is made of, as in table.Expr.
func (p *Program) Parts() (op string, index int, args []*Program) { return p.op, p.index, p.args }
