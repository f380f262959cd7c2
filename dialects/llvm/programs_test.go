package llvm_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/tooltest"
)

// requirePrintsAsPeer compares with mlir-opt, and shows only the first line that differs.
func requirePrintsAsPeer(t *testing.T, input string, args ...string) {
	t.Helper()
	want := strings.Split(peer.Run(t, input, "mlir-opt-22", args...), "\n")
	got := strings.Split(tooltest.Run(t, input, args...), "\n")
	for i := range min(len(want), len(got)) {
		require.Equalf(t, want[i], got[i], "line %d with %v", i+1, args)
	}
	require.Equal(t, len(want), len(got), "the number of lines")
}

// execute runs a module's main function, and returns what it prints.
func execute(t *testing.T, module, stdin string, args ...string) string {
	t.Helper()
	path := t.TempDir() + "/program.ll"
	peer.Run(t, module, "mlir-translate-22", "--mlir-to-llvmir", "-o", path)
	return peer.Run(t, stdin, "lli-22", append([]string{"-O0", path}, args...)...)
}

// forEachBuild compiles a C file in several ways. It checks that each module
// prints as in MLIR, and gives it to check before and after the passes.
func forEachBuild(t *testing.T, source string, check func(t *testing.T, before, after string)) {
	peer.Need(t, "clang-22", "mlir-translate-22", "mlir-opt-22", "lli-22")
	for _, flags := range []string{"-O0", "-O2", "-O2 -g"} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			compiled := peer.Run(t, "", "clang-22", append(strings.Fields(flags), "-S", "-emit-llvm", "-o", "-", source)...)
			module := peer.Run(t, compiled, "mlir-translate-22", "--import-llvm", "--mlir-print-debuginfo")
			requirePrintsAsPeer(t, module)
			requirePrintsAsPeer(t, module, "--mlir-print-debuginfo")
			requirePrintsAsPeer(t, module, "--mlir-print-op-generic")
			after := tooltest.Run(t, module, "--canonicalize", "--cse", "--sccp", "--symbol-dce", "--mlir-print-debuginfo")
			require.Less(t, strings.Count(after, " llvm."), strings.Count(module, " llvm."), "the passes remove something")
			check(t, module, after)
		})
	}
}

// TestEnough uses an example from zlib. OPGEN_ENOUGH_C says where it is, on
// systems that do not install documentation.
func TestEnough(t *testing.T) {
	source := peer.File(t, cmp.Or(os.Getenv("OPGEN_ENOUGH_C"), "/usr/share/doc/zlib1g-dev/examples/enough.c"))
	forEachBuild(t, source, func(t *testing.T, before, after string) {
		want := execute(t, before, "", "30", "9", "15")
		require.Contains(t, want, "total codes for 2 to 30 symbols")
		require.Equal(t, want, execute(t, after, "", "30", "9", "15"))
	})
}

func TestSTBImage(t *testing.T) {
	peer.File(t, "/usr/include/stb/stb_image.h")
	// Gradients and noise make the encoder choose several filters and both kinds of code.
	const width, height = 61, 47
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, color.NRGBA{R: uint8(4 * x), G: uint8(x * y), B: uint8(x*x*31 ^ y*17), A: uint8(255 - y)})
		}
	}
	var encoded strings.Builder
	require.NoError(t, png.Encode(&encoded, picture))
	want := fmt.Sprintf("%dx%d\n%x\n", width, height, picture.Pix)

	forEachBuild(t, "testdata/decode.c", func(t *testing.T, _, after string) {
		require.Equal(t, want, execute(t, after, encoded.String()))
	})
}
