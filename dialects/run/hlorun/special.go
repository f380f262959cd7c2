package hlorun

// This file runs the special functions that no primitive gives. Each is computed as a float64, and then rounded.

import (
	"math"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func specialMeanings() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		"chlo.bessel_i1e": ofEachFloat(scaledBesselI1),
		"chlo.erf_inv":    ofEachFloat(math.Erfinv),
		"chlo.lgamma":     ofEachFloat(logGamma),
	}
}

func ofEachFloat(function func(float64) float64) interp.Meaning {
	return interp.Simple(func(op ir.Op, f *interp.Frame, operands []interp.Value) []interp.Value {
		t := op.Operation().Operand(0).Type()
		float, isFloat := ir.ElementType(t).(*ir.FloatType)
		if !isFloat {
			f.Unsupported("runs only on floats")
		}
		input := f.Elements(operands[0], t)
		output := f.Splat(input.Shape, interp.Poison)
		for i, element := range input.Elements {
			if !element.IsPoison() {
				x := num.FloatFromBits(float.Format(), element.Bits(float)).Float64()
				output.Elements[i] = interp.Number(num.NewFloat(float.Format(), function(x)).Bits())
			}
		}
		return []interp.Value{interp.Wrap(output)}
	})
}

func logGamma(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	y, _ := math.Lgamma(x)
	return y
}

// scaledBesselI1 sums the power series, or for a large x the asymptotic one, whose terms shrink for long enough from there on.
func scaledBesselI1(x float64) float64 {
	const large, terms = 25, 50
	size := math.Abs(x)
	term, sum := 1.0, 1.0
	if size < large {
		for k := 1.0; k < terms; k++ {
			term *= size * size / (4 * k * (k + 1))
			sum += term
		}
		return x / 2 * sum * math.Exp(-size)
	}
	for k := 1.0; k < terms; k++ {
		term *= ((2*k-1)*(2*k-1) - 4) / (8 * k) / size
		sum += term
	}
	return math.Copysign(sum/math.Sqrt(2*math.Pi)/math.Sqrt(size), x)
}
