package llvmrun

// This file runs the vp intrinsics. Their last two operands are a mask and a length, and a lane that either leaves out is poison.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func predicatedOps() meanings {
	ops := meanings{
		"intr.vp.select": choice(false), "intr.vp.merge": choice(true),
		"intr.vp.load": plain(predicatedLoad), "intr.experimental.vp.strided.load": plain(predicatedLoad),
		"intr.vp.store": plain(predicatedStore), "intr.experimental.vp.strided.store": plain(predicatedStore),
		"intr.vp.inttoptr": predicated(anyScalars, resize), "intr.vp.ptrtoint": predicated(anyScalars, pointerToInteger),
		"intr.vp.trunc": predicated(betweenIntegers, resize), "intr.vp.zext": predicated(betweenIntegers, resize),
		"intr.vp.sext":    predicated(betweenIntegers, conversionBy("sext")),
		"intr.vp.fptrunc": predicated(betweenFloats, conversionBy("fconvert")), "intr.vp.fpext": predicated(betweenFloats, conversionBy("fconvert")),
		"intr.vp.sitofp": predicated(integersToFloats, conversionBy("sitofp")), "intr.vp.uitofp": predicated(integersToFloats, conversionBy("uitofp")),
		"intr.vp.fptosi": predicated(floatsToIntegers, truncation(true)), "intr.vp.fptoui": predicated(floatsToIntegers, truncation(false)),
	}
	for _, entry := range strings.Fields("add:+ mul:* and:& or:| xor:^ smax smin umax umin fadd:+ fmul:*") {
		name, other, _ := strings.Cut(entry, ":")
		ops["intr.vp."+name], ops["intr.vp.reduce."+name] = predicated(sameType, arithmetic(cmp.Or(other, name))), reduction(cmp.Or(other, name))
	}
	for _, entry := range strings.Fields("sub:- sdiv udiv srem urem shl lshr ashr fsub:- fdiv:/ frem:rem fneg:unary- fma fmuladd:fma") {
		name, other, _ := strings.Cut(entry, ":")
		ops["intr.vp."+name] = predicated(sameType, arithmetic(cmp.Or(other, name)))
	}
	ops["intr.vp.reduce.fmax"], ops["intr.vp.reduce.fmin"] = reduction("maxnum"), reduction("minnum")
	return ops
}

func betweenIntegers(from, to ir.Type) bool { return isInteger(from) && isInteger(to) }

// arithmetic is primitive, with what LLVM says of division and shifts.
func arithmetic(name string) laneFunction {
	divides, shifts := slices.Contains([]string{"sdiv", "srem", "udiv", "urem"}, name), slices.Contains([]string{"shl", "lshr", "ashr"}, name)
	return func(_ *ir.Operation, from []ir.Type, to ir.Type) function {
		width := widthOf(to)
		return func(f *interp.Frame, args []interp.Value) interp.Value {
			if divides {
				a, b := bitsOf(args[0], width), bitsOf(args[1], width)
				if b.IsZero() || name[0] == 's' && b.Not().IsZero() && a.Equal(num.MinSigned(width)) {
					f.Fail("is undefined for the operands %v, %v", a, b)
				}
			}
			if shifts && unsigned(f, args[1], "distance") >= uint64(width) {
				return interp.Poison
			}
			return f.Apply(name, from, args...)
		}
	}
}

func truncation(signed bool) laneFunction {
	return func(_ *ir.Operation, from []ir.Type, to ir.Type) function {
		return func(_ *interp.Frame, args []interp.Value) interp.Value {
			whole, fits := floatOf(args[0], from[0]).Int(widthOf(to), signed)
			if !fits {
				return interp.Poison
			}
			return interp.Number(whole)
		}
	}
}

// enabledLanes returns the indices of those that are on, in vectors like one of the type t.
func enabledLanes(f *interp.Frame, op *ir.Operation, args []interp.Value, t ir.Type) (lanes []int) {
	last := len(args) - 1
	length, count := known(f, args[last], "length"), laneCount(f, t)
	checkLanes(f, op, count)
	if length > uint64(count) {
		f.Fail("is undefined, since its length %d is more than its %d lanes", length, count)
	}
	f.Spend(count)
	for i := range int(length) {
		if known(f, laneAt(args[last-1], i), "mask") != 0 {
			lanes = append(lanes, i)
		}
	}
	return lanes
}

func checkLanes(f *interp.Frame, op *ir.Operation, count int64) {
	for _, operand := range op.Operands() {
		if isVector(operand.Type()) && laneCount(f, operand.Type()) != count {
			f.Unsupported("needs %d lanes in each vector, but has %v", count, operand.Type())
		}
	}
}

func predicated(test laneTest, prepare laneFunction) meaning {
	return func(_ *process, c *interp.Compiler, op *ir.Operation) interp.Step {
		t, types := op.Result(0).Type(), ir.TypesOf(op.Operands()[:op.NumOperands()-2])
		from, to := ir.ElementType(types[0]), ir.ElementType(t)
		if !test(from, to) || slices.ContainsFunc(types, func(other ir.Type) bool { return other != types[0] }) {
			return unsupported("cannot give %v for %v", t, types)
		}
		lane, row := strict(prepare(op, []ir.Type{from}, to)), make([]interp.Value, len(types))
		return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value {
			result := expand(f, interp.Poison, t)
			for _, i := range enabledLanes(f, op, args, t) {
				for j := range row {
					row[j] = laneAt(args[j], i)
				}
				result[i] = lane(f, row)
			}
			return listOf(result...)
		})
	}
}

func reduction(name string) meaning {
	return plain(func(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
		total, types := args[0], ir.TypesOf(op.Operands())
		if op.Result(0).Type() != types[0] || ir.ElementType(types[1]) != types[0] {
			f.Unsupported("needs one type for its start, its lanes and its result")
		}
		for _, i := range enabledLanes(f, op, args, types[1]) {
			total = f.Apply(name, types[:1], total, laneAt(args[1], i))
		}
		return total
	})
}

// choice is select, or with keepsRest merge, whose lanes past the length are those of the false side.
func choice(keepsRest bool) meaning {
	return plain(func(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
		t, length := op.Result(0).Type(), known(f, args[3], "length")
		if op.Operand(1).Type() != t || op.Operand(2).Type() != t {
			f.Unsupported("needs one type for both sides and its result")
		}
		checkLanes(f, op, laneCount(f, t))
		return countLanes(f, t, func(lane uint64, _ ir.Type) interp.Value {
			switch condition := laneAt(args[0], int(lane)); {
			case lane < length && condition.IsPoison(), lane >= length && !keepsRest:
				return interp.Poison
			case lane < length && condition.Word() != 0:
				return laneAt(args[1], int(lane))
			}
			return laneAt(args[2], int(lane))
		})
	})
}

// eachEnabled visits the lanes that an access uses. Its pointer is some operand, which a stride may follow.
func (p *process) eachEnabled(f *interp.Frame, op *ir.Operation, args []interp.Value, pointer int, t ir.Type, visit func(lane int, at interp.Value, l *layout)) {
	lanes, l := enabledLanes(f, op, args, t), p.sized(f, t)
	stride := l.element.stride
	if len(args) > pointer+3 {
		stride = uint64(f.Int(args[pointer+1], op.Operand(pointer+1).Type()))
	} else if l.hasPackedLanes() {
		f.Unsupported("cannot use the lanes of %v under a mask", t)
	}
	for _, i := range lanes {
		visit(i, interp.Word(known(f, args[pointer], "pointer")+uint64(i)*stride), l.element)
	}
}

func predicatedLoad(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	t := op.Result(0).Type()
	lanes := expand(f, interp.Poison, t)
	p.eachEnabled(f, op, args, 0, t, func(i int, at interp.Value, l *layout) { lanes[i] = p.load(f, at, l) })
	return listOf(lanes...)
}

func predicatedStore(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	p.eachEnabled(f, op, args, 1, op.Operand(0).Type(), func(i int, at interp.Value, l *layout) { p.store(f, at, l, laneAt(args[0], i)) })
	return nothing
}
