package llvm_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

func parseWithUnknownOps(source string) (*ir.Operation, error) {
	ctx := ir.NewContext(llvm.Dialect())
	ctx.AllowUnregistered(true)
	return text.Parse(ctx, "test", source)
}

func TestTypesAndAttributesPrint(t *testing.T) {
	for _, name := range []string{"types", "attributes"} {
		t.Run(name, func(t *testing.T) {
			source, err := os.ReadFile("testdata/" + name + ".mlir")
			require.NoError(t, err)
			module, err := parseWithUnknownOps(string(source))
			require.NoError(t, err)
			irtest.RoundTrip(t, module)
			for _, flag := range []string{"--mlir-print-op-generic", "--mlir-print-local-scope", "--mlir-print-debuginfo"} {
				requirePrintsAsPeer(t, string(source), "--allow-unregistered-dialect", flag)
			}
		})
	}
}

func TestInvalidTypesAndAttributes(t *testing.T) {
	for _, c := range [][2]string{
		{`!llvm.array<2 x void>`, "can hold"},
		{`!llvm.struct<(token)>`, "can hold"},
		{`!llvm.struct<"a", (label)>`, "can hold"},
		{`!llvm.struct<opaque>`, "with a name"},
		{`!llvm.struct<"a">`, "needs its fields"},
		{`!llvm.struct<"a", (struct<"a", ()>)>`, "enclosing struct"},
		{`[!llvm.struct<"a", (i8)>, !llvm.struct<"a", packed (i8)>]`, "already defined"},
		{`[!llvm.struct<"a", opaque>, !llvm.struct<"a", ()>]`, "already defined"},
		{`[!llvm.struct<"a", ()>, !llvm.struct<"a", opaque>]`, "cannot be opaque"},
		{`!llvm.struct<(pointer)>`, "no type 'pointer'"},
		{`!llvm.func<void (void)>`, "'inputs'"},
		{`!llvm.func<label ()>`, "'result'"},
		{`!llvm.func<void (..., i8)>`, "nothing can follow"},
		{`!llvm.target<"a", 1, i8>`, "an integer"},
		{`#llvm.constant_range<f32, 0, 1>`, "integer type"},
		{`#llvm.target_features<["avx"]>`, "start with '+' or '-'"},
		{`#llvm.target_features<["+a,b"]>`, "hold no ','"},
		{`#llvm.mlir.module_flag<error, "a", 1.0>`, "an integer or a string"},
		{`#llvm.mlir.module_flag<error, "CG Profile", [1]>`, "cgprofile_entry"},
		{`#llvm.mlir.module_flag<error, "ProfileSummary", 1>`, "profile_summary"},
		{`#llvm.alias_scope<id = 1, domain = <id = "d">>`, "'id'"},
		{`#llvm.loop_annotation<startLoc = loc("a":1:1)>`, "fused location"},
		{`#llvm.di_label<scope = #llvm.di_null_type>`, "debug scope"},
		{`#llvm.di_label<name = "a">`, "'scope'"},
		{`#llvm.di_basic_type<name = "a", tag = DW_TAG_nothing>`, "DwarfTag"},
		{`#llvm.di_expression<[DW_OP_constu(DW_ATE_signed)]>`, "an integer"},
		{`#llvm.tbaa_type_desc<id = "a">`, "'members'"},
		{`#llvm.di_file<"a" in "b" in "c">`, "'>'"},
	} {
		t.Run(c[0], func(t *testing.T) {
			source := `"test.op"() {a = ` + c[0] + `} : () -> ()`
			_, err := parseWithUnknownOps(source)
			require.ErrorContains(t, err, c[1])
			_, err = peer.Try(t, source, "mlir-opt-22", "--allow-unregistered-dialect")
			require.Error(t, err)
		})
	}
}

func TestDataLayoutStrings(t *testing.T) {
	for valid, layouts := range map[bool]string{
		true: `e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128 E-a:0:32-Fn32-v96:128 A5-G1-P0-ni:7:8
			p7:160:256:256:32 pu1:64:64 a0:8 s0:64`,
		false: `x e- ee m:q m i64 i0:8 i8:16 i32:24 i32:64:32 i32:32:32:32 p:32 p:0:32 p:32:32:32:64 px:32:32
			n8:0 ni:0 S S0 S12 F Fx8 A A16777216 a1:8 f32:65536`,
	} {
		for layout := range strings.FieldsSeq(layouts) {
			t.Run(layout, func(t *testing.T) {
				source := fmt.Sprintf("module attributes {llvm.data_layout = %q} {}", layout)
				_, err := parseWithUnknownOps(source)
				require.Equal(t, valid, err == nil, err)
				_, err = peer.Try(t, source, "mlir-opt-22")
				require.Equal(t, valid, err == nil, err)
			})
		}
	}
}

func TestIdentifiedStruct(t *testing.T) {
	ctx := ir.NewContext()
	list := llvm.NewIdentifiedStructType(ctx, "list")
	assert.True(t, list.IsOpaque())
	assert.Equal(t, `!llvm.struct<"list", opaque>`, list.String())

	fields := []ir.Type{ctx.I(8), llvm.NewArrayType(ctx, list, 0)}
	assert.Error(t, list.SetFields(true, llvm.NewVoidType(ctx)))
	require.NoError(t, list.SetFields(true, fields...))
	assert.NoError(t, list.SetFields(true, fields...))
	assert.Error(t, list.SetFields(false, fields...))
	assert.Error(t, llvm.NewStructType(ctx, nil).SetFields(false))

	assert.Same(t, list, llvm.NewIdentifiedStructType(ctx, "list"))
	assert.True(t, list.IsPacked())
	assert.Equal(t, fields, list.Fields())
	assert.Equal(t, `!llvm.struct<"list", packed (i8, array<0 x struct<"list">>)>`, list.String())
}

// A struct that holds its predecessor twice has a text of 2^n bytes.
func TestSharedStructsEnd(t *testing.T) {
	source := "!t0 = i8\n"
	for i := range 200 {
		source += strings.NewReplacer("N", strconv.Itoa(i+1), "P", strconv.Itoa(i)).Replace("!tN = !llvm.struct<(!tP, !tP)>\n")
	}
	module, err := parseWithUnknownOps(source + `"test.op"() : () -> !t200`)
	require.NoError(t, err)
	assert.Contains(t, module.Region(0).Entry().First().Result(0).Type().String(), "...")
}

func TestFieldsGivenLaterDecideWhetherATypeIsLLVMs(t *testing.T) {
	c := ir.NewContext()
	later := llvm.NewIdentifiedStructType(c, "s")
	outer := llvm.NewStructType(c, []ir.Type{llvm.NewStructType(c, []ir.Type{later})})
	assert.Equal(t, `!llvm.struct<(struct<(struct<"s", opaque>)>)>`, outer.String())
	require.NoError(t, later.SetFields(false, c.Index()))
	assert.Equal(t, `!llvm.struct<(!llvm.struct<(!llvm.struct<"s", (index)>)>)>`, outer.String())
}
