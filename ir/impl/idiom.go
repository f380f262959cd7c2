package impl

// This file reads and writes the idioms for attributes and lists, which would otherwise each need a hook.

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// idiom is a built-in directive, prepared for one kind of op.
type idiom struct {
	parse parseStep
	print printStep
	// canWrite reports whether it has text for an op. It is nil if it has for all.
	canWrite func(*ir.Operation) bool
}

func (k *opKind) idiom(e *Element) idiom {
	switch e.Kind {
	case table.TypedValue:
		return typedValue(e)
	case table.SliceRanges:
		return sliceRanges(e)
	case table.FloatFormat:
		return floatFormat(e)
	case table.Dimensions:
		return k.dimensions(e)
	case table.CommaAfter:
		return k.commaAfter(e)
	case table.KeywordIf:
		return k.keywordIf(e)
	case table.CaseRegions:
		return k.caseRegions(e)
	case table.Selection:
		return selection(e)
	case table.NamedOperands:
		return k.namedOperands(e)
	}
	types := newTypeIdiom(e)
	if types.hasLongForm() {
		return idiom{parse: types.parse, print: types.print}
	}
	return idiom{types.parse, types.print, types.canWrite}
}

func typedValue(e *Element) idiom {
	slot, result := e.Then[0].Ref.Index, e.Then[1].Ref
	return idiom{
		parse: func(s *parseState) {
			pos, value := s.p.Pos(), s.p.Attr()
			t := ir.TypeOf(value)
			if t == nil {
				s.p.FailAt(pos, "expected a value that has a type")
			}
			s.op.Slots[slot] = value
			s.resultTypes.add(result.Index, t)
		},
		print: func(p *text.Printer, op *ir.Operation) {
			space(p.Writer, e)
			p.Attr(op.Slot(slot))
		},
		canWrite: func(op *ir.Operation) bool {
			return ir.TypeOf(op.Slot(slot)) == kindOf(op).values(op, result)[0].Type()
		},
	}
}

func sliceRanges(e *Element) idiom {
	arrays := func(op *ir.Operation) (starts, limits, strides []int64) {
		at := func(i int) []int64 { return Ints[int64](op.Slot(e.Then[i].Ref.Index)) }
		return at(0), at(1), at(2)
	}
	return idiom{
		parse: func(s *parseState) {
			var starts, limits, strides []int64
			s.p.List("[", "]", func() {
				starts = append(starts, s.p.Int64())
				s.p.Expect(":")
				limits = append(limits, s.p.Int64())
				stride := int64(1)
				if s.p.Accept(":") {
					stride = s.p.Int64()
				}
				strides = append(strides, stride)
			})
			for i, values := range [][]int64{starts, limits, strides} {
				s.op.Slots[e.Then[i].Ref.Index] = ir.NewDenseArrayAttr(s.k.ctx.I(64), values...)
			}
		},
		print: func(p *text.Printer, op *ir.Operation) {
			starts, limits, strides := arrays(op)
			space(p.Writer, e)
			p.Text("[")
			for i, start := range starts {
				p.Comma(i)
				p.Int(start)
				p.Text(":")
				p.Int(limits[i])
				if strides[i] != 1 {
					p.Text(":")
					p.Int(strides[i])
				}
			}
			p.Text("]")
		},
		canWrite: func(op *ir.Operation) bool {
			starts, limits, strides := arrays(op)
			return len(starts) == len(limits) && len(starts) == len(strides)
		},
	}
}

// integersOf returns the integer attributes that are a directive's arguments.
func integersOf(op *ir.Operation, e *Element) []int64 {
	values := make([]int64, len(e.Then))
	for i, arg := range e.Then {
		values[i] = Int[int64](op.Slot(arg.Ref.Index))
	}
	return values
}

// setIntegers is the reverse of integersOf.
func (s *parseState) setIntegers(pos text.Pos, e *Element, values []int64) {
	if len(values) != len(e.Then) {
		s.p.FailAt(pos, "expected %s, but there are %d", plural(len(e.Then), "size"), len(values))
	}
	for i, arg := range e.Then {
		scalar := s.k.attrs.codecs[arg.Ref.Index].scalar
		a := ir.NewIntegerAttr(scalar, values[i])
		if Int[int64](a) != values[i] {
			s.p.FailAt(pos, "'%s' is out of range for %v", s.k.FieldName(arg.Ref), scalar)
		}
		s.op.Slots[arg.Ref.Index] = a
	}
}

func isNegative(n int64) bool { return n < 0 }

func floatFormat(e *Element) idiom {
	pattern := regexp.MustCompile(`^e(\d+)m(\d+)$`)
	return idiom{
		parse: func(s *parseState) {
			pos, m := s.p.Pos(), pattern.FindStringSubmatch(s.p.PeekName())
			if m == nil {
				s.p.Expected("the bits of an exponent and a mantissa, such as e8m23")
			}
			s.p.Keyword()
			var bits []int64
			for _, digits := range m[1:] {
				n, err := strconv.ParseInt(digits, 10, 64)
				if err != nil {
					s.p.FailAt(pos, "the integer is out of range")
				}
				bits = append(bits, n)
			}
			s.setIntegers(pos, e, bits)
		},
		print: func(p *text.Printer, op *ir.Operation) {
			bits := integersOf(op, e)
			space(p.Writer, e)
			p.Text("e")
			p.Int(bits[0])
			p.Text("m")
			p.Int(bits[1])
		},
		canWrite: func(op *ir.Operation) bool { return !slices.ContainsFunc(integersOf(op, e), isNegative) },
	}
}

func (k *opKind) dimensions(e *Element) idiom {
	slot := e.Then[0].Ref.Index
	isArray := k.Attrs[slot].Codec.Kind == table.NumbersValue
	sizesOf := func(op *ir.Operation) []int64 {
		if isArray {
			return Ints[int64](op.Slot(slot))
		}
		return integersOf(op, e)
	}
	return idiom{
		parse: func(s *parseState) {
			switch pos := s.p.Pos(); {
			case !isArray:
				s.setIntegers(pos, e, s.p.Sizes())
			case s.p.Accept("["):
				s.p.Expect("]")
				s.op.Slots[slot] = ir.NewDenseArrayAttr[int64](k.ctx.I(64))
			default:
				s.op.Slots[slot] = ir.NewDenseArrayAttr(k.ctx.I(64), s.p.Sizes()...)
			}
		},
		print: func(p *text.Printer, op *ir.Operation) {
			sizes := sizesOf(op)
			space(p.Writer, e)
			if len(sizes) == 0 {
				p.Text("[]")
			}
			for i, size := range sizes {
				if i > 0 {
					p.Text("x")
				}
				p.Dimension(size)
			}
		},
		canWrite: func(op *ir.Operation) bool {
			sizes := sizesOf(op)
			return len(sizes) <= text.MaxDepth && !slices.ContainsFunc(sizes, func(n int64) bool { return n < 0 && (n != ir.Dynamic || !isArray) })
		},
	}
}

func (k *opKind) commaAfter(e *Element) idiom {
	field := e.Then[0].Ref
	return idiom{
		parse: func(s *parseState) {
			for s.p.Peek() == text.ValueName {
				s.operands.add(field.Index, s.p.Operand())
				s.p.Expect(",")
			}
		},
		print: func(p *text.Printer, op *ir.Operation) {
			values := k.values(op, field)
			if len(values) > 0 {
				space(p.Writer, e)
				p.Operands(values)
				p.Text(",")
			}
		},
	}
}

func (k *opKind) keywordIf(e *Element) idiom {
	word, result, implied := e.Then[0].Text, e.Then[1].Ref, lazyType(k.ctx, e.Text)
	return idiom{
		parse: func(s *parseState) {
			if s.p.Accept(word) {
				s.resultTypes.add(result.Index, implied())
			}
		},
		print: func(p *text.Printer, op *ir.Operation) {
			if len(k.values(op, result)) > 0 {
				space(p.Writer, e)
				p.Text(word)
			}
		},
		canWrite: func(op *ir.Operation) bool {
			values := k.values(op, result)
			return len(values) == 0 || values[0].Type() == implied()
		},
	}
}

// useCodecsOf makes the list write each attribute in the way that a format asks for.
func (l *attrList) useCodecsOf(c *ir.Context, format []Element) {
	table.Walk(format, func(e *Element) {
		if e.Codec != nil && e.Kind == table.Variable {
			l.codecs[e.Ref.Index] = newCodec(c, *e.Codec)
		}
	})
}

// readCase reads a CaseValue or a QuotedValue.
func (c *codec) readCase(p *text.Parser, inStruct bool) ir.Attribute {
	ctx, enum := p.Context(), c.Enum
	if c.Kind == table.QuotedValue {
		whole := *enum
		whole.Quoted = true
		enum = &whole
	}
	value := int64(parseEnum(p, enum, inStruct))
	holder := parametricNamed(ctx, c.Name, false)
	if holder == nil {
		return ir.NewIntegerAttr(scalarType(ctx, c.Name), value)
	}
	held := ir.NewIntegerAttr(scalarType(ctx, holder.Params[0].Codec.Name), value)
	return holder.instantiate(ctx, []ir.Attribute{held}).(ir.Attribute)
}

func (c *codec) writeCase(w *ir.Writer, a ir.Attribute) {
	if holder, ok := a.(ir.Parametric); ok {
		a = Param(holder, 0)
	}
	if c.Kind == table.QuotedValue {
		w.Quoted(c.Enum.Format(Int[uint64](a)))
	} else {
		WriteEnum(w, c.Enum, Int[uint64](a))
	}
}

// readSizes reads a SizesValue.
func (c *codec) readSizes(p *text.Parser) ir.Attribute {
	var sizes []int64
	p.List("[", "]", func() { sizes = append(sizes, p.Dimension()) })
	i64 := p.Context().I(64)
	if c.Name != "" {
		return ir.NewDenseArrayAttr(i64, sizes...)
	}
	return ListAttr(p.Context(), sizes, func(size int64) ir.Attribute { return ir.NewIntegerAttr(i64, size) })
}

func (c *codec) writeSizes(w *ir.Writer, a ir.Attribute) {
	var sizes []int64
	if c.Name != "" {
		sizes = Ints[int64](a)
	} else {
		sizes = List(a, Int[int64])
	}
	w.Text("[")
	for i, size := range sizes {
		w.Comma(i)
		w.Dimension(size)
	}
	w.Text("]")
}
