package affine_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

// unknown stands for an operand that is not a constant.
const unknown = math.MinInt64 + 1

func TestFolds(t *testing.T) {
	const (
		apply = "affine.apply affine_map<(d0)[s0] -> (d0 %s s0)>(%%a)[%%b]"
		split = "affine.delinearize_index %%a into (%s) : index, index, index"
		join  = "affine.linearize_index [%%a, %%a, %%a] by (%s) : index"
	)
	for _, c := range []struct {
		op, part string
		operands []int64
		want     string
	}{
		{apply, "+", []int64{3, -5}, "-2"},
		{apply, "+", []int64{3, unknown}, ""},
		{apply, "+", []int64{math.MaxInt64, 1}, ""},
		{apply, "*", []int64{math.MaxInt64, 2}, ""},
		{apply, "floordiv", []int64{-7, 2}, "-4"},
		{apply, "ceildiv", []int64{-7, 2}, "-3"},
		{apply, "ceildiv", []int64{7, 2}, "4"},
		{apply, "mod", []int64{-7, 4}, "1"},
		{apply, "floordiv", []int64{7, 0}, ""},
		{apply, "ceildiv", []int64{7, -1}, ""},
		{apply, "mod", []int64{7, -4}, ""},
		{"affine.%s affine_map<(d0) -> (d0, 4, -d0)>(%%a)", "min", []int64{3}, "-3"},
		{"affine.%s affine_map<(d0) -> (d0, 4, -d0)>(%%a)", "max", []int64{3}, "4"},
		{"affine.%s affine_map<(d0) -> (d0, 4)>(%%a)", "max", []int64{unknown}, ""},
		{split, "2, 3, 5", []int64{22}, "1 1 2"},
		{split, "3, 5", []int64{-22}, "-2 1 3"},
		{split, "%b, 3, %b", []int64{52, unknown, 5}, "3 1 2"},
		{split, "%b, 5", []int64{22, unknown}, "? ? 2"},
		{split, "3, %b", []int64{22, 0}, ""},
		{split, "1, 5", []int64{unknown}, "? 0 ?"},
		{split, "1, %b", []int64{22, unknown}, "? 0 ?"},
		{join, "2, 3, 5", []int64{1, 1, 2}, "22"},
		{join, "%b, %b, 5", []int64{-2, 1, 3, unknown, 3}, "-22"},
		{join, "%b, 5", []int64{1, 1, 2, unknown}, ""},
		{join, "3, 5", []int64{1, unknown, 2}, ""},
		{join, "3, 5", []int64{math.MaxInt64, 0, 0}, ""},
		{join, "1, 1", []int64{math.MaxInt64, 0, 1}, ""},
		{"affine.linearize_index [] by (%s) : index", "", nil, "0"},
	} {
		src := fmt.Sprintf(c.op, c.part)
		op := firstOp(mustParse(t, src))
		operands := make([]ir.Attribute, len(c.operands))
		for i, n := range c.operands {
			if n != unknown {
				operands[i] = ir.NewIntegerAttr(op.Context().Index(), n)
			}
		}
		require.Len(t, operands, op.NumOperands(), src)
		var got []string
		for _, result := range op.Fold(operands) {
			if result == nil {
				got = append(got, "?")
			} else {
				got = append(got, fmt.Sprint(result.(*ir.IntegerAttr).Int64()))
			}
		}
		assert.Equal(t, c.want, strings.Join(got, " "), "%s on %v", src, c.operands)
	}
}

func TestCanonicalize(t *testing.T) {
	use := func(v string) string { return ` "my.use"(` + v + `) : (index) -> () ` }
	const (
		two      = "%two = arith.constant 2 : index "
		positive = "affine.if affine_set<(d0) : (d0 - 1 >= 0)>"
	)
	counter := "affine.for %i = 0 to 4 { %r = affine.if affine_set<() : (1 >= 0)>() -> index { affine.yield %i : index } else { affine.yield %a : index }" +
		"affine.store %x, %m[symbol(%r)] : memref<?xf32> }"
	for name, c := range map[string]struct{ before, after string }{
		"a constant":            {two + "%r = affine.apply affine_map<(d0) -> (d0 * 3)>(%two)" + use("%r"), "%r = arith.constant 6 : index" + use("%r")},
		"a symbol by itself":    {"%r = affine.apply affine_map<(d0)[s0] -> (s0)>(%a)[%b]" + use("%r"), use("%b")},
		"the least of one":      {"%r = affine.min affine_map<(d0, d1) -> (d0, d1)>(%a, %a)" + use("%r"), use("%a")},
		"the least of two":      {before: "%r = affine.min affine_map<(d0, d1) -> (d0, d1)>(%a, %b)" + use("%r")},
		"one digit":             {"%d = affine.delinearize_index %a into (4) : index  %r = affine.linearize_index [%d] by () : index" + use("%r"), use("%a")},
		"a loop without trips":  {two + "%r = affine.for %i = %two to 2 iter_args(%k = %a) -> index {" + use("%i") + "affine.yield %i : index }" + use("%r"), use("%a")},
		"a loop with one trip":  {before: "affine.for %i = 1 to 2 {" + use("%i") + "}"},
		"a true condition":      {two + positive + "(%two) {" + use("%a") + "} else {" + use("%b") + "}", use("%a")},
		"one false constraint":  {"affine.if affine_set<(d0) : (d0 >= 0, 1 == 0)>(%a) {" + use("%a") + "} else {" + use("%b") + "}", use("%b")},
		"nothing to run":        {"affine.if affine_set<() : (-1 >= 0)>() {" + use("%a") + "}", "// nothing"},
		"an unknown condition":  {before: positive + "(%a) {" + use("%a") + "}"},
		"a counter as a symbol": {before: counter},
		"a symbol that turns out to be a counter": {
			"%z = arith.constant 0 : index  affine.for %i = 0 to 4 { %j = arith.addi %i, %z : index  %r = affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%j, %a]" + use("%r") + "}",
			"affine.for %i = 0 to 4 { %r = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%a]" + use("%r") + "}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			module := mustParse(t, c.before)
			require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(rewrite.CanonicalPatterns(module.Context())...)))
			require.NoError(t, ir.Verify(module))
			assert.Equal(t, text.Format(mustParse(t, cmp.Or(c.after, c.before))), text.Format(module))
		})
	}
}
