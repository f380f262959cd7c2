package smt

// This file follows eval.Program and eval.Op, state for state. Types, and all that
// does not depend on the inputs, are left to the evaluator itself.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
)

func plain(values []Value) []eval.Value {
	list := make([]eval.Value, len(values))
	for i, v := range values {
		list[i] = v.Value
	}
	return list
}

// Expr returns the value of an expression.
func (s *Script) Expr(e *table.Expr, vars []Value) Value {
	switch e.Op {
	case table.VarExpr:
		return vars[e.Index]
	case table.NumberExpr, table.WidthExpr, table.PrecisionExpr:
		return s.Constant(eval.Compile(e).Run(plain(vars)))
	case "select":
		return s.choose(e, vars)
	case "&&", "||":
		return s.logical(e, vars)
	}
	args := make([]Value, len(e.Args))
	for i := range args {
		args[i] = s.Expr(&e.Args[i], vars)
	}
	return s.Apply(e.Op, args...)
}

// Apply returns the value of a primitive that needs all its arguments.
func (s *Script) Apply(name string, args ...Value) Value {
	p := eval.Primitives[name]
	var lanes [3]eval.Value
	var poison, stuck []string
	varies := false
	for i, arg := range args {
		lanes[i] = arg.Value
		if kind := eval.Kind(p.Params[i]); kind != eval.TypeOnly {
			varies = varies || arg.State == eval.Unknown && name != "present"
			if arg.State == eval.Unknown {
				lanes[i] = standIn(arg.Value)
			}
			if kind != eval.Attribute {
				poison, stuck = append(poison, arg.Poison), append(stuck, arg.Stuck)
			}
		}
	}
	// With ordinary numbers in place of the inputs, only the types can leave it without a value.
	sample := p.Apply(&lanes)
	if !varies || sample.State == eval.Mistyped && p.Apply((*[3]eval.Value)(append(plain(args), eval.Value{}, eval.Value{}))).State == eval.Mistyped {
		return s.Constant(sample)
	}
	v := Value{Value: sample.With(sample.Bits).In(eval.Unknown), Poison: False, Loose: False}
	switch hasAbsent := slices.ContainsFunc(args, func(arg Value) bool { return arg.Absent }); {
	case sample.State == eval.Mistyped: // which a cast finds out only once it has a value
		v.Term, stuck = s.Constant(v.With(v.Bits)).Term, append(stuck, Not(Or(poison...)))
	case hasAbsent && name == "has":
		return s.Constant(eval.Bool(false))
	case hasAbsent && (name == "==" || name == "!="):
		return s.Constant(eval.Bool(name == "!="))
	case hasAbsent:
		v.Term, v.Poison = s.Constant(v.With(v.Bits)).Term, True
	default:
		s.translate(name, &v, args)
	}
	return s.named(v, Or(append(poison, v.Poison)...), Or(stuck...))
}

func standIn(like eval.Value) eval.Value {
	return eval.Compile(&table.Expr{Op: table.NumberExpr, Text: "1"}).Number(like)
}

// named completes a value. To be stuck outranks being poison.
func (s *Script) named(v Value, poison, stuck string) Value {
	v.State = eval.Unknown
	v.Term, v.Stuck, v.Loose = s.define(sortOf(v.Value), v.Term), s.Condition(stuck), s.Condition(v.Loose)
	v.Poison = s.Condition(And(poison, Not(v.Stuck)))
	return v
}

func bit(condition string) string { return ite(condition, "#b1", "#b0") }

func (s *Script) logical(e *table.Expr, vars []Value) Value {
	decides := func(v Value) string {
		if e.Op == "||" {
			return v.Holds()
		}
		return And(v.IsKnown(), Not(v.truth()))
	}
	a := s.Expr(&e.Args[0], vars)
	if decides(a) == True {
		return a
	}
	b := s.Expr(&e.Args[1], vars)
	if a.State == eval.Known || decides(b) == True {
		return b
	}
	decided := s.Condition(Or(decides(a), decides(b)))
	v := Value{Value: eval.Bool(false), Term: bit(decided), Loose: False}
	if e.Op == "&&" {
		v.Term = bit(Not(decided))
	}
	return s.named(v, And(Not(decided), Or(a.Poison, b.Poison)), And(Not(decided), Or(a.Stuck, b.Stuck)))
}

func (s *Script) choose(e *table.Expr, vars []Value) Value {
	c := s.Expr(&e.Args[0], vars)
	if c.IsTrue() {
		return s.Expr(&e.Args[1], vars)
	} else if c.IsFalse() {
		return s.Expr(&e.Args[2], vars)
	}
	a, b := s.Expr(&e.Args[1], vars), s.Expr(&e.Args[2], vars)
	if !a.HasTypeOf(b.Value) || a.Absent || b.Absent {
		s.Refuse("a select whose arms differ in type")
		return a
	}
	holds, known := s.Condition(c.truth()), s.Condition(c.IsKnown())
	v := Value{Value: b.With(b.Bits), Term: ite(holds, a.Term, b.Term), Loose: ite(holds, a.Loose, b.Loose)}
	if a.bits != "" && b.bits != "" && a.IsFloat {
		v.bits = s.define(indexed("BitVec", a.Bits.Width()), ite(holds, a.bits, b.bits))
	}
	return s.named(v, ite(known, ite(holds, a.Poison, b.Poison), c.Poison), ite(known, ite(holds, a.Stuck, b.Stuck), c.Stuck))
}

// Op sets the results among the variables, which start at first and hold their types. It
// returns when running the op is undefined, and when the evaluator could not tell.
func (s *Script) Op(semantics *table.Semantics, vars []Value, first int) (undefined, undecided string) {
	undefined, undecided = False, False
	if semantics.Undefined != nil {
		c := s.Expr(semantics.Undefined, vars)
		undefined, undecided = s.Condition(Or(c.Holds(), c.Poison)), c.Stuck
	}
	results := vars[first : first+len(semantics.Eval)]
	for i := range results {
		switch v := s.Expr(&semantics.Eval[i], vars); {
		case v.Absent:
			results[i] = s.Constant(results[i].In(eval.Poison))
		case !v.HasTypeOf(results[i].Value):
			results[i] = s.Constant(results[i].In(eval.Mistyped))
		default:
			v.Unsigned = results[i].Unsigned
			results[i] = v
		}
	}
	if semantics.Poison != nil {
		c := s.Expr(semantics.Poison, vars)
		for i, v := range results {
			results[i] = s.named(v, Or(v.Poison, c.Holds(), c.Poison), Or(v.Stuck, c.Stuck))
		}
	}
	return undefined, undecided
}

// translate gives v its Term, and where the primitive itself gives poison, its Poison.
func (s *Script) translate(name string, v *Value, args []Value) {
	a := args[0]
	var found bool
	switch {
	case name == "unreachable":
		v.Term, v.Poison, found = a.Term, True, true
	case name == "same":
		v.Term, found = bit(Same(a, args[1])), true
	case name == "either_zero":
		v.Term, v.bits, v.Loose, found = args[1].Term, args[1].bits, And(a.truth(), args[1].IsZero()), true
	case len(args) == 2 && eval.Kind(eval.Primitives[name].Params[1]) == eval.TypeOnly:
		found = s.cast(name, v, a, args[1].Value)
	case name == "ipow" && args[1].State == eval.Known && !args[1].Bits.IsNegative():
		v.Term, found = s.power(a, args[1].Bits), true
	case name == "ipow" && args[1].State == eval.Known && a.Bits.Width() == 1:
		v.Term, v.Poison, found = a.Term, app("=", a.Term, "#b0"), true
	case a.IsFloat:
		found = s.onFloats(name, v, args)
	default:
		found = s.onIntegers(name, v, a.Term, args[len(args)-1].Term, a.Bits.Width())
	}
	if !found {
		s.Refuse("the primitive '" + name + "'")
		v.Term = s.Constant(v.With(v.Bits)).Term
	}
}
