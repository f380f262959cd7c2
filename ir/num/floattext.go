package num

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"
)

// ParseFloat reads a decimal number. Formats that fit in a float64 are read
// through one, as MLIR reads them; f80 and f128 are rounded only once.
func ParseFloat(format Format, text string) (Float, error) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.Trim(text, "0123456789+-.eE") != "" {
		return Float{}, fmt.Errorf("%q is not a decimal number", text)
	}
	if format.Width() <= 64 {
		return NewFloat(format, v), nil
	}
	return parseWide(format, text), nil
}

// parseWide rounds a well-formed decimal number once.
func parseWide(format Format, text string) Float {
	// No format reaches 10**5000, and no tie between two f128 values takes
	// more digits than this to write.
	const maxMagnitude, maxDigits = 5000, 12000
	negative := strings.HasPrefix(text, "-")
	mantissa, exponentText, _ := strings.Cut(strings.ToLower(strings.TrimLeft(text, "+-")), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	written, _ := strconv.ParseInt(exponentText, 10, 31) // saturates
	digits := strings.TrimLeft(whole+fraction, "0")
	magnitude := int(written) - len(fraction) + len(digits)
	digits = strings.TrimRight(digits, "0")
	if len(digits) > maxDigits {
		digits = digits[:maxDigits] + "1"
	}
	switch {
	case digits == "" || magnitude < -maxMagnitude:
		return NewFloat(format, 0).withSign(negative)
	case magnitude > maxMagnitude:
		return overflow(format).withSign(negative)
	}
	numerator, _ := new(big.Int).SetString(digits, 10)
	scale := magnitude - len(digits)
	numerator.Mul(numerator, power(10, max(scale, 0)))
	return truncated(format, func(z *big.Float) {
		z.Quo(new(big.Float).SetInt(numerator), new(big.Float).SetInt(power(10, max(-scale, 0))))
	}).withSign(negative)
}

// power returns 5**n or 10**n, which the caller must not change.
func power(base int64, n int) *big.Int {
	if table := smallPowers()[base]; n < len(table) {
		return table[n]
	}
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(n)), nil)
}

// smallPowers has those that everyday numbers need, which were half the work of printing one.
var smallPowers = sync.OnceValue(func() map[int64][]*big.Int {
	tables := map[int64][]*big.Int{5: {big.NewInt(1)}, 10: {big.NewInt(1)}}
	for base := range tables {
		for n := range 100 {
			tables[base] = append(tables[base], new(big.Int).Mul(tables[base][n], big.NewInt(base)))
		}
	}
	return tables
})

// String returns x as MLIR prints it.
func (x Float) String() string { return string(x.AppendText(nil)) }

// AppendText appends x as MLIR prints it: with six digits if they read back
// exactly, else with all that the format needs, else as hexadecimal bits.
func (x Float) AppendText(dst []byte) []byte {
	if x.isFinite() {
		start := len(dst)
		if x.Signbit() {
			dst = append(dst, '-')
		}
		short := x.appendSixDigits(dst)
		if back, _ := ParseFloat(x.format, string(short[start:])); back.bits.Equal(x.bits) {
			return short
		}
		if long := x.appendAllDigits(dst); bytes.IndexByte(long[start:], '.') >= 0 {
			return long
		}
		dst = dst[:start]
	}
	return fmt.Appendf(dst, "0x%X", x.bits.Big(false))
}

func (x Float) appendSixDigits(dst []byte) []byte {
	digits, exponent := x.decimal(6)
	dst = append(dst, digits[0], '.')
	dst = append(append(dst, digits[1:]...), "000000"[len(digits)-1:]...)
	return fmt.Appendf(dst, "e%+03d", exponent+len(digits)-1)
}

func (x Float) appendAllDigits(dst []byte) []byte {
	const maxPadding = 3
	precision := 2 + x.format.Precision()*59/196 // 59/196 is just below log10(2)
	digits, exponent := x.decimal(precision)
	point := len(digits) + exponent
	switch {
	case exponent > maxPadding || point > precision || 1-point > maxPadding:
		if len(digits) == 1 {
			digits += "0"
		}
		return fmt.Appendf(dst, "%s.%sE%+d", digits[:1], digits[1:], point-1)
	case exponent >= 0:
		return append(append(dst, digits...), strings.Repeat("0", exponent)...)
	case point > 0:
		return fmt.Appendf(dst, "%s.%s", digits[:point], digits[point:])
	}
	return fmt.Appendf(dst, "0.%s%s", strings.Repeat("0", -point), digits)
}

// decimal returns the magnitude of x as digits * 10**exponent. To give MLIR's
// last digit it first cuts the exact expansion to an estimate of the length
// needed, and only then rounds half up.
func (x Float) decimal(precision int) (digits string, exponent int) {
	if x.IsZero() {
		return "0", 0
	}
	n, exponent := x.split()
	zeros := n.TrailingZeroBits()
	n.Rsh(n, zeros)
	exponent += int(zeros)
	if exponent >= 0 {
		n.Lsh(n, uint(exponent))
		exponent = 0
	} else {
		n.Mul(n, power(5, -exponent))
	}
	if spare := (n.BitLen() - (precision*196+58)/59) * 59 / 196; spare > 0 {
		n.Quo(n, power(10, spare))
		exponent += spare
	}
	digits = n.String()
	if spare := len(digits) - precision; spare > 0 {
		n.Quo(n, power(10, spare))
		if digits[precision] >= '5' {
			n.Add(n, big.NewInt(1))
		}
		digits, exponent = n.String(), exponent+spare
	}
	trimmed := strings.TrimRight(digits, "0")
	return trimmed, exponent + len(digits) - len(trimmed)
}
