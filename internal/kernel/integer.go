package kernel

// This file holds plain integers. They are kept as sums of multiples of columns, so that the
// arithmetic of indices mostly cancels, and with their range, so that most checks are not needed.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// largest bounds the magnitude of an Int, so that no sum of two overflows.
const largest = 1 << 61

// Int is an integer for each lane. In every lane, even outside the mask, it is from Min to Max.
type Int struct {
	terms    []term
	constant int64
	Min, Max int64
}

type term struct {
	factor int64
	*Column
}

// Constant returns an Int that is the same in all lanes.
func Constant(n int64) Int { return Int{constant: n}.in(n, n) }

func ranging(c *Column, low, high int64) Int { return Int{terms: []term{{1, c}}}.in(low, high) }

// in returns x with a range that it is known to have.
func (x Int) in(low, high int64) Int {
	if low < -largest || high > largest {
		Decline()
	}
	if low == high {
		x = Int{constant: low}
	}
	x.Min, x.Max = low, high
	return x
}

// IsConstant reports whether the integer is Min in all lanes.
func (x Int) IsConstant() bool { return x.Min == x.Max }

// Plus returns x + y.
func (x Int) Plus(y Int) Int {
	if len(x.terms) == 0 && len(y.terms) > 0 {
		x, y = y, x
	}
	if len(y.terms) == 0 {
		x.constant += y.constant
		return x.in(x.Min+y.Min, x.Max+y.Max)
	}
	terms := append(make([]term, 0, len(x.terms)+len(y.terms)), x.terms...)
	for _, t := range y.terms {
		i := slices.IndexFunc(terms, func(other term) bool { return other.Column == t.Column })
		if i < 0 {
			terms = append(terms, t)
		} else {
			terms[i].factor += t.factor
		}
	}
	sum := Int{terms: slices.DeleteFunc(terms, func(t term) bool { return t.factor == 0 }), constant: x.constant + y.constant}
	if len(sum.terms) == 0 {
		return Constant(sum.constant)
	}
	return sum.in(x.Min+y.Min, x.Max+y.Max)
}

// Minus returns x - y.
func (x Int) Minus(y Int) Int { return x.Plus(y.scaled(-1)) }

func product(a, b int64) int64 {
	if math.Abs(float64(a)*float64(b)) > largest {
		Decline()
	}
	return a * b
}

// scaled returns n * x. A factor may wrap, as the sum that it is part of still comes out right.
func (x Int) scaled(n int64) Int {
	if n == 1 {
		return x
	}
	scaled := Int{terms: slices.Clone(x.terms), constant: x.constant * n}
	for i := range scaled.terms {
		scaled.terms[i].factor *= n
	}
	a, b := product(x.Min, n), product(x.Max, n)
	return scaled.in(min(a, b), max(a, b))
}

// split returns the part of x that differs between lanes, and the rest. Neither has a range.
func (x Int) split() (varying, common Int) {
	common.constant = x.constant
	for _, t := range x.terms {
		if t.varies {
			varying.terms = append(varying.terms, t)
		} else {
			common.terms = append(common.terms, t)
		}
	}
	return varying, common
}

// Column returns an integer as 64 bits. It adds the terms from the outermost in, so that loops redo few.
func (k *Kernel) Column(x Int) *Column {
	if len(x.terms) == 1 && x.terms[0].factor == 1 && x.constant == 0 {
		return x.terms[0].Column
	}
	terms := slices.Clone(x.terms)
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(a.depth, b.depth) })
	sum := k.Word(uint64(x.constant))
	for i, t := range terms {
		if i == 0 && t.factor == 1 && x.constant == 0 {
			sum = t.Column
			continue
		}
		factor := uint64(t.factor)
		sum = k.lanewise(key{name: "add multiple", n: t.factor, args: [4]*Column{sum, t.Column}}, func(in *instruction) {
			dst, a, b := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)]
			for i := range dst {
				dst[i] = a[i] + factor*b[i]
			}
		})
	}
	return sum
}

// Times returns x * y.
func (k *Kernel) Times(x, y Int) Int {
	switch {
	case x.IsConstant():
		return y.scaled(x.Min)
	case y.IsConstant():
		return x.scaled(y.Min)
	}
	corners := []int64{product(x.Min, y.Min), product(x.Min, y.Max), product(x.Max, y.Min), product(x.Max, y.Max)}
	c := k.lanewise(key{name: "times", args: [4]*Column{k.Column(x), k.Column(y)}}, func(in *instruction) { multiplyIntegers(in, math.MaxUint64) })
	return ranging(c, slices.Min(corners), slices.Max(corners))
}

func floorDivide(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// Divide returns x / n rounded down, for a positive n.
func (k *Kernel) Divide(x Int, n int64) Int {
	low, high := floorDivide(x.Min, n), floorDivide(x.Max, n)
	if n == 1 || low == high {
		return x.in(low, high)
	}
	dividend, divisor := k.Column(x), n
	// A quotient of a quotient is one quotient, so that the coordinates of a point add up to its number again.
	if dividend.divisor != 0 {
		dividend, divisor = dividend.args[0], product(dividend.divisor, n)
	}
	reciprocal := math.MaxUint64/uint64(divisor) + 1
	c := k.column(key{name: "divide", n: divisor, args: [4]*Column{dividend}}, func(in *instruction) {
		for i, a := range in.a {
			if a|uint64(divisor) <= math.MaxUint32 {
				in.dst[i], _ = bits.Mul64(a, reciprocal)
			} else {
				in.dst[i] = uint64(floorDivide(int64(a), divisor))
			}
		}
	})
	c.divisor = divisor
	return ranging(c, low, high)
}

// Modulo returns what is left of x by Divide.
func (k *Kernel) Modulo(x Int, n int64) Int {
	rest := x.Minus(k.Divide(x, n).scaled(n))
	return rest.in(max(rest.Min, 0), min(rest.Max, n-1))
}

// Less returns the condition x < y, as an integer that is constant if the ranges decide it.
func (k *Kernel) Less(x, y Int) Int {
	gap := x.Minus(y)
	switch {
	case gap.Max < 0:
		return Constant(1)
	case gap.Min >= 0:
		return Constant(0)
	}
	return ranging(k.column(key{name: "sign", args: [4]*Column{k.Column(gap)}}, func(in *instruction) {
		for i, a := range in.a {
			in.dst[i] = a >> 63
		}
	}), 0, 1)
}

// Choose is Select for integers.
func (k *Kernel) Choose(condition *Column, x, y Int) Int {
	return ranging(k.Select(condition, k.Column(x), k.Column(y)), min(x.Min, y.Min), max(x.Max, y.Max))
}

// Least returns the lesser of two integers.
func (k *Kernel) Least(x, y Int) Int {
	switch {
	case x.Max <= y.Min:
		return x
	case y.Max <= x.Min:
		return y
	}
	return k.Choose(k.Column(k.Less(x, y)), x, y).in(min(x.Min, y.Min), min(x.Max, y.Max))
}

// Greatest returns the greater of two integers.
func (k *Kernel) Greatest(x, y Int) Int { return k.Least(x.scaled(-1), y.scaled(-1)).scaled(-1) }

// Within returns x, and declines if a lane in the mask is not from low to high.
func (k *Kernel) Within(x Int, low, high int64) Int {
	if low <= x.Min && x.Max <= high {
		return x
	}
	return k.held(k.Column(x), low, high)
}

// held is Within for 64 bits that may be any. Lanes outside the mask are moved into the range.
func (k *Kernel) held(x *Column, low, high int64) Int {
	c := k.lanewise(key{"held", low, high, [4]*Column{x, 3: k.mask}}, func(in *instruction) {
		for i, a := range in.a {
			if a-uint64(low) > uint64(high-low) {
				if in.mask == nil || in.mask[i] != 0 {
					Decline()
				}
				a = uint64(low)
			}
			in.dst[i] = a
		}
	})
	k.place(c)
	return ranging(c, low, high)
}

// Integer returns the number that a column of some width holds. It declines for one that is too large to be an index.
func (k *Kernel) Integer(c *Column, width int, signed bool) Int {
	const indexWidth = 40
	switch spare := 64 - width; {
	case !signed && width <= indexWidth:
		return ranging(c, 0, 1<<width-1)
	case !signed:
		return k.held(c, 0, 1<<indexWidth)
	case spare > 0:
		c = k.column(key{name: "extend", n: int64(spare), args: [4]*Column{c}}, func(in *instruction) {
			for i, a := range in.a {
				in.dst[i] = uint64(int64(a<<spare) >> spare)
			}
		})
	}
	if width <= indexWidth {
		return ranging(c, -1<<(width-1), 1<<(width-1)-1)
	}
	return k.held(c, -1<<indexWidth, 1<<indexWidth)
}
