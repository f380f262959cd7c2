package hlorun

// This file runs loops and calls, and the ops that only hold values together or in order.

import (
	"slices"

	"github.com/opgen/opgen/dialects/chlo"
	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func controlMeanings() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		"stablehlo.while":                loop,
		"stablehlo.composite":            interp.Simple(callDecomposition),
		"stablehlo.optimization_barrier": interp.Simple(passOn),
		"stablehlo.tuple":                interp.Simple(makeTuple),
		"stablehlo.get_tuple_element":    interp.Simple(takeMember),
		"stablehlo.create_token":         interp.Simple(makeToken),
		"stablehlo.after_all":            interp.Simple(makeToken),
		"stablehlo.async_start":          interp.Simple(startAsync),
		"stablehlo.async_done":           interp.Simple(awaitAsync),
		"chlo.scan":                      interp.Simple(scan),
	}
}

// members is the value of a tuple or a future.
type members struct{ values []interp.Value }

func loop(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := stablehlo.AsWhileOp(operation)
	starts, results := c.Slots(operation.Operands()), c.Slots(operation.Results())
	cond, body := c.Region(op.Cond()), c.Region(op.Body())
	verdict := op.Cond().Entry().Last().Operand(0).Type()
	return func(f *interp.Frame) {
		carried := f.GetAll(starts)
		for scalarInt(f, f.Run(cond, carried...)[0], verdict) != 0 {
			carried = f.Run(body, carried...)
		}
		f.SetAll(results, carried)
	}
}

// scalarInt returns the one element of a tensor of the type t.
func scalarInt(f *interp.Frame, tensor interp.Value, t ir.Type) int64 {
	return f.Int(f.Elements(tensor, t).Elements[0], ir.ElementType(t))
}

func callDecomposition(op stablehlo.CompositeOp, f *interp.Frame, inputs []interp.Value) []interp.Value {
	return f.Call(f.Resolve(ir.NewSymbolRefAttr(op.Operation().Context(), op.Decomposition())), inputs)
}

func passOn(_ ir.Op, _ *interp.Frame, operands []interp.Value) []interp.Value {
	return operands
}

func makeTuple(_ stablehlo.TupleOp, _ *interp.Frame, operands []interp.Value) []interp.Value {
	return []interp.Value{interp.Wrap(&members{slices.Clone(operands)})}
}

func member(f *interp.Frame, whole interp.Value, index int) []interp.Value {
	if whole.IsPoison() {
		return []interp.Value{interp.Poison}
	}
	held, ok := interp.Unwrap[*members](whole)
	if !ok {
		f.Unsupported("cannot be run on a value that no op of stablehlo has made")
	}
	return []interp.Value{held.values[index]}
}

func takeMember(op stablehlo.GetTupleElementOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	return member(f, operands[0], int(op.Index()))
}

// makeToken has nothing to wait for, since ops run one at a time.
func makeToken(ir.Op, *interp.Frame, []interp.Value) []interp.Value {
	return []interp.Value{interp.Word(0)}
}

func startAsync(op stablehlo.AsyncStartOp, f *interp.Frame, inputs []interp.Value) []interp.Value {
	return []interp.Value{interp.Wrap(&members{f.RunRegion(op.Body(), inputs...)})}
}

func awaitAsync(_ stablehlo.AsyncDoneOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	return member(f, operands[0], 0)
}

func scan(op chlo.ScanOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	dimension, outputs := int(op.Dimension()), op.Outputs()
	inputs, carried := make([]*interp.Array, len(op.Inputs())), operands[len(op.Inputs()):]
	for k, input := range op.Inputs() {
		inputs[k] = f.Elements(operands[k], input.Type())
	}
	length := scanLength(op, f, inputs)
	stacks := make([]*interp.Array, len(outputs))
	for step := range length {
		i := step
		if op.IsReverse() {
			i = length - 1 - step
		}
		var args []interp.Value
		for _, input := range inputs {
			args = append(args, sliceAt(f, input, dimension, i))
		}
		returned := f.RunRegion(op.Body(), append(args, carried...)...)
		for k := range stacks {
			slice := f.Elements(returned[k], op.Body().Entry().Last().Operand(k).Type())
			shape := slices.Insert(slices.Clone(slice.Shape), dimension, length)
			if step == 0 {
				stacks[k] = f.Splat(shape, interp.Poison)
			}
			if !slices.Equal(shape, stacks[k].Shape) {
				f.Fail("is undefined, since the slices of output #%d differ in shape", k)
			}
			for j, place := range placesAt(shape, dimension, i) {
				stacks[k].Elements[place] = slice.Elements[j]
			}
		}
		carried = returned[len(stacks):]
	}
	var results []interp.Value
	for k, stack := range stacks {
		if stack == nil {
			stack = emptyStack(f, outputs[k].Type(), dimension)
		}
		results = append(results, interp.Wrap(stack))
	}
	return append(results, carried...)
}

// scanLength returns how often the region runs. The op's conditions have seen to it that all that say so agree.
func scanLength(op chlo.ScanOp, f *interp.Frame, inputs []*interp.Array) int64 {
	if len(inputs) > 0 {
		return inputs[0].Shape[op.Dimension()]
	}
	if size, given := op.Operation().Attr("scan_dim_size").(*ir.IntegerAttr); given {
		return size.Int64()
	}
	output := op.Outputs()[0].Type().(ir.ShapedType)
	if !output.HasRank() || output.Shape()[op.Dimension()] == ir.Dynamic {
		f.Unsupported("cannot be run, since nothing says how long it is; give it scan_dim_size")
	}
	return output.Shape()[op.Dimension()]
}

// emptyStack returns an output of a scan that never ran its region, so that only its type gives its shape.
func emptyStack(f *interp.Frame, t ir.Type, dimension int) *interp.Array {
	shaped := t.(ir.ShapedType)
	shape := slices.Clone(shaped.Shape())
	if shaped.HasRank() {
		shape[dimension] = 0
	}
	if !shaped.HasRank() || slices.Contains(shape, ir.Dynamic) {
		f.Unsupported("cannot be run, since it has no steps from which to learn the shape of %v", t)
	}
	return &interp.Array{Shape: shape}
}

func sliceAt(f *interp.Frame, whole *interp.Array, dimension int, index int64) interp.Value {
	shape := slices.Delete(slices.Clone(whole.Shape), dimension, dimension+1)
	elements := make([]interp.Value, f.Count(shape))
	for j, place := range placesAt(whole.Shape, dimension, index) {
		elements[j] = whole.Elements[place]
	}
	return interp.NewArray(shape, elements)
}

// placesAt returns where the elements of a shape are that have an index in a dimension, in row-major order.
func placesAt(shape []int64, dimension int, index int64) []int64 {
	slice, stride := interp.View{Shape: slices.Clone(shape), Strides: make([]int64, len(shape))}, int64(1)
	for d, size := range slices.Backward(shape) {
		slice.Strides[d] = stride
		stride *= size
	}
	slice.Shape[dimension], slice.Offset = 1, index*slice.Strides[dimension]
	return slice.Places()
}
