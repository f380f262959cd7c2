package toolkit_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
)

func ExampleTool() {
	tool := toolkit.Tool() // with your dialects as the arguments
	tool.Passes = append(tool.Passes, pass.Pass{Name: "list", Run: func(module *ir.Operation) error {
		for op := range module.Walk() {
			fmt.Println(op.Name())
		}
		return nil
	}})
	input := strings.NewReader(`func.func @main() -> i32 {
		%six = arith.constant 6 : i32
		%square = arith.muli %six, %six : i32
		return %square : i32
	}`)
	tool.Run([]string{"--canonicalize", "--list", "--run=main"}, input, os.Stdout, os.Stderr)
	// Output:
	// builtin.module
	// func.func
	// arith.constant
	// func.return
	// 36 : i32
}
