package bytecode

// This file stores an op's inherent attributes as the code that ODS generates
// does: the attributes in the order of their names, then the properties in the
// order of the spec, then the segment sizes.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// property is one thing that an op stores.
type property struct {
	name string
	// slot is -1 for the attributes of a module, if the builtin dialect is not registered.
	slot int
	form
}

func layoutOf(ctx *ir.Context, def *ir.OpDef, version uint64) []property {
	op := impl.TableOf(def)
	if op == nil {
		return handwrittenLayout(def)
	}
	var attrs, bare, sizes []property
	for slot, attr := range op.Attrs {
		p := property{attr.Name, slot, requiredForm()}
		switch isSizes := attr.Name == ir.SegmentSizesAttr || attr.Name == table.ResultSizesAttr; {
		case isSizes && version >= bareSegmentSizes:
			p.form = sizesForm(ctx, len(op.Operands))
			if attr.Name == table.ResultSizesAttr {
				p.form = sizesForm(ctx, len(op.Results))
			}
			sizes = append(sizes, p)
		case attr.Property != "":
			p.form = propertyForm(ctx, attr, attr.Property)
			bare = append(bare, p)
		case !isSizes && (attr.Optional || attr.Default != ""):
			p.form = optionalForm()
			fallthrough
		default:
			attrs = append(attrs, p)
		}
	}
	return slices.Concat(sortedByName(attrs), bare, sortedByName(sizes))
}

// handwrittenLayout takes every attribute of an op without a spec to be optional.
func handwrittenLayout(def *ir.OpDef) (layout []property) {
	if def.Name() == ir.ModuleName && len(def.Slots) == 0 {
		return []property{{ir.SymbolNameAttr, -1, optionalForm()}, {"sym_visibility", -1, optionalForm()}}
	}
	for slot, name := range def.Slots {
		layout = append(layout, property{name, slot, optionalForm()})
	}
	return sortedByName(layout)
}

func sortedByName(layout []property) []property {
	slices.SortFunc(layout, func(a, b property) int { return strings.Compare(a.name, b.name) })
	return layout
}

// storedProperties is an entry of the table of properties, which many ops may share.
type storedProperties struct {
	data  string
	start int
}

type decodedProperties struct {
	slots  []ir.Attribute
	attrs  []ir.NamedAttr
	opaque ir.Attribute
}

func (r *reader) indexProperties(d *Decoder) {
	if d == nil || d.left() == 0 {
		return
	}
	r.properties = ReadList(d, func() storedProperties {
		entry := d.part(d.Uint(), "")
		return storedProperties{data: entry.data, start: entry.pos}
	})
	d.expectEnd()
}

// readProperties reads a reference to the table.
func (r *reader) readProperties(reference *Decoder, kind *storedKind) *decodedProperties {
	index := reference.within(reference.Uint(), len(r.properties), "set of properties")
	if kind.last != nil && kind.lastIndex == index {
		return kind.last
	}
	if kind.last == nil {
		kind.last = &decodedProperties{}
		kind.layout, kind.what = layoutOf(r.ctx, kind.def, r.version), "the properties of '"+kind.name+"'"
	}
	stored := &r.properties[index]
	d := &r.propertyDecoder
	*d = Decoder{r, stored.data, stored.start, stored.start, kind.what, ""}
	d.spend(entrySize * d.left())
	kind.lastIndex = index
	d.properties(kind, kind.last)
	if d.left() > 0 {
		d.item = d.pos
		d.Fail("%d bytes are left over; the file may be from another version of the dialect '%s'", d.left(), kind.dialect.Dialect)
	}
	return kind.last
}

func (d *Decoder) properties(kind *storedKind, into *decodedProperties) {
	*into = decodedProperties{slots: append(into.slots[:0], make([]ir.Attribute, len(kind.def.Slots))...)}
	switch {
	case !kind.wasRegistered && kind.def.IsRegistered():
		into.attrs = attrAs[*ir.DictAttr](d, "a dictionary").Entries()
	case !kind.wasRegistered:
		into.opaque = d.Attr()
	case d.ownProperties(kind, into):
	case kind.def.Dialect() == nil && !kind.def.IsRegistered():
		d.Fail("they are in the encoding of the dialect '%s', which is not registered; register it, or have the file written with --emit-bytecode-version=%d",
			kind.dialect.Dialect, properties-1)
	case !kind.def.IsRegistered():
		d.Fail("the dialect '%s' has no such op", kind.dialect.Dialect)
	default:
		for _, p := range kind.layout {
			if d.left() == 0 {
				d.Fail("they end before '%s'; the file may be from another version of the dialect '%s'", p.name, kind.dialect.Dialect)
			}
			value := p.read(d)
			if p.slot >= 0 {
				into.slots[p.slot] = value
			} else if value != nil {
				into.attrs = append(into.attrs, ir.NamedAttr{Name: p.name, Value: value})
			}
		}
	}
}

func (d *Decoder) ownProperties(kind *storedKind, into *decodedProperties) bool {
	if kind.dialect.ReadProperties == nil {
		return false
	}
	start, state := d.pos, ir.OpState{Def: kind.def, Slots: into.slots}
	if !kind.dialect.ReadProperties(d, &state) {
		d.pos = start
		clear(into.slots)
		return false
	}
	if len(state.Slots) > len(kind.def.Slots) {
		d.Fail("the dialect's encoding gives %d slots to an op with %d", len(state.Slots), len(kind.def.Slots))
	}
	into.slots, into.attrs = state.Slots, state.Attrs
	return true
}

// propertyIndex adds an op's properties to the table, if it has any.
func (w *writer) propertyIndex(op *ir.Operation, kind *writtenKind) (index uint64, has bool) {
	e := &w.scratch
	start := e.mark()
	switch {
	case kind.dialect.WriteProperties != nil && op.Def().IsRegistered() && kind.dialect.WriteProperties(e, op):
		return w.addProperties(start), true
	case op.OpaqueProperties() != nil && !op.Def().IsRegistered():
		e.Attr(op.OpaqueProperties())
		return w.addProperties(start), true
	}
	e.truncate(start)
	if len(kind.layout) == 0 || kind.repeats(op) {
		return kind.lastProperties, len(kind.layout) > 0
	}
	for _, p := range kind.layout {
		var value ir.Attribute
		if p.slot >= 0 {
			value = op.Slot(p.slot)
		}
		if !p.write(e, value) {
			e.Fail("its property '%s' cannot hold %v", p.name, value)
		}
	}
	kind.lastProperties = w.addProperties(start)
	return kind.lastProperties, true
}

// repeats reports whether op has the slots of the last op of its kind, and remembers its own.
func (kind *writtenKind) repeats(op *ir.Operation) bool {
	same := kind.lastSlots != nil
	if !same {
		kind.lastSlots = make([]ir.Attribute, len(op.Def().Slots))
	}
	for i, last := range kind.lastSlots {
		if op.Slot(i) != last {
			kind.lastSlots[i], same = op.Slot(i), false
		}
	}
	return same
}

// addProperties moves an entry from the top of the scratch to the table, unless that has it.
func (w *writer) addProperties(start mark) uint64 {
	e := &w.scratch
	entry, isComparable := e.buf[start.bytes:], len(e.splices) == start.splices
	if index, known := w.propertyIndices[string(entry)]; known && isComparable {
		e.truncate(start)
		return index
	}
	if isComparable {
		w.propertyIndices[string(entry)] = w.numProperties
	}
	w.properties.Uint(uint64(e.size() - start.size()))
	w.properties.take(e, start)
	w.numProperties++
	return w.numProperties - 1
}
