package ir

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir/num"
)

// TypeOf returns the type of an attribute that has one, or nil.
func TypeOf(a Attribute) Type {
	if typed, ok := a.(interface{ attrType() Type }); ok {
		return typed.attrType()
	}
	return nil
}

// typedAttr is the header of the attributes that are followed by ": type".
type typedAttr struct {
	attrHeader
	typ Type
}

func (a *typedAttr) attrType() Type { return a.typ }

// Type returns the attribute's type.
func (a *typedAttr) Type() Type { return a.typ }

// UnitAttr means something by being present.
type UnitAttr struct{ attrHeader }

// NewUnitAttr returns the unit attribute.
func NewUnitAttr(c *Context) *UnitAttr {
	return intern(c, newKey(kindUnitAttr), func(string) *UnitAttr { return &UnitAttr{} })
}

func (*UnitAttr) write(w *Writer) { w.Text("unit") }

// IntegerAttr is an integer or index constant. Those of type i1 are booleans.
type IntegerAttr struct {
	typedAttr
	value num.Int
}

// NewIntegerAttr returns v, wrapped to the integer or index type t.
func NewIntegerAttr(t Type, v int64) *IntegerAttr { return NewWideIntegerAttr(t, num.NewInt(64, v)) }

// NewWideIntegerAttr returns v, sign-extended or wrapped to the integer or
// index type t.
func NewWideIntegerAttr(t Type, v num.Int) *IntegerAttr {
	width, _ := BitWidth(t)
	v = v.Resize(width, true)
	k := key(v.AppendBytes(newKey(kindIntegerAttr).entity(t), (v.BitLen()+7)/8))
	return intern(t.Context(), k, func(string) *IntegerAttr { return &IntegerAttr{typedAttr{typ: t}, v} })
}

// NewBoolAttr returns true or false.
func NewBoolAttr(c *Context, v bool) *IntegerAttr {
	if v {
		return NewIntegerAttr(c.I(1), 1)
	}
	return NewIntegerAttr(c.I(1), 0)
}

// Value returns the bits.
func (a *IntegerAttr) Value() num.Int { return a.value }

// Int64 returns the low 64 bits. Narrower values are sign-extended, unless
// the type is unsigned or i1.
func (a *IntegerAttr) Int64() int64 {
	if isUnsigned(a.typ) || IsI(a.typ, 1) {
		return int64(a.value.Uint64())
	}
	return a.value.Int64()
}

func isUnsigned(t Type) bool {
	integer, ok := t.(*IntegerType)
	return ok && integer.signedness == Unsigned
}

func (a *IntegerAttr) write(w *Writer) {
	if IsI(a.typ, 1) {
		w.Bool(!a.value.IsZero())
	} else {
		w.buf = a.value.AppendText(w.buf, !isUnsigned(a.typ))
	}
}

// FloatAttr is a floating-point constant.
type FloatAttr struct {
	typedAttr
	value num.Float
}

// NewFloatAttr returns v, rounded to the type.
func NewFloatAttr(t *FloatType, v float64) *FloatAttr {
	return NewWideFloatAttr(t.ctx, num.NewFloat(t.format, v))
}

// NewWideFloatAttr returns v, with the type of its format.
func NewWideFloatAttr(c *Context, v num.Float) *FloatAttr {
	k := key(v.Bits().AppendBytes(newKey(kindFloatAttr).len(int(v.Format())), 16))
	return intern(c, k, func(string) *FloatAttr { return &FloatAttr{typedAttr{typ: c.Float(v.Format())}, v} })
}

// Value returns the number.
func (a *FloatAttr) Value() num.Float { return a.value }

func (a *FloatAttr) write(w *Writer) { w.buf = a.value.AppendText(w.buf) }

// StringAttr is a string of bytes. Its type is none unless one is given.
type StringAttr struct {
	typedAttr
	value string
}

// NewStringAttr returns a string without a type.
func NewStringAttr(c *Context, s string) *StringAttr { return NewTypedStringAttr(c.None(), s) }

// NewTypedStringAttr returns "s" : t.
func NewTypedStringAttr(t Type, s string) *StringAttr {
	return intern(t.Context(), newKey(kindStringAttr).entity(t).text(s), func(stored string) *StringAttr {
		return &StringAttr{typedAttr{typ: t}, suffix(stored, len(s))}
	})
}

// Value returns the bytes.
func (a *StringAttr) Value() string { return a.value }

func (a *StringAttr) write(w *Writer) { w.Quoted(a.value) }

// TypeAttr holds a type.
type TypeAttr struct {
	attrHeader
	value Type
}

// NewTypeAttr returns t as an attribute.
func NewTypeAttr(t Type) *TypeAttr {
	return intern(t.Context(), newKey(kindTypeAttr).entity(t), func(string) *TypeAttr { return &TypeAttr{value: t} })
}

// Value returns the type.
func (a *TypeAttr) Value() Type { return a.value }

func (a *TypeAttr) write(w *Writer) { w.Type(a.value) }

// ArrayAttr is a list of attributes.
type ArrayAttr struct {
	attrHeader
	elements []Attribute
}

// NewArrayAttr returns [elements...].
func NewArrayAttr(c *Context, elements ...Attribute) *ArrayAttr {
	return intern(c, keyList(newKey(kindArrayAttr), elements), func(string) *ArrayAttr {
		return &ArrayAttr{elements: slices.Clone(elements)}
	})
}

// Elements returns the list, which is empty for a nil ArrayAttr. The caller
// must not change the slice.
func (a *ArrayAttr) Elements() []Attribute {
	if a == nil {
		return nil
	}
	return slices.Clip(a.elements)
}

func (a *ArrayAttr) write(w *Writer) {
	w.Text("[")
	for i, element := range a.elements {
		w.Comma(i)
		w.entity(element, omitDefaultType)
	}
	w.Text("]")
}

// NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attribute
}

func byName(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) }

// DictAttr maps names to attributes. A nil DictAttr reads as empty.
type DictAttr struct {
	attrHeader
	entries []NamedAttr
}

// NewDictAttr returns {entries...}. Of entries with the same name the last
// one counts, and a nil value leaves the name out.
func NewDictAttr(c *Context, entries ...NamedAttr) *DictAttr {
	sorted := append(make([]NamedAttr, 0, 8), entries...)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, byName)
	sorted = slices.CompactFunc(sorted, func(a, b NamedAttr) bool { return a.Name == b.Name })
	sorted = slices.DeleteFunc(sorted, func(e NamedAttr) bool { return e.Value == nil })
	k := newKey(kindDictAttr)
	for _, e := range sorted {
		k = k.text(e.Name).entity(e.Value)
	}
	return intern(c, k, func(string) *DictAttr {
		owned := make([]NamedAttr, len(sorted))
		for i, e := range sorted {
			owned[i] = NamedAttr{strings.Clone(e.Name), e.Value}
		}
		return &DictAttr{entries: owned}
	})
}

// Entries returns the entries, sorted by name. The caller must not change the slice.
func (a *DictAttr) Entries() []NamedAttr {
	if a == nil {
		return nil
	}
	return slices.Clip(a.entries)
}

// Get returns the value of that name, or nil.
func (a *DictAttr) Get(name string) Attribute {
	if i, found := slices.BinarySearchFunc(a.Entries(), NamedAttr{Name: name}, byName); found {
		return a.entries[i].Value
	}
	return nil
}

func (a *DictAttr) write(w *Writer) { w.Dict(a.entries) }

// SymbolRefAttr names a symbol, possibly inside nested symbol tables.
type SymbolRefAttr struct {
	attrHeader
	path []string
}

// NewSymbolRefAttr returns @root::@nested...
func NewSymbolRefAttr(c *Context, root string, nested ...string) *SymbolRefAttr {
	k := newKey(kindSymbolRefAttr).text(root)
	for _, name := range nested {
		k = k.text(name)
	}
	return intern(c, k, func(string) *SymbolRefAttr {
		path := []string{strings.Clone(root)}
		for _, name := range nested {
			path = append(path, strings.Clone(name))
		}
		return &SymbolRefAttr{path: path}
	})
}

// Root returns the outermost name.
func (a *SymbolRefAttr) Root() string { return a.path[0] }

// Nested returns the names after the root. The caller must not change the slice.
func (a *SymbolRefAttr) Nested() []string { return slices.Clip(a.path[1:]) }

func (a *SymbolRefAttr) write(w *Writer) {
	for i, name := range a.path {
		if i > 0 {
			w.Text("::")
		}
		w.Symbol(name)
	}
}

// StridedLayoutAttr lays a memref out by an offset and a stride for each dimension.
type StridedLayoutAttr struct {
	attrHeader
	strides []int64
	offset  int64
}

// NewStridedLayoutAttr returns strided<[strides], offset: offset>.
func NewStridedLayoutAttr(c *Context, strides []int64, offset int64) *StridedLayoutAttr {
	return intern(c, newKey(kindStridedAttr).ints(strides).int(offset), func(string) *StridedLayoutAttr {
		return &StridedLayoutAttr{strides: slices.Clone(strides), offset: offset}
	})
}

// Strides returns the strides. The caller must not change the slice.
func (a *StridedLayoutAttr) Strides() []int64 { return slices.Clip(a.strides) }

// Offset returns the offset.
func (a *StridedLayoutAttr) Offset() int64 { return a.offset }

func (a *StridedLayoutAttr) write(w *Writer) {
	w.Text("strided<[")
	for i, stride := range a.strides {
		w.Comma(i)
		w.Dimension(stride)
	}
	w.Text("]")
	if a.offset != 0 {
		w.Text(", offset: ")
		w.Dimension(a.offset)
	}
	w.Text(">")
}

// DistinctAttr gives an attribute an identity of its own.
type DistinctAttr struct {
	attrHeader
	referenced Attribute
}

// NewDistinctAttr returns an attribute that is unequal to every other.
func NewDistinctAttr(referenced Attribute) *DistinctAttr {
	c := referenced.Context()
	c.noteIf(true)
	return intern(c, newKey(kindDistinctAttr).int(c.identities.Add(1)), func(string) *DistinctAttr {
		return &DistinctAttr{referenced: referenced}
	})
}

// Referenced returns the attribute inside.
func (a *DistinctAttr) Referenced() Attribute { return a.referenced }

func (a *DistinctAttr) write(w *Writer) {
	w.Text("distinct[")
	w.Int(int64(w.distinctNumber(a)))
	w.Text("]<")
	if _, unit := a.referenced.(*UnitAttr); !unit {
		w.Attr(a.referenced)
	}
	w.Text(">")
}

// OpaqueAttr is an attribute kept as text, because no dialect can read it.
type OpaqueAttr struct {
	typedAttr
	dialect, body string
}

// NewOpaqueAttr returns #dialect<body> : t. The type none is not written.
func NewOpaqueAttr(t Type, dialect, body string) *OpaqueAttr {
	return intern(t.Context(), newKey(kindOpaqueAttr).entity(t).text(dialect).text(body), func(stored string) *OpaqueAttr {
		return &OpaqueAttr{typedAttr{typ: t}, strings.Clone(dialect), suffix(stored, len(body))}
	})
}

// Dialect returns the name of the attribute's dialect.
func (a *OpaqueAttr) Dialect() string { return a.dialect }

// Body returns the text after the dialect's name.
func (a *OpaqueAttr) Body() string { return a.body }

func (a *OpaqueAttr) write(w *Writer) { w.dialectSymbol("#", a.dialect, func() { w.Text(a.body) }) }
