// Package combine builds the arith ops by which reductions and atomic updates join two values.
package combine

import (
	"math"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Kind is a way to join values. Of the dialects' enums, this one has the most.
type Kind = memref.AtomicRMWKind

type binary func(b *ir.Builder, loc ir.Location, x, y *ir.Value) *ir.Value

func by[T ir.Op](build func(*ir.Builder, ir.Location, *ir.Value, *ir.Value) T) binary {
	return func(b *ir.Builder, loc ir.Location, x, y *ir.Value) *ir.Value {
		return build(b, loc, x, y).Operation().Result(0)
	}
}

var operators = map[Kind]binary{
	memref.AtomicRMWKindAddf: by(arith.NewAddFOp), memref.AtomicRMWKindMulf: by(arith.NewMulFOp),
	memref.AtomicRMWKindMaximumf: by(arith.NewMaximumFOp), memref.AtomicRMWKindMaxnumf: by(arith.NewMaxNumFOp),
	memref.AtomicRMWKindMinimumf: by(arith.NewMinimumFOp), memref.AtomicRMWKindMinnumf: by(arith.NewMinNumFOp),
	memref.AtomicRMWKindAddi: by(arith.NewAddIOp), memref.AtomicRMWKindMuli: by(arith.NewMulIOp),
	memref.AtomicRMWKindMaxs: by(arith.NewMaxSIOp), memref.AtomicRMWKindMaxu: by(arith.NewMaxUIOp),
	memref.AtomicRMWKindMins: by(arith.NewMinSIOp), memref.AtomicRMWKindMinu: by(arith.NewMinUIOp),
	memref.AtomicRMWKindAndi: by(arith.NewAndIOp), memref.AtomicRMWKindOri: by(arith.NewOrIOp), memref.AtomicRMWKindXori: by(arith.NewXOrIOp),
}

// Values joins a total so far with the next term.
func Values(b *ir.Builder, loc ir.Location, kind Kind, total, term *ir.Value) *ir.Value {
	if kind == memref.AtomicRMWKindAssign {
		return term
	}
	return operators[kind](b, loc, total, term)
}

var (
	neutralFloats = map[Kind]float64{
		memref.AtomicRMWKindMulf: 1, memref.AtomicRMWKindMaximumf: math.Inf(-1), memref.AtomicRMWKindMinimumf: math.Inf(1),
		memref.AtomicRMWKindMaxnumf: math.NaN(), memref.AtomicRMWKindMinnumf: math.NaN(),
	}
	neutralIntegers = map[Kind]int64{memref.AtomicRMWKindMuli: 1, memref.AtomicRMWKindAndi: -1, memref.AtomicRMWKindMinu: -1}
)

// Neutral returns what no terms at all come to, as a number of the type t.
func Neutral(b *ir.Builder, loc ir.Location, kind Kind, t ir.Type) *ir.Value {
	if _, isFloat := t.(*ir.FloatType); isFloat {
		return arith.Float(b, loc, t, neutralFloats[kind])
	}
	width, _ := ir.BitWidth(t)
	value := num.NewInt(width, neutralIntegers[kind])
	switch kind {
	case memref.AtomicRMWKindMaxs:
		value = num.MinSigned(width)
	case memref.AtomicRMWKindMins:
		value = num.MinSigned(width).Not()
	}
	return arith.NewConstantOp(b, loc, ir.NewWideIntegerAttr(t, value)).Result()
}
