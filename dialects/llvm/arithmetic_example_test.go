package llvm_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// buildAnswer builds a main that returns (1000 >> 2) % 209 + int(tanh(100)).
func buildAnswer() *ir.Operation {
	ctx := ir.NewContext(llvm.Dialect())
	i32, f32 := ctx.I(32), ctx.Float(num.F32)
	var loc ir.Location
	module := ir.NewModule(ctx, loc)
	b := ir.NewBuilder(ctx).At(ir.AtEnd(module.Region(0).Entry()))

	main := llvm.NewFuncBuilder(b, loc).SymName("main").FunctionType(llvm.NewFunctionType(ctx, i32, nil)).Build()
	_, b = b.NewBlock(main.Body())
	constant := func(value ir.Attribute) *ir.Value {
		return llvm.NewConstantBuilder(b, loc).Value(value).Res(ir.TypeOf(value)).Build().Res()
	}
	big, two := constant(ir.NewIntegerAttr(i32, 1000)), constant(ir.NewIntegerAttr(i32, 2))
	modulus, far := constant(ir.NewIntegerAttr(i32, 209)), constant(ir.NewFloatAttr(f32, 100))

	// Build exists only once every required field is set. Optional ones go anywhere.
	quarter := llvm.NewLShrBuilder(b, loc).IsExact(true).Lhs(big).Rhs(two).Build()
	rest := llvm.NewURemBuilder(b, loc).Lhs(quarter.Res()).Rhs(modulus).Build()
	unit := llvm.NewTanhBuilder(b, loc).In(far).FastmathFlags(llvm.FastmathFlagsNnan | llvm.FastmathFlagsNinf).Build()
	one := llvm.NewFPToSIBuilder(b, loc).Arg(unit.Res()).Res(i32).Build()
	answer := llvm.NewAddBuilder(b, loc).Lhs(rest.Res()).Rhs(one.Res()).OverflowFlags(llvm.IntegerOverflowFlagsNsw).Build()
	llvm.NewReturnBuilder(b, loc).Arg(answer.Res()).Build()
	return module
}

func Example_builders() {
	module := buildAnswer()
	if err := ir.Verify(module); err != nil {
		fmt.Println(err)
	}
	fmt.Println(text.Format(module))
	// Output:
	// module {
	//   llvm.func @main() -> i32 {
	//     %0 = llvm.mlir.constant(1000 : i32) : i32
	//     %1 = llvm.mlir.constant(2 : i32) : i32
	//     %2 = llvm.mlir.constant(209 : i32) : i32
	//     %3 = llvm.mlir.constant(1.000000e+02 : f32) : f32
	//     %4 = llvm.lshr exact %0, %1 : i32
	//     %5 = llvm.urem %4, %2 : i32
	//     %6 = llvm.intr.tanh(%3) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
	//     %7 = llvm.fptosi %6 : f32 to i32
	//     %8 = llvm.add %5, %7 overflow<nsw> : i32
	//     llvm.return %8 : i32
	//   }
	// }
}
