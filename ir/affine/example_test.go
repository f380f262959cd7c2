package affine_test

import (
	"fmt"

	"github.com/opgen/opgen/ir/affine"
)

func Example() {
	i, four := affine.Dim(0), affine.Constant(4)
	fmt.Println(i.Sub(i.FloorDiv(four).Mul(four)))
	// Output: d0 mod 4
}
