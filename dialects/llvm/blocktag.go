package llvm

// This file ties each llvm.blockaddress to the llvm.blocktag that it names.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// ExposesBlock makes rewriting keep the tagged block, which a blockaddress may name.
func (BlockTagOp) ExposesBlock() {}

// verifyBlockAddressOpSymbols leaves it to the last address in a symbol table
// to check them all, so that each function is searched for its tags only once.
func verifyBlockAddressOpSymbols(op BlockAddressOp, symbols *ir.SymbolTables) error {
	table := op.Operation()
	for !table.Has(ir.SymbolTableTrait) && table.Parent() != nil {
		if precedesAddress(table) {
			return nil
		}
		table = table.Parent()
	}
	return tagIndex{}.verifyInside(table, symbols)
}

// precedesAddress reports whether a later op with the same parent holds an
// address. It stops at the first, so the searches of a table do not overlap.
func precedesAddress(op *ir.Operation) bool {
	if addressFrom(op.Next(), op.Block().Next()) {
		return true
	}
	regions := op.Parent().Regions()
	later := regions[slices.Index(regions, op.Block().Region())+1:]
	return slices.ContainsFunc(later, func(r *ir.Region) bool { return addressFrom(nil, r.Entry()) })
}

// addressFrom searches the ops from op on, and then the blocks from next on.
func addressFrom(op *ir.Operation, next *ir.Block) bool {
	for op != nil || next != nil {
		switch {
		case op == nil:
			op, next = next.First(), next.Next()
		case holdsAddress(op):
			return true
		default:
			op = op.Next()
		}
	}
	return false
}

// holdsAddress reports whether op is an address, or has one that is not in a table of its own.
func holdsAddress(op *ir.Operation) bool {
	if op.Has(ir.SymbolTableTrait) {
		return false
	}
	for inner := range op.Children() {
		if holdsAddress(inner) {
			return true
		}
	}
	_, ok := AsBlockAddressOp(op)
	return ok
}

// tagIndex has the tags of the functions that were searched so far.
type tagIndex map[FuncOp]map[*BlockTagAttr]bool

func (index tagIndex) verifyInside(parent *ir.Operation, symbols *ir.SymbolTables) error {
	for op := range parent.Children() {
		var err error
		if address, ok := AsBlockAddressOp(op); ok {
			err = index.verify(address, symbols)
		} else if !op.Has(ir.SymbolTableTrait) {
			err = index.verifyInside(op, symbols)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (index tagIndex) verify(op BlockAddressOp, symbols *ir.SymbolTables) error {
	address := op.BlockAddr()
	f, ok := AsFuncOp(resolveName(op, address.Function(), symbols))
	if !ok {
		return op.Operation().Errorf("names @%s, which is not an llvm.func", address.Function())
	}
	if index[f] == nil {
		index[f] = map[*BlockTagAttr]bool{}
		for tag := range ir.WalkAs[BlockTagOp](f) {
			index[f][tag.Tag()] = true
		}
	}
	if !index[f][address.Tag()] {
		return op.Operation().Errorf("names @%s, which has no block with the tag %d", address.Function(), address.Tag().Id())
	}
	return nil
}
