package arrays_test

// This file checks every shipped pass on random programs.

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/pass"
)

var (
	programCount = flag.Uint64("programs", 150, "how many random programs of each kind to check the passes on")
	firstProgram = flag.Uint64("first-program", 0, "the seed of the first")
)

func TestPassesKeepWhatRandomProgramsDo(t *testing.T) {
	for _, names := range []string{"arith cf scf", "arith math scf ub index", "arith kernel", "llvm", "arith scf memref affine", "arith tensor vector complex"} {
		t.Run(names, func(t *testing.T) {
			t.Parallel()
			irtest.CheckPasses(t, irtest.Programs{
				Dialects: append(all.Dialects(), arrays.Dialects()...), Libraries: append(all.Libraries(), arrays.Libraries()...),
				Random: strings.Fields(names), First: *firstProgram, Count: *programCount,
			}, inOrder(all.Passes())...)
		})
	}
}

// inOrder starts with the passes that canonicalize would leave little to do, and then has them all.
func inOrder(passes []pass.Pass) []pass.Pass {
	first := slices.DeleteFunc(slices.Clone(passes), func(p pass.Pass) bool { return p.Name != "cse" && p.Name != "sccp" })
	return slices.Concat(first, passes, passes[:1])
}
