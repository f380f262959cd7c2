package text

import (
	"math"
	"strings"

	"github.com/opgen/opgen/ir"
)

// location reads what is inside loc(...).
func (p *Parser) location() ir.Location {
	if p.tok.kind == AttrName {
		pos := p.Pos()
		return p.asLocation(pos, p.Attr())
	}
	p.enter()
	defer p.leave()
	switch {
	case p.tok.kind == String:
		return p.namedLocation(p.Quoted())
	case p.Accept("unknown"):
		return ir.Location{}
	case p.Accept("callsite"):
		p.Expect("(")
		callee := p.location()
		if !p.Accept("at") {
			p.Expected("'at'")
		}
		caller := p.location()
		p.Expect(")")
		return ir.CallSiteLoc(p.ctx, callee, caller)
	case p.Accept("fused"):
		var metadata ir.Attribute
		if p.Accept("<") {
			metadata = p.Attr()
			p.Expect(">")
		}
		var parts []ir.Location
		p.List("[", "]", func() { parts = append(parts, p.location()) })
		return ir.FusedLoc(p.ctx, metadata, parts...)
	}
	p.Expected("a location")
	return ir.Location{}
}

func (p *Parser) asLocation(pos Pos, e ir.Entity) ir.Location {
	loc, ok := e.(*ir.LocationAttr)
	if !ok {
		p.FailAt(pos, "expected a location, found %v", e)
	}
	return loc.Value()
}

// namedLocation reads what follows a string: a position, a child, or nothing.
func (p *Parser) namedLocation(name string) ir.Location {
	if !p.Accept(":") {
		var child ir.Location
		if p.Accept("(") {
			child = p.location()
			p.Expect(")")
		}
		return ir.NameLoc(p.ctx, name, child)
	}
	number := func(what string) int { return int(min(p.unsigned(what, math.MaxUint32), math.MaxInt)) }
	line := number("a line number")
	if !p.Accept(":") {
		return ir.FileLoc(p.ctx, name, line, 0)
	}
	column := number("a column number")
	endLine, endColumn := line, column
	if p.Accept("to") {
		if !p.At(":") {
			endLine = number("a line number")
		}
		p.Expect(":")
		endColumn = number("a column number")
	}
	return ir.RangeLoc(p.ctx, name, line, column, endLine, endColumn)
}

// trailingLoc is the loc(...) after an op or argument. It may name an alias
// that is defined at the end of the file.
type trailingLoc struct {
	loc   ir.Location
	alias token
}

type located interface{ SetLoc(ir.Location) }

type pendingLoc struct {
	target located
	alias  token
}

// trailingLocation reads loc(...) if it comes next, and else returns fallback.
func (p *Parser) trailingLocation(fallback ir.Location) trailingLoc {
	t := trailingLoc{loc: fallback}
	if !p.Accept("loc") {
		return t
	}
	p.Expect("(")
	if _, defined := p.aliases[p.tok.text]; p.tok.kind == AttrName && !defined && !strings.Contains(p.tok.text, ".") {
		t.alias = p.advance()
	} else {
		t.loc = p.location()
	}
	p.Expect(")")
	return t
}

func (p *Parser) applyLocation(target located, t trailingLoc) {
	target.SetLoc(t.loc)
	if t.alias.text != "" {
		p.pendingLocs = append(p.pendingLocs, pendingLoc{target, t.alias})
	}
}

func (p *Parser) resolveLocations() {
	for _, pending := range p.pendingLocs {
		defined, ok := p.aliases[pending.alias.text]
		if !ok {
			p.FailAt(pending.alias.pos, "the location alias '%s' is never defined", pending.alias.text)
		}
		pending.target.SetLoc(p.asLocation(pending.alias.pos, defined.value))
	}
}
