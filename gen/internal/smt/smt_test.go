package smt

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir/num"
)

// untranslated has the primitives of which a solver is told nothing.
var untranslated = []string{
	"acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh", "erf", "erfc", "exp", "exp2", "expm1",
	"log", "log10", "log1p", "log2", "pow", "rem", "rsqrt", "sin", "sinh", "tan", "tanh",
}

func sampleOf(random *rand.Rand, like eval.Value) eval.Value {
	width := like.Bits.Width()
	choices := []num.Int{num.NewUint(width, random.Uint64()), num.NewInt(width, random.Int64N(9)-4), num.MinSigned(width), num.MinSigned(width).Not()}
	for _, x := range []float64{math.Inf(random.IntN(2) - 1), float64(random.IntN(600)-300) / 2, float64(random.IntN(9)-4) / 2} {
		if like.IsFloat {
			choices = append(choices, num.NewFloat(like.Format, x).Bits())
		}
	}
	v := like.With(choices[random.IntN(len(choices))])
	if random.IntN(12) == 0 {
		v.State = eval.Poison
	}
	return v
}

// disagreement returns when the translation of a call differs from the evaluator.
func disagreement(s *Script, name string, args []eval.Value) string {
	call, vars := &table.Expr{Op: name}, make([]Value, len(args))
	for i, arg := range args {
		// Hidden from the translation, which would hand a constant to the evaluator.
		vars[i] = s.Constant(arg)
		vars[i].State = eval.Unknown
		if name == "ipow" && i == 1 {
			vars[i] = s.Constant(arg)
		}
		call.Args = append(call.Args, table.Expr{Op: table.VarExpr, Index: i})
	}
	got, want := s.Expr(call, vars), s.Constant(eval.Compile(call).Run(args))
	if want.State != eval.Known {
		return Or(app("distinct", got.Poison, want.Poison), app("distinct", got.Stuck, want.Stuck))
	}
	return Or(Not(got.IsKnown()), Not(Same(got, want)), app("distinct", got.Loose, want.Loose))
}

func TestPrimitivesAgreeWithTheEvaluator(t *testing.T) {
	peer.Need(t, "z3")
	solver := &Solver{Name: "z3"}
	defer solver.Close()
	var types []eval.Value
	for _, width := range []int{1, 3, 8, 16, 32, 64} {
		types = append(types, eval.Value{Bits: num.NewUint(width, 0)})
	}
	for _, format := range []num.Format{num.F16, num.BF16, num.F32, num.F64} {
		types = append(types, eval.Value{Bits: num.NewUint(format.Width(), 0), Format: format, IsFloat: true})
	}
	var refused []string
	for _, name := range slices.Sorted(maps.Keys(eval.Primitives)) {
		random, s, p := rand.New(rand.NewPCG(1, 2)), &Script{}, eval.Primitives[name]
		var wrong, cases []string
		for n := range 300 {
			var args []eval.Value
			for _, kind := range []byte(p.Params) {
				like := map[eval.Kind]eval.Value{
					eval.Condition: types[0], eval.Attribute: types[5], eval.TypeOnly: types[random.IntN(len(types))],
				}[eval.Kind(kind)]
				if like.Bits.Width() == 0 {
					like = types[n%len(types)]
				}
				args = append(args, sampleOf(random, like))
				if eval.Kind(kind) == eval.Attribute || eval.Kind(kind) == eval.TypeOnly {
					args[len(args)-1].State = eval.Known
				}
			}
			if name == "ipow" { // which has a translation only for a constant exponent
				args[1] = args[1].With(num.NewUint(args[1].Bits.Width(), uint64(n%4)))
			}
			s.Inputs = append(s.Inputs, s.define(indexed("BitVec", 1), bit(disagreement(s, name, args))))
			wrong, cases = append(wrong, app("=", s.Inputs[n], "#b1")), append(cases, fmt.Sprintf("%s of %+v", name, args))
		}
		if s.Unsupported != "" || s.Opaque != "" {
			refused = append(refused, name)
			continue
		}
		s.Assert(Or(wrong...))
		model, differs, err := solver.Solve(s, time.Minute)
		require.NoError(t, err, name)
		if differs {
			t.Error("the translation differs for", cases[slices.IndexFunc(model, func(v *big.Int) bool { return v.Sign() != 0 })])
		}
	}
	assert.Equal(t, untranslated, refused)
}
