package model

// This file resolves what a rule builds.

import (
	"cmp"
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/internal/table"
)

// valueVar returns the variable if n is just the name of a value.
func (x *ruleResolver) valueVar(n *expr.Node) *variable {
	if v := x.vars[n.Text]; n.Kind == expr.Name && v != nil && !v.isAttr && !v.isList {
		return v
	}
	return nil
}

// right resolves a term of the right side. want is its type if that is known,
// and user is the dialect that makes it if it is a constant.
func (x *ruleResolver) right(n *expr.Node, want *table.TypeExpr, s sort, user *Dialect) table.Term {
	if n.Is(expr.Call, "as") && len(n.Args) == 2 {
		like := x.typeArgument(n.Args[1])
		return x.right(n.Args[0], &table.TypeExpr{Ref: table.Ref{Index: like.Index}}, s, user)
	}
	if isOpTerm(n) {
		return x.rightOp(n, want)
	}
	if v := x.valueVar(n); v != nil {
		return table.Term{Var: v.index}
	}
	if index, built := x.built[n.Text]; n.Kind == expr.Name && built {
		return table.Term{Var: index}
	}
	if n.Kind == expr.Name && x.terms[n.Text] != nil {
		term := x.rightOp(x.terms[n.Text], want)
		term.Named, term.Var = true, x.newVar("", s.as).index
		x.built[n.Text] = term.Var
		return term
	}
	v := x.newVar("", s.as)
	value := x.expression(n, v.sort)
	if want == nil {
		want = x.ownType(n)
	}
	if want == nil {
		x.errorf(n.Pos(), "the type of '%v' does not follow from the ops around it; write as(%v, x) to give it that of x", n, n)
		return table.Term{}
	}
	if len(user.Table.Constants) == 0 && !slices.ContainsFunc(x.universe.homes[user.Pos.File].file.Hooks, func(h diag.Str) bool { return h.Text == "constant" }) {
		x.errorf(n.Pos(), "the dialect '%s' cannot make the constant '%v'; give it a ConstantLike op, or name one under 'constant'", user.Name, n)
	}
	return table.Term{Var: v.index, Value: &value, Types: []table.TypeExpr{*want}, Infers: readsParam(*want)}
}

// ownType returns the type that a term has without looking around it, or nil.
func (x *ruleResolver) ownType(n *expr.Node) *table.TypeExpr {
	if n.Kind == expr.Name && x.vars[n.Text] == nil && x.terms[n.Text] != nil {
		n = x.terms[n.Text]
	}
	x.parts++
	if x.parts > formulate.MaxParts {
		return nil
	}
	if isOpTerm(n) {
		return x.tentatively(func() *table.TypeExpr {
			if term, op, args := x.opTerm(n); op != nil {
				return x.typesOf(op, args, term.Result, nil)[table.Ref{Part: table.Result, Index: term.Result}]
			}
			return nil
		})
	}
	if n.Is(expr.Call, "as") && len(n.Args) == 2 {
		n = n.Args[1]
	}
	if v := x.valueVar(n); v != nil {
		return &table.TypeExpr{Ref: table.Ref{Index: v.index}}
	}
	return x.tentatively(func() *table.TypeExpr {
		if like := x.infer(n, nil).like; like >= 0 && !x.all[like].isAttr {
			return &table.TypeExpr{Ref: table.Ref{Index: like}}
		}
		return nil
	})
}

// tentatively runs f and drops its errors, which the real attempt reports.
func (x *ruleResolver) tentatively(f func() *table.TypeExpr) *table.TypeExpr {
	saved := x.universe.Errors
	defer func() { x.universe.Errors = saved }()
	return f()
}

// typesOf finds the types of a new op's fields from its operands and its wanted result.
func (x *ruleResolver) typesOf(op *Op, args []*expr.Node, result int, want *table.TypeExpr) map[table.Ref]*table.TypeExpr {
	known := map[table.Ref]*table.TypeExpr{{Part: table.Result, Index: result}: want}
	for _, f := range op.Fields {
		if f.Ref.Part == table.Operand && f.Arity == table.Single {
			known[f.Ref] = x.ownType(args[f.Ref.Index])
		} else if f.Ref.Part == table.Operand {
			if items, _ := listParts(args[f.Ref.Index]); len(items) > 0 {
				known[f.Ref] = x.ownType(items[0])
			}
		}
		if f.Ref.Part != table.Attribute && f.constraint.exact() != "" {
			known[f.Ref] = &table.TypeExpr{Kind: table.LiteralType, Name: f.constraint.exact()}
		}
	}
	for range op.Fields {
		for _, edge := range op.edges {
			if known[edge.Target] == nil && !edge.Pairwise && edge.From.Kind != table.Computed {
				known[edge.Target] = substitute(edge.From, known)
			}
		}
	}
	return known
}

func substitute(e table.TypeExpr, known map[table.Ref]*table.TypeExpr) *table.TypeExpr {
	if e.Kind == table.TypeOf {
		return known[e.Ref]
	}
	e.Args = slices.Clone(e.Args)
	for i, arg := range e.Args {
		replaced := substitute(arg, known)
		if replaced == nil {
			return nil
		}
		e.Args[i] = *replaced
	}
	return &e
}

func (x *ruleResolver) rightOp(n *expr.Node, want *table.TypeExpr) table.Term {
	term, op, args := x.opTerm(n)
	if op == nil || len(x.all) > table.MaxVars {
		return term
	}
	x.newVar("", untypedSort.as) // which counts towards the rule's size
	types, results := x.typesOf(op, args, term.Result, want), op.FieldsOf(table.Result)
	inferred := slices.ContainsFunc(results, func(f *Field) bool { return types[f.Ref] == nil }) && !slices.ContainsFunc(results, func(f *Field) bool { return !f.Inferred })
	for _, f := range op.Fields {
		switch position := len(op.Table.Operands) + f.Ref.Index; {
		case f.Ref.Part == table.Operand:
			term.Operands = append(term.Operands, x.rightField(args[f.Ref.Index], f, types[f.Ref], op))
		case f.Ref.Part == table.Result && inferred:
			term.Infers = true
		case f.Ref.Part == table.Result && types[f.Ref] == nil:
			x.errorf(n.Pos(), "the type of '%v' does not follow from the ops around it; write as(..., x) to give it that of x", n)
		case f.Ref.Part == table.Result:
			term.Types, term.Infers = append(term.Types, *types[f.Ref]), term.Infers || readsParam(*types[f.Ref])
		case position < len(args) && !args[position].Is(expr.Name, "_"):
			term.Attrs = append(term.Attrs, table.TermAttr{Name: f.Name, Value: x.rightAttr(args[position], f)})
		case !f.Skippable:
			x.errorf(n.Pos(), "'%s' needs its attribute '%s'; pass it after the operands", term.Op, f.Name)
		}
	}
	return term
}

func (x *ruleResolver) rightAttr(n *expr.Node, f *Field) *table.Expr {
	s := x.sortOf(f, table.Int64Type)
	if v := x.vars[n.Text]; n.Kind == expr.Name && v != nil && v.isAttr && v.enum == s.enum {
		return &table.Expr{Op: table.VarExpr, Index: v.index}
	}
	if kind := f.Value.Kind; kind != IntValue && kind != NamedEnumValue && kind != UnitValue && kind != BoolValue {
		x.errorf(n.Pos(), "a rule cannot compute the attribute '%s'; pass one that the left side binds", f.Name)
	}
	value := x.expression(n, s)
	return &value
}

func (x *ruleResolver) rightField(n *expr.Node, f *Field, want *table.TypeExpr, op *Op) table.Term {
	if f.Arity == table.Single {
		return x.right(n, want, x.sortOf(f, 0), op.Dialect)
	}
	items, rest := listParts(n)
	term := table.Term{List: true, Rest: rest != nil}
	for _, item := range items {
		term.Operands = append(term.Operands, x.right(item, cmp.Or(x.ownType(item), want), x.sortOf(f, 0), op.Dialect))
	}
	if rest != nil {
		term.Var = x.listVar(rest, f)
	}
	return term
}

func readsParam(e table.TypeExpr) bool {
	return e.Kind == table.ParamOf || slices.ContainsFunc(e.Args, readsParam)
}
