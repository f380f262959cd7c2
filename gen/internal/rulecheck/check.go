// Package rulecheck tests a rewrite rule against the semantics of its ops. It
// runs both sides on many inputs; it proves nothing.
package rulecheck

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// node is an op or a constant of either side.
type node struct {
	*table.Term
	op       *Op
	program  *eval.Op
	value    *eval.Program
	operands []*node
	// attrs computes each attribute from the rule's variables.
	attrs []func(vars []eval.Value) eval.Value
	// types has the type of each result, and frame the op's own variables.
	types []ir.Type
	frame []eval.Value
}

// input is a variable that the check chooses values for.
type input struct {
	index    int
	label    string
	constant bool
	// An attribute's values are fixed. Those of a value depend on its type.
	isAttr  bool
	enum    *table.Enum
	choices []eval.Value
}

func (in *input) lacksSamples() bool { return in.isAttr && len(in.choices) == 0 }

type checker struct {
	ctx      *ir.Context
	ops      map[string]*Op
	labels   []string
	noPoison bool
	from, to *node
	when     *eval.Program
	inputs   []*input
	vars     []eval.Value
	types    []ir.Type
	random   *rand.Rand
	literals map[int]*eval.Program
	numbers  []string
	// tried counts the inputs on which the rule applied and the original was defined.
	tried int
	// blame words a counterexample.
	blame func(settings, before, after string) error
}

func newChecker(ctx *ir.Context, ops map[string]*Op, labels []string) *checker {
	return &checker{
		ctx: ctx, ops: ops, labels: labels, literals: map[int]*eval.Program{},
		vars: make([]eval.Value, len(labels)), types: make([]ir.Type, len(labels)), random: rand.New(rand.NewPCG(1, 2)),
	}
}

// Check returns a counterexample to the rule as an error, if it finds one.
// labels has a name or "" for each of the rule's variables. noPoison leaves
// out the inputs that are poison.
func Check(ctx *ir.Context, rule *table.Rule, ops map[string]*Op, labels []string, noPoison bool) error {
	c := newChecker(ctx, ops, labels)
	c.noPoison, c.when, c.blame = noPoison, eval.Compile(rule.When), c.blameRule
	c.notePinned(rule.When)
	c.from, c.to = c.compile(&rule.From, true), c.compile(&rule.To, false)
	for _, in := range c.inputs {
		if in.lacksSamples() {
			return fmt.Errorf("the rule cannot be checked, because it has no samples of the attribute '%s'; write it as {rule: ..., unchecked: true}", in.label)
		}
	}
	typings := c.typings()
	for _, typing := range typings {
		c.assume(typing)
		if err := c.forInputs(len(typings), c.try); err != nil {
			return err
		}
	}
	switch {
	case len(typings) == 0:
		return errors.New("the rule never applies: no sample types make both sides valid and of one type; correct it, or mark it unchecked")
	case c.tried == 0:
		return errors.New("the rule never applies: no sample input meets its condition and has a defined result; correct it, or mark it unchecked")
	}
	return nil
}

func (c *checker) compile(t *table.Term, left bool) *node {
	n := &node{Term: t, op: c.ops[t.Op], value: eval.Compile(t.Value)}
	if t.Op == "" {
		if left && !slices.ContainsFunc(c.inputs, func(in *input) bool { return in.index == t.Var }) {
			c.inputs = append(c.inputs, &input{index: t.Var, label: c.labels[t.Var], constant: t.Const})
		}
		return n
	}
	n.program = n.op.program
	for i := range t.Operands {
		n.operands = append(n.operands, c.compile(&t.Operands[i], left))
	}
	for i := range n.op.enums {
		n.attrs = append(n.attrs, c.compileAttr(n, i, left))
	}
	return n
}

func (c *checker) compileAttr(n *node, i int, left bool) func([]eval.Value) eval.Value {
	spec := &n.op.Attrs[i]
	given := slices.IndexFunc(n.Attrs, func(a table.TermAttr) bool { return a.Name == spec.Name })
	switch {
	case !left && given >= 0:
		return eval.Compile(n.Attrs[given].Value).Run
	case !left || given < 0 && !reads(n.op.Semantics, len(n.op.Operands)+len(n.op.Results)+i):
		fallback := c.defaultOf(spec)
		return func([]eval.Value) eval.Value { return fallback }
	}
	in := &input{index: len(c.vars), label: n.Op + "'s " + spec.Name, isAttr: true, enum: n.op.enums[i], choices: c.attrSamples(spec, n.op.enums[i])}
	if given >= 0 {
		in.index = n.Attrs[given].Var
		in.label = c.labels[in.index]
	} else {
		c.vars = append(c.vars, eval.Value{})
	}
	if !slices.ContainsFunc(c.inputs, func(other *input) bool { return other.index == in.index }) {
		c.inputs = append(c.inputs, in)
	}
	return func(vars []eval.Value) eval.Value { return vars[in.index] }
}

// reads reports whether an op's semantics mention one of its variables.
func reads(s *table.Semantics, index int) bool {
	var mentions func(e table.Expr) bool
	mentions = func(e table.Expr) bool {
		return e.Op == table.VarExpr && e.Index == index || slices.ContainsFunc(e.Args, mentions)
	}
	return slices.ContainsFunc(s.Eval, mentions) || s.Undefined != nil && mentions(*s.Undefined) || s.Poison != nil && mentions(*s.Poison)
}

// outcome is how running a side went.
type outcome uint8

const (
	defined outcome = iota
	undefined
	// abandoned is for a new constant that cannot be made, so that the rule does not apply.
	abandoned
	// loose is for a new op that reads a zero of unspecified sign.
	loose
)

func (c *checker) run(n *node, left bool) (eval.Value, outcome) {
	switch {
	case n.value != nil:
		v := n.value.Run(c.vars)
		if !v.IsFoldable() || !v.HasTypeOf(c.vars[n.Var]) {
			return v, abandoned
		}
		return c.vars[n.Var].With(v.Bits), defined
	case n.program == nil:
		return c.vars[n.Var], defined
	}
	worst := defined
	for i, operand := range n.operands {
		v, result := c.run(operand, left)
		if result == defined && v.EitherZero && v.State == eval.Known && !left {
			result = loose
		}
		if v.EitherZero, v.Marks = false, 0; result == abandoned {
			return v, result
		}
		n.frame[i], worst = v, max(worst, result)
	}
	first := len(n.operands)
	for i, attr := range n.attrs {
		n.frame[first+len(n.types)+i] = attr(c.vars)
	}
	if n.program.Run(n.frame, first) != eval.Defined && worst == defined {
		worst = undefined
	}
	return n.frame[first+n.Result], worst
}

// try runs both sides on the present inputs.
func (c *checker) try() error {
	if c.noPoison && c.hasPoisonInput() || c.when != nil && !c.when.Run(c.vars).IsTrue() {
		return nil
	}
	before, result := c.run(c.from, true)
	if result != defined {
		return nil
	}
	after, result := c.run(c.to, false)
	if result == abandoned {
		return nil
	}
	c.tried++
	var got string
	switch {
	case result == undefined:
		got = "undefined behaviour"
	case before.State != eval.Known:
		return nil
	case result == loose || after.EitherZero && !before.EitherZero && after.State == eval.Known:
		got = "a result that depends on a zero of either sign"
	case after.State == eval.Known && (eval.Same(before, after) || before.EitherZero && after.Float().IsZero()):
		return nil
	default:
		got = describe(after, nil)
	}
	var settings []string
	for _, in := range c.inputs {
		if in.isAttr {
			settings = append(settings, in.label+" = "+describe(c.vars[in.index], in.enum))
		} else if in.label != "" {
			settings = append(settings, fmt.Sprintf("%s = %s : %v", in.label, describe(c.vars[in.index], nil), c.types[in.index]))
		}
	}
	return c.blame(strings.Join(settings, ", "), fmt.Sprintf("%s : %v", describe(before, nil), c.types[c.from.Var]), got)
}

func (c *checker) blameRule(settings, before, after string) error {
	remedy := "add a 'when'"
	if c.hasPoisonInput() {
		remedy = "add 'assume_no_poison: true' if its inputs are never poison"
	}
	return fmt.Errorf("the rule is wrong; correct it, or %s. Counterexample: for %s, the left side is %s, but the right side is %s", remedy, settings, before, after)
}

func (c *checker) hasPoisonInput() bool {
	return slices.ContainsFunc(c.inputs, func(in *input) bool { return c.vars[in.index].State != eval.Known })
}

func describe(v eval.Value, enum *table.Enum) string {
	switch {
	case v.State != eval.Known:
		return "poison"
	case v.Absent:
		return "absent"
	case enum != nil:
		return enum.Format(v.Bits.Uint64())
	case v.IsFloat && v.Bits.Width() <= 64:
		return fmt.Sprint(v.Float().Float64())
	case v.IsFloat:
		return v.Float().String()
	case v.Bits.Width() == 1:
		return fmt.Sprint(v.IsTrue())
	}
	return string(v.Bits.AppendText(nil, !v.Unsigned))
}
