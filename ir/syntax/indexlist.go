package syntax

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// IndexList is a list that mixes numbers and values, such as [4, %n, [8]].
type IndexList struct {
	// Static has each number, and ir.Dynamic in the place of each value.
	Static []int64
	// Scalable says which items are in square brackets of their own.
	Scalable []bool
	Dynamic  []text.Operand
	// Types has the type of each value, if those are written.
	Types []ir.Type
}

// ParseIndexList reads a list in the given brackets. If typed is set, each
// value is followed by its type.
func ParseIndexList(p *text.Parser, open, end string, typed bool) IndexList {
	var l IndexList
	p.List(open, end, func() {
		scalable := p.Accept("[")
		l.Scalable = append(l.Scalable, scalable)
		if p.Peek() != text.ValueName {
			l.Static = append(l.Static, p.Int64())
		} else {
			l.Static, l.Dynamic = append(l.Static, ir.Dynamic), append(l.Dynamic, p.Operand())
			if typed {
				p.Expect(":")
				l.Types = append(l.Types, p.Type())
			}
		}
		if scalable {
			p.Expect("]")
		}
	})
	return l
}

// PrintIndexList writes what ParseIndexList reads. scalable may be nil.
func PrintIndexList(p *text.Printer, open, end string, dynamic []*ir.Value, static []int64, scalable []bool, typed bool) {
	p.Text(open)
	for i, index := range static {
		bracketed := i < len(scalable) && scalable[i]
		p.Comma(i)
		if bracketed {
			p.Text("[")
		}
		if index != ir.Dynamic || len(dynamic) == 0 {
			p.Int(index)
		} else {
			p.Operand(dynamic[0])
			if typed {
				p.Text(" : ")
				p.Type(dynamic[0].Type())
			}
			dynamic = dynamic[1:]
		}
		if bracketed {
			p.Text("]")
		}
	}
	p.Text(end)
}
