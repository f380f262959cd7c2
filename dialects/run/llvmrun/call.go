package llvmrun

// This file runs calls: direct, through pointers, and to intrinsics by name.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func callOps() meanings {
	return meanings{"call": call, "invoke": invoke, "call_intrinsic": callIntrinsic}
}

// callSite is a call whose callee is known.
type callSite struct {
	callee llvm.FuncOp
	types  []ir.Type
	// copied has the type of each argument that is byval, and else nil. It is empty if none is.
	copied                []ir.Type
	isDefined, isVariadic bool
	// room is for the result.
	room [1]interp.Value
}

func newCallSite(f *interp.Frame, op, target *ir.Operation, types []ir.Type) *callSite {
	callee, _ := llvm.AsFuncOp(target)
	signature := callee.FunctionType()
	site := &callSite{callee: callee, types: types, isDefined: callee.Body().Entry() != nil, isVariadic: signature.Variadic()}
	inputs := signature.Inputs()
	takes := slices.Equal(inputs, types) || site.isVariadic && len(types) > len(inputs) && slices.Equal(inputs, types[:len(inputs)])
	if !takes || op.NumResults() > 0 && op.Result(0).Type() != signature.Result() {
		f.Fail("is undefined, since it calls '%s', whose type is %v", callee.SymName(), signature)
	}
	for _, holder := range []*ir.Operation{target, op} {
		list, ok := holder.Attr("arg_attrs").(*ir.ArrayAttr)
		for i := 0; ok && i < min(len(types), len(list.Elements())); i++ {
			if t, isCopied := list.Elements()[i].(*ir.DictAttr).Get("llvm.byval").(*ir.TypeAttr); isCopied {
				site.copied = append(site.copied, make([]ir.Type, len(types)-len(site.copied))...)
				site.copied[i] = t.Value()
			}
		}
	}
	return site
}

func call(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	name, _ := op.Attr("callee").(*ir.SymbolRefAttr)
	handle, _ := ir.As[ir.CallOp](op)
	arguments := handle.CallArguments()
	var pointer interp.Slot
	if name == nil {
		pointer = c.Slot(op.Operand(0))
	}
	slots, results, types := c.Slots(arguments), c.Slots(op.Results()), ir.TypesOf(arguments)
	// A function with a body has taken its arguments before this call can be reached again.
	args := make([]interp.Value, len(slots))
	var site *callSite
	sites := map[*ir.Operation]*callSite{}
	return func(f *interp.Frame) {
		if name == nil {
			target := p.functionAt(f, known(f, f.Get(pointer), "callee"))
			if sites[target] == nil {
				sites[target] = newCallSite(f, op, target, types)
			}
			site = sites[target]
		} else if site == nil {
			site = newCallSite(f, op, p.functionAt(f, p.addressOf(f, f.Resolve(name))), types)
		}
		for i, s := range slots {
			args[i] = f.Get(s)
		}
		returned := p.enter(f, site, args)
		if len(returned) < len(results) {
			f.Unsupported("needs a result, but its callee gives none")
		}
		if len(results) > 0 {
			f.Set(results[0], returned[0])
		}
	}
}

func (p *process) enter(f *interp.Frame, site *callSite, args []interp.Value) []interp.Value {
	callee := site.callee.Operation()
	if !site.isDefined {
		return f.Call(callee, slices.Clone(args))
	}
	if !site.isVariadic && len(site.copied) == 0 {
		return f.AppendCall(site.room[:0], callee, args)
	}
	var copies []uint64
	for i, t := range site.copied {
		if t != nil {
			size := p.sized(f, t).stride
			copied := p.allocate(f, size, onStack)
			p.move(f, copied, known(f, args[i], "pointer"), size)
			args[i], copies = interp.Word(copied), append(copies, copied)
		}
	}
	height := len(p.variadicCalls)
	defer func() { p.variadicCalls = p.variadicCalls[:height] }()
	if site.isVariadic {
		p.variadicCalls = append(p.variadicCalls, variadicCall{site, slices.Clone(args)})
	}
	returned := f.Call(callee, args)
	for _, copied := range copies {
		p.release(f, copied)
	}
	return returned
}

func (p *process) functionAt(f *interp.Frame, pointer uint64) *ir.Operation {
	if pointer == 0 {
		f.Fail("calls a null pointer")
	}
	if a := p.startingAt(pointer, code); a != nil {
		if _, isFunction := ir.As[llvm.FuncOp](a.owner); isFunction {
			return a.owner
		}
	}
	f.Fail("calls the address %#x, which is not that of a function", pointer)
	return nil
}

// callPointer is for the library's calls back into the program, which pass only pointers.
// gives says which result is right, or is nil if none is needed.
func (p *process) callPointer(f *interp.Frame, pointer uint64, gives func(ir.Type) bool, args ...interp.Value) []interp.Value {
	callee, _ := llvm.AsFuncOp(p.functionAt(f, pointer))
	signature := callee.FunctionType()
	inputs := signature.Inputs()
	takesPointers := !slices.ContainsFunc(inputs, func(t ir.Type) bool { return !isPointer(t) })
	if len(inputs) != len(args) || !takesPointers || gives != nil && !slices.ContainsFunc(signature.Results(), gives) {
		f.Fail("is undefined, since it calls '%s', whose type is %v", callee.SymName(), signature)
	}
	return f.Call(callee.Operation(), args)
}

// invoke always goes to its normal successor, since nothing can throw.
func invoke(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	step := call(p, c, op)
	return func(f *interp.Frame) {
		step(f)
		f.Take(0)
	}
}

// callIntrinsic runs those that clang gives for plain C and that have no op.
func callIntrinsic(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	handle, _ := llvm.AsCallIntrinsicOp(op)
	name, inputs := handle.Intrin(), ir.TypesOf(handle.Args())
	is := func(stem string, arguments int) bool {
		return strings.HasPrefix(name+".", "llvm."+stem+".") && len(inputs) == arguments && op.NumOperands() == arguments && op.NumResults() == 1
	}
	switch {
	case is("load.relative", 2):
		return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value {
			base := known(f, args[0], "pointer")
			return interp.Word(p.relativeTo(f, base, base+uint64(f.Int(args[1], inputs[1]))))
		})
	case is("objectsize", 4):
		return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value {
			f.Unsettle() // an optimizer may know the size
			return interp.Number(num.NewInt(widthOf(op.Result(0).Type()), int64(known(f, args[1], "mode"))-1))
		})
	case is("fptosi.sat", 1), is("fptoui.sat", 1):
		return onLanes(floatsToIntegers, saturated(is("fptosi.sat", 1)))(p, c, op)
	case is("modf", 1):
		return pairOfLanes(floatsToFloats, onFloat(fractionalPart), primitive("round_to_zero"))(p, c, op)
	}
	return unsupported("cannot be run, since the intrinsic '%s' has no meaning here", name)
}
