package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func readStandard(src string) *ir.Operation {
	ctx := ir.NewContext(arith.Dialect(), builtin.Dialect(), cf.Dialect(), funcs.Dialect())
	ctx.AllowUnregistered(true)
	module, err := text.Parse(ctx, "in.mlir", src)
	if err != nil {
		panic(err)
	}
	return module
}

func Example_valueNames() {
	module := readStandard(`func.func @f(%0: i32) -> i32 {
		%1:2 = "my.divide"(%0) : (i32) -> (i32, i32)
		%2 = arith.addi %1#0, %1#1 : i32
		return %2 : i32
	}`)
	body := module.Region(0).Entry().First().Region(0).Entry()
	body.Arg(0).SetName("n")
	body.First().Result(0).SetName("whole part")
	body.First().Result(1).SetName("rest")
	body.First().Next().Result(0).SetName("n")
	fmt.Print(text.Format(module))
	// Output:
	// module {
	//   func.func @f(%n: i32) -> i32 {
	//     %whole_part, %rest = "my.divide"(%n) : (i32) -> (i32, i32)
	//     %n_0 = arith.addi %whole_part, %rest : i32
	//     return %n_0 : i32
	//   }
	// }
}

func TestNamesInLocationsPrintAsInMLIR(t *testing.T) {
	const function = `(%a: i32 loc("x"), %b: i32, %c: i32 loc("arg1")) -> i32 {
		%k = arith.constant 1 : i32 loc("x"("f":1:2))
		%l = arith.constant 2 : i32
		%m:2 = "a.b"(%k) : (i32) -> (i32, i32) loc(callsite("größe 1" at "caller"))
		%n = arith.addi %m#1, %l : i32 loc(fused["f":1:1, "9 lives"])
		%o = arith.addi %n, %n : i32
		cf.br ^next(%o, %b : i32, i32)
	^next(%p: i32 loc("p"), %q: i32):
		"a.r"() ({ ^in(%r: i32 loc("p")): "a.y"(%r, %q) : (i32, i32) -> () }) : () -> ()
		return %p : i32
	}
	`
	src := "func.func @f" + function + "func.func @g" + function
	for _, generic := range []bool{false, true} {
		module := readStandard(src)
		module.Context().ShowValueNames(true)
		var got strings.Builder
		require.NoError(t, text.Print(&got, module, text.PrintOptions{Generic: generic}))
		want := peer.Run(t, src, "mlir-opt-22", "--allow-unregistered-dialect", "--mlir-use-nameloc-as-prefix", fmt.Sprint("--mlir-print-op-generic=", generic))
		assert.Equal(t, want, got.String()+"\n")
	}
}

func TestAnyNameReadsBack(t *testing.T) {
	const src = `func.func @f(%a: i32, %b: i32) { %c:3 = "a.b"(%a, %b) : (i32, i32) -> (i32, i32, i32)  %d = "a.c"(%c#2, %c#1, %c#0) : (i32, i32, i32) -> i32  return }`
	plain := text.Format(readStandard(src))
	for _, name := range []string{"", "0", "arg1", " ", "%", "a#1", "a:2", "\n", "é", "x_0"} {
		for chosen := range 1 << 6 {
			module := readStandard(src)
			body := module.Region(0).Entry().First().Region(0).Entry()
			for i, v := range append(append(body.Args(), body.First().Results()...), body.First().Next().Result(0)) {
				if chosen>>i&1 != 0 {
					v.SetName("earlier")
					v.SetName(name)
					require.Equal(t, name, v.Name())
				}
			}
			require.Equal(t, plain, text.Format(readStandard(text.Format(module))), name)
			require.Equal(t, text.Format(module), text.Format(module.Clone(nil)))
			_, line, _, _ := body.First().Loc().Position()
			require.Equal(t, 1, line)
		}
	}
}
