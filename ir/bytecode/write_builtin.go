package bytecode

// This file writes the builtin types, attributes and locations.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

// builtinLocation writes any but a point in a file.
func (e *Encoder) builtinLocation(l ir.Location) {
	switch l.Kind() {
	case ir.UnknownLocation:
		e.Uint(unknownLocCode)
	case ir.FileLocation:
		line, column, endLine, endColumn := l.Span()
		e.Uint(fileRangeCode)
		e.name(l.Name())
		WriteList(e, []int{line, column, endLine, endColumn}, e.count)
	case ir.NameLocation:
		e.Uint(nameLocCode)
		e.name(l.Name())
		e.location(l.Children()[0])
	case ir.CallSiteLocation:
		e.Uint(callSiteCode)
		e.location(l.Children()[0])
		e.location(l.Children()[1])
	case ir.FusedLocation:
		e.Uint(fusedCode + bit(l.Metadata() != nil))
		WriteList(e, l.Children(), e.location)
		if l.Metadata() != nil {
			e.Attr(l.Metadata())
		}
	}
}

// builtinAttr reports false for what is stored as text.
func (e *Encoder) builtinAttr(a ir.Attribute) bool {
	switch a := a.(type) {
	case *ir.ArrayAttr:
		e.Uint(arrayCode)
		WriteList(e, a.Elements(), e.Attr)
	case *ir.DictAttr:
		e.Uint(dictCode)
		WriteList(e, a.Entries(), func(entry ir.NamedAttr) {
			e.name(entry.Name)
			e.Attr(entry.Value)
		})
	case *ir.StringAttr:
		e.Uint(typedStringCode)
		e.Text(a.Value())
		e.Type(a.Type())
	case *ir.SymbolRefAttr:
		e.symbol(a)
	case *ir.TypeAttr:
		e.Uint(typeAttrCode)
		e.Type(a.Value())
	case *ir.UnitAttr:
		e.Uint(unitCode)
	case *ir.IntegerAttr:
		e.Uint(integerAttrCode)
		e.Type(a.Type())
		e.Bits(a.Value())
	case *ir.FloatAttr:
		e.Uint(floatAttrCode)
		e.Type(a.Type())
		e.Bits(a.Value().Bits())
	case *ir.DenseArrayAttr:
		e.Uint(denseArrayCode)
		e.Type(a.Element())
		e.count(a.Len())
		e.Blob(a.Bytes())
	case *ir.DistinctAttr:
		if !e.w.codesDistinct() {
			return false
		}
		e.Uint(distinctCode)
		e.Attr(a.Referenced())
	default:
		return e.elements(a)
	}
	return true
}

func (e *Encoder) symbol(a *ir.SymbolRefAttr) {
	isNested := len(a.Nested()) > 0
	e.Uint(flatSymbolCode + bit(isNested))
	e.name(a.Root())
	if isNested {
		WriteList(e, a.Nested(), func(name string) { e.Attr(ir.NewSymbolRefAttr(a.Context(), name)) })
	}
}

func (e *Encoder) elements(a ir.Attribute) bool {
	switch a := a.(type) {
	case *ir.DenseAttr:
		e.Uint(denseCode)
		e.Type(a.Type())
		e.Blob(rawData(a))
	case *ir.DenseStringAttr:
		return e.denseStrings(a)
	case *ir.DenseResourceAttr:
		e.Uint(denseResourceCode)
		e.Type(a.Type())
		e.Uint(e.w.resourceHandle(a.Resource()))
	case *ir.SparseAttr:
		e.Uint(sparseCode)
		e.Type(a.Type())
		e.Attr(a.Indices())
		e.Attr(a.Values())
	default:
		return false
	}
	return true
}

// rawData returns a constant as MLIR stores it, which is with a bit for each boolean.
func rawData(a *ir.DenseAttr) string {
	data := a.Bytes()
	width, isNumber := ir.BitWidth(a.ShapedType().Element())
	switch {
	case isNumber && width == 0:
		return ""
	case width != 1:
		return data
	case a.IsSplat():
		return string([]byte{-(data[0] & 1)})
	}
	packed := make([]byte, (len(data)+7)/8)
	for i := range len(data) {
		packed[i/8] |= data[i] & 1 << (i % 8)
	}
	return string(packed)
}

func (e *Encoder) denseStrings(a *ir.DenseStringAttr) bool {
	count := a.Len()
	if count == 0 {
		return false
	}
	isSplat := ir.NewDenseStringAttr(a.ShapedType(), a.At(0)) == a
	if isSplat {
		count = 1
	}
	e.Uint(denseStringCode)
	e.Type(a.Type())
	e.Uint(bit(isSplat))
	for i := range int(count) {
		e.Text(a.At(i))
	}
	return true
}

// builtinType reports false for what is stored as text.
func (e *Encoder) builtinType(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType:
		e.Uint(integerCode)
		e.Uint(uint64(t.Width())<<2 | uint64(t.Signedness()))
	case *ir.IndexType:
		e.Uint(indexCode)
	case *ir.NoneType:
		e.Uint(noneCode)
	case *ir.FloatType:
		index := slices.Index(codedFloats[:], t.Format())
		e.count(firstFloatCode + index)
		return index >= 0
	case *ir.FunctionType:
		e.Uint(functionCode)
		WriteList(e, t.Inputs(), e.Type)
		WriteList(e, t.Results(), e.Type)
	case *ir.TupleType:
		e.Uint(tupleCode)
		WriteList(e, t.Types(), e.Type)
	case *ir.ComplexType:
		e.Uint(complexCode)
		e.Type(t.Element())
	case *ir.VectorType:
		e.Uint(vectorCode + bit(t.IsScalable()))
		if t.IsScalable() {
			WriteList(e, t.ScalableDims(), e.Bool)
		}
		e.shapeAndElement(t)
	case *ir.TensorType:
		e.codeAndAttr(t, tensorCode, unrankedTensorCode, t.Encoding())
		e.shapeAndElement(t)
	case *ir.MemRefType:
		e.codeAndAttr(t, memRefCode, unrankedMemRefCode, t.MemorySpace())
		e.shapeAndElement(t)
		if t.HasRank() {
			e.Attr(layoutOrIdentity(t))
		}
	default:
		return false
	}
	return true
}

// codeAndAttr relies on the code of a type with the attribute being one more than that without.
func (e *Encoder) codeAndAttr(t ir.ShapedType, ranked, unranked uint64, a ir.Attribute) {
	code := unranked
	if t.HasRank() {
		code = ranked
	}
	e.Uint(code + bit(a != nil))
	if a != nil {
		e.Attr(a)
	}
}

func (e *Encoder) shapeAndElement(t ir.ShapedType) {
	if t.HasRank() {
		WriteList(e, t.Shape(), e.Int)
	}
	e.Type(t.Element())
}

func layoutOrIdentity(t *ir.MemRefType) ir.Attribute {
	if t.Layout() != nil {
		return t.Layout()
	}
	dims := make([]*affine.Expr, len(t.Shape()))
	for i := range dims {
		dims[i] = affine.Dim(i)
	}
	return ir.NewAffineMapAttr(t.Context(), len(dims), 0, dims...)
}
