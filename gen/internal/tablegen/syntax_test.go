package tablegen

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// onlyMLIRReads says what keeps an import from reading some samples as MLIR prints them.
var onlyMLIRReads = map[string]string{
	"async":      "a type that passes through loses its name",
	"pdl":        "the default dialect of a region is C++",
	"omp":        "the op around it has C++ syntax",
	"ml_program": "the op beside it has C++ syntax",
}

// contextWith returns a context that runs a spec without its generated Go.
func contextWith(t *testing.T, dialect string, spec []byte) *ir.Context {
	local := &model.Module{Files: []model.SpecFile{{Source: dialect, Data: spec}}}
	c := ir.NewContext((&model.Universe{Local: local, Shipped: shippedSpecs(t)()}).Lookup(dialect).StandIns()...)
	c.AllowUnregistered(true)
	return c
}

func importHabits(t *testing.T) *ir.Context {
	include := strings.TrimSpace(peer.Run(t, "", "llvm-config-22", "--includedir"))
	dump, err := Read("habits", []byte(peer.Run(t, "", "llvm-tblgen-22", "--dump-json", "-I", include, "testdata/habits.td")))
	require.NoError(t, err)
	result, err := Import("habits", []*Dump{dump}, shippedSpecs(t))
	require.NoError(t, err)
	return contextWith(t, "habits", result.Spec)
}

func TestUnknownAlternativesLeaveTheKnownOnesExact(t *testing.T) {
	c := importHabits(t)
	for op, types := range map[string]struct{ good, bad string }{
		"class":      {"f32 !far.thing", "i1 f64 tensor<f32>"},
		"not_class":  {"f32 i1 !near.thing", ""},
		"test":       {"tensor<f32> !far.thing memref<i1>", "i1 f32 tensor<i1>"},
		"test_alone": {"i1 tensor<i1> !far.thing", ""},
		"element":    {"tensor<f32> tensor<!far.thing>", "tensor<i1> tensor<f64> !far.thing"},
	} {
		for _, operand := range strings.Fields(types.good + " " + types.bad) {
			_, err := text.Parse(c, "in", `%x = "t.a"() : () -> `+operand+` "habits.`+op+`"(%x) : (`+operand+`) -> ()`)
			if slices.Contains(strings.Fields(types.good), operand) {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, "for operand #0", "%s of %s", op, operand)
			}
		}
	}
}

func TestPropertiesHaveTheirSyntax(t *testing.T) {
	c := importHabits(t)
	for _, op := range []string{"habits.plain [] [] mode<a>", "habits.plain [1, 2] [3] maybe 4 count 5 mode<b> other<b>"} {
		module, err := text.Parse(c, "in", op)
		require.NoError(t, err)
		require.NoError(t, ir.Verify(module))
		assert.Contains(t, text.Format(module), op+"\n")
	}
}

// checkSyntax holds an imported dialect to MLIR on its ops in syntax.txtar. We must read
// that text and MLIR's own, and write them in their own syntax as what MLIR takes for the same.
func checkSyntax(t *testing.T, dialect string, spec []byte) {
	samples, err := txtar.ParseFile("testdata/syntax.txtar")
	require.NoError(t, err)
	for _, sample := range samples.Files {
		if sample.Name != dialect {
			continue
		}
		values, ops, _ := strings.Cut(string(sample.Data), "\n")
		program := "\"t.body\"() ({\n^bb0(" + values + "):\n" + ops + "\"t.end\"() : () -> ()\n}) : () -> ()\n"
		mlir := func(input string, flags ...string) string {
			return peer.Run(t, input, "mlir-opt-22", append(flags, "--allow-unregistered-dialect")...)
		}
		c := contextWith(t, dialect, spec)
		generic := regexp.MustCompile(`"` + dialect + `\.[\w.]+"\(`)
		module, err := text.Parse(c, dialect, program)
		require.NoError(t, err)
		require.NoError(t, ir.Verify(module))
		ours, want := text.Format(module), mlir(program, "--mlir-print-op-generic")
		assert.Equal(t, generic.FindAllString(program, -1), generic.FindAllString(ours, -1), ours)
		assert.Equal(t, want, mlir(ours, "--mlir-print-op-generic"))
		texts := []string{want}
		if onlyMLIRReads[dialect] == "" {
			texts = append(texts, mlir(program))
		}
		for _, theirs := range texts {
			module, err = text.Parse(c, dialect, theirs)
			require.NoError(t, err, theirs)
			assert.Equal(t, ours, text.Format(module))
		}
	}
}
