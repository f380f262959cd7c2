package middle

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/internal/testing/imperative"
	"github.com/opgen/opgen/internal/testing/testdialect/imp"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/passcheck"
	"github.com/opgen/opgen/ir/text"
)

var programs = flag.Uint64("programs", 12, "how many random programs of each style to check")

// parse reads a valid module of the shipped dialects, imp, and any others that are given.
func parse(t testing.TB, src string, more ...*ir.Dialect) *ir.Operation {
	t.Helper()
	ctx := ir.NewContext(append(all.Dialects(), arrays.Dialects()...)...)
	ctx.Register(append(more, imp.Dialect())...)
	ctx.AllowUnregistered(true)
	module, err := text.Parse(ctx, "input", src)
	require.NoError(t, err, "%.6000s", src)
	require.NoError(t, ir.Verify(module), "%.6000s", src)
	return module
}

// check applies a pass as --check-passes does, and returns how many runs were compared.
func check(t testing.TB, module *ir.Operation, p pass.Pass) int {
	t.Helper()
	apply := func(op *ir.Operation) error { return pass.NewPipeline(pass.AnyOp, p).Run(op, pass.Options{}) }
	report, err := passcheck.Check(module, p.Name, apply, passcheck.Options{Libraries: append(all.Libraries(), arrays.Libraries()...)})
	for _, e := range ir.Errors(err) {
		t.Fatal(e.ShowIn("", ""))
	}
	return report.Compared
}

// example is a module, and how often each piece of text is in what some passes make of it.
type example struct {
	text   string
	counts counts
}

// checkCases checks each, under its name.
func checkCases(t *testing.T, cases map[string]example, passes ...pass.Pass) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			module := parse(t, c.text)
			for _, p := range passes {
				check(t, module, p)
			}
			got := text.Format(module)
			require.NotEmpty(t, c.counts)
			for piece, count := range c.counts {
				assert.Equal(t, count, strings.Count(got, piece), "%s in\n%s", piece, got)
			}
		})
	}
}

// checkRandom checks some passes in turn on imperative programs of each style. Each
// pass must change some, and nearly every program must run.
func checkRandom(t *testing.T, passes ...pass.Pass) {
	for _, style := range []imperative.Style{imperative.Standard, imperative.LLVM, imperative.Imp} {
		changed, compared := make([]uint64, len(passes)), make([]uint64, len(passes))
		for seed := range *programs {
			t.Run(fmt.Sprint(style, seed), func(t *testing.T) {
				module := parse(t, imperative.Program(seed, style))
				for i, p := range passes {
					before := text.Format(module)
					compared[i] += uint64(min(check(t, module, p), 1))
					if text.Format(module) != before {
						changed[i]++
					}
				}
			})
		}
		for i, p := range passes {
			assert.Greater(t, changed[i], *programs/4, "%s changes programs of the style %s", p.Name, style)
			assert.Greater(t, compared[i], *programs*3/4, "%s is checked on programs of the style %s", p.Name, style)
		}
	}
}

type counts = map[string]int
