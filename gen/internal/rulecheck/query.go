package rulecheck

// This file asks, in SMT-LIB, for inputs on which the sides of a rule differ at one typing.

import (
	"slices"

	"github.com/opgen/opgen/gen/internal/smt"
	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

type query struct {
	*trial
	*smt.Script
	vars   []smt.Value
	values map[*input]smt.Value
	// done marks the variables that are ops and have been translated, and made those of the right side.
	done, made map[int]bool
	// These gather, for the side in hand, when it is undefined, undecided, or reads a zero of either sign.
	undefined, undecided, loose []string
}

// newQuery writes the script. The bits of absent say which optional attributes are left out.
// With onlyMatch it asks instead whether the rule applies to any inputs at all.
func newQuery(t *trial, absent int, onlyMatch bool) *query {
	q := &query{trial: t, Script: &smt.Script{}, values: map[*input]smt.Value{}, done: map[int]bool{}, made: map[int]bool{}}
	for _, v := range t.vars {
		if v.State != eval.Known {
			v = v.With(v.Bits)
		}
		q.vars = append(q.vars, q.Constant(v))
	}
	for _, in := range t.inputs {
		isAbsent := in.mayBeAbsent() && absent&1 != 0
		if in.mayBeAbsent() {
			absent >>= 1
		}
		q.declare(in, isAbsent)
	}
	if t.When != nil {
		q.Assert(q.Expr(t.When, q.vars).Holds())
	}
	before := q.term(t.from, true)
	q.Assert(smt.Not(smt.Or(q.undefined...)))
	q.undefined = nil
	after := q.term(&t.To, false)
	if !before.HasTypeOf(after.Value) {
		q.Refuse("a type that only a builder can infer")
		return q
	}
	if onlyMatch {
		return q
	}
	agree := smt.Or(smt.Same(before, after), smt.And(before.Loose, after.IsZero()))
	differ := smt.Or(smt.Not(after.IsKnown()), smt.Not(agree), smt.Or(q.loose...), smt.And(after.Loose, smt.Not(before.Loose)))
	q.Assert(smt.Or(smt.Or(q.undefined...), smt.Or(q.undecided...), before.Stuck, smt.And(before.IsKnown(), differ)))
	return q
}

func (q *query) declare(in *input, isAbsent bool) {
	var v smt.Value
	switch {
	case isAbsent:
		in.value = eval.Attr(in.attr, nil)
		v = q.Constant(in.value)
	case len(in.choices) == 1 && in.enum == nil:
		in.value = in.choices[0]
		v = q.Constant(in.value)
		if in.attr == nil {
			q.Assert(v.IsKnown())
		}
	case in.choices != nil:
		v = q.Input(in.choices[0], false)
		q.Assert(q.isChoice(in, v))
	default:
		v = q.Input(in.like, !in.inIR && !q.NoPoison)
	}
	if v.State == eval.Unknown && in.attr != nil {
		q.assertBounds(in.attr.Constraint, v)
	}
	q.values[in] = v
	if in.index >= 0 {
		q.vars[in.index] = v
	}
}

func (q *query) isChoice(in *input, v smt.Value) string {
	var cases []string
	flags := num.NewUint(v.Bits.Width(), 0)
	for _, choice := range in.choices {
		if !choice.Absent {
			cases, flags = append(cases, smt.Same(v, q.Constant(choice))), flags.Or(choice.Bits)
		}
	}
	if in.enum != nil && in.enum.Separator != "" {
		return v.IsWithin(flags)
	}
	return smt.Or(cases...)
}

// assertBounds says what Min and Max do. Leaving out any other constraint only makes a proof harder.
func (q *query) assertBounds(test *table.Constraint, v smt.Value) {
	switch {
	case test == nil || v.IsFloat || v.Bits.Width() > 64 || v.Bits.Width() == 1:
	case test.Kind == table.AllOf:
		for _, part := range test.Args {
			q.assertBounds(part, v)
		}
	case test.Kind == table.Range:
		bound := func(n int64) smt.Value { return q.Constant(eval.Value{Bits: num.NewInt(65, n)}) }
		wide := q.Apply(map[bool]string{false: "sext", true: "zext"}[v.Unsigned], v, bound(0))
		q.Assert(smt.And(q.Apply("sge", wide, bound(test.Ints[0])).Holds(), q.Apply("sle", wide, bound(test.Ints[1])).Holds()))
	}
}

func (q *query) term(term *table.Term, left bool) smt.Value {
	ops := opsOf(q.from)
	named := slices.IndexFunc(ops, func(op *table.Term) bool { return op.Var == term.Var })
	switch {
	case term.Value != nil:
		v, like := q.Expr(term.Value, q.vars), q.vars[term.Var].Value
		if !v.HasTypeOf(like) {
			q.Assert(smt.False)
			return q.vars[term.Var]
		}
		q.Assert(v.IsKnown()) // or else the rule does not apply
		v.Unsigned, v.Loose = like.Unsigned, smt.False
		return v
	case left && q.done[term.Var], term.Op == "" && (!left || named < 0):
		return q.vars[term.Var]
	case term.Op == "":
		return q.term(ops[named], left)
	}
	v := q.op(term, left)
	if left || term.Named {
		q.vars[term.Var], q.done[term.Var], q.made[term.Var] = v, true, !left
	}
	return v
}

func (q *query) op(term *table.Term, left bool) smt.Value {
	op, types := q.Ops[term.Op], q.results[term]
	var frame []smt.Value
	var valueTypes []ir.Type
	for i := range term.Operands {
		operand := &term.Operands[i]
		v := q.term(operand, left)
		if !left && (operand.Op != "" || q.made[operand.Var]) {
			q.loose = append(q.loose, smt.And(v.Loose, v.IsKnown()))
		}
		v.Loose = smt.False
		frame, valueTypes = append(frame, v), append(valueTypes, q.typeOf(operand))
	}
	if types == nil || slices.Contains(valueTypes, nil) {
		q.Refuse("a type that only a builder can infer")
		return q.Constant(eval.Value{})
	}
	for _, t := range types {
		frame, valueTypes = append(frame, q.Constant(eval.Of(t).In(eval.Known))), append(valueTypes, t)
	}
	for i := range op.Attrs {
		frame = append(frame, q.attr(term, i, left))
	}
	for _, g := range op.Semantics.Guards {
		frame = append(frame, q.Constant(eval.Bool(impl.Guards(g, valueTypes[g.Of]))))
	}
	undefined, undecided := q.Op(op.Semantics, frame, len(term.Operands))
	q.undefined, q.undecided = append(q.undefined, undefined), append(q.undecided, undecided)
	return frame[len(term.Operands)+term.Result]
}

func (q *query) typeOf(term *table.Term) ir.Type {
	if types := q.results[term]; types != nil {
		return types[term.Result]
	} else if term.Op != "" {
		return nil
	}
	return q.typing.vars[term.Var]
}

// attr returns an attribute as its op reads it.
func (q *query) attr(term *table.Term, i int, left bool) smt.Value {
	spec := &q.Ops[term.Op].Attrs[i]
	usual, _ := text.ParseAttr(q.ctx, spec.Default)
	v := q.Constant(eval.Attr(spec, usual))
	given := slices.IndexFunc(term.Attrs, func(a table.TermAttr) bool { return a.Name == spec.Name })
	if left && q.attrs[term][i] != nil {
		return q.values[q.attrs[term][i]]
	} else if left || given < 0 {
		return v
	}
	written, stored := term.Attrs[given].Value, &input{attr: spec, enum: q.Ops[term.Op].Enums[i]}
	computed := q.Expr(written, q.vars)
	if computed.Absent {
		return v
	}
	if written.Op != table.VarExpr {
		q.Assert(computed.IsKnown())
	}
	if !q.sampleAttr(stored) || stored.held != nil {
		return computed
	}
	if stored.choices != nil {
		stored.like = stored.choices[0]
	}
	if !computed.HasTypeOf(stored.like) {
		if computed.IsFloat || stored.like.IsFloat {
			q.Refuse("an attribute that changes its type")
			return v
		}
		computed = q.Apply("sext", computed, q.Constant(stored.like.In(eval.Known)))
	}
	computed.Unsigned = stored.like.Unsigned
	return computed
}
