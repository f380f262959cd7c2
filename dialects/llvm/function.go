package llvm

// This file holds the syntax and the checks of llvm.func and llvm.return.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

func parseFuncOp(p *text.Parser, s *ir.OpState) {
	c := p.Context()
	parseLinkageAndVisibility(p, s)
	parseUnnamedAddr(p, s)
	s.SetAttr("CConv", NewCConvAttr(c, acceptCase(p, ParseCConv, CConvC)))
	s.SetAttr(ir.SymbolNameAttr, ir.NewStringAttr(c, p.Symbol()))
	pos, signature := p.Pos(), syntax.ParseSignature(p, true)
	t, err := functionTypeOf(c, signature)
	p.Check(pos, err)
	s.SetAttr(syntax.FunctionTypeAttr, ir.NewTypeAttr(t))
	signature.SetAttrs(s)
	if p.Accept("vscale_range") {
		bound := func(before string) *ir.IntegerAttr {
			p.Expect(before)
			return ir.NewWideIntegerAttr(c.I(32), p.Integer(32))
		}
		s.SetAttr("vscale_range", NewVScaleRangeAttr(c, bound("("), bound(",")))
		p.Expect(")")
	}
	parseComdatClause(p, s)
	parseOtherAttrs(p, s, p.AttrDictWithKeyword)
	s.Regions = append(s.Regions, parseOptionalRegion(p, signature.Args...))
}

func functionTypeOf(c *ir.Context, s *syntax.Signature) (*FunctionType, error) {
	if len(s.Results) > 1 {
		return nil, errors.New("an LLVM function has at most one result; return a struct")
	}
	for _, t := range slices.Concat(s.Inputs, s.Results) {
		if !isCompatible(t) {
			return nil, fmt.Errorf("%v is not an LLVM type", t)
		}
	}
	var result ir.Type = NewVoidType(c)
	if len(s.Results) == 1 {
		result = s.Results[0]
	}
	t := NewFunctionType(c, result, s.Inputs).WithVariadic(s.Variadic)
	return t, t.Verify()
}

func printFuncOp(p *text.Printer, op FuncOp) {
	if op.Linkage() != LinkageExternal {
		printKeyword(p, op.Linkage().String())
	}
	printKeyword(p, op.Visibility().String())
	printKeyword(p, op.UnnamedAddr().String())
	printCConv(p, op.CConv())
	p.Text(" ")
	p.Symbol(op.SymName())
	t, entry := op.FunctionType(), op.Body().Entry()
	syntax.PrintSignature(p, op.Operation(), entry, t.Inputs(), t.Results(), t.Variadic())
	if vscale := op.VscaleRange(); vscale != nil {
		p.Text(fmt.Sprintf(" vscale_range(%d, %d)", vscale.MinRange().Int64(), vscale.MaxRange().Int64()))
	}
	printComdatClause(p, op.Comdat())
	p.AttrDictWithKeyword(op.Operation(), ir.SymbolNameAttr, syntax.FunctionTypeAttr, syntax.ArgAttrsAttr, syntax.ResultAttrsAttr,
		"linkage", "visibility_", "unnamed_addr", "CConv", "vscale_range", "comdat")
	printOptionalRegion(p, op.Body())
}

// verifyFuncOpRegions checks what must hold among all the ops of a function.
func verifyFuncOpRegions(op FuncOp) error {
	var exception ir.Type
	tags := map[*BlockTagAttr]bool{}
	for inner := range op.Operation().Walk() {
		if tag, ok := AsBlockTagOp(inner); ok {
			if tags[tag.Tag()] {
				return inner.Errorf("has the tag %d, which the function already uses", tag.Tag().Id())
			}
			tags[tag.Tag()] = true
		} else if t := exceptionType(inner); exception == nil {
			exception = t
		} else if t != nil && t != exception {
			return op.Operation().Errorf("must handle exceptions of one type, but has %v and %v", exception, t).Notef(inner.Loc(), "the second is here")
		}
	}
	return nil
}

// enclosingFunc returns the nearest llvm.func around op.
func enclosingFunc(op ir.Op) (FuncOp, bool) {
	for parent := op.Operation().Parent(); parent != nil; parent = parent.Parent() {
		if f, ok := AsFuncOp(parent); ok {
			return f, true
		}
	}
	return FuncOp{}, false
}

func verifyReturnOp(op ReturnOp) error {
	f, ok := enclosingFunc(op)
	if !ok || f.FunctionType() == nil {
		return nil
	}
	if got, want := ir.TypesOf(op.Operation().Operands()), f.FunctionType().Results(); !slices.Equal(got, want) {
		return fmt.Errorf("gives %s, but its function returns %s", describeResult(got), describeResult(want))
	}
	return nil
}

// describeResult puts a list of at most one type into words.
func describeResult(types []ir.Type) string {
	if len(types) == 0 {
		return "nothing"
	}
	return types[0].String()
}
