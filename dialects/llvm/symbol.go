package llvm

// This file checks the ops that refer to a module's symbols.

import (
	"errors"
	"fmt"

	"github.com/opgen/opgen/ir"
)

// resolveName returns the symbol of that name in the module around op, or nil. As
// in MLIR, no unregistered op on the way can hide it.
func resolveName(op ir.Op, name string, symbols *ir.SymbolTables) *ir.Operation {
	table := op.Operation()
	for table != nil && !table.Has(ir.SymbolTableTrait) {
		table = table.Parent()
	}
	return symbols.Resolve(table, ir.NewSymbolRefAttr(op.Operation().Context(), name))
}

func verifyModuleLevel(op *ir.Operation) error {
	if parent := op.Parent(); parent != nil && !parent.Has(ir.SymbolTableTrait|ir.IsolatedFromAbove) {
		return errors.New("must be directly inside a module")
	}
	return nil
}

func (op GlobalOp) addressType() *PointerType {
	return NewPointerType(op.Operation().Context()).WithAddressSpace(uint32(op.AddrSpace()))
}

func verifyAddressOfOpSymbols(op AddressOfOp, symbols *ir.SymbolTables) error {
	got, _ := op.ResultType().(*PointerType)
	want := got
	target, _ := ir.As[ir.Op](resolveName(op, op.GlobalName(), symbols))
	switch target := target.(type) {
	case FuncOp, IFuncOp:
	case GlobalOp:
		want = target.addressType()
	case AliasOp:
		if v := initialValue(target.Initializer()); v != nil {
			want, _ = v.Type().(*PointerType)
		}
	default:
		return fmt.Errorf("names @%s, which is not a global, a function, an alias or an ifunc", op.GlobalName())
	}
	if got != nil && want != nil && got != want {
		return fmt.Errorf("gives %v, but @%s is in address space %d", got, op.GlobalName(), want.AddressSpace())
	}
	return nil
}

func verifyDSOLocalEquivalentOpSymbols(op DSOLocalEquivalentOp, symbols *ir.SymbolTables) error {
	target := resolveName(op, op.FunctionName(), symbols)
	if f, ok := AsFuncOp(target); ok {
		if f.Linkage() == LinkageExternWeak {
			return fmt.Errorf("names @%s, which is extern_weak and so may not exist", op.FunctionName())
		}
		return nil
	}
	if _, ok := AsAliasOp(target); !ok {
		return fmt.Errorf("names @%s, which is not a function or an alias", op.FunctionName())
	}
	for address := range ir.WalkAs[AddressOfOp](target) {
		if _, variable := AsGlobalOp(resolveName(address, address.GlobalName(), symbols)); variable {
			return fmt.Errorf("names @%s, which is an alias of a variable and not of a function", op.FunctionName())
		}
	}
	return nil
}

func verifyIFuncOpSymbols(op IFuncOp, symbols *ir.SymbolTables) error {
	target := resolveName(op, op.Resolver(), symbols)
	seen := map[AliasOp]bool{}
	for alias, ok := AsAliasOp(target); ok && !seen[alias]; alias, ok = AsAliasOp(target) {
		seen[alias] = true
		v := initialValue(alias.Initializer())
		if v == nil {
			return nil // the alias reports this
		}
		address, direct := AsAddressOfOp(v.DefiningOp())
		if !direct {
			return nil // only LLVM can tell where a computed address points
		}
		target = resolveName(op, address.GlobalName(), symbols)
	}
	switch f, ok := AsFuncOp(target); {
	case !ok || f.FunctionType() == nil:
		return fmt.Errorf("has the resolver @%s, which is not a function", op.Resolver())
	case f.Body().Entry() == nil || f.Linkage() == LinkageAvailableExternally:
		return fmt.Errorf("has the resolver @%s, which must be defined in this module", op.Resolver())
	case !isA[*PointerType](f.FunctionType().Result()):
		return fmt.Errorf("has the resolver @%s, which must return a pointer", op.Resolver())
	}
	return nil
}

// verifyStructorsSymbols is not a RefersTo, since that lets an unregistered op hide a name.
func verifyStructorsSymbols(op *ir.Operation, symbols *ir.SymbolTables) error {
	var names []string
	switch list, _ := ir.As[ir.Op](op); list := list.(type) {
	case GlobalCtorsOp:
		names = list.Ctors()
	case GlobalDtorsOp:
		names = list.Dtors()
	}
	for _, name := range names {
		if f, ok := AsFuncOp(resolveName(op, name, symbols)); !ok || f.Body().Entry() == nil {
			return fmt.Errorf("names @%s, which is not an llvm.func with a body", name)
		}
	}
	return nil
}

func verifyComdatOp(op ComdatOp) error {
	for inner := range op.Operation().Children() {
		if _, ok := AsComdatSelectorOp(inner); !ok {
			return inner.Errorf("is in an llvm.comdat, which may hold only llvm.comdat_selector")
		}
	}
	return nil
}
