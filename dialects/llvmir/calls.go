package llvmir

// This file writes calls: of functions, of inline assembly, and of intrinsics that are named by a string.

import (
	"fmt"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// functionCall is an llvm.call or an llvm.invoke.
type functionCall interface {
	ir.CallOp
	VarCalleeType() *llvm.FunctionType
	CConv() llvm.CConv
}

// bundled is an op that may have operand bundles.
type bundled interface {
	ir.Op
	OpBundleOperands() [][]*ir.Value
	OpBundleTags() []string
}

func (e *exporter) writeCall(op *ir.Operation, k *kind) {
	call, _ := ir.As[functionCall](op)
	if a := own(op, "TailCallKind"); a != nil {
		e.writeTailKind(llvm.TailCallKind(number(a)))
	}
	e.start(op, k)
	e.text(convention(call.CConv()))
	e.writeParameterAttrs(own(op, "res_attrs"), 0)
	if call.CallTarget() == nil {
		e.text(addressSpace(op.Operand(0).Type().(*llvm.PointerType).AddressSpace(), e.programSpace))
	}
	if call.VarCalleeType() != nil {
		e.text(" ", e.typ(call.VarCalleeType()), " ")
	} else {
		e.writeResultType(op)
	}
	if call.CallTarget() == nil {
		e.value(op.Operand(0))
	} else {
		e.text("@", e.symbol(call.CallTarget().Root()))
	}
	e.writeArguments(call.CallArguments(), own(op, "arg_attrs"))
	e.writeFunctionAttrs(op)
	e.writeBundles(op)
	if op.NumSuccessors() == 2 {
		e.text(" to ")
		e.successor(op, 0)
		e.text(" unwind ")
		e.successor(op, 1)
	}
}

func (e *exporter) writeTailKind(tail llvm.TailCallKind) {
	if tail != llvm.TailCallKindNone {
		e.text(tail.String(), " ")
	}
}

// convention uses numbers for the rare ones, whose names differ between the dialect and LLVM.
func convention(c llvm.CConv) string {
	switch c {
	case llvm.CConvC:
		return ""
	case llvm.CConvFast, llvm.CConvCold:
		return " " + c.String()
	}
	return fmt.Sprint(" cc ", uint64(c))
}

func (e *exporter) writeResultType(op *ir.Operation) {
	if op.NumResults() == 0 {
		e.text(" void ")
	} else {
		e.text(" ", e.typ(op.Result(0).Type()), " ")
	}
}

func (e *exporter) writeArguments(arguments []*ir.Value, attrs ir.Attribute) {
	e.text("(")
	for i, v := range arguments {
		e.comma(i)
		e.text(e.typ(v.Type()))
		e.writeParameterAttrs(attrs, i)
		e.text(" ")
		e.value(v)
	}
	// A forced tail call passes on the variable arguments of its own function.
	if call, ok := ir.As[llvm.CallOp](e.op); ok && call.TailCallKind() == llvm.TailCallKindMusttail {
		caller, _ := ir.As[llvm.FuncOp](e.op.Parent())
		if caller.FunctionType().Variadic() {
			e.comma(len(arguments))
			e.text("...")
		}
	}
	e.text(")")
}

func (e *exporter) writeBundles(op *ir.Operation) {
	if own(op, "op_bundle_tags") == nil {
		return
	}
	call, _ := ir.As[bundled](op)
	tags := call.OpBundleTags()
	if len(tags) == 0 {
		return
	}
	e.text(" [ ")
	for i, operands := range call.OpBundleOperands() {
		e.comma(i)
		e.text(quoted(tags[i]), "(")
		for j, v := range operands {
			e.comma(j)
			e.typed(v)
		}
		e.text(")")
	}
	e.text(" ]")
}

func (e *exporter) startIntrinsic(op *ir.Operation, k *kind) {
	e.text("call")
	e.writeSlots(op, k.flags)
	e.writeParameterAttrs(own(op, "res_attrs"), 0)
	e.writeResultType(op)
}

// variadicIntrinsics gives the number of fixed parameters, which a call must state, for those of no one target.
var variadicIntrinsics = map[string]int{
	"llvm.localescape": 0, "llvm.fake.use": 0, "llvm.icall.branch.funnel": 0,
	"llvm.coro.end.results": 0, "llvm.coro.suspend.retcon": 0, "llvm.coro.end.async": 2, "llvm.coro.suspend.async": 3,
	"llvm.experimental.deoptimize": 0, "llvm.experimental.guard": 1, "llvm.experimental.stackmap": 2,
	"llvm.experimental.patchpoint": 4, "llvm.experimental.patchpoint.void": 4, "llvm.experimental.gc.statepoint": 5,
}

func (e *exporter) writeNamedIntrinsic(op *ir.Operation, k *kind) {
	call, _ := ir.As[llvm.CallIntrinsicOp](op)
	e.startIntrinsic(op, k)
	fixed, isVariadic := variadicIntrinsics[call.Intrin()]
	if isVariadic && fixed <= len(call.Args()) {
		t := llvm.NewFunctionType(op.Context(), llvm.NewVoidType(op.Context()), ir.TypesOf(call.Args()[:fixed]))
		e.text("(", e.typeList(t.Inputs()), ellipsis(t.WithVariadic(true)), ") ")
	}
	e.text("@", e.symbol(call.Intrin()))
	e.writeArguments(call.Args(), own(op, "arg_attrs"))
	e.writeBundles(op)
}

func (e *exporter) writeInlineAsm(op *ir.Operation, _ *kind) {
	asm, _ := ir.As[llvm.InlineAsmOp](op)
	dialect, _ := asm.AsmDialect()
	e.writeTailKind(asm.TailCallKind())
	e.text("call")
	e.writeResultType(op)
	e.text("asm")
	e.textIf(asm.HasSideEffects(), " sideeffect")
	e.textIf(asm.IsAlignStack(), " alignstack")
	e.textIf(dialect == llvm.AsmDialectIntel, " inteldialect")
	e.text(" ", quoted(own(op, "asm_string").(*ir.StringAttr).Value()), ", ", quoted(asm.Constraints()))
	e.writeArguments(op.Operands(), own(op, "operand_attrs"))
}
