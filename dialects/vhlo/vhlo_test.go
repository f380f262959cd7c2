package vhlo_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/dialects/vhlo"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/text"
)

var options = bytecode.Options{Encodings: []*bytecode.Encoding{vhlo.Encoding()}}

func newContext() *ir.Context {
	ctx := ir.NewContext(append(hlo.Dialects(), funcs.Dialect())...)
	ctx.AllowUnregistered(true)
	return ctx
}

func contents(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func generic(t *testing.T, module *ir.Operation) string {
	var out strings.Builder
	require.NoError(t, text.Print(&out, module, text.PrintOptions{Generic: true}))
	return out.String()
}

func artifacts(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/*-*.mlirbc")
	require.NoError(t, err)
	require.Len(t, paths, 5)
	return paths
}

func TestEachVersionGivesItsSourceBack(t *testing.T) {
	for _, path := range artifacts(t) {
		name, _, _ := strings.Cut(path, "-")
		source, err := vhlo.Open(newContext(), name+".mlir")
		require.NoError(t, err)
		module, err := vhlo.Open(newContext(), path)
		require.NoError(t, err)
		assert.Equal(t, generic(t, source), generic(t, module), path)

		// So does the artifact's text, from before the pass.
		raw, err := bytecode.Open(newContext(), path, options)
		require.NoError(t, err)
		again, err := text.Parse(newContext(), "text", generic(t, raw))
		require.NoError(t, err)
		require.NoError(t, vhlo.Deserialize(again))
		assert.Equal(t, generic(t, source), generic(t, again), path)
	}
}

// TestTableHasEveryVersion compares with StableHLO's own list, which has versions that no artifact here uses.
func TestTableHasEveryVersion(t *testing.T) {
	records := regexp.MustCompile(`//.*`).ReplaceAllString(contents(t, peer.Shared(t, "reference/stablehlo/dialect/VhloOps.td")), "")
	ops := strings.Split(records, `VHLO_Op<"`)[1:]
	require.Greater(t, len(ops), 140)
	ctx := newContext()
	for _, record := range ops {
		name, _, _ := strings.Cut(record, `"`)
		var attrs []string
		for _, attr := range regexp.MustCompile(`VHLO_AnyAttr:\$(\w+)`).FindAllStringSubmatch(record, -1) {
			attrs = append(attrs, attr[1])
		}
		slices.Sort(attrs)
		def := ctx.OpDef("vhlo." + name)
		assert.Equal(t, attrs, def.Slots, name)

		module := ir.NewModule(ctx, ir.Location{})
		state := ir.OpState{Def: def, Slots: slices.Repeat([]ir.Attribute{ir.NewUnitAttr(ctx)}, len(def.Slots))}
		ir.NewOperation(&state).MoveTo(ir.AtEnd(module.Region(0).Entry()))
		if err := vhlo.Deserialize(module); err != nil { // the attributes are nonsense, but the op and its target must be known
			assert.Contains(t, err.Error(), "cannot be given its", name)
		}
	}
}

func TestWhatIsTooNewIsNamed(t *testing.T) {
	for _, c := range []struct{ old, replacement, cause string }{
		{"maximum_v1", "maximum_v2", `'vhlo.maximum_v2' op is newer than StableHLO 1.20.0, which has up to 'vhlo.maximum_v1'`},
		{"maximum_v1", "maximal_v1", `'vhlo.maximal_v1' op is newer than StableHLO 1.20.0, which has no such op`},
		{"constant_v1", "constant_v7", `at byte \d+ .* 'vhlo.constant_v7': the op, from "StableHLO_v1.\d+.0", is newer .* up to 'vhlo.constant_v1'`},
	} {
		data := strings.Replace(contents(t, "testdata/model.mlirbc"), c.old, c.replacement, 1)
		_, err := bytecode.Read(newContext(), "in", data, options)
		require.Error(t, err)
		assert.Regexp(t, c.cause, err.Error())
	}

	module, err := text.Parse(newContext(), "in", `"a.b"() {a = #stablehlo.channel_handle<handle = 1, type = 2>} : () -> ()`)
	require.NoError(t, err)
	var out strings.Builder
	future := &bytecode.Encoding{Dialect: "stablehlo", WriteAttr: func(e *bytecode.Encoder, _ ir.Attribute) bool { e.Uint(99); return true }}
	require.NoError(t, bytecode.Write(&out, module, bytecode.Options{Encodings: []*bytecode.Encoding{future}}))
	future.ReadAttr = vhlo.Encoding().ReadAttr
	_, err = bytecode.Read(newContext(), "in", out.String(), bytecode.Options{Encodings: []*bytecode.Encoding{future}})
	assert.ErrorContains(t, err, `its code 99, from "opgen", is newer than StableHLO 1.20.0`)
}

func TestMissingDialectsAreNamed(t *testing.T) {
	_, err := vhlo.Open(ir.NewContext(funcs.Dialect()), "testdata/model.mlirbc")
	assert.ErrorContains(t, err, "becomes 'stablehlo.constant', whose dialect is not registered")

	var errs strings.Builder
	status := toolkit.Tool().Run([]string{"testdata/model.mlirbc", "--stablehlo-deserialize"}, nil, io.Discard, &errs)
	assert.Equal(t, 1, status)
	assert.Contains(t, errs.String(), "an artifact needs the dialects vhlo and stablehlo")
}

func TestTool(t *testing.T) {
	run := func(input string, args ...string) (status int, output string) {
		var out strings.Builder
		status = toolkit.Tool(hlo.Dialects()...).Run(args, strings.NewReader(input), &out, &out)
		return status, out.String()
	}
	model := contents(t, "testdata/model.mlirbc")
	status, plain := run(model, "--stablehlo-deserialize", "--emit-bytecode")
	require.Zero(t, status, plain)
	status, output := run(plain, "--split-input-file=main")
	assert.Zero(t, status)
	assert.Contains(t, output, "stablehlo.maximum")

	status, output = run(model, "--emit-bytecode")
	assert.Equal(t, 1, status)
	assert.Contains(t, output, "an artifact can only be read")
	status, output = run("\x1c\x00\x00\x00" + model)
	assert.Equal(t, 1, status)
	assert.Contains(t, output, "save its mlir_module_serialized instead")
	status, _ = run("", "--emit-bytecode", "--split-input-file")
	assert.Equal(t, 2, status)
}

// checkAnyBytes requires only that nothing panics, and that an error says something.
func checkAnyBytes(t *testing.T, data string) {
	module, err := bytecode.Read(newContext(), "in", data, options)
	if err == nil {
		err = vhlo.Deserialize(module)
	}
	if err == nil {
		err = text.Print(io.Discard, module, text.PrintOptions{})
	}
	if err != nil {
		require.NotEmpty(t, ir.Errors(err)[0].Message)
	}
}

func TestDamageIsSurvived(t *testing.T) {
	data := contents(t, "testdata/program-1.17.0.mlirbc")
	for i := 0; i < len(data); i += 3 {
		damaged := []byte(data)
		damaged[i] ^= 2 << (i % 4)
		checkAnyBytes(t, string(damaged))
	}
}

func FuzzArtifact(f *testing.F) {
	for _, path := range artifacts(f) {
		f.Add(contents(f, path))
	}
	f.Fuzz(checkAnyBytes)
}
