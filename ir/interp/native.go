package interp

// This file lets Go pass and get ordinary values.

import (
	"context"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Call runs a function of the module.
//
// An argument may be any Go bool, integer, float or complex number, a *big.Int, an
// ir.Attribute or a [Value]. A vector, tensor or memref is a slice, nested for each
// further dimension, and what the function writes to a memref shows in the slice.
//
// A result is a bool for i1, an int64, a uint64 if it is unsigned, a *big.Int if it is
// wider, a float32 for f32 and else a float64, a complex128, or nested slices of those.
// Poison, or a value of any other type, is a Value.
func (m *Machine) Call(ctx context.Context, name string, args ...any) (results []any, err error) {
	function, err := m.Function(name)
	if err != nil {
		return nil, err
	}
	signature := function.Signature()
	err = m.Session(ctx, func(f *Frame) {
		m.current = function.Operation()
		if len(args) != len(signature.Inputs()) {
			f.Unsupported("takes %d arguments, but is given %d", len(signature.Inputs()), len(args))
		}
		values := make([]Value, len(args))
		for i, t := range signature.Inputs() {
			values[i] = f.fromGo(reflect.ValueOf(args[i]), t)
		}
		for i, v := range f.Call(function.Operation(), values) {
			results = append(results, f.toGo(v, signature.Results()[i]).Interface())
		}
		for i, t := range signature.Inputs() {
			if _, isMemory := t.(*ir.MemRefType); isMemory {
				f.copyBack(reflect.ValueOf(args[i]), values[i], t)
			}
		}
	})
	return results, err
}

func (f *Frame) fromGo(given reflect.Value, t ir.Type) Value {
	if given.Kind() == reflect.Interface {
		given = given.Elem()
	}
	if !given.IsValid() {
		f.Unsupported("is given nil for a value of type %v", t)
	}
	v, ok := f.convertGo(given, t)
	if !ok {
		f.Unsupported("cannot take %.60v as a value of type %v", fmt.Sprint(given), t)
	}
	return v
}

func (f *Frame) convertGo(given reflect.Value, t ir.Type) (Value, bool) {
	var whole *big.Int
	switch x := given.Interface().(type) {
	case Value:
		return x, true
	case ir.Attribute:
		if isNumeric(t) && ir.TypeOf(x) != t && !eval.IsPoison(x) {
			return Value{}, false
		}
		return f.Constant(x, t)
	case *big.Int:
		whole = x
	}
	complexType, isComplex := t.(*ir.ComplexType)
	shaped, isShaped := t.(ir.ShapedType)
	switch like := laneOf(t); {
	case isShaped:
		return f.arrayFromGo(given, shaped)
	case isComplex && given.CanComplex():
		parts := []float64{real(given.Complex()), imag(given.Complex())}
		return NewArray([]int64{2}, []Value{f.fromGo(reflect.ValueOf(parts[0]), complexType.Element()), f.fromGo(reflect.ValueOf(parts[1]), complexType.Element())}), true
	case !isNumeric(t):
		return Wrap(given.Interface()), !isComplex
	case given.Kind() == reflect.Bool:
		return Number(eval.Bool(given.Bool()).Bits), ir.IsI(t, 1)
	case given.CanFloat():
		return Number(num.NewFloat(like.Format, given.Float()).Bits()), like.IsFloat
	case given.CanInt():
		whole = big.NewInt(given.Int())
	case given.CanUint():
		whole = new(big.Int).SetUint64(given.Uint())
	}
	if whole == nil {
		return Value{}, false
	}
	like := laneOf(t)
	if like.IsFloat {
		return Number(num.FloatFromBig(like.Format, new(big.Float).SetInt(whole)).Bits()), true
	}
	bits := num.IntFromBig(like.Bits.Width(), whole)
	return Number(bits), bits.Big(false).Cmp(whole) == 0 || !like.Unsigned && bits.Big(true).Cmp(whole) == 0
}

func isSlice(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

func (f *Frame) arrayFromGo(given reflect.Value, t ir.ShapedType) (Value, bool) {
	var shape []int64
	level := []reflect.Value{given}
	for depth := given.Type(); depth.Kind() == reflect.Slice || depth.Kind() == reflect.Array; depth = depth.Elem() {
		var inner []reflect.Value
		size := 0
		for _, row := range level {
			size = level[0].Len()
			if row.Len() != size {
				return Value{}, false
			}
			for i := range size {
				inner = append(inner, row.Index(i))
			}
		}
		shape, level = append(shape, int64(size)), inner
	}
	if !ir.CompatibleShapes(t, ir.NewTensorType(t.Element(), shape...)) {
		return Value{}, false
	}
	elements := make([]Value, f.Count(shape))
	for i, element := range level {
		elements[i] = f.fromGo(element, t.Element())
	}
	if hasLanes(t) {
		return NewArray(shape, elements), true
	}
	view := f.Allocate(shape)
	copy(view.Buffer.Cells, elements)
	f.FreeOnReturn(view.Buffer)
	return Wrap(view), t.(*ir.MemRefType).Layout() == nil
}

func (f *Frame) toGo(v Value, t ir.Type) reflect.Value {
	if view, ok := v.ref.(*View); ok && view.Adapter == nil && !view.Buffer.freed && ir.ElementType(t) != t {
		v = Wrap(view.contents())
	}
	array, isArray := v.ref.(*Array)
	complexType, isComplex := t.(*ir.ComplexType)
	switch like := laneOf(t); {
	case v.IsPoison() || isArray && slices.ContainsFunc(array.Elements, Value.IsPoison):
	case isArray && isComplex:
		part := func(i int) float64 {
			return f.toGo(array.Elements[i], complexType.Element()).Convert(reflect.TypeFor[float64]()).Float()
		}
		return reflect.ValueOf(complex(part(0), part(1)))
	case isArray && ir.ElementType(t) != t:
		return f.sliceOf(array.Shape, array.Elements, ir.ElementType(t))
	case !isNumeric(t):
	case like.IsFloat && like.Format == num.F32:
		return reflect.ValueOf(float32(toLane(v, like).Float().Float64()))
	case like.IsFloat:
		return reflect.ValueOf(toLane(v, like).Float().Float64())
	case ir.IsI(t, 1):
		return reflect.ValueOf(v.bits != 0)
	case like.Bits.Width() > 64:
		return reflect.ValueOf(v.Bits(t).Big(!like.Unsigned))
	case like.Unsigned:
		return reflect.ValueOf(v.bits)
	default:
		return reflect.ValueOf(v.Bits(t).Int64())
	}
	return reflect.ValueOf(v)
}

func (f *Frame) sliceOf(shape []int64, elements []Value, t ir.Type) reflect.Value {
	if len(shape) == 0 {
		return f.toGo(elements[0], t)
	}
	goType := f.toGo(NewArray(nil, []Value{{}, {}}), t).Type()
	if isNumeric(t) {
		goType = f.toGo(Value{}, t).Type()
	}
	for range shape {
		goType = reflect.SliceOf(goType)
	}
	rows := reflect.MakeSlice(goType, int(shape[0]), int(shape[0]))
	for i := range rows.Len() {
		size := len(elements) / rows.Len()
		rows.Index(i).Set(f.sliceOf(shape[1:], elements[i*size:][:size], t))
	}
	return rows
}

// copyBack shows in a Go slice what has been written to the memory made from it.
func (f *Frame) copyBack(slice reflect.Value, memory Value, t ir.Type) {
	var assign func(to, from reflect.Value)
	assign = func(to, from reflect.Value) {
		for i := 0; isSlice(to) && isSlice(from) && i < to.Len(); i++ {
			assign(to.Index(i), from.Index(i))
		}
		if !isSlice(to) && to.CanSet() {
			to.Set(from.Convert(to.Type()))
		}
	}
	if contents := f.toGo(memory, t); isSlice(slice) && !isSlice(contents) {
		f.Fail("leaves poison in memory that a Go slice stands for")
	} else {
		assign(slice, contents)
	}
}

// goFunction returns an ordinary Go function as the body of a declaration.
func goFunction(supplied any, declared ir.FunctionOp) External {
	function, inputs, outputs := reflect.ValueOf(supplied), declared.Signature().Inputs(), declared.Signature().Results()
	return func(f *Frame, _ *ir.Operation, args []Value) []Value {
		t := function.Type()
		if t.Kind() != reflect.Func || t.NumIn() != len(inputs) || t.NumOut() != len(outputs) && (t.NumOut() != len(outputs)+1 || t.Out(len(outputs)) != reflect.TypeFor[error]()) {
			f.Unsupported("calls a function of type %v, for which a Go %v is supplied", declared.Signature(), t)
		}
		in := make([]reflect.Value, len(inputs))
		for i := range in {
			in[i] = f.goArgument(args[i], inputs[i], t.In(i))
		}
		out := function.Call(in)
		if len(out) > len(outputs) && !out[len(outputs)].IsNil() {
			err := out[len(outputs)].Interface().(error)
			f.m.failWith(Undefined, err, "failed: %v", err)
		}
		results := make([]Value, len(outputs))
		for i := range results {
			results[i] = f.fromGo(out[i], outputs[i])
		}
		return results
	}
}

func (f *Frame) goArgument(v Value, t ir.Type, want reflect.Type) reflect.Value {
	if want == reflect.TypeFor[Value]() {
		return reflect.ValueOf(v)
	}
	if v.IsPoison() {
		f.Fail("passes poison to a Go function")
	}
	given := f.toGo(v, t)
	if !isNumeric(t) && ir.ElementType(t) == t && v.ref != nil && reflect.TypeOf(v.ref).AssignableTo(want) {
		return reflect.ValueOf(v.ref)
	}
	if !given.CanConvert(want) || want.Kind() == reflect.String {
		f.Unsupported("passes a Go %v to a function that takes a %v", given.Type(), want)
	}
	return given.Convert(want)
}
