package llvm

// This file holds the checks of exception handling, and the syntax of llvm.landingpad.

import (
	"errors"
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func verifyInvokeOp(op InvokeOp) error {
	if _, ok := AsLandingpadOp(op.UnwindDest().First()); !ok {
		return errors.New("must unwind to a block that starts with llvm.landingpad")
	}
	return nil
}

// exceptionType returns the type that a landingpad or a resume handles, or nil for any other op.
func exceptionType(op *ir.Operation) ir.Type {
	if pad, ok := AsLandingpadOp(op); ok {
		return pad.ResultType()
	}
	if resume, ok := AsResumeOp(op); ok {
		return resume.Value().Type()
	}
	return nil
}

func isFilter(clause *ir.Value) bool { return isA[*ArrayType](clause.Type()) }

func parseLandingpadOp(p *text.Parser, s *ir.OpState) {
	acceptFlag(p, s, "cleanup", "cleanup")
	for p.Accept("(") {
		if !p.Accept("filter") && !p.Accept("catch") {
			p.Expected("'catch' or 'filter'")
		}
		clause := p.Operand()
		p.Expect(":")
		s.Operands = append(s.Operands, p.Resolve(clause, p.Type()))
		p.Expect(")")
	}
	parseOtherAttrs(p, s, p.AttrDict)
	p.Expect(":")
	s.Types = append(s.Types, p.Type())
}

func printLandingpadOp(p *text.Printer, op LandingpadOp) {
	printFlag(p, op.Cleanup(), "cleanup")
	for _, clause := range op.Clauses() {
		if isFilter(clause) {
			p.Text(" (filter ")
		} else {
			p.Text(" (catch ")
		}
		p.Operand(clause)
		p.Text(" : ")
		p.Type(clause.Type())
		p.Text(")")
	}
	p.AttrDict(op.Operation(), "cleanup")
	p.Text(" : ")
	p.Type(op.ResultType())
}

func verifyLandingpadOp(op LandingpadOp) error {
	if f, ok := enclosingFunc(op); ok {
		if _, has := f.Personality(); !has {
			return errors.New("must be in a function that has a personality")
		}
	}
	if !op.Cleanup() && len(op.Clauses()) == 0 {
		return errors.New("needs a clause, or cleanup")
	}
	for i, clause := range op.Clauses() {
		if !isFilter(clause) && !isCatchable(clause.DefiningOp()) {
			return fmt.Errorf("needs null or the address of a global to catch in clause #%d", i)
		}
	}
	return nil
}

func isCatchable(source *ir.Operation) bool {
	_, null := AsZeroOp(source)
	if _, cast := AsBitcastOp(source); cast && source.NumOperands() == 1 {
		source = source.Operand(0).DefiningOp()
	}
	_, global := AsAddressOfOp(source)
	return null || global
}
