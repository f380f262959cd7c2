package impl

// This file checks the symbols that an op names, once its symbol table is known to be valid.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func (k *opKind) usesSymbols() bool {
	return k.hooks.VerifySymbols != nil || k.check(table.CallsFunction) != nil || k.check(table.RefersTo) != nil ||
		k.Formulas != nil && slices.ContainsFunc(k.Formulas.Requires, func(r table.Condition) bool { return r.Symbols })
}

func (k *opKind) verifySymbols(op *ir.Operation, symbols *ir.SymbolTables) error {
	for i := range k.Checks {
		if c := &k.Checks[i]; c.Kind == table.RefersTo {
			if err := verifyReferents(op, op.Slot(c.Refs[0].Index), c.Names, symbols); err != nil {
				return err
			}
		}
	}
	if k.formulas != nil {
		if err := k.formulas.Verify(opFields{op}, symbols); err != nil {
			return err
		}
	}
	if k.hooks.VerifySymbols != nil {
		return k.hooks.VerifySymbols(op, symbols) // which stands in for the check of a call
	}
	if call := k.check(table.CallsFunction); call != nil {
		return k.verifyCall(op, call, symbols)
	}
	return nil
}

// verifyReferents checks that a symbol, or each in a list, is one of some kinds of op.
func verifyReferents(op *ir.Operation, a ir.Attribute, kinds []string, symbols *ir.SymbolTables) error {
	for _, item := range As[*ir.ArrayAttr](a).Elements() {
		if err := verifyReferents(op, item, kinds, symbols); err != nil {
			return err
		}
	}
	ref, ok := a.(*ir.SymbolRefAttr)
	if !ok {
		return nil
	}
	want := strings.Join(kinds, "' or '")
	switch target := symbols.Resolve(op, ref); {
	case target == nil:
		return fmt.Errorf("needs %v to be a '%s', but the enclosing symbol table has no such symbol", ref, want)
	case !slices.Contains(kinds, target.Name()):
		return op.Errorf("needs %v to be a '%s', but it is a '%s'", ref, want, target.Name()).Notef(target.Loc(), "the symbol is defined here")
	}
	return nil
}
