package llvm

// This file holds the syntax of call, invoke and call_intrinsic.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

// callSite is the operands of a call, which are read before their types.
type callSite struct {
	// pointer has the function's address if the call is indirect.
	pointer, args []text.Operand
	bundles       []*ir.Value
}

// callSyntaxAttrs are the attributes that no call writes in its dictionary.
var callSyntaxAttrs = []string{ir.SegmentSizesAttr, "op_bundle_sizes", "op_bundle_tags", syntax.ArgAttrsAttr, syntax.ResultAttrsAttr}

var (
	callOmitted      = slices.Concat(callSyntaxAttrs, []string{"callee", "var_callee_type", "CConv", "TailCallKind"})
	invokeOmitted    = slices.Concat(callSyntaxAttrs, []string{"callee", "var_callee_type", "CConv"})
	intrinsicOmitted = slices.Concat(callSyntaxAttrs, []string{"intrin"})
)

func parseCallOp(p *text.Parser, s *ir.OpState) {
	s.SetAttr("CConv", NewCConvAttr(p.Context(), acceptCase(p, ParseCConv, CConvC)))
	s.SetAttr("TailCallKind", NewTailCallKindAttr(p.Context(), acceptCase(p, ParseTailCallKind, TailCallKindNone)))
	site := parseCallee(p, s)
	parseVararg(p, s)
	operands := site.parseRest(p, s)
	s.SetOperands(operands, site.bundles)
}

func printCallOp(p *text.Printer, op CallOp) {
	printCConv(p, op.CConv())
	printFlag(p, op.TailCallKind() != TailCallKindNone, op.TailCallKind().String())
	printCallee(p, op)
	printVararg(p, op.VarCalleeType())
	printBundleList(p, op.OpBundleTags(), op.OpBundleOperands())
	p.AttrDict(op.Operation(), callOmitted...)
	printCalleeType(p, op)
}

func parseInvokeOp(p *text.Parser, s *ir.OpState) {
	s.SetAttr("CConv", NewCConvAttr(p.Context(), acceptCase(p, ParseCConv, CConvC)))
	site := parseCallee(p, s)
	p.Expect("to")
	normal, normalOperands := p.SuccessorWithOperands()
	p.Expect("unwind")
	unwind, unwindOperands := p.SuccessorWithOperands()
	parseVararg(p, s)
	operands := site.parseRest(p, s)
	s.SetOperands(operands, normalOperands, unwindOperands, site.bundles)
	s.Successors = append(s.Successors, normal, unwind)
}

func printInvokeOp(p *text.Printer, op InvokeOp) {
	printCConv(p, op.CConv())
	printCallee(p, op)
	p.Text(" to ")
	p.SuccessorWithOperands(op.NormalDest(), op.NormalDestOperands())
	p.Text(" unwind ")
	p.SuccessorWithOperands(op.UnwindDest(), op.UnwindDestOperands())
	printVararg(p, op.VarCalleeType())
	printBundleList(p, op.OpBundleTags(), op.OpBundleOperands())
	p.AttrDict(op.Operation(), invokeOmitted...)
	printCalleeType(p, op)
}

func parseCallIntrinsicOp(p *text.Parser, s *ir.OpState) {
	s.SetAttr("intrin", ir.NewStringAttr(p.Context(), p.Quoted()))
	site := callSite{args: p.OperandList("(", ")")}
	operands := site.parseRest(p, s)
	s.SetOperands(operands, site.bundles)
}

func printCallIntrinsicOp(p *text.Printer, op CallIntrinsicOp) {
	p.Text(" ")
	p.Quoted(op.Intrin())
	printArguments(p, op.Args())
	printBundleList(p, op.OpBundleTags(), op.OpBundleOperands())
	p.AttrDict(op.Operation(), intrinsicOmitted...)
	p.Text(" : ")
	printCallSignature(p, op.Operation(), op.Args())
}

// parseCallee reads @f(%a, %b) or %f(%a, %b).
func parseCallee(p *text.Parser, s *ir.OpState) (site callSite) {
	if p.Peek() == text.ValueName {
		site.pointer = []text.Operand{p.Operand()}
	} else {
		s.SetAttr("callee", p.SymbolRef())
	}
	site.args = p.OperandList("(", ")")
	return site
}

func printCallee(p *text.Printer, op ir.CallOp) {
	p.Text(" ")
	if callee := op.CallTarget(); callee != nil {
		p.Symbol(callee.Root())
	} else {
		p.Operand(op.Operation().Operand(0))
	}
	printArguments(p, op.CallArguments())
}

func printArguments(p *text.Printer, args []*ir.Value) {
	p.Text("(")
	p.Operands(args)
	p.Text(")")
}

func parseVararg(p *text.Parser, s *ir.OpState) {
	if p.Accept("vararg") {
		p.Expect("(")
		s.SetAttr("var_callee_type", ir.NewTypeAttr(p.Type()))
		p.Expect(")")
	}
}

func printVararg(p *text.Printer, t *FunctionType) {
	if t != nil {
		p.Text(" vararg(")
		p.Type(t)
		p.Text(")")
	}
}

// parseRest reads the bundles, attributes and types, and returns the pointer and the arguments.
func (site *callSite) parseRest(p *text.Parser, s *ir.OpState) (operands []*ir.Value) {
	site.parseBundleList(p, s)
	parseOtherAttrs(p, s, p.AttrDict, ir.SegmentSizesAttr)
	p.Expect(":")
	if site.pointer != nil {
		operands = append(operands, p.Resolve(site.pointer[0], p.Type()))
		p.Expect(",")
	}
	pos, signature := p.Pos(), syntax.ParseSignature(p, false)
	switch {
	case len(signature.Args) > 0:
		p.FailAt(pos, "the type of a call does not name its arguments")
	case len(signature.Results) > 1:
		p.FailAt(pos, "a call has at most one result")
	case len(signature.Results) == 1 && isA[*VoidType](signature.Results[0]):
		p.FailAt(pos, "a call to a void function has no result; write '-> ()'")
	}
	signature.SetAttrs(s)
	s.Types = append(s.Types, signature.Results...)
	return p.AppendResolved(operands, site.args, signature.Inputs)
}

// parseBundleList reads ["tag"(%a : i32), "other"()], if it comes next.
func (site *callSite) parseBundleList(p *text.Parser, s *ir.OpState) {
	c := p.Context()
	var tags []ir.Attribute
	var sizes []int
	if p.At("[") {
		p.List("[", "]", func() {
			tags = append(tags, ir.NewStringAttr(c, p.Quoted()))
			p.Expect("(")
			operands := p.AppendOperands(nil)
			sizes = append(sizes, len(operands))
			if len(operands) > 0 {
				p.Expect(":")
				site.bundles = p.AppendResolved(site.bundles, operands, p.Types())
			}
			p.Expect(")")
		})
	}
	s.SetAttr("op_bundle_sizes", ir.NewDenseArrayAttr(c.I(32), sizes...))
	if tags != nil {
		s.SetAttr("op_bundle_tags", ir.NewArrayAttr(c, tags...))
	}
}

func printBundleList(p *text.Printer, tags []string, bundles [][]*ir.Value) {
	if len(bundles) == 0 {
		return
	}
	p.Text(" [")
	for i, operands := range bundles {
		p.Comma(i)
		p.Quoted(tags[i])
		p.Text("(")
		if len(operands) > 0 {
			p.Operands(operands)
			p.Text(" : ")
			p.Types(ir.TypesOf(operands))
		}
		p.Text(")")
	}
	p.Text("]")
}

func printCalleeType(p *text.Printer, op ir.CallOp) {
	p.Text(" : ")
	if op.CallTarget() == nil {
		p.Type(op.Operation().Operand(0).Type())
		p.Text(", ")
	}
	printCallSignature(p, op.Operation(), op.CallArguments())
}

func printCallSignature(p *text.Printer, op *ir.Operation, args []*ir.Value) {
	syntax.PrintSignature(p, op, nil, ir.TypesOf(args), ir.TypesOf(op.Results()), false)
	if op.NumResults() == 0 {
		p.Text(" -> ()")
	}
}
