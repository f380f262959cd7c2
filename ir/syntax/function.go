// Package syntax holds the pieces of syntax that several ops share, for use in
// the parse and print hooks of any dialect.
package syntax

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// The attributes of an op with the Function trait, beside those of a symbol.
const (
	FunctionTypeAttr = "function_type"
	ArgAttrsAttr     = "arg_attrs"
	ResultAttrsAttr  = "res_attrs"
)

// Signature is a function's arguments and results as they were written.
type Signature struct {
	Inputs, Results []ir.Type
	// Args has the arguments if they were given names, for Parser.Region.
	Args []text.Argument
	// Variadic says that the arguments ended in "...".
	Variadic bool

	argAttrs, resultAttrs []ir.Attribute
}

// ParseSignature reads "(%a: i32 {attrs}, ...) -> (i32 {attrs})". The names,
// the attributes and the results are optional.
func ParseSignature(p *text.Parser, allowVariadic bool) *Signature {
	s := &Signature{}
	p.List("(", ")", func() {
		named := p.Peek() == text.ValueName
		switch {
		case s.Variadic:
			p.Fail("'...' must come after the last argument")
		case allowVariadic && p.Accept("..."):
			s.Variadic = true
		case len(s.Inputs) > 0 && named != (len(s.Args) > 0):
			p.Fail("either all arguments have names, or none")
		case named:
			arg := p.TypedArgument(true)
			s.Args, s.Inputs = append(s.Args, arg), append(s.Inputs, arg.Type)
			s.argAttrs = append(s.argAttrs, ir.NewDictAttr(p.Context(), arg.Attrs...))
		default:
			s.Inputs, s.argAttrs = append(s.Inputs, p.Type()), appendDict(p, s.argAttrs)
			p.SkipLocation()
		}
	})
	switch {
	case !p.Accept("->"):
	case p.At("("):
		p.List("(", ")", func() { s.Results, s.resultAttrs = append(s.Results, p.Type()), appendDict(p, s.resultAttrs) })
	default:
		s.Results = []ir.Type{p.Type()}
	}
	return s
}

func appendDict(p *text.Parser, dicts []ir.Attribute) []ir.Attribute {
	return append(dicts, ir.NewDictAttr(p.Context(), p.AppendDict(nil)...))
}

// SetAttrs gives the op arg_attrs and res_attrs, where any were written.
func (s *Signature) SetAttrs(op *ir.OpState) {
	for name, dicts := range map[string][]ir.Attribute{ArgAttrsAttr: s.argAttrs, ResultAttrsAttr: s.resultAttrs} {
		if slices.ContainsFunc(dicts, func(a ir.Attribute) bool { return len(a.(*ir.DictAttr).Entries()) > 0 }) {
			op.SetAttr(name, ir.NewArrayAttr(dicts[0].Context(), dicts...))
		}
	}
}

// ParseBody reads a function's body if it has one, and adds its region to the op.
func (s *Signature) ParseBody(p *text.Parser, op *ir.OpState) {
	var body *ir.Region
	if pos := p.Pos(); p.At("{") {
		body = p.Region(s.Args...)
		if body.Entry() == nil {
			p.FailAt(pos, "a function's body cannot be empty; leave out the braces to declare the function")
		}
	}
	op.Regions = append(op.Regions, body)
}

// dictAt returns entry i of an op's list of dictionaries.
func dictAt(op *ir.Operation, name string, i int) []ir.NamedAttr {
	if list, _ := op.Attr(name).(*ir.ArrayAttr); i < len(list.Elements()) {
		dict, _ := list.Elements()[i].(*ir.DictAttr)
		return dict.Entries()
	}
	return nil
}

func printTypeWithAttrs(p *text.Printer, t ir.Type, attrs []ir.NamedAttr) {
	p.Type(t)
	if len(attrs) > 0 {
		p.Text(" ")
		p.Dict(attrs)
	}
}

// PrintSignature writes what ParseSignature reads, with the attributes of op.
// The arguments are named after those of entry, unless that is nil.
func PrintSignature(p *text.Printer, op *ir.Operation, entry *ir.Block, inputs, results []ir.Type, variadic bool) {
	p.Text("(")
	for i, t := range inputs {
		p.Comma(i)
		if entry != nil {
			p.Argument(entry.Arg(i), dictAt(op, ArgAttrsAttr, i))
		} else {
			printTypeWithAttrs(p, t, dictAt(op, ArgAttrsAttr, i))
		}
	}
	if variadic {
		p.Comma(len(inputs))
		p.Text("...")
	}
	p.Text(")")
	if len(results) == 0 {
		return
	}
	p.Text(" -> ")
	if len(results) == 1 && len(dictAt(op, ResultAttrsAttr, 0)) == 0 {
		p.ResultTypes(results)
		return
	}
	p.Text("(")
	for i, t := range results {
		p.Comma(i)
		printTypeWithAttrs(p, t, dictAt(op, ResultAttrsAttr, i))
	}
	p.Text(")")
}

// ParseFunction reads all that follows the name of an op like func.func.
func ParseFunction(p *text.Parser, op *ir.OpState) {
	c := p.Context()
	if p.At("public") || p.At("private") || p.At("nested") {
		op.SetAttr(ir.SymbolVisibilityAttr, ir.NewStringAttr(c, p.Keyword()))
	}
	op.SetAttr(ir.SymbolNameAttr, ir.NewStringAttr(c, p.Symbol()))
	s := ParseSignature(p, false)
	op.SetAttr(FunctionTypeAttr, ir.NewTypeAttr(ir.NewFunctionType(c, s.Inputs, s.Results)))
	s.SetAttrs(op)
	pos, written := p.Pos(), len(op.Attrs)
	p.AttrDictWithKeyword(op)
	for _, attr := range op.Attrs[written:] {
		if attr.Name == ir.SymbolNameAttr || attr.Name == ir.SymbolVisibilityAttr || attr.Name == FunctionTypeAttr {
			p.FailAt(pos, "'%s' comes from the function's own syntax, and cannot be among its attributes", attr.Name)
		}
	}
	s.ParseBody(p, op)
}

// PrintFunction writes what ParseFunction reads.
func PrintFunction(p *text.Printer, op *ir.Operation) {
	if op.Attr(ir.SymbolVisibilityAttr) != nil {
		p.Text(" " + op.SymbolVisibility())
	}
	name, _ := op.SymbolName()
	p.Text(" ")
	p.Symbol(name)
	t, body := op.Attr(FunctionTypeAttr).(*ir.TypeAttr).Value().(ir.Signature), op.Region(0)
	PrintSignature(p, op, body.Entry(), t.Inputs(), t.Results(), false)
	p.AttrDictWithKeyword(op, ir.SymbolNameAttr, ir.SymbolVisibilityAttr, FunctionTypeAttr, ArgAttrsAttr, ResultAttrsAttr)
	if body.Entry() != nil {
		p.Text(" ")
		p.Region(body, text.OmitEntryArgs)
	}
}
