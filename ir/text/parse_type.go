package text

// This file reads the builtin types.

import (
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/wellformed"
	"github.com/opgen/opgen/ir/num"
)

// AtType reports whether a type comes next.
func (p *Parser) AtType() bool {
	switch p.tok.text {
	case "(", "tensor", "vector", "memref", "complex", "tuple":
		return true
	}
	return p.tok.kind == TypeName || p.keywordType() != nil
}

// keywordType returns the type that the next token spells by itself, or nil.
func (p *Parser) keywordType() ir.Type {
	name := p.tok.text
	if p.tok.kind != Keyword {
		return nil
	}
	if t := p.keywordTypes.find(name); t != nil {
		return t
	}
	var t ir.Type
	prefix, digits, _ := strings.Cut(name, "i")
	format, isFloat := num.FormatNamed(name)
	switch {
	case isFloat:
		t = p.ctx.Float(format)
	case name == "index":
		t = p.ctx.Index()
	case name == "none":
		t = p.ctx.None()
	case digits == "" || strings.Trim(digits, "0123456789") != "" || prefix != "" && prefix != "s" && prefix != "u":
		return nil
	default:
		width, err := strconv.Atoi(digits)
		if err != nil || width > ir.MaxIntegerWidth {
			p.Fail("an integer type may have at most %d bits", ir.MaxIntegerWidth)
		}
		t = ir.NewIntegerType(p.ctx, width, map[string]ir.Signedness{"s": ir.Signed, "u": ir.Unsigned}[prefix])
	}
	p.keywordTypes.add(name, t)
	return t
}

// Type reads a type.
func (p *Parser) Type() ir.Type {
	if p.At("(") {
		return p.FunctionType()
	}
	return p.nonFunctionType()
}

func (p *Parser) nonFunctionType() ir.Type {
	if t := p.keywordType(); t != nil {
		p.advance()
		return t
	}
	p.enter()
	defer p.leave()
	switch {
	case p.tok.kind == TypeName:
		return p.dialectType()
	case p.At("tensor") || p.At("vector") || p.At("memref"):
		return p.remembered("", p.tok.end(), p.shapedType).(ir.Type)
	case p.Accept("complex"):
		p.Expect("<")
		element := p.elementType("complex", wellformed.ComplexElement)
		p.Expect(">")
		return ir.NewComplexType(element)
	case p.Accept("tuple"):
		return ir.NewTupleType(p.ctx, p.appendTypeList(nil, "<", ">")...)
	}
	p.Expected("a type")
	return nil
}

func (p *Parser) shapedType() ir.Entity {
	switch p.advance().text {
	case "tensor":
		return p.tensorType()
	case "vector":
		return p.vectorType()
	}
	return p.memRefType()
}

// Types reads one or more types, separated by commas.
func (p *Parser) Types() (types []ir.Type) {
	p.Commas(func() { types = append(types, p.Type()) })
	return types
}

func (p *Parser) appendTypeList(types []ir.Type, open, end string) []ir.Type {
	p.List(open, end, func() { types = append(types, p.Type()) })
	return types
}

// ResultTypes reads what follows an arrow: one type, or a list in parentheses.
func (p *Parser) ResultTypes() []ir.Type { return p.appendResultTypes(nil) }

func (p *Parser) appendResultTypes(types []ir.Type) []ir.Type {
	if p.At("(") {
		return p.appendTypeList(types, "(", ")")
	}
	return append(types, p.nonFunctionType())
}

// FunctionType reads (inputs) -> results, or an alias of such a type.
func (p *Parser) FunctionType() *ir.FunctionType {
	if !p.At("(") {
		pos := p.Pos()
		t, ok := p.nonFunctionType().(*ir.FunctionType)
		if !ok {
			p.FailAt(pos, "expected a function type such as (i32) -> i32")
		}
		return t
	}
	p.enter()
	defer p.leave()
	var inputSpace, resultSpace [8]ir.Type
	inputs := p.appendTypeList(inputSpace[:0], "(", ")")
	p.Expect("->")
	return ir.NewFunctionType(p.ctx, inputs, p.appendResultTypes(resultSpace[:0]))
}

// Dimensions reads sizes that are each followed by an "x", as in 4x?xf32.
func (p *Parser) Dimensions() (shape []int64) {
	for p.tok.kind == Integer || p.At("?") {
		shape = append(shape, p.size(len(shape)))
		p.ExpectX()
	}
	return shape
}

// size reads the dimension after rank others. In 0xf32 it is a zero, not a hex number.
func (p *Parser) size(rank int) int64 {
	if rank == MaxDepth {
		p.Fail("a shape may have at most %d dimensions", MaxDepth)
	}
	if strings.HasPrefix(p.tok.text, "0x") {
		p.seek(p.tok.pos + 1)
		return 0
	}
	return p.Dimension()
}

// ExpectX consumes the "x" after a dimension, which may be glued to what follows.
func (p *Parser) ExpectX() {
	if p.tok.kind != Keyword || p.tok.text[0] != 'x' {
		p.Expected("'x' after the dimension")
	}
	p.seek(p.tok.pos + 1)
}

func (p *Parser) shape() (shape []int64, ranked bool) {
	p.Expect("<")
	if p.Accept("*") {
		p.ExpectX()
		return nil, false
	}
	return p.Dimensions(), true
}

func (p *Parser) elementType(container string, valid func(ir.Type) bool) ir.Type {
	pos, element := p.Pos(), p.Type()
	if !valid(element) {
		p.FailAt(pos, "a %s type cannot have elements of type %v", container, element)
	}
	return element
}

func (p *Parser) vectorType() ir.Type {
	var shape []int64
	var scalable []bool
	for p.Expect("<"); p.tok.kind == Integer || p.At("["); p.ExpectX() {
		bracketed := p.Accept("[")
		pos, size := p.Pos(), p.size(len(shape))
		if size <= 0 {
			p.FailAt(pos, "a vector's dimensions must be static and positive")
		}
		if bracketed {
			p.Expect("]")
		}
		shape, scalable = append(shape, size), append(scalable, bracketed)
	}
	element := p.elementType("vector", wellformed.VectorElement)
	p.Expect(">")
	return ir.NewScalableVectorType(element, shape, scalable)
}

func (p *Parser) tensorType() ir.Type {
	shape, ranked := p.shape()
	element := p.elementType("tensor", wellformed.TensorElement)
	if !ranked {
		p.Expect(">")
		return ir.NewUnrankedTensorType(element)
	}
	t := ir.NewTensorType(element, shape...)
	if p.Accept(",") && !p.At(">") {
		pos := p.Pos()
		t = t.WithEncoding(p.Attr())
		if encoding, ok := t.Encoding().(ir.TensorEncoding); ok {
			p.Check(pos, encoding.VerifyEncoding(t))
		}
	}
	p.Expect(">")
	return t
}

func (p *Parser) memRefType() ir.Type {
	shape, ranked := p.shape()
	element := p.elementType("memref", wellformed.MemRefElement)
	var layout, space ir.Attribute
	for p.Accept(",") {
		pos, a := p.Pos(), p.Attr()
		rank, isLayout := wellformed.LayoutRank(a)
		switch {
		case space != nil:
			p.FailAt(pos, "a memref's memory space must come last, and only once")
		case isLayout && !ranked:
			p.FailAt(pos, "an unranked memref cannot have a layout")
		case isLayout && rank != len(shape):
			p.FailAt(pos, "the layout has %d dimensions, but the memref has %d", rank, len(shape))
		case isLayout:
			layout = a
		case !wellformed.MemorySpace(a):
			p.FailAt(pos, "%v is neither a layout nor a memory space", a)
		default:
			space = a
		}
	}
	p.Expect(">")
	if !ranked {
		return ir.NewUnrankedMemRefType(element, space)
	}
	return ir.NewMemRefType(element, shape, layout, space)
}
