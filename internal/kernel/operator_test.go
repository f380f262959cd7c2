package kernel_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/ir/num"
)

func TestShortCutsAgreeWithTheEvaluator(t *testing.T) {
	var types []eval.Value
	for _, width := range []int{1, 2, 7, 8, 31, 32, 33, 63, 64} {
		types = append(types, eval.Value{Bits: num.NewUint(width, 0)})
	}
	for _, format := range []num.Format{num.F16, num.BF16, num.F32, num.F64} {
		types = append(types, eval.Value{Bits: num.NewUint(format.Width(), 0), Format: format, IsFloat: true})
	}
	random, compared := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for name, p := range eval.Primitives {
		for range 3000 {
			a := sample.Pick(random, types...)
			b := a
			if eval.Kind(p.Params[len(p.Params)-1]) == eval.TypeOnly {
				b = sample.Pick(random, types...)
			}
			apply := kernel.OperatorFor(name, a, b)
			if apply == nil {
				continue
			}
			a, b = a.With(sample.Number(random, a)), b.With(sample.Number(random, b))
			want := p.Apply(&[3]eval.Value{a, b})
			if got, ok := apply(a.Bits.Uint64(), b.Bits.Uint64()); ok && want.State != eval.Mistyped {
				require.Equal(t, eval.Known, want.State, "%s of %v and %v", name, a, b)
				require.Equal(t, want.Bits.Uint64(), got, "%s of %v and %v in %d bits", name, a, b, a.Bits.Width())
				compared[name] = true
			}
		}
	}
	require.Greater(t, len(compared), 65)
}
