package num_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir/num"
)

func drawInt(t *rapid.T, width int, label string) num.Int {
	edges := []num.Int{num.NewInt(width, 0), num.NewInt(width, 1), num.NewInt(width, -1), num.MinSigned(width), num.MinSigned(width).Not()}
	if rapid.Bool().Draw(t, label+" is an edge") {
		return rapid.SampledFrom(edges).Draw(t, label)
	}
	return num.IntFromBytes(width, string(rapid.SliceOfN(rapid.Byte(), 17, 17).Draw(t, label)))
}

func TestIntAgreesWithBigIntegers(t *testing.T) {
	seeded.Check(t, 3000, func(t *rapid.T) {
		width := rapid.SampledFrom([]int{1, 3, 8, 33, 63, 64, 65, 128}).Draw(t, "width")
		x, y, signed := drawInt(t, width, "x"), drawInt(t, width, "y"), rapid.Bool().Draw(t, "signed")
		a, b := x.Big(signed), y.Big(signed)
		check := func(name string, got num.Int, exact *big.Int) (wrapped bool) {
			require.True(t, got.Equal(num.IntFromBig(width, exact)), "%s: got %v for %v", name, got, exact)
			return got.Big(signed).Cmp(exact) != 0
		}
		product := new(big.Int).Mul(a, b)
		require.Equal(t, check("add", x.Add(y), new(big.Int).Add(a, b)), x.AddOverflows(y, signed))
		require.Equal(t, check("sub", x.Sub(y), new(big.Int).Sub(a, b)), x.SubOverflows(y, signed))
		require.Equal(t, check("mul", x.Mul(y), product), x.MulOverflows(y, signed))
		check("high", x.MulHigh(y, signed), product.Rsh(product, uint(width)))
		check("shr", x.Shr(width/2, signed), new(big.Int).Rsh(a, uint(width/2)))
		if !y.IsZero() {
			check("div", x.Div(y, signed), new(big.Int).Quo(a, b))
			check("rem", x.Rem(y, signed), new(big.Int).Rem(a, b))
		}
		require.Equal(t, a.Cmp(b), x.Compare(y, signed))
		require.Equal(t, a.String(), string(x.AppendText(nil, signed)))
	})
}

func TestNarrowIntegersDoNotAllocate(t *testing.T) {
	x, y := num.NewInt(64, -77), num.NewInt(64, 5)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		x.Add(y).Mul(y).Rem(y, true).MulHigh(x, true).Shl(3).Resize(17, true).Not().MulOverflows(num.MinSigned(17), true)
	}))
}
