package gen_test

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"github.com/opgen/opgen/gen"
)

const cleanSpec = `dialect: d
enums:
  Switch:
    cases: [on, no, null, 010, 1e3]
ops:
  a:
    summary: Größe.
    operands:
      - x: I1
    traits: [Pure]
  b:
    operands:
      - x: I1
    attributes:
      - y: Optional(StringAttr)
    traits: [Pure]
    format: "(` + "`(` $y^ `)`)? `:`" + ` $x attr-dict"
`

func generated(t *testing.T, name, spec string) map[string]string {
	dir := newModule(t, map[string]string{"defs/" + name: spec})
	require.NoError(t, gen.Generate(gen.Config{Dir: dir}))
	files := map[string]string{}
	entries, err := os.ReadDir(filepath.Join(dir, "dialects", "d"))
	require.NoError(t, err)
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, "dialects", "d", entry.Name()))
		require.NoError(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func TestSpecsAsPeopleSaveThem(t *testing.T) {
	want := generated(t, "d.yaml", cleanSpec)
	for _, name := range []string{"SwitchOn", "SwitchNo", "SwitchNull", "Switch010", "Switch1e3"} {
		assert.Contains(t, want["types.gen.go"], name+" ")
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanSpec)
	require.NoError(t, err)
	for variant, spec := range map[string]string{
		"byte order mark": "\uFEFF" + cleanSpec, "CRLF": strings.ReplaceAll(cleanSpec, "\n", "\r\n"), "UTF-16": utf16,
		"comments": "---\n# a\n" + strings.ReplaceAll(cleanSpec, "\n", " # b\n") + "...\n", "indentation": strings.ReplaceAll(cleanSpec, "  ", "    "),
		"flow, anchors and order": "{ops: {b: {<<: &shared {traits: Pure, operands: [{x: {type: I1}}]}, format: '(`(` $y^ `)`)? `:` $x attr-dict'," +
			" attributes: [y: Optional(StringAttr)]}, a: {<<: *shared, summary: Größe.}}, enums: {Switch: {cases: [on, no, null, 010, 1e3]}}, dialect: d}",
	} {
		assert.Equal(t, want, generated(t, "d.yaml", spec), variant)
	}
	assert.Equal(t, want, generated(t, "d.yml", cleanSpec))
}

func TestGeneratedFilesAreFresh(t *testing.T) {
	var diff bytes.Buffer
	assert.NoError(t, gen.Check(gen.Config{}, &diff), &diff)
	assert.NoError(t, gen.Check(gen.Config{Dir: "../internal/testing/testdialect", Out: ".", Specs: []string{"defs"}}, &diff), &diff)
}

func TestSpecsMeetTheSchema(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(gen.Schema()))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", document))
	schema := compiler.MustCompile("schema.json")
	validate := func(spec []byte) error {
		var tree map[string]any
		require.NoError(t, yaml.Unmarshal(spec, &tree))
		data, err := json.Marshal(tree)
		require.NoError(t, err)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		require.NoError(t, err)
		return schema.Validate(value)
	}
	for _, folder := range []string{"../defs", "../internal/testing/testdialect/defs"} {
		require.NoError(t, filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
			if data, readErr := os.ReadFile(name); readErr == nil && filepath.Ext(name) == ".yaml" {
				assert.NoError(t, validate(data), name)
			}
			return err
		}))
	}
	assert.Error(t, validate([]byte("dialect: d\nops: {a: {operand: []}}")))
	assert.Error(t, validate([]byte("dialect: d\nops: {a: {operands: {x: I1}}}")))
}

func TestCheckAcceptsConvertedLineEnds(t *testing.T) {
	files := map[string]string{"defs/d.yaml": cleanSpec}
	for name, text := range generated(t, "d.yaml", cleanSpec) {
		files["dialects/d/"+name] = strings.ReplaceAll(text, "\n", "\r\n")
	}
	dir := newModule(t, files)
	require.NoError(t, gen.Check(gen.Config{Dir: dir}, io.Discard))
	require.NoError(t, gen.Generate(gen.Config{Dir: dir}))
	data, err := os.ReadFile(filepath.Join(dir, "dialects/d/ops.gen.go"))
	require.NoError(t, err)
	assert.Equal(t, files["dialects/d/ops.gen.go"], string(data), "an unchanged file is left untouched")
}

func ExampleGenerate() {
	if err := gen.Generate(gen.Config{Dialects: []string{"calc"}}); err != nil {
		os.Stderr.WriteString(err.Error())
	}
}
