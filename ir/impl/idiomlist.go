package impl

// This file reads and writes the idioms that interleave or qualify lists.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func (k *opKind) caseRegions(e *Element) idiom {
	slot, regions := e.Then[0].Ref.Index, &e.Then[1]
	readRegion := k.parseItem(regions)
	return idiom{
		parse: func(s *parseState) {
			var cases []int64
			for s.p.Accept("case") {
				cases = append(cases, s.p.Int64())
				readRegion(s)
			}
			s.op.Slots[slot] = ir.NewDenseArrayAttr(k.ctx.I(64), cases...)
		},
		print: func(p *text.Printer, op *ir.Operation) {
			start, _ := k.regions.span(op, regions.Ref.Index)
			for i, value := range Ints[int64](op.Slot(slot)) {
				p.Newline()
				p.Text("case ")
				p.Int(value)
				p.Text(" ")
				p.Region(op.Region(start+i), text.LabelEmptyBlock) // with its terminator, which MLIR does not imply here
			}
		},
		canWrite: func(op *ir.Operation) bool {
			return len(Ints[int64](op.Slot(slot))) == len(Regions(op, regions.Ref.Index))
		},
	}
}

func selection(e *Element) idiom {
	list, except, all := e.Then[0].Ref.Index, e.Then[1].Ref.Index, e.Then[2].Ref.Index
	return idiom{
		parse: func(s *parseState) {
			var numbers []int64
			number := func() { numbers = append(numbers, s.p.Int64()) }
			switch {
			case s.p.Accept("all"):
				s.op.Slots[all] = ir.NewUnitAttr(s.k.ctx)
			case s.p.Accept("except"):
				s.op.Slots[except] = ir.NewUnitAttr(s.k.ctx)
				s.p.List("(", ")", number)
			case s.p.AtInteger():
				s.p.Commas(number)
			}
			s.op.Slots[list] = ir.NewDenseArrayAttr(s.k.ctx.I(64), numbers...)
		},
		print: func(p *text.Printer, op *ir.Operation) {
			space(p.Writer, e)
			numbers := As[*ir.DenseArrayAttr](op.Slot(list))
			switch {
			case Bool(op.Slot(all)):
				p.Text("all")
			case Bool(op.Slot(except)):
				p.Text("except(")
				p.ArrayElements(numbers)
				p.Text(")")
			default:
				p.ArrayElements(numbers)
			}
		},
		canWrite: func(op *ir.Operation) bool {
			return !Bool(op.Slot(all)) || !Bool(op.Slot(except)) && len(Ints[int64](op.Slot(list))) == 0
		},
	}
}

// namedOperands writes a name bare before a colon, and in quotes before an equals sign, as MLIR's dialects do.
func (k *opKind) namedOperands(e *Element) idiom {
	operands, slot, separator := e.Then[0].Ref, e.Then[1].Ref.Index, e.Then[2].Text
	return idiom{
		parse: func(s *parseState) {
			var names []ir.Attribute
			if s.p.Peek() == text.Keyword || s.p.Peek() == text.String {
				s.p.Commas(func() {
					names = append(names, ir.NewStringAttr(k.ctx, s.p.Name()))
					s.p.Expect(separator)
					s.operands.add(operands.Index, s.p.Operand())
				})
			}
			s.op.Slots[slot] = ir.NewArrayAttr(k.ctx, names...)
		},
		print: func(p *text.Printer, op *ir.Operation) {
			space(p.Writer, e)
			values := k.values(op, operands)
			for i, name := range List(op.Slot(slot), String) {
				p.Comma(i)
				if separator == ":" {
					p.Name(name)
					p.Text(": ")
				} else {
					p.Quoted(name)
					p.Text(" = ")
				}
				p.Operand(values[i])
			}
		},
		canWrite: func(op *ir.Operation) bool {
			names := As[*ir.ArrayAttr](op.Slot(slot)).Elements()
			isTyped := func(name ir.Attribute) bool { return ir.TypeOf(name) != k.none }
			return len(names) == len(k.values(op, operands)) && !slices.ContainsFunc(names, isTyped)
		},
	}
}

// caseCodecs returns, by name, a codec for each attribute that holds an enum by name.
func (k *opKind) caseCodecs() map[string]*codec {
	codecs := map[string]*codec{}
	for _, a := range k.Attrs {
		if enum := EnumOf(k.ctx, a.Codec); enum != nil && enum.Separator == "" && a.Codec.Kind == table.StrippedValue {
			codecs[a.Name] = &codec{Codec: Codec{Kind: table.CaseValue, Name: a.Codec.Name, Enum: enum}}
		}
	}
	return codecs
}

// parseDictOfCases reads an attr-dict in which an enum may be its bare case.
func (k *opKind) parseDictOfCases() parseStep {
	codecs := sync.OnceValue(k.caseCodecs)
	return func(s *parseState) {
		if !s.p.At("{") {
			return
		}
		seen := map[string]bool{}
		s.p.List("{", "}", func() {
			pos, name := s.p.Pos(), s.p.Name()
			if name == "" || seen[name] {
				s.p.FailAt(pos, "the key '%s' is empty, or occurs twice in the dictionary", name)
			}
			seen[name] = true
			var value ir.Attribute
			switch bare := codecs()[name]; {
			case !s.p.Accept("="):
				value = ir.NewUnitAttr(k.ctx)
			case bare != nil && s.p.Peek() != text.AttrName:
				value = bare.read(s.p)
			default:
				value = s.p.Attr()
			}
			s.op.Attrs = append(s.op.Attrs, ir.NamedAttr{Name: name, Value: value})
		})
	}
}

func (k *opKind) printDictOfCases() printStep {
	codecs, omitted := sync.OnceValue(k.caseCodecs), k.omittedFromDict()
	return func(p *text.Printer, op *ir.Operation) {
		shown := slices.DeleteFunc(op.Attrs(), func(a ir.NamedAttr) bool {
			slot := k.slot(a.Name)
			return slices.Contains(omitted, a.Name) || slot >= 0 && !k.attrs.isSet(slot, a.Value)
		})
		if len(shown) == 0 {
			return
		}
		p.Text(" {")
		for i, a := range shown {
			p.Comma(i)
			p.Name(a.Name)
			p.Text(" = ") // even for a unit, as the dialects with such dictionaries need
			if bare := codecs()[a.Name]; bare != nil {
				bare.write(p.Writer, a.Value, false)
			} else {
				p.Attr(a.Value)
			}
		}
		p.Text("}")
	}
}
