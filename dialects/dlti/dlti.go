// Package dlti is the dlti dialect: attributes that describe a target, such as
// the data layout of a module that was imported from LLVM IR.
package dlti

import (
	"errors"
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func isNamedEntry(a ir.Attribute) bool {
	entry, ok := a.(*EntryAttr)
	if ok {
		_, ok = entry.Key().(*ir.StringAttr)
	}
	return ok
}

// parseEntries reads any number of entries, each written in full or as key = value.
func parseEntries(p *text.Parser, entries *ir.Attribute) {
	var list []ir.Attribute
	if !p.At(">") {
		p.Commas(func() {
			pos, item := p.Pos(), p.Attr()
			if _, whole := item.(*EntryAttr); !whole {
				p.Expect("=")
				entry := NewEntryAttr(p.Context(), item, p.Attr())
				p.Check(pos, entry.Verify())
				item = entry
			}
			list = append(list, item)
		})
	}
	*entries = ir.NewArrayAttr(p.Context(), list...)
}

func printEntries(w *ir.Writer, entries ir.Attribute) {
	for i, item := range entries.(*ir.ArrayAttr).Elements() {
		entry := item.(*EntryAttr)
		w.Comma(i)
		w.Attr(entry.Key())
		w.Text(" = ")
		w.Attr(entry.Value())
	}
}

func verifyKeys(entries []*EntryAttr) error {
	seen := map[ir.Attribute]bool{}
	for _, entry := range entries {
		key := entry.Key()
		if name, ok := key.(*ir.StringAttr); ok && name.Value() == "" {
			return errors.New("has an empty key")
		}
		if seen[key] {
			return fmt.Errorf("has the key %v twice", key)
		}
		seen[key] = true
	}
	return nil
}

func verifySomeKeys(entries []*EntryAttr) error {
	if len(entries) == 0 {
		return errors.New("needs at least one entry")
	}
	return verifyKeys(entries)
}

func verifyDataLayoutAttr(a *DataLayoutAttr) error { return verifyKeys(a.Entries()) }

func verifyMapAttr(a *MapAttr) error { return verifyKeys(a.Entries()) }

func verifyDeviceAttr(a *DeviceAttr) error { return verifySomeKeys(a.Entries()) }

func verifySystemAttr(a *SystemAttr) error {
	for _, entry := range a.Entries() {
		if _, ok := entry.Value().(*DeviceAttr); !ok {
			return fmt.Errorf("needs a #dlti.target_device_spec for %v", entry.Key())
		}
	}
	return verifySomeKeys(a.Entries())
}

func verifyAttribute(op *ir.Operation, attr ir.NamedAttr) error {
	switch attr.Name {
	case "dlti.dl_spec", "dlti.map", "dlti.target_system_spec":
	default:
		return fmt.Errorf("has the attribute '%s', which the dlti dialect does not define", attr.Name)
	}
	value, ok := attr.Value.(ir.Parametric)
	if !ok || ir.DefOf(value).Dialect+"."+ir.DefOf(value).Mnemonic != attr.Name {
		return fmt.Errorf("needs a #%s for '%[1]s'", attr.Name)
	}
	if layout, ok := value.(*DataLayoutAttr); ok && op.Name() == ir.ModuleName {
		return verifyModuleLayout(op, layout)
	}
	return nil
}
