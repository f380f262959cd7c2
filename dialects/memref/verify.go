package memref

// This file holds the checks that look beyond an op: at what is around it, or
// what is inside it.

import (
	"errors"

	"github.com/opgen/opgen/ir"
)

// verifyAllocaOp takes any op but a module to be a scope, since ops do not say whether they are one.
func verifyAllocaOp(op AllocaOp) error {
	parent := op.Operation().Parent()
	if parent == nil {
		return nil
	}
	for ; parent != nil; parent = parent.Parent() {
		if !parent.Has(ir.SymbolTableTrait) {
			return nil
		}
	}
	return errors.New("must be inside a function or another scope that frees it")
}

func verifyGenericAtomicRMWOpRegions(op GenericAtomicRMWOp) error {
	for child := range op.Operation().Children() {
		effects, known := child.MemoryEffects()
		if !known || len(effects) > 0 {
			return child.Errorf("may touch memory, and so cannot be inside '%s'", op.Operation().Name())
		}
	}
	return nil
}
