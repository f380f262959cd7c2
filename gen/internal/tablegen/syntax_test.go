package tablegen

import (
	"regexp"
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
		local := &model.Module{Files: []model.SpecFile{{Source: dialect, Data: spec}}}
		c := ir.NewContext((&model.Universe{Local: local, Shipped: shippedSpecs(t)()}).Lookup(dialect).StandIns()...)
		c.AllowUnregistered(true)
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
