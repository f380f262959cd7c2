package dlti_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

func parse(source string) (*ir.Operation, error) {
	return text.Parse(ir.NewContext(dlti.Dialect(), llvm.Dialect()), "test", source)
}

func moduleWith(attr string) string { return "module attributes {" + attr + "} {}" }

func layoutOf(entries string) string {
	return moduleWith("dlti.dl_spec = #dlti.dl_spec<" + entries + ">")
}

func nested(outer, inner string) string { return strings.TrimSuffix(outer, "}") + inner + "}" }

func TestValid(t *testing.T) {
	for _, source := range []string{
		layoutOf(``),
		layoutOf(`#dlti.dl_entry<index, 32>, i64 = dense<[32, 64]> : vector<2xi64>, "my.key" = [unit]`),
		layoutOf(`!llvm.ptr<1> = dense<32> : vector<4xi64>, !llvm.struct<()> = dense<8> : vector<1xi64>`),
		layoutOf(`"dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>`),
		nested(layoutOf(`"dlti.endianness" = "big"`), layoutOf(`"dlti.endianness" = "big", "dlti.stack_alignment" = 8`)),
		moduleWith(`dlti.map = #dlti.map<i32 = #dlti.map<"a" = #dlti.dl_entry<"b", affine_map<(i) -> (i)>>>>`),
		moduleWith(`dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>`),
	} {
		t.Run(source, func(t *testing.T) {
			module, err := parse(source)
			require.NoError(t, err)
			irtest.RoundTrip(t, module)
			require.Equal(t, strings.TrimSpace(peer.Run(t, source, "mlir-opt-22")), strings.TrimSpace(text.Format(module)))
		})
	}
}

func TestInvalid(t *testing.T) {
	for _, c := range [][2]string{
		{moduleWith(`dlti.other`), "does not define"},
		{moduleWith(`dlti.dl_spec = #dlti.map<"a" = 1>`), "needs a #dlti.dl_spec"},
		{moduleWith(`a.b = #dlti.target_device_spec<>`), "at least one"},
		{moduleWith(`a.b = #dlti.target_system_spec<>`), "at least one"},
		{moduleWith(`a.b = #dlti.target_device_spec<i32 = 1>`), "key is a string"},
		{moduleWith(`a.b = #dlti.target_system_spec<"CPU" = 1>`), "target_device_spec"},
		{layoutOf(`1 = 1`), "'key'"},
		{layoutOf(`"" = 1`), "empty key"},
		{layoutOf(`"a" = 1, "a" = 1`), "twice"},
		{layoutOf(`"dlti.other" = 1`), "no such key"},
		{layoutOf(`"dlti.endianness" = "middle"`), `"big" or "little"`},
		{layoutOf(`index = 1.0`), "width"},
		{layoutOf(`i32 = dense<32> : vector<2xi32>`), "elements of i64"},
		{layoutOf(`f32 = dense<[64, 32]> : vector<2xi64>`), "preferred"},
		{layoutOf(`vector<2xi32> = 1`), "cannot describe"},
		{layoutOf(`!llvm.ptr = dense<32> : vector<2xi64>`), "3 or 4"},
		{layoutOf(`!llvm.ptr = dense<[32, 64, 32]> : vector<3xi64>`), "preferred"},
		{layoutOf(`!llvm.struct<(i8)> = dense<8> : vector<1xi64>`), "empty struct"},
		{nested(layoutOf(`"a" = 1`), layoutOf(`"a" = 2`)), "enclosing module"},
	} {
		t.Run(c[0], func(t *testing.T) {
			_, err := parse(c[0])
			require.ErrorContains(t, err, c[1])
			_, err = peer.Try(t, c[0], "mlir-opt-22")
			require.Error(t, err)
		})
	}
}
