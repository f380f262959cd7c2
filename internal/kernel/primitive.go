package kernel

// This file applies the primitives of package eval to columns.

import (
	"math"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir/num"
)

// Apply returns a primitive of some columns. types has a value of the type of each parameter, also of
// one that is only a type, which has no column. It declines where the result is poison.
func (k *Kernel) Apply(name string, types *[3]eval.Value, args ...*Column) *Column {
	p, like := eval.Primitives[name], *types
	last := like[len(p.Params)-1]
	general := func(a, b, c uint64) (uint64, bool) {
		lanes := like
		for i, word := range []uint64{a, b, c}[:len(args)] {
			lanes[i] = like[i].With(num.NewUint(like[i].Bits.Width(), word))
		}
		v := p.Apply(&lanes)
		return v.Bits.Uint64(), v.State == eval.Known
	}
	id := key{name: name, m: encoding(like[0]), n: encoding(last)}
	if fill := inlined(name, last, general); fill != nil {
		id.args = [4]*Column{args[0], args[1]}
		return k.lanewise(id, fill)
	}
	quick := OperatorFor(name, like[0], last)
	if quick == nil {
		return k.call(id, general, args)
	}
	return k.call(id, func(a, b, c uint64) (uint64, bool) {
		if word, ok := quick(a, b); ok {
			return word, true
		}
		return general(a, b, c)
	}, args)
}

// encoding tells apart the types on which a primitive may differ.
func encoding(like eval.Value) int64 {
	if like.IsFloat {
		return -1 - int64(like.Format)
	}
	return int64(like.Bits.Width())
}

// inlined returns a loop without calls for the primitives that sums of products are made of, or nil.
// They never give poison. Which NaN they give is for general to say.
func inlined(name string, like eval.Value, general Lane) func(*instruction) {
	isSum := name == "+"
	switch mask := uint64(math.MaxUint64) >> ((64 - like.Bits.Width()) & 63); {
	case !isSum && name != "*":
		return nil
	case !like.IsFloat && isSum:
		return func(in *instruction) { addIntegers(in, mask) }
	case !like.IsFloat:
		return func(in *instruction) { multiplyIntegers(in, mask) }
	case like.Format == num.F32:
		return func(in *instruction) { onSingles(in, isSum, general) }
	case like.Format == num.F64:
		return func(in *instruction) { onDoubles(in, isSum, general) }
	}
	return nil
}

func addIntegers(in *instruction, mask uint64) {
	dst, a, b := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)]
	for i := range dst {
		dst[i] = (a[i] + b[i]) & mask
	}
}

func multiplyIntegers(in *instruction, mask uint64) {
	dst, a, b := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)]
	for i := range dst {
		dst[i] = a[i] * b[i] & mask
	}
}

// A float's magnitude plus its format's carry has the sign bit set only for a NaN.
const (
	singleSign, singleCarry = 1 << 31, 1<<23 - 1
	doubleSign, doubleCarry = 1 << 63, 1<<52 - 1
)

func onSingles(in *instruction, isSum bool, general Lane) {
	dst, a, b, carried := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)], uint64(0)
	if isSum {
		for i := range dst {
			word := singleBits(single(a[i]) + single(b[i]))
			dst[i], carried = word, carried|(word&^singleSign+singleCarry)
		}
	} else {
		for i := range dst {
			word := singleBits(single(a[i]) * single(b[i]))
			dst[i], carried = word, carried|(word&^singleSign+singleCarry)
		}
	}
	if carried&singleSign != 0 {
		in.redo(general)
	}
}

func onDoubles(in *instruction, isSum bool, general Lane) {
	dst, a, b, carried := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)], uint64(0)
	if isSum {
		for i := range dst {
			word := math.Float64bits(math.Float64frombits(a[i]) + math.Float64frombits(b[i]))
			dst[i], carried = word, carried|(word&^doubleSign+doubleCarry)
		}
	} else {
		for i := range dst {
			word := math.Float64bits(math.Float64frombits(a[i]) * math.Float64frombits(b[i]))
			dst[i], carried = word, carried|(word&^doubleSign+doubleCarry)
		}
	}
	if carried&doubleSign != 0 {
		in.redo(general)
	}
}

func (in *instruction) redo(general Lane) {
	for i := range in.dst {
		in.dst[i], _ = general(in.a[i], in.b[i], 0)
	}
}
