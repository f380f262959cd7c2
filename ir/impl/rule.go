package impl

// This file builds the right side of a rule that has matched.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func (m *match) fits(v *ir.Value) bool { return v != nil && v != m.root && v.Type() == m.root.Type() }

func (r *rule) apply(op *ir.Operation, rw *rewrite.Rewriter, register func(*ir.Context)) bool {
	if r.Renames {
		renaming := r.renamingOf(op, register)
		return renaming != nil && renaming.apply(op, rw)
	}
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
		rw.ReplaceAllUses(m.root, v)
		if op.NumResults() == 1 || rewrite.IsDead(op) {
			rw.Erase(op)
		} else {
			rw.Modified(op) // a rule may now apply to another result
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
	var types []ir.Type
	for i := range t.Types {
		if t.Types[i].Kind == table.TypeOf {
			types = append(types, m.values[t.Types[i].Ref.Index].Type())
			continue
		}
		values := m.values // a copy, so that the match itself, which is large, stays on the stack
		types = m.typesIn(root.Context()).exprs[&t.Types[i]].appendTo(types, typeSource{matched: &values})
	}
	if slices.Contains(types, nil) || len(types) != len(t.Types) {
		return nil
	}
	var op *ir.Operation
	if t.Op == "" {
		op = m.buildConstant(t, user, types[0])
	} else {
		op = m.buildOp(t, &ir.OpState{Def: root.Context().OpDef(t.Op), Loc: root.Loc(), Types: types})
	}
	if op == nil {
		return nil
	}
	m.created = append(m.created, op)
	if op.Def().Verify(op) != nil {
		return nil
	}
	if t.Named {
		m.values[t.Var] = op.Result(t.Result)
	}
	return op.Result(t.Result)
}

func (m *match) buildConstant(t *Term, user *ir.Dialect, resultType ir.Type) *ir.Operation {
	m.vars[t.Var] = eval.Of(resultType)
	v := m.programs[t.Value].Run(m.vars[:])
	if !v.IsFoldable() || !v.HasTypeOf(m.vars[t.Var]) {
		return nil
	}
	constant := eval.Constant(resultType, v.Bits)
	if constant == nil || user.Constant == nil {
		return nil
	}
	return user.Constant(ir.NewBuilder(resultType.Context()), m.root.Loc(), constant, resultType)
}

// buildField returns the values of an operand field. One is nil if it cannot be built.
func (m *match) buildField(t *Term, user *ir.Dialect) []*ir.Value {
	if !t.List {
		return []*ir.Value{m.build(t, user)}
	}
	var values []*ir.Value
	for i := range t.Operands {
		values = append(values, m.build(&t.Operands[i], user))
	}
	if t.Rest {
		values = append(values, m.lists[t.Var]...)
	}
	return values
}

func (m *match) buildOp(t *Term, state *ir.OpState) *ir.Operation {
	k, ok := state.Def.Extension.(*opKind)
	if !ok || !m.dialect.means(state.Def.Dialect()) {
		return nil
	}
	fields := make([][]*ir.Value, len(t.Operands))
	for i := range fields {
		fields[i] = m.buildField(&t.Operands[i], state.Def.Dialect())
	}
	state.SetOperands(fields...)
	if slices.Contains(state.Operands, nil) {
		return nil
	}
	for _, attr := range t.Attrs {
		if attr.Value.Op == table.VarExpr && m.values[attr.Value.Index] == nil {
			state.SetAttr(attr.Name, m.attrs[attr.Value.Index])
			continue
		}
		v := m.programs[attr.Value].Run(m.vars[:])
		if v.State != eval.Known || v.Absent || v.Marks&eval.Exotic != 0 {
			return nil
		}
		state.SetAttr(attr.Name, Encode(k.ctx, k.Attrs[k.slot(attr.Name)].Codec, v))
	}
	if len(t.Types) > 0 {
		return ir.NewOperation(state)
	}
	state.Types = slices.Repeat([]ir.Type{k.none}, len(k.Results))
	op := ir.NewOperation(state)
	k.inferResults(op)
	return op
}

// Encode is the reverse of eval.Attr.
func Encode(c *ir.Context, codec Codec, v eval.Value) ir.Attribute {
	switch codec.Kind {
	case table.UnitValue:
		return UnitAttr(c, v.IsTrue())
	case table.StrippedValue:
		holder := parametricNamed(c, codec.Name, false)
		return holder.instantiate(c, []ir.Attribute{Encode(c, holder.Params[0].Codec, v)}).(ir.Attribute)
	}
	return eval.Constant(scalarType(c, codec.Name), v.Bits)
}
