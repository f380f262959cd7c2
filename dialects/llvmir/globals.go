package llvmir

// This file writes what has a name in a module: variables, aliases and functions.

import (
	"fmt"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// linked is any of those.
type linked interface {
	ir.Op
	SymName() string
	Linkage() llvm.Linkage
	DsoLocal() bool
	Visibility() llvm.Visibility
	UnnamedAddr() llvm.UnnamedAddr
}

func (e *exporter) writeLinkage(op linked) {
	if op.Linkage() != llvm.LinkageExternal {
		e.text(" ", op.Linkage().String())
	}
	e.textIf(op.DsoLocal(), " dso_local")
	isLocal := op.Linkage() == llvm.LinkageInternal || op.Linkage() == llvm.LinkagePrivate
	if op.Visibility() != llvm.VisibilityDefault && !isLocal {
		e.text(" ", op.Visibility().String())
	}
}

func (e *exporter) writeUnnamedAddr(op linked) {
	if op.UnnamedAddr() != llvm.UnnamedAddrNone {
		e.text(" ", op.UnnamedAddr().String())
	}
}

func (e *exporter) startGlobal(op linked, isDeclaration bool) {
	e.text("@", e.symbol(op.SymName()), " =")
	e.textIf(isDeclaration && op.Linkage() == llvm.LinkageExternal, " external")
	e.writeLinkage(op)
	e.textIf(own(op.Operation(), "thread_local_") != nil, " thread_local")
	e.writeUnnamedAddr(op)
}

func (e *exporter) writeGlobal(op llvm.GlobalOp) {
	value := e.initialValue(op)
	e.startGlobal(op, value == nil)
	e.text(addressSpace(uint32(op.AddrSpace()), 0))
	e.textIf(op.ExternallyInitialized(), " externally_initialized")
	if op.Constant() {
		e.text(" constant ")
	} else {
		e.text(" global ")
	}
	if value == nil {
		e.text(e.typ(op.GlobalType()))
	} else {
		e.out = e.appendTyped(e.out, value)
	}
	e.writePlacement(op.Operation(), ", ")
	e.writePassthrough(op.TargetSpecificAttrs())
	if len(op.DbgExprs()) > 0 {
		e.drop(debugDetails)
	}
	e.endLine()
}

// initialValue returns nil for a variable that another module defines.
func (e *exporter) initialValue(op llvm.GlobalOp) *constant {
	switch {
	case op.Linkage() == llvm.LinkageExternWeak:
		return nil
	case op.Initializer().Entry() != nil:
		return e.returned(op.Initializer())
	case op.Value() != nil:
		return e.fromAttr(op.Value(), op.GlobalType())
	case op.Linkage() == llvm.LinkageExternal:
		return nil
	case op.Linkage() == llvm.LinkageCommon:
		return zeroOf(op.GlobalType())
	}
	return &constant{t: op.GlobalType(), text: undefText}
}

func (e *exporter) returned(initializer *ir.Region) *constant {
	last := initializer.Entry().Last()
	if mnemonicOf(last) != "return" {
		e.fail("has an initializer that does not end its first block with llvm.return")
		return zeroOf(e.op.Context().I(1))
	}
	return e.evaluate(last.Operand(0))
}

func (e *exporter) writePlacement(op *ir.Operation, separator string) {
	if section, ok := own(op, "section").(*ir.StringAttr); ok {
		e.text(separator, "section ", quoted(section.Value()))
	}
	if selector, ok := own(op, "comdat").(*ir.SymbolRefAttr); ok {
		name, _ := e.symbols.Resolve(op, selector).SymbolName()
		e.text(separator, "comdat($", e.symbol(name), ")")
	}
	e.writeAlignment(op, separator+"align ")
}

func (e *exporter) writeAlias(op llvm.AliasOp) {
	e.startGlobal(op, false)
	e.text(" alias ", e.typ(op.AliasType()), ", ")
	e.out = e.appendTyped(e.out, e.returned(op.Initializer()))
	e.endLine()
}

func (e *exporter) writeIFunc(op llvm.IFuncOp) {
	e.startGlobal(op, false)
	e.text(" ifunc ", e.typ(op.IFuncType()), ", ", e.typ(op.ResolverType()), " @", e.symbol(op.Resolver()))
	e.endLine()
}

func (e *exporter) writeFunction(op llvm.FuncOp) {
	t, entry := op.FunctionType(), op.Body().Entry()
	if entry == nil {
		e.text("declare")
		e.writeKernelMetadata(op)
	} else {
		e.number(op.Body())
		e.text("\ndefine")
	}
	e.writeLinkage(op)
	e.text(convention(op.CConv()))
	e.writeParameterAttrs(own(op.Operation(), "res_attrs"), 0)
	e.text(" ", e.typ(t.Result()), " @", e.symbol(op.SymName()), "(")
	attrs := own(op.Operation(), "arg_attrs")
	for i, input := range t.Inputs() {
		e.comma(i)
		e.text(e.typ(input))
		e.writeParameterAttrs(attrs, i)
		if entry != nil {
			e.text(" ")
			e.value(entry.Arg(i))
		}
	}
	e.text(ellipsis(t), ")")
	e.writeUnnamedAddr(op)
	e.writeFunctionAttrs(op.Operation())
	e.writePassthrough(op.Passthrough())
	e.writePlacement(op.Operation(), " ")
	if collector, ok := op.GarbageCollector(); ok {
		e.text(" gc ", quoted(collector))
	}
	if entry != nil {
		e.writeDefinition(op)
	} else {
		e.dropAttrs(op.Operation(), "personality function_entry_count")
	}
	e.endLine()
}

func (e *exporter) dropAttrs(op *ir.Operation, names string) {
	for name := range strings.FieldsSeq(names) {
		if own(op, name) != nil {
			e.dropAttr(name)
		}
	}
}

func (e *exporter) writeDefinition(op llvm.FuncOp) {
	if strings.HasPrefix(op.SymName(), "llvm.") {
		e.fail("has a body, but LLVM keeps names that start with 'llvm.' for its intrinsics")
	}
	if personality, ok := op.Personality(); ok {
		if e.symbols.Lookup(e.module, personality) == nil {
			e.fail("has the personality %q, which the module does not declare", personality)
		}
		e.text(" personality ptr", addressSpace(e.programSpace, 0), " @", e.symbol(personality))
	}
	if count, ok := op.FunctionEntryCount(); ok {
		e.text(" !prof ", e.tuple(`!"function_entry_count"`, fmt.Sprint("i64 ", count)))
	}
	e.writeKernelMetadata(op)
	subprogram := e.startLines(op)
	e.textIf(subprogram != "", " !dbg "+subprogram)
	e.text(" {\n")
	e.writeBlocks(op.Body())
	e.text("}")
}
