package foldtest

// This file holds the types that ops are tried at, and their sample values.

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Signature is the types of an op's operands and results.
type Signature struct{ operands, results []scalar }

// The signatures of the common kinds of op.
var (
	IntUnary     = each(integers, func(t scalar) Signature { return takes(t).gives(t) })
	IntBinary    = each(integers, func(t scalar) Signature { return takes(t, t).gives(t) })
	IntCompare   = each(integers, func(t scalar) Signature { return takes(t, t).gives(boolean) })
	IntSelect    = each(integers, func(t scalar) Signature { return takes(boolean, t, t).gives(t) })
	IntWithCarry = each(integers, func(t scalar) Signature { return takes(t, t).gives(t, boolean) })
	IntInHalves  = each(integers, func(t scalar) Signature { return takes(t, t).gives(t, t) })
	IntWiden     = casts(integers, integers, widens)
	IntNarrow    = casts(integers, integers, narrows)
	IntToFloat   = casts(integers, floats, always)
	FloatUnary   = each(floats, func(t scalar) Signature { return takes(t).gives(t) })
	FloatBinary  = each(floats, func(t scalar) Signature { return takes(t, t).gives(t) })
	FloatTernary = each(floats, func(t scalar) Signature { return takes(t, t, t).gives(t) })
	FloatCompare = each(floats, func(t scalar) Signature { return takes(t, t).gives(boolean) })
	FloatClass   = each(floats, func(t scalar) Signature { return takes(t).gives(boolean) })
	FloatWiden   = casts(floats, floats, widens)
	FloatNarrow  = casts(floats, floats, narrows)
	FloatToInt   = casts(floats, integers, always)
	Bitcast      = slices.Concat(casts(floats, integers, keepsWidth), casts(integers, floats, keepsWidth))
)

// scalar is an integer type, or a float type if it has a name in LLVM.
type scalar struct {
	width     int
	format    num.Format
	floatName string
}

var (
	boolean  = scalar{width: 1}
	integers = []scalar{boolean, {width: 4}, {width: 8}, {width: 32}, {width: 64}, {width: 65}, {width: 128}}
	floats   = []scalar{{16, num.F16, "half"}, {16, num.BF16, "bfloat"}, {32, num.F32, "float"}, {64, num.F64, "double"}}
)

func takes(types ...scalar) Signature { return Signature{operands: types} }

func (s Signature) gives(types ...scalar) Signature { return Signature{s.operands, types} }

func each(types []scalar, signature func(scalar) Signature) (list []Signature) {
	for _, t := range types {
		list = append(list, signature(t))
	}
	return list
}

func widens(from, to int) bool     { return from < to }
func narrows(from, to int) bool    { return from > to }
func keepsWidth(from, to int) bool { return from == to }
func always(_, _ int) bool         { return true }

func casts(sources, targets []scalar, allowed func(from, to int) bool) (list []Signature) {
	for _, from := range sources {
		for _, to := range targets {
			if allowed(from.width, to.width) {
				list = append(list, takes(from).gives(to))
			}
		}
	}
	return list
}

func (t scalar) isFloat() bool { return t.floatName != "" }

// bits returns the integer type of the same width, as MLIR and LLVM both spell it.
func (t scalar) bits() string { return "i" + strconv.Itoa(t.width) }

func (t scalar) llvm() string {
	if t.isFloat() {
		return t.floatName
	}
	return t.bits()
}

// spell returns a list of types as MLIR writes it.
func spell(types []scalar) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.bits()
		if t.isFloat() {
			names[i] = t.format.String()
		}
	}
	return strings.Join(names, ", ")
}

func (t scalar) attr(ctx *ir.Context, bits num.Int) ir.Attribute {
	if t.isFloat() {
		return ir.NewWideFloatAttr(ctx, num.FloatFromBits(t.format, bits))
	}
	return ir.NewWideIntegerAttr(ctx.I(t.width), bits)
}

// same compares two answers, which are nil for poison.
func (t scalar) same(a, b *num.Int) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Equal(*b) || t.isFloat() && num.FloatFromBits(t.format, *a).IsNaN() && num.FloatFromBits(t.format, *b).IsNaN()
}

// samples returns the bits of every value of a narrow type, and else of the
// edge values and a few arbitrary ones.
func (t scalar) samples() (values []num.Int) {
	n := func(v int) num.Int { return num.NewInt(t.width, int64(v)) }
	one, sign := n(1), num.MinSigned(t.width)
	switch {
	case t.width <= 4:
		for v := range 1 << t.width {
			values = append(values, n(v))
		}
		return values
	case t.isFloat():
		f := func(v float64) num.Int { return num.NewFloat(t.format, v).Bits() }
		normal, halfUnit := one.Shl(t.format.Precision()-1), math.Ldexp(1, -t.format.Precision())
		values = []num.Int{
			n(0), sign, one, normal.Sub(one), normal, f(math.Inf(1)).Sub(one), f(math.Inf(1)), f(math.Inf(-1)), num.NaN(t.format).Bits(),
			f(1), f(-1), f(1).Add(one), f(halfUnit), f(0.1), f(-0.5), f(2.5), f(3), f(-128.5), f(256), f(-1 << 31), f(1 << 63),
		}
	default:
		half := one.Shl(t.width / 2)
		values = []num.Int{n(0), one, n(2), n(3), n(-1), n(-2), n(-7), n(t.width - 1), n(t.width), half, half.Sub(one), sign, sign.Add(one), sign.Sub(one)}
	}
	random := rand.New(rand.NewPCG(1, uint64(t.width)))
	for range 3 {
		high, low := new(big.Int).SetUint64(random.Uint64()), new(big.Int).SetUint64(random.Uint64())
		values = append(values, num.IntFromBig(t.width, high.Lsh(high, 64).Or(high, low)))
	}
	return values
}

// inputs returns the combinations of the operands' samples. Of three floats it
// returns every seventh, since there are so many.
func (s Signature) inputs() [][]num.Int {
	inputs := [][]num.Int{nil}
	for _, t := range s.operands {
		var longer [][]num.Int
		for _, value := range t.samples() {
			for _, input := range inputs {
				longer = append(longer, append(slices.Clone(input), value))
			}
		}
		inputs = longer
	}
	if len(s.operands) < 3 || !s.operands[0].isFloat() {
		return inputs
	}
	var fewer [][]num.Int
	for chunk := range slices.Chunk(inputs, 7) {
		fewer = append(fewer, chunk[0])
	}
	return fewer
}
