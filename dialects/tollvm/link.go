package tollvm

// This file declares what the new ops refer to. A pattern only marks its op, so that it needs to know nothing of the module.

import (
	"errors"
	"slices"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// The marks, which hold the type of a function and the text of a string.
const (
	calleeMark = "tollvm.callee"
	stringMark = "tollvm.string"
)

// Call builds a call of a function of the C library or of your runtime, for a pattern that [Convert]
// runs. That declares it, unless the module does. The arguments get their types from [Value].
func Call(b *ir.Builder, loc ir.Location, name string, t *llvm.FunctionType, args ...*ir.Value) llvm.CallOp {
	args = slices.Clone(args)
	for i, arg := range args {
		args[i] = Value(b, loc, arg)
	}
	call := llvm.NewCallBuilder(b, loc).CalleeOperands(args...).Callee(name)
	if t.Variadic() {
		call = call.VarCalleeType(t)
	}
	if len(t.Results()) > 0 {
		call = call.Result(t.Result())
	}
	op := call.Build()
	op.Operation().SetAttr(calleeMark, ir.NewTypeAttr(t))
	return op
}

// String builds the address of a text that ends in a zero byte, for a pattern that [Convert] runs. That defines each text once.
func String(b *ir.Builder, loc ir.Location, text string) *ir.Value {
	op := llvm.NewAddressOfOp(b, loc, "str", llvm.NewPointerType(b.Context()))
	op.Operation().SetAttr(stringMark, ir.NewStringAttr(b.Context(), text))
	return op.Result()
}

// call is Call for a function that takes just these arguments. result may be nil.
func (e emitter) call(name string, result ir.Type, args ...*ir.Value) llvm.CallOp {
	return Call(e.b, e.loc, name, functionType(e.b.Context(), result, ir.TypesOf(args)), args...)
}

func functionType(c *ir.Context, result ir.Type, inputs []ir.Type) *llvm.FunctionType {
	if result == nil {
		result = llvm.NewVoidType(c)
	}
	return llvm.NewFunctionType(c, result, inputs)
}

type linker struct {
	symbols ir.SymbolTables
	// declared has the functions that are new, and strings the globals by their text.
	declared map[inTable]*ir.Operation
	strings  map[inTable]string
}

type inTable struct {
	table *ir.Operation
	name  string
}

// link also names what is left that is not an op of another dialect: casts, and the arguments of blocks.
func (c *converter) link() error {
	l := linker{declared: map[inTable]*ir.Operation{}, strings: map[inTable]string{}}
	var errs []error
	var calls, texts []*ir.Operation
	hasCasts := false
	for op := range c.root.Walk() {
		hasCasts = hasCasts || op.Name() == builtin.UnrealizedConversionCastOpName
		if op != c.root && op.Prev() == nil {
			errs = c.appendForeignArguments(errs, op.Block())
		}
		for _, attr := range op.DiscardableAttrs() {
			switch attr.Name {
			case calleeMark:
				calls = append(calls, op)
			case stringMark:
				texts = append(texts, op)
			case barePointerAttr: // which the calls have needed until now
				op.SetAttr(barePointerAttr, nil)
			}
		}
	}
	for _, op := range calls {
		errs = append(errs, l.declareCallee(op))
	}
	for _, op := range texts {
		l.defineString(op)
	}
	if hasCasts {
		for _, cast := range rewrite.ReconcileCasts(c.root) {
			errs = append(errs, cast.Errorf("from %v to %v cannot be converted to LLVM, and no other cast undoes it", ir.TypesOf(cast.Operands()), ir.TypesOf(cast.Results())))
		}
	}
	return errors.Join(errs...)
}

func (c *converter) appendForeignArguments(errs []error, b *ir.Block) []error {
	for i := range b.NumArgs() {
		if t := b.Arg(i).Type(); c.typeOf(t) == nil {
			errs = append(errs, ir.Errorf(b.Arg(i).Loc(), "a block's argument cannot be converted to LLVM, because of the type %v: %s", t, whyForeign(t)))
		}
	}
	return errs
}

func tableAround(op *ir.Operation) *ir.Operation {
	op = op.Parent()
	for !op.Has(ir.SymbolTableTrait) {
		op = op.Parent()
	}
	return op
}

func startOf(table *ir.Operation) *ir.Builder {
	return ir.NewBuilder(table.Context()).At(ir.AtStart(table.Region(0).Entry()))
}

func (l *linker) declareCallee(op *ir.Operation) error {
	call, isCall := llvm.AsCallOp(op)
	mark, isMark := op.Attr(calleeMark).(*ir.TypeAttr)
	if !isCall || !isMark || op.Attr("callee") == nil {
		return nil
	}
	op.SetAttr(calleeMark, nil)
	name, _ := call.Callee()
	key := inTable{tableAround(op), name}
	want, _ := mark.Value().(*llvm.FunctionType)
	known := l.symbols.Lookup(key.table, name)
	if known == nil && l.declared[key] == nil {
		l.symbols.FreshName(key.table, name) // so that no string takes it
		l.declared[key] = llvm.NewFuncOp(startOf(key.table), ir.Location{}, name, want).Operation()
	}
	if known == nil {
		known = l.declared[key]
	}
	function, isFunction := llvm.AsFuncOp(known)
	switch {
	case isFunction && function.FunctionType() == want:
		call.SetCConv(function.CConv())
	case isFunction && function.Body().Entry() == nil:
		// It is the same function, declared another way, as when its result is left out.
		address := llvm.NewAddressOfOp(ir.NewBuilder(op.Context()).At(ir.Before(op)), op.Loc(), name, llvm.NewPointerType(op.Context()))
		call.SetCalleeOperands(append([]*ir.Value{address.Result()}, call.CalleeOperands()...)...)
		op.SetAttr("callee", nil)
	default:
		return ir.Errorf(op.Loc(), "this is lowered to a call of '%s' with the type %v, but the module defines something else of that name; rename that", name, want).
			Notef(known.Loc(), "it is defined here")
	}
	return nil
}

func (l *linker) defineString(op *ir.Operation) {
	address, isAddress := llvm.AsAddressOfOp(op)
	text, isMark := op.Attr(stringMark).(*ir.StringAttr)
	if !isAddress || !isMark {
		return
	}
	op.SetAttr(stringMark, nil)
	key := inTable{tableAround(op), text.Value()}
	if l.strings[key] == "" {
		l.strings[key] = l.symbols.FreshName(key.table, "str")
		llvm.DefineString(startOf(key.table), ir.Location{}, l.strings[key], text.Value())
	}
	address.SetGlobalName(l.strings[key])
}
