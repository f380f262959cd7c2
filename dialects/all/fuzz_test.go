package all_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

// documentedExamples returns the IR on the shipped dialects' reference pages, by page.
func documentedExamples(t testing.TB) map[string][]string {
	pages, err := filepath.Glob("../../docs/dialects/*.md")
	require.NoError(t, err)
	examples := map[string][]string{}
	for _, page := range pages {
		data, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, m := range regexp.MustCompile("(?s)```mlir\r?\n(.*?)```").FindAllSubmatch(data, -1) {
			examples[filepath.Base(page)] = append(examples[filepath.Base(page)], string(m[1]))
		}
	}
	require.NotEmpty(t, examples)
	return examples
}

func newContext() *ir.Context {
	ctx := ir.NewContext(slices.Concat(all.Dialects(), arrays.Dialects(), hlo.Dialects())...)
	ctx.AllowUnregistered(true)
	return ctx
}

// FuzzText checks that whatever is accepted prints and reads back the same, and
// that threads change nothing.
func FuzzText(f *testing.F) {
	for _, examples := range documentedExamples(f) {
		for i := 0; i < len(examples); i += 1 + len(examples)/40 {
			f.Add(examples[i])
		}
	}
	f.Add(`"a.b"() <{p = affine_map<(d0)[s0] -> (d0 mod 4 - s0)>}> {a = dense<[[1.5], [2.0]]> : tensor<2x1xbf16>, b = distinct[0]<@a::@b>} : () -> ()`)
	f.Add(`"a.b"() {a = sparse<[[0]], [(1, 2)]> : tensor<2xcomplex<i3>>, b = array<i8: -1>, c = loc(fused<"m">["f":1:2 to :4, "n"])} : () -> memref<?xf32, strided<[2]>, 1>`)
	f.Add(`"a.b"() {a = dense_resource<r> : vector<[2]xi8>, b = #a.c<"x"> : !a<(b)>, c = affine_set<(i) : (i >= 2)>} : () -> () {-# dialect_resources: {builtin: {r: "0x0100000001"}} #-}`)
	f.Add("llvm.func @a(!llvm.struct<\"s\", (i8)>)\nmodule {\n  \"a.b\"() {d = distinct[0]<>} : () -> ()\n  func.func private @f()\n}\nllvm.func @b(!llvm.struct<\"s\", (i8)>)")
	f.Fuzz(func(t *testing.T, src string) {
		module, err := text.ParseWith(newContext(), "fuzz", src, text.ParseOptions{DefineFreeValues: true})
		if err == nil {
			irtest.RoundTrip(t, module)
		} else {
			require.NotEmpty(t, ir.Errors(err)[0].Message)
		}
		// Long lines make even a small text worth reading in parallel.
		padded := strings.Replace(src, "\n", strings.Repeat(" ", 16<<10)+"\n", 6)
		require.Equal(t, outcome(t, padded, false), outcome(t, padded, true))
	})
}

func outcome(t *testing.T, src string, threads bool) string {
	ctx := newContext()
	ctx.SetThreading(threads)
	module, err := text.ParseWith(ctx, "fuzz", src, text.ParseOptions{SkipVerify: true})
	if err != nil {
		return err.Error()
	}
	return format(t, module, true)
}
