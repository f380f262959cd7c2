package rulecheck

// This file chooses sample types, and finds those that an op accepts.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// scalars starts with the types whose counterexamples are easiest to read.
func (b *Bench) scalars() []ir.Type {
	types := append(b.integers(4, 3, 2, 1, 8, 16, 32, 64, 65, 128), b.ctx.Index())
	for _, format := range []num.Format{num.F32, num.F16, num.BF16, num.F64, num.F8E5M2, num.F8E4M3FN} {
		types = append(types, b.ctx.Float(format))
	}
	for _, width := range []int{4, 32} {
		types = append(types, ir.NewIntegerType(b.ctx, width, ir.Signed), ir.NewIntegerType(b.ctx, width, ir.Unsigned))
	}
	return types
}

func (b *Bench) integers(widths ...int) (types []ir.Type) {
	for _, width := range widths {
		types = append(types, b.ctx.I(width))
	}
	return types
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func walkTest(test *table.Constraint, visit func(*table.Constraint)) {
	if test != nil {
		visit(test)
		for _, arg := range test.Args {
			walkTest(arg, visit)
		}
	}
}

// widestSample bounds the integer types that are tried because a spec names them.
const widestSample = 1024

// typesNamedBy returns the types of numbers that some constraints name, and the shapes that they ask for.
func (b *Bench) typesNamedBy(tests []*table.Constraint) (types []ir.Type, shapes [][]int64) {
	shapes = [][]int64{{2}, {2, 2}}
	for _, test := range tests {
		walkTest(test, func(part *table.Constraint) {
			if t, err := text.ParseType(b.ctx, part.Name); part.Kind == table.ExactType && err == nil && isNumeric(t) {
				types = appendNew(types, t)
			}
			for _, n := range part.Ints {
				switch {
				case n > widestSample:
				case part.Kind == table.Width && n > 0:
					types = appendNew(types, ir.Type(b.ctx.I(int(n))))
				case part.Kind == table.Elements && n > 0:
					shapes = append(shapes, []int64{n}, []int64{1, n})
				case part.Kind == table.Rank:
					shapes = append(shapes, slices.Repeat([]int64{1}, int(n)))
				}
			}
		})
	}
	return types, shapes
}

// isNumeric leaves out f80 and f128, which are slow and have few primitives.
func isNumeric(t ir.Type) bool {
	like := eval.Of(t)
	return like.Bits.Width() > 0 && like.Bits.Width() <= widestSample && (!like.IsFloat || like.Bits.Width() <= 64)
}

func valueFields(op *table.Op) []table.Field { return slices.Concat(op.Operands, op.Results) }

// samplesFor adds to some scalars the types that constraints name, and a vector
// or a tensor of each scalar that one allows only so.
func (b *Bench) samplesFor(scalars []ir.Type, tests []*table.Constraint) []ir.Type {
	named, shapes := b.typesNamedBy(tests)
	scalars = appendNew(slices.Clone(scalars), named...)
	types := slices.Clone(scalars)
	for _, test := range tests {
		allows := impl.Test(b.ctx, test)
		for _, scalar := range scalars {
			if _, shaped := scalar.(ir.ShapedType); shaped || allows(scalar) {
				continue
			}
			var containers []ir.Type
			for _, shape := range shapes {
				containers = append(containers, ir.NewVectorType(scalar, shape...), ir.NewTensorType(scalar, shape...),
					ir.NewScalableVectorType(scalar, shape, slices.Repeat([]bool{true}, len(shape))))
			}
			if i := slices.IndexFunc(containers, func(t ir.Type) bool { return allows(t) }); i >= 0 {
				types = appendNew(types, containers[i])
			}
		}
	}
	return types
}

func (b *Bench) someVectors() (types []ir.Type) {
	for _, element := range append(b.integers(4, 1, 32), b.ctx.Float(num.F32), b.ctx.Float(num.F16)) {
		types = append(types, ir.NewVectorType(element, 2))
	}
	return types
}

func (b *Bench) accepts(op *table.Op, operands, results []ir.Type) bool {
	return once(&b.checkers, op, func() func(operands, results []ir.Type) bool { return impl.TypeChecker(b.ctx, op) })(operands, results)
}

// signaturesOf lists the ways to give the operands, and then the results, some of the types.
func (b *Bench) signaturesOf(op *table.Op, types []ir.Type) [][]ir.Type {
	type key struct {
		op    *table.Op
		types string
	}
	return once(&b.signatures, key{op, fmt.Sprint(types)}, func() [][]ir.Type {
		const most = 50_000
		all := [][]ir.Type{nil}
		for i, f := range valueFields(op) {
			allows, twin := impl.Test(b.ctx, f.Constraint), sample.Twin(op, i)
			allowed := slices.DeleteFunc(slices.Clone(types), func(t ir.Type) bool { return !allows(t) })
			var longer [][]ir.Type
			for _, start := range all {
				if twin >= 0 {
					allowed = start[twin : twin+1]
				}
				for _, t := range allowed {
					// Ops with many fields are tried with at most three types among them.
					if next := append(slices.Clip(start), t); len(longer) < most && len(appendNew(nil, next...)) <= 3 {
						longer = append(longer, next)
					}
				}
			}
			all = longer
		}
		return slices.DeleteFunc(all, func(types []ir.Type) bool { return !b.accepts(op, types[:len(op.Operands)], types[len(op.Operands):]) })
	})
}

// assuming returns a constraint in which each Go predicate gives one answer.
func assuming(test *table.Constraint, answer bool) *table.Constraint {
	switch {
	case test == nil:
		return nil
	case test.Kind == table.Predicate && answer:
		return &table.Constraint{Kind: table.AllOf}
	case test.Kind == table.Predicate:
		return &table.Constraint{Kind: table.AnyOf}
	}
	assumed := *test
	assumed.Args = nil
	for _, arg := range test.Args {
		assumed.Args = append(assumed.Args, assuming(arg, answer))
	}
	return &assumed
}

// predicateIn returns the name of a Go predicate in a constraint, or "".
func predicateIn(test *table.Constraint) (name string) {
	walkTest(test, func(part *table.Constraint) {
		if part.Kind == table.Predicate {
			name = part.Name
		}
	})
	return name
}
