package llvm

// This file holds shorthands for the ops that most programs are built from.

import (
	"github.com/opgen/opgen/ir"
)

// Define builds a function with a body. body gets a builder at the entry block
// and the arguments, and returns the value to return, or nil for void. The
// return goes wherever body leaves the builder.
func Define(b *ir.Builder, loc ir.Location, name string, t *FunctionType, body func(b *ir.Builder, args []*ir.Value) *ir.Value) FuncOp {
	f := NewFuncOp(b, loc, name, t)
	entry, inside := b.NewBlock(f.Body(), t.Inputs()...)
	ret := NewReturnBuilder(inside, loc)
	if v := body(inside, entry.Args()); v != nil {
		ret = ret.Arg(v)
	}
	ret.Build()
	return f
}

// DefineString builds a private constant that holds s and a final zero byte, as C expects.
func DefineString(b *ir.Builder, loc ir.Location, name, s string) GlobalOp {
	value := ir.NewStringAttr(b.Context(), s+"\x00")
	return NewGlobalBuilder(b, loc).SymName(name).Linkage(LinkagePrivate).GlobalType(stringType(value)).
		Constant(true).UnnamedAddr(UnnamedAddrGlobal).Value(value).Build()
}

// Call builds a call to f, with its calling convention and, if it is variadic, its type.
func Call(b *ir.Builder, loc ir.Location, f FuncOp, args ...*ir.Value) CallOp {
	t := f.FunctionType()
	call := NewCallBuilder(b, loc).CalleeOperands(args...).Callee(f.SymName()).CConv(f.CConv())
	if t.Variadic() {
		call = call.VarCalleeType(t)
	}
	if len(t.Results()) > 0 {
		call = call.Result(t.Result())
	}
	return call.Build()
}

// Int builds a constant of the integer type t, to which v is wrapped.
func Int(b *ir.Builder, loc ir.Location, t *ir.IntegerType, v int64) *ir.Value {
	return NewConstantOp(b, loc, ir.NewIntegerAttr(t, v), t).Result()
}

// AddressOf builds the address of a global, in the global's address space.
func AddressOf(b *ir.Builder, loc ir.Location, g GlobalOp) *ir.Value {
	return NewAddressOfOp(b, loc, g.SymName(), g.addressType()).Result()
}

// GEP builds the address that the indices reach from base, which points to
// elements of type element. Make the indices with At and AtValue.
func GEP(b *ir.Builder, loc ir.Location, element ir.Type, base *ir.Value, indices ...GEPIndex) *ir.Value {
	var dynamic []*ir.Value
	raw, result := make([]int32, len(indices)), base.Type()
	for i, index := range indices {
		raw[i] = index.Constant
		if index.Value == nil {
			continue
		}
		raw[i], dynamic = DynamicIndex, append(dynamic, index.Value)
		if lanes, ok := index.Value.Type().(*ir.VectorType); ok {
			result = lanes.WithElement(ir.ElementType(result))
		}
	}
	return NewGEPOp(b, loc, base, dynamic, raw, element, result).Result()
}
