package llvmir

// This file turns ops into constants where LLVM allows nothing else: in the
// initializer of a global, and in the clauses of a landing pad.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// expressions are the instructions that LLVM also has as constant expressions, for the linker to work out.
var expressions = strings.Fields(`add sub xor trunc ptrtoint inttoptr bitcast addrspacecast
	getelementptr extractelement insertelement shufflevector`)

// evaluator remembers the values that it has worked out.
type evaluator struct {
	*exporter
	known map[*ir.Value]*constant
}

func (e *exporter) evaluate(v *ir.Value) *constant {
	return evaluator{e, map[*ir.Value]*constant{}}.value(v)
}

func (e evaluator) value(v *ir.Value) *constant {
	if e.known[v] != nil {
		return e.known[v]
	}
	e.known[v] = zeroOf(v.Type()) // code that is never reached may be circular
	if v.DefiningOp() == nil {
		e.fail("needs a constant, but has an argument of a block")
		return e.known[v]
	}
	user := e.op
	e.op = v.DefiningOp()
	e.known[v] = e.result(v.DefiningOp(), v.Type())
	e.op = user
	return e.known[v]
}

func (e evaluator) result(op *ir.Operation, t ir.Type) *constant {
	k := e.kindOf(op)
	if k.constant != nil {
		return k.constant(e.exporter, op)
	}
	var c *constant
	switch k.mnemonic {
	case "insertvalue":
		c = e.insertions(op)
	case "extractvalue":
		c = e.extract(e.value(op.Operand(0)), position(op))
	default:
		c = e.compute(op, k, t)
	}
	if c == nil {
		e.fail("must be a constant here, but LLVM IR has no constant of this form")
		return zeroOf(t)
	}
	return c
}

func position(op *ir.Operation) []int64 { return own(op, "position").(*ir.DenseArrayAttr).Int64s() }

func (e evaluator) extract(c *constant, position []int64) *constant {
	for _, i := range position {
		part := e.partsOf(c)
		if part == nil {
			return nil
		}
		c = part(int(i))
	}
	return c
}

// insertions applies a whole chain of insertvalue ops to one copy, so that a table costs only its length.
func (e evaluator) insertions(last *ir.Operation) *constant {
	chain := []*ir.Operation{last}
	base := last.Operand(0)
	for base.HasOneUse() && base.DefiningOp() != nil && base.DefiningOp().Def() == last.Def() && e.known[base] == nil {
		chain = append(chain, base.DefiningOp())
		base = base.DefiningOp().Operand(0)
	}
	c := e.value(base)
	for _, op := range slices.Backward(chain) {
		c = e.insert(c, position(op), e.value(op.Operand(1)), last)
		if c == nil {
			return nil
		}
	}
	return c
}

func (e evaluator) insert(into *constant, position []int64, c *constant, owner *ir.Operation) *constant {
	if len(position) == 0 {
		return c
	}
	if into.owner != owner {
		count, _ := partCount(into.t)
		part := e.partsOf(into)
		if part == nil || count > mostElements {
			return nil
		}
		into = &constant{t: into.t, parts: make([]*constant, count), owner: owner}
		for i := range into.parts {
			into.parts[i] = part(i)
		}
	}
	i := position[0]
	into.parts[i] = e.insert(into.parts[i], position[1:], c, owner)
	if into.parts[i] == nil {
		return nil
	}
	return into
}

// compute folds an op by the meaning that its spec gives it, or else leaves it to LLVM as an expression.
func (e evaluator) compute(op *ir.Operation, k *kind, t ir.Type) *constant {
	operands := make([]*constant, op.NumOperands())
	attrs := make([]ir.Attribute, op.NumOperands())
	for i, v := range op.Operands() {
		operands[i] = e.value(v)
		attrs[i] = operands[i].folded()
	}
	results := op.Fold(attrs)
	if len(results) == 1 && (is[*ir.IntegerAttr](results[0]) || is[*ir.FloatAttr](results[0]) || is[*ir.DenseAttr](results[0])) {
		return e.fromAttr(results[0], t)
	}
	if k.mnemonic == "select" && is[*ir.IntegerAttr](attrs[0]) {
		if attrs[0].(*ir.IntegerAttr).Value().IsZero() {
			return operands[2]
		}
		return operands[1]
	}
	if !slices.Contains(expressions, k.mnemonic) {
		return nil
	}
	return &constant{t: t, text: e.expression(op, k, operands)}
}

// folded returns the constant as folders take it, or nil.
func (c *constant) folded() ir.Attribute {
	integer, isInteger := c.t.(*ir.IntegerType)
	if a, ok := c.attr.(*ir.IntegerAttr); ok && isInteger {
		return ir.NewWideIntegerAttr(integer, resize(a.Value(), a.Type(), integer))
	}
	if is[*ir.FloatAttr](c.attr) && ir.TypeOf(c.attr) == c.t {
		return c.attr
	}
	if float, ok := c.t.(*ir.FloatType); ok && c.text == zeroText {
		return ir.NewFloatAttr(float, 0)
	}
	if c.packed.scalar == nil || c.packed.scalar != ir.ElementType(c.t) {
		return nil
	}
	vector, isVector := c.t.(*ir.VectorType)
	if !isVector {
		vector = ir.NewVectorType(c.t, 1)
	}
	dense, err := ir.DenseFromBytes(vector, []byte(c.packed.data))
	switch {
	case err != nil:
		return nil
	case isVector:
		return dense
	}
	return dense.At(0)
}

func (e evaluator) expression(op *ir.Operation, k *kind, operands []*constant) string {
	var arguments []string
	length := 0
	for _, c := range operands {
		arguments = append(arguments, string(e.appendTyped(nil, c)))
		length += len(arguments[len(arguments)-1])
	}
	if length > longestType {
		e.fail("is a constant expression whose text is longer than %d bytes", longestType)
		return poisonText
	}
	flags := ""
	switch {
	case k.mnemonic == "getelementptr":
		gep, _ := ir.As[llvm.GEPOp](op)
		flags = gepFlags(gep.NoWrapFlags())
		dynamic := arguments[1:]
		arguments = []string{e.typ(gep.ElemType()), arguments[0]}
		for _, index := range gep.Indices() {
			if index.Value == nil {
				arguments = append(arguments, fmt.Sprint("i32 ", index.Constant))
			} else {
				arguments, dynamic = append(arguments, dynamic[0]), dynamic[1:]
			}
		}
	case k.mnemonic == "shufflevector":
		arguments = append(arguments, e.shuffleMask(op))
	case len(operands) == 1:
		e.checkCast(op, k)
		arguments[0] += " to " + e.typ(op.Result(0).Type())
	}
	return k.mnemonic + flags + " (" + strings.Join(arguments, ", ") + ")"
}

// constantOps are no instructions in LLVM: their values stand wherever they are used.
func constantOps() map[string]func(e *exporter, op *ir.Operation) *constant {
	spelt := func(spell func(e *exporter, op *ir.Operation) string) func(*exporter, *ir.Operation) *constant {
		return func(e *exporter, op *ir.Operation) *constant {
			return &constant{t: op.Result(0).Type(), text: spell(e, op)}
		}
	}
	zero := func(_ *exporter, op *ir.Operation) *constant { return zeroOf(op.Result(0).Type()) }
	address := func(e *exporter, op *ir.Operation) string {
		return "@" + e.symbol(op.Slot(0).(*ir.SymbolRefAttr).Root())
	}
	return map[string]func(*exporter, *ir.Operation) *constant{
		"mlir.constant":  func(e *exporter, op *ir.Operation) *constant { return e.fromAttr(op.Slot(0), op.Result(0).Type()) },
		"mlir.zero":      zero,
		"mlir.none":      zero,
		"mlir.undef":     spelt(func(*exporter, *ir.Operation) string { return undefText }),
		"mlir.poison":    spelt(func(*exporter, *ir.Operation) string { return poisonText }),
		"mlir.addressof": spelt(address),
		"blockaddress":   spelt((*exporter).blockAddress),
		"dso_local_equivalent": spelt(func(e *exporter, op *ir.Operation) string {
			return "dso_local_equivalent " + address(e, op)
		}),
	}
}

func (e *exporter) blockAddress(op *ir.Operation) string {
	address := op.Slot(0).(*llvm.BlockAddressAttr)
	function := address.Function()
	if e.tagged[function] == nil {
		e.tagged[function] = taggedBlocks(e.symbols.Lookup(e.module, function))
	}
	block := e.tagged[function][address.Tag().Id()]
	if block == 0 {
		e.fail("takes the address of an entry block, which LLVM IR does not allow")
	}
	return fmt.Sprintf("blockaddress(@%s, %%bb%d)", e.symbol(function), block)
}

func taggedBlocks(function *ir.Operation) map[uint32]int {
	positions := map[uint32]int{}
	for i, block := range slices.Collect(function.Region(0).Blocks()) {
		for op := range block.Ops() {
			if tag, ok := ir.As[llvm.BlockTagOp](op); ok {
				positions[tag.Tag().Id()] = i
			}
		}
	}
	return positions
}
