package all_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

// expression writes a value as the ops that compute it, with %N for a block argument.
func expression(v *ir.Value) string {
	op := v.DefiningOp()
	if op == nil {
		return "%" + string(rune('0'+v.Index()))
	}
	if constant := v.Constant(); constant != nil {
		value, _, _ := strings.Cut(constant.String(), " : ")
		return value
	}
	var operands []string
	for _, operand := range op.Operands() {
		operands = append(operands, expression(operand))
	}
	return op.Name() + "(" + strings.Join(operands, ", ") + ")"
}

// fault is what must hold of the result for one file.
type fault struct {
	// returns has an expression for each result of the last function.
	returns []string
	// has and lacks are parts of the text, or of the error.
	has, lacks []string
	// runs is what the last function, which takes nothing, gives under lli.
	runs string
}

var faults = map[string]fault{
	"fold-branch-cycle-terminates": {has: []string{"cf.br ^bb1"}},
	"fold-ceildivsi-min":           {returns: []string{"-10922", "1", "arith.ceildivsi(-32768, -1)"}},
	"fold-divf-signed-zero":        {returns: []string{"0xFF800000", "0x7F800000", "0x7FC00000", "0x7FC00000"}},
	"fold-divide-by-zero-lane":     {returns: []string{"arith.divui(41, 0)", "arith.remsi(41, 0)", "arith.divsi(dense<12>, dense<[4, 0, 6]>)"}},
	"fold-for-unsigned-trip-count": {runs: "2"},
	"fold-index-switch-no-results": {has: []string{"call @note(%c6)"}, lacks: []string{"scf."}},
	"fold-llvm-shl-wide-amount":    {returns: []string{"llvm.shl(5, 18446744073709551619)"}},
	"fold-maxnum-identity": {returns: []string{
		"arith.maxnumf(%0, 0xFFF0000000000000)", "arith.minnumf(%0, 0x7FF0000000000000)", "%0", "0x7FF0000000000000"}},
	"fold-mul-high-wrong-shift": {returns: []string{"arith.trunci(arith.shrui(arith.muli(arith.extsi(%0), arith.extsi(%1)), 4))"}},
	"fold-nsw-constant-merge":   {returns: []string{"arith.addi(%0, -76)"}, lacks: []string{"nsw"}},
	"fold-sdiv-min-by-minus-one": {returns: []string{
		"arith.divsi(-9223372036854775808, -1)", "arith.remsi(-9223372036854775808, -1)",
		"llvm.sdiv(-9223372036854775808, -1)", "llvm.srem(-9223372036854775808, -1)"}},
	"fold-select-blocks-poison":     {returns: []string{"arith.select(%0, arith.select(%1, %2, %3), %3)", "arith.select(%0, %1, %4)"}},
	"fold-shift-at-width":           {returns: []string{"arith.shli(-3, 16)", "arith.shrui(-3, 16)", "arith.shrsi(-3, 16)", "1"}},
	"fold-truncf-inexact":           {returns: []string{"1.500000e+00", "arith.truncf(1.0039062500009095)", "arith.truncf(arith.truncf(%0))"}},
	"fold-while-if-forwarded-twice": {runs: "12"},

	"roundtrip-dense-hex-and-odd-width": {returns: []string{"dense<[4660, -2]>", "dense<[-4, 3, -1]>", "dense<9>"}},
	"roundtrip-discardable-attrs-kept":  {has: []string{"{t.zero = 0 : i32}", "overflow<nuw> {t.hot}", "{t.line = 17 : index}", "<nnan,contract> {t.off = false}"}},
	"roundtrip-float-digits": {returns: []string{
		"1.00000012", "0.30000000000000004", "dense<[-0.333333343, 0x4B7FFFFF, 1.401300e-45]>", "2.700000e+00"}},
	"roundtrip-for-zero-step-is-valid": {has: []string{"step %c0"}},
	"roundtrip-forward-references":     {has: []string{"arith.addi %high, %low"}},
	"roundtrip-llvm-nested-struct":     {has: []string{"!llvm.struct<(i8, struct<packed (ptr<3>, array<2 x struct<()>>)>)>", "!llvm.array<0 x ptr>"}},
	"roundtrip-name-suffix-clash":      {returns: []string{"1", "1"}, has: []string{"return %cst_0, %cst, %cst_1", "return %c1_i8, %c1_i8_0"}},
	"roundtrip-string-escapes":         {has: []string{`"a\0Db\00c\09q\22\\"`, `"\FF\FE\80"`, `"gr\C3\B6\C3\9Fe"`}},
	"roundtrip-switch-negative-case":   {has: []string{"-7: ^bb1,", "-32768: ^bb1", "-7: ^bb1\n"}},
	"roundtrip-switch-wide-case":       {has: []string{"73786976294838206464: ^bb1", "147573952589676412928: ^bb2"}},
	"roundtrip-wide-float-literal":     {returns: []string{"2.500000e+400", "3.000000e-400", "3.000000e-01"}},

	"verify-branch-operand-count": {has: []string{":4:3:", "passes 1 value"}},
	"verify-constant-signed-type": {has: []string{":4:8:", "signless"}},
	"verify-generic-operand-type": {has: []string{":4:21:", "has the type f64"}},
	"verify-use-not-dominated":    {has: []string{":9:3:", "does not dominate"}},
}

// TestFaults runs inputs of kinds that other implementations have got wrong.
// A file's first line is its mode, and its second says what is right.
func TestFaults(t *testing.T) {
	paths, err := filepath.Glob("testdata/faults/*.mlir")
	require.NoError(t, err)
	require.Len(t, paths, len(faults))
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".mlir")
		t.Run(name, func(t *testing.T) {
			require.Contains(t, faults, name)
			src, err := os.ReadFile(path)
			require.NoError(t, err)
			faults[name].check(t, strings.Fields(string(src))[2], string(src))
		})
	}
}

func (want fault) check(t *testing.T, mode, src string) {
	ctx := newContext()
	module, err := text.Parse(ctx, "fault", src)
	var got string
	if mode == "invalid" {
		require.Error(t, err)
		got = err.Error()
	} else {
		require.NoError(t, err)
		if mode == "canonicalize" {
			require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(rewrite.CanonicalPatterns(ctx)...)), "converges")
			require.NoError(t, ir.Verify(module))
		}
		irtest.RoundTrip(t, module)
		got = text.Format(module)
	}
	for _, part := range want.has {
		assert.Contains(t, got, part)
	}
	for _, part := range want.lacks {
		assert.NotContains(t, got, part)
	}
	if want.returns != nil {
		var returned []string
		for _, v := range module.Region(0).Entry().Last().Region(0).Entry().Last().Operands() {
			returned = append(returned, expression(v))
		}
		assert.Equal(t, want.returns, returned)
	}
	if want.runs != "" {
		function := module.Region(0).Entry().Last()
		name, _ := function.SymbolName()
		main := "func.func @main() -> i32 {\n%r = call @" + name + "() : () -> i32\ncall @show(%r) : (i32) -> ()\n%0 = arith.constant 0 : i32\nreturn %0 : i32\n}\n"
		assert.Equal(t, []string{want.runs}, execute(t, text.Format(function)+"\n"+main+declareShow))
	}
}

// Text alone would not tell 0.3 from the nearest double to it.
func TestWideLiteralsAreRoundedOnce(t *testing.T) {
	ctx := newContext()
	for decimal, bits := range map[string]string{
		"0.3 : f128": "0x3FFD3333333333333333333333333333 : f128",
		"0.3 : f80":  "0x3FFD999999999999999A : f80",
	} {
		got, err := text.ParseAttr(ctx, decimal)
		require.NoError(t, err)
		want, err := text.ParseAttr(ctx, bits)
		require.NoError(t, err)
		assert.True(t, got == want, decimal)
	}
}
