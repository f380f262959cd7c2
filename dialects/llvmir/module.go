package llvmir

// This file writes a module: its target, its ops, and the lists that LLVM keeps once for all of it.

import (
	"fmt"
	"strings"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

const debugVersionFlag = "Debug Info Version"

// moduleLists gathers what several ops may add to.
type moduleLists struct {
	constructors, destructors []string
	hasDebugVersion           bool
}

func (e *exporter) writeModule(module *ir.Operation) {
	if module.Name() != ir.ModuleName {
		e.fail("cannot be written as LLVM IR, since it is not a module")
		return
	}
	e.module = module
	e.writeModuleAttrs(module)
	var lists moduleLists
	for op := range module.Children() {
		e.op = op
		e.writeTopLevel(op, &lists)
	}
	e.writeStructors("llvm.global_ctors", lists.constructors)
	e.writeStructors("llvm.global_dtors", lists.destructors)
	if e.lines.unit != "" && !lists.hasDebugVersion {
		e.named("llvm.module.flags", e.tuple("i32 2", metadataString(debugVersionFlag), "i32 3"))
	}
	e.textIf(len(e.metadata) > 0, "\n")
}

func (e *exporter) writeTopLevel(operation *ir.Operation, lists *moduleLists) {
	handle, _ := ir.As[ir.Op](operation)
	switch op := handle.(type) {
	case llvm.FuncOp:
		e.writeFunction(op)
	case llvm.GlobalOp:
		e.writeGlobal(op)
	case llvm.AliasOp:
		e.writeAlias(op)
	case llvm.IFuncOp:
		e.writeIFunc(op)
	case llvm.ComdatOp:
		e.writeComdats(op)
	case llvm.GlobalCtorsOp:
		lists.constructors = append(lists.constructors, e.structors(operation, "ctors")...)
	case llvm.GlobalDtorsOp:
		lists.destructors = append(lists.destructors, e.structors(operation, "dtors")...)
	case llvm.LinkerOptionsOp:
		e.named("llvm.linker.options", e.tuple(metadataStrings(op.Options())...))
	case llvm.ModuleFlagsOp:
		for _, flag := range op.Flags() {
			e.writeModuleFlag(flag)
			lists.hasDebugVersion = lists.hasDebugVersion || flag.Key() == debugVersionFlag
		}
	default:
		if operation.Name() == ir.ModuleName {
			e.drop("a nested module")
		} else if e.kindOf(operation).constant == nil {
			e.refuse(operation)
		}
		return
	}
	e.dropDiscardable(operation)
}

func metadataStrings(list []string) []string {
	items := make([]string, len(list))
	for i, s := range list {
		items[i] = metadataString(s)
	}
	return items
}

func (e *exporter) writeModuleAttrs(module *ir.Operation) {
	for _, a := range module.DiscardableAttrs() {
		switch value := a.Value.(type) {
		case *ir.StringAttr:
			e.writeModuleString(a.Name, value.Value())
		case *ir.ArrayAttr:
			e.writeModuleAssembly(a.Name, value)
		case *dlti.DataLayoutAttr:
			if module.Attr("llvm.data_layout") == nil {
				e.writeDataLayout(e.layoutText(value))
			}
		case *llvm.DependentLibrariesAttr:
			for _, library := range value.Libs() {
				e.named("llvm.dependent-libraries", e.tuple(metadataString(library)))
			}
		default:
			e.dropAttr(a.Name)
		}
	}
}

func (e *exporter) writeModuleString(name, value string) {
	switch name {
	case "llvm.data_layout":
		e.writeDataLayout(value)
	case "llvm.target_triple":
		e.header = fmt.Appendf(e.header, "target triple = %s\n", quoted(value))
	case "llvm.ident", "llvm.commandline":
		e.named(name, e.tuple(metadataString(value)))
	default:
		e.dropAttr(name)
	}
}

// writeModuleAssembly writes with the globals, since LLVM reads the target only before all else.
func (e *exporter) writeModuleAssembly(name string, lines *ir.ArrayAttr) {
	if name != "llvm.module_asm" {
		e.dropAttr(name)
		return
	}
	for _, line := range lines.Elements() {
		text, ok := line.(*ir.StringAttr)
		if !ok {
			e.fail("needs strings in %s, but has %v", name, line)
			return
		}
		e.text("module asm ", quoted(text.Value()), "\n")
	}
}

func (e *exporter) writeComdats(op llvm.ComdatOp) {
	for child := range op.Operation().Children() {
		e.op = child
		selector, _ := ir.As[llvm.ComdatSelectorOp](child)
		name, kind := e.symbol(selector.SymName()), selector.Comdat().String()
		if e.comdats[name] {
			e.fail("has the same name as one in another llvm.comdat, but LLVM IR has one table for all")
		}
		e.comdats[name] = true
		e.header = fmt.Appendf(e.header, "$%s = comdat %s\n", name, kind)
	}
	e.op = op.Operation()
}

func (e *exporter) structorType() string {
	return "{ i32, ptr" + addressSpace(e.programSpace, 0) + ", ptr }"
}

// structors returns the entries for the functions that run when a program starts or ends.
func (e *exporter) structors(op *ir.Operation, functions string) []string {
	list := func(name string) []ir.Attribute { return own(op, name).(*ir.ArrayAttr).Elements() }
	pointer := llvm.NewPointerType(op.Context())
	var entries []string
	for i, function := range list(functions) {
		entries = append(entries, fmt.Sprintf("%s { i32 %d, %s, %s }", e.structorType(), number(list("priorities")[i]),
			e.appendTyped(nil, e.fromAttr(function, pointer.WithAddressSpace(e.programSpace))),
			e.appendTyped(nil, e.fromAttr(list("data")[i], pointer))))
	}
	return entries
}

func (e *exporter) writeStructors(name string, entries []string) {
	if len(entries) == 0 {
		return
	}
	if other := e.symbols.Lookup(e.module, name); other != nil {
		e.op = other
		e.fail("has the name of the list that LLVM IR makes of the module's constructors or destructors")
	}
	e.text(fmt.Sprintf("@%s = appending global [%d x %s] [%s]\n", name, len(entries), e.structorType(), strings.Join(entries, ", ")))
}

func (e *exporter) writeModuleFlag(flag *llvm.ModuleFlagAttr) {
	var value string
	switch given := flag.Value().(type) {
	case *ir.IntegerAttr:
		value = fmt.Sprint("i32 ", int32(given.Int64()))
	case *ir.StringAttr:
		value = metadataString(given.Value())
	default:
		e.drop(fmt.Sprintf("the module flag %q", flag.Key()))
		return
	}
	e.named("llvm.module.flags", e.tuple(fmt.Sprint("i32 ", uint64(flag.Behavior())), metadataString(flag.Key()), value))
}
