package rulecheck

// This file holds the values that are worth trying for a type or an attribute.

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// everyValue returns all the values of a narrow type.
func everyValue(like eval.Value) []eval.Value {
	values := make([]eval.Value, 1<<like.Bits.Width())
	for i := range values {
		values[i] = like.With(num.NewUint(like.Bits.Width(), uint64(i)))
	}
	return values
}

func appendBits(values []eval.Value, like eval.Value, more ...num.Int) []eval.Value {
	for _, bits := range more {
		if !slices.ContainsFunc(values, func(v eval.Value) bool { return v.Bits.Equal(bits) }) {
			values = append(values, like.With(bits))
		}
	}
	return values
}

var knownEdges sync.Map

// edges returns the values at which arithmetic of a type changes its behaviour.
func edges(like eval.Value) []eval.Value {
	type key struct {
		width             int
		format            num.Format
		isFloat, unsigned bool
	}
	return once(&knownEdges, key{like.Bits.Width(), like.Format, like.IsFloat, like.Unsigned}, func() (values []eval.Value) {
		width := like.Bits.Width()
		one, lowest := num.NewUint(width, 1), num.MinSigned(width)
		if !like.IsFloat {
			for _, v := range []int{0, 1, -1, 2, 3, -2, width - 1, width, width / 2} {
				values = appendBits(values, like, num.NewInt(width, int64(v)))
			}
			return slices.Clip(appendBits(values, like, lowest, lowest.Not(), lowest.Add(one), one.Shl(width/2)))
		}
		float := func(v float64) num.Int { return num.NewFloat(like.Format, v).Bits() }
		for _, positive := range []num.Int{float(0), float(1), float(math.Inf(1)), float(2), float(0.1), float(2.5), one, float(1).Add(one), float(math.Inf(1)).Sub(one)} {
			values = appendBits(values, like, positive, positive.Or(lowest))
		}
		return slices.Clip(appendBits(values, like, num.NaN(like.Format).Bits()))
	})
}

// borders returns values of like's type at which converting to the other type rounds, overflows or truncates.
func borders(like, other eval.Value) (values []eval.Value) {
	width := like.Bits.Width()
	one := num.NewUint(width, 1)
	switch precision := other.Format.Precision(); {
	case like.IsFloat && other.IsFloat:
		// Just beside a tie, where rounding twice differs from rounding once.
		for _, tie := range []float64{1 + math.Ldexp(1, -precision), 1 + math.Ldexp(3, -precision)} {
			values = append(values, like.With(num.NewFloat(like.Format, tie).Bits()))
		}
		for _, v := range edges(other) {
			values = append(values, convert(v, like))
		}
	case like.IsFloat:
		for _, limit := range []float64{math.Ldexp(1, other.Bits.Width()), math.Ldexp(1, other.Bits.Width()-1)} {
			for _, v := range []float64{limit, -limit, limit - 1, limit - 0.5, -limit - 1} {
				values = append(values, like.With(num.NewFloat(like.Format, v).Bits()))
			}
		}
	case other.IsFloat && precision < width:
		top := one.Shl(width - 2)
		values = []eval.Value{like.With(one.Shl(precision)), like.With(one.Shl(precision).Neg()), like.With(top.Or(top.Shr(precision, false)))}
	case !other.IsFloat && other.Bits.Width() < width:
		limit := one.Shl(other.Bits.Width())
		values = appendBits(nil, like, limit, limit.Shr(1, false), limit.Shr(1, false).Neg(), num.NewUint(width, uint64(other.Bits.Width())))
	}
	return values
}

// convert gives a number another type, as nearly as it can.
func convert(v, like eval.Value) eval.Value {
	switch {
	case v.IsFloat && like.IsFloat:
		converted, _ := v.Float().Convert(like.Format)
		return like.With(converted.Bits())
	case like.IsFloat:
		return like.With(num.FloatFromInt(like.Format, v.Bits, true).Bits())
	case v.IsFloat:
		if whole, fits := v.Float().Int(like.Bits.Width()+1, true); fits {
			return like.With(whole.Resize(like.Bits.Width(), true))
		}
		return like.With(num.MinSigned(like.Bits.Width()))
	}
	return like.With(v.Bits.Resize(like.Bits.Width(), true))
}

// sampleAttr gives an attribute its type or its choices, and reports whether it can.
func (b *Bench) sampleAttr(in *input) bool {
	switch spec := in.attr; {
	case spec.Codec.Kind == table.UnitValue:
		in.choices = []eval.Value{eval.Bool(false), eval.Bool(true)}
		return true
	case in.enum != nil:
		for _, value := range enumSamples(in.enum) {
			if v := (eval.Value{Bits: num.NewUint(64, value)}); impl.Allows(spec.Constraint, impl.Encode(b.ctx, spec.Codec, v)) {
				in.choices = append(in.choices, v)
			}
		}
		if in.mayBeAbsent() {
			in.choices = append(in.choices, eval.Attr(spec, nil))
		}
		return true
	}
	if t, err := text.ParseType(b.ctx, in.attr.Codec.Name); in.attr.Codec.Kind == table.BareValue && err == nil && isNumeric(t) {
		in.like = eval.Of(t)
		return true
	}
	others := sample.Others(b.ctx, in.attr)
	if len(others) == 0 || eval.Attr(in.attr, others[0]).State == eval.Known {
		return false // for one sample of a number would be no check
	}
	in.held, in.choices = others[0], []eval.Value{eval.Attr(in.attr, others[0])}
	return true
}

func (in *input) mayBeAbsent() bool {
	return in.attr != nil && in.attr.Optional && in.attr.Default == ""
}

func enumSamples(e *table.Enum) (values []uint64) {
	var all uint64
	for _, c := range e.Cases {
		values, all = append(values, c.Value), all|c.Value
	}
	if e.Separator == "" {
		return values
	}
	const mostFlags = 4
	values = append(values, 0, all)
	for _, c := range e.Cases {
		values = append(values, all&^c.Value)
		for _, other := range e.Cases {
			if bits.OnesCount64(all) <= mostFlags {
				values = append(values, c.Value|other.Value)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
