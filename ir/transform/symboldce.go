package transform

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
)

// SymbolDCE returns the pass that erases the symbols which are not public and
// which nothing that stays refers to.
func SymbolDCE() pass.Pass {
	return pass.Pass{Name: "symbol-dce", Summary: "remove private symbols that nothing refers to", Run: func(root *ir.Operation) error {
		if !root.Has(ir.SymbolTableTrait) {
			return root.Errorf("is not a symbol table, so symbol-dce cannot run on it")
		}
		d := &symbolDCE{root: root, live: map[*ir.Operation]bool{}}
		for d.keep(root); len(d.pending) > 0; {
			op := d.pending[len(d.pending)-1]
			d.pending = d.pending[:len(d.pending)-1]
			d.scan(op)
		}
		for _, op := range d.candidates {
			if !d.live[op] {
				op.Erase()
			}
		}
		return nil
	}}
}

type symbolDCE struct {
	root                *ir.Operation
	symbols             ir.SymbolTables
	live                map[*ir.Operation]bool
	pending, candidates []*ir.Operation
}

func (d *symbolDCE) keep(op *ir.Operation) {
	if !d.live[op] {
		d.live[op], d.pending = true, append(d.pending, op)
	}
}

// isRemovable reports whether only references from inside the root can need op.
func (d *symbolDCE) isRemovable(op *ir.Operation) bool {
	if _, named := op.SymbolName(); !named || !op.Has(ir.SymbolTrait) || !op.Parent().Has(ir.SymbolTableTrait) || op.HasUses() {
		return false
	}
	visibility := op.SymbolVisibility()
	return visibility == "private" || visibility == "nested" && d.root.Parent() == nil
}

// scan keeps what op and the ops inside it refer to, except that removable
// symbols wait until something refers to them.
func (d *symbolDCE) scan(op *ir.Operation) {
	for ref := range op.SymbolRefs() {
		d.follow(op, ref)
	}
	for child := range op.Children() {
		if d.isRemovable(child) {
			d.candidates = append(d.candidates, child)
		} else {
			d.scan(child)
		}
	}
}

// follow keeps each symbol on a reference's path. An op that is a table may
// mean a name inside itself or beside it, so the search goes on outward.
func (d *symbolDCE) follow(user *ir.Operation, ref *ir.SymbolRefAttr) {
	for table := user; table != d.root.Parent(); table = table.Parent() {
		if !table.Has(ir.SymbolTableTrait) {
			continue
		}
		symbol := table
		for _, name := range append([]string{ref.Root()}, ref.Nested()...) {
			if symbol = d.symbols.Lookup(symbol, name); symbol == nil {
				break
			}
			if d.isRemovable(symbol) {
				d.keep(symbol)
			}
		}
		if table != user {
			return
		}
	}
}
