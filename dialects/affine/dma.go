package affine

// This file holds the DMA ops. Their operands are one flat list, which is
// divided by the number of inputs of each map, and so cannot be fields.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// The attributes with the map of each place of an op, in the order of its operands.
var (
	startMaps = []string{"src_map", "dst_map", "tag_map"}
	waitMaps  = []string{"tag_map"}
)

// Place is an element of a memref, whose subscripts are the results of a map.
type Place struct {
	Memref *ir.Value
	Map    *ir.AffineMapAttr
	// Indices has the map's dimensions, then its symbols.
	Indices []*ir.Value
}

// DmaStart builds an op that starts to copy count elements. stride is nothing,
// or the stride and the number of elements in each.
func DmaStart(b *ir.Builder, loc ir.Location, source, destination, tag Place, count *ir.Value, stride ...*ir.Value) DmaStartOp {
	places := []Place{source, destination, tag}
	op := NewDmaStartOp(b, loc, slices.Concat(operandsOf(places), []*ir.Value{count}, stride)...)
	for i, place := range places {
		op.Operation().SetAttr(startMaps[i], place.Map)
	}
	return op
}

// DmaWait builds an op that waits for the copy of count elements that was started with tag.
func DmaWait(b *ir.Builder, loc ir.Location, tag Place, count *ir.Value) DmaWaitOp {
	op := NewDmaWaitOp(b, loc, append(operandsOf([]Place{tag}), count)...)
	op.Operation().SetAttr(waitMaps[0], tag.Map)
	return op
}

func operandsOf(places []Place) (operands []*ir.Value) {
	for _, place := range places {
		operands = append(operands, place.Memref)
		operands = append(operands, place.Indices...)
	}
	return operands
}

// transfer is the operands of a DMA op.
type transfer struct {
	places []Place
	// counts has the number of elements, and any stride.
	counts []*ir.Value
}

// divide takes the operands of op apart, as far as they fit the named maps.
func divide(op ir.Op, maps []string) (transfer, error) {
	t := transfer{places: make([]Place, len(maps))}
	rest := op.Operation().Operands()
	for i, name := range maps {
		m, isMap := op.Operation().Attr(name).(*ir.AffineMapAttr)
		if !isMap {
			return t, fmt.Errorf("needs an affine map as the attribute '%s'", name)
		}
		end := 1 + numInputs(m)
		if len(rest) < end || !isRankedMemRef(rest[0]) || !areIndices(rest[1:end]) {
			return t, fmt.Errorf("needs a memref for '%s', then an index for each of that map's %d inputs", name, numInputs(m))
		}
		t.places[i] = Place{rest[0], m, rest[1:end:end]}
		rest = rest[end:]
	}
	if len(rest) == 0 || !areIndices(rest) {
		return t, errors.New("needs the number of elements as an index, after the tag")
	}
	t.counts = rest
	return t, nil
}

func areIndices(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !isIndex(v) })
}

// count returns one of the operands after the places, or nil.
func (t transfer) count(i int) *ir.Value {
	if i >= len(t.counts) {
		return nil
	}
	return t.counts[i]
}

func (o DmaStartOp) transfer() transfer {
	t, _ := divide(o, startMaps) // the verifier reports the fault
	return t
}

func (o DmaWaitOp) transfer() transfer {
	t, _ := divide(o, waitMaps) // the verifier reports the fault
	return t
}

// Source returns the first element that is read.
func (o DmaStartOp) Source() Place { return o.transfer().places[0] }

// Destination returns the first element that is written.
func (o DmaStartOp) Destination() Place { return o.transfer().places[1] }

// Tag returns the element on which an affine.dma_wait can wait.
func (o DmaStartOp) Tag() Place { return o.transfer().places[2] }

// NumElements returns how many elements are copied.
func (o DmaStartOp) NumElements() *ir.Value { return o.transfer().count(0) }

// Stride returns the stride and the number of elements in each, or nils.
func (o DmaStartOp) Stride() (stride, elements *ir.Value) {
	t := o.transfer()
	return t.count(1), t.count(2)
}

// Tag returns the element that the copy was started with.
func (o DmaWaitOp) Tag() Place { return o.transfer().places[0] }

// NumElements returns how many elements are copied.
func (o DmaWaitOp) NumElements() *ir.Value { return o.transfer().count(0) }

func verifyDmaStartOp(op DmaStartOp) error {
	t, err := divide(op, startMaps)
	if err == nil && len(t.counts) != 1 && len(t.counts) != 3 {
		return errors.New("needs either nothing after the number of elements, or a stride and the number of elements in each")
	}
	return err
}

func verifyDmaWaitOp(op DmaWaitOp) error {
	t, err := divide(op, waitMaps)
	if err == nil && len(t.counts) != 1 {
		return errors.New("cannot have operands after the number of elements")
	}
	return err
}

func effectsOfDmaStartOp(op DmaStartOp) []ir.Effect {
	return []ir.Effect{{Kind: ir.Read, On: op.Source().Memref}, {Kind: ir.Write, On: op.Destination().Memref}, {Kind: ir.Read, On: op.Tag().Memref}}
}

// parseTransfer reads a place for each of the named maps, the counts, and the types of the memrefs.
func parseTransfer(p *text.Parser, s *ir.OpState, maps []string) {
	memrefs, indices := make([]text.Operand, len(maps)), make([][]text.Operand, len(maps))
	for i, name := range maps {
		var m ir.Attribute
		memrefs[i] = p.Operand()
		parseSubscripts(p, &indices[i], &m)
		s.SetAttr(name, m)
		p.Expect(",")
	}
	counts := []text.Operand{p.Operand()}
	// MLIR allows the comma even without a stride.
	if p.Accept(",") {
		counts = p.AppendOperands(counts)
	}
	p.AttrDict(s)
	p.Expect(":")
	for i, memref := range p.AppendResolved(nil, memrefs, p.Types()) {
		s.Operands = append(s.Operands, memref)
		s.Operands = append(s.Operands, resolveIndices(p, indices[i])...)
	}
	s.Operands = append(s.Operands, resolveIndices(p, counts)...)
}

// printTransfer keeps any further attributes, which MLIR drops.
func printTransfer(p *text.Printer, op *ir.Operation, t transfer, maps []string) {
	var types []ir.Type
	p.Text(" ")
	for _, place := range t.places {
		p.Operand(place.Memref)
		printSubscripts(p, op, place.Indices, place.Map)
		p.Text(", ")
		types = append(types, place.Memref.Type())
	}
	p.Operands(t.counts)
	p.AttrDict(op, maps...)
	p.Text(" : ")
	p.Types(types)
}

func parseDmaStartOp(p *text.Parser, s *ir.OpState) { parseTransfer(p, s, startMaps) }

func printDmaStartOp(p *text.Printer, op DmaStartOp) {
	printTransfer(p, op.Operation(), op.transfer(), startMaps)
}

func parseDmaWaitOp(p *text.Parser, s *ir.OpState) { parseTransfer(p, s, waitMaps) }

func printDmaWaitOp(p *text.Printer, op DmaWaitOp) {
	printTransfer(p, op.Operation(), op.transfer(), waitMaps)
}
