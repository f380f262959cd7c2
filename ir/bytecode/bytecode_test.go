package bytecode_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/text"
)

var freeze = flag.String("freeze", "", "write the sample to testdata/frozen under this `name`")

func newContext() *ir.Context {
	ctx := ir.NewContext(append(all.Dialects(), arrays.Dialects()...)...)
	ctx.AllowUnregistered(true)
	return ctx
}

// file is a module with its external resources.
type file struct {
	module   *ir.Operation
	external text.ExternalResources
}

func parse(t require.TestingT, src string) *file {
	f := &file{}
	var err error
	f.module, err = text.ParseWith(newContext(), "<stdin>", src, text.ParseOptions{External: &f.external})
	require.NoError(t, err)
	return f
}

func tryRead(data string) (f *file, err error) {
	f = &file{}
	f.module, err = bytecode.Read(newContext(), "in", data, bytecode.Options{External: &f.external})
	return f, err
}

func read(t require.TestingT, data string) *file {
	f, err := tryRead(data)
	require.NoError(t, err)
	return f
}

func (f *file) write(t require.TestingT) string {
	var out strings.Builder
	require.NoError(t, bytecode.Write(&out, f.module, bytecode.Options{External: &f.external}))
	return out.String()
}

func (f *file) tryText() (string, error) {
	var out strings.Builder
	err := text.Print(&out, f.module, text.PrintOptions{Generic: true, DebugInfo: true, External: &f.external})
	return out.String(), err
}

func (f *file) text(t require.TestingT) string {
	printed, err := f.tryText()
	require.NoError(t, err)
	return printed
}

func contents(t require.TestingT, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func sample(t require.TestingT) string { return contents(t, "testdata/sample.mlir") }

func TestRoundTrip(t *testing.T) {
	for name, src := range map[string]string{
		"sample":              sample(t),
		"empty":               "",
		"odd names":           `"plain"() : () -> ()  "dot."() : () -> ()  ".x"() : () -> ()`,
		"only stored as text": `"a.b"() {a = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a" in "b">, isOptimized = false, emissionKind = Full, splitDebugFilename = "c">} : () -> ()`,
		"distinct in text": `#d = #llvm.alias_scope_domain<id = distinct[0]<>>
			"a.b"() {a = distinct[0]<>, b = #llvm.alias_scope<id = distinct[1]<>, domain = #d>, c = #llvm.alias_scope<id = distinct[2]<>, domain = #d>, d = distinct[2]<>} : () -> ()`,
		"resource in text": `"a.b"() {a = #llvm.di_generic_subrange<lowerBound = dense_resource<r> : tensor<1xi8>, stride = 1>} : () -> ()
			{-# dialect_resources: {builtin: {r: "0x0010000007"}} #-}`,
		"long strings":    fmt.Sprintf(`"a.b"() {a = [%q, dense<"0x%s01"> : tensor<5001xi8>]} : () -> ()`, strings.Repeat("x", 5000), strings.Repeat("00", 5000)),
		"deepest regions": strings.Repeat(`"a.b"() ({`, text.MaxDepth-1) + strings.Repeat(`}) : () -> ()`, text.MaxDepth-1),
		"deepest arrays":  `"a.b"() {a = ` + strings.Repeat("[", text.MaxDepth) + "i1" + strings.Repeat("]", text.MaxDepth) + `} : () -> ()`,
	} {
		original := parse(t, src)
		data := original.write(t)
		again := read(t, data)
		assert.True(t, original.text(t) == again.text(t), name)
		assert.True(t, data == again.write(t), name)
	}
}

// TestFrozen holds files that opgen has written to their meaning. None may ever change.
func TestFrozen(t *testing.T) {
	if *freeze != "" {
		original := parse(t, sample(t))
		path := filepath.Join("testdata/frozen", *freeze)
		require.NoError(t, os.WriteFile(path+".mlirbc", []byte(original.write(t)), 0o666))
		require.NoError(t, os.WriteFile(path+".mlir", []byte(original.text(t)), 0o666))
	}
	paths, err := filepath.Glob("testdata/frozen/*.mlirbc")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		want := strings.ReplaceAll(contents(t, strings.TrimSuffix(path, "bc")), "\r\n", "\n")
		assert.Equal(t, want, read(t, contents(t, path)).text(t), path)
	}
	newest := contents(t, slices.Max(paths))
	assert.True(t, newest == read(t, newest).write(t), "the writer has changed; if that is meant, add a file with -freeze")
}

func TestOpenTakesEitherKind(t *testing.T) {
	const src = `func.func private @f() loc("here")`
	folder := t.TempDir()
	for name, data := range map[string]string{"text": src, "marked": "\uFEFF" + src, "bytecode": parse(t, src).write(t)} {
		path := filepath.Join(folder, name)
		require.NoError(t, os.WriteFile(path, []byte(data), 0o666))
		module, err := bytecode.Open(newContext(), path, bytecode.Options{})
		require.NoError(t, err, name)
		assert.Equal(t, "module {\n  func.func private @f()\n}\n", text.Format(module), name)
	}
	_, err := bytecode.Open(newContext(), filepath.Join(folder, "absent"), bytecode.Options{})
	assert.ErrorIs(t, err, os.ErrNotExist)
	_, err = bytecode.Open(newContext(), folder, bytecode.Options{})
	assert.Error(t, err)
}

func TestAModuleNeedsNoBuiltinDialect(t *testing.T) {
	module, err := bytecode.Read(ir.NewContext(), "in", parse(t, "module @m {}").write(t), bytecode.Options{})
	require.NoError(t, err)
	assert.Equal(t, "module @m {\n}\n", text.Format(read(t, (&file{module: module}).write(t)).module))
}

func TestAnotherRootIsPutInAModule(t *testing.T) {
	f := parse(t, `%x = "a.b"() ({ %y = "a.c"() : () -> i1  "a.d"(%y) : (i1) -> () }) : () -> i1  "a.e"(%x, %x) : (i1, i1) -> ()`)
	f.module = f.module.Region(0).Entry().First()
	assert.Equal(t, "a.b", read(t, f.write(t)).module.Region(0).Entry().Last().Name())

	var out strings.Builder
	err := bytecode.Write(&out, f.module.Next(), bytecode.Options{})
	assert.ErrorContains(t, err, "'a.e' op cannot be written as bytecode: operand #0 is defined outside")
	assert.Empty(t, out.String())
}

func TestLargeDataSharesTheFile(t *testing.T) {
	hex := strings.Repeat("0102030405", 2000)
	data := parse(t, `"a.b"() {a = dense<"0x`+hex+`"> : tensor<2500xf32>, b = dense_resource<r> : tensor<10000xi8>} : () -> ()
		{-# dialect_resources: {builtin: {r: "0x40000000`+hex+`"}} #-}`).write(t)
	op := read(t, data).module.Region(0).Entry().First()
	offset := func(part string) uintptr {
		return uintptr(unsafe.Pointer(unsafe.StringData(part))) - uintptr(unsafe.Pointer(unsafe.StringData(data)))
	}
	dense := op.Attr("a").(*ir.DenseAttr)
	blob, alignment, _ := op.Attr("b").(*ir.DenseResourceAttr).Resource().Data()
	assert.Less(t, offset(dense.Bytes()), uintptr(len(data)))
	assert.Less(t, offset(blob), uintptr(len(data)))
	assert.Equal(t, uint32(64), alignment)
	assert.Zero(t, offset(blob)%64)

	same, err := ir.DenseFromBytes(dense.ShapedType(), []byte(dense.Bytes()))
	require.NoError(t, err)
	assert.Same(t, dense, same)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.ErrUnsupported }

func TestWriteReportsFaults(t *testing.T) {
	assert.ErrorIs(t, bytecode.Write(fullDisk{}, parse(t, "").module, bytecode.Options{}), errors.ErrUnsupported)

	module := parse(t, "%c = arith.constant 1").module
	module.Region(0).Entry().First().SetAttr("value", nil)
	assert.ErrorContains(t, bytecode.Write(fullDisk{}, module, bytecode.Options{}), "needs the attribute 'value'")
	assert.ErrorContains(t, bytecode.Write(fullDisk{}, module, bytecode.Options{SkipVerify: true}), "its property 'value' cannot hold")

	module = parse(t, `"a.b"() ({ %x = "a.c"() : () -> i1 }, { %y = "a.c"() : () -> i1  "a.d"(%y) : (i1) -> () }) : () -> ()`).module
	siblings := module.Region(0).Entry().First().Regions()
	siblings[1].Entry().Last().Use(0).Set(siblings[0].Entry().First().Result(0))
	assert.ErrorContains(t, bytecode.Write(fullDisk{}, module, bytecode.Options{SkipVerify: true}), "out of its sight")

	module = parse(t, `"a.b"() {a = dense_resource<r> : tensor<1xi8>} : () -> () {-# dialect_resources: {builtin: {r: "0x0000008007"}} #-}`).module
	assert.ErrorContains(t, bytecode.Write(fullDisk{}, module, bytecode.Options{}), "needs an alignment")
}

// The writer's buffers fill up within sections whose lengths are still open.
func TestLargeFunctions(t *testing.T) {
	body := strings.Repeat(`"a.b"(%x, %x) : (i1, i1) -> ()`+"\n", 40_000)
	original := parse(t, `module { func.func @f(%x: i1) {`+body+`} func.func @g(%x: i1) {`+body+`} }  func.func private @h()`)
	assert.True(t, original.text(t) == read(t, original.write(t)).text(t))
}
