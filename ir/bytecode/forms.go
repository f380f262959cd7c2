package bytecode

// This file holds the ways in which one attribute of an op, or one parameter of an attribute, is stored.

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
)

// form reads and writes a value, which may be nil. write reports false for one that the form cannot hold.
type form struct {
	read  func(*Decoder) ir.Attribute
	write func(*Encoder, ir.Attribute) bool
}

func requiredForm() form {
	return form{(*Decoder).Attr, func(e *Encoder, a ir.Attribute) bool {
		if a != nil {
			e.Attr(a)
		}
		return a != nil
	}}
}

func optionalForm() form {
	return form{(*Decoder).OptionalAttr, func(e *Encoder, a ir.Attribute) bool {
		e.OptionalAttr(a)
		return true
	}}
}

var boolForm = form{
	func(d *Decoder) ir.Attribute { return ir.NewBoolAttr(d.Context(), d.Bool()) },
	func(e *Encoder, a ir.Attribute) bool {
		e.Bool(impl.Bool(a))
		return ir.IsI(ir.TypeOf(a), 1)
	},
}

var stringForm = form{
	func(d *Decoder) ir.Attribute { return ir.NewStringAttr(d.Context(), d.Text()) },
	func(e *Encoder, a ir.Attribute) bool {
		s, ok := a.(*ir.StringAttr)
		e.Text(impl.String(a))
		return ok && s.Type() == s.Context().None()
	},
}

// unitForm is a flag that is a unit attribute if set, and else false or absent.
func unitForm(mayBeAbsent bool) form {
	return form{
		func(d *Decoder) ir.Attribute {
			if d.Bool() {
				return ir.NewUnitAttr(d.Context())
			}
			return impl.Unless(mayBeAbsent, ir.NewBoolAttr(d.Context(), false))
		},
		func(e *Encoder, a ir.Attribute) bool {
			_, isUnit := a.(*ir.UnitAttr)
			e.Bool(impl.Bool(a))
			return a == nil || isUnit || ir.IsI(ir.TypeOf(a), 1)
		},
	}
}

// integerForm is a varint, to which a signed number is extended by its sign.
func integerForm(ctx *ir.Context, typeName string, signed bool) form {
	t := ir.TypeOf(impl.IntAttr(ctx, typeName, int64(0)))
	width, _ := ir.BitWidth(t)
	return form{
		func(d *Decoder) ir.Attribute {
			v := d.Uint()
			narrow := num.NewUint(width, v)
			if narrow.Resize(64, signed).Uint64() != v {
				d.Fail("%d is too large for %v", v, t)
			}
			return ir.NewWideIntegerAttr(t, narrow)
		},
		func(e *Encoder, a ir.Attribute) bool {
			n, ok := a.(*ir.IntegerAttr)
			if ok {
				e.Uint(n.Value().Resize(64, signed).Uint64())
			}
			return ok && n.Type() == t
		},
	}
}

// enumForm is the number of a case, whether the spec holds that as an integer or by name.
func enumForm(ctx *ir.Context, codec table.Codec) form {
	if codec.Kind != table.StrippedValue {
		return integerForm(ctx, codec.Name, false)
	}
	number := integerForm(ctx, paramsOf(ctx, codec.Name)[0].Codec.Name, false)
	return form{
		func(d *Decoder) ir.Attribute {
			return impl.Instantiate(ctx, codec.Name, false, number.read(d)).(ir.Attribute)
		},
		func(e *Encoder, a ir.Attribute) bool {
			holder, ok := a.(ir.Parametric)
			return ok && len(ir.ParamsOf(holder)) == 1 && number.write(e, ir.ParamsOf(holder)[0])
		},
	}
}

// paramsOf returns the parameters of the attribute with a full name.
func paramsOf(ctx *ir.Context, name string) []table.Attr {
	prefix, mnemonic, _ := strings.Cut(name, ".")
	for _, dialect := range []*ir.Dialect{ctx.Dialect(prefix), ctx.HiddenDialect(prefix)} {
		for _, attr := range impl.TablesOf(dialect).Attrs {
			if attr.Mnemonic == mnemonic {
				return attr.Params
			}
		}
	}
	return nil
}

// listForm is an array attribute. One of at most one element has a flag in place of its length.
func listForm(element form, atMostOne bool) form {
	return form{
		func(d *Decoder) ir.Attribute {
			switch {
			case !atMostOne:
				return ir.NewArrayAttr(d.Context(), ReadList(d, func() ir.Attribute { return element.read(d) })...)
			case d.Bool():
				return ir.NewArrayAttr(d.Context(), element.read(d))
			}
			return ir.NewArrayAttr(d.Context())
		},
		func(e *Encoder, a ir.Attribute) bool {
			array, fits := a.(*ir.ArrayAttr)
			items := array.Elements()
			fits = (fits || a == nil) && (!atMostOne || len(items) <= 1)
			if atMostOne {
				e.Bool(len(items) > 0)
			} else {
				e.count(len(items))
			}
			for _, item := range items {
				fits = fits && element.write(e, item)
			}
			return fits
		},
	}
}

// propertyForm returns the form that a spec names by its key 'property'.
func propertyForm(ctx *ir.Context, attr table.Attr, name string) form {
	switch outer, inner, _ := strings.Cut(strings.TrimSuffix(name, ")"), "("); outer {
	case "unit":
		return unitForm(attr.Optional)
	case "bool":
		return boolForm
	case "string":
		return stringForm
	case "i8", "i16", "i32", "i64":
		return integerForm(ctx, name, true)
	case "enum":
		return enumForm(ctx, attr.Codec)
	case "Optional", "List":
		return listForm(propertyForm(ctx, attr, inner), outer == "Optional")
	}
	const lacking = "the property '%s' has an encoding of its dialect's own, and no bytecode.Encoding here has it"
	return form{
		func(d *Decoder) ir.Attribute { d.Fail(lacking, attr.Name); return nil },
		func(e *Encoder, _ ir.Attribute) bool { e.Fail(lacking, attr.Name); return false },
	}
}

// sizesForm is an array<i32> of a known length: either all its numbers, or those
// that are not zero, each with its index in its low bits.
func sizesForm(ctx *ir.Context, length int) form {
	i32 := ctx.I(32)
	return form{
		func(d *Decoder) ir.Attribute {
			data := make([]byte, 4*length)
			count, isSparse := d.flagged()
			var indexBits uint64
			if isSparse && count > 0 {
				indexBits = min(d.Uint(), 63)
			}
			for i := range uint64(d.fitting(count)) {
				index, size := i, d.Uint()
				if isSparse {
					index, size = size&(1<<indexBits-1), size>>indexBits
				}
				if index >= uint64(length) || size > math.MaxInt32 {
					d.Fail("segment #%d of %d cannot have the size %d", index, length, size)
				}
				binary.LittleEndian.PutUint32(data[4*index:], uint32(size))
			}
			return ir.DenseArrayFromBytes(i32, data)
		},
		func(e *Encoder, a ir.Attribute) bool {
			sizes, ok := a.(*ir.DenseArrayAttr)
			if !ok || sizes.Element() != i32 || sizes.Len() != length {
				return false
			}
			e.flagged(uint64(length), false)
			for i := range length {
				e.Uint(sizes.Bits(i).Uint64())
			}
			return true
		},
	}
}
