package impl

// This file reads and writes one attribute or parameter in a format.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// codec reads and writes an attribute as a format's variable.
type codec struct {
	Codec
	scalar  ir.Type
	element *codec
}

func newCodec(c *ir.Context, spec Codec) *codec {
	prepared := &codec{Codec: spec}
	switch spec.Kind {
	case table.BareValue, table.EnumValue, table.NumbersValue:
		prepared.scalar = scalarType(c, spec.Name)
	case table.ListValue:
		prepared.element = newCodec(c, *spec.Element)
	}
	return prepared
}

// starts reports whether a value comes next.
func (c *codec) starts(p *text.Parser) bool {
	switch c.Kind {
	case table.BareValue:
		switch {
		case is[*ir.NoneType](c.scalar):
			return p.Peek() == text.String
		case ir.IsI(c.scalar, 1):
			return p.At("true") || p.At("false")
		}
		return p.AtInteger() || p.Peek() == text.Float
	case table.SymbolValue:
		return p.Peek() == text.SymbolName
	case table.SizesValue:
		return p.At("[")
	case table.EnumValue, table.CaseValue, table.QuotedValue:
		_, known := c.Enum.Parse(p.PeekName())
		return known && (p.Peek() == text.Keyword || p.Peek() == text.String)
	case table.StrippedValue:
		return p.Peek() == text.AttrName || parametricNamed(p.Context(), c.Name, false).starts(p)
	case table.TypeValue:
		return p.AtType() || c.Name != "" && parametricNamed(p.Context(), c.Name, true).starts(p)
	case table.NumbersValue:
		return p.At("[") || p.At("array")
	case table.ListValue:
		return c.element.starts(p)
	case table.ShapeValue:
		return p.Peek() == text.Integer || p.At("?")
	case table.UnitValue:
		return p.At("unit")
	}
	if c.Name != "" { // the first character of every attribute that is allowed
		return c.Name == "@" && p.Peek() == text.SymbolName || c.Name == "#" && p.Peek() == text.AttrName || p.At(c.Name)
	}
	return p.AtAttr()
}

func (c *codec) read(p *text.Parser) ir.Attribute { return c.readIn(p, false) }

// acceptMore takes a separator, unless it leads to the next "name =" of a struct.
func acceptMore(p *text.Parser, separator string, inStruct bool) bool {
	before := p.Pos()
	if !p.Accept(separator) {
		return false
	}
	if after := p.Pos(); inStruct && p.Peek() == text.Keyword {
		p.Keyword()
		if p.At("=") {
			p.Rewind(before)
			return false
		}
		p.Rewind(after)
	}
	return true
}

func (c *codec) readIn(p *text.Parser, inStruct bool) ir.Attribute {
	switch ctx := p.Context(); c.Kind {
	case table.BareValue:
		return p.AttrOfType(c.scalar)
	case table.SymbolValue:
		return ir.NewStringAttr(ctx, p.Symbol())
	case table.EnumValue:
		return ir.NewIntegerAttr(c.scalar, int64(parseEnum(p, c.Enum, inStruct)))
	case table.CaseValue, table.QuotedValue:
		return c.readCase(p, inStruct)
	case table.SizesValue:
		return c.readSizes(p)
	case table.StrippedValue:
		return p.StrippedAttr(c.Name)
	case table.TypeValue:
		return ir.NewTypeAttr(readType(p, c.Name))
	case table.NumbersValue:
		if !p.At("[") {
			return p.Attr()
		}
		return p.ArrayElements("[", "]", c.scalar)
	case table.ShapeValue:
		return ListAttr(ctx, p.Dimensions(), func(size int64) ir.Attribute { return ir.NewIntegerAttr(ctx.I(64), size) })
	case table.ListValue:
		var elements []ir.Attribute
		for resume := p.Pos(); len(elements) == 0 || acceptMore(p, ",", inStruct); resume = p.Pos() {
			if !c.element.starts(p) {
				p.Rewind(resume) // the comma belongs to what follows the list
				break
			}
			e := c.element
			if e.joinsByComma() && p.Peek() == text.String && !needsQuotes(e.Enum, p.PeekName()) {
				flags, _ := e.Enum.Parse(p.Quoted())
				elements = append(elements, ir.NewIntegerAttr(e.scalar, int64(flags)))
			} else {
				elements = append(elements, e.readIn(p, inStruct))
			}
		}
		return ir.NewArrayAttr(ctx, elements...)
	}
	return p.Attr()
}

// readType reads a type, which may be stripped if a name is given.
func readType(p *text.Parser, stripped string) ir.Type {
	if stripped == "" {
		return p.Type()
	}
	return p.StrippedType(stripped)
}

func (c *codec) write(w *ir.Writer, a ir.Attribute, qualified bool) {
	switch kind := c.Kind; {
	case kind == table.BareValue:
		w.AttrWithoutType(a)
	case kind == table.SymbolValue:
		w.Symbol(String(a))
	case kind == table.EnumValue:
		WriteEnum(w, c.Enum, Int[uint64](a))
	case kind == table.CaseValue || kind == table.QuotedValue:
		c.writeCase(w, a)
	case kind == table.SizesValue:
		c.writeSizes(w, a)
	case kind == table.ShapeValue:
		for _, size := range List(a, Int[int64]) {
			w.Dimension(size)
			w.Text("x")
		}
	case kind == table.ListValue:
		elements := As[*ir.ArrayAttr](a).Elements()
		for i, element := range elements {
			w.Comma(i)
			if len(elements) > 1 && c.element.joinsByComma() {
				writeListedFlags(w, c.element.Enum, Int[uint64](element))
			} else {
				c.element.write(w, element, qualified)
			}
		}
	case qualified || kind == table.StrippedValue && hasUnwrittenType(a):
		w.Attr(a)
	case kind == table.StrippedValue:
		w.Stripped(a)
	case kind == table.TypeValue && c.Name != "":
		w.Stripped(TypeIn[ir.Type](a))
	case kind == table.NumbersValue:
		w.Text("[")
		w.ArrayElements(As[*ir.DenseArrayAttr](a))
		w.Text("]")
	default:
		w.Attr(a)
	}
}

// hasUnwrittenType reports whether an attribute has a type that its stripped text would lose.
func hasUnwrittenType(a ir.Attribute) bool {
	e, ok := a.(ir.Parametric)
	if !ok || !ir.DefOf(e).Typed || is[*ir.NoneType](ir.TypeOf(a)) {
		return false
	}
	k := parametricOf(e)
	written := k.hooks.Print != nil
	table.Walk(k.Format, func(part *Element) {
		written = written || part.Ref == Ref{Part: table.Attribute, Index: len(k.Params) - 1}
	})
	return !written
}

// joinsByComma reports whether flags are separated as the items of a list are.
func (c *codec) joinsByComma() bool {
	return c.Kind == table.EnumValue && !c.Enum.Quoted && strings.TrimSpace(c.Enum.Separator) == ","
}

// needsQuotes reports whether a spelling is one flag that is not a keyword. Such a
// string joins the flags around it, and any other is a whole item of its list.
func needsQuotes(e *Enum, spelling string) bool {
	var w ir.Writer
	w.Name(spelling)
	return w.Bytes()[0] == '"' && slices.Contains(e.Spellings(), spelling)
}

// writeListedFlags writes one item of a list as a string, so that its end shows.
func writeListedFlags(w *ir.Writer, e *Enum, flags uint64) {
	spelling := e.Format(flags)
	if needsQuotes(e, spelling) {
		spelling += " "
	}
	w.Quoted(spelling)
}

// parseEnum reads a case, or for a bit enum several with its separator between.
func parseEnum(p *text.Parser, e *Enum, inStruct bool) (value uint64) {
	for separator := strings.TrimSpace(e.Separator); ; {
		quoted := p.Peek() == text.String
		v, known := e.Parse(p.PeekName())
		if !known || !quoted && p.Peek() != text.Keyword {
			p.Fail("expected a %s: one of %s", e.Name, strings.Join(e.Spellings(), ", "))
		}
		p.Name()
		value |= v
		if separator == "" || e.Quoted || !acceptMore(p, separator, inStruct) {
			return value
		}
	}
}

// WriteEnum writes a value of an enum, in quotes where it is not made of keywords.
func WriteEnum(w *ir.Writer, e *Enum, v uint64) {
	spelling := e.Format(v)
	if e.Separator == "" || e.Quoted || slices.ContainsFunc(e.Cases, func(c Case) bool { return c.Text == spelling }) {
		w.Name(spelling)
		return
	}
	for i, flag := range strings.Split(spelling, e.Separator) {
		if i > 0 {
			w.Text(e.Separator)
		}
		w.Name(flag)
	}
}
