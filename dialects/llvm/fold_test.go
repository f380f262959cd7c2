package llvm_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/tooltest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// parseLoneOp returns the op of a line that defines none of its operands.
func parseLoneOp(t *testing.T, ctx *ir.Context, line string) *ir.Operation {
	t.Helper()
	module, err := text.ParseWith(ctx, "op", "%r = "+line, text.ParseOptions{DefineFreeValues: true})
	require.NoError(t, err, line)
	return module.Region(0).Entry().Last()
}

// edgeValues returns every constant of a narrow type, and the edges of a wide one.
func edgeValues(t ir.Type) (values []ir.Attribute) {
	if float, ok := t.(*ir.FloatType); ok {
		for _, v := range []float64{0, 0.1, 0.5, 1, 2.5, 3, 255.5, 6e-8, 65504, 1e-40, 1e30, math.Inf(1)} {
			values = append(values, ir.NewFloatAttr(float, v), ir.NewFloatAttr(float, -v))
		}
		return append(values, ir.NewFloatAttr(float, math.NaN()))
	}
	width, _ := ir.BitWidth(t)
	if width <= 4 {
		for v := range int64(1) << width {
			values = append(values, ir.NewWideIntegerAttr(t, num.NewInt(width, v)))
		}
		return values
	}
	for _, v := range []num.Int{num.NewInt(width, 0), num.NewInt(width, 1), num.NewInt(width, 3), num.NewInt(width, int64(width)), num.NewInt(width, int64(width-1)), num.MinSigned(width)} {
		values = append(values, ir.NewWideIntegerAttr(t, v), ir.NewWideIntegerAttr(t, v.Not()))
	}
	return values
}

// operandChoices returns every list of edge values that an op can take.
func operandChoices(op *ir.Operation) [][]ir.Attribute {
	lists := [][]ir.Attribute{nil}
	for _, operand := range op.Operands() {
		var longer [][]ir.Attribute
		for _, list := range lists {
			for _, v := range edgeValues(operand.Type()) {
				longer = append(longer, append(slices.Clone(list), v))
			}
		}
		lists = longer
	}
	return lists
}

func bitsOf(a ir.Attribute) num.Int {
	if float, ok := a.(*ir.FloatAttr); ok {
		return float.Value().Bits()
	}
	return a.(*ir.IntegerAttr).Value()
}

func inLLVMIR(t ir.Type) string {
	return strings.NewReplacer("bf16", "bfloat", "f16", "half", "f32", "float", "f64", "double").Replace(t.String())
}

// foldCase is an op in both syntaxes. In instruction, $0 and so on are the operands.
type foldCase struct {
	op, instruction string
	// partial says that LLVM may fold where we do not.
	partial bool
}

func intrinsicCase(name string, arity int, t, result string) foldCase {
	operands, types := []string{"%a", "%b", "%c"}[:arity], slices.Repeat([]string{t}, arity)
	return foldCase{
		op:          fmt.Sprintf("llvm.intr.%s(%s) : (%s) -> %s", name, strings.Join(operands, ", "), strings.Join(types, ", "), result),
		instruction: fmt.Sprintf("call $R @llvm.%s(%s)", name, strings.Join([]string{"$T $0", "$T $1", "$T $2"}[:arity], ", ")),
	}
}

func foldCases() (cases []foldCase) {
	binary := func(t, names string) {
		for name := range strings.FieldsSeq(names) {
			// On i1, LLVM answers for -1 / -1, which overflows.
			partial := t == "i1" && (name == "sdiv" || name == "srem")
			cases = append(cases, foldCase{"llvm." + name + " %a, %b : " + t, name + " $T $0, $1", partial})
		}
	}
	compare := func(t, name, predicates string) {
		for p := range strings.FieldsSeq(predicates) {
			cases = append(cases, foldCase{op: fmt.Sprintf("llvm.%s %q %%a, %%b : %s", name, p, t), instruction: name + " " + strings.TrimPrefix(p, "_") + " $T $0, $1"})
		}
	}
	intrinsics := func(t string, arity int, names string) {
		for name := range strings.FieldsSeq(names) {
			cases = append(cases, intrinsicCase(name, arity, t, t))
		}
	}
	cast := func(from, to, names string) {
		for name := range strings.FieldsSeq(names) {
			cases = append(cases, foldCase{fmt.Sprintf("llvm.%s %%a : %s to %s", name, from, to), name + " $T $0 to $R", name == "fptrunc" || name == "fpext"})
		}
	}
	for t := range strings.FieldsSeq("i1 i4 i8 i32 i64 i65 i128") {
		binary(t, "add sub mul udiv sdiv urem srem and or xor shl lshr ashr")
		compare(t, "icmp", "eq ne slt sle sgt sge ult ule ugt uge")
		intrinsics(t, 1, "ctpop bitreverse")
		intrinsics(t, 2, "smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat")
		cases = append(cases, intrinsicCase("scmp", 2, t, "i2"), intrinsicCase("ucmp", 2, t, "i8"))
		cast(t, "i130", "zext sext")
		cast("i130", t, "trunc")
		for _, f := range []string{"f16", "f64"} {
			cast(t, f, "sitofp uitofp")
			cast(f, t, "fptosi fptoui")
		}
	}
	for t := range strings.FieldsSeq("i1 i3 i65") {
		intrinsics(t, 3, "fshl fshr")
	}
	for t := range strings.FieldsSeq("f16 bf16 f32 f64") {
		binary(t, "fadd fsub fmul fdiv frem")
	}
	intrinsics("i16", 1, "bswap")
	intrinsics("i80", 1, "bswap")
	compare("f32", "fcmp", "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true")
	intrinsics("f32", 1, "fabs ceil floor trunc round roundeven rint nearbyint")
	intrinsics("f32", 2, "copysign maxnum minnum maximum minimum")
	cast("f32", "f64", "fpext")
	cast("f64", "f32", "fptrunc")
	cast("f32", "i32", "bitcast")
	cast("i64", "f64", "bitcast")
	return cases
}

func TestFoldersAgreeWithLLVM(t *testing.T) {
	peer.Need(t, "opt-22")
	type query struct {
		foldCase
		result           ir.Type
		operands, folded []ir.Attribute
	}
	var queries []query
	var module strings.Builder
	ctx := ir.NewContext(llvm.Dialect())
	// Each result is stored as an integer, in one long function.
	module.WriteString("define void @f(ptr %p) {\n")
	for _, c := range foldCases() {
		op := parseLoneOp(t, ctx, c.op)
		from, to := op.Operand(0).Type(), op.Result(0).Type()
		instruction := strings.NewReplacer("$T", inLLVMIR(from), "$R", inLLVMIR(to)).Replace(c.instruction)
		width, _ := ir.BitWidth(to)
		for _, operands := range operandChoices(op) {
			line := instruction
			for i, a := range operands {
				line = strings.Replace(line, fmt.Sprint("$", i), fmt.Sprintf("bitcast (i%d %v to %s)", bitsOf(a).Width(), bitsOf(a).Big(true), inLLVMIR(from)), 1)
			}
			fmt.Fprintf(&module, "%%r%d = %s\n%%b%[1]d = bitcast %[3]s %%r%[1]d to i%[4]d\nstore volatile i%[4]d %%b%[1]d, ptr %%p\n", len(queries), line, inLLVMIR(to), width)
			queries = append(queries, query{c, to, operands, op.Fold(operands)})
		}
	}
	module.WriteString("ret void\n}\n")

	stores := regexp.MustCompile(`store volatile i\d+ (\S+),`).FindAllStringSubmatch(peer.Run(t, module.String(), "opt-22", "-S", "-passes=instsimplify"), -1)
	require.Len(t, stores, len(queries))
	for i, q := range queries {
		answer := stores[i][1]
		if answer == "poison" || q.folded == nil {
			require.True(t, q.folded == nil && (answer == "poison" || q.partial), "%s on %v gives %v, and %s in LLVM", q.op, q.operands, q.folded, answer)
			continue
		}
		width, _ := ir.BitWidth(q.result)
		if width > 1 {
			answer += fmt.Sprint(" : i", width)
		}
		want, err := text.ParseAttr(ctx, answer)
		require.NoError(t, err, "%s on %v", q.op, q.operands)
		if float, ok := q.folded[0].(*ir.FloatAttr); ok && float.Value().IsNaN() && num.FloatFromBits(float.Value().Format(), bitsOf(want)).IsNaN() {
			continue
		}
		require.True(t, bitsOf(want).Equal(bitsOf(q.folded[0])), "%s on %v gives %v, and %s in LLVM", q.op, q.operands, q.folded, answer)
	}
}

// LLVM's own folder ignores most flags, and knows neither lanes nor lax types as these ops do.
func TestFoldCorners(t *testing.T) {
	for _, c := range [][3]string{
		{"llvm.add %a, %b overflow<nsw> : i8", "127; 1", ""},
		{"llvm.add %a, %b overflow<nuw> : i8", "127; 1", "-128"},
		{"llvm.add %a, %b overflow<nuw> : i8", "-1; 1", ""},
		{"llvm.sub %a, %b overflow<nsw> : i8", "-128; 1", ""},
		{"llvm.sub %a, %b overflow<nuw> : i8", "0; 1", ""},
		{"llvm.mul %a, %b overflow<nsw> : i8", "64; 2", ""},
		{"llvm.mul %a, %b overflow<nuw> : i8", "64; 2", "-128"},
		{"llvm.shl %a, %b overflow<nsw> : i8", "1; 7", ""},
		{"llvm.shl %a, %b overflow<nsw> : i8", "-1; 7", "-128"},
		{"llvm.shl %a, %b overflow<nuw> : i8", "-1; 7", ""},
		{"llvm.shl %a, %b : i96", "5; 18446744073709551619", ""},
		{"llvm.udiv exact %a, %b : i8", "7; 2", ""},
		{"llvm.sdiv exact %a, %b : i8", "-8; 2", "-4"},
		{"llvm.ashr exact %a, %b : i8", "-7; 1", ""},
		{"llvm.or disjoint %a, %b : i8", "3; 1", ""},
		{"llvm.or disjoint %a, %b : i8", "2; 1", "3"},
		{"llvm.zext nneg %a : i8 to i16", "-1", ""},
		{"llvm.uitofp nneg %a : i8 to f32", "-1", ""},
		{"llvm.trunc %a overflow<nsw> : i16 to i8", "200", ""},
		{"llvm.trunc %a overflow<nuw> : i16 to i8", "200", "-56"},
		{"llvm.fdiv %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32", "0.0; 0.0", ""},
		{"llvm.fdiv %a, %b {fastmathFlags = #llvm.fastmath<ninf>} : f32", "1.0; 0.0", ""},
		{"llvm.fptrunc %a : f64 to f32", "0.1", ""},
		{"llvm.fptrunc %a : f64 to f32", "0.5", "0.5"},
		{"llvm.intr.exp10(%a) : (f32) -> f32", "2.0", "100.0"},
		{"llvm.intr.fma(%a, %b, %c) : (f32, f32, f32) -> f32", "4097.0; 4097.0; -16785408.0", "1.0"},
		{"llvm.intr.sshl.sat(%a, %b) : (i8, i8) -> i8", "-3; 6", "-128"},
		{"llvm.intr.sshl.sat(%a, %b) : (i8, i8) -> i8", "3; 6", "127"},
		{"llvm.intr.ushl.sat(%a, %b) : (i8, i8) -> i8", "3; 6", "192"},
		{"llvm.intr.ushl.sat(%a, %b) : (i8, i8) -> i8", "3; 7", "255"},
		{`"llvm.intr.abs"(%a) <{is_int_min_poison = true}> : (i8) -> i8`, "-128", ""},
		{`"llvm.intr.abs"(%a) <{is_int_min_poison = false}> : (i8) -> i8`, "-128", "-128"},
		{`"llvm.intr.ctlz"(%a) <{is_zero_poison = true}> : (i8) -> i8`, "0", ""},
		{`"llvm.intr.cttz"(%a) <{is_zero_poison = false}> : (i8) -> i8`, "0", "8"},

		{"llvm.udiv %a, %b : vector<2xi8>", "dense<6>; dense<[2, 0]>", ""},
		{"llvm.udiv %a, %b : vector<2xi8>", "dense<6>; dense<[2, 3]>", "dense<[3, 2]>"},
		{"llvm.add %a, %b : vector<[2]xi8>", "dense<6>; dense<1>", "dense<7>"},
		{"llvm.select %c, %a, %b : vector<2xi1>, vector<2xf32>", "dense<[true, false]>; dense<1.0>; dense<2.0>", "dense<[1.0, 2.0]>"},
		{"llvm.select %c, %a, %b : i1, vector<2xi8>", "false; dense<1>; dense<[2, 3]>", "dense<[2, 3]>"},
		{"llvm.bitcast %a : vector<2xf16> to vector<2xi16>", "dense<[0.0, 2.0]>", "dense<[0, 16384]>"},
		{"llvm.freeze %a : vector<2xf32>", "dense<[1.0, 2.0]>", "dense<[1.0, 2.0]>"},
		{"llvm.intr.bswap(%a) : (vector<[2]xi16>) -> vector<[2]xi16>", "dense<1>", "dense<256>"},
		{"llvm.bitcast %a : vector<2xi8> to i16", "dense<[1, 2]>", ""},

		// MLIR verifies these, though LLVM refuses them.
		{"llvm.bitcast %a : i8 to i16", "1", ""},
		{"llvm.trunc %a : vector<2xi16> to vector<3xi8>", "dense<[1, 2]>", ""},
		{"llvm.trunc %a : vector<2xi16> to i8", "dense<[1, 2]>", ""},
		{"llvm.select %c, %a, %b : vector<2xi1>, i8", "dense<[true, false]>; 1; 2", ""},
	} {
		ctx := ir.NewContext(llvm.Dialect())
		op := parseLoneOp(t, ctx, c[0])
		constant := func(literal string, of *ir.Value) ir.Attribute {
			if literal != "false" {
				literal += " : " + of.Type().String()
			}
			a, err := text.ParseAttr(ctx, literal)
			require.NoError(t, err)
			return a
		}
		var operands, want []ir.Attribute
		for i, literal := range strings.Split(c[1], "; ") {
			operands = append(operands, constant(literal, op.Operand(i)))
		}
		if c[2] != "" {
			want = append(want, constant(c[2], op.Result(0)))
		}
		assert.Equal(t, fmt.Sprint(want), fmt.Sprint(op.Fold(operands)), "%s on %s", c[0], c[1])
	}
}

func TestCanonicalArithmetic(t *testing.T) {
	const (
		head = "llvm.func @f(%x: i8, %y: f32) -> "
		ints = head + "i8 {\n%min = llvm.mlir.constant(-128 : i8) : i8\n%m1 = llvm.mlir.constant(-1 : i8) : i8\n"
		zero = head + "f32 {\n%zero = llvm.mlir.constant(0.0 : f32) : f32\n"
	)
	for _, c := range []struct{ in, holds, lacks string }{
		{ints + "%r = llvm.sdiv %min, %m1 : i8 llvm.return %r : i8 }", "llvm.sdiv", "poison"},
		{ints + "%r = llvm.srem %min, %m1 : i8 llvm.return %r : i8 }", "llvm.srem", "poison"},
		{ints + "%a = llvm.add %x, %min overflow<nsw> : i8 %r = llvm.add %a, %m1 overflow<nsw> : i8 llvm.return %r : i8 }", "127", "nsw"},
		{ints + "%a = llvm.sext %x : i8 to i32 %r = llvm.trunc %a : i32 to i8 llvm.return %r : i8 }", "return %arg0", "sext"},
		{ints + "%a = llvm.sext %x : i8 to i32 %b = llvm.trunc %a : i32 to i16 %r = llvm.trunc %b : i16 to i8 llvm.return %r : i8 }", "i32 to i16", "return %arg0"},
		{ints + "%p = llvm.mlir.poison : i8 %r = llvm.freeze %p : i8 llvm.return %r : i8 }", "llvm.freeze", "constant"},
		{zero + "%r = llvm.fadd %y, %zero : f32 llvm.return %r : f32 }", "llvm.fadd", "return %arg1"},
		{zero + "%r = llvm.fadd %zero, %y {fastmathFlags = #llvm.fastmath<fast>} : f32 llvm.return %r : f32 }", "return %arg1", "fadd"},
		{zero + "%a = llvm.bitcast %y : f32 to i32 %r = llvm.bitcast %a : i32 to f32 llvm.return %r : f32 }", "return %arg1", "bitcast"},
		{answerSource, "llvm.mlir.constant(42 : i32)", "%1"},
	} {
		got := tooltest.Run(t, c.in, "--canonicalize", "--cse")
		assert.Contains(t, got, c.holds, c.in)
		assert.NotContains(t, got, c.lacks, c.in)
	}
}
