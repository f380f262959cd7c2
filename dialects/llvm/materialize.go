package llvm

import "github.com/opgen/opgen/ir"

// makeConstant builds the op that holds a folded value, or returns nil if none can.
func makeConstant(b *ir.Builder, loc ir.Location, value ir.Attribute, t ir.Type) *ir.Operation {
	detached := ir.NewBuilder(b.Context())
	var op ir.Op
	switch value.(type) {
	case *ZeroAttr:
		op = NewZeroOp(detached, loc, t)
	case *UndefAttr:
		op = NewUndefOp(detached, loc, t)
	case *PoisonAttr:
		op = NewPoisonOp(detached, loc, t)
	default:
		op = NewConstantOp(detached, loc, value, t)
	}
	if ir.Verify(op) != nil {
		return nil
	}
	return b.Insert(op.Operation())
}
