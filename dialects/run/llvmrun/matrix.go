package llvmrun

// This file runs the matrix intrinsics. A matrix is a vector that holds one column after another.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func matrixOps() meanings {
	return meanings{
		"intr.matrix.transpose": plain(transpose), "intr.matrix.multiply": plain(multiply),
		"intr.matrix.column.major.load": plain(func(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
			t := op.Result(0).Type()
			l, place := p.matrixPlaces(f, op, t, args[0], args[1])
			return countLanes(f, t, func(lane uint64, _ ir.Type) interp.Value { return p.load(f, place(lane), l) })
		}),
		"intr.matrix.column.major.store": plain(func(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
			t := op.Operand(0).Type()
			l, place := p.matrixPlaces(f, op, t, args[1], args[2])
			for i, v := range expand(f, args[0], t) {
				p.store(f, place(uint64(i)), l, v)
			}
			return nothing
		}),
	}
}

// checkMatrix fails unless t has the lanes of a matrix, and the element type of like.
func checkMatrix(f *interp.Frame, t, like ir.Type, rows, columns uint64) {
	if uint64(laneCount(f, t)) != rows*columns || ir.ElementType(t) != ir.ElementType(like) {
		f.Unsupported("needs %d by %d of %v, but has %v", rows, columns, ir.ElementType(like), t)
	}
}

func (p *process) matrixPlaces(f *interp.Frame, op *ir.Operation, t ir.Type, pointer, stride interp.Value) (*layout, func(lane uint64) interp.Value) {
	rows, l := integerAttr(op, "rows"), p.sized(f, ir.ElementType(t))
	checkMatrix(f, t, t, rows, integerAttr(op, "columns"))
	start, step := known(f, pointer, "pointer"), unsigned(f, stride, "stride")
	return l, func(lane uint64) interp.Value { return interp.Word(start + (lane/rows*step+lane%rows)*l.stride) }
}

func transpose(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	t, rows, columns := op.Result(0).Type(), integerAttr(op, "rows"), integerAttr(op, "columns")
	checkMatrix(f, op.Operand(0).Type(), t, rows, columns)
	checkMatrix(f, t, t, columns, rows)
	return countLanes(f, t, func(lane uint64, _ ir.Type) interp.Value { return laneAt(args[0], int(lane%columns*rows+lane/columns)) })
}

func multiply(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	t, rows, inner, columns := op.Result(0).Type(), integerAttr(op, "lhs_rows"), integerAttr(op, "lhs_columns"), integerAttr(op, "rhs_columns")
	checkMatrix(f, op.Operand(0).Type(), t, rows, inner)
	checkMatrix(f, op.Operand(1).Type(), t, inner, columns)
	checkMatrix(f, t, t, rows, columns)
	types := []ir.Type{ir.ElementType(t)}
	return countLanes(f, t, func(lane uint64, _ ir.Type) interp.Value {
		f.Spend(int64(inner))
		term := func(k uint64) interp.Value {
			return f.Apply("*", types, laneAt(args[0], int(k*rows+lane%rows)), laneAt(args[1], int(lane/rows*inner+k)))
		}
		total := term(0)
		for k := uint64(1); k < inner; k++ {
			total = f.Apply("+", types, total, term(k))
		}
		return total
	})
}
