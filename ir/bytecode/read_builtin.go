package bytecode

// This file reads the builtin types, attributes and locations.

import (
	"math"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/wellformed"
)

func (d *Decoder) builtin(isType bool) decoded {
	code := d.Uint()
	if isType {
		return decoded{entity: d.builtinType(code)}
	}
	loc, isLoc := d.builtinLocation(code)
	if isLoc {
		return decoded{loc: loc}
	}
	return decoded{entity: d.builtinAttr(code)}
}

func (d *Decoder) filePoint() ir.Location {
	file := d.fileName()
	line := d.coordinate()
	return file.At(line, d.coordinate())
}

func (d *Decoder) coordinate() int {
	n := d.Uint()
	if n > math.MaxUint32 {
		d.Fail("%d is too large for a line or a column", n)
	}
	return int(min(n, math.MaxInt))
}

func (d *Decoder) builtinLocation(code uint64) (_ ir.Location, isLoc bool) {
	ctx := d.r.ctx
	switch code {
	case unknownLocCode:
		return ir.Location{}, true
	case filePointCode:
		return d.filePoint(), true
	case nameLocCode:
		name := d.name()
		return ir.NameLoc(ctx, name, d.location()), true
	case callSiteCode:
		callee := d.location()
		return ir.CallSiteLoc(ctx, callee, d.location()), true
	case fusedCode, fusedWithMetadataCode:
		parts := ReadList(d, d.location)
		var metadata ir.Attribute
		if code == fusedWithMetadataCode {
			metadata = d.Attr()
		}
		for _, part := range parts {
			if part.Kind() == ir.FusedLocation && part.Metadata() == metadata {
				d.spend(entrySize * len(part.Children())) // which take its place
			}
		}
		return ir.FusedLoc(ctx, metadata, parts...), true
	case fileRangeCode:
		return d.fileRange(), true
	}
	return ir.Location{}, false
}

// entrySize is roughly what an item of a list costs, when it is copied.
const entrySize = 16

func (d *Decoder) fileRange() ir.Location {
	file, n := d.name(), ReadList(d, d.coordinate)
	switch len(n) {
	case 0, 1, 2:
		n = append(n, 0, 0)
		return ir.FileLoc(d.r.ctx, file, n[0], n[1])
	case 3:
		return ir.RangeLoc(d.r.ctx, file, n[0], n[1], n[0], n[2])
	case 4:
	default:
		d.Fail("a range in a file cannot have %d numbers", len(n))
	}
	return ir.RangeLoc(d.r.ctx, file, n[0], n[1], n[2], n[3])
}

func (d *Decoder) builtinAttr(code uint64) ir.Attribute {
	ctx := d.r.ctx
	switch code {
	case arrayCode:
		return ir.NewArrayAttr(ctx, ReadList(d, d.Attr)...)
	case dictCode:
		return d.Dict()
	case stringCode:
		return ir.NewStringAttr(ctx, d.Text())
	case typedStringCode:
		value := d.Text()
		return ir.NewTypedStringAttr(d.Type(), value)
	case flatSymbolCode:
		return ir.NewSymbolRefAttr(ctx, d.name())
	case symbolCode:
		root := d.name()
		return ir.NewSymbolRefAttr(ctx, root, ReadList(d, d.flatSymbol)...)
	case typeAttrCode:
		return ir.NewTypeAttr(d.Type())
	case unitCode:
		return ir.NewUnitAttr(ctx)
	case integerAttrCode, floatAttrCode:
		t := d.Type()
		if _, isFloat := t.(*ir.FloatType); isFloat != (code == floatAttrCode) {
			d.Fail("this kind of number cannot have the type %v", t)
		}
		return d.Number(t)
	case denseResourceCode:
		return d.denseResource()
	case denseArrayCode:
		return d.denseArray()
	case denseCode:
		t := d.Type()
		return d.Dense(t, d.Blob())
	case denseStringCode:
		return d.denseStrings()
	case sparseCode:
		return d.sparse()
	case distinctCode:
		return ir.NewDistinctAttr(d.Attr())
	}
	d.Fail("the builtin dialect of MLIR 22 has no attribute with the code %d", code)
	return nil
}

func (d *Decoder) flatSymbol() string {
	symbol := attrAs[*ir.SymbolRefAttr](d, "a symbol")
	if len(symbol.Nested()) > 0 {
		d.Fail("expected a symbol without '::', found %v", symbol)
	}
	d.spend(len(symbol.Root()))
	return symbol.Root()
}

func (d *Decoder) denseResource() ir.Attribute {
	t := d.Type()
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		d.Fail("a dense_resource needs a shaped type, not %v", t)
	}
	return ir.NewDenseResourceAttr(shaped, d.r.resources[d.within(d.Uint(), len(d.r.resources), "resource")])
}

func (d *Decoder) denseArray() ir.Attribute {
	element := d.element("dense array", wellformed.ArrayElement)
	count := d.Uint()
	data, size := d.Blob(), ir.ScalarSize(element)
	if len(data)%size != 0 || uint64(len(data)/size) != count {
		d.Fail("%d bytes are not %d elements of %v", len(data), count, element)
	}
	if width, _ := ir.BitWidth(element); width == 1 && strings.Trim(data, "\x00\x01") != "" {
		d.Fail("an element of the array is neither false nor true")
	}
	return ir.DenseArrayFromBytes(element, []byte(data))
}

func (d *Decoder) denseStrings() ir.Attribute {
	t := d.static(d.Type())
	if _, isComplex := t.Element().(*ir.ComplexType); isComplex || wellformed.Number(t.Element()) {
		d.Fail("%v cannot hold strings", t)
	}
	count, _ := t.NumElements()
	isSplat := d.Uint() != 0
	if isSplat {
		count = 1
	}
	values := make([]string, d.fitting(uint64(count)))
	for i := range values {
		values[i] = strings.Clone(d.Text())
	}
	return ir.NewDenseStringAttr(t, values...)
}

func (d *Decoder) sparse() ir.Attribute {
	t := d.static(d.Type())
	indices := attrAs[*ir.DenseAttr](d, "dense indices")
	values := attrAs[ir.ElementsAttr](d, "dense values")
	_, areNumbers := values.(*ir.DenseAttr)
	_, areStrings := values.(*ir.DenseStringAttr)
	if !areNumbers && !areStrings || values.ShapedType().Element() != t.Element() || !ir.IsI(indices.ShapedType().Element(), 64) {
		d.Fail("a sparse constant of type %v needs dense indices of i64, and dense values of its own element type", t)
	}
	rank, shape := int64(len(t.Shape())), indices.ShapedType().Shape()
	fits := len(shape) == 2 && shape[1] == rank || len(shape) == 1 && rank == 1
	if !fits || !slices.Equal(values.ShapedType().Shape(), shape[:1]) {
		d.Fail("a sparse constant of type %v needs one index of %d numbers for each value", t, rank)
	}
	d.spend(len(indices.Bytes()))
	d.check(wellformed.SparseIndices(t, indices))
	return ir.NewSparseAttr(t, indices, values)
}

func (d *Decoder) builtinType(code uint64) ir.Type {
	ctx := d.r.ctx
	if code >= firstFloatCode && code < complexCode {
		return ctx.Float(codedFloats[code-firstFloatCode])
	}
	switch code {
	case integerCode:
		packed := d.Uint()
		width, signedness := packed>>2, ir.Signedness(packed&3)
		if width > ir.MaxIntegerWidth || signedness > ir.Unsigned {
			d.Fail("there is no integer type of %d bits with the signedness %d", width, signedness)
		}
		return ir.NewIntegerType(ctx, int(width), signedness)
	case indexCode:
		return ctx.Index()
	case noneCode:
		return ctx.None()
	case functionCode:
		inputs := ReadList(d, d.Type)
		return ir.NewFunctionType(ctx, inputs, ReadList(d, d.Type))
	case tupleCode:
		return ir.NewTupleType(ctx, ReadList(d, d.Type)...)
	case complexCode:
		return ir.NewComplexType(d.ComplexElement())
	case tensorCode, tensorWithEncodingCode:
		encoding := d.attrIf(code == tensorWithEncodingCode)
		shape := d.Shape()
		return ir.NewTensorType(d.TensorElement(), shape...).WithEncoding(encoding)
	case unrankedTensorCode:
		return ir.NewUnrankedTensorType(d.TensorElement())
	case memRefCode, memRefWithSpaceCode:
		return d.memRef(d.memorySpace(code == memRefWithSpaceCode))
	case unrankedMemRefCode, unrankedMemRefWithSpaceCode:
		space := d.memorySpace(code == unrankedMemRefWithSpaceCode)
		return ir.NewUnrankedMemRefType(d.MemRefElement(), space)
	case vectorCode, scalableVectorCode:
		return d.vector(code == scalableVectorCode)
	}
	d.Fail("the builtin dialect of MLIR 22 has no type with the code %d", code)
	return nil
}

func (d *Decoder) attrIf(present bool) ir.Attribute {
	if !present {
		return nil
	}
	return d.Attr()
}

func (d *Decoder) memorySpace(present bool) ir.Attribute {
	space := d.attrIf(present)
	if present && !wellformed.MemorySpace(space) {
		d.Fail("%v is not a memory space", space)
	}
	return space
}

func (d *Decoder) memRef(space ir.Attribute) ir.Type {
	shape := d.Shape()
	element := d.MemRefElement()
	layout := d.Attr()
	if rank, isLayout := wellformed.LayoutRank(layout); !isLayout || rank != len(shape) {
		d.Fail("%v is neither an affine map nor strides for %d dimensions", layout, len(shape))
	}
	return ir.NewMemRefType(element, shape, layout, space)
}

func (d *Decoder) vector(isScalable bool) ir.Type {
	var scalable []bool
	if isScalable {
		scalable = ReadList(d, d.Bool)
	}
	shape := d.Shape()
	if slices.ContainsFunc(shape, func(size int64) bool { return size <= 0 }) {
		d.Fail("a vector's dimensions must be static and positive")
	}
	if isScalable && len(scalable) != len(shape) {
		d.Fail("a vector of %d dimensions has %d flags for which are scalable", len(shape), len(scalable))
	}
	return ir.NewScalableVectorType(d.element("vector", wellformed.VectorElement), shape, scalable)
}
