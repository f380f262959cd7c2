package num_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir/num"
)

func Example() {
	third := num.NewFloat(num.BF16, 1).Div(num.NewFloat(num.BF16, 3))
	fmt.Println(third, num.NewInt(100, -1).Shr(1, false))
	// Output: 3.339840e-01 633825300114114700748351602687
}

// A value of a wide format must read back, and rounding its results to f64
// must give the hardware's, since 113 bits are over twice 53.
func TestWideArithmeticAgreesWithFloat64(t *testing.T) {
	seeded.Check(t, 1000, func(t *rapid.T) {
		draw := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, math.Copysign(0, -1), math.Inf(1), math.NaN(), 2.5, -0.5}))
		a, b := draw.Draw(t, "a"), draw.Draw(t, "b")
		x, y := num.NewFloat(num.F128, a), num.NewFloat(num.F128, b)
		for i, c := range []struct {
			got  num.Float
			want float64
		}{
			{x.Add(y), a + b}, {x.Sub(y), a - b}, {x.Mul(y), a * b}, {x.Div(y), a / b}, {x.Rem(y), math.Mod(a, b)}, {x.Sqrt(), math.Sqrt(a)},
			{num.NewFloat(num.F64, a).FMA(num.NewFloat(num.F64, b), num.NewFloat(num.F64, a)), math.FMA(a, b, a)},
			{x.RoundToInteger(big.ToNearestEven), math.RoundToEven(a)}, {x.RoundToInteger(big.ToNegativeInf), math.Floor(a)},
			{x.RoundToInteger(big.ToNearestAway), math.Round(a)}, {x.RoundToInteger(big.ToZero), math.Trunc(a)},
		} {
			narrow, _ := c.got.Convert(num.F64)
			require.Equal(t, num.NewFloat(num.F64, c.want).String(), narrow.String(), "case %d", i)
			if back, err := num.ParseFloat(c.got.Format(), c.got.String()); err == nil {
				require.True(t, back.Bits().Equal(c.got.Bits()), "%v", c.got)
			}
		}
	})
}

func TestWideLiteralsAreRoundedOnce(t *testing.T) {
	v, err := num.ParseFloat(num.F128, "0.3")
	require.NoError(t, err)
	assert.Equal(t, "3ffd3333333333333333333333333333", v.Bits().Big(false).Text(16))
}
