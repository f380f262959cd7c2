package llvmrun

// This file applies a function of scalars to each lane of vectors.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func isVector(t ir.Type) bool {
	_, is := t.(*ir.VectorType)
	return is
}

// mapLanes returns a value of the type t. An argument that is no vector is the same in each lane.
func mapLanes(f *interp.Frame, t ir.Type, types []ir.Type, args []interp.Value, lane function) interp.Value {
	count := int64(1)
	if isVector(t) {
		count, _ = partCount(f, t)
	}
	columns := make([][]interp.Value, len(args))
	for i, arg := range args {
		if isVector(types[i]) {
			columns[i] = expand(f, arg, types[i])
		}
		if columns[i] != nil && (!isVector(t) || int64(len(columns[i])) != count) {
			f.Unsupported("cannot be run, since %v and %v differ in their lanes", types[i], t)
		}
	}
	if !isVector(t) {
		return lane(f, args)
	}
	result, row := f.Splat([]int64{count}, nothing), slices.Clone(args)
	for n := range result.Elements {
		for i, column := range columns {
			if column != nil {
				row[i] = column[n]
			}
		}
		result.Elements[n] = lane(f, row)
	}
	return interp.Wrap(result)
}

// lanewise is mapLanes for an op's operands.
func lanewise(op *ir.Operation, t ir.Type, lane function) function {
	types := ir.TypesOf(op.Operands())
	if !isVector(t) && !slices.ContainsFunc(types, isVector) {
		return lane
	}
	return func(f *interp.Frame, args []interp.Value) interp.Value { return mapLanes(f, t, types, args, lane) }
}

// strict makes a function give poison for poison.
func strict(run function) function {
	return func(f *interp.Frame, args []interp.Value) interp.Value {
		if slices.ContainsFunc(args, interp.Value.IsPoison) {
			return interp.Poison
		}
		return run(f, args)
	}
}

type (
	// laneFunction prepares what an op does in one lane, from the types there of its operands and its result.
	laneFunction func(op *ir.Operation, from []ir.Type, to ir.Type) function
	// laneTest says whether those types make sense. The verifier, like MLIR's, leaves many results free.
	laneTest func(from, to ir.Type) bool
)

func isFloat(t ir.Type) bool {
	_, is := t.(*ir.FloatType)
	return is
}

func isInteger(t ir.Type) bool {
	_, is := t.(*ir.IntegerType)
	return is
}

func anyScalars(from, to ir.Type) bool       { return widthOf(from) > 0 && widthOf(to) > 0 }
func sameType(from, to ir.Type) bool         { return from == to }
func floatsToFloats(from, to ir.Type) bool   { return isFloat(from) && from == to }
func betweenFloats(from, to ir.Type) bool    { return isFloat(from) && isFloat(to) }
func integersToFloats(from, to ir.Type) bool { return isInteger(from) && isFloat(to) }
func floatsToIntegers(from, to ir.Type) bool { return isFloat(from) && isInteger(to) }

// prepareLanes returns the function that gives a value of the type t from an op's operands.
func prepareLanes(op *ir.Operation, t ir.Type, test laneTest, prepare laneFunction) function {
	from := ir.TypesOf(op.Operands())
	for i := range from {
		from[i] = ir.ElementType(from[i])
	}
	if !test(from[0], ir.ElementType(t)) {
		return func(f *interp.Frame, _ []interp.Value) interp.Value {
			f.Unsupported("cannot give %v for %v", t, op.Operand(0).Type())
			return nothing
		}
	}
	return lanewise(op, t, strict(prepare(op, from, ir.ElementType(t))))
}

func onLanes(test laneTest, prepare laneFunction) meaning {
	return func(_ *process, c *interp.Compiler, op *ir.Operation) interp.Step {
		return stepOf(c, op, prepareLanes(op, op.Result(0).Type(), test, prepare))
	}
}

// pairOfLanes is onLanes for an op that gives a struct of two. The first is of its operand's type, and test is for the second.
func pairOfLanes(test laneTest, first, second laneFunction) meaning {
	return func(_ *process, c *interp.Compiler, op *ir.Operation) interp.Step {
		pair, ok := op.Result(0).Type().(*llvm.StructType)
		if !ok || len(pair.Fields()) != 2 {
			return unsupported("must give a struct of two")
		}
		left, right := prepareLanes(op, pair.Fields()[0], sameType, first), prepareLanes(op, pair.Fields()[1], test, second)
		return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value {
			other := right(f, args)
			return listOf(left(f, args), other)
		})
	}
}

// primitive is the lane of one of eval's primitives.
func primitive(name string) laneFunction {
	return func(_ *ir.Operation, from []ir.Type, _ ir.Type) function {
		return func(f *interp.Frame, args []interp.Value) interp.Value { return f.Apply(name, from, args...) }
	}
}

// conversionBy is the lane of one of eval's casts.
func conversionBy(name string) laneFunction {
	return func(_ *ir.Operation, from []ir.Type, to ir.Type) function {
		types := []ir.Type{from[0], to}
		return func(f *interp.Frame, args []interp.Value) interp.Value { return f.Apply(name, types, args[0], nothing) }
	}
}
