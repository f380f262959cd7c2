package memref

// This file holds the custom directives of the formats.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/text"
)

// parseScopeResults lets one type go without the parentheses that are always written.
func parseScopeResults(p *text.Parser, types *[]ir.Type) {
	if p.Accept("->") {
		*types = p.ResultTypes()
	}
}

func printScopeResults(p *text.Printer, _ *ir.Operation, types []ir.Type) {
	if len(types) > 0 {
		p.Text(" -> (")
		p.Types(types)
		p.Text(")")
	}
}

// parseInitialValue reads a global's elements, whose type follows from the global's own.
func parseInitialValue(p *text.Parser, globalType ir.Attribute, value *ir.Attribute) {
	if p.Accept("uninitialized") {
		*value = ir.NewUnitAttr(p.Context())
		return
	}
	t, ok := globalType.(*ir.TypeAttr).Value().(*ir.MemRefType)
	if !ok || !t.HasRank() || slices.Contains(t.Shape(), ir.Dynamic) {
		p.FailAt(p.OpPos(), "a global needs a memref of static shape, not %v", globalType)
	}
	pos := p.Pos()
	*value = p.AttrOfType(ir.NewTensorType(t.Element(), t.Shape()...))
	if _, ok := (*value).(ir.ElementsAttr); !ok {
		p.FailAt(pos, "expected 'uninitialized' or elements, such as dense<0>")
	}
}

func printInitialValue(p *text.Printer, _ *ir.Operation, _, value ir.Attribute) {
	if _, undefined := value.(*ir.UnitAttr); undefined {
		p.Text("uninitialized")
	} else {
		p.AttrWithoutType(value)
	}
}

// parsePermutation reads an affine map without symbols or angle brackets, such as (i, j) -> (j, i).
func parsePermutation(p *text.Parser, permutation *ir.Attribute) {
	dims := map[string]*affine.Expr{}
	p.List("(", ")", func() {
		pos, name := p.Pos(), p.Keyword()
		if dims[name] != nil {
			p.FailAt(pos, "'%s' is declared twice", name)
		}
		dims[name] = affine.Dim(len(dims))
	})
	parseDim := func() *affine.Expr {
		pos, name := p.Pos(), p.Keyword()
		if dims[name] == nil {
			p.FailAt(pos, "'%s' is not a declared dimension", name)
		}
		return dims[name]
	}
	p.Expect("->")
	var results []*affine.Expr
	p.List("(", ")", func() { results = append(results, p.AffineExpr(parseDim)) })
	*permutation = ir.NewAffineMapAttr(p.Context(), len(dims), 0, results...)
}

func printPermutation(p *text.Printer, _ *ir.Operation, permutation ir.Attribute) {
	p.Text(strings.TrimSuffix(strings.TrimPrefix(permutation.String(), "affine_map<"), ">"))
}
