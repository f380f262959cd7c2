// The check of the rules runs at 64 bits. These are the cases in which 32 would differ.

package index_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/index"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func TestRulesNeedBothWidthsToAgree(t *testing.T) {
	const program = `func.func @f(%%x: index) -> (index, i1) {
	  %%a = index.constant %d
	  %%b = index.constant 3
	  %%once = index.maxu %%x, %%a
	  %%twice = index.maxu %%once, %%b
	  %%above = index.cmp ugt(%%once, %%b)
	  return %%twice, %%above : index, i1
	}`
	for bound, applies := range map[int64]bool{8: true, 1<<32 + 8: true, 1 << 32: false} {
		ctx := ir.NewContext(funcs.Dialect(), index.Dialect())
		module, err := text.Parse(ctx, "in", fmt.Sprintf(program, bound))
		if err != nil {
			t.Fatal(err)
		}
		rewrite.Greedily(module, rewrite.NewPatternSet(index.CanonicalizePatterns()...))
		got := text.Format(module)
		merged, settled := !strings.Contains(got, "index.constant 3"), strings.Contains(got, "index.bool.constant true")
		if merged != applies || settled != applies {
			t.Errorf("with the bound %d, want the rules to apply: %v\n%s", bound, applies, got)
		}
	}
}
