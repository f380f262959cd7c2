package llvm

// This file holds the pieces of syntax that functions, globals and calls share.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// acceptCase reads a case of an enum if one comes next, and else returns absent.
func acceptCase[E ~uint32 | ~uint64](p *text.Parser, parse func(string) (E, bool), absent E) E {
	if p.Peek() == text.Keyword {
		if value, ok := parse(p.PeekName()); ok {
			p.Keyword()
			return value
		}
	}
	return absent
}

// acceptFlag sets a unit attribute if its keyword comes next.
func acceptFlag(p *text.Parser, s *ir.OpState, keyword, attr string) {
	if p.Accept(keyword) {
		s.SetAttr(attr, ir.NewUnitAttr(p.Context()))
	}
}

// printKeyword writes a space and a word, unless the word is empty.
func printKeyword(p *text.Printer, word string) {
	if word != "" {
		p.Text(" ")
		p.Text(word)
	}
}

func printFlag(p *text.Printer, set bool, keyword string) {
	if set {
		printKeyword(p, keyword)
	}
}

func printCConv(p *text.Printer, c CConv) { printFlag(p, c != CConvC, c.String()) }

func parseLinkageOrExternal(p *text.Parser, linkage *ir.Attribute) {
	*linkage = NewLinkageAttr(p.Context(), acceptCase(p, ParseLinkage, LinkageExternal))
}

func printLinkageOrExternal(p *text.Printer, _ *ir.Operation, linkage ir.Attribute) {
	p.Text(linkage.(*LinkageAttr).Value().String())
}

func parseLinkageAndVisibility(p *text.Parser, s *ir.OpState) {
	var linkage ir.Attribute
	parseLinkageOrExternal(p, &linkage)
	s.SetAttr("linkage", linkage)
	s.SetAttr("visibility_", ir.NewIntegerAttr(p.Context().I(64), int64(acceptCase(p, ParseVisibility, VisibilityDefault))))
}

func parseUnnamedAddr(p *text.Parser, s *ir.OpState) {
	s.SetAttr("unnamed_addr", ir.NewIntegerAttr(p.Context().I(64), int64(acceptCase(p, ParseUnnamedAddr, UnnamedAddrNone))))
}

func parseComdatClause(p *text.Parser, s *ir.OpState) {
	if p.Accept("comdat") {
		p.Expect("(")
		s.SetAttr("comdat", p.SymbolRef())
		p.Expect(")")
	}
}

func printComdatClause(p *text.Printer, selector *ir.SymbolRefAttr) {
	if selector != nil {
		p.Text(" comdat(")
		p.Attr(selector)
		p.Text(")")
	}
}

// parseOtherAttrs reads a dictionary with read. It refuses the names that s
// has already, and those that the syntax sets later.
func parseOtherAttrs(p *text.Parser, s *ir.OpState, read func(*ir.OpState), later ...string) {
	pos, written := p.Pos(), s.Attrs
	s.Attrs = nil
	read(s)
	for _, attr := range s.Attrs {
		if slices.Contains(later, attr.Name) || slices.ContainsFunc(written, func(a ir.NamedAttr) bool { return a.Name == attr.Name }) {
			p.FailAt(pos, "'%s' comes from the op's own syntax, and cannot be among its attributes", attr.Name)
		}
	}
	s.Attrs = append(written, s.Attrs...)
}

func parseOptionalRegion(p *text.Parser, args ...text.Argument) *ir.Region {
	if !p.At("{") {
		return nil
	}
	return p.Region(args...)
}

func printOptionalRegion(p *text.Printer, r *ir.Region) {
	if r.Entry() != nil {
		p.Text(" ")
		p.Region(r, text.OmitEntryArgs)
	}
}
