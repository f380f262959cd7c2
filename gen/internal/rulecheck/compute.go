package rulecheck

// This file runs an op's compute on sample constants, to see that its values have the results' types.

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

type computeCheck struct {
	*Bench
	op     *table.Op
	random *rand.Rand
	// computed counts the runs that ended in a value, known or not. fault is why another did not.
	computed         int
	fault, complaint string
}

// CheckCompute tries the op's examples, and random ops of its kind. enums is as in Op.
func CheckCompute(b *Bench, op *table.Op, enums []*table.Enum, examples []string) []Finding {
	c := &computeCheck{Bench: b, op: op, random: rand.New(rand.NewPCG(1, 2))}
	for _, example := range examples {
		// An example may need a hook to be read. Its test, which has the hooks, reports any mistake in it.
		if module, err := text.ParseWith(b.ctx, "", example, text.ParseOptions{SkipVerify: true, DefineFreeValues: true}); err == nil {
			for found := range module.Walk() {
				if found.Name() == op.Name {
					c.try(found)
				}
			}
		}
	}
	c.tryRandomOps(enums)
	switch {
	case c.complaint != "":
		return warnf("%s", c.complaint)
	case c.computed == 0 && c.fault != "":
		return warnf("compute gave no value for any sample: %s", c.fault)
	case c.computed == 0:
		return warnf("compute was not checked, since no sample op was valid and had static shapes; add an example that does, in generic form if the syntax has hooks")
	}
	return nil
}

// try runs a valid op on constants: small ones, zeros, which are in bounds as indices, and distinct ones.
func (c *computeCheck) try(op *ir.Operation) {
	if op.Def().Verify(op) != nil {
		return
	}
	evaluator, fields := impl.FormulasOf(op)
	for _, bound := range []int64{3, 2, 1, 0} {
		constants := make([]ir.Attribute, op.NumOperands())
		for i := range constants {
			constants[i] = c.constantOf(op.Operand(i).Type(), bound)
		}
		switch results, _, err := evaluator.(*formula.Program).Compute(fields, constants); {
		case errors.Is(err, formula.ErrDisagrees) && c.complaint == "":
			c.complaint = fmt.Sprintf("%v, in an op of type %v", err, ir.NewFunctionType(c.ctx, ir.TypesOf(op.Operands()), ir.TypesOf(op.Results())))
		case err != nil:
			c.fault = err.Error()
		case results != nil:
			c.computed++
		}
	}
}

// constantOf returns a constant with elements below a bound, or for 0 counting up. It is nil if the type has none or is large.
func (c *computeCheck) constantOf(t ir.Type, bound int64) ir.Attribute {
	const mostElements = 1 << 10
	element, parts := ir.ElementType(t), int64(1)
	if complexType, ok := element.(*ir.ComplexType); ok {
		element, parts = complexType.Element(), 2
	}
	shaped, isShaped := t.(ir.ShapedType)
	count, static := int64(1), true
	if isShaped {
		count, static = shaped.NumElements()
	}
	if !isNumeric(element) || !static || count > mostElements {
		return nil
	}
	bits := make([]num.Int, count*parts)
	for i := range bits {
		n := int64(i)
		if bound > 0 {
			n = c.random.Int64N(bound)
		}
		bits[i] = convert(eval.Value{Bits: num.NewInt(64, n)}, eval.Of(element)).Bits
	}
	switch t.(type) {
	case *ir.TensorType, *ir.VectorType:
		return ir.NewDenseAttr(shaped, bits...)
	case *ir.ComplexType:
		return ir.NewArrayAttr(c.ctx, eval.Constant(element, bits[0]), eval.Constant(element, bits[1]))
	case ir.ShapedType:
		return nil
	}
	return eval.Constant(t, bits[0])
}

func (c *computeCheck) sampleTypes() (types []ir.Type) {
	var tests []*table.Constraint
	for _, f := range valueFields(c.op) {
		tests = append(tests, f.Constraint)
	}
	named, shapes := c.typesNamedBy(tests)
	f32 := c.ctx.Float(num.F32)
	for _, element := range appendNew([]ir.Type{c.ctx.I(32), f32, c.ctx.I(1), c.ctx.Index(), ir.NewComplexType(f32)}, named...) {
		types = append(types, element)
		for _, shape := range append(shapes, nil, []int64{3}, []int64{4}, []int64{2, 3}, []int64{3, 2}, []int64{1, 2, 3}) {
			if _, shaped := element.(ir.ShapedType); !shaped {
				types = append(types, ir.NewTensorType(element, shape...), ir.NewMemRefType(element, shape, nil, nil))
			}
			if isNumeric(element) && element == ir.ElementType(element) {
				types = append(types, ir.NewVectorType(element, shape...))
			}
		}
	}
	return types
}

func (c *computeCheck) tryRandomOps(enums []*table.Enum) {
	const attempts, enough = 600, 90
	if len(c.op.Regions)+len(c.op.Successors) > 0 {
		return
	}
	types := c.sampleTypes()
	var allowed [][]ir.Type
	for _, f := range valueFields(c.op) {
		allows := impl.Test(c.ctx, f.Constraint)
		allowed = append(allowed, slices.DeleteFunc(slices.Clone(types), func(t ir.Type) bool { return !allows(t) }))
	}
	attrs := make([][]ir.Attribute, len(c.op.Attrs))
	for i := range attrs {
		attrs[i] = c.attrSamples(&c.op.Attrs[i], enums[i])
	}
	for n := 0; n < attempts && c.computed < enough && c.complaint == ""; n++ {
		if op := c.randomOp(allowed, attrs); op != nil {
			impl.InferResults(op)
			c.try(op)
		}
	}
}

func (c *computeCheck) attrSamples(spec *table.Attr, enum *table.Enum) (attrs []ir.Attribute) {
	in := &input{attr: spec, enum: enum}
	if spec.Optional || spec.Default != "" {
		attrs = append(attrs, nil)
	}
	if !c.sampleAttr(in) || in.held != nil {
		return append(attrs, c.otherAttrs(spec)...)
	}
	for n := int64(0); n < 4 && in.like.Bits.Width() > 0; n++ {
		in.choices = append(in.choices, convert(eval.Value{Bits: num.NewInt(64, n)}, in.like))
	}
	for _, v := range in.choices {
		if !v.Absent {
			attrs = append(attrs, impl.Encode(c.ctx, spec.Codec, v))
		}
	}
	return attrs
}

// randomOp favours the types, and the element types, that it has already chosen.
func (c *computeCheck) randomOp(allowed [][]ir.Type, attrs [][]ir.Attribute) *ir.Operation {
	state := &ir.OpState{Def: c.ctx.OpDef(c.op.Name)}
	var chosen []ir.Type
	var operands [][]*ir.Value
	for i, f := range valueFields(c.op) {
		count := 1
		if i < len(c.op.Operands) && f.Arity != table.Single {
			count = c.random.IntN(3)
		}
		for range count {
			if len(allowed[i]) == 0 {
				return nil
			}
			t := pick(c.random, allowed[i])
			if len(chosen) > 0 {
				earlier := pick(c.random, chosen)
				if alike := pick(c.random, []ir.Type{earlier, ir.WithElementType(t, ir.ElementType(earlier))}); slices.Contains(allowed[i], alike) {
					t = alike
				}
			}
			chosen = append(chosen, t)
		}
		if types := chosen[len(chosen)-count:]; i < len(c.op.Operands) {
			operands = append(operands, ir.NewBlock(types...).Args())
		} else {
			state.Types = append(state.Types, types...)
		}
	}
	for i, samples := range attrs {
		if len(samples) > 0 && c.op.Attrs[i].Name != ir.SegmentSizesAttr {
			state.SetAttr(c.op.Attrs[i].Name, pick(c.random, samples))
		}
	}
	state.SetOperands(operands...)
	return ir.NewOperation(state)
}
