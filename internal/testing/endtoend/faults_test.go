package endtoend_test

// This file runs the inputs of testdata/faults, each of which says what must hold.

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
)

func fault(name string) string {
	return filepath.Join(checkout, "internal/testing/endtoend/testdata/faults", name)
}

// buildTool builds an opt tool of the shipped dialects and of some packages of the module.
func (m userModule) buildTool(packages ...string) string {
	var imports, registered string
	for _, name := range packages {
		imports += fmt.Sprintf("d%s \"example.com/user/dialects/%[1]s\"\n", name)
		registered += ", d" + name + ".Dialect()"
	}
	m.write("main.go", fmt.Sprintf("package main\nimport (\n\"%s/dialects/all\"\n\"%[1]s/ir/opt\"\n%s)\n"+
		"func main() { opt.Main(opt.Tool{Dialects: append(all.Dialects()%s), Passes: all.Passes()}) }", modulePath, imports, registered))
	m.run("go", "build", "-o", "tool", ".")
	return filepath.Join(m.dir, "tool")
}

func TestFormatsReadBack(t *testing.T) {
	m := newUserModule(t)
	specs := []string{
		"format-bare-attr-eats-colon", "format-empty-region-gains-block", "format-keyword-eats-next-op", "string-default-and-type", "format-list-of-comma-flags",
	}
	for _, name := range specs {
		m.write("defs/"+name+".yaml", readFile(t, fault(name+".yaml")))
	}
	m.run("opgen", "generate", "--strict")
	tool := m.buildTool("lay", "reg", "io", "str", "fl")
	for _, name := range specs[:4] {
		m.write("printed.mlir", m.run(tool, "--split-input-file", fault(name+".mlir")))
		generic := []string{"--split-input-file", "--mlir-print-op-generic"}
		assert.Equal(t, m.run(tool, append(generic, fault(name+".mlir"))...), m.run(tool, append(generic, "printed.mlir")...), name)
	}
	assert.Contains(t, m.run(tool, fault("string-default-and-type.mlir")), `<{msg = "hi" : i8, sep = "x"}>`)
	assert.Contains(t, m.run(tool, fault("format-bare-attr-eats-colon.mlir")), "lay.make #lay.tile : i32")

	const lists = `a = #fl.modes<"read", "write">, b = #fl.modes<read,write>, c = #fl.modes<"read,write", "none">`
	m.write("lists.mlir", "module attributes {"+strings.NewReplacer("a =", "t.a =", "b =", "t.b =", "c =", "t.c =").Replace(lists)+"} {}")
	assert.Contains(t, strings.ReplaceAll(m.run(tool, "lists.mlir"), "t.", ""), lists)
}

func TestSlipsGetWarnings(t *testing.T) {
	for name, want := range map[string][]string{
		"typed-slips.yaml": {
			":5:20: warning: .*did you mean 'sum, min, max'", ":6:19: warning: .*did you mean 'sum: 1'", ":6:26: warning: ",
			":8:3: warning: .*did you mean 'neg'", ":10:3: warning: .*did you mean 'canonicalize'",
		},
		"leading-zero.yaml": {":9:46: warning: '010' means 10 here", ":12:23: warning: '010' is octal here"},
	} {
		m := newUserModule(t)
		m.write("defs/"+name, readFile(t, fault(name)))
		out, err := m.try("opgen", "generate", "--strict")
		require.Error(t, err)
		assert.Equal(t, len(want), strings.Count(out, ": error: "), out)
		assert.NoDirExists(t, filepath.Join(m.dir, "dialects"))
		out = m.run("opgen", "generate")
		for _, pattern := range want {
			assert.Regexp(t, name+pattern, out)
		}
		m.run("opgen", "check")
		_, err = m.try("opgen", "check", "--strict")
		assert.Error(t, err)
	}
}

func TestImportsClaimNoMoreThanTheirRecords(t *testing.T) {
	peer.Need(t, "mlir-opt-22")
	names := []string{"affine", "gpu", "linalg", "sparse_tensor", "xegpu"}
	m, _, _ := importDialects(t, names)
	tool := m.buildTool(names...)
	for name, want := range map[string]string{
		"import-alias-dangles": "16x16xf16", "import-implicit-terminator-lost": "sparse_tensor.foreach", "import-linalg-erased": "linalg.fill",
		"import-own-shaped-type": "xegpu.load_nd", "import-unit-property-false": "affine.linearize_index",
	} {
		assert.Contains(t, m.run(tool, fault(name+".mlir")), want, name)
		peer.Run(t, m.run(tool, fault(name+".mlir")), "mlir-opt-22")
	}
	assert.Contains(t, m.run(tool, fault("import-linalg-erased.mlir"), "--canonicalize"), "linalg.fill")
	assert.Contains(t, m.run(tool, fault("import-unit-property-false.mlir"), "--mlir-print-op-generic"), "disjoint = false")
	out, err := m.try(tool, fault("import-parent-lost.mlir"))
	assert.Error(t, err)
	assert.Contains(t, out, "must be directly inside 'gpu.func'")

	m.write("spellings.mlir", `!t = f16
func.func @f(%m: !gpu.mma_matrix<16x16x!t, "AOp">) -> !gpu<mma_matrix<16 x 16 x f16,"AOp">> {
  return %m : !gpu.mma_matrix< 16x16xf16 , "AOp" >
}`)
	assert.Equal(t, peer.Run(t, "", "mlir-opt-22", filepath.Join(m.dir, "spellings.mlir")), m.run(tool, "spellings.mlir"))
}

func TestSymbolsInsideTypesStay(t *testing.T) {
	m := newUserModule(t)
	out := m.run("opgen-opt", "--symbol-dce", fault("symbol-dce-ref-inside-type.mlir"))
	assert.Regexp(t, `private @layout_a\(\)\s+func.func private @layout_b\(\)\s+func.func @keep`, out)

	m.write("more.mlir", `func.func private @a()
func.func private @b()
func.func private @c()
"t.op"() ({ ^bb0(%x: memref<1xf32, {k = @a}>): }) {t = !t.opaque<@b>} : () -> tuple<tensor<1xf32, [@c]>>`)
	assert.Equal(t, 3, strings.Count(m.run("opgen-opt", "--symbol-dce", "--allow-unregistered-dialect", "more.mlir"), "func.func"))
}

func TestDifferencesFromMLIRAreTheDocumentedOnes(t *testing.T) {
	documented := map[int]string{2: "llvm.intr.something.new", 5: "f80", 9: "array<i0"}
	page := readFile(t, checkout, "docs/compatibility.md")
	for i, part := range strings.Split(readFile(t, fault("differs-from-mlir.mlir")), "// -----\n") {
		theirs, refusal := peer.Try(t, part, "mlir-opt-22", "--allow-unregistered-dialect")
		ours, err := peer.Try(t, part, filepath.Join(binaries, "opgen-opt"), "--allow-unregistered-dialect")
		if mention, differs := documented[i+1]; differs {
			assert.Contains(t, page, mention)
		} else {
			assert.Equal(t, refusal == nil, err == nil, part)
			assert.Equal(t, theirs, ours)
		}
	}
}
