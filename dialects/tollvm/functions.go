package tollvm

// This file lowers functions and calls. A memref is passed as the members of
// its descriptor, and several results are returned as one struct.

import (
	"slices"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// The attributes of a func.func that say how to lower it.
const (
	cInterfaceAttr  = "llvm.emit_c_interface"
	barePointerAttr = "llvm.bareptr"
	linkageAttr     = "llvm.linkage"
	readNoneAttr    = "llvm.readnone"
	variadicAttr    = "func.varargs"
)

// convertSymbols replaces functions and globals. It goes before the change of types, which would make a signature a pointer.
func (c *converter) convertSymbols(table *ir.Operation) {
	r := rewrite.NewRewriter(table.Context())
	for op := range table.Children() {
		e := emitter{c, r, r.At(ir.Before(op)), op.Loc()}
		if function, ok := funcs.AsFuncOp(op); ok {
			e.convertFunction(function)
		} else if global, ok := memref.AsGlobalOp(op); ok {
			e.convertGlobal(global)
		} else if op.Has(ir.SymbolTableTrait) {
			c.convertSymbols(op)
		}
	}
}

// convention is how one function passes memrefs.
type convention struct {
	emitter
	// bare says that a memref is only the address of its first element.
	bare bool
}

func (e emitter) conventionOf(function *ir.Operation) convention {
	return convention{e, function != nil && function.Attr(barePointerAttr) != nil}
}

func (c convention) canPass(t ir.Type) bool {
	m, isMemRef := t.(*ir.MemRefType)
	if c.bare && isMemRef && (!m.HasRank() || m.Layout() != nil || slices.Contains(m.Shape(), ir.Dynamic)) {
		return false
	}
	return c.typeOf(t) != nil
}

// positions returns where in a memref's descriptor each value that is passed for it is.
func (c convention) positions(t *ir.MemRefType) [][]int64 {
	switch {
	case c.bare:
		return [][]int64{{alignedMember}}
	case !t.HasRank():
		return [][]int64{{rankMember}, {rankedMember}}
	}
	positions := [][]int64{{allocatedMember}, {alignedMember}, {offsetMember}}
	for _, list := range []int64{sizesMember, stridesMember} {
		for d := range t.Shape() {
			positions = append(positions, []int64{list, int64(d)})
		}
	}
	return positions
}

func (c convention) argumentTypes(t ir.Type) []ir.Type {
	m, isMemRef := t.(*ir.MemRefType)
	if !isMemRef {
		return []ir.Type{c.typeOf(t)}
	}
	var types []ir.Type
	members := c.typeOf(t).(*llvm.StructType).Fields()
	for _, position := range c.positions(m) {
		if len(position) == 1 {
			types = append(types, members[position[0]])
		} else {
			types = append(types, c.intType(64))
		}
	}
	return types
}

// spread returns the arguments that are passed for a value that had the type t.
func (c convention) spread(v *ir.Value, t ir.Type) (args []*ir.Value) {
	m, isMemRef := t.(*ir.MemRefType)
	if !isMemRef {
		return []*ir.Value{v}
	}
	for _, position := range c.positions(m) {
		args = append(args, c.member(v, position...))
	}
	return args
}

// gather undoes spread.
func (c convention) gather(args []*ir.Value, t ir.Type) *ir.Value {
	m, isMemRef := t.(*ir.MemRefType)
	switch {
	case !isMemRef:
		return args[0]
	case c.bare:
		return c.pack(m, view{allocated: args[0], aligned: args[0]})
	}
	descriptor := c.poison(c.typeOf(t))
	for i, position := range c.positions(m) {
		descriptor = c.withMember(descriptor, args[i], position...)
	}
	return descriptor
}

// returnedType returns nil if there are no results.
func (c convention) returnedType(results []ir.Type) ir.Type {
	types := make([]ir.Type, len(results))
	for i, t := range results {
		types[i] = c.typeOf(t)
		if c.bare {
			types[i] = c.argumentTypes(t)[0]
		}
	}
	switch len(types) {
	case 0:
		return nil
	case 1:
		return types[0]
	}
	return llvm.NewStructType(c.b.Context(), types)
}

func (e emitter) convertFunction(old funcs.FuncOp) {
	op, signature := old.Operation(), old.Signature()
	c := e.conventionOf(op)
	_, hasLinkage := op.Attr(linkageAttr).(*llvm.LinkageAttr)
	types := slices.Concat(signature.Inputs(), signature.Results())
	if slices.ContainsFunc(types, func(t ir.Type) bool { return !c.canPass(t) }) || op.Attr(linkageAttr) != nil && !hasLinkage {
		e.declared[op] = types
		return
	}
	var inputs []ir.Type
	for _, t := range signature.Inputs() {
		inputs = append(inputs, c.argumentTypes(t)...)
	}
	t := functionType(op.Context(), c.returnedType(signature.Results()), inputs)
	if variadic, ok := op.Attr(variadicAttr).(*ir.IntegerAttr); ok {
		t = t.WithVariadic(!variadic.Value().IsZero())
	}
	function := llvm.NewFuncOp(e.b, e.loc, old.SymName(), t)
	copyFunctionAttrs(op, function)
	c.copyArgumentAttrs(op, function.Operation(), signature.Inputs(), signature.Results())
	function.Body().TakeBlocks(old.Body())
	if entry := function.Body().Entry(); entry != nil {
		c.spreadArguments(entry)
	}
	if op.Attr(cInterfaceAttr) != nil && !c.bare && !t.Variadic() {
		c.addCInterface(function, signature)
	}
	op.Erase()
}

func copyFunctionAttrs(old *ir.Operation, function llvm.FuncOp) {
	op := function.Operation()
	op.SetAttr(ir.SymbolVisibilityAttr, old.Attr(ir.SymbolVisibilityAttr))
	op.SetAttr("no_inline", old.Attr("no_inline"))
	for _, attr := range old.DiscardableAttrs() {
		switch attr.Name {
		case variadicAttr:
		case linkageAttr:
			op.SetAttr("linkage", attr.Value)
		case readNoneAttr:
			none := llvm.ModRefInfoNone
			function.SetMemoryEffects(llvm.NewMemoryEffectsAttr(op.Context(), none, none, none, none, none, none))
		default:
			op.SetAttr(attr.Name, attr.Value)
		}
	}
}

// copyArgumentAttrs keeps those of each argument and result that is still one value.
func (c convention) copyArgumentAttrs(old, op *ir.Operation, inputs, results []ir.Type) {
	if list, ok := old.Attr("arg_attrs").(*ir.ArrayAttr); ok && len(list.Elements()) == len(inputs) {
		var attrs []ir.Attribute
		for i, t := range inputs {
			if count := len(c.argumentTypes(t)); count == 1 {
				attrs = append(attrs, list.Elements()[i])
			} else {
				attrs = append(attrs, slices.Repeat([]ir.Attribute{ir.NewDictAttr(op.Context())}, count)...)
			}
		}
		op.SetAttr("arg_attrs", ir.NewArrayAttr(op.Context(), attrs...))
	}
	if len(results) == 1 {
		op.SetAttr("res_attrs", old.Attr("res_attrs"))
	}
}

func isMemRef(v *ir.Value) bool {
	_, ok := v.Type().(*ir.MemRefType)
	return ok
}

func (c convention) spreadArguments(entry *ir.Block) {
	old := entry.Args()
	if !slices.ContainsFunc(old, isMemRef) {
		return
	}
	c.b = c.b.At(ir.AtStart(entry))
	positions := make([]int, len(old))
	for i, arg := range old {
		positions[i] = i
		if !isMemRef(arg) {
			arg.ReplaceAllUsesWith(entry.AddArg(arg.Type(), arg.Loc()))
			continue
		}
		var members []*ir.Value
		for _, t := range c.argumentTypes(arg.Type()) {
			members = append(members, entry.AddArg(t, arg.Loc()))
		}
		arg.ReplaceAllUsesWith(c.asType(c.gather(members, arg.Type()), arg.Type()))
	}
	entry.EraseArgs(positions...)
}

// addCInterface adds a function that C can call or define: it takes the address of each
// descriptor, and first that of its result if that is a struct. Whichever has no body calls the other.
func (c convention) addCInterface(function llvm.FuncOp, signature ir.Signature) {
	var inputs []ir.Type
	returned := c.returnedType(signature.Results())
	result := returned
	_, byAddress := returned.(*llvm.StructType)
	if byAddress {
		inputs, result = append(inputs, c.pointerType()), nil
	}
	for _, t := range signature.Inputs() {
		if _, ok := t.(*ir.MemRefType); ok {
			t = c.pointerType()
		}
		inputs = append(inputs, c.typeOf(t))
	}
	name, t := "_mlir_ciface_"+function.SymName(), functionType(c.b.Context(), result, inputs)
	if function.Body().Entry() == nil {
		c.callCInterface(function, llvm.NewFuncOp(c.b, c.loc, name, t), signature, byAddress)
		return
	}
	llvm.Define(c.b, c.loc, name, t, func(b *ir.Builder, params []*ir.Value) *ir.Value {
		c.b = b
		var args []*ir.Value
		for i, param := range params[len(params)-len(signature.Inputs()):] {
			if m, ok := signature.Inputs()[i].(*ir.MemRefType); ok {
				param = c.load(c.typeOf(m), param)
			}
			args = append(args, c.spread(param, signature.Inputs()[i])...)
		}
		call := llvm.Call(b, c.loc, function, args...)
		if byAddress {
			llvm.NewStoreOp(b, c.loc, call.Result(), params[0])
			return nil
		}
		return call.Result()
	})
}

func (c convention) callCInterface(function, external llvm.FuncOp, signature ir.Signature, byAddress bool) {
	function.SetLinkage(llvm.LinkagePrivate)
	t := function.FunctionType()
	entry, inside := c.b.NewBlock(function.Body(), t.Inputs()...)
	c.b = inside
	var args []*ir.Value
	if byAddress {
		args = append(args, c.slot(t.Result()))
	}
	params := entry.Args()
	for _, input := range signature.Inputs() {
		count := len(c.argumentTypes(input))
		arg := c.gather(params[:count], input)
		if _, ok := input.(*ir.MemRefType); ok {
			arg = c.spill(arg)
		}
		args, params = append(args, arg), params[count:]
	}
	result := llvm.Call(inside, c.loc, external, args...).Result()
	if byAddress {
		result = c.load(t.Result(), args[0])
	}
	llvm.NewReturnBuilder(inside, c.loc).Arg(result).Build()
}

func (c *converter) callPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{on(c, lowerReturn), on(c, lowerCall), on(c, lowerIndirectCall), on(c, lowerFunctionAddress)}
}

func (e emitter) originalTypes(values []*ir.Value) []ir.Type {
	types := make([]ir.Type, len(values))
	for i, v := range values {
		types[i] = e.r.OriginalType(v)
	}
	return types
}

func isUnranked(t ir.Type) bool {
	m, ok := t.(*ir.MemRefType)
	return ok && !m.HasRank()
}

func lowerReturn(op funcs.ReturnOp, e emitter) bool {
	function, ok := llvm.AsFuncOp(op.Operation().Parent())
	if !ok {
		return false
	}
	c, results := e.conventionOf(function.Operation()), op.Operands()
	for i, t := range e.originalTypes(results) {
		if c.bare {
			results[i] = c.spread(results[i], t)[0]
		} else if isUnranked(t) {
			results[i] = e.moveRankedToHeap(results[i])
		}
	}
	exit := llvm.NewReturnBuilder(e.b, e.loc)
	if len(results) == 1 {
		exit = exit.Arg(results[0])
	} else if len(results) > 1 {
		exit = exit.Arg(e.structOf(function.FunctionType().Result(), results...))
	}
	exit.Build()
	return e.replace(op)
}

func (c convention) spreadAll(values []*ir.Value) (args []*ir.Value) {
	for _, v := range values {
		args = append(args, c.spread(v, c.r.OriginalType(v))...)
	}
	return args
}

func lowerCall(op funcs.CallOp, e emitter) bool {
	callee, ok := llvm.AsFuncOp(e.symbols.Lookup(tableAround(op.Operation()), op.Callee()))
	if !ok {
		return false
	}
	c := e.conventionOf(callee.Operation())
	call := llvm.Call(e.b, e.loc, callee, c.spreadAll(op.Operands())...)
	call.SetNoInline(op.NoInline())
	return c.finishCall(op.Operation(), op.Operands(), call)
}

func lowerIndirectCall(op funcs.CallIndirectOp, e emitter) bool {
	c := e.conventionOf(nil)
	call := llvm.NewCallBuilder(e.b, e.loc).CalleeOperands(append([]*ir.Value{op.Callee()}, c.spreadAll(op.CalleeOperands())...)...)
	if t := c.returnedType(ir.TypesOf(op.Results())); t != nil {
		call = call.Result(t)
	}
	return c.finishCall(op.Operation(), op.CalleeOperands(), call.Build())
}

func (c convention) finishCall(old *ir.Operation, args []*ir.Value, call llvm.CallOp) bool {
	results := old.Results()
	types := c.originalTypes(results)
	c.copyArgumentAttrs(old, call.Operation(), c.originalTypes(args), types)
	for _, attr := range old.DiscardableAttrs() {
		call.Operation().SetAttr(attr.Name, attr.Value)
	}
	for i, t := range types {
		results[i] = call.Result()
		if len(results) > 1 {
			results[i] = c.member(call.Result(), int64(i))
		}
		if c.bare {
			results[i] = c.gather(results[i:i+1], t)
		} else if isUnranked(t) {
			results[i] = c.moveRankedToStack(results[i])
		}
	}
	return c.replace(old, results...)
}

func lowerFunctionAddress(op funcs.ConstantOp, e emitter) bool {
	// A call through the address could not know of another convention.
	function, ok := llvm.AsFuncOp(e.symbols.Lookup(tableAround(op.Operation()), op.Value()))
	if !ok || e.conventionOf(function.Operation()).bare || function.CConv() != llvm.CConvC {
		return false
	}
	return e.replace(op, value(llvm.NewAddressOfOp(e.b, e.loc, op.Value(), e.pointerType())))
}
