package llvm_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir/text"
)

const answerSource = `
llvm.func @main() -> i32 {
  %big = llvm.mlir.constant(1000 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %modulus = llvm.mlir.constant(209 : i32) : i32
  %far = llvm.mlir.constant(1.0e2 : f32) : f32
  %quarter = llvm.lshr exact %big, %two : i32
  %rest = llvm.urem %quarter, %modulus : i32
  %unit = llvm.intr.tanh(%far) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
  %one = llvm.fptosi %unit : f32 to i32
  %answer = llvm.add %rest, %one overflow<nsw> : i32
  llvm.return %answer : i32
}
`

func TestBuiltProgramPrintsAsInMLIRAndRuns(t *testing.T) {
	built := text.Format(buildAnswer())
	assert.Equal(t, strings.TrimSpace(peer.Run(t, answerSource, "mlir-opt-22")), strings.TrimSpace(built))

	_, err := peer.Try(t, peer.Run(t, built, "mlir-translate-22", "--mlir-to-llvmir"), "lli-22")
	var exit *exec.ExitError
	require.ErrorAs(t, err, &exit)
	assert.Equal(t, 42, exit.ExitCode())
}
