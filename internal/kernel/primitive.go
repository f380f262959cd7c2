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
		return addIntegers(mask)
	case !like.IsFloat:
		return multiplyIntegers(mask)
	case like.Format == num.F32:
		return onSingles(isSum, general)
	case like.Format == num.F64:
		return onDoubles(isSum, general)
	}
	return nil
}

func addIntegers(mask uint64) func(*instruction) {
	return func(in *instruction) {
		dst, a, b := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)]
		for i := range dst {
			dst[i] = (a[i] + b[i]) & mask
		}
	}
}

func multiplyIntegers(mask uint64) func(*instruction) {
	return func(in *instruction) {
		dst, a, b := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)]
		for i := range dst {
			dst[i] = a[i] * b[i] & mask
		}
	}
}

func sumOrProduct[F float32 | float64](isSum bool, a, b F) F {
	if isSum {
		return a + b
	}
	return a * b
}

func onSingles(isSum bool, general Lane) func(*instruction) {
	return func(in *instruction) {
		dst, a, b, hasNaN := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)], false
		for i := range dst {
			x := sumOrProduct(isSum, math.Float32frombits(uint32(a[i])), math.Float32frombits(uint32(b[i])))
			dst[i] = uint64(math.Float32bits(x))
			if x != x {
				hasNaN = true
			}
		}
		if hasNaN {
			in.redo(general)
		}
	}
}

func onDoubles(isSum bool, general Lane) func(*instruction) {
	return func(in *instruction) {
		dst, a, b, hasNaN := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)], false
		for i := range dst {
			x := sumOrProduct(isSum, math.Float64frombits(a[i]), math.Float64frombits(b[i]))
			dst[i] = math.Float64bits(x)
			if x != x {
				hasNaN = true
			}
		}
		if hasNaN {
			in.redo(general)
		}
	}
}

func (in *instruction) redo(general Lane) {
	for i := range in.dst {
		in.dst[i], _ = general(in.a[i], in.b[i], 0)
	}
}
