package builtin_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/ir"
)

func ExampleNewModule() {
	ctx, loc := ir.NewContext(), ir.Location{}
	module, b := builtin.NewModule(ctx, loc)
	builtin.NewUnrealizedConversionCastOp(b, loc, nil, ctx.I(8))
	fmt.Print(module)
	// Output:
	// module {
	//   %0 = unrealized_conversion_cast to i8
	// }
}
