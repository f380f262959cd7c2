package llvm

// This file holds the syntax of the predicates of icmp and fcmp, which are
// quoted, unlike other enums.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func parsePredicate[P ICmpPredicate | FCmpPredicate](p *text.Parser, named func(string) (P, bool)) ir.Attribute {
	pos, name := p.Pos(), p.Quoted()
	predicate, ok := named(name)
	if !ok {
		p.FailAt(pos, "%q is not a predicate of this comparison", name)
	}
	return ir.NewIntegerAttr(p.Context().I(64), int64(predicate))
}

func parseICmpPredicate(p *text.Parser, predicate *ir.Attribute) {
	*predicate = parsePredicate(p, ParseICmpPredicate)
}

func printICmpPredicate(p *text.Printer, _ *ir.Operation, predicate ir.Attribute) {
	p.Quoted(ICmpPredicate(predicate.(*ir.IntegerAttr).Int64()).String())
}

func parseFCmpPredicate(p *text.Parser, predicate *ir.Attribute) {
	*predicate = parsePredicate(p, ParseFCmpPredicate)
}

func printFCmpPredicate(p *text.Printer, _ *ir.Operation, predicate ir.Attribute) {
	p.Quoted(FCmpPredicate(predicate.(*ir.IntegerAttr).Int64()).String())
}
