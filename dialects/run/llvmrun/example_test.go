package llvmrun_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/run/llvmrun"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func ExampleMain() {
	ctx := ir.NewContext(llvm.Dialect())
	module, err := text.Parse(ctx, "example.mlir", `
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @main(%argc: i32, %argv: !llvm.ptr) -> i32 {
  %name = llvm.load %argv : !llvm.ptr -> !llvm.ptr
  %0 = llvm.call @puts(%name) : (!llvm.ptr) -> i32
  llvm.return %argc : i32
}`)
	if err != nil {
		log.Fatal(err)
	}
	machine := interp.New(module, interp.Options{Libraries: []interp.Library{llvmrun.Library()}, Output: os.Stdout})
	fmt.Println(llvmrun.Main(context.Background(), machine, llvmrun.Command{Args: []string{"greet", "you"}}))
	// Output:
	// greet
	// 2 <nil>
}
