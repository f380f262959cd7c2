package llvmrun

// This file makes the values of constants.

import (
	"math"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func constantOps() meanings {
	return meanings{
		"mlir.constant": constant,
		"mlir.zero": once(func(_ *process, f *interp.Frame, op *ir.Operation) interp.Value {
			return zeroOf(f, op.Result(0).Type())
		}),
		"mlir.none":   once(func(*process, *interp.Frame, *ir.Operation) interp.Value { return nothing }),
		"mlir.poison": once(func(*process, *interp.Frame, *ir.Operation) interp.Value { return interp.Poison }),
		"mlir.undef":  undef,
	}
}

// once returns the meaning of an op whose result is always the same.
func once(compute func(p *process, f *interp.Frame, op *ir.Operation) interp.Value) meaning {
	return func(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
		result, value, isKnown := c.Slot(op.Result(0)), nothing, false
		return func(f *interp.Frame) {
			if !isKnown {
				value = compute(p, f, op)
				isKnown = true
			}
			f.Set(result, value)
		}
	}
}

func constant(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	value, t := op.Attr("value"), op.Result(0).Type()
	if ir.TypeOf(value) == t && widthOf(t) > 0 {
		return nil
	}
	return once(func(_ *process, f *interp.Frame, _ *ir.Operation) interp.Value { return valueOf(f, value, t) })(p, c, op)
}

func undef(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	zero := once(func(_ *process, f *interp.Frame, _ *ir.Operation) interp.Value { return zeroOf(f, op.Result(0).Type()) })(p, c, op)
	return func(f *interp.Frame) {
		f.Unsettle()
		zero(f)
	}
}

// partType returns the type of a part of an aggregate or a vector.
func partType(t ir.Type, i int) ir.Type {
	switch t := t.(type) {
	case *llvm.StructType:
		return t.Fields()[i]
	case *llvm.ArrayType:
		return t.Element()
	}
	return ir.ElementType(t)
}

// partCount returns how many parts a type has, and whether it is of a kind that has any.
func partCount(f *interp.Frame, t ir.Type) (int64, bool) {
	switch t := t.(type) {
	case *llvm.StructType:
		return int64(len(t.Fields())), true
	case *llvm.ArrayType:
		return int64(min(t.Length(), math.MaxInt64)), true
	case *ir.VectorType:
		if t.IsScalable() {
			f.Unsupported("cannot be run, since %v is scalable", t)
		}
		return t.Shape()[0], true
	}
	return 0, false
}

// build makes a value of the type t, whose leaves in order are what leaf gives.
func build(f *interp.Frame, t ir.Type, leaf func(ir.Type) interp.Value) interp.Value {
	var total int64
	var visit func(t ir.Type) interp.Value
	visit = func(t ir.Type) interp.Value {
		count, hasParts := partCount(f, t)
		if !hasParts {
			return leaf(t)
		}
		parts := f.Splat([]int64{count}, nothing)
		total += count
		checkRoom(f, total*bytesPerPart)
		for i := range parts.Elements {
			parts.Elements[i] = visit(partType(t, i))
		}
		return interp.Wrap(parts)
	}
	return visit(t)
}

func zeroOf(f *interp.Frame, t ir.Type) interp.Value {
	count, hasParts := partCount(f, t)
	record, isStruct := t.(*llvm.StructType)
	switch {
	case !hasParts:
		return interp.Number(num.NewUint(max(widthOf(t), 1), 0))
	case !isStruct:
		return interp.Wrap(f.Splat([]int64{count}, zeroOf(f, partType(t, 0))))
	}
	fields := f.Splat([]int64{count}, nothing)
	for i, field := range record.Fields() {
		fields.Elements[i] = zeroOf(f, field)
	}
	return interp.Wrap(fields)
}

// valueOf returns the value of a constant or a global. The verifier checks little of the latter.
func valueOf(f *interp.Frame, a ir.Attribute, t ir.Type) interp.Value {
	count, hasParts := partCount(f, t)
	switch a := a.(type) {
	case *llvm.ZeroAttr:
		return zeroOf(f, t)
	case *llvm.UndefAttr:
		f.Unsettle()
		return zeroOf(f, t)
	case *ir.IntegerAttr, *ir.FloatAttr:
		return build(f, t, func(leaf ir.Type) interp.Value { return numberOf(f, a, leaf) })
	case *ir.StringAttr:
		i8 := t.Context().I(8)
		return fromSequence(f, t, int64(len(a.Value())), func(i int) ir.Attribute {
			return ir.NewWideIntegerAttr(i8, num.NewUint(8, uint64(a.Value()[i])))
		})
	case *ir.ArrayAttr:
		if hasParts && count == int64(len(a.Elements())) {
			parts := f.Splat([]int64{count}, nothing)
			for i, part := range a.Elements() {
				parts.Elements[i] = valueOf(f, part, partType(t, i))
			}
			return interp.Wrap(parts)
		}
	case *ir.DenseAttr:
		if _, isComplex := a.ShapedType().Element().(*ir.ComplexType); isComplex {
			return fromSequence(f, t, 2*a.Len(), a.At)
		}
		return fromSequence(f, t, a.Len(), a.At)
	case *ir.DenseResourceAttr:
		data, _, _ := a.Resource().Data()
		dense, err := ir.DenseFromBytes(a.ShapedType(), []byte(data))
		if err == nil {
			return valueOf(f, dense, t)
		}
	}
	f.Unsupported("cannot make a value of type %v from %.60s", t, a.String())
	return nothing
}

func fromSequence(f *interp.Frame, t ir.Type, length int64, at func(int) ir.Attribute) interp.Value {
	next := 0
	v := build(f, t, func(leaf ir.Type) interp.Value {
		next++
		if int64(next) > length {
			return nothing
		}
		return numberOf(f, at(next-1), leaf)
	})
	if int64(next) != length {
		f.Unsupported("has %d elements for the %d of %v", length, next, t)
	}
	return v
}

func numberOf(f *interp.Frame, a ir.Attribute, t ir.Type) interp.Value {
	float, isFloat := a.(*ir.FloatAttr)
	if format, ok := t.(*ir.FloatType); ok && isFloat {
		converted, _ := float.Value().Convert(format.Format())
		if float.Type() != t {
			return interp.Number(converted.Bits())
		}
	}
	v, fits := f.Constant(a, t)
	if !fits {
		f.Unsupported("cannot make a value of type %v from %.60s", t, a.String())
	}
	return v
}
