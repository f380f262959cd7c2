package eval_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func TestFoldingNarrowIntegersAllocatesNothing(t *testing.T) {
	ctx := ir.NewContext(arith.Dialect())
	for _, width := range []string{"i8", "i64"} {
		for _, name := range []string{"addi", "subi", "muli", "divsi", "remui", "ceildivsi", "floordivsi", "shli", "shrsi", "xori", "maxsi",
			"cmpi slt,", "mulsi_extended", "mului_extended"} {
			for _, flags := range []string{"", "overflow<nsw>"} {
				if flags != "" && name != "addi" && name != "muli" && name != "shli" {
					continue
				}
				module, err := text.Parse(ctx, "input", "%a = arith.constant -17 : "+width+" %b = arith.constant 2 : "+width+
					" arith."+name+" %a, %b "+flags+" : "+width)
				require.NoError(t, err)
				op := module.Region(0).Entry().Last()
				operands, results := rewrite.ConstantOperands(op), make([]ir.Attribute, op.NumResults())
				require.True(t, op.Def().Fold(op, operands, results), name) // which interns the results
				assert.Zero(t, testing.AllocsPerRun(10, func() { op.Def().Fold(op, operands, results) }), "%s %s %s", name, flags, width)
			}
		}
	}
}
