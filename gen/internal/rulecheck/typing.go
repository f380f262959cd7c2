package rulecheck

// This file finds the types at which a rule applies.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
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

// typing has the type of each value of the left side, in the order of slots.
type typing []ir.Type

// slot is a value of the left side that needs a type: a variable, or a result of an op.
type slot struct {
	node   *node
	result int
}

func (c *checker) slots(n *node, list []slot) []slot {
	for _, operand := range n.operands {
		list = c.slots(operand, list)
	}
	if n.program == nil && !slices.ContainsFunc(list, func(s slot) bool { return s.node.Var == n.Var }) {
		return append(list, slot{n, 0})
	}
	if n.program != nil {
		n.types = make([]ir.Type, len(n.op.Results))
	}
	for i := range n.types {
		list = append(list, slot{n, i})
	}
	return list
}

func (c *checker) assign(s slot, t ir.Type) {
	if s.node.program != nil {
		s.node.types[s.result] = t
	}
	if s.result == s.node.Result {
		c.types[s.node.Var] = t
	}
}

// search holds what finding typings needs.
type search struct {
	*checker
	slots  []slot
	valid  map[signature]bool
	found  []typing
	budget int
}

type signature struct {
	op    string
	types *ir.FunctionType
}

// typings returns the sample types that make both sides valid. Each op is
// asked as soon as its own types are chosen, which prunes the search.
func (c *checker) typings() []typing {
	const mostTypings = 400
	s := &search{checker: c, slots: c.slots(c.from, nil), valid: map[signature]bool{}, budget: 2_000_000}
	s.extend(nil, sampleTypes(c.ctx))
	if len(s.found) > mostTypings {
		c.random.Shuffle(len(s.found), func(i, j int) { s.found[i], s.found[j] = s.found[j], s.found[i] })
		return s.found[:mostTypings]
	}
	return s.found
}

func (s *search) extend(chosen typing, samples []ir.Type) {
	if len(chosen) == len(s.slots) {
		if s.typeRight(s.to, s.accepts) == s.types[s.from.Var] {
			s.found = append(s.found, slices.Clone(chosen))
		}
		return
	}
	next := s.slots[len(chosen)]
	for _, t := range samples {
		if s.budget--; s.budget < 0 {
			return
		}
		s.assign(next, t)
		if n := next.node; n.program == nil || next.result+1 < len(n.types) || s.accepts(n, s.operandTypes(n)) {
			s.extend(append(chosen, t), samples)
		}
	}
}

func (c *checker) operandTypes(n *node) (types []ir.Type) {
	for _, operand := range n.operands {
		types = append(types, c.types[operand.Var])
	}
	return types
}

// accepts asks the runtime's own verifier whether an op can have these types.
func (s *search) accepts(n *node, operands []ir.Type) bool {
	key := signature{n.Op, ir.NewFunctionType(s.ctx, operands, n.types)}
	valid, known := s.valid[key]
	if !known {
		valid = impl.AcceptsTypes(s.ctx, n.op.Op, operands, n.types)
		s.valid[key] = valid
	}
	return valid
}

// typeRight gives a term of the right side its type, or returns nil if it is not valid.
func (c *checker) typeRight(n *node, accepts func(*node, []ir.Type) bool) ir.Type {
	if len(n.Types) == 0 {
		return c.types[n.Var]
	}
	n.types = n.types[:0]
	for _, e := range n.Types {
		n.types = append(n.types, eval.TypeOf(c.ctx, e, func(i int) ir.Type { return c.types[i] }))
	}
	var operands []ir.Type
	for _, operand := range n.operands {
		operands = append(operands, c.typeRight(operand, accepts))
	}
	if slices.Contains(operands, nil) || slices.Contains(n.types, nil) || n.program != nil && !accepts(n, operands) {
		return nil
	}
	if n.program == nil {
		c.types[n.Var] = n.types[0]
	}
	return n.types[n.Result]
}

// assume sets everything up for one typing.
func (c *checker) assume(t typing) {
	for i, s := range c.slots(c.from, nil) {
		c.assign(s, t[i])
	}
	c.typeRight(c.to, func(*node, []ir.Type) bool { return true })
	for i, t := range c.types {
		if t != nil {
			c.vars[i] = eval.Unknown(t)
		}
	}
	var prepare func(*node)
	prepare = func(n *node) {
		n.frame = make([]eval.Value, len(n.operands)+len(n.types)+len(n.attrs))
		for i, t := range n.types {
			n.frame[len(n.operands)+i] = eval.Unknown(t)
		}
		for _, operand := range n.operands {
			prepare(operand)
		}
	}
	prepare(c.from)
	prepare(c.to)
}
