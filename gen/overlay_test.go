package gen_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen"
)

const amendable = `dialect: d
enums:
  Mode: {cases: [a, b]}
constraints:
  Small: AnyInteger
types:
  box:
    params: [size: int64]
ops:
  o:
    summary: Old.
    operands: [x: {type: Small, summary: Kept.}, y: AnyType]
    regions: [body: AnyRegion]
    traits: [Pure, UnorderedRegions]
    format: "$x $y $body attr-dict type(operands)"
    requires: [rank(x) == 0]
`

func generatedFrom(t *testing.T, specs map[string]string) (string, error) {
	dir := newModule(t, specs)
	if err := gen.Generate(gen.Config{Dir: dir, Warnings: io.Discard}); err != nil {
		return "", err
	}
	names, err := filepath.Glob(filepath.Join(dir, "dialects", "d", "*"))
	require.NoError(t, err)
	var all strings.Builder
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		all.Write(data)
	}
	return all.String(), nil
}

func TestAnOverlayIsAsGoodAsAnEdit(t *testing.T) {
	// Its name sorts first, so the order of the files must not matter.
	got, err := generatedFrom(t, map[string]string{"defs/d.yaml": amendable, "defs/a.yaml": `dialect: d
amend:
  enums:
    Mode: {cases: [b: {go_name: Second}]}
  constraints:
    Small: I8 | I16
  types:
    box:
      params: [size: {default: 4}]
      requires: [size > 0]
  ops:
    o:
      summary: New.
      without: [UnorderedRegions, format]
      operands: [y: TypeOf(x), x: {go_name: First}]
      traits: [Pure, Commutative]
      let: [bits: width(x)]
      requires: [bits > 1]
`})
	require.NoError(t, err)
	want, err := generatedFrom(t, map[string]string{"defs/d.yaml": `dialect: d
enums:
  Mode: {cases: [a, b: {go_name: Second}]}
constraints:
  Small: I8 | I16
types:
  box:
    params: [size: {type: int64, default: 4}]
    requires: [size > 0]
ops:
  o:
    summary: New.
    operands: [x: {type: Small, summary: Kept., go_name: First}, y: TypeOf(x)]
    regions: [body: AnyRegion]
    traits: [Pure, Commutative]
    let: [bits: width(x)]
    requires: [rank(x) == 0, bits > 1]
`})
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestMistakesInAnOverlayPointAtIt(t *testing.T) {
	for amendment, want := range map[string]string{
		"ops: {p: {summary: A.}}":                 "a.yaml:2:15: error: the dialect has no op 'p' to amend",
		"attributes: {box: {}}":                   "a.yaml:2:22: error: the dialect has no attribute 'box' to amend",
		"ops: {o: {operands: [z: I1]}}":           "a.yaml:2:30: error: 'o' has no 'z' among its operands",
		"ops: {o: {results: [x: I1]}}":            "a.yaml:2:29: error: 'o' has no 'x' among its results",
		"ops: {o: {operands: [x: I1, x: I8]}}":    "a.yaml:2:37: error: 'x' is amended twice",
		"ops: {o: {without: Commutative}}":        "a.yaml:2:28: error: 'o' has no key, trait or hook 'Commutative'",
		"ops: {o: {operands: [x: Nonsense]}}":     "a.yaml:2:33: error: unknown constraint 'Nonsense'",
		"ops: {o: {requires: [{message: Bad.}]}}": "a.yaml:2:30: error: 'requires' lacks the key 'check'",
		"ops: {o: {hooks: [syntax]}}":             "a.yaml:2:27: error: this hook is declared but not written",
		"enums: {Mode: {cases: [c]}}":             "a.yaml:2:32: error: 'Mode' has no 'c' among its cases",
	} {
		_, err := generatedFrom(t, map[string]string{"defs/d.yaml": amendable, "defs/a.yaml": "dialect: d\namend: {" + amendment + "}\n"})
		assert.ErrorContains(t, err, want)
	}
	twice := "dialect: d\namend: {ops: {o: {summary: A.}}}\n"
	_, err := generatedFrom(t, map[string]string{"defs/d.yaml": amendable, "defs/a.yaml": twice, "defs/b.yaml": twice})
	assert.ErrorContains(t, err, "b.yaml:2:15: error: 'o' is also amended at")
}

func TestImportToAFile(t *testing.T) {
	records, err := filepath.Abs("internal/tablegen/testdata/toy.json")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	config := gen.ImportConfig{Dialect: "toy", Files: []string{records}, Includes: []string{"it's here", "a\nb"}, Output: "defs/toy.yaml"}
	contents := func() string {
		data, err := os.ReadFile(config.Output)
		require.NoError(t, err)
		return string(data)
	}
	var out strings.Builder
	require.NoError(t, gen.Import(config, &out, io.Discard))
	assert.Empty(t, out.String())
	first := contents()
	assert.Contains(t, first, `# Command: opgen import --dialect toy -I 'it'\''s here' -I $'a\nb' -o defs/toy.yaml `)

	failing := config
	failing.Dialect = "gone"
	require.Error(t, gen.Import(failing, io.Discard, io.Discard))
	assert.Equal(t, first, contents())

	for old, refusal := range map[string]string{
		"": "",
		"\uFEFF" + strings.ReplaceAll(first, "\n", "\r\n"): "",
		first + "summary: Mine.\n":                         "has been edited since it was imported",
		"dialect: toy\n":                                   "may hold handwritten work",
	} {
		require.NoError(t, os.WriteFile(config.Output, []byte(old), 0o666))
		err := gen.Import(config, io.Discard, io.Discard)
		if refusal == "" {
			assert.NoError(t, err)
			assert.Equal(t, first, contents())
		} else {
			assert.ErrorContains(t, err, refusal)
			assert.Equal(t, old, contents())
		}
	}
	files, err := os.ReadDir("defs")
	require.NoError(t, err)
	assert.Len(t, files, 1)

	config.Files = []string{config.Output}
	assert.ErrorContains(t, gen.Import(config, io.Discard, io.Discard), "is also an input")
}
