package vhlo

// This file holds the words of the table: the ways in which attributes are converted, or left out.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// rule makes one attribute of StableHLO from some of an artifact's, where every attribute is always present.
type rule struct {
	to   string
	from []versionedAttr
	// convert gets nil for what the op's version lacks.
	convert func(ctx *ir.Context, values []ir.Attribute) (ir.Attribute, error)
	// isDefault leaves the attribute out if it holds for all of from, and for those in also.
	isDefault func(ir.Attribute) bool
	also      []string
}

// versionedAttr is an attribute that an op has from one version to another. Zero is no bound.
type versionedAttr struct {
	name        string
	first, last int
}

func (a versionedAttr) isIn(version int) bool {
	return version >= a.first && (a.last == 0 || version <= a.last)
}

// since says that the named attributes, or all if none is named, came with that version.
func (r rule) since(version int, names ...string) rule {
	r.from = slices.Clone(r.from)
	for i, attr := range r.from {
		if len(names) == 0 || slices.Contains(names, attr.name) {
			r.from[i].first = version
		}
	}
	return r
}

func (r rule) unless(isDefault func(ir.Attribute) bool, also ...string) rule {
	r.isDefault, r.also = isDefault, also
	return r
}

// apply returns nil for an attribute that is left out.
func (r rule) apply(op *ir.Operation, version int) (ir.Attribute, error) {
	values, isWanted := make([]ir.Attribute, len(r.from)), false
	for i, attr := range r.from {
		if attr.isIn(version) {
			values[i] = op.Attr(attr.name)
			isWanted = isWanted || r.isDefault == nil || !r.isDefault(values[i])
		}
	}
	for _, name := range r.also {
		isWanted = isWanted || !r.isDefault(op.Attr(name))
	}
	if !isWanted {
		return nil, nil
	}
	return r.convert(op.Context(), values)
}

func single(name string, convert func(ir.Attribute) (ir.Attribute, error)) rule {
	return rule{to: name, from: []versionedAttr{{name: name}}, convert: func(_ *ir.Context, values []ir.Attribute) (ir.Attribute, error) {
		return convert(values[0])
	}}
}

func keep(name string) rule {
	return single(name, func(a ir.Attribute) (ir.Attribute, error) { return a, nil })
}

// droppedAfter is an attribute that later versions do without, since it had no effect.
func droppedAfter(version int, name string) rule {
	return rule{from: []versionedAttr{{name: name, last: version}}, isDefault: func(ir.Attribute) bool { return true }}
}

// ints turns a tensor of one dimension into a dense array.
func ints(name string) rule { return single(name, denseArray) }

// longestList is far more than any list of dimensions. A splat could otherwise stand for gigabytes.
const longestList = 1 << 16

func denseArray(a ir.Attribute) (ir.Attribute, error) {
	dense, ok := a.(*ir.DenseAttr)
	if !ok || len(dense.ShapedType().Shape()) != 1 || dense.Len() > longestList {
		return nil, fmt.Errorf("%v is not a list of at most %d numbers", a, longestList)
	}
	element := dense.ShapedType().Element()
	if !ir.IsI(element, 64) && !ir.IsI(element, 1) {
		return nil, fmt.Errorf("%v is not a list of i64 or i1", a)
	}
	values := make([]int64, dense.Len())
	for i := range values {
		values[i] = dense.Bits(i).Int64()
	}
	return ir.NewDenseArrayAttr(element, values...), nil
}

// flag turns a boolean into a unit attribute or none.
func flag(name string) rule {
	return single(name, func(a ir.Attribute) (ir.Attribute, error) {
		if !is(1)(a) {
			return nil, fmt.Errorf("%v is not a boolean", a)
		}
		return ir.NewUnitAttr(a.Context()), nil
	}).unless(isZero)
}

// symbols turns a string, or each in an array, into a reference to that symbol.
func symbols(name string) rule {
	return single(name, func(a ir.Attribute) (ir.Attribute, error) {
		array, isArray := a.(*ir.ArrayAttr)
		if !isArray {
			return symbol(a), nil
		}
		return impl.ListAttr(a.Context(), array.Elements(), symbol), nil
	})
}

// symbol leaves anything but a string for the verifier to refuse.
func symbol(a ir.Attribute) ir.Attribute {
	if name, ok := a.(*ir.StringAttr); ok {
		return ir.NewSymbolRefAttr(a.Context(), name.Value())
	}
	return a
}

// handle makes a channel's handle from its number and, if the op has one, its type.
func handle(names ...string) rule {
	r := gathered("channel_handle", "channel_handle", names...)
	r.convert = func(ctx *ir.Context, values []ir.Attribute) (ir.Attribute, error) {
		values = append(values, ir.NewIntegerAttr(ctx.I(64), 0))
		return newAttr(ctx, "channel_handle", values[:2]...)
	}
	return r
}

// gathered makes an attribute of stablehlo, whose parameters are the named attributes in order.
func gathered(to, mnemonic string, names ...string) rule {
	r := rule{to: to, convert: func(ctx *ir.Context, values []ir.Attribute) (_ ir.Attribute, err error) {
		for i, value := range values {
			if _, isList := value.(*ir.DenseAttr); isList {
				values[i], err = denseArray(value)
			}
			if err != nil {
				return nil, err
			}
		}
		return newAttr(ctx, mnemonic, values...)
	}}
	for _, name := range names {
		r.from = append(r.from, versionedAttr{name: name})
	}
	return r
}

// is tests for an integer, or a boolean or an enum with that number.
func is(n int64) func(ir.Attribute) bool {
	return func(a ir.Attribute) bool {
		if holder, ok := a.(ir.Parametric); ok && len(ir.ParamsOf(holder)) == 1 {
			a = ir.ParamsOf(holder)[0]
		}
		integer, ok := a.(*ir.IntegerAttr)
		return ok && integer.Int64() == n
	}
}

func isZero(a ir.Attribute) bool { return is(0)(a) }

func allAre(n int64) func(ir.Attribute) bool {
	return func(a ir.Attribute) bool {
		dense, ok := a.(*ir.DenseAttr)
		return ok && dense.IsSplat() && is(n)(dense.At(0))
	}
}

func allAreDefault(a ir.Attribute) bool {
	array, ok := a.(*ir.ArrayAttr)
	return ok && !slices.ContainsFunc(array.Elements(), func(precision ir.Attribute) bool { return !isZero(precision) })
}

func isEmpty(a ir.Attribute) bool {
	switch a := a.(type) {
	case *ir.StringAttr:
		return a.Value() == ""
	case *ir.ArrayAttr:
		return len(a.Elements()) == 0
	case *ir.DictAttr:
		return len(a.Entries()) == 0
	case *ir.DenseAttr:
		return a.Len() == 0
	}
	return false
}

func isNone(a ir.Attribute) bool { return impl.TypeIn[*ir.NoneType](a) != nil }

// isDefaultAccuracy goes by the mode, which is the last parameter. That mode has no tolerances.
func isDefaultAccuracy(a ir.Attribute) bool {
	accuracy, ok := a.(ir.Parametric)
	return ok && ir.DefOf(accuracy).Mnemonic == "result_accuracy" && isZero(ir.ParamsOf(accuracy)[3])
}
