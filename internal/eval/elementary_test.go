package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/ir/num"
)

func samples() []float64 {
	values := []float64{0, math.Inf(1), math.NaN(), 1, 0.5, 2, 3, 7, 10, 28, 50, 88, 104, 1e-10, 1e10, math.Pi, math.Pi / 2,
		1 - 0x1p-24, 1 + 0x1p-23, math.MaxFloat32, math.SmallestNonzeroFloat32}
	random := rand.New(rand.NewPCG(1, 0))
	for range 30 {
		values = append(values, math.Ldexp(random.Float64(), random.IntN(16)-8))
	}
	for _, v := range values {
		values = append(values, -v)
	}
	return values
}

func call(name string, format num.Format, x, y float64) float64 {
	value := func(v float64) Value {
		return Value{Bits: num.NewFloat(format, v).Bits(), Format: format, IsFloat: true}
	}
	return Primitives[name].apply(value(x), value(y), Value{}).Float().Float64()
}

// In f32, package math has 29 bits to spare, so that its own error does not count.
func TestElementaryFunctionsAreWithinOneUnit(t *testing.T) {
	check := func(name string, x, y float64, reference func(x, y float64) float64) {
		x, y = float64(float32(x)), float64(float32(y))
		got, want := float32(call(name, num.F32, x, y)), float32(reference(x, y))
		apart := int64(math.Float32bits(got)) - int64(math.Float32bits(want))
		assert.True(t, got != got && want != want || -1 <= apart && apart <= 1, "%s(%g, %g) is %g, not %g", name, x, y, got, want)
	}
	values := samples()
	for i, x := range values {
		for name, f := range functions() {
			check(name, x, 0, func(x, _ float64) float64 { return f.special(x) })
		}
		for j := i % 7; j < len(values); j += 7 {
			check("pow", x, values[j], math.Pow)
			check("atan2", x, values[j], math.Atan2)
		}
	}
}

// In f64 package math is itself some units off, and more near a function's zeros.
func TestElementaryFunctionsOfDoubles(t *testing.T) {
	for name, f := range functions() {
		for _, x := range []float64{1e-300, -1e-20, 0.3, -0.7, 1.25, 5, 100} {
			if want, got := f.special(x), call(name, num.F64, x, 0); want != got && !math.IsNaN(want) {
				assert.InEpsilon(t, want, got, 0x1p-50, "%s(%g)", name, x)
			}
		}
	}
	assert.Equal(t, math.E, call("exp", num.F64, 1, 0))
	assert.Equal(t, math.Ln10, call("log", num.F64, 10, 0))
	assert.Equal(t, math.Sqrt2, call("pow", num.F64, 2, 0.5))
	assert.Equal(t, math.Pi/4, call("atan", num.F64, 1, 0))
}
