package llvmrun

// This file runs getelementptr.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// addressing is a getelementptr whose constant indices are summed up.
type addressing struct {
	offset   uint64
	indices  []scaledIndex
	inbounds bool
}

type scaledIndex struct {
	slot           interp.Slot
	operand, width int
	stride         uint64
}

// distance is for an index of up to 64 bits.
func (i *scaledIndex) distance(index uint64) uint64 {
	spare := uint(64-i.width) & 63
	return i.stride * uint64(int64(index<<spare)>>spare)
}

func addressingOf(c *interp.Compiler, op llvm.GEPOp, element *layout) *addressing {
	a := &addressing{inbounds: op.NoWrapFlags()&llvm.GEPNoWrapFlagsInboundsFlag != 0}
	outer, operand := &layout{element: element}, 0
	for _, index := range op.Indices() {
		part, offset := outer.part(int(index.Constant))
		outer, a.offset = part, a.offset+offset
		if index.Value == nil {
			continue
		}
		operand++
		if constant, ok := index.Value.Constant().(*ir.IntegerAttr); ok && constant.Type() == index.Value.Type() {
			a.offset += part.stride * constant.Value().Resize(64, true).Uint64()
		} else {
			a.indices = append(a.indices, scaledIndex{c.Slot(index.Value), operand, widthOf(ir.ElementType(index.Value.Type())), part.stride})
		}
	}
	return a
}

// moved returns a pointer that is some bytes on. With inbounds it is poison rather than one into another allocation.
func (a *addressing) moved(base interp.Value, distance uint64) interp.Value {
	pointer := base.Word() + distance
	if base.IsPoison() || a.inbounds && idOf(pointer) != idOf(base.Word()) {
		return interp.Poison
	}
	return interp.Word(pointer)
}

// apply is the general way, for one lane.
func (a *addressing) apply(_ *interp.Frame, args []interp.Value) interp.Value {
	distance := a.offset
	for _, i := range a.indices {
		distance += i.stride * bitsOf(args[i.operand], i.width).Resize(64, true).Uint64()
	}
	return a.moved(args[0], distance)
}

func getElementPointer(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	gep, _ := llvm.AsGEPOp(op)
	element := p.layoutOf(gep.ElemType())
	if element.err != nil {
		return withoutLayout(element)
	}
	a, base, result := addressingOf(c, gep, element), c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	isNoWord := func(v *ir.Value) bool { return isVector(v.Type()) || widthOf(v.Type()) > 64 }
	if slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), isNoWord) {
		return stepOf(c, op, lanewise(op, op.Result(0).Type(), strict(a.apply)))
	}
	return func(f *interp.Frame) {
		distance := a.offset
		for n := range a.indices {
			i := &a.indices[n]
			index := f.Get(i.slot)
			if index.IsPoison() {
				f.Set(result, index)
				return
			}
			distance += i.distance(index.Word())
		}
		f.Set(result, a.moved(f.Get(base), distance))
	}
}
