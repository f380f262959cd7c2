package rulecheck

// This file finds the types at which a rule applies.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// sampleTypes starts with the types whose counterexamples are easiest to read.
func sampleTypes(c *ir.Context) []ir.Type {
	types := []ir.Type{c.I(4), c.I(3), c.I(2), c.I(1), c.I(8), c.I(16), c.I(32), c.I(64), c.I(65), c.I(128), c.Index()}
	for _, format := range []num.Format{num.F32, num.F16, num.BF16, num.F64} {
		types = append(types, c.Float(format))
	}
	for _, width := range []int{4, 32} {
		types = append(types, ir.NewIntegerType(c, width, ir.Signed), ir.NewIntegerType(c, width, ir.Unsigned))
	}
	return types
}

// typing has a signature for each op of the left side, outermost first.
type typing [][]ir.Type

func opsOf(n *node, ops []*node) []*node {
	if n.program != nil {
		ops = append(ops, n)
	}
	for _, operand := range n.operands {
		ops = opsOf(operand, ops)
	}
	return ops
}

// assign gives an op a signature, and reports whether that agrees with the types so far.
func (c *checker) assign(n *node, signature []ir.Type) bool {
	agree := func(index int, t ir.Type) bool {
		if c.types[index] == nil {
			c.types[index] = t
		}
		return c.types[index] == t
	}
	n.types = signature[len(n.operands):]
	for i, operand := range n.operands {
		if !agree(operand.Var, signature[i]) {
			return false
		}
	}
	return agree(n.Var, n.types[n.Result])
}

// typings returns the sample types that make both sides valid.
func (c *checker) typings() (found []typing) {
	const mostTypings = 200
	ops, budget := opsOf(c.from, nil), 2_000_000
	var extend func(chosen typing)
	extend = func(chosen typing) {
		if len(chosen) == len(ops) {
			if c.typeRight(c.to) == c.types[c.from.Var] {
				found = append(found, slices.Clone(chosen))
			}
			return
		}
		n, before := ops[len(chosen)], slices.Clone(c.types)
		for _, signature := range n.op.signatures() {
			if budget--; budget > 0 && c.assign(n, signature) {
				extend(append(chosen, signature))
			}
			copy(c.types, before)
		}
	}
	if extend(nil); len(found) > mostTypings {
		c.random.Shuffle(len(found), func(i, j int) { found[i], found[j] = found[j], found[i] })
		return found[:mostTypings]
	}
	return found
}

// typeRight gives a term of the right side its type, or returns nil if it is not valid.
func (c *checker) typeRight(n *node) ir.Type {
	if len(n.Types) == 0 {
		return c.types[n.Var]
	}
	n.types = n.types[:0]
	for _, e := range n.Types {
		n.types = append(n.types, typeOf(c.ctx, e, func(i int) ir.Type { return c.types[i] }))
	}
	var operands []ir.Type
	for _, operand := range n.operands {
		operands = append(operands, c.typeRight(operand))
	}
	if slices.Contains(operands, nil) || slices.Contains(n.types, nil) || n.program != nil && !n.op.accepts(operands, n.types) {
		return nil
	}
	if n.program == nil {
		c.types[n.Var] = n.types[0]
	}
	return n.types[n.Result]
}

// assume sets everything up for one typing.
func (c *checker) assume(t typing) {
	clear(c.types)
	for i, n := range opsOf(c.from, nil) {
		c.assign(n, t[i])
	}
	if c.typeRight(c.to); c.to.Term == c.from.Term {
		c.to.types = c.from.types
	}
	for i, t := range c.types {
		if t != nil {
			c.vars[i] = eval.Of(t)
		}
	}
	var prepare func(*node)
	prepare = func(n *node) {
		n.frame = make([]eval.Value, len(n.operands)+len(n.types)+len(n.attrs))
		for i, t := range n.types {
			n.frame[len(n.operands)+i] = eval.Of(t)
		}
		for _, operand := range n.operands {
			prepare(operand)
		}
	}
	prepare(c.from)
	prepare(c.to)
}

func typeOf(c *ir.Context, e table.TypeExpr, variable func(int) ir.Type) ir.Type {
	var args [2]ir.Type
	for i, arg := range e.Args {
		if args[i] = typeOf(c, arg, variable); args[i] == nil {
			return nil
		}
	}
	switch e.Kind {
	case table.TypeOf:
		return variable(e.Ref.Index)
	case table.ElementOf:
		return ir.ElementType(args[0])
	case table.WithElement:
		return ir.WithElementType(args[0], args[1])
	case table.LiteralType:
		if e.Name == "i1" { // too common to read each time
			return c.I(1)
		}
		t, _ := text.ParseType(c, e.Name)
		return t
	}
	return nil
}
