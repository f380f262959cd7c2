package llvmrun

// This file gives addresses to globals, functions and blocks. Each gets one when it is first asked for.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

type symbols struct {
	addresses map[*ir.Operation]uint64
	// blank has the globals that are still to be filled, so that a long chain of them needs no deep calls.
	blank     []llvm.GlobalOp
	isFilling bool
	// tags has the block tags of each function whose blocks have addresses.
	tags map[*ir.Operation]map[ir.Attribute]*ir.Operation
}

func symbolOps() meanings {
	named := func(attribute string) meaning {
		return once(func(p *process, f *interp.Frame, op *ir.Operation) interp.Value {
			return interp.Word(p.addressOf(f, f.Resolve(op.Attr(attribute).(*ir.SymbolRefAttr))))
		})
	}
	return meanings{
		"mlir.addressof": named("global_name"), "dso_local_equivalent": named("function_name"),
		"blockaddress": once(blockAddress), "blocktag": ignore, "indirectbr": indirectBranch,
	}
}

func (p *process) addressOf(f *interp.Frame, symbol *ir.Operation) uint64 {
	if address, exists := p.addresses[symbol]; exists {
		return address
	}
	var address uint64
	if variable, ok := llvm.AsGlobalOp(symbol); ok {
		address = p.placeGlobal(f, variable)
	} else if _, ok := llvm.AsAliasOp(symbol); ok {
		address = known(f, f.Call(symbol, nil)[0], "alias")
	} else if indirect, ok := llvm.AsIFuncOp(symbol); ok {
		resolver := p.addressOf(f, resolve(f, symbol, indirect.Resolver()))
		address = known(f, p.callPointer(f, resolver, isPointer)[0], "function")
	} else if function, ok := llvm.AsFuncOp(symbol); !ok || function.Linkage() != llvm.LinkageExternWeak {
		address = p.allocate(f, 0, code)
		p.at(address).owner = symbol
	}
	p.addresses[symbol] = address
	p.fillGlobals(f)
	return address
}

func resolve(f *interp.Frame, near *ir.Operation, name string) *ir.Operation {
	symbol := f.Resolve(ir.NewSymbolRefAttr(near.Context(), name))
	if symbol == nil {
		f.Unsupported("cannot find '%s'", name)
	}
	return symbol
}

func (p *process) placeGlobal(f *interp.Frame, variable llvm.GlobalOp) uint64 {
	isDefined := variable.Value() != nil || variable.Initializer().Entry() != nil
	switch stream := slices.Index(streamNames[:], variable.SymName()); {
	case isDefined:
	case stream >= 0:
		address := p.allocate(f, 8, global)
		p.writeWord(f, address, 8, p.streamAddress(f, stream))
		return address
	case variable.Linkage() == llvm.LinkageExternWeak:
		return 0
	case variable.Linkage() == llvm.LinkageExternal:
		f.Unsupported("needs the global '%s', which the module only declares", variable.SymName())
	}
	address := p.allocate(f, p.sized(f, variable.GlobalType()).stride, global)
	p.blank = append(p.blank, variable)
	return address
}

func (p *process) fillGlobals(f *interp.Frame) {
	if p.isFilling {
		return
	}
	p.isFilling = true
	defer func() { p.isFilling = false }()
	for len(p.blank) > 0 {
		variable := p.blank[0]
		p.fillGlobal(f, variable, p.addresses[variable.Operation()])
		p.blank = p.blank[1:]
	}
}

func (p *process) fillGlobal(f *interp.Frame, variable llvm.GlobalOp, address uint64) {
	l, value := p.layoutOf(variable.GlobalType()), variable.Value()
	s := p.reach(f, address, l.size, writing)
	text, isString := value.(*ir.StringAttr)
	switch {
	case isString && uint64(len(text.Value())) == l.size:
		p.write(f, address, []byte(text.Value()))
	case isZero(value) || returnsZero(variable.Initializer()):
		s.mark(written)
	case value != nil:
		l.encode(f, s, valueOf(f, value, variable.GlobalType()))
	case variable.Initializer().Entry() != nil:
		l.encode(f, s, f.Call(variable.Operation(), nil)[0])
	}
	if variable.Constant() {
		p.at(address).writeID = 0
	}
}

func isZero(a ir.Attribute) bool {
	dense, isDense := a.(*ir.DenseAttr)
	_, isZero := a.(*llvm.ZeroAttr)
	return isZero || isDense && dense.IsSplat() && strings.Trim(dense.Bytes(), "\x00") == ""
}

func returnsZero(initializer *ir.Region) bool {
	if initializer.Entry() == nil {
		return false
	}
	_, is := ir.As[llvm.ZeroOp](initializer.Entry().Last().Operand(0).DefiningOp())
	return is
}

// structors returns the functions that a module lists in ops of some name, by rising priority.
func structors(module *ir.Operation, kind string) (functions []*ir.Operation) {
	var tables ir.SymbolTables
	priorities := map[*ir.Operation]int64{}
	for op := range module.Children() {
		if op.Name() != "llvm.mlir.global_"+kind || !op.Def().IsRegistered() || !op.Def().Dialect().Shipped {
			continue
		}
		for i, name := range op.Attr(kind).(*ir.ArrayAttr).Elements() {
			function := tables.Resolve(op, name.(*ir.SymbolRefAttr))
			priorities[function] = op.Attr("priorities").(*ir.ArrayAttr).Elements()[i].(*ir.IntegerAttr).Value().Int64()
			functions = append(functions, function)
		}
	}
	slices.SortStableFunc(functions, func(a, b *ir.Operation) int { return cmp.Compare(priorities[a], priorities[b]) })
	return functions
}

// construct starts a process.
func construct(f *interp.Frame, module *ir.Operation) {
	p := interp.State[process](f)
	p.module, p.addresses, p.tags = module, map[*ir.Operation]uint64{}, map[*ir.Operation]map[ir.Attribute]*ir.Operation{}
	for _, function := range structors(module, "dtors") {
		p.atExit = append(p.atExit, p.addressOf(f, function))
	}
	for _, function := range structors(module, "ctors") {
		f.Call(function, nil)
	}
}

func blockAddress(p *process, f *interp.Frame, op *ir.Operation) interp.Value {
	address := op.Attr("block_addr").(*llvm.BlockAddressAttr)
	function := resolve(f, op, address.Function())
	if p.tags[function] == nil {
		p.tags[function] = map[ir.Attribute]*ir.Operation{}
		for inner := range function.Walk() {
			if tag, ok := llvm.AsBlockTagOp(inner); ok {
				p.tags[function][tag.Tag()] = inner
			}
		}
	}
	return interp.Word(p.addressOf(f, p.tags[function][address.Tag()]))
}

func indirectBranch(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	address, successors := c.Slot(op.Operand(0)), op.Successors()
	return func(f *interp.Frame) {
		taken := -1
		if a := p.startingAt(known(f, f.Get(address), "address"), code); a != nil && a.owner != nil {
			taken = slices.Index(successors, a.owner.Block())
		}
		if taken < 0 {
			f.Fail("is undefined, since its address is not that of one of its successors")
		}
		f.Take(taken)
	}
}
