package impl

// This file matches the left side of a rule.

import (
	"slices"
	"sync/atomic"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// rule is a Rule that is ready to run.
type rule struct {
	*Rule
	dialect *dialect
	// orders has the left side with each order of commutative operands.
	orders   []Term
	when     *eval.Program
	programs map[*Expr]*eval.Program
	// recent is what depends on the context, as prepared for the one last seen.
	recent   atomic.Pointer[ruleTypes]
	renaming atomic.Pointer[renaming]
}

type ruleTypes struct {
	ctx    *ir.Context
	guards []guard
	exprs  map[*TypeExpr]*typeExpr
}

func newRule(d *dialect, t *Rule) *rule {
	refuseUnknown(d.Name, t)
	r := &rule{Rule: t, dialect: d, orders: table.Orders(t.From), when: eval.Compile(t.When), programs: map[*Expr]*eval.Program{}}
	t.To.Walk(func(term *Term) {
		r.programs[term.Value] = eval.Compile(term.Value)
		for _, attr := range term.Attrs {
			r.programs[attr.Value] = eval.Compile(attr.Value)
		}
	})
	return r
}

func (r *rule) typesIn(c *ir.Context) *ruleTypes {
	prepared := r.recent.Load()
	if prepared == nil || prepared.ctx != c {
		prepared = &ruleTypes{c, newGuards(c, r.Guards), map[*TypeExpr]*typeExpr{}}
		r.To.Walk(func(term *Term) {
			for i := range term.Types {
				prepared.exprs[&term.Types[i]] = newTypeExpr(c, term.Types[i])
			}
		})
		r.recent.Store(prepared)
	}
	return prepared
}

// match is the variables of a rule that has matched.
type match struct {
	*rule
	root    *ir.Value
	values  [table.MaxVars]*ir.Value
	lists   map[int][]*ir.Value
	attrs   [table.MaxVars]ir.Attribute
	vars    [table.MaxVars]eval.Value
	created []*ir.Operation
}

func hasLists(t *Term) bool {
	return slices.ContainsFunc(t.Operands, func(operand Term) bool { return operand.List })
}

// mayMatch looks only at what defines the operands of op, and theirs. It rules
// out most ops before a match, which is large, has to be cleared.
func mayMatch(from *Term, op *ir.Operation) bool {
	if op.NumOperands() != len(from.Operands) {
		return hasLists(from) && from.Result < op.NumResults()
	}
	for i := range from.Operands {
		t, operand := &from.Operands[i], op.Operand(i)
		if t.List {
			break
		}
		if i > 0 && t.Var == from.Operands[0].Var && operand != op.Operand(0) {
			return false
		}
		switch definer := operand.DefiningOp(); {
		case t.Const && (definer == nil || !definer.Has(ir.ConstantLike)):
			return false
		case t.Op != "" && (definer == nil || definer.Name() != t.Op || !mayMatch(t, definer)):
			return false
		}
	}
	return from.Result < op.NumResults()
}

// matches fills in a new match for an op that mayMatch has accepted.
func (m *match) matches(from *Term, op *ir.Operation) bool {
	m.root = op.Result(from.Result)
	if !m.matchShape(from, m.root) || !m.bind(from) {
		return false
	}
	for i := range m.Guards {
		g := &m.typesIn(op.Context()).guards[i]
		m.vars[g.Var] = g.test(m.values[g.Of].Type())
	}
	if m.when == nil {
		return true
	}
	holds := m.when.Run(m.vars[:])
	return holds.IsTrue() && holds.Marks&eval.Exotic == 0
}

// matchShape is the quick part of matching: which ops and constants are where.
func (m *match) matchShape(t *Term, v *ir.Value) bool {
	if bound := m.values[t.Var]; bound != nil && bound != v {
		return false
	}
	m.values[t.Var] = v
	op := v.DefiningOp()
	if t.Op == "" {
		return !t.Const || op != nil && op.Has(ir.ConstantLike)
	}
	if op == nil || op.Name() != t.Op || v.Index() != t.Result || op.Def().Extension == nil || !m.dialect.means(op.Def().Dialect()) {
		return false
	}
	if hasLists(t) {
		return m.matchFields(t, op)
	}
	return op.NumOperands() == len(t.Operands) && m.matchEach(t.Operands, op.Operand)
}

func (m *match) matchEach(terms []Term, value func(int) *ir.Value) bool {
	for i := range terms {
		if !m.matchShape(&terms[i], value(i)) {
			return false
		}
	}
	return true
}

// matchFields matches an op some of whose operands are lists.
func (m *match) matchFields(t *Term, op *ir.Operation) bool {
	for field := range t.Operands {
		list, values := &t.Operands[field], Values(op, table.Operand, field)
		items := t.Operands[field : field+1]
		if list.List {
			items = list.Operands
		}
		if len(values) < len(items) || len(values) > len(items) && !list.Rest || !m.matchEach(items, func(i int) *ir.Value { return values[i] }) {
			return false
		}
		if !list.Rest {
			continue
		}
		if bound, ok := m.lists[list.Var]; ok && !slices.Equal(bound, values[len(items):]) {
			return false
		}
		if m.lists == nil {
			m.lists = map[int][]*ir.Value{}
		}
		m.lists[list.Var] = values[len(items):]
	}
	return true
}

// bind gives each variable its type, and each constant and attribute its value.
func (m *match) bind(t *Term) bool {
	if v := m.values[t.Var]; !t.List {
		m.vars[t.Var] = eval.Of(v.Type())
		if t.Const {
			constant := v.Constant()
			m.vars[t.Var] = eval.Lane(constant, 0, m.vars[t.Var])
			return m.vars[t.Var].State == eval.Known && countLanes([]ir.Attribute{constant}) == 1
		}
	}
	for _, attr := range t.Attrs {
		op := m.values[t.Var].DefiningOp()
		k := kindOf(op)
		slot := k.slot(attr.Name)
		a := Slot(op, slot)
		if bound := m.attrs[attr.Var] != nil || m.vars[attr.Var].Absent; bound && m.attrs[attr.Var] != a {
			return false
		}
		m.attrs[attr.Var], m.vars[attr.Var] = a, eval.Attr(&k.Attrs[slot], a)
	}
	for i := range t.Operands {
		if !m.bind(&t.Operands[i]) {
			return false
		}
	}
	return true
}
