package bytecode

// This file reads the table of types and attributes. An entry is decoded when it is first needed.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// maxDepth is the limit on text, with room for the few levels that text does not count.
const maxDepth = text.MaxDepth + 4

type entityReader struct {
	// entityData is the file up to the end of the entries.
	entityData string
	// entries has the attributes, then the types, then one that marks the end.
	entries  []storedEntity
	numAttrs int
	// builtinEncoding is that of the entries in the builtin dialect's own encoding.
	builtinEncoding uint32
	decoded         []decoded
	readFragment    func(src string, isType bool) (ir.Entity, int, error)
	// pending counts the entries that are being decoded, and tallest is the height of the innermost so far.
	pending, tallest int
	// decoders has one to reuse for each pending entry.
	decoders []*Decoder
}

// storedEntity is small, because most files have a location for each op.
type storedEntity struct {
	start int
	// encoding is twice the index of the dialect, and one more unless the entry is text.
	encoding uint32
	// place is one more than an index into decoded, or 0, or inProgress.
	place uint32
}

const inProgress = math.MaxUint32

// decoded is the value of an entry. A location has no entity until one is asked
// for. A string has as its loc the file of that name, once that is asked for.
type decoded struct {
	entity ir.Entity
	loc    ir.Location
	height int
}

func (r *reader) indexEntities(sizes, data *Decoder) {
	r.numAttrs = sizes.Count()
	count := sizes.fitting(uint64(r.numAttrs) + uint64(sizes.Count()))
	if uint64(count) >= inProgress || uint64(len(r.dialects)) > math.MaxInt32 {
		sizes.Fail("there are too many")
	}
	r.builtinEncoding = uint32(slices.IndexFunc(r.dialects, func(d *Encoding) bool { return d.Dialect == "builtin" }))<<1 | 1
	r.entityData, r.entries = data.data, make([]storedEntity, 0, count+1)
	for len(r.entries) < count {
		dialect, members := sizes.within(sizes.Uint(), len(r.dialects), "dialect"), sizes.Count()
		if members > count-len(r.entries) {
			sizes.Fail("the groups hold more than the %d entries that were announced", count)
		}
		for range members {
			sizeAndFlag := sizes.Uint()
			if sizeAndFlag>>1 > uint64(data.left()) {
				sizes.Fail("an entry claims %d bytes, and %d are left", sizeAndFlag>>1, data.left())
			}
			r.entries = append(r.entries, storedEntity{start: data.pos, encoding: uint32(dialect)<<1 | uint32(sizeAndFlag&1)})
			data.pos += int(sizeAndFlag >> 1)
		}
	}
	r.entries = append(r.entries, storedEntity{start: data.pos})
	sizes.expectEnd()
	data.expectEnd()
}

// Type reads a reference to a type.
func (d *Decoder) Type() ir.Type { return d.typeAt(d.Uint()) }

func (d *Decoder) typeAt(index uint64) ir.Type {
	r := d.r
	return d.entry(r.numAttrs + d.within(index, len(r.entries)-1-r.numAttrs, "type")).entity.(ir.Type)
}

// Attr reads a reference to an attribute.
func (d *Decoder) Attr() ir.Attribute { return d.attrAt(d.Uint()) }

// OptionalAttr reads a reference to an attribute, or to none.
func (d *Decoder) OptionalAttr() ir.Attribute {
	index, present := d.flagged()
	if !present {
		return nil
	}
	return d.attrAt(index)
}

func (d *Decoder) attrAt(index uint64) ir.Attribute {
	found := d.entry(d.within(index, d.r.numAttrs, "attribute"))
	if found.entity == nil {
		return ir.NewLocationAttr(d.r.ctx, found.loc)
	}
	return found.entity.(ir.Attribute)
}

func (d *Decoder) location() ir.Location {
	index := d.within(d.Uint(), d.r.numAttrs, "attribute")
	if loc, isPoint := d.r.point(index); isPoint {
		return loc
	}
	found := d.entry(index)
	if found.entity == nil {
		return found.loc
	}
	loc, ok := found.entity.(*ir.LocationAttr)
	if !ok {
		d.Fail("expected a location, found %v", found.entity)
	}
	return loc.Value()
}

// fileName reads a string attribute, and returns a location in the file of that name.
func (d *Decoder) fileName() ir.Location {
	r := d.r
	index := d.within(d.Uint(), r.numAttrs, "attribute")
	found := d.entry(index)
	name, ok := found.entity.(*ir.StringAttr)
	if !ok {
		d.Fail("expected the name of a file, found %v", d.attrAt(uint64(index)))
	}
	if found.loc == (ir.Location{}) {
		found.loc = ir.FileLoc(r.ctx, name.Value(), 0, 0)
		r.decoded[r.entries[index].place-1].loc = found.loc
	}
	return found.loc
}

// entry returns the value of an entry that d has just referred to.
func (d *Decoder) entry(index int) (found decoded) {
	r := d.r
	switch place := r.entries[index].place; {
	case place == inProgress:
		d.Fail("a type or attribute contains itself")
	case place > 0:
		found = r.decoded[place-1]
	case r.pending > 2*maxDepth: // since a type attribute adds nothing to the height
		d.failDeep()
	default:
		found = r.decode(index)
	}
	if r.depth+found.height > maxDepth {
		d.failDeep()
	}
	r.tallest = max(r.tallest, found.height+1)
	return found
}

func (d *Decoder) failDeep() { d.Fail("the file nests more than %d levels deep", text.MaxDepth) }

func (r *reader) decode(index int) (found decoded) {
	stored, isType := &r.entries[index], index >= r.numAttrs
	for len(r.decoders) <= r.pending {
		r.decoders = append(r.decoders, &Decoder{})
	}
	d := r.decoders[r.pending]
	*d = Decoder{r, r.entityData[:r.entries[index+1].start], stored.start, stored.start, "an attribute", ""}
	if isType {
		d.what = "a type"
	}
	outer := r.tallest
	stored.place, r.tallest = inProgress, 0
	r.pending++
	dialect := r.dialects[stored.encoding>>1]
	switch {
	case stored.encoding&1 == 0:
		found.entity = d.fragment(isType)
	case stored.encoding != r.builtinEncoding:
		found.entity = d.own(dialect, isType)
	default:
		found = d.builtin(isType)
	}
	d.expectEnd()
	r.pending--
	found.height, r.tallest = r.tallest, outer
	if _, isWrapper := found.entity.(*ir.TypeAttr); isWrapper {
		found.height = max(found.height-1, 0)
	}
	r.decoded = append(r.decoded, found)
	stored.place = uint32(len(r.decoded))
	return found
}

// point reads an entry that is a point in a file. That is not remembered, since most are used once.
func (r *reader) point(index int) (_ ir.Location, isPoint bool) {
	stored, end := &r.entries[index], r.entries[index+1].start
	if stored.encoding != r.builtinEncoding || stored.start == end || r.entityData[stored.start] != filePointCode<<1|1 || stored.place != 0 {
		return ir.Location{}, false
	}
	d := Decoder{r, r.entityData[:end], stored.start + 1, stored.start, "an attribute", ""}
	stored.place = inProgress
	r.pending++
	loc := d.filePoint()
	d.expectEnd()
	r.pending--
	stored.place = 0
	return loc, true
}

func (d *Decoder) fragment(isType bool) ir.Entity {
	src := d.terminated()
	e, depth, err := d.r.readFragment(src, isType)
	if err != nil {
		d.Fail("cannot read %.100q: %s", src, ir.Errors(err)[0].Text())
	}
	d.r.tallest = depth
	return e
}

// own reads an entry in its dialect's encoding.
func (d *Decoder) own(dialect *Encoding, isType bool) (e ir.Entity) {
	d.owner = dialect.Dialect
	switch {
	case isType && dialect.ReadType != nil:
		e = dialect.ReadType(d)
	case !isType && dialect.ReadAttr != nil:
		e = dialect.ReadAttr(d)
	case d.r.ctx.Dialect(dialect.Dialect) == nil:
		d.Fail("the dialect has an encoding of its own, and is not registered")
	default:
		d.Fail("the dialect has an encoding of its own, and no bytecode.Encoding here reads it")
	}
	if e == nil {
		d.Fail("the dialect's encoding cannot read it")
	}
	if p, ok := e.(ir.Parametric); ok && ir.DefOf(p).Verify != nil {
		d.check(ir.DefOf(p).Verify(p))
	}
	return e
}
