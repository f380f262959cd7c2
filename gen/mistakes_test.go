package gen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen"
)

// newModule returns a module with the given files, by path.
func newModule(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	files["go.mod"] = "module example.com/m\n"
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

// TestMistakes runs the cases of testdata/mistakes.txtar, which says how they are written.
func TestMistakes(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/mistakes.txtar")
	require.NoError(t, err)
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			want, spec, _ := strings.Cut(strings.ReplaceAll(string(file.Data), "\r", ""), "\n")
			dir := newModule(t, map[string]string{"defs/d.yaml": "dialect: d\n" + strings.ReplaceAll(spec, "§", "")})
			err := gen.Generate(gen.Config{Dir: dir})
			require.Error(t, err)
			before := strings.Split(spec[:strings.Index(spec, "§")], "\n")
			message, _, _ := strings.Cut(err.Error(), "\n")
			assert.Regexp(t, fmt.Sprintf(`^defs.d\.yaml:%d:%d: error: `, len(before)+1, len(before[len(before)-1])+1), message)
			assert.Contains(t, err.Error(), want)
			assert.NoDirExists(t, filepath.Join(dir, "dialects"))
		})
	}
}

func TestOneRunReportsAllMistakes(t *testing.T) {
	dir := newModule(t, map[string]string{"defs/d.yaml": `dialect: d
ops:
  a: {sumary: x}
  b: {operands: [x: I33x]}
  c:
    operands: [x: I1]
    format: >-
      attr-dict
      $y
`})
	assert.EqualError(t, gen.Generate(gen.Config{Dir: dir}), filepath.FromSlash(`defs/d.yaml:3:7: error: unknown key 'sumary'; did you mean 'summary'?
  a: {sumary: x}
      ^
defs/d.yaml:4:21: error: unknown constraint 'I33x'; did you mean 'I32'?
  b: {operands: [x: I33x]}
                    ^
defs/d.yaml:9:7: error: 'c' has no field 'y'; use one of: x
      $y
      ^`))
}

func TestDialectsInACycle(t *testing.T) {
	dir := newModule(t, map[string]string{
		"defs/a.yaml": "dialect: a\ntypes: {t: {params: [p: b.TType]}}", "defs/b.yaml": "dialect: b\ntypes: {t: {params: [p: a.TType]}}",
	})
	assert.ErrorContains(t, gen.Generate(gen.Config{Dir: dir}), "b.yaml:2:25: error: the dialects 'b' and 'a' refer to each other in a cycle")
}

func TestDoublingEndsInARefusal(t *testing.T) {
	aliases, constraints := "dialect: d\nx0: &a0 [x, x]\n", "dialect: d\nconstraints:\n  C0: I1 | I2\n"
	for i := range 64 {
		aliases += fmt.Sprintf("x%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
		constraints += fmt.Sprintf("  C%d: VectorOf(C%d) | TensorOf(C%[2]d)\n", i+1, i)
	}
	for spec, want := range map[string]string{aliases: "aliases expand to more than", constraints: "expands to more than", "dialect: d\nsummary: \xff": "d.yaml:2:10: error: invalid UTF-8"} {
		assert.ErrorContains(t, gen.Generate(gen.Config{Dir: newModule(t, map[string]string{"defs/d.yaml": spec})}), want)
	}
}

func TestAssumeNoPoison(t *testing.T) {
	dir := newModule(t, map[string]string{"defs/d.yaml": `dialect: d
rules:
  r: [{rule: "arith.select(c, x, false) => arith.andi(c, x)", assume_no_poison: true}]
`})
	assert.NoError(t, gen.Generate(gen.Config{Dir: dir}))
}

func TestFunctionFieldsIgnoreTheDialectsOwnNames(t *testing.T) {
	dir := newModule(t, map[string]string{"defs/d.yaml": `dialect: d
types: {function: {summary: Hides FunctionType.}}
attributes: {string: {summary: Hides StringAttr.}}
ops: {f: {traits: [Function]}}
`})
	require.NoError(t, gen.Generate(gen.Config{Dir: dir}))
	code, err := os.ReadFile(filepath.Join(dir, "dialects", "d", "ops.gen.go"))
	require.NoError(t, err)
	assert.Contains(t, string(code), "FunctionType() *ir.FunctionType")
	assert.NotContains(t, string(code), "*StringAttr")
}

func TestSyntaxErrorsPointAtTheirLine(t *testing.T) {
	lines := []string{"dialect: d", "ops:"}
	for i := range 8 {
		lines = append(lines, fmt.Sprintf("  op%d:", i), "    summary: An op.", "    operands:", "      - x: I32", "      - y: I32", "    traits: [Pure]", "")
	}
	check := func(i int, line string) {
		damaged := slices.Clone(lines)
		damaged[i] = line
		err := gen.Generate(gen.Config{Dir: newModule(t, map[string]string{"defs/d.yaml": strings.Join(damaged, "\n")})})
		assert.ErrorContains(t, err, fmt.Sprintf("d.yaml:%d:", i+1), line)
	}
	for i := 37; i < 43; i++ {
		check(i, " "+lines[i])
		check(i, lines[i][1:])
	}
	for _, value := range []string{"!I32 & AnyType", "!(I32 | I64)", "!llvm.ptr<1>, x", "@f", "`x`", "*x"} {
		check(41, "      - y: "+value)
	}
}

func TestOnlyDialectsAreOffered(t *testing.T) {
	err := gen.Generate(gen.Config{Dir: newModule(t, map[string]string{"defs/d.yaml": "dialect: d\nops: {a: {default_dialect: arith_rules}}"})})
	assert.ErrorContains(t, err, "unknown dialect 'arith_rules'")
}
