package all_test

// This file holds the interpreter against machine code.

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/random"
	"github.com/opgen/opgen/ir/text"
)

func requireSameAsMachineCode(t *testing.T, src string) {
	module, err := text.Parse(newContext(), "program", src)
	require.NoError(t, err)
	var shown []string
	show := func(x int32) { shown = append(shown, fmt.Sprint(x)) }
	_, err = interp.New(module, interp.Options{Libraries: all.Libraries(), Functions: map[string]any{"show": show}}).Call(t.Context(), "main")
	require.NoError(t, err)
	require.NotEmpty(t, shown)
	require.Equal(t, execute(t, src), shown, src)
}

func TestProgramsWithCallsAndLoopsRunAsMachineCode(t *testing.T) {
	peer.Need(t, "mlir-opt-22", "mlir-translate-22", "lli-22")
	requireSameAsMachineCode(t, randomModule(0, 80))
}

// beyondLLVM matches what --convert-to-llvm does not take, or what LLVM may compute otherwise.
var beyondLLVM = regexp.MustCompile(`tensor<|complex<|vector<[a-z]|vector<\d+x\d|f16|\b[su]i32|_extended .*index|scaling|ceildiv|floordiv|toward|upward|downward|to_nearest|` +
	`scf\.(forall|parallel)`)

// showing returns the lines that show a value of a type in pieces of 32 bits, and any NaN as zero.
func showing(value string, t ir.Type) (lines string) {
	if vector, ok := t.(*ir.VectorType); ok {
		for i := range vector.Shape()[0] {
			lane, whole, element := fmt.Sprintf("%s_%d", value, i), strings.Replace(t.String(), "index", "i64", 1), strings.Replace(vector.Element().String(), "index", "i64", 1)
			elementType, _ := text.ParseType(t.Context(), element)
			lines += fmt.Sprintf("%s_all = builtin.unrealized_conversion_cast %s : %v to %s\n", lane, value, t, whole) +
				fmt.Sprintf("%s_at = arith.constant %d : i32\n%[1]s = llvm.extractelement %[1]s_all[%[1]s_at : i32] : %[3]s\n", lane, i, whole) + showing(lane, elementType)
		}
		return lines
	}
	width, _ := ir.BitWidth(t)
	steps := "V_wide = arith.extui V : T to i128\n"
	switch t.(type) {
	case *ir.IndexType:
		steps = "V_wide = arith.index_castui V : T to i128\n"
	case *ir.FloatType:
		steps = "V_nan = arith.cmpf uno, V, V : T\nV_zero = arith.constant 0.0 : T\nV_plain = arith.select V_nan, V_zero, V : T\n" +
			fmt.Sprintf("V_bits = arith.bitcast V_plain : T to i%d\nV_wide = arith.extui V_bits : i%[1]d to i128\n", width)
	}
	for shift := 0; shift < width; shift += 32 {
		steps += fmt.Sprintf("V_by%d = arith.constant %[1]d : i128\nV_high%[1]d = arith.shrui V_wide, V_by%[1]d : i128\n"+
			"V_piece%[1]d = arith.trunci V_high%[1]d : i128 to i32\ncall @show(V_piece%[1]d) : (i32) -> ()\n", shift)
	}
	return strings.NewReplacer("V", value, "T", t.String()).Replace(steps)
}

func TestRandomProgramsRunAsMachineCode(t *testing.T) {
	peer.Need(t, "mlir-opt-22", "mlir-translate-22", "lli-22")
	for _, dialects := range []string{"arith cf", "arith cf scf"} {
		generator, err := random.New(newContext(), strings.Fields(dialects), all.Libraries())
		require.NoError(t, err)
		functions, calls, count := "", "", 0
		for seed := uint64(0); seed < 1500 && count < 40; seed++ {
			module, err := generator.Program(seed)
			require.NoError(t, err)
			written := regexp.MustCompile(` fastmath<[\w,]+>`).ReplaceAllString(text.Format(module), "")
			if beyondLLVM.MatchString(written) {
				continue
			}
			count++
			functions += strings.NewReplacer("@main", fmt.Sprint("@main", seed), "@body", fmt.Sprint("@body", seed)).Replace(written[len("module {") : len(written)-2])
			main, _ := ir.As[ir.FunctionOp](module.Region(0).Entry().Last())
			var names []string
			var shows string
			for i, result := range main.Signature().Results() {
				names = append(names, fmt.Sprintf("%%r%d_%d", seed, i))
				shows += showing(names[i], result)
			}
			calls += fmt.Sprintf("%s = call @main%d() : %v\n%s", strings.Join(names, ", "), seed, main.Signature(), shows)
		}
		t.Log(dialects, count)
		require.GreaterOrEqual(t, count, 10, dialects)
		requireSameAsMachineCode(t, declareShow+functions+"func.func @main() -> i32 {\n"+calls+"%ok = arith.constant 0 : i32\nreturn %ok : i32\n}")
	}
}
