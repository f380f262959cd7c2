package scf

// This file reads and writes the ops whose regions take named arguments, which a format cannot say.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

// parseResults reads "-> types", if it comes next.
func parseResults(p *text.Parser, s *ir.OpState) {
	if p.Accept("->") {
		s.Types = p.ResultTypes()
	}
}

// printResults writes an op's result types, if any, with parentheses only where needed.
func printResults(p *text.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.Text(" -> ")
		p.ResultTypes(ir.TypesOf(op.Results()))
	}
}

// printResultList is printResults with parentheses even around one type.
func printResultList(p *text.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.Text(" -> (")
		p.Types(ir.TypesOf(op.Results()))
		p.Text(")")
	}
}

// parseBody reads a region whose terminator may be left out, and adds it to the op.
func parseBody(p *text.Parser, s *ir.OpState, terminator string, args ...text.Argument) *ir.Region {
	body := p.Region(args...)
	syntax.EnsureTerminator(p.Context(), body, terminator, s.Loc)
	s.Regions = append(s.Regions, body)
	return body
}

// printBody writes what parseBody reads. Unlike MLIR it keeps a terminator that has attributes.
func printBody(p *text.Printer, body *ir.Region) {
	style, last := text.OmitEntryArgs, body.Entry().Last()
	if body.Parent().NumResults() == 0 && len(last.DiscardableAttrs()) == 0 && (last.NumRegions() == 0 || isEmpty(last.Region(0).Entry())) {
		style |= text.OmitTerminator
	}
	p.Text(" ")
	p.Region(body, style)
}

func isEmpty(b *ir.Block) bool { return b.First() == nil && b.NumArgs() == 0 }

func parseForOp(p *text.Parser, s *ir.OpState) {
	if p.Accept("unsigned") {
		s.SetAttr("unsignedCmp", ir.NewUnitAttr(p.Context()))
	}
	counter := p.Argument()
	var bounds [3]text.Operand
	for i, keyword := range [...]string{"=", "to", "step"} {
		p.Expect(keyword)
		bounds[i] = p.Operand()
	}
	var carried syntax.Carried
	if p.Accept("iter_args") {
		carried = syntax.ParseCarried(p)
		p.Expect("->")
		s.Types = p.ResultTypes()
	}
	counter.Type = p.Context().Index()
	if p.Accept(":") {
		counter.Type = p.Type()
	}
	for _, bound := range bounds {
		s.Operands = append(s.Operands, p.Resolve(bound, counter.Type))
	}
	s.Operands = append(s.Operands, carried.Resolve(p, s.Types)...)
	parseBody(p, s, YieldOpName, append([]text.Argument{counter}, carried.Args...)...)
	p.AttrDict(s)
}

func printForOp(p *text.Printer, op ForOp) {
	if op.UnsignedCmp() {
		p.Text(" unsigned")
	}
	p.Text(" ")
	p.Operand(op.InductionVar())
	for i, keyword := range [...]string{" = ", " to ", " step "} {
		p.Text(keyword)
		p.Operand(op.Operation().Operand(i))
	}
	if inits := op.InitArgs(); len(inits) > 0 {
		p.Text(" iter_args")
		syntax.PrintCarried(p, op.IterArgs(), inits)
		printResultList(p, op.Operation())
	}
	if t := op.Step().Type(); t != t.Context().Index() {
		p.Text("  : ")
		p.Type(t)
	}
	printBody(p, op.Region())
	p.AttrDict(op.Operation(), "unsignedCmp")
}

func parseIfOp(p *text.Parser, s *ir.OpState) {
	s.Operands = append(s.Operands, p.Resolve(p.Operand(), p.Context().I(1)))
	parseResults(p, s)
	parseBody(p, s, YieldOpName)
	if p.Accept("else") {
		parseBody(p, s, YieldOpName)
	} else {
		s.Regions = append(s.Regions, nil)
	}
	p.AttrDict(s)
}

func printIfOp(p *text.Printer, op IfOp) {
	p.Text(" ")
	p.Operand(op.Condition())
	printResultList(p, op.Operation())
	printBody(p, op.ThenRegion())
	if op.ElseRegion().Entry() != nil {
		p.Text(" else")
		printBody(p, op.ElseRegion())
	}
	p.AttrDict(op.Operation())
}

func parseWhileOp(p *text.Parser, s *ir.OpState) {
	var carried syntax.Carried
	if p.At("(") {
		carried = syntax.ParseCarried(p)
	}
	p.Expect(":")
	signature := p.FunctionType()
	s.Operands, s.Types = carried.Resolve(p, signature.Inputs()), append(s.Types, signature.Results()...)
	before := p.Region(carried.Args...)
	p.Expect("do")
	s.Regions = append(s.Regions, before, p.Region())
	p.AttrDictWithKeyword(s)
}

func printWhileOp(p *text.Printer, op WhileOp) {
	if inits := op.Inits(); len(inits) > 0 {
		p.Text(" ")
		syntax.PrintCarried(p, op.Before().Entry().Args(), inits)
	}
	p.Text(" : ")
	p.OpType(op.Operation())
	p.Text(" ")
	p.Region(op.Before(), text.OmitEntryArgs)
	p.Text(" do ")
	p.Region(op.After(), 0)
	p.AttrDictWithKeyword(op.Operation())
}

func parseExecuteRegionOp(p *text.Parser, s *ir.OpState) {
	parseResults(p, s)
	if p.Accept("no_inline") {
		s.SetAttr("no_inline", ir.NewUnitAttr(p.Context()))
	}
	s.Regions = append(s.Regions, p.Region())
	p.AttrDict(s)
}

func printExecuteRegionOp(p *text.Printer, op ExecuteRegionOp) {
	printResults(p, op.Operation())
	if op.NoInline() {
		p.Text(" no_inline")
	}
	p.Text(" ")
	p.Region(op.Region(), 0)
	p.AttrDict(op.Operation(), "no_inline")
}

func parseCases(p *text.Parser, cases *ir.Attribute, regions *[]*ir.Region) {
	var values []int64
	for p.Accept("case") {
		value, body := p.Int64(), p.Region()
		// Only the default region may leave out its terminator.
		if body.Entry() == nil || !endsInYield(body.Entry()) {
			p.FailAt(p.OpPos(), "the region of case %d must end in '%s'", value, YieldOpName)
		}
		values, *regions = append(values, value), append(*regions, body)
	}
	*cases = ir.NewDenseArrayAttr(p.Context().I(64), values...)
}

func printCases(p *text.Printer, _ *ir.Operation, cases ir.Attribute, regions []*ir.Region) {
	for i, value := range cases.(*ir.DenseArrayAttr).Int64s() {
		p.Newline()
		p.Text("case ")
		p.Int(value)
		p.Text(" ")
		p.Region(regions[i], 0)
	}
}

// parseCounters reads "(%i, %j)".
func parseCounters(p *text.Parser) (counters []text.Argument) {
	p.List("(", ")", func() {
		counter := p.Argument()
		counter.Type = p.Context().Index()
		counters = append(counters, counter)
	})
	return counters
}

func resolveIndices(p *text.Parser, operands []text.Operand) []*ir.Value {
	return p.AppendResolved(nil, operands, slices.Repeat([]ir.Type{p.Context().Index()}, len(operands)))
}

// printList writes a prefix, then values in parentheses.
func printList(p *text.Printer, prefix string, values []*ir.Value) {
	p.Text(prefix)
	p.Text("(")
	p.Operands(values)
	p.Text(")")
}

func parseParallelOp(p *text.Parser, s *ir.OpState) {
	counters := parseCounters(p)
	var fields [][]*ir.Value
	for _, keyword := range [...]string{"=", "to", "step"} {
		p.Expect(keyword)
		pos, operands := p.Pos(), p.OperandList("(", ")")
		if len(operands) != len(counters) {
			p.FailAt(pos, "expected a value for each counter, but found %d for %d", len(operands), len(counters))
		}
		fields = append(fields, resolveIndices(p, operands))
	}
	var inits []text.Operand
	if p.Accept("init") {
		inits = p.OperandList("(", ")")
	}
	parseResults(p, s)
	s.SetOperands(append(fields, p.AppendResolved(nil, inits, s.Types))...)
	parseBody(p, s, ReduceOpName, counters...)
	p.AttrDict(s)
}

func printParallelOp(p *text.Printer, op ParallelOp) {
	printList(p, " ", op.InductionVars())
	printList(p, " = ", op.LowerBound())
	printList(p, " to ", op.UpperBound())
	printList(p, " step ", op.Step())
	if inits := op.InitVals(); len(inits) > 0 {
		printList(p, " init ", inits)
	}
	printResults(p, op.Operation())
	p.Text(" ")
	p.Region(op.Region(), text.OmitEntryArgs)
	p.AttrDict(op.Operation(), ir.SegmentSizesAttr)
}

// parseReductions tells a region from the op's attributes, which MLIR cannot:
// without operands, braces are a region only if they start with a label.
func parseReductions(p *text.Parser, operands []text.Operand, regions *[]*ir.Region) {
	start := p.Pos()
	if !p.Accept("{") {
		return
	}
	isRegion := len(operands) > 0 || p.Peek() == text.BlockName
	p.Rewind(start)
	if isRegion {
		p.Commas(func() { *regions = append(*regions, p.Region()) })
	}
}

func printReductions(p *text.Printer, _ *ir.Operation, _ []*ir.Value, regions []*ir.Region) {
	for i, r := range regions {
		p.Comma(i)
		p.Region(r, 0)
	}
}

func parseForallOp(p *text.Parser, s *ir.OpState) {
	counters := parseCounters(p)
	list := func(keyword string) syntax.IndexList {
		p.Expect(keyword)
		pos, l := p.Pos(), syntax.ParseIndexList(p, "(", ")", false)
		if slices.Contains(l.Scalable, true) {
			p.FailAt(pos, "the bounds and steps of a loop cannot be scalable")
		}
		return l
	}
	var lower, upper, step syntax.IndexList
	if p.At("in") {
		lower.Static, upper, step.Static = make([]int64, len(counters)), list("in"), slices.Repeat([]int64{1}, len(counters))
	} else {
		lower, upper, step = list("="), list("to"), list("step")
	}
	var shared syntax.Carried
	if p.Accept("shared_outs") {
		shared = syntax.ParseCarried(p)
		parseResults(p, s)
	}
	s.SetOperands(resolveIndices(p, lower.Dynamic), resolveIndices(p, upper.Dynamic), resolveIndices(p, step.Dynamic), shared.Resolve(p, s.Types))
	i64 := p.Context().I(64)
	s.SetAttr("staticLowerBound", ir.NewDenseArrayAttr(i64, lower.Static...))
	s.SetAttr("staticUpperBound", ir.NewDenseArrayAttr(i64, upper.Static...))
	s.SetAttr("staticStep", ir.NewDenseArrayAttr(i64, step.Static...))

	// The implicit terminator has a region of its own, so EnsureTerminator cannot make it.
	body := p.Region(append(counters, shared.Args...)...)
	if body.Entry() == nil {
		body.Append(ir.NewBlock())
	}
	if last := body.Entry().Last(); last == nil || !last.Has(ir.Terminator) {
		NewInParallelOp(ir.NewBuilder(p.Context()).At(ir.AtEnd(body.Entry())), s.Loc).Region().Append(ir.NewBlock())
	}
	s.Regions = append(s.Regions, body)
	p.AttrDict(s)
}

func printForallOp(p *text.Printer, op ForallOp) {
	list := func(keyword string, dynamic []*ir.Value, static []int64) {
		p.Text(keyword)
		syntax.PrintIndexList(p, "(", ")", dynamic, static, nil, false)
	}
	printList(p, " ", op.InductionVars())
	// MLIR also takes the short form for operands that are such constants, and so loses them.
	if allAre(0, op.StaticLowerBound()) && allAre(1, op.StaticStep()) {
		list(" in ", op.DynamicUpperBound(), op.StaticUpperBound())
	} else {
		list(" = ", op.DynamicLowerBound(), op.StaticLowerBound())
		list(" to ", op.DynamicUpperBound(), op.StaticUpperBound())
		list(" step ", op.DynamicStep(), op.StaticStep())
	}
	if outputs := op.Outputs(); len(outputs) > 0 {
		p.Text(" shared_outs")
		syntax.PrintCarried(p, op.SharedOuts(), outputs)
		printResultList(p, op.Operation())
	}
	printBody(p, op.Region())
	p.AttrDict(op.Operation(), ir.SegmentSizesAttr, "staticLowerBound", "staticUpperBound", "staticStep")
}

func allAre(want int64, static []int64) bool {
	return !slices.ContainsFunc(static, func(n int64) bool { return n != want })
}

func parseInParallelOp(p *text.Parser, s *ir.OpState) {
	body := p.Region()
	if body.Entry() == nil {
		body.Append(ir.NewBlock())
	}
	s.Regions = append(s.Regions, body)
	p.AttrDict(s)
}

func printInParallelOp(p *text.Printer, op InParallelOp) {
	p.Text(" ")
	p.Region(op.Region(), 0)
	p.AttrDict(op.Operation())
}

func endsInYield(b *ir.Block) bool {
	_, yields := AsYieldOp(b.Last())
	return yields
}
