package middle

import (
	"cmp"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/tooltest"
)

// At -O0 clang lets nothing be inlined. The other flags leave the code as it is there, but allow that.
const unoptimised = "-O1 -g -Xclang -disable-llvm-passes"

// checkC holds what a C program prints after the passes to what it prints before.
func checkC(t *testing.T, source, stdin string, args ...string) {
	peer.Need(t, "clang-22", "mlir-translate-22", "mlir-opt-22", "lli-22")
	execute := func(t *testing.T, code string) string {
		path := t.TempDir() + "/program.ll"
		require.NoError(t, os.WriteFile(path, []byte(code), 0o666))
		return peer.Run(t, stdin, "lli-22", append([]string{"-O0", path}, args...)...)
	}
	var want string
	for _, flags := range []string{"-O0", unoptimised} {
		t.Run(flags, func(t *testing.T) {
			code := peer.Run(t, "", "clang-22", append(strings.Fields(flags), "-S", "-emit-llvm", "-o", "-", source)...)
			if want == "" {
				want = execute(t, code)
			}
			require.NotEmpty(t, want)
			module := peer.Run(t, code, "mlir-translate-22", "--import-llvm", "--mlir-print-debuginfo")
			after := tooltest.Run(t, module, "--inline", "--mem2reg", "--canonicalize", "--cse", "--emit-llvm")
			assert.Equal(t, want, execute(t, after))
			if flags == unoptimised {
				assert.True(t, strings.Contains(after, "inlinedAt:"), "something is inlined")
				return
			}
			slots := func(text string) int { return strings.Count(text, "llvm.alloca") }
			ours, theirs := slots(tooltest.Run(t, module, "--mem2reg")), slots(peer.Run(t, module, "mlir-opt-22", "--mem2reg"))
			t.Logf("of %d slots, %d stay, and in MLIR %d", slots(module), ours, theirs)
			assert.LessOrEqual(t, ours, theirs)

			module = strings.NewReplacer("no_inline, ", "", "optimize_none, ", "").Replace(module)
			after = tooltest.Run(t, module, "--mem2reg", "--sccp", "--inline=max-ops=40", "--loop-invariant-code-motion", "--emit-llvm")
			assert.Equal(t, want, execute(t, after))
		})
	}
}

func TestEnough(t *testing.T) {
	checkC(t, peer.File(t, cmp.Or(os.Getenv("OPGEN_ENOUGH_C"), "/usr/share/doc/zlib1g-dev/examples/enough.c")), "", "30", "9", "15")
}

func TestSTBImage(t *testing.T) {
	peer.File(t, "/usr/include/stb/stb_image.h")
	picture := image.NewNRGBA(image.Rect(0, 0, 40, 30))
	for i := range 40 * 30 {
		picture.SetNRGBA(i%40, i/40, color.NRGBA{R: uint8(i), G: uint8(i * i >> 3), B: uint8(i / 40), A: 200})
	}
	var encoded strings.Builder
	require.NoError(t, png.Encode(&encoded, picture))
	checkC(t, "../../../dialects/llvm/testdata/decode.c", encoded.String())
}

func TestAwkwardC(t *testing.T) { checkC(t, "testdata/awkward.c", "") }
