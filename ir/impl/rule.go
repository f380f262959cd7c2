package impl

// This file matches rules and builds what they give.

import (
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

const canonicalSet = "canonicalize"

// rule is a Rule that is ready to run.
type rule struct {
	*Rule
	// orders has the left side with each order of commutative operands.
	orders   []Term
	dialect  *dialect
	when     *eval.Program
	programs map[*Expr]*eval.Program
}

func newRule(d *dialect, t *Rule) *rule {
	refuseUnknown(d.Name, t)
	r := &rule{Rule: t, dialect: d, orders: orders(t.From), when: eval.Compile(t.When), programs: map[*Expr]*eval.Program{}}
	var compile func(*Term)
	compile = func(term *Term) {
		r.programs[term.Value] = eval.Compile(term.Value)
		for _, attr := range term.Attrs {
			r.programs[attr.Value] = eval.Compile(attr.Value)
		}
		for i := range term.Operands {
			compile(&term.Operands[i])
		}
	}
	compile(&t.To)
	return r
}

func orders(t Term) []Term {
	all := []Term{t}
	for i, operand := range t.Operands {
		var extended []Term
		for _, order := range orders(operand) {
			for _, partial := range all {
				partial.Operands = slices.Clone(partial.Operands)
				partial.Operands[i] = order
				extended = append(extended, partial)
			}
		}
		all = extended
	}
	if t.Commutes {
		for _, order := range all {
			order.Operands = []Term{order.Operands[1], order.Operands[0]}
			all = append(all, order)
		}
	}
	return all
}

// Patterns returns a pattern for each rule of a set.
func Patterns(dialect func() *ir.Dialect, set *RuleSet) []rewrite.Pattern {
	owner := dialect()
	return generated(owner).patterns(set, func(c *ir.Context) { c.Register(owner) })
}

// patterns is Patterns. register makes sure that a context has the ops that the rules build.
func (d *dialect) patterns(set *RuleSet, register func(*ir.Context)) []rewrite.Pattern {
	patterns := make([]rewrite.Pattern, len(set.Rules))
	for i, t := range set.Rules {
		r := sync.OnceValue(func() *rule { return newRule(d, t) })
		patterns[i] = rewrite.Pattern{Name: t.Name, Root: t.From.Op, Apply: func(op *ir.Operation, rw *rewrite.Rewriter) bool {
			return r().apply(op, rw, register)
		}}
	}
	return patterns
}

// CanonicalPatterns returns the dialect's rules and hooks for rewrite.CanonicalPatterns.
func (d *dialect) CanonicalPatterns() (patterns []rewrite.Pattern) {
	for _, op := range d.Ops {
		hooks := d.hooks().Ops[strings.TrimPrefix(op.Name, d.Name+".")]
		if hooks.Simplify != nil {
			patterns = append(patterns, rewrite.Pattern{Name: "simplify", Root: op.Name, Apply: func(op *ir.Operation, rw *rewrite.Rewriter) bool {
				v := hooks.Simplify(op)
				if v == nil || op.NumResults() != 1 || v == op.Result(0) {
					return false
				}
				rw.Replace(op, v)
				return true
			}})
		}
		if hooks.Canonicalize != nil {
			patterns = append(patterns, rewrite.Pattern{Name: "canonicalize", Root: op.Name, Apply: func(op *ir.Operation, rw *rewrite.Rewriter) bool {
				return d.hasAllItNeeds(op.Context()) && hooks.Canonicalize(op, rw)
			}})
		}
	}
	for _, set := range d.Rules {
		if set.Name == canonicalSet {
			patterns = append(patterns, d.patterns(set, func(*ir.Context) {})...)
		}
	}
	return patterns
}

func (k *opKind) findSimplifiers() (rules []*rule) {
	for _, set := range k.dialect.Rules {
		for _, t := range set.Rules {
			if set.Name == canonicalSet && t.From.Op == k.Name && t.To.Op == "" && t.To.Value == nil && len(k.Results) == 1 {
				rules = append(rules, newRule(k.dialect, t))
			}
		}
	}
	return rules
}

// Simplify answers rewrite.Simplify.
func (k *opKind) Simplify(op *ir.Operation) *ir.Value {
	if k.hooks.Simplify != nil {
		if v := k.hooks.Simplify(op); v != nil {
			return v
		}
	}
	for _, r := range k.simplifiers() {
		for i := range r.orders {
			if !mayMatch(&r.orders[i], op) {
				continue
			}
			if m := (match{rule: r}); m.matches(&r.orders[i], op) && m.fits(m.values[r.To.Var]) {
				return m.values[r.To.Var]
			}
		}
	}
	return nil
}

// match is the variables of a rule that has matched.
type match struct {
	*rule
	root    *ir.Value
	values  [table.MaxVars]*ir.Value
	attrs   [table.MaxVars]ir.Attribute
	vars    [table.MaxVars]eval.Value
	created []*ir.Operation
}

// mayMatch looks only at what defines op's operands. It rules out most ops
// before a match, which is large, has to be cleared.
func mayMatch(from *Term, op *ir.Operation) bool {
	if from.Result >= op.NumResults() || op.NumOperands() != len(from.Operands) {
		return false
	}
	for i := range from.Operands {
		t, definer := &from.Operands[i], op.Operand(i).DefiningOp()
		if t.Const && (definer == nil || !definer.Has(ir.ConstantLike)) || t.Op != "" && (definer == nil || definer.Name() != t.Op) ||
			i > 0 && t.Var == from.Operands[0].Var && op.Operand(i) != op.Operand(0) {
			return false
		}
	}
	return true
}

// matches fills in a new match for an op that mayMatch has accepted.
func (m *match) matches(from *Term, op *ir.Operation) bool {
	m.root = op.Result(from.Result)
	return matchShape(from, m.root, &m.values) && m.meansItsOps(from) && bind(from, &m.values, &m.vars, &m.attrs) && (m.when == nil || m.when.Run(m.vars[:]).IsTrue())
}

// meansItsOps reports whether the ops that matched by name are those of the spec.
func (m *match) meansItsOps(t *Term) bool {
	for i := range t.Operands {
		if !m.meansItsOps(&t.Operands[i]) {
			return false
		}
	}
	return t.Op == "" || m.dialect.means(m.values[t.Var].DefiningOp().Def().Dialect())
}

// matchShape is the quick part of matching: which ops and constants are where.
func matchShape(t *Term, v *ir.Value, values *[table.MaxVars]*ir.Value) bool {
	if bound := values[t.Var]; bound != nil {
		return bound == v
	}
	values[t.Var] = v
	op := v.DefiningOp()
	if t.Op == "" {
		return !t.Const || op != nil && op.Has(ir.ConstantLike)
	}
	if op == nil || op.Name() != t.Op || v.Index() != t.Result || op.NumOperands() != len(t.Operands) || op.Def().Extension == nil {
		return false
	}
	for i := range t.Operands {
		if !matchShape(&t.Operands[i], op.Operand(i), values) {
			return false
		}
	}
	return true
}

// bind gives each variable its type, and each constant and attribute its value.
func bind(t *Term, values *[table.MaxVars]*ir.Value, vars *[table.MaxVars]eval.Value, attrs *[table.MaxVars]ir.Attribute) bool {
	v := values[t.Var]
	if vars[t.Var] = eval.Unknown(v.Type()); t.Const {
		constant := v.Constant()
		vars[t.Var] = eval.Lane(constant, 0, vars[t.Var])
		return !vars[t.Var].Poison && countLanes([]ir.Attribute{constant}) == 1
	}
	for _, attr := range t.Attrs {
		k := kindOf(v.DefiningOp())
		slot := k.slot(attr.Name)
		a := Slot(v.DefiningOp(), slot)
		if bound := attrs[attr.Var] != nil || vars[attr.Var].Absent; bound && attrs[attr.Var] != a {
			return false
		}
		attrs[attr.Var], vars[attr.Var] = a, eval.Attr(&k.Attrs[slot], a)
	}
	for i := range t.Operands {
		if !bind(&t.Operands[i], values, vars, attrs) {
			return false
		}
	}
	return true
}

func (m *match) fits(v *ir.Value) bool { return v != nil && v != m.root && v.Type() == m.root.Type() }

func (r *rule) apply(op *ir.Operation, rw *rewrite.Rewriter, register func(*ir.Context)) bool {
	for i := range r.orders {
		if !mayMatch(&r.orders[i], op) {
			continue
		}
		m := match{rule: r}
		if !m.matches(&r.orders[i], op) || op.NumResults() > 1 && !m.root.HasUses() {
			continue
		}
		register(op.Context())
		// New ops stay detached until all of them are known to be valid.
		v := m.build(&r.To, op.Def().Dialect())
		if !m.fits(v) {
			for _, created := range slices.Backward(m.created) {
				created.Erase()
			}
			continue
		}
		for _, created := range m.created {
			rw.Insert(created)
		}
		if rw.ReplaceAllUses(m.root, v); op.NumResults() == 1 || !op.HasUses() && !op.HasSideEffects() {
			rw.Erase(op)
		}
		return true
	}
	return false
}

// build returns the value of a term of the right side, or nil. user is the
// dialect that makes it if it is a constant.
func (m *match) build(t *Term, user *ir.Dialect) *ir.Value {
	if t.Op == "" && t.Value == nil {
		return m.values[t.Var]
	}
	root := m.root.DefiningOp()
	state := ir.OpState{Loc: root.Loc()}
	for _, e := range t.Types {
		state.Types = append(state.Types, eval.TypeOf(root.Context(), e, func(i int) ir.Type { return m.values[i].Type() }))
	}
	if slices.Contains(state.Types, nil) {
		return nil
	}
	var op *ir.Operation
	if t.Op == "" {
		op = m.buildConstant(t, user, state.Types[0])
	} else {
		state.Def = root.Context().OpDef(t.Op)
		op = m.buildOp(t, &state)
	}
	if op == nil {
		return nil
	}
	if m.created = append(m.created, op); op.Def().Verify(op) != nil {
		return nil
	}
	return op.Result(t.Result)
}

func (m *match) buildConstant(t *Term, user *ir.Dialect, resultType ir.Type) *ir.Operation {
	m.vars[t.Var] = eval.Unknown(resultType)
	v := m.programs[t.Value].Run(m.vars[:])
	if v.Poison || v.Inexact || !v.HasTypeOf(m.vars[t.Var]) {
		return nil
	}
	constant := eval.Constant(resultType, v.Bits)
	if constant == nil || user.Constant == nil {
		return nil
	}
	return user.Constant(ir.NewBuilder(resultType.Context()), m.root.Loc(), constant, resultType)
}

func (m *match) buildOp(t *Term, state *ir.OpState) *ir.Operation {
	k, ok := state.Def.Extension.(*opKind)
	if !ok || !m.dialect.means(state.Def.Dialect()) {
		return nil
	}
	for i := range t.Operands {
		state.Operands = append(state.Operands, m.build(&t.Operands[i], state.Def.Dialect()))
	}
	if slices.Contains(state.Operands, nil) {
		return nil
	}
	for _, attr := range t.Attrs {
		if attr.Value.Op == table.VarExpr && m.values[attr.Value.Index] == nil {
			state.SetAttr(attr.Name, m.attrs[attr.Value.Index])
		} else if v := m.programs[attr.Value].Run(m.vars[:]); v.Poison {
			return nil
		} else {
			state.SetAttr(attr.Name, k.encode(k.Attrs[k.slot(attr.Name)].Codec, v))
		}
	}
	return ir.NewOperation(state)
}

// encode is the reverse of eval.Attr.
func (k *opKind) encode(codec Codec, v eval.Value) ir.Attribute {
	switch codec.Kind {
	case table.UnitValue:
		return UnitAttr(k.ctx, v.IsTrue())
	case table.StrippedValue:
		holder := parametricNamed(k.ctx, codec.Name, false)
		return holder.instantiate(k.ctx, []ir.Attribute{k.encode(holder.Params[0].Codec, v)}).(ir.Attribute)
	}
	return eval.Constant(scalarType(k.ctx, codec.Name), v.Bits)
}
