package tollvm

// This file holds the shorthands with which the patterns build ops.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/internal/lanes"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// emitter builds what replaces one op.
type emitter struct {
	*converter
	r   *rewrite.Rewriter
	b   *ir.Builder
	loc ir.Location
}

// on returns a pattern for the ops of one kind whose types all have a form in LLVM.
func on[T ir.Op](c *converter, lower func(T, emitter) bool) rewrite.Pattern {
	p := rewrite.For(func(op T, r *rewrite.Rewriter) bool {
		return c.hasOnlyKnownTypes(op.Operation()) && lower(op, emitter{c, r, r.Builder, op.Operation().Loc()})
	})
	p.Name = "lower " + p.Root
	return p
}

// named is on for a function that suits several kinds of op.
func named(c *converter, lower func(*ir.Operation, emitter) bool, names ...string) (patterns []rewrite.Pattern) {
	for _, name := range names {
		patterns = append(patterns, rewrite.Pattern{Name: "lower " + name, Root: name, Apply: func(op *ir.Operation, r *rewrite.Rewriter) bool {
			return isCovered(op) && c.hasOnlyKnownTypes(op) && lower(op, emitter{c, r, r.Builder, op.Loc()})
		}})
	}
	return patterns
}

func (c *converter) hasOnlyKnownTypes(op *ir.Operation) bool {
	for i := range op.NumOperands() {
		if c.typeOf(op.Operand(i).Type()) == nil {
			return false
		}
	}
	for i := range op.NumResults() {
		if c.typeOf(op.Result(i).Type()) == nil {
			return false
		}
	}
	return true
}

func value(op ir.Op) *ir.Value { return op.Operation().Result(0) }

func resultType(op ir.Op) ir.Type { return value(op).Type() }

func isFloat(t ir.Type) bool {
	_, ok := ir.ElementType(t).(*ir.FloatType)
	return ok
}

func isVector(t ir.Type) bool {
	_, ok := t.(*ir.VectorType)
	return ok
}

func widthOf(t ir.Type) int {
	width, _ := ir.BitWidth(ir.ElementType(t))
	return width
}

// in returns an emitter that builds somewhere else.
func (e emitter) in(b *ir.Builder) emitter {
	e.b = b
	return e
}

// replace returns true, for a pattern to return.
func (e emitter) replace(op ir.Op, values ...*ir.Value) bool {
	e.r.Replace(op, values...)
	return true
}

// buildOp is for an op that a table names.
func (e emitter) buildOp(name string, operands []*ir.Value, t ir.Type) *ir.Value {
	return value(e.b.Insert(ir.NewOperation(&ir.OpState{Def: e.b.Context().OpDef(name), Loc: e.loc, Operands: operands, Types: []ir.Type{t}})))
}

func (e emitter) intType(width int) *ir.IntegerType { return e.b.Context().I(width) }

func (e emitter) pointerType() *llvm.PointerType { return llvm.NewPointerType(e.b.Context()) }

func (e emitter) i64(n int64) *ir.Value { return llvm.Int(e.b, e.loc, e.intType(64), n) }

func (e emitter) poison(t ir.Type) *ir.Value { return value(llvm.NewPoisonOp(e.b, e.loc, t)) }

func (e emitter) compare(a *ir.Value, predicate llvm.ICmpPredicate, b *ir.Value) *ir.Value {
	return value(llvm.NewICmpOp(e.b, e.loc, a, b, predicate))
}

func (e emitter) choose(condition, a, b *ir.Value) *ir.Value {
	return value(llvm.NewSelectOp(e.b, e.loc, condition, a, b))
}

func (e emitter) load(t ir.Type, address *ir.Value) *ir.Value {
	return value(llvm.NewLoadOp(e.b, e.loc, address, t))
}

// spill returns the address of a copy of v on the stack.
func (e emitter) spill(v *ir.Value) *ir.Value {
	slot := e.slot(v.Type())
	llvm.NewStoreOp(e.b, e.loc, v, slot)
	return slot
}

func (e emitter) slot(t ir.Type) *ir.Value {
	return value(llvm.NewAllocaOp(e.b, e.loc, e.i64(1), t, e.pointerType()))
}

// resize gives an integer, or each lane, another width.
func (e emitter) resize(v *ir.Value, width int, signed bool) *ir.Value {
	t := ir.WithElementType(v.Type(), e.intType(width))
	switch {
	case width == widthOf(v.Type()):
		return v
	case width < widthOf(v.Type()):
		return value(llvm.NewTruncOp(e.b, e.loc, v, t))
	case signed:
		return value(llvm.NewSExtOp(e.b, e.loc, v, t))
	}
	return value(llvm.NewZExtOp(e.b, e.loc, v, t))
}

// resizeFloat rounds a float to another type, or extends it.
func (e emitter) resizeFloat(v *ir.Value, t ir.Type) *ir.Value {
	switch {
	case v.Type() == t:
		return v
	case widthOf(t) < widthOf(v.Type()):
		return value(arith.NewTruncFOp(e.b, e.loc, v, t))
	}
	return value(arith.NewExtFOp(e.b, e.loc, v, t))
}

// splat returns a vector with the shape of like, and x in each lane.
func (e emitter) splat(x *ir.Value, like ir.Type) *ir.Value {
	one := e.withLane(e.poison(ir.WithElementType(like, x.Type())), e.i64(0), x)
	return lanes.Shuffle(e.b, e.loc, one, one, make([]int64, lanes.Count(one)))
}

func (e emitter) lane(v, position *ir.Value) *ir.Value {
	return value(llvm.NewExtractElementOp(e.b, e.loc, v, position))
}

func (e emitter) withLane(v, position, x *ir.Value) *ir.Value {
	return value(llvm.NewInsertElementOp(e.b, e.loc, v, x, position))
}

// The rest is for expansions, which see the builtin types.

func (e emitter) index(n int64) *ir.Value { return arith.Index(e.b, e.loc, n) }

// asLLVM is Value, and asType undoes it.
func (e emitter) asLLVM(v *ir.Value) *ir.Value { return castTo(e.b, e.loc, v, e.typeOf(v.Type())) }

func (e emitter) asType(v *ir.Value, t ir.Type) *ir.Value { return castTo(e.b, e.loc, v, t) }

// repeat builds a loop from 0 up to count, and returns the values that it has carried.
func (e emitter) repeat(count *ir.Value, inits []*ir.Value, body func(e emitter, i *ir.Value, carried []*ir.Value) []*ir.Value) []*ir.Value {
	return scf.For(e.b, e.loc, e.index(0), count, e.index(1), inits, func(b *ir.Builder, i *ir.Value, carried []*ir.Value) []*ir.Value {
		return body(e.in(b), e.in(b).asLLVM(i), carried)
	}).Results()
}

// laneCount returns the length of a vector of LLVM, as an index.
func (e emitter) laneCount(v *ir.Value) *ir.Value {
	count := e.index(lanes.Count(v))
	if v.Type().(*ir.VectorType).IsScalable() {
		return value(arith.NewMulIOp(e.b, e.loc, count, value(vector.NewVScaleOp(e.b, e.loc))))
	}
	return count
}

// replaceLanewise replaces an op of one result with a function of scalars, which gets and gives LLVM's types.
func (e emitter) replaceLanewise(op *ir.Operation, scalar func(e emitter, args []*ir.Value) *ir.Value) bool {
	args := op.Operands()
	for i, arg := range args {
		args[i] = e.asLLVM(arg)
	}
	t := resultType(op)
	if !isVector(t) {
		return e.replace(op, e.asType(scalar(e, args), t))
	}
	blank := e.poison(e.typeOf(t))
	filled := e.repeat(e.laneCount(blank), []*ir.Value{blank}, func(e emitter, i *ir.Value, carried []*ir.Value) []*ir.Value {
		picked := slices.Clone(args)
		for n, arg := range args {
			picked[n] = e.lane(arg, i)
		}
		return []*ir.Value{e.withLane(carried[0], i, scalar(e, picked))}
	})
	return e.replace(op, e.asType(filled[0], t))
}
