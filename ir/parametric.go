package ir

// This file holds the types and attributes that dialects define.

import (
	"slices"
	"sync/atomic"
)

// ParamDef describes one kind of type or attribute that a dialect defines.
// Generated code fills it in.
type ParamDef struct {
	Dialect, Mnemonic string
	// Shipped is that of the dialect, and tells it from one that hides it.
	Shipped bool
	// New returns a zero value of the generated Go type.
	New func() Parametric
	// Write writes what follows the mnemonic. It may be nil.
	Write func(w *Writer, e Parametric)
	// Verify checks an instance. It may be nil.
	Verify func(e Parametric) error
	// Alias names an instance at the top of a file, or returns "". It may be nil.
	Alias func(e Parametric) string
	// Typed says that the last parameter is the attribute's own type.
	Typed bool
	// VectorElement and MemRefElement let those types hold this one.
	VectorElement, MemRefElement bool
}

// Parametric is a type or attribute that a dialect defines. It is a
// definition and a list of parameters, each held as an attribute or nil.
type Parametric interface {
	Entity
	instance() *parameters
}

type parameters struct {
	def    *ParamDef
	params []Attribute
	body   atomic.Pointer[Attribute]
}

func (p *parameters) instance() *parameters { return p }

// DialectType is embedded in every generated type.
type DialectType struct {
	typeHeader
	parameters
}

func (t *DialectType) write(w *Writer) {
	w.dialectSymbol("!", t.def.Dialect, func() { w.unprefixed(t.self.(Parametric)) })
}

// DialectAttr is embedded in every generated attribute.
type DialectAttr struct {
	attrHeader
	parameters
}

func (a *DialectAttr) attrType() Type {
	if a.def.Typed {
		if t, ok := a.params[len(a.params)-1].(*TypeAttr); ok {
			return t.value
		}
	}
	return nil
}

func (a *DialectAttr) write(w *Writer) {
	w.dialectSymbol("#", a.def.Dialect, func() { w.unprefixed(a.self.(Parametric)) })
}

// Instantiate returns the instance of def with the given parameters, which it
// does not check. Generated constructors call it.
func Instantiate(c *Context, def *ParamDef, isType bool, params ...Attribute) Parametric {
	k := keyList(newKey(kindDialect).bool(isType).bool(def.Shipped).text(def.Dialect).text(def.Mnemonic), params)
	return intern(c, k, func(string) Parametric {
		c.noteIf(def.Alias != nil)
		e := def.New()
		e.instance().def, e.instance().params = def, slices.Clone(params)
		return e
	})
}

// DefOf returns the definition of a dialect's type or attribute.
func DefOf(e Parametric) *ParamDef { return e.instance().def }

// ParamsOf returns the parameters of a dialect's type or attribute, in spec
// order. The caller must not change the slice.
func ParamsOf(e Parametric) []Attribute { return slices.Clip(e.instance().params) }

// BodyOf returns what SetBody gave e, or nil.
func BodyOf(e Parametric) Attribute {
	if body := e.instance().body.Load(); body != nil {
		return *body
	}
	return nil
}

// SetBody attaches data that is not part of e's identity and so may refer to
// e, as a recursive type needs. It reports false if e has another body already.
func SetBody(e Parametric, body Attribute) bool {
	return e.instance().body.CompareAndSwap(nil, &body) || BodyOf(e) == body
}
