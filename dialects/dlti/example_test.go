package dlti_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/ir"
)

func ExampleNewDataLayoutAttr() {
	ctx := ir.NewContext()
	order := dlti.NewEntryAttr(ctx, ir.NewStringAttr(ctx, "dlti.endianness"), ir.NewStringAttr(ctx, "little"))
	fmt.Println(dlti.NewDataLayoutAttr(ctx, []*dlti.EntryAttr{order}))
	// Output: #dlti.dl_spec<"dlti.endianness" = "little">
}
