package llvmrun

// This file runs the atomic ops. There is one thread, so every ordering holds.

import (
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func atomicOps() meanings {
	return meanings{"atomicrmw": plain(readModifyWrite), "cmpxchg": plain(compareExchange), "fence": ignore}
}

var atomicPrimitives = map[llvm.AtomicBinOp]string{
	llvm.AtomicBinOpAdd: "+", llvm.AtomicBinOpSub: "-", llvm.AtomicBinOpAnd: "&", llvm.AtomicBinOpOr: "|", llvm.AtomicBinOpXor: "^",
	llvm.AtomicBinOpMax: "smax", llvm.AtomicBinOpMin: "smin", llvm.AtomicBinOpUmax: "umax", llvm.AtomicBinOpUmin: "umin",
	llvm.AtomicBinOpFadd: "+", llvm.AtomicBinOpFsub: "-", llvm.AtomicBinOpFmax: "maxnum", llvm.AtomicBinOpFmin: "minnum",
	llvm.AtomicBinOpFmaximum: "maximum", llvm.AtomicBinOpFminimum: "minimum", llvm.AtomicBinOpUsubSat: "usub_sat",
}

func readModifyWrite(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	atomic, _ := llvm.AsAtomicRMWOp(op)
	t := atomic.ResultType()
	l := p.sized(f, t)
	old, updated := p.load(f, args[0], l), args[1]
	if kind := atomic.BinOp(); kind != llvm.AtomicBinOpXchg {
		updated = mapLanes(f, t, []ir.Type{t, t}, []interp.Value{old, args[1]}, strict(func(f *interp.Frame, lanes []interp.Value) interp.Value {
			if primitive := atomicPrimitives[kind]; primitive != "" {
				return f.Apply(primitive, []ir.Type{t}, lanes...)
			}
			return interp.Word(updateWord(kind, lanes[0].Word(), lanes[1].Word()) & lowBits(l.width))
		}))
	}
	p.store(f, args[0], l, updated)
	return old
}

// updateWord has the updates that are no primitive.
func updateWord(kind llvm.AtomicBinOp, old, operand uint64) uint64 {
	switch {
	case kind == llvm.AtomicBinOpNand:
		return ^(old & operand)
	case kind == llvm.AtomicBinOpUincWrap && old >= operand:
		return 0
	case kind == llvm.AtomicBinOpUincWrap:
		return old + 1
	case kind == llvm.AtomicBinOpUdecWrap:
		return min(old-1, operand)
	case old >= operand:
		return old - operand
	}
	return old
}

func compareExchange(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	l := p.sized(f, op.Operand(1).Type())
	old := p.load(f, args[0], l)
	known(f, old, "old value")
	known(f, args[1], "expected value")
	same := bitsOf(old, l.width).Equal(bitsOf(args[1], l.width))
	if same {
		p.store(f, args[0], l, args[2])
	}
	return listOf(old, truth(same))
}
