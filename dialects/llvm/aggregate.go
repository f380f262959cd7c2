package llvm

// This file finds the types of the parts of structs, arrays and vectors.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// partAt returns the type at a position inside nested structs and arrays.
func partAt(t ir.Type, position []int64) (ir.Type, error) {
	if !isCompatible(t) {
		return nil, fmt.Errorf("works on %v, which is not an LLVM type throughout", t)
	}
	for _, i := range position {
		var part ir.Type
		switch outer := t.(type) {
		case *ArrayType:
			if i >= 0 && uint64(i) < outer.Length() {
				part = outer.Element()
			}
		case *StructType:
			part = outer.field(i)
		default:
			return nil, fmt.Errorf("goes into %v, which is neither a struct nor an array", t)
		}
		if part == nil {
			return nil, fmt.Errorf("has the position %d, which is outside %v", i, t)
		}
		t = part
	}
	return t, nil
}

func inferExtractValueOp(op ExtractValueOp) ([]ir.Type, error) {
	t, err := partAt(op.Container().Type(), op.Position())
	if err != nil {
		return nil, err
	}
	return []ir.Type{t}, nil
}

// maxInsertions bounds the search of simplifyExtractValueOp, since in a graph
// region or an unreachable block a chain of insertions may be a cycle.
const maxInsertions = 64

// simplifyExtractValueOp gives the value that was last inserted at the position.
func simplifyExtractValueOp(op ExtractValueOp) *ir.Value {
	container, position := op.Container(), op.Position()
	for range maxInsertions {
		insert, ok := AsInsertValueOp(container.DefiningOp())
		if !ok {
			break
		}
		at := insert.Position()
		if slices.Equal(at, position) && insert.Value() != op.Result() {
			return insert.Value()
		} else if n := min(len(at), len(position)); slices.Equal(at[:n], position[:n]) {
			break // one part holds the other
		}
		container = insert.Container()
	}
	return nil
}

func parsePartType(p *text.Parser, part *ir.Type, container ir.Type, position ir.Attribute) {
	indices, _ := position.(*ir.DenseArrayAttr)
	if indices == nil || !ir.IsI(indices.Element(), 64) {
		p.FailAt(p.OpPos(), "a position is a list of integers, not %v", position)
	}
	t, err := partAt(container, indices.Int64s())
	p.Check(p.OpPos(), err)
	*part = t
}

// printPartType writes nothing, since the type follows from the others.
func printPartType(*text.Printer, *ir.Operation, ir.Type, ir.Type, ir.Attribute) {}

func verifyInsertValueOp(op InsertValueOp) error {
	t, err := partAt(op.Container().Type(), op.Position())
	if err == nil && t != op.Value().Type() {
		return fmt.Errorf("inserts %v where the container has %v", op.Value().Type(), t)
	}
	return err
}

func inferShuffleVectorOp(op ShuffleVectorOp) ([]ir.Type, error) {
	source, ok := op.V1().Type().(*ir.VectorType)
	switch mask := op.Mask(); {
	case !ok:
		return nil, fmt.Errorf("needs vectors, not %v", op.V1().Type())
	case len(mask) == 0:
		return nil, errors.New("cannot have an empty mask")
	case source.IsScalable() && slices.ContainsFunc(mask, func(i int32) bool { return i != 0 }):
		return nil, errors.New("can only repeat element 0 of a scalable vector")
	default:
		return []ir.Type{ir.NewScalableVectorType(source.Element(), []int64{int64(len(mask))}, []bool{source.IsScalable()})}, nil
	}
}
