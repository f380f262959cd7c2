package llvmrun

// This file runs relative tables, which clang makes of a switch that gives pointers. An entry is the
// distance from the table to its target in 32 bits. Allocations are further apart than that
// here, so the entry is a ticket, which llvm.load.relative trades for the distance.

import (
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

const firstTicket = 1 << 30

// relativeEntry is the meaning of a trunc that makes an entry. It leaves any other to the spec.
func relativeEntry(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	_, inGlobal := ir.As[llvm.GlobalOp](op.Parent())
	difference, isDifference := ir.As[llvm.SubOp](op.Operand(0).DefiningOp())
	if !inGlobal || !isDifference || !ir.IsI(difference.ResultType(), 64) || !ir.IsI(op.Result(0).Type(), 32) {
		return nil
	}
	if _, ofPointers := ir.As[llvm.PtrToIntOp](difference.Rhs().DefiningOp()); !ofPointers {
		return nil
	}
	return stepOf(c, op, strict(func(_ *interp.Frame, args []interp.Value) interp.Value {
		distance := args[0].Word()
		if distance == uint64(int32(distance)) {
			return interp.Word(uint64(uint32(distance)))
		}
		p.distances = append(p.distances, distance)
		return interp.Word(uint64(firstTicket + len(p.distances) - 1))
	}))
}

// relativeTo returns the pointer that an entry of a table stands for.
func (p *process) relativeTo(f *interp.Frame, table, entry uint64) uint64 {
	stored := p.readWord(f, entry, 4)
	if ticket := stored - firstTicket; ticket < uint64(len(p.distances)) {
		return table + p.distances[ticket]
	}
	return table + uint64(int32(stored))
}
