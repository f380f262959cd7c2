package arith

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Int builds the constant v of an integer or index type, or of a vector or
// static tensor of one, in which every lane is v. It keeps the bits of v that
// fit, and panics on any other type.
func Int(b *ir.Builder, loc ir.Location, t ir.Type, v int64) *ir.Value {
	switch element := ir.ElementType(t).(type) {
	case *ir.IntegerType, *ir.IndexType:
		scalar := ir.NewIntegerAttr(element, v)
		return spread(b, loc, t, scalar, scalar.Value())
	}
	panic(fmt.Sprintf("arith.Int: %v does not hold integers", t))
}

// Float builds the constant nearest to v of a float type, or of a vector or
// static tensor of one, in which every lane is v. It panics on any other type.
func Float(b *ir.Builder, loc ir.Location, t ir.Type, v float64) *ir.Value {
	element, ok := ir.ElementType(t).(*ir.FloatType)
	if !ok {
		panic(fmt.Sprintf("arith.Float: %v does not hold floats", t))
	}
	scalar := ir.NewFloatAttr(element, v)
	return spread(b, loc, t, scalar, scalar.Value().Bits())
}

// Index builds the constant v of the index type.
func Index(b *ir.Builder, loc ir.Location, v int64) *ir.Value {
	return Int(b, loc, b.Context().Index(), v)
}

// Bool builds the constant v of the type i1.
func Bool(b *ir.Builder, loc ir.Location, v bool) *ir.Value {
	return NewConstantOp(b, loc, ir.NewBoolAttr(b.Context(), v)).Result()
}

// spread builds a constant of type t from a scalar and its bits.
func spread(b *ir.Builder, loc ir.Location, t ir.Type, value ir.Attribute, bits num.Int) *ir.Value {
	if shaped, ok := t.(ir.ShapedType); ok {
		value = ir.NewDenseAttr(shaped, bits)
	}
	return NewConstantOp(b, loc, value).Result()
}

func verifyConstantOp(op ConstantOp) error {
	switch t := op.Result().Type().(type) {
	case *ir.IntegerType:
		if t.Signedness() != ir.Signless {
			return fmt.Errorf("needs a signless integer type, not %v", t)
		}
	case *ir.VectorType:
		if dense, ok := op.Value().(*ir.DenseAttr); t.IsScalable() && !(ok && dense.IsSplat()) {
			return errors.New("needs one value for all lanes of a scalable vector, whose length is not known")
		}
	}
	return nil
}

func nameConstantOpResults(op ConstantOp) []string {
	value, ok := op.Value().(*ir.IntegerAttr)
	switch {
	case !ok:
		return []string{"cst"}
	case ir.IsI(value.Type(), 1):
		return []string{value.String()}
	}
	name := value.Value().AppendText(append(make([]byte, 0, 32), 'c'), true)
	if t, ok := value.Type().(*ir.IntegerType); ok {
		name = strconv.AppendInt(append(name, "_i"...), int64(t.Width()), 10)
	}
	return []string{string(name)}
}

// nameMulIOpResults gives a constant multiple of the vector scale a name like
// a constant's.
func nameMulIOpResults(op MulIOp) []string {
	if _, ok := op.Result().Type().(*ir.IndexType); !ok {
		return nil
	}
	for i := range 2 {
		scale := op.Operation().Operand(i).DefiningOp()
		if scale == nil || scale.Name() != "vector.vscale" {
			continue
		}
		if factor, ok := op.Operation().Operand(1 - i).Constant().(*ir.IntegerAttr); ok {
			return []string{fmt.Sprintf("c%d_vscale", factor.Int64())}
		}
	}
	return nil
}
