package llvmrun

// This file reads the formats of printf.

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

// argumentSource gives the next argument, which is of some layout.
type argumentSource func(l *layout) interp.Value

var (
	intLayout        = &layout{size: 4, stride: 4, align: 4, width: 32}
	wordLayout       = &layout{size: 8, stride: 8, align: 8, width: 64}
	longDoubleLayout = &layout{size: 10, stride: 16, align: 16, width: 80}
)

func (c cCall) argumentsFrom(first int) argumentSource {
	rest := c.args[first:]
	return func(*layout) interp.Value {
		if len(rest) == 0 {
			c.f.Fail("is undefined, since its format needs more arguments")
		}
		next := rest[0]
		rest = rest[1:]
		return next
	}
}

// argumentsIn leaves the va_list as it is. C lets it be anything afterwards, and real programs use it again.
func (c cCall) argumentsIn(list uint64) argumentSource {
	next := c.readWord(c.f, list+vaNextField, 8)
	return func(l *layout) interp.Value {
		var start uint64
		start, next = placeArgument(next, l)
		return c.load(c.f, interp.Word(start), l)
	}
}

// conversion is what a format says from a percent sign on.
type conversion struct {
	flags, length string
	// precision is negative if there is none.
	width, precision int
	verb             byte
}

func (v conversion) has(flag string) bool { return strings.Contains(v.flags, flag) }

func (c cCall) format(format []byte, next argumentSource) (out []byte) {
	for rest := string(format); ; {
		literal, after, found := strings.Cut(rest, "%")
		out = append(out, literal...)
		if !found {
			return out
		}
		var v conversion
		v, rest = c.parseConversion(after, next)
		// Padding can be far larger than anything in memory.
		size := int64(len(out)) + int64(v.width)
		if v.verb != 's' {
			size += int64(max(v.precision, 0))
		}
		checkRoom(c.f, size)
		piece := c.convert(v, next)
		c.f.Spend(int64(len(piece) / bytesPerStep))
		out = append(out, piece...)
	}
}

func (c cCall) parseConversion(text string, next argumentSource) (v conversion, rest string) {
	take := func(set string) string {
		before := text
		text = strings.TrimLeft(text, set)
		return before[:len(before)-len(text)]
	}
	number := func() int {
		if strings.HasPrefix(text, "*") {
			text = text[1:]
			return int(int32(known(c.f, next(intLayout), "argument")))
		}
		n, _ := strconv.ParseInt(take("0123456789"), 10, 32) // no digits are 0, and too many the most
		return int(n)
	}
	v.flags, v.precision = take("-+ #0'"), -1
	v.width = number()
	if v.width < 0 {
		v.flags, v.width = v.flags+"-", -v.width
	}
	if take(".") != "" {
		v.precision = number()
	}
	v.length = take("hlLjzt")
	if text == "" {
		c.f.Fail("is undefined, since its format ends in a conversion")
	}
	v.verb = text[0]
	return v, text[1:]
}

func (c cCall) convert(v conversion, next argumentSource) string {
	word := func(l *layout) uint64 { return known(c.f, next(l), "argument") }
	switch {
	case v.verb == '%':
		return "%"
	case v.verb == 'c' && v.length == "":
		return v.pad("", string([]byte{byte(word(intLayout))}), false)
	case v.verb == 's' && v.length == "":
		return v.pad("", string(c.readUntil(c.f, word(wordLayout), 0, uint64(v.precision))), false)
	case v.verb == 'p':
		pointer := word(wordLayout)
		if pointer == 0 {
			return v.pad("", "(nil)", false)
		}
		c.f.Unsettle()
		return v.pad("0x", strconv.FormatUint(pointer, 16), false)
	case strings.IndexByte("diuoxX", v.verb) >= 0:
		if width, isShort := map[string]int{"hh": 8, "h": 16, "": 32}[v.length]; isShort {
			return v.integer(num.NewUint(width, word(intLayout)&lowBits(width)))
		}
		return v.integer(num.NewUint(64, word(wordLayout)))
	case strings.IndexByte("fFeEgG", v.verb) >= 0 && v.length == "L":
		value := next(longDoubleLayout)
		known(c.f, value, "argument")
		return v.float(num.FloatFromBits(num.F80, bitsOf(value, 80).Resize(80, false)))
	case strings.IndexByte("fFeEgG", v.verb) >= 0:
		return v.float(num.FloatFromBits(num.F64, num.NewUint(64, word(wordLayout))))
	}
	c.f.Unsupported("cannot be run, since the conversion %q is not known here", "%"+v.length+string(rune(v.verb)))
	return ""
}

func (v conversion) pad(prefix, body string, mayUseZeros bool) string {
	missing := max(v.width-len(prefix)-len(body), 0)
	switch {
	case v.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case v.has("0") && mayUseZeros:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}

func (v conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case v.has("+"):
		return "+"
	case v.has(" "):
		return " "
	}
	return ""
}

func (v conversion) inItsCase(text string) string {
	if v.verb != lower(v.verb) {
		return strings.ToUpper(text)
	}
	return text
}

func (v conversion) integer(n num.Int) string {
	prefix, base := "", 10
	switch v.verb {
	case 'd', 'i':
		prefix = v.sign(n.IsNegative())
		if n.IsNegative() {
			n = n.Neg()
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if v.has("#") && !n.IsZero() {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(n.Uint64(), base)
	if v.precision == 0 && n.IsZero() {
		digits = ""
	}
	digits = strings.Repeat("0", max(v.precision-len(digits), 0)) + digits
	if base == 8 && v.has("#") && !strings.HasPrefix(digits, "0") {
		prefix = "0"
	}
	return v.inItsCase(v.pad(prefix, digits, v.precision < 0))
}

func (v conversion) float(x num.Float) string {
	body := "nan"
	if x.IsInf() {
		body = "inf"
	} else if !x.IsNaN() {
		body = v.digits(x.Abs().Big())
	}
	return v.inItsCase(v.pad(v.sign(x.Signbit()), body, !x.IsInf() && !x.IsNaN()))
}

func (v conversion) digits(x *big.Float) string {
	style, precision := lower(v.verb), v.precision
	if precision < 0 {
		precision = 6
	}
	isGeneral := style == 'g'
	if isGeneral {
		style, precision = 'e', max(precision, 1)-1
		_, written, _ := strings.Cut(x.Text('e', precision), "e")
		exponent, _ := strconv.Atoi(written)
		if exponent >= -4 && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	mantissa, exponent, hasExponent := strings.Cut(x.Text(style, precision), "e")
	if precision == 0 && v.has("#") {
		mantissa += "."
	} else if precision > 0 && isGeneral && !v.has("#") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if hasExponent {
		return mantissa + "e" + exponent
	}
	return mantissa
}
