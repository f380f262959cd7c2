// The transfer ops leave out of their text whatever follows from the types of
// the vector and the base, and touch memory only if that base is a memref.

package vector

import (
	"errors"
	"maps"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/text"
)

const (
	permutationMapName = "permutation_map"
	inBoundsName       = "in_bounds"
)

// TransferOp is what transfer_read and transfer_write have in common.
type TransferOp interface {
	ir.Op
	Base() *ir.Value
	Indices() []*ir.Value
	Mask() *ir.Value
	PermutationMap() *ir.AffineMapAttr
	InBounds() []bool
}

// verifyTransfer refuses the forerunner of in_bounds, which would else be ignored in silence.
func verifyTransfer(op *ir.Operation) error {
	if op.Attr("masked") != nil {
		return errors.New("takes 'in_bounds' in place of 'masked'")
	}
	return nil
}

func onMemRef(op TransferOp) bool {
	_, ok := op.Base().Type().(*ir.MemRefType)
	return ok
}

func effectsOfTransfer(op TransferOp, kind ir.EffectKind) []ir.Effect {
	if !onMemRef(op) {
		return nil
	}
	return []ir.Effect{{Kind: kind, On: op.Base()}}
}

func effectsOfTransferReadOp(op TransferReadOp) []ir.Effect { return effectsOfTransfer(op, ir.Read) }

func effectsOfTransferWriteOp(op TransferWriteOp) []ir.Effect { return effectsOfTransfer(op, ir.Write) }

func canSpeculateTransfer(op *ir.Operation) bool {
	access, ok := ir.As[TransferOp](op)
	return ok && !onMemRef(access)
}

// minorIdentity returns the map that lays the vector along the last dimensions
// of base, or nil if their ranks do not allow that. The dimensions of an
// element that is itself a vector do not count.
func minorIdentity(base, vector ir.Type) *ir.AffineMapAttr {
	rank := len(base.(ir.ShapedType).Shape())
	used := len(dimensionsOf(vector)) - len(dimensionsOf(ir.ElementType(base)))
	if used < 0 || used > rank {
		return nil
	}
	results := make([]*affine.Expr, used)
	for i := range results {
		results[i] = affine.Dim(rank - used + i)
	}
	return ir.NewAffineMapAttr(base.Context(), rank, 0, results...)
}

// transferMaskType returns the type that has the vector's dimensions in the
// order of the base, without those that repeat data. It is nil if the map does
// not give a different dimension, or 0, for each dimension of the vector.
func transferMaskType(vector ir.Type, permutation *ir.AffineMapAttr) *ir.VectorType {
	dimensions, results := dimensionsOf(vector), permutation.Results()
	if len(results) != len(dimensions) {
		return nil
	}
	along := map[int64]dimension{}
	for i, e := range results {
		if e.Kind() == affine.KindConstant && e.Value() == 0 {
			continue
		}
		if e.Kind() != affine.KindDim || along[e.Value()] != (dimension{}) {
			return nil
		}
		along[e.Value()] = dimensions[i]
	}
	var ordered []dimension
	for _, position := range slices.Sorted(maps.Keys(along)) {
		ordered = append(ordered, along[position])
	}
	if len(ordered) == 0 {
		// No mask has rank 0.
		ordered = []dimension{{size: 1}}
	}
	return vectorOf(vector.Context().I(1), ordered)
}

// access is the part of a transfer's text that says where it goes.
type access struct {
	base    text.Operand
	indices []text.Operand
	// mask has one operand or none.
	mask []text.Operand
}

// parseAccess reads "%base[%i, %j]".
func parseAccess(p *text.Parser) access {
	base := p.Operand()
	return access{base: base, indices: p.OperandList("[", "]")}
}

// parseTail reads the optional mask, the attributes and the two types.
func (a *access) parseTail(p *text.Parser, s *ir.OpState) (first, second ir.Type) {
	if p.Accept(",") {
		a.mask = []text.Operand{p.Operand()}
	}
	p.AttrDict(s)
	return parseTypePair(p)
}

// resolve adds the attributes that the text left out, and returns the operands.
func (a *access) resolve(p *text.Parser, s *ir.OpState, baseType, vectorType ir.Type) (base, indices, mask []*ir.Value) {
	permutation := completeTransferAttrs(p, s, baseType, vectorType)
	base = []*ir.Value{p.Resolve(a.base, baseType)}
	for _, index := range a.indices {
		indices = append(indices, p.Resolve(index, p.Context().Index()))
	}
	if len(a.mask) == 0 {
		return base, indices, nil
	}
	maskType := transferMaskType(vectorType, permutation)
	if maskType == nil {
		p.FailAt(p.OpPos(), "cannot tell the type of the mask: '%s' needs a different dimension, or 0, for each dimension of %v",
			permutationMapName, vectorType)
	}
	return base, indices, []*ir.Value{p.Resolve(a.mask[0], maskType)}
}

// completeTransferAttrs checks the types, and returns the map that was given or that they imply.
func completeTransferAttrs(p *text.Parser, s *ir.OpState, base, vector ir.Type) *ir.AffineMapAttr {
	_, isVector := vector.(*ir.VectorType)
	if !isVector || !isRankedArray(base) {
		p.FailAt(p.OpPos(), "expected a vector and a ranked memref or tensor, but found %v and %v", vector, base)
	}
	given := givenAttr(s, permutationMapName)
	permutation, isMap := given.(*ir.AffineMapAttr)
	switch {
	case given == nil:
		permutation = minorIdentity(base, vector)
		if permutation == nil {
			p.FailAt(p.OpPos(), "expected a '%s', since %v does not fit the last dimensions of %v", permutationMapName, vector, base)
		}
		s.SetAttr(permutationMapName, permutation)
	case !isMap:
		p.FailAt(p.OpPos(), "expected an affine map for '%s', but found %v", permutationMapName, given)
	}
	if givenAttr(s, inBoundsName) == nil {
		s.SetAttr(inBoundsName, noneInBounds(permutation))
	}
	return permutation
}

func isRankedArray(t ir.Type) bool {
	_, isVector := t.(*ir.VectorType)
	shaped, isShaped := t.(ir.ShapedType)
	return isShaped && !isVector && shaped.HasRank()
}

func noneInBounds(permutation *ir.AffineMapAttr) *ir.ArrayAttr {
	c := permutation.Context()
	return ir.NewArrayAttr(c, slices.Repeat([]ir.Attribute{ir.NewBoolAttr(c, false)}, len(permutation.Results()))...)
}

func printAccess(p *text.Printer, op TransferOp) {
	p.Operand(op.Base())
	p.Text("[")
	p.Operands(op.Indices())
	p.Text("]")
}

// printMaskAndAttrs leaves out the attributes that completeTransferAttrs would add.
func printMaskAndAttrs(p *text.Printer, op TransferOp, vector *ir.Value) {
	if op.Mask() != nil {
		p.Text(", ")
		p.Operand(op.Mask())
	}
	implied := []string{ir.SegmentSizesAttr}
	if op.PermutationMap() == minorIdentity(op.Base().Type(), vector.Type()) {
		implied = append(implied, permutationMapName)
	}
	if op.Operation().Attr(inBoundsName) == noneInBounds(op.PermutationMap()) {
		implied = append(implied, inBoundsName)
	}
	p.AttrDict(op.Operation(), implied...)
}

func parseTransferReadOp(p *text.Parser, s *ir.OpState) {
	from := parseAccess(p)
	p.Expect(",")
	padding := p.Operand()
	baseType, vectorType := from.parseTail(p, s)
	base, indices, mask := from.resolve(p, s, baseType, vectorType)
	s.SetOperands(base, indices, []*ir.Value{p.Resolve(padding, ir.ElementType(baseType))}, mask)
	s.Types = append(s.Types, vectorType)
}

func printTransferReadOp(p *text.Printer, op TransferReadOp) {
	p.Text(" ")
	printAccess(p, op)
	p.Text(", ")
	p.Operand(op.Padding())
	printMaskAndAttrs(p, op, op.Vector())
	printTypePair(p, op.Base(), op.Vector())
}

func parseTransferWriteOp(p *text.Parser, s *ir.OpState) {
	value := p.Operand()
	p.Expect(",")
	to := parseAccess(p)
	vectorType, baseType := to.parseTail(p, s)
	base, indices, mask := to.resolve(p, s, baseType, vectorType)
	s.SetOperands([]*ir.Value{p.Resolve(value, vectorType)}, base, indices, mask)
	if _, ok := baseType.(*ir.TensorType); ok {
		s.Types = append(s.Types, baseType)
	}
}

func printTransferWriteOp(p *text.Printer, op TransferWriteOp) {
	p.Text(" ")
	p.Operand(op.ValueToStore())
	p.Text(", ")
	printAccess(p, op)
	printMaskAndAttrs(p, op, op.ValueToStore())
	printTypePair(p, op.ValueToStore(), op.Base())
}
