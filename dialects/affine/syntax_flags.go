package affine

// This file reads and writes the boolean attributes that are spelled as words.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// words is how a boolean is spelled.
type words struct{ ifTrue, ifFalse string }

var (
	intentWords = words{"write", "read"}
	cacheWords  = words{"data", "instr"}
)

func (w words) parse(p *text.Parser) ir.Attribute {
	value := p.At(w.ifTrue)
	if !value && !p.At(w.ifFalse) {
		p.Fail("expected '%s' or '%s'", w.ifTrue, w.ifFalse)
	}
	p.Keyword()
	return ir.NewBoolAttr(p.Context(), value)
}

func (w words) print(p *text.Printer, flag ir.Attribute) {
	if isSet(flag) {
		p.Text(w.ifTrue)
	} else {
		p.Text(w.ifFalse)
	}
}

// isSet reports whether a flag is true or a unit attribute.
func isSet(flag ir.Attribute) bool {
	value, isBool := integer(flag)
	return !isBool || value != 0
}

func parseIntent(p *text.Parser, isWrite *ir.Attribute) { *isWrite = intentWords.parse(p) }

func printIntent(p *text.Printer, _ *ir.Operation, isWrite ir.Attribute) {
	intentWords.print(p, isWrite)
}

func parseCache(p *text.Parser, isData *ir.Attribute) { *isData = cacheWords.parse(p) }

func printCache(p *text.Printer, _ *ir.Operation, isData ir.Attribute) { cacheWords.print(p, isData) }

func parseDisjoint(p *text.Parser, disjoint *ir.Attribute) {
	if p.Accept("disjoint") {
		*disjoint = ir.NewUnitAttr(p.Context())
	}
}

func printDisjoint(p *text.Printer, _ *ir.Operation, disjoint ir.Attribute) {
	words{ifTrue: "disjoint "}.print(p, disjoint)
}

// IsDisjoint reports whether each digit is promised to be within its size.
func (o LinearizeIndexOp) IsDisjoint() bool { return isSet(o.Disjoint()) }
