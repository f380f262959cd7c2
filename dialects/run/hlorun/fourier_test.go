package hlorun

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTransformsFollowTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 70; n++ {
		signal := make([]complex128, n)
		for i := range signal {
			signal[i] = complex(random.NormFloat64(), random.NormFloat64())
		}
		spectrum := forward(slices.Clone(signal))
		for k, got := range spectrum {
			var want complex128
			for i, z := range signal {
				want += z * cmplx.Rect(1, -2*math.Pi*float64(i*k)/float64(n))
			}
			require.Less(t, cmplx.Abs(got-want), 1e-10, "frequency %d of %d", k, n)
		}
		for i, got := range inverse(spectrum) {
			require.Less(t, cmplx.Abs(got-signal[i]), 1e-10, "sample %d of %d", i, n)
		}
	}
}
