package llvmrun

// This file runs the vector intrinsics that use memory under a mask, and a few that make lanes.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func vectorOps() meanings {
	return meanings{
		"intr.masked.load": maskedLoad(contiguous), "intr.masked.gather": maskedLoad(scattered), "intr.masked.expandload": maskedLoad(compressed),
		"intr.masked.store": maskedStore(contiguous), "intr.masked.scatter": maskedStore(scattered), "intr.masked.compressstore": maskedStore(compressed),
		"intr.stepvector": once(func(_ *process, f *interp.Frame, op *ir.Operation) interp.Value {
			return countLanes(f, op.Result(0).Type(), func(lane uint64, t ir.Type) interp.Value { return interp.Number(num.NewUint(widthOf(t), lane)) })
		}),
		"intr.get.active.lane.mask": plain(activeLanes), "intr.vector.deinterleave2": plain(deinterleave),
	}
}

func countLanes(f *interp.Frame, t ir.Type, value func(lane uint64, t ir.Type) interp.Value) interp.Value {
	lanes := f.Splat([]int64{laneCount(f, t)}, nothing)
	for i := range lanes.Elements {
		lanes.Elements[i] = value(uint64(i), ir.ElementType(t))
	}
	return interp.Wrap(lanes)
}

func laneCount(f *interp.Frame, t ir.Type) int64 {
	if !isVector(t) {
		f.Unsupported("needs a vector where it has %v", t)
	}
	count, _ := partCount(f, t)
	return count
}

func activeLanes(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	if slices.ContainsFunc(args, interp.Value.IsPoison) {
		return interp.Poison
	}
	base, end := unsigned(f, args[0], "base"), unsigned(f, args[1], "count")
	return countLanes(f, op.Result(0).Type(), func(lane uint64, _ ir.Type) interp.Value { return truth(base < end && lane < end-base) })
}

func deinterleave(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	t := op.Operand(0).Type()
	var halves [2][]interp.Value
	for i, lane := range expand(f, args[0], t) {
		halves[i%2] = append(halves[i%2], lane)
	}
	half := ir.NewVectorType(ir.ElementType(t), int64(len(halves[0])))
	pair, ok := op.Result(0).Type().(*llvm.StructType)
	if !ok || len(halves[0]) != len(halves[1]) || !slices.Equal(pair.Fields(), []ir.Type{half, half}) {
		f.Unsupported("must give a struct of two halves of %v", t)
	}
	return listOf(listOf(halves[0]...), listOf(halves[1]...))
}

// placement says where the lanes of a masked access are.
type placement uint8

const (
	contiguous placement = iota
	// scattered has a pointer for each lane.
	scattered
	// compressed leaves no room for the lanes that are off.
	compressed
)

// eachActive visits the lanes of a vector of the type t that a mask has on.
func (p *process) eachActive(f *interp.Frame, where placement, t, maskType ir.Type, pointer, mask interp.Value, visit func(lane int, at interp.Value, l *layout)) {
	l := p.sized(f, t)
	if laneCount(f, t) != laneCount(f, maskType) || l.hasPackedLanes() && where != scattered {
		f.Unsupported("cannot use the lanes of %v under a mask of type %v", t, maskType)
	}
	var offset uint64
	for i, on := range expand(f, mask, maskType) {
		isOn := known(f, on, "mask") != 0
		if isOn && where == scattered {
			visit(i, laneAt(pointer, i), l.element)
		} else if isOn {
			visit(i, interp.Word(known(f, pointer, "pointer")+offset), l.element)
		}
		if isOn || where == contiguous {
			offset += l.element.stride
		}
	}
}

// laneAt returns a lane of a vector, which may be poison as a whole.
func laneAt(vector interp.Value, i int) interp.Value {
	if array, ok := interp.Unwrap[*interp.Array](vector); ok {
		return array.Elements[i]
	}
	return vector
}

func maskedLoad(where placement) meaning {
	return plain(func(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
		t, otherwise := op.Result(0).Type(), interp.Poison
		if len(args) > 2 {
			otherwise = args[2]
			if op.Operand(2).Type() != t {
				f.Unsupported("needs a value of type %v for the lanes that are off", t)
			}
		}
		lanes := slices.Clone(expand(f, otherwise, t))
		p.eachActive(f, where, t, op.Operand(1).Type(), args[0], args[1], func(i int, at interp.Value, l *layout) { lanes[i] = p.load(f, at, l) })
		return listOf(lanes...)
	})
}

func maskedStore(where placement) meaning {
	return plain(func(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
		p.eachActive(f, where, op.Operand(0).Type(), op.Operand(2).Type(), args[1], args[2], func(i int, at interp.Value, l *layout) {
			p.store(f, at, l, laneAt(args[0], i))
		})
		return nothing
	})
}
