package index_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/index"
	"github.com/opgen/opgen/ir"
)

func ExampleNewCeilDivUOp() {
	ctx, loc := ir.NewContext(), ir.Location{}
	b := ir.NewBuilder(ctx)
	rows, perTile := index.NewConstantOp(b, loc, 100).Result(), index.NewConstantOp(b, loc, 16).Result()
	tiles := index.NewCeilDivUOp(b, loc, rows, perTile)
	fmt.Println(tiles.Operation().Fold([]ir.Attribute{rows.Constant(), perTile.Constant()}))
	// Output: [7 : index]
}
