package rulecheck

// This file builds a rule's left side as IR, rewrites it, and runs both sides.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// input is something that a trial chooses: an operand, a constant or an attribute.
type input struct {
	label string
	// index is the rule's variable, or -1 for an attribute that the rule does not name.
	index int
	// inIR marks a constant or an attribute, which the rewriter sees.
	inIR bool
	// value is the choice. like has its type, unless only choices are possible.
	value, like eval.Value
	choices     []eval.Value
	// attr and enum describe an attribute. held is one that is no number, and so always the same.
	attr *table.Attr
	enum *table.Enum
	held ir.Attribute
}

// step is one op, ready to run.
type step struct {
	op       *ir.Operation
	program  *eval.Op
	frame    []eval.Value
	operands []*eval.Value
	// fresh says which operands come from the right side's own ops.
	fresh []bool
}

type side struct {
	steps  []step
	result *eval.Value
}

// trial runs a rule at one typing.
type trial struct {
	*Rule
	*typing
	// rewrite returns what replaces a result, or nil.
	rewrite func(result *ir.Value) *ir.Value
	inputs  []*input
	// byVar and attrs have the input for each variable, and for each attribute of each op.
	byVar map[int]*input
	attrs map[*table.Term][]*input
	vars  []eval.Value
	when  *eval.Program

	left, right side
	// cells has where each value of the IR is kept, and constants those that are constants.
	cells     map[*ir.Value]*eval.Value
	constants []eval.Value
}

// newTrial returns an error if some attribute has no samples.
func (r *Rule) newTrial(ty *typing, rewrite func(*ir.Value) *ir.Value) (*trial, error) {
	t := &trial{Rule: r, typing: ty, rewrite: rewrite, byVar: map[int]*input{}, attrs: map[*table.Term][]*input{}, cells: map[*ir.Value]*eval.Value{}}
	t.vars, t.when = make([]eval.Value, len(r.Labels)), eval.Compile(r.When)
	for i, valueType := range ty.vars {
		if valueType != nil {
			t.vars[i] = eval.Of(valueType)
		}
	}
	for _, g := range r.Guards {
		t.vars[g.Var] = eval.Bool(impl.Guards(g, ty.vars[g.Of]))
	}
	ops := opsOf(ty.from)
	ty.from.Walk(func(term *table.Term) {
		if t.byVar[term.Var] == nil && !slices.ContainsFunc(ops, func(op *table.Term) bool { return op.Var == term.Var }) {
			t.add(&input{label: r.Labels[term.Var], index: term.Var, inIR: term.Const, like: t.vars[term.Var]})
		}
	})
	walkExpr(r.When, func(e *table.Expr) {
		if e.Op == "same" && e.Args[0].Op == table.VarExpr && r.Labels[e.Args[0].Index] == "" {
			t.byVar[e.Args[0].Index].choices = []eval.Value{eval.Compile(&e.Args[1]).Run(t.vars)}
		}
	})
	for _, term := range ops {
		if err := t.addAttrs(term); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *trial) add(in *input) {
	t.inputs, t.byVar[in.index] = append(t.inputs, in), in
}

func (t *trial) addAttrs(term *table.Term) error {
	op := t.Ops[term.Op]
	t.attrs[term] = make([]*input, len(op.Attrs))
	for i := range op.Attrs {
		in := &input{label: term.Op + "'s " + op.Attrs[i].Name, index: -1, inIR: true, attr: &op.Attrs[i], enum: op.Enums[i]}
		given := slices.IndexFunc(term.Attrs, func(a table.TermAttr) bool { return a.Name == in.attr.Name })
		if given >= 0 {
			in.index, in.label = term.Attrs[given].Var, t.Labels[term.Attrs[given].Var]
		}
		switch {
		case given >= 0 && t.byVar[in.index] != nil:
			in = t.byVar[in.index]
		case given < 0 && !reads(op.Semantics, len(op.Operands)+len(op.Results)+i) && (op.Formulas == nil || in.attr.Optional):
			continue
		case !t.sampleAttr(in):
			return fmt.Errorf("there are no samples of the attribute '%s'", in.label)
		default:
			t.add(in)
		}
		t.attrs[term][i] = in
	}
	return nil
}

// reads reports whether an op's semantics mention one of its variables.
func reads(s *table.Semantics, index int) (found bool) {
	visit := func(e *table.Expr) { found = found || e.Op == table.VarExpr && e.Index == index }
	walkExpr(s.Undefined, visit)
	walkExpr(s.Poison, visit)
	walkExpr(&table.Expr{Args: s.Eval}, visit)
	return found
}

// wanted reports whether the rule's condition holds. It only spares building IR
// that the matcher, which has the last word, would refuse.
func (t *trial) wanted() bool {
	t.loadVars()
	return t.when == nil || t.when.Run(t.vars).IsTrue()
}

func (t *trial) loadVars() {
	for _, in := range t.inputs {
		if in.index >= 0 && in.inIR {
			t.vars[in.index] = in.value
		}
	}
}

// build makes the left side for the present constants and attributes, and reports whether it is rewritten.
func (t *trial) build() bool {
	clear(t.cells)
	t.constants = t.constants[:0]
	block, values := ir.NewBlock(), make([]*ir.Value, len(t.vars))
	root := t.buildTerm(t.from, ir.NewBuilder(t.ctx).At(ir.AtEnd(block)), block, values)
	if root == nil {
		return false
	}
	t.left, t.right = side{}, side{}
	t.left.result = t.compile(&t.left, root)
	replacement := t.rewrite(root)
	if replacement != nil {
		t.right.result = t.compile(&t.right, replacement)
	}
	return replacement != nil
}

// buildTerm returns nil if there is no such valid IR.
func (t *trial) buildTerm(term *table.Term, b *ir.Builder, block *ir.Block, values []*ir.Value) *ir.Value {
	in, valueType := t.byVar[term.Var], t.typing.vars[term.Var]
	switch {
	case values[term.Var] != nil:
	case in != nil && in.inIR:
		if constant := eval.Constant(valueType, in.value.Bits); constant != nil && in.value.State == eval.Known {
			values[term.Var] = b.Insert(t.newConstant(constant, valueType)).Result(0)
		}
	case in != nil:
		values[term.Var] = block.AddArg(valueType, ir.Location{})
		t.cells[values[term.Var]] = &in.value
	case term.Op == "": // a name for an op elsewhere in the side
		ops := opsOf(t.from)
		return t.buildTerm(ops[slices.IndexFunc(ops, func(op *table.Term) bool { return op.Var == term.Var })], b, block, values)
	default:
		state := &ir.OpState{Def: t.ctx.OpDef(term.Op), Types: t.results[term]}
		for i := range term.Operands {
			state.Operands = append(state.Operands, t.buildTerm(&term.Operands[i], b, block, values))
		}
		if slices.Contains(state.Operands, nil) || !t.setAttrs(state, term) {
			return nil
		}
		op := b.Insert(ir.NewOperation(state))
		if formulas, fields := impl.FormulasOf(op); formulas == nil || formulas.Verify(fields, nil) == nil {
			values[term.Var] = op.Result(term.Result)
		}
	}
	return values[term.Var]
}

func (t *trial) setAttrs(state *ir.OpState, term *table.Term) bool {
	for i, in := range t.attrs[term] {
		if in == nil || in.value.Absent {
			continue
		}
		a, spec := in.held, &t.Ops[term.Op].Attrs[i]
		if a == nil {
			a = impl.Encode(t.ctx, in.attr.Codec, in.value)
		}
		if a != nil && (in.choices == nil || spec != in.attr) && !impl.Allows(spec.Constraint, a) {
			return false
		}
		state.SetAttr(spec.Name, a)
	}
	return true
}

// compile adds the steps that compute a value, and returns where that will be.
func (t *trial) compile(s *side, v *ir.Value) *eval.Value {
	if cell := t.cells[v]; cell != nil {
		return cell
	}
	op := v.DefiningOp()
	if op.Def() == t.constant {
		t.cells[v] = new(eval.Lane(op.Slot(0), 0, eval.Of(v.Type())))
		t.constants = append(t.constants, *t.cells[v])
		return t.cells[v]
	}
	next := step{op: op}
	for i := range op.NumOperands() {
		next.operands = append(next.operands, t.compile(s, op.Operand(i)))
		next.fresh = append(next.fresh, s == &t.right && slices.ContainsFunc(s.steps, func(earlier step) bool { return earlier.op == op.Operand(i).DefiningOp() }))
	}
	next.program, next.frame = impl.LanesOf(op, nil)
	for i := range op.NumResults() {
		t.cells[op.Result(i)] = &next.frame[op.NumOperands()+i]
	}
	s.steps = append(s.steps, next)
	return t.cells[v]
}

// run computes a side. loose says that a new op read a zero whose sign is not settled.
func (s *side) run() (outcome eval.Outcome, loose bool) {
	for i := range s.steps {
		next := &s.steps[i]
		for j, operand := range next.operands {
			loose = loose || next.fresh[j] && operand.EitherZero && operand.State == eval.Known
			next.frame[j] = *operand
			next.frame[j].EitherZero, next.frame[j].Marks = false, 0
		}
		outcome = max(outcome, next.program.Run(next.frame, len(next.operands)))
	}
	return outcome, loose
}

// verdict is what one choice of all the inputs shows.
type verdict uint8

const (
	// vacuous is for a left side that is undefined or poison, which anything may replace.
	vacuous verdict = iota
	// stuck is for a side that the evaluator cannot compute.
	stuck
	agrees
	differs
)

// run compares the sides on the present inputs. If they differ, it describes the right one.
func (t *trial) run() (v verdict, got string) {
	leftOutcome, _ := t.left.run()
	if leftOutcome == eval.Undefined {
		return vacuous, ""
	}
	rightOutcome, loose := t.right.run()
	switch before, after := t.left.result, t.right.result; {
	case leftOutcome == eval.Undecided || rightOutcome == eval.Undecided:
		return stuck, ""
	case rightOutcome == eval.Undefined:
		return differs, "undefined behaviour"
	case before.State == eval.Poison:
		return vacuous, ""
	case before.State != eval.Known || after.State > eval.Poison:
		return stuck, ""
	case after.State == eval.Poison:
	case loose || after.EitherZero && !before.EitherZero:
		return differs, "a result that depends on a zero of either sign"
	case eval.Same(*before, *after) || before.EitherZero && after.Float().IsZero():
		return agrees, ""
	}
	return differs, describe(*t.right.result, nil)
}

// counterexample is a choice of inputs on which the sides differ.
type counterexample struct {
	settings, before, after string
	hasPoison               bool
}

func (t *trial) counterexample(got string) *counterexample {
	c := &counterexample{before: fmt.Sprintf("%s : %v", describe(*t.left.result, nil), t.typing.vars[t.from.Var]), after: got}
	var settings []string
	for _, in := range t.inputs {
		c.hasPoison = c.hasPoison || in.value.State == eval.Poison
		if in.attr != nil {
			settings = append(settings, in.label+" = "+describe(in.value, in.enum))
		} else if in.label != "" {
			settings = append(settings, fmt.Sprintf("%s = %s : %v", in.label, describe(in.value, nil), t.typing.vars[in.index]))
		}
	}
	c.settings = strings.Join(settings, ", ")
	if !sameOrder(t.from, &t.From) {
		c.settings += " and with commutative operands swapped"
	}
	return c
}

func sameOrder(a, b *table.Term) bool {
	return a.Var == b.Var && a.Op == b.Op && slices.EqualFunc(a.Operands, b.Operands, func(a, b table.Term) bool { return sameOrder(&a, &b) })
}

func (c *counterexample) String() string {
	return fmt.Sprintf("Counterexample: for %s, the left side is %s, but the right side is %s", c.settings, c.before, c.after)
}

func describe(v eval.Value, enum *table.Enum) string {
	if enum != nil && v.State == eval.Known && !v.Absent {
		return enum.Format(v.Bits.Uint64())
	}
	return v.String()
}
