package gen

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen/internal/irdl"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/text"
)

// loaded is a dialect whose IRDL is in a file.
type loaded struct {
	*model.Dialect
	config           Config
	flag, complaints string
}

func loadIRDL(t *testing.T, specs ...string) loaded {
	var written, warnings strings.Builder
	config := Config{Specs: specs, Warnings: &warnings}
	require.NoError(t, IRDL(config, &written))
	file := filepath.Join(t.TempDir(), "dialect.irdl")
	require.NoError(t, os.WriteFile(file, []byte(written.String()), 0o666))
	peer.Run(t, "", "mlir-opt-22", "--irdl-file="+file)
	w, err := resolveUnsampled(config)
	require.NoError(t, err)
	return loaded{w.dialects[0], config, "--irdl-file=" + file, warnings.String()}
}

func (l loaded) isLooser(name string) bool {
	return strings.Contains(l.complaints, "the IRDL of '"+name+"' is looser")
}

func (l loaded) isStricter(name string) bool {
	return strings.Contains(l.complaints, "will refuse valid uses of '"+name+"'")
}

func (l loaded) parse(src string) (*ir.Operation, error) {
	ctx := ir.NewContext(l.StandIns()...)
	ctx.AllowUnregistered(true)
	return text.ParseWith(ctx, "case", src, text.ParseOptions{DefineFreeValues: true, SkipVerify: true})
}

// accepts translates some modules, and returns which of them mlir-opt takes, and what it says.
func (l loaded) accepts(t *testing.T, modules []*ir.Operation) (accepted []bool, messages error) {
	var input strings.Builder
	for i, module := range modules {
		module.SetAttr("test.case", ir.NewStringAttr(module.Context(), fmt.Sprint("case ", i)))
		require.NoError(t, irdl.NewSet([]*model.Dialect{l.Dialect}).Translate(&input, module))
		input.WriteString("\n// -----\n")
	}
	output, messages := peer.Try(t, input.String(), "mlir-opt-22", l.flag, "--split-input-file", "--allow-unregistered-dialect")
	for i := range modules {
		accepted = append(accepted, strings.Contains(output, fmt.Sprintf(`"case %d"`, i)))
	}
	return accepted, messages
}

// requireExamples checks each example that can be read without hooks, and of whose ops no warning says that they are refused.
func (l loaded) requireExamples(t *testing.T) (count int) {
	var modules []*ir.Operation
	for _, op := range l.Ops {
		for _, example := range op.Examples {
			module, err := l.parse(example.Text)
			if example.Invalid || err != nil {
				continue
			}
			isRefused := func(op *ir.Operation) bool { return l.isStricter(op.Name()) }
			if !slices.ContainsFunc(slices.Collect(module.Walk()), isRefused) {
				modules = append(modules, module)
			}
		}
	}
	_, err := l.accepts(t, modules)
	require.NoError(t, err)
	return len(modules)
}

func TestIRDLOfCalc(t *testing.T) {
	calc := loadIRDL(t, peer.Shared(t, "examples/calc.yaml"))
	add := `func.func @f(%%a: i32, %%b: %s) { %%sum = "calc.add"(%%a, %%b) : (i32, %[1]s) -> i32 return }`
	peer.Run(t, fmt.Sprintf(add, "i32"), "mlir-opt-22", calc.flag)
	_, err := peer.Try(t, fmt.Sprintf(add, "i64"), "mlir-opt-22", calc.flag)
	assert.ErrorContains(t, err, "expected 'i32' but got 'i64'")

	program, err := os.ReadFile(peer.Shared(t, "examples/calc.mlir"))
	require.NoError(t, err)
	var translated strings.Builder
	require.NoError(t, TranslateForIRDL(calc.config, "calc.mlir", string(program), &translated))
	output := peer.Run(t, translated.String(), "mlir-opt-22", calc.flag)
	assert.Contains(t, output, `"calc.reduce"(%arg0, %arg1) {kind = #calc.reduction<"sum">} : (!calc.column<i32>, index) -> i32`)
	_, err = peer.Try(t, strings.Replace(translated.String(), `"sum"`, `"mean"`, 1), "mlir-opt-22", calc.flag)
	assert.ErrorContains(t, err, "does not satisfy the constraint")
}

func TestIRDLOfTheExampleCompiler(t *testing.T) {
	tally := loadIRDL(t, "../examples/tally/defs")
	assert.False(t, tally.isStricter("tally.while"))
	tally.complaints = "" // which excuse no example here
	assert.Equal(t, len(tally.Ops), tally.requireExamples(t), "each op has one example")
	wrong, err := tally.parse(`%total = tally.reduce sum %r { ^bb0(%i: i32): tally.yield %x }`)
	require.NoError(t, err)
	_, err = tally.accepts(t, []*ir.Operation{wrong})
	assert.ErrorContains(t, err, "expected 'i64' but got 'i32'")
}

func TestIRDLOfLargeDialects(t *testing.T) {
	loadIRDL(t, "../internal/testing/testdialect/defs")
	for name, least := range map[string]int{"arith": 10, "math": 20, "index": 20, "vector": 5, "memref": 5} {
		// Under its own name mlir-opt has the dialect already.
		folder := t.TempDir()
		own := regexp.MustCompile(`\b` + name + `\.|dialect: ` + name + `|#` + name + `<`)
		for i, file := range shippedModule().Files {
			if strings.Contains(string(file.Data), "dialect: "+name+"\n") {
				renamed := own.ReplaceAllStringFunc(string(file.Data), func(s string) string { return strings.Replace(s, name, "my"+name, 1) })
				require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".yaml")), []byte(renamed), 0o666))
			}
		}
		assert.GreaterOrEqual(t, loadIRDL(t, folder).requireExamples(t), least, name)
	}
}

var (
	labTypes = []string{
		"i1", "i32", "si32", "i64", "index", "f32", "tensor<?xi32>", "tensor<2xi32>", "tensor<*xi32>", "vector<2xi32>", "!Lab.token",
		"!Lab.box<f32>", "!Lab.box<i32>", "!Lab.Grid.Cell<element = f32>", "!Lab.Grid.Cell<element = i32, size = 2, mode = slow>",
	}
	labAttrs = []string{
		`"a"`, "true", "0 : i32", "1 : i32", "-1 : i32", "1 : i64", "1.0 : f32", "unit", "i32", "f32",
		"#Lab<mode quick>", "#Lab<mode slow>", "#Lab.access<read|write>", `#Lab.box<text = "a">`,
	}
)

// pickFor usually returns a text that meets a constraint, and then usually one that is already in use.
func pickFor(random *rand.Rand, ctx *ir.Context, c *table.Constraint, texts, used []string, isType bool) string {
	isRefused := func(written string) bool {
		attr, _ := text.ParseAttr(ctx, written)
		if holder, holds := attr.(*ir.TypeAttr); holds && isType {
			return !impl.Test(ctx, c)(holder.Value())
		}
		return !impl.Test(ctx, c)(attr)
	}
	for _, choices := range [][]string{used, texts} {
		allowed := slices.DeleteFunc(slices.Clone(choices), isRefused)
		if len(allowed) > 0 && random.IntN(5) > 0 {
			return sample.Pick(random, allowed...)
		}
	}
	return sample.Pick(random, texts...)
}

func randomOpText(random *rand.Rand, ctx *ir.Context, op *table.Op) string {
	used := []string{sample.Pick(random, "i32", "f32")}
	typesOf := func(fields []table.Field) (types []string) {
		for _, f := range fields {
			count := map[table.Arity]int{table.Single: 1, table.Optional: random.IntN(2), table.Variadic: random.IntN(3)}[f.Arity]
			for range count {
				types = append(types, pickFor(random, ctx, f.Constraint, labTypes, used, true))
				used = append(used, types[len(types)-1])
			}
		}
		return types
	}
	operandTypes, resultTypes := typesOf(op.Operands), typesOf(op.Results)
	var operands, attrs []string
	for i := range operandTypes {
		operands = append(operands, fmt.Sprintf("%%v%d", i))
	}
	for _, a := range op.Attrs {
		if random.IntN(6) > 0 {
			attrs = append(attrs, a.Name+" = "+pickFor(random, ctx, a.Constraint, labAttrs, nil, false))
		}
	}
	join := func(items []string) string { return strings.Join(items, ", ") }
	return fmt.Sprintf(`"%s"(%s) {%s} : (%s) -> (%s)`, op.Name, join(operands), join(attrs), join(operandTypes), join(resultTypes))
}

// Whatever is valid must pass, and where no warning says otherwise, whatever is not must fail.
func TestIRDLAgreesWithTheVerifier(t *testing.T) {
	const tries = 40
	lab := loadIRDL(t, "testdata/irdl.yaml")
	random, ctx := rand.New(rand.NewPCG(1, 2)), ir.NewContext(lab.StandIns()...)
	var texts, looser []string
	var modules []*ir.Operation
	var valid []bool
	for _, op := range lab.Ops {
		require.False(t, lab.isStricter(op.Table.Name), lab.complaints)
		if lab.isLooser(op.Table.Name) {
			looser = append(looser, op.Mnemonic)
		}
		for range tries {
			src := randomOpText(random, ctx, op.Table)
			module, err := lab.parse(src)
			require.NoError(t, err, src)
			texts, modules, valid = append(texts, src), append(modules, module), append(valid, ir.Verify(module) == nil)
		}
		assert.Contains(t, valid[len(valid)-tries:], true, op.Mnemonic)
	}
	assert.Equal(t, []string{"constant", "defaults", "lanes", "lists"}, looser)
	accepted, _ := lab.accepts(t, modules)
	for i, src := range texts {
		if valid[i] || !lab.isLooser(lab.Ops[i/tries].Table.Name) {
			assert.Equal(t, valid[i], accepted[i], src)
		}
	}
	assert.Contains(t, valid, false)
}

func TestIRDLWarnings(t *testing.T) {
	for op, want := range map[string]string{
		"{operands: [x: Variadic(AnyType)]}": "no way to allow different types within 'x'",
		"{operands: [x: AnyType, y: AnyType], results: [r: AnyType], traits: SameOperandsAndResultType}": "differ only in dynamic sizes",
		"{successors: [next], traits: Terminator}":                                                       "no way to allow successors",
		"{regions: [all: Variadic(AnyRegion)]}":                                                          "any region in 'all'",
		"{regions: [body: {arguments: [I1]}]}":                                                           "does not check the arguments of 'body'",
		"{operands: [x: AnyShaped], requires: rank(x) > 1}":                                              "that 'x' is AnyShaped; nor that rank(x) > 1",
		"{hooks: verify}":                   "the hook verifyAOp",
		"{operands: [x: llvm.PointerType]}": "that 'x' is llvm.PointerType",
	} {
		file := filepath.Join(t.TempDir(), "d.yaml")
		require.NoError(t, os.WriteFile(file, []byte("dialect: d\nops:\n  a: "+op), 0o666))
		var out strings.Builder
		err := IRDL(Config{Specs: []string{file}, Strict: true}, &out)
		assert.ErrorContains(t, err, "d.yaml:3:3: error: ", op)
		assert.ErrorContains(t, err, want, op)
		assert.Empty(t, out.String())
	}
}

func TestTranslationSaysWhatItCannotDo(t *testing.T) {
	config := Config{Specs: []string{"../internal/testing/testdialect/defs"}}
	for src, want := range map[string]string{
		"func.func @f() {\n every.jump ^a\n^a: return }": "in.mlir:2:2: error: 'every.jump' op has successors",
		`"a.b"() : () -> tuple<!every.word<hello>>`:      "only the dialect's Go code can read",
		"every.nothing": "in.mlir:1:1: error: ",
	} {
		var out strings.Builder
		err := TranslateForIRDL(config, "in.mlir", src, &out)
		assert.ErrorContains(t, err, want)
		assert.True(t, IsPositioned(err))
		assert.Empty(t, out.String())
	}
}
