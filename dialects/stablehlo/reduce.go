// This file has the two forms of reduce: one that names the op to apply, and one that spells out its region.

package stablehlo

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

func parseReduceOp(p *text.Parser, s *ir.OpState) {
	var inputs, starts []text.Operand
	for p.Accept("(") {
		inputs = append(inputs, p.Operand())
		p.Expect("init", ":")
		starts = append(starts, p.Operand())
		p.Expect(")")
		p.Accept(",")
	}
	var applied *ir.OpDef
	if p.Accept("applies") {
		applied = parseAppliedOp(p, len(inputs))
	}
	p.Expect("across", "dimensions", "=")
	s.SetAttr("dimensions", parseIntegers(p))
	p.AttrDict(s)
	p.Expect(":")
	signature := p.FunctionType()
	s.Operands, s.Types = p.AppendResolved(nil, slices.Concat(inputs, starts), signature.Inputs()), signature.Results()
	if applied != nil {
		s.Regions = []*ir.Region{regionApplying(applied, scalarOf(signature.Inputs()[0]), s.Loc)}
		return
	}
	p.Expect("reducer")
	var totals, elements []text.Argument
	for p.Accept("(") {
		totals = append(totals, p.TypedArgument(false))
		p.Expect(",")
		elements = append(elements, p.TypedArgument(false))
		p.Expect(")")
	}
	body := p.Region(slices.Concat(totals, elements)...)
	syntax.EnsureTerminator(p.Context(), body, ReturnOpName, s.Loc)
	s.Regions = []*ir.Region{body}
}

func parseAppliedOp(p *text.Parser, inputs int) *ir.OpDef {
	pos := p.Pos()
	def := p.Context().OpDef(p.Keyword())
	switch {
	case !canBeApplied(def):
		p.FailAt(pos, "'applies' needs a commutative op of stablehlo, such as stablehlo.add; write any other in a reducer")
	case inputs != 1:
		p.FailAt(pos, "'applies' is for one input, not %d; write a reducer", inputs)
	}
	return def
}

func canBeApplied(def *ir.OpDef) bool {
	return strings.HasPrefix(def.Name(), "stablehlo.") && def.Traits&ir.Commutative != 0
}

func scalarOf(t ir.Type) ir.Type { return ir.NewTensorType(ir.ElementType(t)) }

func regionApplying(def *ir.OpDef, scalar ir.Type, loc ir.Location) *ir.Region {
	region := new(ir.Region)
	block := region.Append(ir.NewBlock())
	args := []*ir.Value{block.AddArg(scalar, loc), block.AddArg(scalar, loc)}
	applied := ir.NewOperation(&ir.OpState{Def: def, Loc: loc, Operands: args, Types: []ir.Type{scalar}})
	applied.MoveTo(ir.AtEnd(block))
	last := ir.NewOperation(&ir.OpState{Def: scalar.Context().OpDef(ReturnOpName), Loc: loc, Operands: applied.Results()})
	last.MoveTo(ir.AtEnd(block))
	return region
}

// appliedOp returns the op whose name says all about the region, or nil.
func appliedOp(op ReduceOp) *ir.Operation {
	block := op.Body().Entry()
	applied, last := block.First(), block.Last()
	if len(op.Inputs()) != 1 || applied.Next() != last || !canBeApplied(applied.Def()) {
		return nil
	}
	scalar := scalarOf(op.Inputs()[0].Type())
	isPlain := slices.Equal(applied.Operands(), block.Args()) && slices.Equal(last.Operands(), applied.Results()) &&
		slices.Equal(ir.TypesOf(slices.Concat(block.Args(), applied.Results())), []ir.Type{scalar, scalar, scalar})
	if !isPlain || len(applied.DiscardableAttrs())+len(last.DiscardableAttrs()) > 0 {
		return nil
	}
	return applied
}

func printReduceOp(p *text.Printer, op ReduceOp) {
	inputs, starts, applied := op.Inputs(), op.InitValues(), appliedOp(op)
	for i, input := range inputs {
		p.Comma(i)
		p.Text("(")
		p.Operand(input)
		p.Text(" init: ")
		p.Operand(starts[i])
		p.Text(")")
	}
	if applied != nil {
		p.Text(" applies " + applied.Name())
	}
	p.Text(" across dimensions = ")
	printIntegers(p, op.Dimensions())
	p.AttrDict(op.Operation(), "dimensions")
	p.Text(" : ")
	p.OpType(op.Operation())
	if applied != nil {
		return
	}
	p.Newline()
	p.Text(" reducer")
	args := op.Body().Entry().Args()
	for i := range inputs {
		p.Text("(")
		p.Argument(args[i], nil)
		p.Text(", ")
		p.Argument(args[len(inputs)+i], nil)
		p.Text(") ")
	}
	p.Text(" ")
	p.Region(op.Body(), text.OmitEntryArgs)
}
