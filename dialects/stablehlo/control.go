// This file has the text of while, and the checks of control flow that look at names.

package stablehlo

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

// parseWhileOp reads "(%x = %start) : types cond {...} do {...}", in which both regions have the arguments.
func parseWhileOp(p *text.Parser, s *ir.OpState) {
	carried := syntax.ParseCarried(p)
	if len(carried.Args) > 0 {
		p.Expect(":")
		s.Types = p.Types()
	}
	s.Operands = carried.Resolve(p, s.Types)
	p.AttrDictWithKeyword(s)
	p.Expect("cond")
	cond := p.Region(carried.Args...)
	p.Expect("do")
	s.Regions = []*ir.Region{cond, p.Region(carried.Args...)}
}

func printWhileOp(p *text.Printer, op WhileOp) {
	operands := op.Operation().Operands()
	syntax.PrintCarried(p, op.Body().Entry().Args(), operands)
	if len(operands) > 0 {
		p.Text(" : ")
		p.Types(ir.TypesOf(operands))
	}
	p.AttrDictWithKeyword(op.Operation())
	p.Newline()
	p.Text("cond ")
	p.Region(op.Cond(), text.OmitEntryArgs)
	p.Text(" do ")
	p.Region(op.Body(), text.OmitEntryArgs)
}

// nameWhileOpArguments gives both regions the same names, which the text has only once.
func nameWhileOpArguments(_ WhileOp, region *ir.Region) []string {
	return slices.Repeat([]string{"iterArg"}, region.Entry().NumArgs())
}

// needsGenericWhileOp reports whether the results or a region's arguments only agree
// with the types of the operands, which are all that the op's own syntax writes.
func needsGenericWhileOp(op WhileOp) bool {
	written := ir.TypesOf(op.Operation().Operands())
	differ := func(values []*ir.Value) bool { return !slices.Equal(ir.TypesOf(values), written) }
	return differ(op.Operation().Results()) || differ(op.Cond().Entry().Args()) || differ(op.Body().Entry().Args())
}

var opNamePattern = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*(\.[a-zA-Z0-9_$]+)+$`)

func isOpName(a ir.Attribute) bool {
	name, ok := a.(*ir.StringAttr)
	return ok && opNamePattern.MatchString(name.Value())
}

// asyncOps may be started without waiting for them.
var asyncOps = []string{
	"all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_permute", "collective_reduce", "reduce_scatter",
	"slice", "dynamic_slice", "dynamic_update_slice",
}

func verifyAsyncStartOp(op AsyncStartOp) error {
	body := op.Body().Entry()
	started := body.First()
	if started == nil || started.Next() != body.Last() {
		return errors.New("needs its region to hold one op, and a return")
	}
	mnemonic, isOurs := strings.CutPrefix(started.Name(), "stablehlo.")
	if !isOurs || !slices.Contains(asyncOps, mnemonic) {
		return fmt.Errorf("can start only a collective or a slicing op, but holds '%s'", started.Name())
	}
	return nil
}
