package formula

// This file takes values apart into words, for kernels, and puts them together again.

import (
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/ir"
)

// packed is the elements of an array, which all have one layout, as a source for each word of that.
type packed struct {
	layout  Value
	sources []kernel.Source
	// words has what the sources read, unless that is kept elsewhere.
	words [][]uint64
}

// zip returns a value like two that differ at most in their words, with what leaf makes of each two of those.
func zip(a, b Value, leaf func(a, b Value) Value) Value {
	switch {
	case a.kind == typed && b.kind == typed && a.asType() == b.asType():
		return typedOf(a.asType(), zip(a.content(), b.content(), leaf))
	case a.kind == typed || b.kind == typed:
		return zip(a.content(), b.content(), leaf)
	case a.isWord() && b.isWord() && haveOneType(a.standIn(), b.standIn()):
		return leaf(a, b)
	case a.kind != b.kind:
	case a.kind == list && len(a.asList()) == len(b.asList()):
		l, values := newList(len(a.asList()))
		for i, item := range a.asList() {
			values[i] = zip(item, b.asList()[i], leaf)
		}
		return l
	case a.kind == pair:
		x, y := a.ref.(*[2]Value), b.ref.(*[2]Value)
		return newPair(zip(x[0], y[0], leaf), zip(x[1], y[1], leaf))
	case a.kind == array && len(a.asCells().shape)+len(b.asCells().shape) == 0:
		return holding(zip(a.asCells().at(0), b.asCells().at(0), leaf))
	case (a.kind == typ || a.kind == text || a.kind == absent) && a == b:
		return a
	}
	panic(untraceable)
}

// haveOneType lets a condition pass for an i1.
func haveOneType(a, b Value) bool {
	switch {
	case a.kind == datum && b.kind == datum:
		return a.ref.(*scalar).t == b.ref.(*scalar).t
	case a.kind == datum:
		return b.kind == boolean && ir.IsI(a.asType(), 1)
	case b.kind == datum:
		return haveOneType(b, a)
	}
	return a.kind == b.kind
}

// holding returns an array of rank 0.
func holding(element Value) Value {
	both := &struct {
		cells
		element [1]Value
	}{element: [1]Value{element}}
	both.values = both.element[:]
	return Value{kind: array, ref: &both.cells}
}

// mapWords returns a value with what leaf makes of each of its words, which are numbered from 0.
func mapWords(v Value, leaf func(i int, word Value) Value) Value {
	i := -1
	return zip(v, v, func(word, _ Value) Value {
		i++
		return leaf(i, word)
	})
}

func (t *Tracer) columns(v Value) (columns []*kernel.Column) {
	mapWords(v, func(_ int, word Value) Value {
		columns = append(columns, t.column(word))
		return word
	})
	return columns
}

// fill is the reverse of columns.
func (t *Tracer) fill(layout Value, columns []*kernel.Column) Value {
	return mapWords(layout, func(i int, word Value) Value { return t.like(word, columns[i]) })
}

func layoutOfElement(v Value) Value {
	return mapWords(v, func(_ int, word Value) Value {
		if word.kind == integer {
			return intValue(0) // without the attribute that it may have come from
		}
		return word.standIn()
	})
}

func packWords(element Value, words [][]uint64) *packed {
	p := &packed{layout: layoutOfElement(element), words: words}
	for _, column := range words {
		p.sources = append(p.sources, kernel.Words(column))
	}
	return p
}

func (p *packed) holdsNumbersOf(t ir.Type) bool {
	return p.layout.kind == datum && p.layout.asType() == t || p.layout.kind == boolean && ir.IsI(t, 1)
}

func (p *packed) at(place int) Value {
	if p.layout.kind == datum {
		return Value{datum, int64(p.words[0][place]), p.layout.ref}
	}
	return mapWords(p.layout, func(i int, word Value) Value {
		word.n = int64(p.words[i][place])
		return word
	})
}

// pack returns an array that has some elements in the form that a kernel reads.
func (f *frame) pack(c *cells) *packed {
	switch {
	case c.packed != nil:
	case c.outside != nil:
		c.packed = &packed{layout: c.outside.Zero()}
		mapWords(c.packed.layout, func(part int, word Value) Value {
			c.packed.sources = append(c.packed.sources, c.outside.Source(part))
			return word
		})
	default:
		var words [][]uint64
		elements := f.flatten(c)
		for place, element := range elements {
			i := 0
			zip(elements[0], element, func(first, word Value) Value {
				if word.kind == traced {
					panic(untraceable)
				}
				if place == 0 {
					words = append(words, make([]uint64, len(elements)))
				}
				words[i][place] = uint64(word.n)
				i++
				return first
			})
		}
		c.packed = packWords(elements[0], words)
	}
	return c.packed
}
