package llvm

// This file checks calls, and says what they call.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// CallTarget returns the called symbol, or nil for an indirect call.
func (op CallOp) CallTarget() *ir.SymbolRefAttr { return calleeOf(op) }

// CallArguments returns the values passed, without the address that an indirect call goes to.
func (op CallOp) CallArguments() []*ir.Value { return argumentsOf(op, op.CalleeOperands()) }

// CallTarget returns the called symbol, or nil for an indirect call.
func (op InvokeOp) CallTarget() *ir.SymbolRefAttr { return calleeOf(op) }

// CallArguments returns the values passed, without the address that an indirect call goes to.
func (op InvokeOp) CallArguments() []*ir.Value { return argumentsOf(op, op.CalleeOperands()) }

func calleeOf(op ir.Op) *ir.SymbolRefAttr {
	callee, _ := op.Operation().Attr("callee").(*ir.SymbolRefAttr)
	return callee
}

func argumentsOf(op ir.Op, operands []*ir.Value) []*ir.Value {
	if calleeOf(op) == nil && len(operands) > 0 {
		return operands[1:]
	}
	return operands
}

// functionCall is a CallOp or an InvokeOp.
type functionCall interface {
	ir.CallOp
	CalleeOperands() []*ir.Value
	VarCalleeType() *FunctionType
}

func verifyFunctionCall(operation *ir.Operation) error {
	op, _ := ir.As[functionCall](operation)
	if op.CallTarget() == nil {
		if operands := op.CalleeOperands(); len(operands) == 0 || !isA[*PointerType](operands[0].Type()) {
			return errors.New("has no callee, so its first operand must be a pointer to one")
		}
	}
	if t := op.VarCalleeType(); t != nil {
		if !t.Variadic() {
			return fmt.Errorf("has %v as its vararg type, which is not variadic", t)
		}
		return verifyCallMatches(op, t, "its vararg type")
	}
	return nil
}

// verifyCallMatches checks a call against a signature, which messages call source.
func verifyCallMatches(op ir.CallOp, t *FunctionType, source string) error {
	args, inputs := op.CallArguments(), t.Inputs()
	if len(args) < len(inputs) || len(args) > len(inputs) && !t.Variadic() {
		return fmt.Errorf("has the wrong number of arguments, %d, since %s is %v", len(args), source, t)
	}
	for i, want := range inputs {
		if got := args[i].Type(); got != want {
			return fmt.Errorf("has %v as argument #%d, but %s takes %v", got, i, source, want)
		}
	}
	if got, want := ir.TypesOf(op.Operation().Results()), t.Results(); !slices.Equal(got, want) {
		return fmt.Errorf("gives %s, but %s returns %s", describeResult(got), source, describeResult(want))
	}
	return nil
}

func verifyCallOpSymbols(op CallOp, symbols *ir.SymbolTables) error {
	name := op.CallTarget()
	if name == nil {
		return nil
	}
	var t *FunctionType
	target := symbols.Resolve(op.Operation(), name)
	if f, ok := AsFuncOp(target); ok {
		t = f.FunctionType()
		if needsLocation(op, f) {
			return errors.New("needs a location, since it may be inlined and both functions have debug info")
		}
	} else if f, ok := AsIFuncOp(target); ok {
		t, _ = f.IFuncType().(*FunctionType)
	}
	switch {
	case t == nil:
		return fmt.Errorf("calls %v, which is not an llvm.func or an ifunc with a function type", name)
	case t.Variadic() && op.VarCalleeType() == nil:
		return fmt.Errorf("calls the variadic %v, so it needs vararg(%v)", name, t)
	}
	return verifyCallMatches(op, t, "the callee")
}

// needsLocation reports whether a call lacks the location that LLVM would give to inlined code.
func needsLocation(op CallOp, callee FuncOp) bool {
	if op.Loc().Kind() != ir.UnknownLocation || callee.Body().Entry() == nil || !hasSubprogram(callee.Loc()) {
		return false
	}
	for parent := op.Operation().Parent(); parent != nil; parent = parent.Parent() {
		if _, ok := ir.As[ir.FunctionOp](parent); ok {
			return hasSubprogram(parent.Loc())
		}
	}
	return false
}

func hasSubprogram(loc ir.Location) bool {
	seen := map[ir.Location]bool{}
	var search func(ir.Location) bool
	search = func(l ir.Location) bool {
		if seen[l] {
			return false
		}
		seen[l] = true
		return isA[*DISubprogramAttr](l.Metadata()) || slices.ContainsFunc(l.Children(), search)
	}
	return search(loc)
}

func effectsOfInlineAsmOp(op InlineAsmOp) []ir.Effect {
	// A star marks an operand that is passed by its address.
	if op.HasSideEffects() || strings.Contains(op.Constraints(), "*") || strings.Contains(op.Constraints(), "{memory}") {
		return anyMemoryEffects()
	}
	return nil
}
