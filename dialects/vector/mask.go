// vector.mask writes the op that it holds in line, and is valid only if that op can be masked.

package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

// MaskedOp returns the op that the mask applies to, or nil if the region only yields.
func (o MaskOp) MaskedOp() *ir.Operation { return o.yield().Prev() }

func (o MaskOp) yield() *ir.Operation { return o.MaskRegion().Entry().Last() }

func verifyMaskOpRegions(op MaskOp) error {
	masked := op.MaskedOp()
	if masked == nil {
		return nil
	}
	if masked.Prev() != nil {
		return errors.New("may hold one op at most, beside its terminator")
	}
	maskable, ok := ir.As[MaskableOp](masked)
	if !ok {
		return fmt.Errorf("cannot mask '%s'", masked.Name())
	}
	if !slices.Equal(op.yield().Operands(), masked.Results()) {
		return fmt.Errorf("needs its region to yield the results of '%s', in order", masked.Name())
	}
	if countVectors(masked.Results()) > 1 {
		return errors.New("cannot mask an op that gives several vectors")
	}
	want, known := maskable.MaskType()
	if !known {
		return fmt.Errorf("cannot mask this '%s', since no type of mask suits it", masked.Name())
	}
	if got := op.Mask().Type(); got != want {
		return fmt.Errorf("needs a mask of type %v for '%s', but has %v", want, masked.Name(), got)
	}
	return verifyPassthru(op.Passthru(), masked)
}

func countVectors(values []*ir.Value) (count int) {
	for _, v := range values {
		if _, ok := v.Type().(*ir.VectorType); ok {
			count++
		}
	}
	return count
}

func verifyPassthru(passthru *ir.Value, masked *ir.Operation) error {
	if passthru == nil {
		return nil
	}
	read, ok := AsTransferReadOp(masked)
	if !ok {
		return fmt.Errorf("takes no passthru for '%s'", masked.Name())
	}
	if want := read.Vector().Type(); passthru.Type() != want {
		return fmt.Errorf("needs a passthru of type %v, but has %v", want, passthru.Type())
	}
	return nil
}

func parseMaskOp(p *text.Parser, s *ir.OpState) {
	mask := p.Operand()
	var passthru text.Operand
	hasPassthru := p.Accept(",")
	if hasPassthru {
		passthru = p.Operand()
	}
	body := p.Region()
	ensureYield(p.Context(), body, s.Loc)
	s.Regions = append(s.Regions, body)
	p.AttrDict(s)
	p.Expect(":")
	s.Operands = append(s.Operands, p.Resolve(mask, p.Type()))
	if p.Accept("->") {
		s.Types = p.ResultTypes()
	}
	if !hasPassthru {
		return
	}
	if len(s.Types) == 0 {
		p.FailAt(p.OpPos(), "expected a result, whose type the passthru has")
	}
	s.Operands = append(s.Operands, p.Resolve(passthru, s.Types[0]))
}

// ensureYield ends a region that has no terminator. If it has one op, its results are yielded.
func ensureYield(c *ir.Context, body *ir.Region, loc ir.Location) {
	if body.HasOneBlock() {
		last := body.Entry().Last()
		if last != nil && last.Prev() == nil && !last.Has(ir.Terminator) {
			NewYieldOp(ir.NewBuilder(c).At(ir.After(last)), loc, last.Results()...)
		}
	}
	syntax.EnsureTerminator(c, body, YieldOpName, loc)
}

// printMaskOp puts several result types in parentheses. MLIR does not, and cannot read them back.
func printMaskOp(p *text.Printer, op MaskOp) {
	p.Text(" ")
	p.Operands(op.Operation().Operands())
	p.Text(" ")
	printMaskRegion(p, op)
	p.AttrDict(op.Operation())
	p.Text(" : ")
	p.Type(op.Mask().Type())
	if results := op.Results(); len(results) > 0 {
		p.Text(" -> ")
		p.ResultTypes(ir.TypesOf(results))
	}
}

// printMaskRegion writes the first op alone and without the names of its
// results, unless that would lose something.
func printMaskRegion(p *text.Printer, op MaskOp) {
	first := op.MaskRegion().Entry().First()
	printRest := customPrinter(first)
	if printRest == nil || first != op.yield() && len(op.yield().DiscardableAttrs()) > 0 {
		p.Region(op.MaskRegion(), 0)
		return
	}
	p.Text("{ ")
	p.Text(first.Name())
	printRest(p, first)
	p.Text(" }")
}

// customPrinter returns what writes an op after its name, or nil if it needs the generic form.
func customPrinter(op *ir.Operation) func(*text.Printer, *ir.Operation) {
	kind, ok := op.Def().Extension.(interface {
		OpSyntax() *text.OpSyntax
		NeedsGeneric(*ir.Operation) bool
	})
	if !ok || kind.NeedsGeneric(op) {
		return nil
	}
	return kind.OpSyntax().Print
}
