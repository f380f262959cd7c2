package bytecode

// This file reads ops, blocks and regions.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

type opReader struct {
	// values has a place for each value of the regions being read, outermost first.
	// Operands count from isolated, where those of the nearest isolated region start.
	values   []*ir.Value
	isolated int
	// early has the operands that come before their value, by its place.
	early map[int][]*ir.Use
	// unclaimed is the bytes of ops that no value, block or region has been counted on.
	unclaimed int
	depth     int
	state     ir.OpState
	// propertyDecoder is reused, since any decoder that is given to a form escapes to the heap.
	propertyDecoder Decoder
	// places are those of the operands in state.
	places []int
}

// storedKind is an entry of the table of op names.
type storedKind struct {
	name          string
	dialect       *Encoding
	wasRegistered bool
	// def, layout and what are found at first use.
	def    *ir.OpDef
	layout []property
	what   string
	// last is the properties of the last op of the kind, and lastIndex is their entry.
	last      *decodedProperties
	lastIndex int
}

// regionState is what the ops of a region share.
type regionState struct {
	blocks []*ir.Block
	// next is the place of the next value to be defined, and end is past the last.
	next, end int
	// orders are applied at the end, when all uses exist.
	orders []useOrder
	// isTop marks the file's own block, whose values have no places.
	isTop bool
}

func (r *reader) readModule(d *Decoder) *ir.Operation {
	r.unclaimed, r.early = d.left(), map[int][]*ir.Use{}
	module := ir.NewModule(r.ctx, r.file)
	body := module.Region(0).Entry()
	r.readBlock(d, &regionState{isTop: true}, body)
	d.expectEnd()
	if body.NumArgs() > 0 {
		d.Fail("the file's own block cannot have arguments")
	}
	if only := body.First(); only != nil && only == body.Last() && only.Name() == ir.ModuleName {
		only.Detach()
		return only
	}
	return module
}

// claim checks a count of things that are allocated long before their bytes are read.
// Nested regions could otherwise each count on the same bytes.
func (r *reader) claim(d *Decoder, count uint64, noun string) int {
	if count > uint64(min(r.unclaimed, d.left())) {
		d.Fail("%d %s are more than the rest of the file can hold", count, noun)
	}
	r.unclaimed -= int(count)
	return int(count)
}

func (r *reader) readRegion(d *Decoder, region *ir.Region) {
	in := regionState{blocks: make([]*ir.Block, r.claim(d, d.Uint(), "blocks"))}
	if len(in.blocks) == 0 {
		return
	}
	start := len(r.values)
	r.values = append(r.values, make([]*ir.Value, r.claim(d, d.Uint(), "values"))...)
	in.next, in.end = start, len(r.values)
	for i := range in.blocks {
		in.blocks[i] = region.Append(ir.NewBlock())
	}
	for _, block := range in.blocks {
		r.readBlock(d, &in, block)
	}
	if in.next < in.end {
		d.Fail("a region announces %d values, and defines %d", in.end-start, in.next-start)
	}
	for _, order := range in.orders {
		order.apply(d)
	}
	r.values = r.values[:start]
}

func (r *reader) define(d *Decoder, in *regionState, v *ir.Value) {
	if in.isTop {
		return
	}
	if in.next == in.end {
		d.Fail("a region defines more values than it announces")
	}
	r.values[in.next] = v
	if len(r.early) > 0 {
		for _, use := range r.early[in.next] {
			use.Set(v)
		}
		delete(r.early, in.next)
	}
	in.next++
}

func (r *reader) readBlock(d *Decoder, in *regionState, block *ir.Block) {
	count, hasArgs := d.flagged()
	ops := d.fitting(count)
	if hasArgs {
		r.readArguments(d, in, block)
	}
	for range ops {
		r.readOp(d, in, block)
	}
}

func (r *reader) readArguments(d *Decoder, in *regionState, block *ir.Block) {
	for range d.Count() {
		index, hasLoc := d.flaggedSince(optionalArgumentLocations)
		t, loc := d.typeAt(index), ir.Location{}
		if hasLoc || r.version < optionalArgumentLocations {
			loc = d.location()
		}
		r.define(d, in, block.AddArg(t, loc))
	}
	if r.version >= useListOrders && d.byte() != 0 {
		first := len(in.orders)
		in.orders = d.appendUseOrders(in.orders, block.NumArgs())
		bindUseOrders(in.orders[first:], block.Arg)
	}
}

func (r *reader) readOp(d *Decoder, in *regionState, block *ir.Block) {
	kind := &r.kinds[d.within(d.Uint(), len(r.kinds), "op name")]
	if kind.def == nil {
		kind.def = r.ctx.OpDef(kind.name)
	}
	parts := d.byte()
	if parts&^allParts != 0 || parts&hasProperties != 0 && r.version < properties || parts&hasUseOrders != 0 && r.version < useListOrders {
		d.Fail("'%s' claims parts that version %d of the format does not have", kind.name, r.version)
	}
	s := &r.state
	s.Def, s.Loc, s.Slots, s.Attrs = kind.def, d.location(), nil, s.Attrs[:0]
	if parts&hasAttrs != 0 {
		d.readAttrs(s)
	}
	var opaque ir.Attribute
	if parts&hasProperties != 0 {
		stored := r.readProperties(d, kind)
		s.Slots, opaque = stored.slots, stored.opaque
		d.appendAttrs(s, stored.attrs)
	}
	r.readLists(d, in, parts)
	firstOrder := len(in.orders)
	if parts&hasUseOrders != 0 {
		in.orders = d.appendUseOrders(in.orders, len(s.Types))
	}
	var regions uint64
	var isIsolated bool
	if parts&hasRegions != 0 {
		regions, isIsolated = d.flagged()
	}
	s.Regions = append(s.Regions[:0], make([]*ir.Region, r.claim(d, regions, "regions"))...)
	op := ir.NewOperation(s)
	bindUseOrders(in.orders[firstOrder:], op.Result)
	if opaque != nil {
		op.SetOpaqueProperties(opaque)
	}
	for i, v := range s.Operands {
		if v == nil {
			r.early[r.places[i]] = append(r.early[r.places[i]], op.Use(i))
		}
	}
	for i := range s.Types {
		r.define(d, in, op.Result(i))
	}
	op.MoveTo(ir.AtEnd(block))
	if regions > 0 {
		r.readRegions(d, op, isIsolated)
	}
}

func (r *reader) readRegions(d *Decoder, op *ir.Operation, isIsolated bool) {
	r.depth++
	if r.depth > maxDepth {
		d.failDeep()
	}
	outer, inSection := r.isolated, isIsolated && r.version >= isolatedSections
	if isIsolated {
		r.isolated = len(r.values)
	}
	if inSection {
		d = new(d.nestedSection(irSection))
	}
	for _, region := range op.Regions() {
		r.readRegion(d, region)
	}
	if inSection {
		d.expectEnd()
	}
	r.isolated = outer
	r.depth--
}

func (d *Decoder) readAttrs(s *ir.OpState) {
	d.appendAttrs(s, attrAs[*ir.DictAttr](d, "a dictionary").Entries())
	if d.r.version >= bareSegmentSizes {
		return
	}
	for i, attr := range s.Attrs { // the names that segment sizes had in older versions of MLIR
		part, isOld := strings.CutSuffix(attr.Name, "_segment_sizes")
		if isOld && (part == "operand" || part == "result") && slices.Contains(s.Def.Slots, part+"SegmentSizes") {
			s.Attrs[i].Name = part + "SegmentSizes"
		}
	}
}

func (d *Decoder) appendAttrs(s *ir.OpState, attrs []ir.NamedAttr) {
	for _, attr := range attrs {
		d.spend(entrySize + len(attr.Name))
	}
	s.Attrs = append(s.Attrs, attrs...)
}

// readLists reads the results, operands and successors into the state.
func (r *reader) readLists(d *Decoder, in *regionState, parts byte) {
	s := &r.state
	count := func(part byte) int {
		if parts&part == 0 {
			return 0
		}
		return d.Count()
	}
	s.Types, s.Operands, s.Successors, r.places = s.Types[:0], s.Operands[:0], s.Successors[:0], r.places[:0]
	for range count(hasResults) {
		s.Types = append(s.Types, d.Type())
	}
	for range count(hasOperands) {
		place := r.isolated + d.within(d.Uint(), len(r.values)-r.isolated, "value")
		s.Operands, r.places = append(s.Operands, r.values[place]), append(r.places, place)
	}
	for range count(hasSuccessors) {
		s.Successors = append(s.Successors, in.blocks[d.within(d.Uint(), len(in.blocks), "block")])
	}
}
