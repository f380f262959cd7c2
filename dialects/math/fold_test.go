package math_test

import (
	"testing"

	"github.com/opgen/opgen/dialects/math"
	"github.com/opgen/opgen/internal/testing/foldtest"
	"github.com/opgen/opgen/ir"
)

func TestFoldersAgreeWithLLVM(t *testing.T) {
	class := func(mask string) string { return "%r = call i1 @llvm.is.fpclass($T %a, i32 " + mask + ")" }
	foldtest.Compare(t, []*ir.Dialect{math.Dialect()}, []foldtest.Op{
		{Name: "math.absi", Types: foldtest.IntUnary, LLVM: "%r = call $T @llvm.abs($T %a, i1 false)"},
		{Name: "math.ctlz", Types: foldtest.IntUnary, LLVM: "%r = call $T @llvm.ctlz($T %a, i1 false)"},
		{Name: "math.cttz", Types: foldtest.IntUnary, LLVM: "%r = call $T @llvm.cttz($T %a, i1 false)"},
		{Name: "math.ctpop", Types: foldtest.IntUnary, LLVM: "@llvm.ctpop"},
		{Name: "math.absf", Types: foldtest.FloatUnary, LLVM: "@llvm.fabs"},
		{Name: "math.ceil", Types: foldtest.FloatUnary, LLVM: "@llvm.ceil"},
		{Name: "math.floor", Types: foldtest.FloatUnary, LLVM: "@llvm.floor"},
		{Name: "math.round", Types: foldtest.FloatUnary, LLVM: "@llvm.round"},
		{Name: "math.roundeven", Types: foldtest.FloatUnary, LLVM: "@llvm.roundeven"},
		{Name: "math.trunc", Types: foldtest.FloatUnary, LLVM: "@llvm.trunc"},
		{Name: "math.sqrt", Types: foldtest.FloatUnary, LLVM: squareRoot},
		{Name: "math.copysign", Types: foldtest.FloatBinary, LLVM: "@llvm.copysign"},
		{Name: "math.fma", Types: foldtest.FloatTernary, LLVM: "@llvm.fma"},
		{Name: "math.isnan", Types: foldtest.FloatClass, LLVM: class("3")},
		{Name: "math.isinf", Types: foldtest.FloatClass, LLVM: class("516")},
		{Name: "math.isfinite", Types: foldtest.FloatClass, LLVM: class("504")},
		{Name: "math.isnormal", Types: foldtest.FloatClass, LLVM: class("264")},
	})
}

// squareRoot spells out the cases that LLVM does not fold. The mask is for
// zeros and positive finite values.
const squareRoot = `%usual = call i1 @llvm.is.fpclass($T %a, i32 480)
	%safe = select i1 %usual, $T %a, $T 1.0
	%value = call $T @llvm.sqrt($T %safe)
	%negative = fcmp olt $T %a, 0.0
	%special = select i1 %negative, $T 0x7FF8000000000000, $T %a
	%r = select i1 %usual, $T %value, $T %special`
