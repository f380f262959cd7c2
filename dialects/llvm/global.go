package llvm

// This file holds the syntax and the checks of globals and aliases.

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// storageOp is a GlobalOp or an AliasOp.
type storageOp interface {
	Linkage() Linkage
	Visibility() Visibility
	ThreadLocal() bool
	UnnamedAddr() UnnamedAddr
}

func parseStorageKeywords(p *text.Parser, s *ir.OpState) {
	parseLinkageAndVisibility(p, s)
	acceptFlag(p, s, "thread_local", "thread_local_")
	parseUnnamedAddr(p, s)
}

func printStorageKeywords(p *text.Printer, op storageOp) {
	printKeyword(p, op.Linkage().String())
	printKeyword(p, op.Visibility().String())
	printFlag(p, op.ThreadLocal(), "thread_local")
	printKeyword(p, op.UnnamedAddr().String())
}

func parseGlobalOp(p *text.Parser, s *ir.OpState) {
	parseStorageKeywords(p, s)
	acceptFlag(p, s, "constant", "constant")
	s.SetAttr(ir.SymbolNameAttr, ir.NewStringAttr(p.Context(), p.Symbol()))
	var value ir.Attribute
	p.Expect("(")
	if !p.At(")") {
		value = p.Attr()
		s.SetAttr("value", value)
	}
	p.Expect(")")
	parseComdatClause(p, s)
	parseOtherAttrs(p, s, p.AttrDict, "global_type")
	var initializer *ir.Region
	if p.Accept(":") {
		s.SetAttr("global_type", ir.NewTypeAttr(p.Type()))
		initializer = parseOptionalRegion(p)
	} else if str, ok := value.(*ir.StringAttr); ok {
		s.SetAttr("global_type", ir.NewTypeAttr(stringType(str)))
	} else {
		p.FailAt(p.OpPos(), "only a string global may leave out its type")
	}
	s.Regions = append(s.Regions, initializer)
}

var globalSyntaxAttrs = []string{ir.SymbolNameAttr, "global_type", "constant", "value", "linkage", "visibility_", "thread_local_", "unnamed_addr", "comdat"}

func printGlobalOp(p *text.Printer, op GlobalOp) {
	printStorageKeywords(p, op)
	printFlag(p, op.Constant(), "constant")
	p.Text(" ")
	p.Symbol(op.SymName())
	p.Text("(")
	if op.Value() != nil {
		p.Attr(op.Value())
	}
	p.Text(")")
	printComdatClause(p, op.Comdat())
	// Unlike AttrDict, this keeps an address space of zero, as MLIR does.
	p.Text(" ")
	p.Dict(slices.DeleteFunc(op.Operation().Attrs(), func(a ir.NamedAttr) bool { return slices.Contains(globalSyntaxAttrs, a.Name) }))
	if !isA[*ir.StringAttr](op.Value()) {
		p.Text(" : ")
		p.Type(op.GlobalType())
		printOptionalRegion(p, op.Initializer())
	}
}

func verifyGlobalOp(op GlobalOp) error {
	t, value := op.GlobalType(), op.Value()
	switch alignment, aligned := op.Alignment(); {
	case isA[*TargetExtType](t) && value != nil:
		return fmt.Errorf("is of the target's type %v, which only llvm.mlir.zero can initialize", t)
	case op.Linkage() == LinkageCommon && value != nil && !isZeroAttr(value):
		return errors.New("has common linkage, so its value must be zero")
	case aligned && bits.OnesCount64(uint64(alignment)) != 1:
		return fmt.Errorf("has the alignment %d, which is not a power of two", alignment)
	case value != nil && op.Initializer().Entry() != nil:
		return errors.New("cannot have both a value and an initializer")
	}
	if s, ok := value.(*ir.StringAttr); ok {
		return verifyStringType(s, t)
	}
	return nil
}

// isZeroAttr reports whether a is a zero, or is made only of zeros.
func isZeroAttr(a ir.Attribute) bool {
	switch a := a.(type) {
	case *ir.IntegerAttr:
		return a.Value().IsZero()
	case *ir.FloatAttr:
		return a.Value().IsZero()
	case *ir.SparseAttr:
		return isZeroAttr(a.Values())
	case *ir.DenseAttr:
		for i := range len(a.Bytes()) / ir.ScalarSize(numberType(a.ShapedType().Element())) {
			if !isZeroAttr(a.At(i)) {
				return false
			}
		}
		return true
	case *ir.ArrayAttr:
		return isZeroList(a, map[*ir.ArrayAttr]bool{})
	}
	return false
}

func numberType(t ir.Type) ir.Type {
	if pair, ok := t.(*ir.ComplexType); ok {
		return pair.Element()
	}
	return t
}

// isZeroList looks once at each list, since lists share parts.
func isZeroList(list *ir.ArrayAttr, seen map[*ir.ArrayAttr]bool) bool {
	seen[list] = true
	return !slices.ContainsFunc(list.Elements(), func(element ir.Attribute) bool {
		if inner, ok := element.(*ir.ArrayAttr); ok {
			return !seen[inner] && !isZeroList(inner, seen)
		}
		return !isZeroAttr(element)
	})
}

// initialValue returns what an initializer returns, or nil.
func initialValue(initializer *ir.Region) *ir.Value {
	if entry := initializer.Entry(); entry != nil {
		if ret, ok := AsReturnOp(entry.Last()); ok && ret.Operation().NumOperands() == 1 {
			return ret.Arg()
		}
	}
	return nil
}

func verifyInitializer(initializer *ir.Region) error {
	if initializer.Entry().NumArgs() > 0 {
		return errors.New("cannot have arguments in its initializer")
	}
	for op := range initializer.Entry().Ops() {
		if !canInitialize(op) {
			return op.Errorf("may touch memory or depend on the running machine, so it cannot be in an initializer")
		}
	}
	return nil
}

// canInitialize reports whether MLIR lets op be in an initializer. For a few
// ops that does not follow from their effects, which say what passes may do.
func canInitialize(op *ir.Operation) bool {
	handle, _ := ir.As[ir.Op](op)
	switch handle := handle.(type) {
	case VscaleOp, MatrixMultiplyOp, MatrixTransposeOp:
		return false
	case ConstrainedFPTruncOp, ConstrainedFPExtOp, ConstrainedSIToFPOp, ConstrainedUIToFPOp:
		return true
	case InlineAsmOp:
		return !handle.HasSideEffects()
	}
	if op.Has(ir.RecursiveEffects) {
		return false
	}
	effects, known := op.MemoryEffects()
	return known && len(effects) == 0
}

func verifyGlobalOpRegions(op GlobalOp) error {
	if op.Initializer().Entry() == nil {
		return nil
	}
	if v := initialValue(op.Initializer()); v == nil || v.Type() != op.GlobalType() {
		return fmt.Errorf("must return %v from its initializer", op.GlobalType())
	}
	return verifyInitializer(op.Initializer())
}

func parseAliasOp(p *text.Parser, s *ir.OpState) {
	parseStorageKeywords(p, s)
	s.SetAttr(ir.SymbolNameAttr, ir.NewStringAttr(p.Context(), p.Symbol()))
	parseOtherAttrs(p, s, p.AttrDict, "alias_type")
	p.Expect(":")
	s.SetAttr("alias_type", ir.NewTypeAttr(p.Type()))
	s.Regions = append(s.Regions, p.Region())
}

func printAliasOp(p *text.Printer, op AliasOp) {
	printStorageKeywords(p, op)
	p.Text(" ")
	p.Symbol(op.SymName())
	p.AttrDict(op.Operation(), ir.SymbolNameAttr, "alias_type", "linkage", "visibility_", "thread_local_", "unnamed_addr")
	p.Text(" : ")
	p.Type(op.AliasType())
	printOptionalRegion(p, op.Initializer())
}

func verifyAliasOpRegions(op AliasOp) error {
	if v := initialValue(op.Initializer()); v == nil || !isA[*PointerType](v.Type()) {
		return errors.New("must return a pointer from its initializer")
	}
	return verifyInitializer(op.Initializer())
}
