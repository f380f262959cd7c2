package ir

// This file finds the ops that symbols name, and checks their tables.

import (
	"iter"
	"strconv"
	"sync"
)

// The attributes that name a symbol and say who may refer to it.
const (
	SymbolNameAttr       = "sym_name"
	SymbolVisibilityAttr = "sym_visibility"
)

// SymbolName returns the name under which op is in its parent's symbol table.
func (op *Operation) SymbolName() (string, bool) {
	if name, ok := op.Attr(SymbolNameAttr).(*StringAttr); ok {
		return name.value, true
	}
	return "", false
}

// SymbolVisibility returns "public", "private" or "nested".
func (op *Operation) SymbolVisibility() string {
	if visibility, ok := op.Attr(SymbolVisibilityAttr).(*StringAttr); ok {
		return visibility.value
	}
	return "public"
}

// SymbolTables resolves symbols, indexing each table on first use. The zero
// value is ready, and safe for concurrent use. It does not see later changes
// to the IR.
type SymbolTables struct {
	mu     sync.Mutex
	tables map[*Operation]map[string]*Operation
	// suffixes has the last number that FreshName has put after a name.
	suffixes map[string]int
}

// Lookup returns the symbol of that name directly inside table, or nil.
func (s *SymbolTables) Lookup(table *Operation, name string) *Operation {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.index(table)[name]
}

// FreshName returns base, or else base with a number such as "f_1": a name
// that no symbol directly inside table has, and that s has not returned for it before.
func (s *SymbolTables) FreshName(table *Operation, base string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.suffixes == nil {
		s.suffixes = map[string]int{}
	}
	names := s.index(table)
	for name := base; ; name = base + "_" + strconv.Itoa(s.suffixes[base]) {
		if _, taken := names[name]; !taken {
			names[name] = nil
			return name
		}
		s.suffixes[base]++
	}
}

func (s *SymbolTables) index(table *Operation) map[string]*Operation {
	if s.tables == nil {
		s.tables = map[*Operation]map[string]*Operation{}
	}
	if s.tables[table] == nil {
		s.tables[table], _ = indexSymbols(table)
	}
	return s.tables[table]
}

// Resolve returns what ref names in the nearest symbol table that is or
// encloses from, or nil.
func (s *SymbolTables) Resolve(from *Operation, ref *SymbolRefAttr) *Operation {
	// An unregistered op with one region may be a table that hides the name.
	for from != nil && !from.Has(SymbolTableTrait) {
		from = from.Parent()
		if from != nil && from.def.dialect == nil && !from.def.registered && from.NumRegions() == 1 {
			return nil
		}
	}
	for _, name := range ref.path {
		if from == nil || !from.Has(SymbolTableTrait) {
			return nil
		}
		from = s.Lookup(from, name)
	}
	return from
}

// indexSymbols maps names to the first symbol of each, and reports a second.
func indexSymbols(table *Operation) (symbols map[string]*Operation, err error) {
	symbols = map[string]*Operation{}
	for op := range table.Children() {
		name, named := op.SymbolName()
		if first := symbols[name]; named && first == nil {
			symbols[name] = op
		} else if named && err == nil {
			err = Errorf(op.loc, "the symbol '%s' is defined twice", name).Notef(first.loc, "the first definition is here")
		}
	}
	return symbols, err
}

// SymbolRefs yields the symbol references within the op's own attributes, and
// within the types in those.
func (op *Operation) SymbolRefs() iter.Seq[*SymbolRefAttr] {
	return func(yield func(*SymbolRefAttr) bool) {
		pending := appendEntities(nil, op.slots()...)
		if op.extra != nil && op.extra.discardable != nil {
			pending = append(pending, op.extra.discardable)
		}
		pending = appendEntities(pending, op.OpaqueProperties())
		seen := map[Entity]bool{}
		for i := 0; i < len(pending); i++ {
			e := pending[i]
			if ref, ok := e.(*SymbolRefAttr); ok {
				if !yield(ref) {
					return
				}
			} else if !seen[e] {
				seen[e] = true
				pending = append(pending, PartsOf(e)...)
			}
		}
	}
}

func verifySymbol(op *Operation) error {
	if visibility := op.Attr(SymbolVisibilityAttr); visibility != nil {
		if s, ok := visibility.(*StringAttr); !ok || s.value != "public" && s.value != "private" && s.value != "nested" {
			return op.Errorf(`has the visibility %v, but it must be "public", "private" or "nested"`, visibility)
		}
	}
	if parent := op.Parent(); parent != nil && !parent.mayHave(SymbolTableTrait) {
		return op.Errorf("is a symbol, but its parent '%s' is not a symbol table", parent.Name())
	}
	return nil
}

// verifySymbolTable checks that names are unique and that uses resolve.
func verifySymbolTable(table *Operation, users []*Operation) error {
	if table.NumRegions() != 1 || !table.Region(0).HasOneBlock() {
		return table.Errorf("is a symbol table, so it must have one region of one block")
	}
	index, err := indexSymbols(table)
	if err != nil {
		return err
	}
	symbols := &SymbolTables{tables: map[*Operation]map[string]*Operation{table: index}}
	for _, op := range users {
		if err := op.def.VerifySymbolUses(op, symbols); err != nil {
			return op.blame(err)
		}
	}
	return nil
}

// VerifySymbols checks only that the symbols of a table are unique and that
// their uses resolve, which is what a change to one op can break for the others.
func VerifySymbols(table *Operation) error {
	if !table.Has(SymbolTableTrait) {
		return nil
	}
	return verifySymbolTable(table, appendSymbolUsers(nil, table))
}

func appendSymbolUsers(users []*Operation, parent *Operation) []*Operation {
	for op := range parent.Children() {
		if op.def.VerifySymbolUses != nil {
			users = append(users, op)
		}
		if op.extra != nil && !op.Has(SymbolTableTrait) {
			users = appendSymbolUsers(users, op)
		}
	}
	return users
}
