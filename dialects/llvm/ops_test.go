package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

// readOps reads ops that may use values they do not define, and returns the last.
func readOps(t *testing.T, src string) *ir.Operation {
	t.Helper()
	module, err := text.ParseWith(ir.NewContext(all.Dialects()...), "test", src, text.ParseOptions{DefineFreeValues: true})
	require.NoError(t, err)
	return module.Region(0).Entry().Last()
}

func TestBuiltProgramRuns(t *testing.T) {
	module, err := squares()
	require.NoError(t, err)
	irtest.RoundTrip(t, module)
	peer.Need(t, "mlir-opt-22", "mlir-translate-22", "lli-22")
	requirePrintsAsPeer(t, text.Format(module))
	assert.Equal(t, "0 squared is 0\n1 squared is 1\n2 squared is 4\n3 squared is 9\n", execute(t, text.Format(module), ""))
}

func TestShorthandsFollowTheirArguments(t *testing.T) {
	c, loc := ir.NewContext(all.Dialects()...), ir.Location{}
	module := ir.NewModule(c, loc)
	b := ir.NewBuilder(c).At(ir.AtEnd(module.Region(0).Entry()))
	void := llvm.NewVoidType(c)
	shared := llvm.NewGlobalBuilder(b, loc).SymName("shared").Linkage(llvm.LinkageExternal).GlobalType(c.I(8)).AddrSpace(3).Build()
	fast := llvm.NewFuncBuilder(b, loc).SymName("fast").FunctionType(llvm.NewFunctionType(c, void, nil)).CConv(llvm.CConvFast).Build()
	llvm.Define(b, loc, "f", llvm.NewFunctionType(c, void, []ir.Type{ir.NewVectorType(c.I(32), 2)}), func(b *ir.Builder, args []*ir.Value) *ir.Value {
		lanes := llvm.GEP(b, loc, c.I(8), llvm.AddressOf(b, loc, shared), llvm.AtValue(args[0]))
		assert.Equal(t, "vector<2x!llvm.ptr<3>>", lanes.Type().String())
		llvm.Call(b, loc, fast)
		return nil
	})
	irtest.RoundTrip(t, module)
	assert.Contains(t, text.Format(module), "llvm.call fastcc @fast() : () -> ()")
}

func TestWhichUnusedOpsMustStay(t *testing.T) {
	for src, stays := range map[string]bool{
		`llvm.load %p : !llvm.ptr -> i32`:                                   false,
		`llvm.load %p atomic unordered {alignment = 4} : !llvm.ptr -> i32`:  false,
		`llvm.load %p atomic monotonic {alignment = 4} : !llvm.ptr -> i32`:  true,
		`llvm.load volatile %p : !llvm.ptr -> i32`:                          true,
		`llvm.store %x, %p : i32, !llvm.ptr`:                                true,
		`llvm.alloca %n x i8 : (i32) -> !llvm.ptr`:                          false,
		`llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, i32`:              true,
		`llvm.cmpxchg %p, %x, %x acquire acquire : !llvm.ptr, i32`:          true,
		`llvm.fence acquire`:                                                true,
		`llvm.call %p() : !llvm.ptr, () -> i32`:                             true,
		`llvm.va_arg %p : (!llvm.ptr) -> i32`:                               true,
		`llvm.blocktag <id = 0>`:                                            true,
		`llvm.mlir.undef : i32`:                                             false,
		`llvm.inline_asm "bswap $0", "=r,0" %x : (i32) -> i32`:              false,
		`llvm.inline_asm has_side_effects "nop", "" : () -> ()`:             true,
		`llvm.inline_asm "incl $0", "=*m" %p : (!llvm.ptr) -> ()`:           true,
		`llvm.inline_asm "incl ($0)", "r,~{memory}" %p : (!llvm.ptr) -> ()`: true,
	} {
		assert.Equal(t, stays, readOps(t, src).HasSideEffects(), src)
	}
}

func TestConstantsHaveTheirResultsType(t *testing.T) {
	for src, want := range map[string]string{
		"(-1 : index) : i32":                        "-1 : i32",
		"(-1 : i8) : i32":                           "-1 : i32",
		"(255 : ui8) : i32":                         "255 : i32",
		"(true) : i32":                              "1 : i32",
		"(257 : i64) : i8":                          "1 : i8",
		"(1.0 : f8E5M2) : i8":                       "",
		"(dense<1> : tensor<2xi64>) : vector<2xi8>": "",
	} {
		if got := readOps(t, "llvm.mlir.constant"+src).Result(0).Constant(); want == "" {
			assert.Nil(t, got, src)
		} else if assert.NotNil(t, got, src) {
			assert.Equal(t, want, got.String(), src)
		}
	}
}

func TestIndirectCallsDoNotPassTheirPointer(t *testing.T) {
	call, ok := ir.As[ir.CallOp](readOps(t, "llvm.call %p(%x) : !llvm.ptr, (i8) -> ()"))
	require.True(t, ok)
	assert.Nil(t, call.CallTarget())
	assert.Equal(t, call.Operation().Operands()[1:], call.CallArguments())
}

func TestSwitchCasesKeepTheirValue(t *testing.T) {
	f := readOps(t, `llvm.func @f(%a: i16, %b: i128) {
		llvm.switch %a : i16, ^wide [-7: ^wide, 32768: ^wide]
	^wide:
		llvm.switch %b : i128, ^end [18446744073709551617: ^end]
	^end:
		llvm.return
	}`)
	irtest.RoundTrip(t, f.Parent())
	for _, want := range []string{" -7: ", " -32768: ", " 18446744073709551617: "} {
		assert.Contains(t, text.Format(f), want)
	}
}

func TestInlinableCallsNeedALocation(t *testing.T) {
	_, err := text.Parse(ir.NewContext(all.Dialects()...), "test", `
		#sub = #llvm.di_subprogram<name = "f">
		llvm.func @f() {
			llvm.call @f() : () -> () loc(unknown)
			llvm.return
		} loc(fused<#sub>["a.c":1:1])`)
	require.ErrorContains(t, err, "needs a location")
}
