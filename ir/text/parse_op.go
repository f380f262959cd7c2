package text

// This file reads an op, in its own syntax or the generic one.

import (
	"math"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// OpSyntax is how one kind of op is read and written. An ir.OpDef's Extension
// offers it through a method OpSyntax() *OpSyntax. Any field may be zero.
type OpSyntax struct {
	// Parse reads what follows the op's name into the state.
	Parse func(*Parser, *ir.OpState)
	// Print writes what follows the op's name. The op has been verified.
	Print func(*Printer, *ir.Operation)
	// ResultNames suggests a name for each result. A result with an empty
	// name shares the one before it.
	ResultNames func(*ir.Operation) []string
	// ArgumentNames names the arguments of a region's entry block. Since the
	// op's text may rely on these, they win over the values' own names.
	ArgumentNames func(*ir.Operation, *ir.Region) []string
	// DefaultDialect is the prefix that ops in the op's regions leave out.
	DefaultDialect string
}

var noSyntax OpSyntax

func syntaxOf(def *ir.OpDef) *OpSyntax {
	if source, ok := def.Extension.(interface{ OpSyntax() *OpSyntax }); ok {
		return source.OpSyntax()
	}
	return &noSyntax
}

// opFrame is the reusable working space for the op at one level of nesting.
type opFrame struct {
	state    ir.OpState
	pos      Pos
	names    []resultName
	operands []Operand
	// types and attrs back those of the state, since a hook may leave an interned type's or dictionary's own slice there.
	types [8]ir.Type
	attrs [16]ir.NamedAttr
}

type resultName struct {
	token
	count int
}

// OpPos returns the place of the name of the op being read.
func (p *Parser) OpPos() Pos { return p.frames[len(p.frames)-1].pos }

func (p *Parser) pushFrame() *opFrame {
	p.frames = slices.Grow(p.frames, 1)[:len(p.frames)+1]
	top := &p.frames[len(p.frames)-1]
	if *top == nil {
		*top = &opFrame{}
	}
	f, s := *top, &(*top).state
	f.names = f.names[:0]
	s.Operands, s.Types, s.Slots, s.Attrs = s.Operands[:0], f.types[:0], s.Slots[:0], f.attrs[:0]
	s.Successors, s.Regions = s.Successors[:0], s.Regions[:0]
	return f
}

func (p *Parser) operation(block *ir.Block) {
	f := p.pushFrame()
	named := p.resultNames(f)
	f.pos = p.Pos()
	f.state.Loc = p.Loc(f.pos)
	var op *ir.Operation
	if p.tok.kind == String {
		op = p.genericOp(f)
	} else {
		op = p.customOp(f)
	}
	if p.At("loc") {
		p.applyLocation(op, p.trailingLocation(op.Loc()))
	}
	op.MoveTo(ir.AtEnd(block))
	if len(f.names) > 0 && named != int64(op.NumResults()) {
		p.FailAt(f.names[0].pos, "the op has %d results, but %d are named", op.NumResults(), named)
	}
	next := 0
	for _, name := range f.names {
		p.define(name.text, name.pos, valueGroup{op.Result(next), name.count})
		next += name.count
	}
	p.frames = p.frames[:len(p.frames)-1]
}

// resultNames reads "%a, %b:2 =" if it comes next, and returns how many results it names.
func (p *Parser) resultNames(f *opFrame) (total int64) {
	if p.tok.kind != ValueName {
		return 0
	}
	p.Commas(func() {
		name := resultName{p.take(ValueName, "a name for a result"), 1}
		if p.Accept(":") {
			name.count = int(p.unsigned("a number of results", math.MaxInt32))
			if name.count == 0 {
				p.FailAt(name.pos, "a name must stand for at least one result")
			}
		}
		f.names, total = append(f.names, name), total+int64(name.count)
	})
	p.Expect("=")
	return total
}

func (p *Parser) opDef(name string) *ir.OpDef {
	def := p.opDefs.find(name)
	if def == nil {
		def = p.ctx.OpDef(name)
		p.opDefs.add(name, def)
	}
	return def
}

func (p *Parser) customOp(f *opFrame) *ir.Operation {
	name := p.take(Keyword, "an operation").text
	if p.defaultDialect != "" && !strings.Contains(name, ".") {
		name = p.defaultDialect + "." + name
	}
	f.state.Def = p.opDef(name)
	syntax := syntaxOf(f.state.Def)
	switch dialect, _, dotted := strings.Cut(name, "."); {
	case syntax.Parse != nil:
	case f.state.Def.IsRegistered():
		p.FailAt(f.pos, "'%s' has no custom syntax; write it in generic form, with its name in quotes", name)
	case dotted && f.state.Def.Dialect() == nil:
		p.FailAt(f.pos, "cannot read '%s', because its dialect '%s' is not registered", name, dialect)
	default:
		p.FailAt(f.pos, "unknown op '%s'", name)
	}
	outer := p.defaultDialect
	p.defaultDialect = syntax.DefaultDialect
	syntax.Parse(p, &f.state)
	p.defaultDialect = outer
	return ir.NewOperation(&f.state)
}

func (p *Parser) genericOp(f *opFrame) *ir.Operation {
	s, name := &f.state, p.Quoted()
	if name == "" || strings.Contains(name, "\x00") {
		p.FailAt(f.pos, "an op's name cannot be empty or hold a zero byte")
	}
	s.Def = p.opDef(name)
	p.Expect("(")
	f.operands = p.AppendOperands(f.operands[:0])
	p.Expect(")")
	if p.Accept("[") {
		p.Commas(func() { s.Successors = append(s.Successors, p.Successor()) })
		p.Expect("]")
	}
	var opaqueProperties ir.Attribute
	if p.At("<") && s.Def.IsRegistered() {
		p.Properties(s)
	} else if p.Accept("<") {
		opaqueProperties = p.Attr()
		p.Expect(">")
	}
	if p.Accept("(") {
		p.Commas(func() { s.Regions = append(s.Regions, p.Region()) })
		p.Expect(")")
	}
	if properties := len(s.Attrs); p.At("{") {
		s.Attrs = p.AppendDict(s.Attrs)
		renameOldSizes(s.Def, s.Attrs[properties:])
		if properties > 0 { // of two entries with one name, the property wins by coming last
			s.Attrs = append(s.Attrs[properties:], s.Attrs[:properties]...)
		}
	}
	p.Expect(":")
	pos, signature := p.Pos(), p.FunctionType()
	if len(f.operands) != len(signature.Inputs()) {
		p.FailAt(pos, "there are %d operands, but %d types for them", len(f.operands), len(signature.Inputs()))
	}
	s.Operands = p.AppendResolved(s.Operands, f.operands, signature.Inputs())
	s.Types = append(s.Types, signature.Results()...)
	op := ir.NewOperation(s)
	if opaqueProperties != nil {
		op.SetOpaqueProperties(opaqueProperties)
	}
	return op
}

// Properties reads <{name = value, ...}> into the op's inherent attributes.
// Like MLIR, it drops names that the op does not have.
func (p *Parser) Properties(s *ir.OpState) {
	p.Expect("<")
	start := len(s.Attrs)
	if pos := p.Pos(); p.At("{") {
		s.Attrs = p.AppendDict(s.Attrs)
	} else if dict, ok := p.Attr().(*ir.DictAttr); ok {
		s.Attrs = append(s.Attrs, dict.Entries()...)
	} else {
		p.FailAt(pos, "the properties of '%s' must be a dictionary", s.Def.Name())
	}
	p.Expect(">")
	renameOldSizes(s.Def, s.Attrs[start:])
	kept := slices.DeleteFunc(s.Attrs[start:], func(a ir.NamedAttr) bool { return !slices.Contains(s.Def.Slots, a.Name) })
	s.Attrs = s.Attrs[:start+len(kept)]
}

// renameOldSizes accepts the names that segment sizes had in older versions of MLIR, as it still does.
func renameOldSizes(def *ir.OpDef, attrs []ir.NamedAttr) {
	for i, attr := range attrs {
		if part, old := strings.CutSuffix(attr.Name, "_segment_sizes"); old && (part == "operand" || part == "result") {
			if name := part + "SegmentSizes"; slices.Contains(def.Slots, name) {
				attrs[i].Name = name
			}
		}
	}
}

// AttrDict reads {name = value, ...} into the op's attributes, if it comes
// next. It refuses a name that the op's syntax has already set.
func (p *Parser) AttrDict(s *ir.OpState) {
	pos, earlier := p.Pos(), len(s.Attrs)
	s.Attrs = p.AppendDict(s.Attrs)
	for _, attr := range s.Attrs[earlier:] {
		if slices.ContainsFunc(s.Attrs[:earlier], func(a ir.NamedAttr) bool { return a.Name == attr.Name }) {
			p.FailAt(pos, "the attribute '%s' is given twice", attr.Name)
		}
	}
}

// AttrDictWithKeyword is AttrDict for a dictionary after the word "attributes".
func (p *Parser) AttrDictWithKeyword(s *ir.OpState) {
	if p.Accept("attributes") {
		if !p.At("{") {
			p.Expected("'{'")
		}
		p.AttrDict(s)
	}
}
