package impl

// This file keeps a dialect from taking another's ops for those that it was
// generated against, where a user's dialect hides a shipped one.

import (
	"maps"
	"reflect"
	"strings"
	"sync"

	"github.com/opgen/opgen/ir"
)

func (d *dialect) findKnown() map[string]*Dialect {
	known := map[string]*Dialect{}
	for _, required := range d.requires {
		if other := generated(required()); other != nil {
			maps.Copy(known, other.known())
		}
	}
	known[d.Name] = d.Dialect
	return known
}

// generated returns the tables behind a dialect, or nil if it is nil or handwritten.
func generated(d *ir.Dialect) *dialect {
	if d == nil {
		return nil
	}
	tables, _ := d.Extension.(*dialect)
	return tables
}

// IsSame answers ir.Context.Register.
func (d *dialect) IsSame(other ir.Extension) bool {
	tables, ok := other.(*dialect)
	return ok && tables.Dialect == d.Dialect
}

// means reports whether d's spec meant this dialect by its name.
func (d *dialect) means(other *ir.Dialect) bool {
	if other == nil || other.Extension == ir.Extension(d) {
		return other != nil
	}
	known := d.known()[other.Name]
	return known == nil || known.Shipped == other.Shipped
}

// hasAllItNeeds reports whether no dialect that d refers to is hidden.
func (d *dialect) hasAllItNeeds(c *ir.Context) bool {
	for name, known := range d.known() {
		if known.Shipped && c.HiddenDialect(name) != nil {
			return false
		}
	}
	return true
}

// parametricNamed returns a type or attribute by its full name, or nil.
func parametricNamed(c *ir.Context, name string, isType bool) *parametric {
	prefix, mnemonic, _ := strings.Cut(name, ".")
	if k := generated(c.Dialect(prefix)).parametric(mnemonic, isType); k != nil {
		return k
	}
	return generated(c.HiddenDialect(prefix)).parametric(mnemonic, isType)
}

// ownerOf returns the context's dialect of that name which is shipped, or which is not.
func ownerOf(c *ir.Context, name string, shipped bool) *dialect {
	d := c.Dialect(name)
	if d != nil && shipped && !d.Shipped {
		d = c.HiddenDialect(name)
	}
	if d == nil || d.Shipped != shipped {
		return nil
	}
	return generated(d)
}

func parametricOf(e ir.Parametric) *parametric {
	def := ir.DefOf(e)
	return ownerOf(e.Context(), def.Dialect, def.Shipped).parametric(def.Mnemonic, is[ir.Type](e))
}

// shippedByFunc remembers isShipped by the address of each package's Dialect function.
var shippedByFunc sync.Map

// isShipped spares each constructor of a type the making of its dialect.
func isShipped(dialect func() *ir.Dialect) bool {
	key := reflect.ValueOf(dialect).Pointer()
	shipped, known := shippedByFunc.Load(key)
	if !known {
		shipped, _ = shippedByFunc.LoadOrStore(key, dialect().Shipped)
	}
	return shipped.(bool)
}
