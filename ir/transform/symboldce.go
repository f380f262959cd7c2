package transform

// This file removes the symbols that nothing needs.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/mentions"
	"github.com/opgen/opgen/ir/pass"
)

// SymbolDCE returns the pass that erases the symbols which are not public and
// which nothing that stays refers to.
func SymbolDCE() pass.Pass {
	return pass.Pass{Name: "symbol-dce", Shipped: true, Summary: "remove private symbols that nothing refers to", Run: func(root *ir.Operation) error {
		if !root.Has(ir.SymbolTableTrait) {
			return root.Errorf("is not a symbol table, so symbol-dce cannot run on it")
		}
		d := &symbolDCE{root: root, live: map[*ir.Operation]bool{}, searched: map[mention]bool{}}
		d.keep(root)
		for len(d.pending) > 0 {
			op := d.pending[len(d.pending)-1]
			d.pending = d.pending[:len(d.pending)-1]
			d.scan(op, op.Parent())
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
	searched            map[mention]bool
}

// mention is a type or attribute within a symbol table, or on the table's own op.
type mention struct {
	table  *ir.Operation
	own    bool
	entity ir.Entity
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
// symbols wait until something refers to them. table is the nearest around op.
func (d *symbolDCE) scan(op, table *ir.Operation) {
	own := op.Has(ir.SymbolTableTrait)
	if own {
		table = op
	}
	for pending := mentions.AppendEntities(nil, op); len(pending) > 0; {
		m := mention{table, own, pending[len(pending)-1]}
		pending = pending[:len(pending)-1]
		if d.searched[m] {
			continue
		}
		d.searched[m] = true
		pending = append(pending, ir.PartsOf(m.entity)...)
		for _, ref := range mentions.Refs(m.entity) {
			d.follow(op, ref)
		}
	}
	for child := range op.Children() {
		if d.isRemovable(child) {
			d.candidates = append(d.candidates, child)
		} else {
			d.scan(child, table)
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
			symbol = d.symbols.Lookup(symbol, name)
			if symbol == nil {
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
