package middle

import (
	"testing"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/internal/testing/testdialect/imp"
	"github.com/opgen/opgen/ir/inline"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/licm"
	"github.com/opgen/opgen/ir/mem2reg"
	"github.com/opgen/opgen/ir/transform"
)

func TestImperativePrograms(t *testing.T) {
	t.Run("inline first", func(t *testing.T) {
		checkRandom(t, inline.Pass(), mem2reg.Pass(), licm.Pass(), transform.SCCP(), transform.Canonicalize())
	})
	t.Run("inline last", func(t *testing.T) {
		checkRandom(t, mem2reg.Pass(), transform.SCCP(), licm.Pass(), transform.Canonicalize(), inline.Pass())
	})
}

func TestProgramsFromSpecs(t *testing.T) {
	for _, dialects := range [][]string{{"arith", "cf", "scf", "memref", "kernel"}, {"imp", "arith"}} {
		irtest.CheckPasses(t, irtest.Programs{
			Dialects:  append(append(all.Dialects(), arrays.Dialects()...), imp.Dialect()),
			Libraries: append(all.Libraries(), arrays.Libraries()...),
			Random:    dialects, Count: *programs,
		}, inline.Pass(), mem2reg.Pass(), licm.Pass(), transform.SCCP(), transform.Canonicalize())
	}
}
