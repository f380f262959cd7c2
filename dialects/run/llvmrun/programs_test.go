package llvmrun_test

import (
	"cmp"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/run/llvmrun"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func newMachine(t testing.TB, source string, options interp.Options) *interp.Machine {
	t.Helper()
	module, err := text.Parse(ir.NewContext(llvm.Dialect(), dlti.Dialect()), "test.mlir", source)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(module))
	options.Libraries = []interp.Library{llvmrun.Library()}
	return interp.New(module, options)
}

// compile returns a C file as LLVM IR, and in the llvm dialect.
func compile(t testing.TB, level, source string) (compiled, module string) {
	t.Helper()
	peer.Need(t, "clang-22", "mlir-translate-22")
	compiled = peer.Run(t, "", "clang-22", level, "-S", "-emit-llvm", "-o", "-", source)
	return compiled, peer.Run(t, compiled, "mlir-translate-22", "--import-llvm")
}

func requireRunsAsPeer(t *testing.T, source, stdin string, args ...string) {
	peer.Need(t, "lli-22")
	for _, level := range []string{"-O0", "-O1"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			compiled, module := compile(t, level, source)
			path := t.TempDir() + "/program.ll"
			require.NoError(t, os.WriteFile(path, []byte(compiled), 0o600))
			want := peer.Run(t, stdin, "lli-22", append([]string{"-O0", path}, args...)...)
			require.NotEmpty(t, want)

			var got strings.Builder
			command := llvmrun.Command{Args: append([]string{path}, args...), Stdin: strings.NewReader(stdin)}
			status, err := llvmrun.Main(t.Context(), newMachine(t, module, interp.Options{Output: &got}), command)
			require.NoError(t, err)
			require.Equal(t, want, got.String())
			require.Zero(t, status)
		})
	}
}

func TestFeatures(t *testing.T) { requireRunsAsPeer(t, "testdata/features.c", "") }

// TestEnough uses an example from zlib. OPGEN_ENOUGH_C says where it is, on
// systems that do not install documentation.
func TestEnough(t *testing.T) {
	source := peer.File(t, cmp.Or(os.Getenv("OPGEN_ENOUGH_C"), "/usr/share/doc/zlib1g-dev/examples/enough.c"))
	requireRunsAsPeer(t, source, "", "40", "6", "15")
}

func TestSTBImage(t *testing.T) {
	peer.File(t, "/usr/include/stb/stb_image.h")
	picture := image.NewNRGBA(image.Rect(0, 0, 61, 47))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.SetNRGBA(x, y, color.NRGBA{R: uint8(4 * x), G: uint8(x * y), B: uint8(x*x*31 ^ y*17), A: uint8(255 - y)})
		}
	}
	var encoded strings.Builder
	require.NoError(t, png.Encode(&encoded, picture))
	requireRunsAsPeer(t, "../../llvm/testdata/decode.c", encoded.String())
}

func BenchmarkLoop(b *testing.B) {
	for _, level := range []string{"-O0", "-O1"} {
		b.Run(level, func(b *testing.B) {
			_, module := compile(b, level, "testdata/loop.c")
			machine := newMachine(b, module, interp.Options{})
			for b.Loop() {
				_, err := machine.Call(b.Context(), "main")
				require.NoError(b, err)
			}
		})
	}
}
