// Package mentions finds the symbols that ops refer to.
package mentions

import (
	"regexp"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// AppendEntities appends op's attributes, and the types of the values that it defines.
func AppendEntities(entities []ir.Entity, op *ir.Operation) []ir.Entity {
	for i := range op.Def().Slots {
		if attr := op.Slot(i); attr != nil {
			entities = append(entities, attr)
		}
	}
	for _, attr := range op.DiscardableAttrs() {
		entities = append(entities, attr.Value)
	}
	if properties := op.OpaqueProperties(); properties != nil {
		entities = append(entities, properties)
	}
	for i := range op.NumResults() {
		entities = append(entities, op.Result(i).Type())
	}
	for _, r := range op.Regions() {
		for b := r.Entry(); b != nil; b = b.Next() {
			for i := range b.NumArgs() {
				entities = append(entities, b.Arg(i).Type())
			}
		}
	}
	return entities
}

var symbolText = regexp.MustCompile(`(@([\w$.]+|"(\\.|[^"\\])*")(::)?)+`)

// Refs returns e if it is a reference, and what looks like one if e is kept as text.
func Refs(e ir.Entity) (refs []*ir.SymbolRefAttr) {
	switch e := e.(type) {
	case *ir.SymbolRefAttr:
		return []*ir.SymbolRefAttr{e}
	case interface {
		ir.Entity
		Dialect() string
		Body() string
	}:
		for _, written := range symbolText.FindAllString(e.Body(), -1) {
			if ref, err := text.ParseAttr(e.Context(), written); err == nil {
				refs = append(refs, ref.(*ir.SymbolRefAttr))
			}
		}
	}
	return refs
}
