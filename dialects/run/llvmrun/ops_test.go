package llvmrun_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/run/llvmrun"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/interp"
)

// program returns a module whose main has some values at hand, and returns %r of a type.
func program(body, result string) string {
	return `
llvm.mlir.global constant @fixed(7 : i32) : i32
llvm.mlir.global @elsewhere() : i32
llvm.mlir.global constant @format("%d\00")
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @exit(i32)
llvm.func @abort()
llvm.func @sqrt(f32) -> f32
llvm.func @strlen(!llvm.ptr) -> i64
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @qsort(!llvm.ptr, i64, i64, !llvm.ptr)
llvm.func @ofFloats(f64, f64) -> i32
llvm.func @toFloat(!llvm.ptr, !llvm.ptr) -> f32
llvm.func @local() -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func @main() -> ` + result + ` {
  %n = llvm.mlir.constant(8 : i64) : i64
  %two = llvm.mlir.constant(2 : i64) : i64
  %three = llvm.mlir.constant(3 : i32) : i32
  %poison = llvm.mlir.poison : i8
  %null = llvm.mlir.zero : !llvm.ptr
  %v = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  %m = llvm.mlir.constant(dense<[true, false, true, true]> : vector<4xi1>) : vector<4xi1>
  %stack = llvm.alloca %n x i32 : (i64) -> !llvm.ptr
  %heap = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  ` + strings.ReplaceAll(body, "; ", "\n") + `
  llvm.return %r : ` + result + `
}`
}

func TestFaults(t *testing.T) {
	const (
		free  = "llvm.call @free(%heap) : (!llvm.ptr) -> (); "
		loadP = "; %x = llvm.load %p : !llvm.ptr -> i32"
	)
	for kind, cases := range map[interp.FaultKind][][2]string{
		interp.Undefined: {
			{"null pointer", "%x = llvm.load %null : !llvm.ptr -> i32"},
			{"pointer is poison", "%p = llvm.mlir.poison : !llvm.ptr" + loadP},
			{"in no allocation", "%k = llvm.mlir.constant(-1 : i64) : i64; %p = llvm.inttoptr %k : i64 to !llvm.ptr" + loadP},
			{"4 bytes at offset 5 of an allocation of 8", "%p = llvm.getelementptr %heap[5] : (!llvm.ptr) -> !llvm.ptr, i8" + loadP},
			{"at offset -4", "%p = llvm.getelementptr %heap[-1] : (!llvm.ptr) -> !llvm.ptr, i32" + loadP},
			{"pointer is poison", "%p = llvm.getelementptr inbounds %stack[1073741824] : (!llvm.ptr) -> !llvm.ptr, i32" + loadP},
			{"after it was freed", free + "%p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr; llvm.store %three, %heap : i32, !llvm.ptr"},
			{"after it was freed", "%p = llvm.call @local() : () -> !llvm.ptr" + loadP},
			{"after it was freed", "%s = llvm.intr.stacksave : !llvm.ptr; %p = llvm.alloca %n x i32 : (i64) -> !llvm.ptr; llvm.intr.stackrestore %s : !llvm.ptr" + loadP},
			{"outside its lifetime", "llvm.intr.lifetime.end %stack : !llvm.ptr; llvm.store %three, %stack : i32, !llvm.ptr"},
			{"has been freed", free + free},
			{"not from malloc", "llvm.call @free(%stack) : (!llvm.ptr) -> ()"},
			{"constant memory", "%p = llvm.mlir.addressof @fixed : !llvm.ptr; llvm.store %three, %p : i32, !llvm.ptr"},
			{"overlap", `%p = llvm.getelementptr %stack[1] : (!llvm.ptr) -> !llvm.ptr, i8; "llvm.intr.memcpy"(%p, %stack, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()`},
			{"calls a null pointer", "llvm.call %null() : !llvm.ptr, () -> ()"},
			{"not that of a function", "llvm.call %heap() : !llvm.ptr, () -> ()"},
			{"whose type is", "%p = llvm.mlir.addressof @local : !llvm.ptr; llvm.call %p(%n) : !llvm.ptr, (i64) -> ()"},
			{"whose type is", "%p = llvm.mlir.addressof @ofFloats : !llvm.ptr; llvm.call @qsort(%stack, %two, %two, %p) : (!llvm.ptr, i64, i64, !llvm.ptr) -> ()"},
			{"whose type is", "%p = llvm.mlir.addressof @toFloat : !llvm.ptr; llvm.call @qsort(%stack, %two, %two, %p) : (!llvm.ptr, i64, i64, !llvm.ptr) -> ()"},
			{"is reached", "llvm.unreachable; ^after:"},
			{"one of its successors", "llvm.indirectbr %heap : !llvm.ptr, [^after]; ^after:"},
			{"condition is false", "%c = llvm.mlir.constant(false) : i1; llvm.intr.assume %c : i1"},
			{"traps", "llvm.intr.trap"},
			{"aborts", "llvm.call @abort() : () -> ()"},
			{"9 bytes at offset 0", "%k = llvm.mlir.constant(-1 : i64) : i64; llvm.store %k, %heap : i64, !llvm.ptr; %x = llvm.call @strlen(%heap) : (!llvm.ptr) -> i64"},
			{"holds poison", "llvm.store %poison, %heap : i8, !llvm.ptr; %x = llvm.call @strlen(%heap) : (!llvm.ptr) -> i64"},
			{"more arguments", "%p = llvm.mlir.addressof @format : !llvm.ptr; %x = llvm.call @printf(%p) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32"},
		},
		interp.NoMeaning: {
			{"other types", "%x = llvm.mlir.zero : f32; %y = llvm.call @sqrt(%x) : (f32) -> f32"},
			{"only declares", "%p = llvm.mlir.addressof @elsewhere : !llvm.ptr"},
			{"'llvm.other' has no meaning", `llvm.call_intrinsic "llvm.other"() : () -> ()`},
			{"has no meaning", `llvm.inline_asm has_side_effects "nop", "" : () -> ()`},
			{"has no size", "%p = llvm.alloca %n x vector<[4]xi32> : (i64) -> !llvm.ptr"},
			{"must give a pointer", "%s = llvm.intr.stacksave : f64"},
		},
		interp.Limit:  {{"bytes of memory", "%p = llvm.alloca %n x !llvm.array<4000000000 x i64> : (i64) -> !llvm.ptr"}},
		interp.Exited: {{"status 3", "llvm.call @exit(%three) : (i32) -> ()"}},
	} {
		for _, c := range cases {
			t.Run(c[0], func(t *testing.T) {
				_, err := newMachine(t, program(c[1]+"; %r = llvm.mlir.zero : i32", "i32"), interp.Options{}).Call(t.Context(), "main")
				require.ErrorContains(t, err, c[0])
				var fault *interp.Fault
				require.ErrorAs(t, err, &fault)
				require.Equal(t, kind, fault.Kind)
			})
		}
	}
}

func TestValues(t *testing.T) {
	const (
		vector  = "vector<4xi32>"
		storeV  = "llvm.store %v, %stack : vector<4xi32>, !llvm.ptr; "
		spoiled = storeV + "%p = llvm.getelementptr %stack[5] : (!llvm.ptr) -> !llvm.ptr, i8; llvm.store %poison, %p : i8, !llvm.ptr; "
		frozen  = "; %r = llvm.freeze %x : vector<4xi32>"
	)
	for _, c := range []struct {
		name, result, want string
		unsettled          bool
		body               string
	}{
		{"unwritten memory", "i32", "0", true, "%r = llvm.load %heap : !llvm.ptr -> i32"},
		{"undef", "i32", "0", true, "%r = llvm.mlir.undef : i32"},
		{"a byte of poison", vector, "[1 0 3 4]", true, spoiled + "%x = llvm.load %stack : !llvm.ptr -> vector<4xi32>" + frozen},
		{"beside poison", "i32", "1", false, spoiled + "%r = llvm.load %stack : !llvm.ptr -> i32"},
		{"packed lanes", "i4", "-3", false, "%r = llvm.bitcast %m : vector<4xi1> to i4"},
		{"shuffle", "vector<2xi32>", "[4 1]", false, "%r = llvm.shufflevector %v, %v [7, 0] : vector<4xi32>"},
		{"subvector", "vector<2xi32>", "[3 4]", false, "%r = llvm.intr.vector.extract %v[2] : vector<2xi32> from vector<4xi32>"},
		{"insertion", vector, "[1 2 1 2]", false, "%x = llvm.shufflevector %v, %v [0, 1] : vector<4xi32>; %r = llvm.intr.vector.insert %x, %v[2] : vector<2xi32> into vector<4xi32>"},
		{"interleave", "vector<8xi32>", "[1 0 2 1 3 2 4 3]", false, `%x = llvm.intr.stepvector : vector<4xi32>; %r = "llvm.intr.vector.interleave2"(%v, %x) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>`},
		{"reduction", "i32", "24", false, `%r = "llvm.intr.vector.reduce.mul"(%v) : (vector<4xi32>) -> i32`},
		{"expanding load", vector, "[1 2 2 3]", false, storeV + `%r = "llvm.intr.masked.expandload"(%stack, %m, %v) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>`},
		{"masked store", vector, "[1 0 3 4]", true, "llvm.intr.masked.store %v, %stack, %m {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr; %r = llvm.load %stack : !llvm.ptr -> vector<4xi32>"},
		{"predicated", vector, "[1 0 9 0]", true, `%x = "llvm.intr.vp.mul"(%v, %v, %m, %three) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>` + frozen},
		{"predicated floats", "vector<4xf32>", "[-1 0 -3 0]", true, `%x = "llvm.intr.vp.sitofp"(%v, %m, %three) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>; ` +
			`%y = "llvm.intr.vp.fneg"(%x, %m, %three) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>; %r = llvm.freeze %y : vector<4xf32>`},
		{"predicated sum", "i32", "7", false, `%r = "llvm.intr.vp.reduce.add"(%three, %v, %m, %three) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32`},
		{"merge", vector, "[1 1 3 3]", false, `%x = llvm.intr.stepvector : vector<4xi32>; %r = "llvm.intr.vp.merge"(%m, %v, %x, %three) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>`},
		{"matrix product", vector, "[7 10 15 22]", false, "%r = llvm.intr.matrix.multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>"},
		{"transpose", vector, "[1 3 2 4]", false, "%r = llvm.intr.matrix.transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xi32> into vector<4xi32>"},
		{"update", "i32", "0", false, "llvm.store %three, %heap : i32, !llvm.ptr; %x = llvm.atomicrmw uinc_wrap %heap, %three monotonic : !llvm.ptr, i32; %r = llvm.load %heap : !llvm.ptr -> i32"},
	} {
		t.Run(c.name, func(t *testing.T) {
			machine := newMachine(t, program(c.body, c.result), interp.Options{})
			results, err := machine.Call(t.Context(), "main")
			require.NoError(t, err)
			require.Equal(t, c.want, fmt.Sprint(results[0]))
			require.Equal(t, c.unsettled, !machine.IsSettled())
		})
	}
}

func TestDataLayout(t *testing.T) {
	const sizeOf = `module attributes {%s} { llvm.func @main() -> i64 {
  %%null = llvm.mlir.zero : !llvm.ptr
  %%end = llvm.getelementptr %%null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i64, ptr)>
  %%size = llvm.ptrtoint %%end : !llvm.ptr to i64
  llvm.return %%size : i64
} }`
	for attribute, want := range map[string]string{
		``:                                      "[24] <nil>",
		`llvm.data_layout = "e-i64:32-p:64:32"`: "[20] <nil>",
		`dlti.dl_spec = #dlti.dl_spec<i64 = dense<128> : vector<2xi64>>`: "[48] <nil>",
		`llvm.data_layout = "E"`:       "big-endian",
		`llvm.data_layout = "p:32:32"`: "not of 64 bits",
	} {
		require.Contains(t, fmt.Sprintln(newMachine(t, fmt.Sprintf(sizeOf, attribute), interp.Options{}).Call(t.Context(), "main")), want)
	}
}

func TestMainRunsDestructors(t *testing.T) {
	var out strings.Builder
	status, err := llvmrun.Main(t.Context(), newMachine(t, `
llvm.func @putchar(i32) -> i32
llvm.func @last() {
  %c = llvm.mlir.constant(33 : i32) : i32
  %r = llvm.call @putchar(%c) : (i32) -> i32
  llvm.return
}
llvm.mlir.global_dtors dtors = [@last], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @main(%argc: i32, %argv: !llvm.ptr) -> i32 { llvm.return %argc : i32 }`, interp.Options{Output: &out}), llvmrun.Command{Args: []string{"a", "b"}})
	require.NoError(t, err)
	require.Equal(t, 2, status)
	require.Equal(t, "!", out.String())
}

// TestOpsWithoutMeaning keeps the list deliberate. docs/running.md has it too.
func TestOpsWithoutMeaning(t *testing.T) {
	const (
		fromTraits   = "br cond_br switch return func"
		declarations = "mlir.global mlir.alias mlir.ifunc mlir.global_ctors mlir.global_dtors comdat comdat_selector module_flags linker_options"
		notRun       = "inline_asm intr.vscale landingpad resume intr.eh.typeid.for intr.coro.align intr.coro.begin intr.coro.end " +
			"intr.coro.free intr.coro.id intr.coro.promise intr.coro.resume intr.coro.save intr.coro.size intr.coro.suspend"
	)
	meanings := llvmrun.Library().Ops
	var without []string
	for _, op := range impl.TablesOf(llvm.Dialect()).Ops {
		inSpec := op.Semantics != nil && len(op.Semantics.Eval) > 0 || op.Formulas != nil && len(op.Formulas.Compute) > 0
		if !inSpec && meanings[op.Name] == nil {
			without = append(without, strings.TrimPrefix(op.Name, "llvm."))
		}
		delete(meanings, op.Name)
	}
	require.ElementsMatch(t, strings.Fields(fromTraits+" "+declarations+" "+notRun), without)
	require.Empty(t, meanings, "these are for no op")
}

// TestHotOpsDoNotAllocate also shows that the stack is given back, since the limit on memory is small.
func TestHotOpsDoNotAllocate(t *testing.T) {
	machine := newMachine(t, `
llvm.func @next(%x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %array = llvm.alloca %one x !llvm.array<2 x i64> : (i64) -> !llvm.ptr
  %i = llvm.and %x, %one : i64
  %p = llvm.getelementptr inbounds %array[0, %i] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i64>
  llvm.store %x, %p : i64, !llvm.ptr
  %y = llvm.load %p : !llvm.ptr -> i64
  %z = llvm.sub %y, %one : i64
  llvm.return %z : i64
}
llvm.func @main(%n: i64) {
  %zero = llvm.mlir.zero : i64
  llvm.br ^loop(%n : i64)
^loop(%i: i64):
  %saved = llvm.intr.stacksave : !llvm.ptr
  %j = llvm.call @next(%i) : (i64) -> i64
  llvm.intr.stackrestore %saved : !llvm.ptr
  %more = llvm.icmp "ne" %j, %zero : i64
  llvm.cond_br %more, ^loop(%j : i64), ^end
^end:
  llvm.return
}`, interp.Options{MaxMemory: 1 << 14})
	allocations := testing.AllocsPerRun(1, func() {
		_, err := machine.Call(t.Context(), "main", 10_000)
		require.NoError(t, err)
	})
	require.Less(t, allocations, 100.0)
}
