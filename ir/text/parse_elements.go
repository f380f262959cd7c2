package text

// This file reads dense, sparse and resource elements.

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/wellformed"
)

// tensorLiteral is nested elements whose type comes after them. They are read
// twice, for their shape and then for their values, which keeps no tokens.
type tensorLiteral struct {
	first token
	shape []int64 // nil for a single element
}

func (p *Parser) tensorLiteral() tensorLiteral {
	first := p.tok
	return tensorLiteral{first, p.nestedElements(func() {
		switch {
		case p.tok.kind == String:
			p.advance()
		case p.Accept("("):
			p.literal()
			p.Expect(",")
			p.literal()
			p.Expect(")")
		default:
			p.literal()
		}
	})}
}

// nestedElements calls element for each one, and returns their shape.
func (p *Parser) nestedElements(element func()) []int64 {
	if !p.At("[") {
		element()
		return nil
	}
	p.enter()
	defer p.leave()
	var count int64
	var inner []int64
	p.List("[", "]", func() {
		pos, shape := p.Pos(), p.nestedElements(element)
		count++
		if count == 1 {
			inner = shape
		} else if !slices.Equal(shape, inner) {
			p.FailAt(pos, "the rows of the constant have different shapes")
		}
	})
	return append([]int64{count}, inner...)
}

// elementsType reads ": type" unless t gives the type, and checks its shape.
func (p *Parser) elementsType(pos Pos, t ir.Type) ir.ShapedType {
	if t == nil {
		p.Expect(":")
		t = p.Type()
	}
	shaped, ok := t.(ir.ShapedType)
	if ok {
		_, ok = shaped.NumElements()
	}
	if !ok {
		p.FailAt(pos, "the type of a constant's elements must have a static shape, unlike %v", t)
	}
	return shaped
}

// elementsOf gives a literal its type. A zero literal has no elements.
func (p *Parser) elementsOf(pos Pos, l tensorLiteral, t ir.ShapedType) ir.ElementsAttr {
	if l.shape != nil && !slices.Equal(l.shape, t.Shape()) {
		p.FailAt(pos, "the elements have the shape %v, but the type is %v", l.shape, t)
	}
	if count, _ := t.NumElements(); l.first.text == "" && count != 0 {
		p.FailAt(pos, "no elements are given for %v", t)
	}
	reread := func(element func()) {
		if resume := p.tok; l.first.text != "" {
			p.tok = l.first
			p.nestedElements(element)
			p.tok = resume
		}
	}
	scalar := t.Element()
	pair, isComplex := scalar.(*ir.ComplexType)
	if isComplex {
		scalar = pair.Element()
	}
	if !wellformed.Number(scalar) {
		var values []string
		reread(func() { values = append(values, strings.Clone(p.Quoted())) })
		return ir.NewDenseStringAttr(t, values...)
	}
	var data []byte
	number := func() { data = p.appendNumber(data, scalar) }
	switch {
	case l.first.kind == String:
		dense, err := wellformed.Dense(t, string(p.hexData(l.first)))
		p.Check(l.first.pos, err)
		return dense
	case isComplex:
		reread(func() {
			p.Expect("(")
			number()
			p.Expect(",")
			number()
			p.Expect(")")
		})
	default:
		reread(number)
	}
	dense, err := ir.DenseFromBytes(t, data)
	p.Check(pos, err)
	return dense
}

// appendNumber reads one number of dense data.
func (p *Parser) appendNumber(data []byte, t ir.Type) []byte {
	// Very wide types would let a few bytes of text stand for gigabytes.
	const allowance = 64 << 20
	size := ir.ScalarSize(t)
	if size > 16 {
		p.onlyOnce()
		p.wideBytes += size
		if p.wideBytes > allowance+8*len(p.src) {
			p.Fail("the constants need more than %d MB for elements as wide as %v", allowance>>20, t)
		}
	}
	return p.bitsOf(p.literal(), t).AppendBytes(data, size)
}

func (p *Parser) hexData(s token) []byte {
	digits, prefixed := strings.CutPrefix(s.text[1:len(s.text)-1], "0x")
	data := make([]byte, 0, len(digits)/2)
	var err error
	for ; digits != "" && err == nil; digits = digits[min(len(digits), 32):] {
		data, err = hex.AppendDecode(data, []byte(digits[:min(len(digits), 32)]))
	}
	if !prefixed || err != nil {
		p.FailAt(s.pos, "expected a string of hexadecimal bytes that starts with 0x")
	}
	return data
}

func (p *Parser) denseAttr(t ir.Type) ir.Attribute {
	pos := p.Pos()
	p.Expect("dense", "<")
	var l tensorLiteral
	if !p.At(">") {
		l = p.tensorLiteral()
	}
	p.Expect(">")
	return p.elementsOf(pos, l, p.elementsType(pos, t))
}

func (p *Parser) denseResourceAttr(t ir.Type) ir.Attribute {
	p.Expect("dense_resource", "<")
	resource := p.resource(p.Name())
	p.Expect(">")
	if t == nil {
		p.Expect(":")
		t = p.Type()
	}
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		p.Fail("a dense_resource needs a shaped type, not %v", t)
	}
	return ir.NewDenseResourceAttr(shaped, resource)
}

func (p *Parser) sparseAttr(t ir.Type) ir.Attribute {
	pos := p.Pos()
	p.Expect("sparse", "<")
	var indexText, valueText tensorLiteral
	if !p.At(">") {
		indexText = p.tensorLiteral()
		p.Expect(",")
		valueText = p.tensorLiteral()
	}
	p.Expect(">")
	shaped := p.elementsType(pos, t)
	rank := int64(len(shaped.Shape()))
	indexShape, valueShape := indexText.shape, valueText.shape
	if indexShape == nil {
		indexShape = []int64{int64(min(len(indexText.first.text), 1)), rank}
	}
	if valueShape == nil {
		valueShape = indexShape[:1]
	}
	fits := len(indexShape) == 2 && indexShape[1] == rank || len(indexShape) == 1 && rank == 1
	if !fits || !slices.Equal(valueShape, indexShape[:1]) || indexText.first.kind == String {
		p.FailAt(pos, "a sparse constant of type %v needs one index of %d numbers for each value", shaped, rank)
	}
	indices := p.elementsOf(pos, indexText, ir.NewTensorType(p.ctx.I(64), indexShape...)).(*ir.DenseAttr)
	p.Check(pos, wellformed.SparseIndices(shaped, indices))
	return ir.NewSparseAttr(shaped, indices, p.elementsOf(pos, valueText, ir.NewTensorType(shaped.Element(), valueShape...)))
}

func (p *Parser) denseArrayAttr() ir.Attribute {
	p.Expect("array", "<")
	element := p.elementType("dense array", wellformed.ArrayElement)
	var data []byte
	if !p.At(">") {
		p.Expect(":")
		p.Commas(func() { data = p.appendArrayElement(data, element) })
	}
	p.Expect(">")
	return ir.DenseArrayFromBytes(element, data)
}

func (p *Parser) appendArrayElement(data []byte, element ir.Type) []byte {
	if width, _ := ir.BitWidth(element); width == 1 && p.tok.kind != Keyword {
		p.Expected("true or false")
	}
	return p.appendNumber(data, element)
}

// ArrayElements reads the numbers of a dense array in the given brackets.
func (p *Parser) ArrayElements(open, end string, element ir.Type) *ir.DenseArrayAttr {
	var data []byte
	p.List(open, end, func() { data = p.appendNumber(data, element) })
	return ir.DenseArrayFromBytes(element, data)
}
