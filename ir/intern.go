package ir

import (
	"encoding/binary"
	"hash/maphash"
	"sync/atomic"
)

// Entity is a Type or an Attribute: an immutable value interned in a context.
type Entity interface {
	// Context returns the context that owns the entity.
	Context() *Context
	// String returns the entity as MLIR text.
	String() string

	header() *entityHeader
	write(*Writer)
}

// Type is the type of a value. Types of one context are compared with ==.
type Type interface {
	Entity
	isType()
}

// Attribute is constant data. Attributes of one context are compared with ==.
type Attribute interface {
	Entity
	isAttribute()
}

type entityHeader struct {
	ctx  *Context
	self Entity
	id   uint64
	// overlong is set once the text is known to be beyond the bound.
	overlong atomic.Bool
	verified atomic.Bool
}

func (h *entityHeader) header() *entityHeader { return h }

// Context returns the context that owns the type or attribute.
func (h *entityHeader) Context() *Context { return h.ctx }

// String returns the type or attribute as MLIR text.
func (h *entityHeader) String() string { return textOf(h.self) }

type typeHeader struct{ entityHeader }

func (*typeHeader) isType() {}

type attrHeader struct{ entityHeader }

func (*attrHeader) isAttribute() {}

// key is the encoded identity of an entity: its kind, then its parts.
type key []byte

type entityKind byte

const (
	kindInteger entityKind = iota
	kindIndex
	kindFloat
	kindNone
	kindComplex
	kindTuple
	kindFunction
	kindVector
	kindTensor
	kindMemRef
	kindOpaqueType
	kindUnitAttr
	kindIntegerAttr
	kindFloatAttr
	kindStringAttr
	kindTypeAttr
	kindArrayAttr
	kindDictAttr
	kindSymbolRefAttr
	kindStridedAttr
	kindDistinctAttr
	kindOpaqueAttr
	kindDenseArrayAttr
	kindDenseAttr
	kindDenseStringAttr
	kindSparseAttr
	kindResourceAttr
	kindAffineMapAttr
	kindIntegerSetAttr
	kindLocationAttr
	kindLocationData
	kindDialect
)

// newKey is inlined, which keeps short keys on the caller's stack.
func newKey(kind entityKind) key { return append(make(key, 0, 64), byte(kind)) }

func (k key) int(v int64) key { return binary.AppendVarint(k, v) }

func (k key) len(n int) key { return k.int(int64(n)) }

func (k key) text(s string) key { return append(k.len(len(s)), s...) }

func (k key) bool(v bool) key {
	if v {
		return append(k, 1)
	}
	return append(k, 0)
}

func (k key) entity(e Entity) key {
	if e == nil {
		return append(k, 0)
	}
	return binary.AppendUvarint(k, e.header().id)
}

func (k key) ints(values []int64) key {
	k = k.len(len(values))
	for _, v := range values {
		k = k.int(v)
	}
	return k
}

func keyList[E Entity](k key, entities []E) key {
	k = k.len(len(entities))
	for _, e := range entities {
		k = k.entity(e)
	}
	return k
}

var keySeed = maphash.MakeSeed()

// intern returns the entity with key k, calling create if there is none.
// create gets the stored key, so that bulky data can share its memory.
func intern[E Entity](c *Context, k key, create func(stored string) E) E {
	hash := uint32(maphash.Bytes(keySeed, k))
	c.internMu.RLock()
	found, exists := c.interned.Get(k.borrowed(), hash)
	c.internMu.RUnlock()
	if exists {
		return found.(E)
	}
	stored := string(k)
	created := create(stored)
	c.internMu.Lock()
	defer c.internMu.Unlock()
	if found, exists := c.interned.Get(stored, hash); exists {
		return found.(E)
	}
	h := created.header()
	h.ctx, h.self, h.id = c, created, uint64(c.interned.Len()+1)
	c.interned.Add(stored, hash, created)
	c.size.Add(int64(len(stored)))
	return created
}

// suffix returns the last n bytes of a stored key.
func suffix(stored string, n int) string { return stored[len(stored)-n:] }
