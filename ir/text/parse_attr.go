package text

// This file reads the builtin attributes.

import (
	"math"

	"github.com/opgen/opgen/ir"
)

// AtAttr reports whether an attribute comes next.
func (p *Parser) AtAttr() bool {
	switch p.tok.kind {
	case AttrName, SymbolName, Integer, Float, String:
		return true
	}
	switch p.tok.text {
	case "-", "[", "{", "true", "false", "unit", "loc", "dense", "dense_resource", "sparse",
		"array", "strided", "distinct", "affine_map", "affine_set":
		return true
	}
	return p.AtType()
}

// Attr reads an attribute.
func (p *Parser) Attr() ir.Attribute { return p.AttrOfType(nil) }

// AttrOfType reads an attribute whose type is t and is not written. A nil t
// makes it Attr.
func (p *Parser) AttrOfType(t ir.Type) ir.Attribute {
	if p.tok.kind == Integer || p.tok.kind == Float || p.At("-") {
		return p.numberAttr(t)
	}
	if p.AtType() {
		return ir.NewTypeAttr(p.Type())
	}
	p.enter()
	defer p.leave()
	switch p.tok.kind {
	case AttrName:
		return p.extended(t, "").(ir.Attribute)
	case SymbolName:
		return p.SymbolRef()
	case String:
		value := p.Quoted()
		if t == nil && p.Accept(":") {
			t = p.Type()
		} else if t == nil {
			t = p.ctx.None()
		}
		return ir.NewTypedStringAttr(t, value)
	}
	switch p.tok.text {
	case "[":
		var elements []ir.Attribute
		p.List("[", "]", func() { elements = append(elements, p.Attr()) })
		return ir.NewArrayAttr(p.ctx, elements...)
	case "{":
		return ir.NewDictAttr(p.ctx, p.AppendDict(nil)...)
	case "true", "false":
		return ir.NewBoolAttr(p.ctx, p.advance().text == "true")
	case "unit":
		p.advance()
		return ir.NewUnitAttr(p.ctx)
	case "loc":
		p.Expect("loc", "(")
		loc := p.location()
		p.Expect(")")
		return ir.NewLocationAttr(p.ctx, loc)
	case "dense":
		return p.denseAttr(t)
	case "dense_resource":
		return p.denseResourceAttr(t)
	case "sparse":
		return p.sparseAttr(t)
	case "array":
		return p.denseArrayAttr()
	case "strided":
		return p.stridedAttr()
	case "distinct":
		return p.distinctAttr()
	case "affine_map", "affine_set":
		return p.affineAttr()
	}
	p.Expected("an attribute")
	return nil
}

// SymbolRef reads @name, or @name::@nested.
func (p *Parser) SymbolRef() *ir.SymbolRefAttr {
	root := p.Symbol()
	var nested []string
	for p.At(":") {
		colon := p.advance()
		if !p.Accept(":") {
			p.seek(colon.pos)
			break
		}
		nested = append(nested, p.Symbol())
	}
	return ir.NewSymbolRefAttr(p.ctx, root, nested...)
}

// AppendDict reads {name = value, ...}, if it comes next, and appends its entries.
func (p *Parser) AppendDict(entries []ir.NamedAttr) []ir.NamedAttr {
	if !p.At("{") {
		return entries
	}
	seen := map[string]bool{}
	p.List("{", "}", func() {
		pos, name := p.Pos(), p.Name()
		if name == "" {
			p.FailAt(pos, "an attribute's name cannot be empty")
		} else if seen[name] {
			p.FailAt(pos, "the key '%s' occurs twice in the dictionary", name)
		}
		seen[name] = true
		if p.Accept("=") {
			entries = append(entries, ir.NamedAttr{Name: name, Value: p.Attr()})
		} else {
			entries = append(entries, ir.NamedAttr{Name: name, Value: ir.NewUnitAttr(p.ctx)})
		}
	})
	return entries
}

func (p *Parser) stridedAttr() ir.Attribute {
	var strides []int64
	var offset int64
	p.Expect("strided", "<")
	p.List("[", "]", func() { strides = append(strides, p.Dimension()) })
	if p.Accept(",") {
		if !p.Accept("offset") {
			p.Expected("'offset'")
		}
		p.Expect(":")
		offset = p.Dimension()
	}
	p.Expect(">")
	return ir.NewStridedLayoutAttr(p.ctx, strides, offset)
}

func (p *Parser) distinctAttr() ir.Attribute {
	pos := p.Pos()
	p.Expect("distinct", "[")
	id := p.unsigned("an identifier", math.MaxUint64)
	p.Expect("]", "<")
	var referenced ir.Attribute = ir.NewUnitAttr(p.ctx)
	if !p.At(">") {
		referenced = p.Attr()
	}
	p.Expect(">")
	p.inOrder()
	if p.distinct[id] == nil {
		p.distinct[id] = ir.NewDistinctAttr(referenced)
	} else if p.distinct[id].Referenced() != referenced {
		p.FailAt(pos, "distinct[%d] was %v before", id, p.distinct[id].Referenced())
	}
	return p.distinct[id]
}

// unsigned reads an integer without a sign, up to a limit.
func (p *Parser) unsigned(what string, limit uint64) uint64 {
	digits := p.take(Integer, what)
	v := p.magnitude(literal{token: digits})
	if v.BitLen() > 64 || v.Uint64() > limit {
		p.FailAt(digits.pos, "the integer is too large for %s", what)
	}
	return v.Uint64()
}
