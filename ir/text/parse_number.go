package text

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// MaxLiteralBits is the size of the largest integer literal, since reading
// and writing decimal digits takes more than linear time.
const MaxLiteralBits = 1 << 18

// literal is a number or a boolean whose type may not be known yet.
type literal struct {
	token
	negative bool
}

func (p *Parser) literal() literal {
	negative := p.Accept("-")
	if p.tok.kind != Integer && p.tok.kind != Float && (negative || !p.At("true") && !p.At("false")) {
		p.Expected("a number")
	}
	return literal{p.advance(), negative}
}

// magnitude returns an integer literal without its sign, at least 64 bits wide.
func (p *Parser) magnitude(l literal) num.Int {
	digits, base := l.text, 10
	if strings.HasPrefix(digits, "0x") {
		digits, base = digits[2:], 16
	}
	if v, err := strconv.ParseUint(digits, base, 64); err == nil {
		return num.NewUint(64, v)
	}
	v := new(big.Int)
	digits = strings.TrimLeft(digits, "0")
	if len(digits) <= MaxLiteralBits/3 {
		v.SetString(digits, base)
	}
	if v.Sign() == 0 || v.BitLen() > MaxLiteralBits {
		p.FailAt(l.pos, "an integer literal may have at most %d bits", MaxLiteralBits)
	}
	return num.IntFromBig(v.BitLen(), v)
}

// integerOf returns a literal as the bits of an integer or index type.
func (p *Parser) integerOf(l literal, t ir.Type) num.Int {
	signedness := ir.Signed
	if integer, ok := t.(*ir.IntegerType); ok {
		signedness = integer.Signedness()
	} else if _, ok := t.(*ir.IndexType); !ok {
		p.FailAt(l.pos, "an integer cannot have the type %v", t)
	}
	width, _ := ir.BitWidth(t)
	switch {
	case l.kind == Keyword && width == 1:
		return num.NewUint(1, uint64(len("false")-len(l.text)))
	case l.kind != Integer:
		p.FailAt(l.pos, "expected an integer of type %v, found '%.40s'", t, l.text)
	case l.negative && signedness == ir.Unsigned:
		p.FailAt(l.pos, "the unsigned type %v cannot hold a negative number", t)
	}
	magnitude := p.magnitude(l)
	v := magnitude.Resize(width, false)
	if l.negative {
		v = v.Neg()
	}
	if magnitude.BitLen() > width || l.negative != v.IsNegative() && (l.negative || signedness == ir.Signed) {
		p.FailAt(l.pos, "the integer is out of range for %v", t)
	}
	return v
}

// floatOf returns a literal as a float: decimal with a point, or hex bits.
func (p *Parser) floatOf(l literal, format num.Format) num.Float {
	if l.kind == Float {
		v, err := num.ParseFloat(format, l.text)
		p.Check(l.pos, err)
		if l.negative {
			return v.Neg()
		}
		return v
	}
	if !strings.HasPrefix(l.text, "0x") {
		p.FailAt(l.pos, "expected a float of type %v, found '%.40s'; a float needs a '.'", format, l.text)
	}
	bits := p.magnitude(l)
	if l.negative || bits.BitLen() > format.Width() {
		p.FailAt(l.pos, "a hexadecimal float must be the bits of a %v, without a sign", format)
	}
	return num.FloatFromBits(format, bits)
}

// bitsOf returns a literal as the bits of an integer, index or float type.
func (p *Parser) bitsOf(l literal, t ir.Type) num.Int {
	if float, ok := t.(*ir.FloatType); ok {
		return p.floatOf(l, float.Format()).Bits()
	}
	return p.integerOf(l, t)
}

// AtInteger reports whether an integer, or the sign of one, comes next.
func (p *Parser) AtInteger() bool { return p.tok.kind == Integer || p.At("-") }

// Integer reads an integer that fits width bits, as either signed or unsigned.
func (p *Parser) Integer(width int) num.Int { return p.bareInteger(p.ctx.I(width)) }

// Int64 reads an integer that fits an int64.
func (p *Parser) Int64() int64 { return p.bareInteger(p.ctx.Index()).Int64() }

// bareInteger reads an integer that is no attribute. Only such a one may be -0.
func (p *Parser) bareInteger(t ir.Type) num.Int {
	if !p.AtInteger() && !p.At("true") && !p.At("false") {
		p.unexpected("an integer")
	}
	l := p.literal()
	l.negative = l.negative && strings.Trim(l.text, "0x") != ""
	return p.integerOf(l, t)
}

// Dimension reads an integer, or "?" as ir.Dynamic.
func (p *Parser) Dimension() int64 {
	if p.Accept("?") {
		return ir.Dynamic
	}
	pos, size := p.Pos(), p.Int64()
	if size == ir.Dynamic {
		p.FailAt(pos, "the integer is out of range")
	}
	return size
}

// numberAttr reads a number, and its type unless t gives one.
func (p *Parser) numberAttr(t ir.Type) ir.Attribute {
	l := p.literal()
	switch {
	case t != nil:
	case p.Accept(":"):
		t = p.Type()
	case l.kind == Float:
		t = p.ctx.Float(num.F64)
	default:
		t = p.ctx.I(64)
	}
	if float, ok := t.(*ir.FloatType); ok {
		return ir.NewWideFloatAttr(p.ctx, p.floatOf(l, float.Format()))
	}
	return ir.NewWideIntegerAttr(t, p.integerOf(l, t))
}
