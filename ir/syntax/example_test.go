package syntax_test

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

func ExamplePrintIndexList() {
	p := &text.Printer{Writer: &ir.Writer{}}
	syntax.PrintIndexList(p, "[", "]", nil, []int64{2, 4}, []bool{false, true}, false)
	fmt.Println(string(p.Bytes()))
	// Output: [2, [4]]
}
