package field

import (
	"fmt"

	"github.com/opgen/opgen/ir/interp"
)

func runShowOp(op ShowOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	fmt.Fprintln(f.Output(), "shown", f.Int(operands[0], op.Value().Type()))
	return nil
}
