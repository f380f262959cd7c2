package llvmrun

// This file runs the casts that involve pointers or regroup bits.

import (
	"cmp"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func castOps() meanings {
	return meanings{
		"bitcast": bitcast, "trunc": relativeEntry, "addrspacecast": onLanes(anyScalars, resize), "inttoptr": onLanes(anyScalars, resize), "ptrtoint": onLanes(anyScalars, pointerToInteger),
		"intr.ptrmask": onLanes(anyScalars, func(_ *ir.Operation, from []ir.Type, _ ir.Type) function {
			return func(_ *interp.Frame, args []interp.Value) interp.Value {
				mask := bitsOf(args[1], widthOf(from[1])).Not().Resize(64, false)
				return interp.Word(args[0].Word() &^ mask.Uint64())
			}
		}),
	}
}

func resize(_ *ir.Operation, from []ir.Type, to ir.Type) function {
	before, after := widthOf(from[0]), widthOf(to)
	return func(_ *interp.Frame, args []interp.Value) interp.Value {
		return interp.Number(bitsOf(args[0], before).Resize(after, false))
	}
}

func pointerToInteger(op *ir.Operation, from []ir.Type, to ir.Type) function {
	convert := resize(op, from, to)
	return func(f *interp.Frame, args []interp.Value) interp.Value {
		if idOf(args[0].Word()) != 0 {
			f.Unsettle() // an allocation could be anywhere
		}
		return convert(f, args)
	}
}

func bitcast(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	source, result := op.Operand(0).Type(), op.Result(0).Type()
	if source == result || widthOf(source) > 0 && widthOf(source) == widthOf(result) {
		return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value {
			if isFloat(source) && !args[0].IsPoison() && floatOf(args[0], source).IsNaN() {
				f.Unsettle() // since any NaN may stand for another
			}
			return args[0]
		})
	}
	from, to := p.layoutOf(source), p.layoutOf(result)
	switch {
	case from.err != nil || to.err != nil:
		return unsupported("cannot be run, since %v", cmp.Or(from.err, to.err))
	case from.bitCount() != to.bitCount():
		return unsupported("cannot be run, since %v and %v differ in size", source, result)
	}
	return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value {
		size := f.Count([]int64{int64(from.size)})
		s := span{make([]byte, size), make([]byte, size)}
		from.encode(f, s, args[0])
		return to.decode(f, s)
	})
}

func (l *layout) bitCount() uint64 {
	if l.isVector {
		return l.count * uint64(l.element.width)
	}
	return uint64(l.width)
}
