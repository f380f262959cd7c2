package bytecode

// This file holds the encodings that MLIR gives the llvm dialect's debug information.
// They are here, and go by name, so that the dialect need not link this package.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// llvmAttr is an attribute whose first parameters are stored, in the order of the spec.
type llvmAttr struct {
	mnemonic string
	stored   int
}

// llvmAttrs is in the order of the codes.
var llvmAttrs = [...]llvmAttr{
	{"di_basic_type", 4}, {"di_compile_unit", 7}, {"di_composite_type", 16}, {"di_derived_type", 8},
	{"di_expression_elem", 2}, {"di_expression", 1}, {"di_file", 2}, {"di_global_variable", 9},
	{"di_global_variable_expression", 2}, {"di_imported_entity", 7}, {"di_label", 4}, {"di_lexical_block", 4},
	{"di_lexical_block_file", 3}, {"di_local_variable", 8}, {"di_namespace", 3}, {"di_subprogram", 14},
	{"di_subrange", 4}, {"di_subroutine_type", 2}, {"loop_annotation", 15},
}

func llvmEncoding(ctx *ir.Context) *Encoding {
	var forms [len(llvmAttrs)]func() []form
	for code, attr := range llvmAttrs {
		forms[code] = sync.OnceValue(func() (forms []form) {
			for _, param := range paramsOf(ctx, "llvm."+attr.mnemonic) {
				forms = append(forms, llvmForm(ctx, param))
			}
			return forms
		})
	}
	read := func(d *Decoder) ir.Attribute {
		code := d.Uint()
		if code >= uint64(len(llvmAttrs)) {
			d.Fail("in MLIR 22 the dialect has no attribute with the code %d", code)
		}
		params := make([]ir.Attribute, len(forms[code]()))
		for i, form := range forms[code]()[:llvmAttrs[code].stored] {
			params[i] = form.read(d)
		}
		return impl.Instantiate(ctx, "llvm."+llvmAttrs[code].mnemonic, false, params...).(ir.Attribute)
	}
	write := func(e *Encoder, a ir.Attribute) bool {
		p, ok := a.(ir.Parametric)
		code := slices.IndexFunc(llvmAttrs[:], func(attr llvmAttr) bool { return ok && attr.mnemonic == ir.DefOf(p).Mnemonic })
		if code < 0 {
			return false
		}
		e.count(code)
		for i, param := range ir.ParamsOf(p) {
			isStored := i < llvmAttrs[code].stored
			if isStored && !forms[code]()[i].write(e, param) || !isStored && param != nil {
				return false // as text, nothing is lost
			}
		}
		return true
	}
	return &Encoding{Dialect: "llvm", ReadAttr: read, WriteAttr: write}
}

func llvmForm(ctx *ir.Context, param table.Attr) form {
	codec := param.Codec
	isNumber := codec.Kind == table.EnumValue || codec.Kind == table.BareValue && codec.Name != "i1" && codec.Name != "none"
	switch {
	case codec.Kind == table.ListValue && codec.Element.Kind == table.BareValue:
		return flaggedList(integerForm(ctx, codec.Element.Name, false))
	case codec.Kind == table.ListValue:
		return flaggedList(form{presentAttr, optionalForm().write})
	case param.Name == "dwarfAddressSpace":
		return flaggedNumber(ctx, codec.Name)
	case isNumber && param.Optional:
		return absentIfZero(integerForm(ctx, codec.Name, false))
	case isNumber:
		return integerForm(ctx, codec.Name, false)
	case param.Optional:
		return optionalForm()
	case codec.Kind != table.BareValue:
		return requiredForm()
	case codec.Name == "i1":
		return boolForm
	}
	return stringForm
}

// presentAttr reads an item of a list, which is stored as if it were optional.
func presentAttr(d *Decoder) ir.Attribute {
	a := d.OptionalAttr()
	if a == nil {
		d.Fail("an item of the list is absent")
	}
	return a
}

// flaggedList has a flag in front, and is absent if it is empty.
func flaggedList(element form) form {
	list := listForm(element, false)
	return form{
		func(d *Decoder) ir.Attribute {
			if !d.Bool() {
				return nil
			}
			return list.read(d)
		},
		func(e *Encoder, a ir.Attribute) bool {
			e.Bool(a != nil)
			return a == nil || list.write(e, a)
		},
	}
}

// flaggedNumber is an integer of 32 bits whose varint says in its low bit whether it is present.
func flaggedNumber(ctx *ir.Context, typeName string) form {
	return form{
		func(d *Decoder) ir.Attribute {
			v, present := d.flagged()
			if v != uint64(uint32(v)) {
				d.Fail("%d is too large for %s", v, typeName)
			}
			return impl.Unless(!present, impl.IntAttr(ctx, typeName, v))
		},
		func(e *Encoder, a ir.Attribute) bool {
			e.flagged(impl.Int[uint64](a), a != nil)
			return true
		},
	}
}

func absentIfZero(number form) form {
	return form{
		func(d *Decoder) ir.Attribute {
			a := number.read(d)
			return impl.Unless(impl.Int[uint64](a) == 0, a)
		},
		func(e *Encoder, a ir.Attribute) bool {
			if a == nil {
				e.Uint(0)
				return true
			}
			return impl.Int[uint64](a) != 0 && number.write(e, a)
		},
	}
}
