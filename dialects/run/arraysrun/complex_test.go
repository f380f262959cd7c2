package arraysrun_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/runtest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

// complexOp returns an op, given with its operands among %z and %w, as a Go function.
func complexOp(t *testing.T, op string) func(z, w complex128) complex128 {
	ctx := ir.NewContext()
	ctx.Register(runtest.Dialects()...)
	module, err := text.Parse(ctx, "test", fmt.Sprintf(
		"func.func @f(%%z: complex<f64>, %%w: complex<f64>) -> complex<f64> { %%r = complex.%s : complex<f64>  return %%r : complex<f64> }", op))
	require.NoError(t, err)
	machine := interp.New(module, interp.Options{})
	return func(z, w complex128) complex128 {
		results, err := machine.Call(t.Context(), "f", z, w)
		require.NoError(t, err)
		return results[0].(complex128)
	}
}

func TestComplexLikeGo(t *testing.T) {
	const w = 0.5 - 1.25i
	for op, want := range map[string]func(complex128) complex128{
		"sqrt %z": cmplx.Sqrt, "exp %z": cmplx.Exp, "log %z": cmplx.Log,
		"sin %z": cmplx.Sin, "cos %z": cmplx.Cos, "tan %z": cmplx.Tan, "tanh %z": cmplx.Tanh,
		"rsqrt %z":     func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) },
		"expm1 %z":     func(z complex128) complex128 { return cmplx.Exp(z) - 1 },
		"log1p %z":     func(z complex128) complex128 { return cmplx.Log(z + 1) },
		"sign %z":      func(z complex128) complex128 { return z / complex(cmplx.Abs(z), 0) },
		"div %w, %z":   func(z complex128) complex128 { return w / z },
		"pow %z, %w":   func(z complex128) complex128 { return cmplx.Pow(z, w) },
		"atan2 %z, %w": func(z complex128) complex128 { return -1i * cmplx.Log((w+1i*z)/cmplx.Sqrt(z*z+w*w)) },
	} {
		run := complexOp(t, op)
		for _, x := range []float64{-30, -2.5, -0.3, 0, 0.2, 1, 7} {
			for _, y := range []float64{-25, -0.4, 0.1, 1.5, 3} {
				z := complex(x, y)
				assert.LessOrEqual(t, cmplx.Abs(run(z, w)-want(z)), 1e-12*cmplx.Abs(want(z)), "%s of %v", op, z)
			}
		}
	}
}

func TestComplexEdges(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for _, c := range []struct {
		op   string
		z, w complex128
		want string
	}{
		{"sqrt %z", complex(-4, minusZero), 0, "(0-2i)"},
		{"sqrt %z", complex(nan, inf), 0, "(+Inf+Infi)"},
		{"sqrt %z", complex(-inf, 1), 0, "(0+Infi)"},
		{"sqrt %z", 1.7e308 + 1.7e308i, 0, "(1.43251e+154+5.93365e+153i)"},
		{"sqrt %z", 5e-324, 0, "(2.22276e-162+0i)"},
		{"rsqrt %z", 0, 0, "(+Inf+NaNi)"},
		{"exp %z", 1000, 0, "(+Inf+0i)"},
		{"exp %z", complex(-inf, inf), 0, "(0+0i)"},
		{"expm1 %z", 1e-20 + 1e-30i, 0, "(1e-20+1e-30i)"},
		{"log1p %z", 1e-20 + 1e-30i, 0, "(1e-20+1e-30i)"},
		{"log %z", 0, 0, "(-Inf+0i)"},
		{"log %z", 1.7e308 + 1.7e308i, 0, "(710.073+0.785398i)"},
		{"tanh %z", complex(-inf, inf), 0, "(-1+0i)"},
		{"tanh %z", 1000 + 1i, 0, "(1+0i)"},
		{"sin %z", 1000i, 0, "(0+Infi)"},
		{"sign %z", 0, 0, "(0+0i)"},
		{"div %z, %w", 1 - 1i, 0, "(+Inf-Infi)"},
		{"div %z, %w", 1 + 1i, complex(inf, nan), "(0+0i)"},
		{"div %z, %w", 1e300 + 1e300i, 1e300 + 1e300i, "(1+0i)"},
		{"pow %z, %w", 0, 0, "(1+0i)"},
		{"pow %z, %w", 0, 2, "(0+0i)"},
		{"pow %z, %w", 0, -1, "(NaN+NaNi)"},
	} {
		assert.Equal(t, c.want, fmt.Sprintf("%.6g", complexOp(t, c.op)(c.z, c.w)), "%s of %v and %v", c.op, c.z, c.w)
	}
}

const threeFour = "%z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>\n"

func TestComplexOnOtherTypes(t *testing.T) {
	power := func(n string) string {
		return "%z = complex.constant [1.0, 1.0] : complex<f64>\n%n = arith.constant " + n + " : i32\n%r = complex.powi %z, %n : complex<f64>, i32\nreturn %r : complex<f64>"
	}
	runtest.Values(t, []runtest.Case{
		{Body: threeFour + "%r = complex.abs %z : complex<f32>\n%a = complex.angle %z : complex<f32>\nreturn %r, %a : f32, f32", Want: "5.000000e+00 : f32; 0.927295207 : f32"},
		{Body: power("5"), Want: "[-4.000000e+00, -4.000000e+00]"},
		{Body: power("-3"), Want: "[-2.500000e-01, -2.500000e-01]"},
		{Body: power("0"), Want: "[1.000000e+00, 0.000000e+00]"},
		{Body: "%n = arith.constant 0x40003C00 : i32\n%r = complex.bitcast %n : i32 to complex<f16>\nreturn %r : complex<f16>", Want: "[1.000000e+00 : f16, 2.000000e+00 : f16]"},
		{Body: threeFour + "%r = complex.bitcast %z : complex<f32> to i64\nreturn %r : i64", Want: fmt.Sprint(0x40800000_40400000, " : i64")},
	})
}

func TestComplexLikePeer(t *testing.T) {
	for _, op := range []string{"tan %z", "log1p %z", "atan2 %z, %w", "div %w, %z"} {
		runtest.LikePeer(t, `%z = complex.constant [0.75, -1.5] : complex<f64>
			%w = complex.constant [2.0, 0.25] : complex<f64>
			%r = complex.`+op+` : complex<f64>
			%im = complex.im %r : complex<f64>
			%scale = arith.constant 1.0e9 : f64
			%scaled = arith.mulf %im, %scale : f64
			%digits = arith.fptosi %scaled : f64 to i64
			return %digits : i64`)
	}
}
