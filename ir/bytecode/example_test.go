package bytecode_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, err := text.Parse(ir.NewContext(arith.Dialect()), "in.mlir", "%answer = arith.constant 42 : i32")
	if err != nil {
		log.Fatal(err)
	}
	var file strings.Builder
	if err := bytecode.Write(&file, module, bytecode.Options{}); err != nil {
		log.Fatal(err)
	}

	again, err := bytecode.Read(ir.NewContext(arith.Dialect()), "out.mlirbc", file.String(), bytecode.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(again)
	// Output:
	// module {
	//   %c42_i32 = arith.constant 42 : i32
	// }
}

// The flags of arith are stored as a number, where they would be text.
func ExampleEncoding() {
	options := bytecode.Options{Encodings: []*bytecode.Encoding{{
		Dialect: "arith",
		Version: []uint64{1},
		WriteAttr: func(e *bytecode.Encoder, a ir.Attribute) bool {
			flags, ok := a.(*arith.FastMathFlagsAttr)
			if ok {
				e.Uint(uint64(flags.Value()))
			}
			return ok
		},
		ReadAttr: func(d *bytecode.Decoder) ir.Attribute {
			return arith.NewFastMathFlagsAttr(d.Context(), arith.FastMathFlags(d.Uint()))
		},
	}}}
	ctx := ir.NewContext(arith.Dialect())
	module, err := text.Parse(ctx, "in.mlir", "module attributes {my.flags = #arith.fastmath<nnan>} {}")
	if err != nil {
		log.Fatal(err)
	}
	var file strings.Builder
	if err := bytecode.Write(&file, module, options); err != nil {
		log.Fatal(err)
	}

	again, err := bytecode.Read(ctx, "out.mlirbc", file.String(), options)
	fmt.Println(again.Attr("my.flags"), err, strings.Contains(file.String(), "nnan"))
	// Output: #arith.fastmath<nnan> <nil> false
}
