package llvmir_test

// This file takes real programs from clang through the passes and the export, and runs them.

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/tooltest"
)

// compile returns a source file as LLVM IR that no pass has touched.
func compile(t *testing.T, source string, flags ...string) string {
	peer.Need(t, "clang-22", "mlir-translate-22")
	return peer.Run(t, "", "clang-22", append(flags, "-O0", "-S", "-emit-llvm", "-o", "-", source)...)
}

// allowInlining removes what clang puts on every function at -O0.
func allowInlining(compiled string) string {
	return strings.NewReplacer(" noinline", "", " optnone", "").Replace(compiled)
}

// build returns two executables: that of the IR as it is, and that of the IR after opgen.
// There the function named small is never called, unless clang has forbidden inlining.
func build(t *testing.T, compiled, small string) (original, exported string) {
	module := peer.Run(t, compiled, "mlir-translate-22", "--import-llvm", "--mlir-print-debuginfo")
	written := tooltest.Run(t, module, "--inline", "--mem2reg", "--canonicalize", "--cse", "--emit-llvm")
	require.Less(t, strings.Count(written, " = alloca "), strings.Count(compiled, " = alloca "), "slots are promoted")
	call := regexp.MustCompile("call .*@" + small + `\(`)
	require.True(t, call.MatchString(compiled))
	require.Equal(t, strings.Contains(compiled, " noinline"), call.MatchString(written), "whether %s is called", small)
	link := func(name, module string) string {
		path := filepath.Join(t.TempDir(), name)
		peer.Run(t, module, "clang-22", "-Werror", "-x", "ir", "-", "-o", path, "-lm", "-lstdc++")
		return path
	}
	return link("original", compiled), link("exported", written)
}

// TestEnough uses an example from zlib. OPGEN_ENOUGH_C says where it is, on
// systems that do not install documentation.
func TestEnough(t *testing.T) {
	source := peer.File(t, cmp.Or(os.Getenv("OPGEN_ENOUGH_C"), "/usr/share/doc/zlib1g-dev/examples/enough.c"))
	plain := compile(t, source)
	for _, compiled := range []string{plain, allowInlining(plain), allowInlining(compile(t, source, "-g"))} {
		original, exported := build(t, compiled, "map")
		want := peer.Run(t, "", original, "30", "9", "15")
		require.Contains(t, want, "total codes for 2 to 30 symbols")
		require.Equal(t, want, peer.Run(t, "", exported, "30", "9", "15"))
	}
}

func TestSTBImage(t *testing.T) {
	peer.File(t, "/usr/include/stb/stb_image.h")
	picture := image.NewNRGBA(image.Rect(0, 0, 61, 47))
	for i := range 61 * 47 {
		x, y := i%61, i/61
		picture.SetNRGBA(x, y, color.NRGBA{R: uint8(4 * x), G: uint8(x * y), B: uint8(x*x*31 ^ y*17), A: 255})
	}
	original, exported := build(t, allowInlining(compile(t, "../llvm/testdata/decode.c")), "stbi__clamp")
	for format, encode := range map[string]func(w io.Writer) error{
		"png":  func(w io.Writer) error { return png.Encode(w, picture) },
		"jpeg": func(w io.Writer) error { return jpeg.Encode(w, picture, nil) },
		"gif":  func(w io.Writer) error { return gif.Encode(w, picture, nil) },
	} {
		var encoded strings.Builder
		require.NoError(t, encode(&encoded))
		want := peer.Run(t, encoded.String(), original)
		require.True(t, strings.HasPrefix(want, "61x47\n"), format)
		require.Equal(t, want, peer.Run(t, encoded.String(), exported), format)
	}
}

func TestExceptions(t *testing.T) {
	_, exported := build(t, allowInlining(compile(t, "testdata/throw.cpp")), "_ZN5NoisyC2EPKc")
	require.Equal(t, "start +guard -guard caught 7 9 21\n", peer.Run(t, "", exported))
}
