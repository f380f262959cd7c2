package affine

// This file reads and writes the ops that have regions.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

// parseBody reads a region whose terminator may be left out, and adds it to the op.
func parseBody(p *text.Parser, s *ir.OpState, args ...text.Argument) {
	body := p.Region(args...)
	syntax.EnsureTerminator(p.Context(), body, YieldOpName, s.Loc)
	s.Regions = append(s.Regions, body)
}

// printBody writes what parseBody reads. Unlike MLIR it keeps a terminator that has attributes.
func printBody(p *text.Printer, body *ir.Region) {
	style, last := text.OmitEntryArgs, body.Entry().Last()
	if last.NumOperands() == 0 && len(last.DiscardableAttrs()) == 0 {
		style |= text.OmitTerminator
	}
	p.Text(" ")
	p.Region(body, style)
}

func parseResultTypes(p *text.Parser, s *ir.OpState) {
	if p.Accept("->") {
		s.Types = p.ResultTypes()
	}
}

func printResultTypes(p *text.Printer, results []*ir.Value) {
	p.Text(" -> (")
	p.Types(ir.TypesOf(results))
	p.Text(")")
}

func parseCounter(p *text.Parser) text.Argument {
	counter := p.Argument()
	counter.Type = p.Context().Index()
	return counter
}

// parseBound reads a number, a symbol, or a map with its operands. extremum is
// the word that comes before a map with several results.
func parseBound(p *text.Parser, extremum string) Bound {
	hasExtremum := p.Accept(extremum)
	if p.Peek() == text.ValueName {
		return SymbolBound(p.Resolve(p.Operand(), p.Context().Index()))
	}
	pos := p.Pos()
	attr := p.AttrOfType(p.Context().Index())
	if n, isNumber := integer(attr); isNumber {
		return ConstantBound(p.Context(), n)
	}
	m, isMap := attr.(*ir.AffineMapAttr)
	if !isMap {
		p.FailAt(pos, "expected a number, a value or an affine map as the bound")
	}
	if len(m.Results()) > 1 && !hasExtremum {
		p.FailAt(pos, "the bound has several results, so it needs '%s' before it", extremum)
	}
	var operands []text.Operand
	parseInputs(p, m, &operands)
	return Bound{m, resolveIndices(p, operands)}
}

func printBound(p *text.Printer, b Bound, extremum string) {
	switch first := b.Map.Results()[0]; {
	case len(b.Map.Results()) > 1:
		p.Text(extremum + " ")
	case len(b.Operands) == 0 && first.Kind() == affine.KindConstant:
		p.Int(first.Value())
		return
	case len(b.Operands) == 1 && first.Kind() == affine.KindSymbol:
		p.Operand(b.Operands[0])
		return
	}
	p.Attr(b.Map)
	printInputs(p, nil, b.Map, b.Operands)
}

func parseForOp(p *text.Parser, s *ir.OpState) {
	counter := parseCounter(p)
	p.Expect("=")
	lower := parseBound(p, "max")
	p.Expect("to")
	upper := parseBound(p, "min")
	var step ir.Attribute = ir.NewIntegerAttr(counter.Type, 1)
	if p.Accept("step") {
		step = p.AttrOfType(counter.Type)
	}
	var carried syntax.Carried
	if p.Accept("iter_args") {
		carried = syntax.ParseCarried(p)
		p.Expect("->")
		s.Types = p.ResultTypes()
	}
	s.SetOperands(lower.Operands, upper.Operands, carried.Resolve(p, s.Types))
	s.SetAttr("lowerBoundMap", lower.Map)
	s.SetAttr("upperBoundMap", upper.Map)
	s.SetAttr("step", step)
	parseBody(p, s, append([]text.Argument{counter}, carried.Args...)...)
	p.AttrDict(s)
}

func printForOp(p *text.Printer, op ForOp) {
	p.Text(" ")
	p.Operand(op.InductionVar())
	p.Text(" = ")
	printBound(p, op.LowerBound(), "max")
	p.Text(" to ")
	printBound(p, op.UpperBound(), "min")
	if op.Step() != 1 {
		p.Text(" step ")
		p.Int(op.Step())
	}
	if inits := op.Inits(); len(inits) > 0 {
		p.Text(" iter_args")
		syntax.PrintCarried(p, op.IterArgs(), inits)
		printResultTypes(p, op.Results())
	}
	printBody(p, op.Region())
	p.AttrDict(op.Operation(), op.Operation().Def().Slots...)
}

func parseIfOp(p *text.Parser, s *ir.OpState) {
	pos := p.Pos()
	condition, isSet := p.Attr().(*ir.IntegerSetAttr)
	if !isSet {
		p.FailAt(pos, "expected an integer set as the condition")
	}
	s.SetAttr("condition", condition)
	var operands []text.Operand
	parseInputs(p, condition, &operands)
	s.Operands = resolveIndices(p, operands)
	parseResultTypes(p, s)
	parseBody(p, s)
	if p.Accept("else") {
		parseBody(p, s)
	} else {
		s.Regions = append(s.Regions, nil)
	}
	p.AttrDict(s)
}

func printIfOp(p *text.Printer, op IfOp) {
	p.Text(" ")
	p.Attr(op.Condition())
	printInputs(p, nil, op.Condition(), op.Operation().Operands())
	if results := op.Results(); len(results) > 0 {
		p.Text(" -> ")
		p.ResultTypes(ir.TypesOf(results))
	}
	printBody(p, op.ThenRegion())
	if op.ElseRegion().Entry() != nil {
		p.Text(" else")
		printBody(p, op.ElseRegion())
	}
	p.AttrDict(op.Operation(), "condition")
}

// parseGroups reads the lower or upper bounds of an affine.parallel, and adds their operands to the op.
func parseGroups(p *text.Parser, s *ir.OpState, extremum string) (*ir.AffineMapAttr, *ir.DenseAttr) {
	var all inlineMap
	var sizes []num.Int
	i32 := p.Context().I(32)
	p.List("(", ")", func() {
		// A value may be a dimension in one group and a symbol in another.
		var group inlineMap
		if p.Accept(extremum) {
			group.parseResults(p, "(", ")")
		} else {
			group.parseResult(p)
		}
		all.join(p, &group)
		sizes = append(sizes, ir.NewIntegerAttr(i32, int64(len(group.results))).Value())
	})
	s.Operands = append(s.Operands, resolveIndices(p, all.operands())...)
	return all.attr(p.Context()), ir.NewDenseAttr(ir.NewTensorType(i32, int64(len(sizes))), sizes...)
}

func printGroups(p *text.Printer, all Bound, groups *ir.DenseAttr, extremum string) {
	rest := all.Map.Results()
	p.Text("(")
	for i, size := range groupSizes(groups) {
		p.Comma(i)
		if size > 1 {
			p.Text(extremum + "(")
		}
		printInline(p, rest[:size], all.Map, all.Operands)
		if size > 1 {
			p.Text(")")
		}
		rest = rest[size:]
	}
	p.Text(")")
}

// parseSteps reads "step (2, 4)". Without that, each counter has the step 1.
func parseSteps(p *text.Parser, counters int) *ir.ArrayAttr {
	var written inlineMap
	pos := p.Pos()
	if p.Accept("step") {
		written.parseResults(p, "(", ")")
	} else {
		written.results = slices.Repeat([]*affine.Expr{affine.Constant(1)}, counters)
	}
	var steps []ir.Attribute
	for _, step := range written.results {
		if step.Kind() != affine.KindConstant {
			p.FailAt(pos, "the steps must be constants")
		}
		steps = append(steps, ir.NewIntegerAttr(p.Context().I(64), step.Value()))
	}
	return ir.NewArrayAttr(p.Context(), steps...)
}

func printSteps(p *text.Printer, steps []int64) {
	if slices.ContainsFunc(steps, func(step int64) bool { return step != 1 }) {
		p.Text(" step (")
		for i, step := range steps {
			p.Comma(i)
			if step == math.MinInt64 {
				// A step is read as an expression, in which no number is that large.
				p.Int(step + 1)
				p.Text(" - 1")
			} else {
				p.Int(step)
			}
		}
		p.Text(")")
	}
}

// parseReductions reads reduce ("addf", "muli"), if it comes next.
func parseReductions(p *text.Parser) *ir.ArrayAttr {
	if !p.Accept("reduce") {
		return ir.NewArrayAttr(p.Context())
	}
	var reductions []ir.Attribute
	p.Expect("(")
	p.Commas(func() {
		pos, name := p.Pos(), p.Quoted()
		reduction, known := memref.ParseAtomicRMWKind(name)
		if !known {
			p.FailAt(pos, "%q is not a reduction, such as \"addf\" or \"maxs\"", name)
		}
		reductions = append(reductions, ir.NewIntegerAttr(p.Context().I(64), int64(reduction)))
	})
	p.Expect(")")
	return ir.NewArrayAttr(p.Context(), reductions...)
}

func parseParallelOp(p *text.Parser, s *ir.OpState) {
	var counters []text.Argument
	p.List("(", ")", func() { counters = append(counters, parseCounter(p)) })
	p.Expect("=")
	lower, lowerGroups := parseGroups(p, s, "max")
	p.Expect("to")
	upper, upperGroups := parseGroups(p, s, "min")
	s.SetAttr("lowerBoundsMap", lower)
	s.SetAttr("lowerBoundsGroups", lowerGroups)
	s.SetAttr("upperBoundsMap", upper)
	s.SetAttr("upperBoundsGroups", upperGroups)
	s.SetAttr("steps", parseSteps(p, len(counters)))
	s.SetAttr("reductions", parseReductions(p))
	parseResultTypes(p, s)
	parseBody(p, s, counters...)
	p.AttrDict(s)
}

func printParallelOp(p *text.Printer, op ParallelOp) {
	lower, upper := op.bounds()
	p.Text(" (")
	p.Operands(op.InductionVars())
	p.Text(") = ")
	printGroups(p, lower, op.LowerBoundsGroups(), "max")
	p.Text(" to ")
	printGroups(p, upper, op.UpperBoundsGroups(), "min")
	printSteps(p, op.Steps())
	if reductions := op.Reductions(); len(reductions) > 0 {
		p.Text(" reduce (")
		for i, reduction := range reductions {
			p.Comma(i)
			p.Quoted(reduction.String())
		}
		p.Text(")")
		printResultTypes(p, op.Results())
	}
	printBody(p, op.Region())
	p.AttrDict(op.Operation(), op.Operation().Def().Slots...)
}
