package bytecode

// This file writes the tables of types and attributes. An entry follows those that it refers to.

import (
	"bytes"
	"errors"
	"math"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/filetext"
)

type entityWriter struct {
	attrs, types entityTable
	indices      stackmap.Keys[ir.Entity, uint64]
	names        stackmap.Keys[string, uint64]
	locations    stackmap.Keys[ir.Location, uint64]
	// points remembers some points in files. Most are used once, so a map would
	// cost more than the few bytes of a repeated entry.
	points   [1 << 10]recentPoint
	lastFile recentPoint
	// scratch is a stack of the entries that are being written.
	scratch   Encoder
	builtin   *usedDialect
	fragments filetext.Writer[ir.Writer, ir.Attribute, ir.Resource]

	// distinctAsText keeps a distinct attribute one and the same if text mentions it too.
	distinctAsText, hasCodedDistinct bool
}

// errDistinctInText asks for a new start, with distinctAsText.
var errDistinctInText = errors.New("text mentions a distinct attribute")

type recentPoint struct {
	loc   ir.Location
	index uint64
}

type entityTable struct {
	data  stream
	sizes groups
	count uint64
}

func (w *writer) startEntities(distinctAsText bool) {
	w.scratch.w, w.builtin, w.distinctAsText = w, w.dialect("builtin"), distinctAsText
	w.fragments = ir.NewFileWriter(w.ctx, filetext.Key{})
}

// add moves an entry from the top of the scratch to a table, and returns its index.
func (w *writer) add(table *entityTable, dialect *usedDialect, start mark, isCoded bool) uint64 {
	table.sizes.add(dialect, uint64(w.scratch.size()-start.size())<<1|bit(isCoded))
	table.data.makeRoom()
	table.data.take(&w.scratch, start)
	table.count++
	return table.count - 1
}

func (w *writer) typeIndex(t ir.Type) uint64 { return w.entityIndex(&w.types, t) }

func (w *writer) attrIndex(a ir.Attribute) uint64 {
	switch a := a.(type) {
	case *ir.LocationAttr:
		return w.locationIndex(a.Value())
	case *ir.StringAttr:
		if _, isPlain := a.Type().(*ir.NoneType); isPlain {
			return w.nameIndex(a.Value())
		}
	}
	return w.entityIndex(&w.attrs, a)
}

func (w *writer) entityIndex(table *entityTable, e ir.Entity) uint64 {
	const unfinished = math.MaxUint64
	index, known := w.indices.Lookup(e)
	switch {
	case index == unfinished:
		w.scratch.Fail("%v contains itself, so its dialect must leave it to be stored as text", e)
	case known:
		return index
	case e == nil:
		w.scratch.Fail("a type or attribute is nil")
	}
	w.indices.Set(e, unfinished)
	start, dialect := w.scratch.mark(), w.dialectOf(e)
	isCoded := w.encode(e, dialect)
	if !isCoded {
		w.scratch.truncate(start)
		w.fragment(e)
	}
	index = w.add(table, dialect, start, isCoded)
	w.indices.Set(e, index)
	return index
}

func (w *writer) dialectOf(e ir.Entity) *usedDialect {
	switch e := e.(type) {
	case ir.Parametric:
		return w.dialect(ir.DefOf(e).Dialect)
	case interface{ Dialect() string }:
		return w.dialect(e.Dialect())
	}
	return w.builtin
}

// encode reports false for what is to be stored as text.
func (w *writer) encode(e ir.Entity, dialect *usedDialect) bool {
	t, isType := e.(ir.Type)
	switch {
	case isType && dialect == w.builtin:
		return w.scratch.builtinType(t)
	case isType:
		return dialect.WriteType != nil && dialect.WriteType(&w.scratch, t)
	case dialect == w.builtin:
		return w.scratch.builtinAttr(e.(ir.Attribute))
	}
	return dialect.WriteAttr != nil && dialect.WriteAttr(&w.scratch, e.(ir.Attribute))
}

func (w *writer) fragment(e ir.Entity) {
	out := w.fragments.Writer()
	if t, isType := e.(ir.Type); isType {
		out.Type(t)
	} else {
		out.Attr(e.(ir.Attribute))
	}
	switch overflowed := w.fragments.EndOp(); {
	case overflowed:
		w.scratch.Fail("a type or attribute is too long as text")
	case bytes.IndexByte(out.Bytes(), 0) >= 0:
		w.scratch.Fail("the text of a type or attribute holds a zero byte")
	case w.distinctAsText || !bytes.Contains(out.Bytes(), []byte("distinct[")):
	case w.hasCodedDistinct:
		panic(bailout{errDistinctInText})
	default:
		w.distinctAsText = true
	}
	w.scratch.buf = append(append(w.scratch.buf, out.Bytes()...), 0)
	w.fragments.Truncate(0)
}

// codesDistinct reports whether a distinct attribute is to be encoded, and notes that one has been.
func (w *writer) codesDistinct() bool {
	w.hasCodedDistinct = w.hasCodedDistinct || !w.distinctAsText
	return !w.distinctAsText
}

// nameIndex returns that of a string attribute without a type.
func (w *writer) nameIndex(name string) uint64 {
	index, known := w.names.Lookup(name)
	if !known {
		start := w.scratch.mark()
		w.scratch.Uint(stringCode)
		w.scratch.Text(name)
		index = w.add(&w.attrs, w.builtin, start, true)
		w.names.Set(name, index)
	}
	return index
}

func (w *writer) locationIndex(l ir.Location) uint64 {
	line, column, endLine, endColumn := l.Span()
	if l.Kind() == ir.FileLocation && line == endLine && column == endColumn {
		return w.pointIndex(l, line, column)
	}
	index, known := w.locations.Lookup(l)
	if !known {
		start := w.scratch.mark()
		w.scratch.builtinLocation(l)
		index = w.add(&w.attrs, w.builtin, start, true)
		w.locations.Set(l, index)
	}
	return index
}

func (w *writer) pointIndex(l ir.Location, line, column int) uint64 {
	recent := &w.points[uint(line*37+column)%uint(len(w.points))]
	if recent.loc == l {
		return recent.index
	}
	if file := l.At(0, 0); file != w.lastFile.loc {
		w.lastFile = recentPoint{file, w.nameIndex(l.Name())}
	}
	e := &w.scratch
	start := e.mark()
	e.Uint(filePointCode)
	e.Uint(w.lastFile.index)
	e.count(line)
	e.count(column)
	*recent = recentPoint{l, w.add(&w.attrs, w.builtin, start, true)}
	return recent.index
}
