package ir

// This file holds values, and the lists of their uses.

import "iter"

// Value is the result of an operation or the argument of a block.
type Value struct {
	typ      Type
	firstUse *Use
	owner    valueOwner
	index    uint32
	// siblings is the owner's number of results, or 0 for a block argument.
	siblings uint32
}

// Type returns the value's type.
func (v *Value) Type() Type { return v.typ }

// SetType changes the value's type.
func (v *Value) SetType(t Type) { v.typ = t }

// Index returns the value's position among its results or block arguments.
func (v *Value) Index() int { return int(v.index) }

// DefiningOp returns the operation whose result v is, or nil for a block argument.
func (v *Value) DefiningOp() *Operation {
	if v.siblings == 0 {
		return nil
	}
	return v.ownerOp()
}

// Block returns the block in which v is defined, or nil if its op is detached.
func (v *Value) Block() *Block {
	if v.siblings == 0 {
		return v.ownerBlock()
	}
	return v.ownerOp().block
}

// Loc returns the location of the defining op or of the block argument.
func (v *Value) Loc() Location {
	if v.siblings == 0 {
		return v.ownerBlock().args[v.index].loc
	}
	return v.ownerOp().loc
}

// SetLoc changes what Loc returns.
func (v *Value) SetLoc(loc Location) {
	if v.siblings == 0 {
		v.ownerBlock().args[v.index].loc = loc
	} else {
		v.ownerOp().loc = loc
	}
}

// HasUses reports whether any operation uses v.
func (v *Value) HasUses() bool { return v.firstUse != nil }

// HasOneUse reports whether exactly one operand refers to v.
func (v *Value) HasOneUse() bool { return v.firstUse != nil && v.firstUse.next == nil }

// FirstUse returns the use that Uses yields first, or nil.
func (v *Value) FirstUse() *Use { return v.firstUse }

// Uses yields the operands that refer to v, latest first. Any of them may be
// changed or erased meanwhile, and is then left out if it is still to come.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		if v.HasOneUse() {
			yield(v.firstUse)
		} else if v.HasUses() {
			v.eachUse(yield)
		}
	}
}

// ReplaceAllUsesWith makes every use of v refer to replacement.
func (v *Value) ReplaceAllUsesWith(replacement *Value) {
	for v != replacement && v.firstUse != nil {
		v.firstUse.Set(replacement)
	}
}

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.typ
	}
	return types
}

// Use is one operand of an operation: the edge from it to a value. Changing
// the number of an op's operands invalidates its Uses.
type Use struct {
	value *Value
	owner *Operation
	next  *Use
	prev  **Use
}

// Value returns the value used.
func (u *Use) Value() *Value { return u.value }

// Owner returns the operation that has the operand.
func (u *Use) Owner() *Operation { return u.owner }

// Next returns the use of the same value that [Value.Uses] yields after u, or nil.
func (u *Use) Next() *Use { return u.next }

// Set makes the operand refer to v.
func (u *Use) Set(v *Value) {
	if u.value != nil {
		*u.prev = u.next
		if u.next != nil {
			u.next.prev = u.prev
		}
	}
	u.value, u.next, u.prev = v, nil, nil
	if v != nil {
		u.next, u.prev = v.firstUse, &v.firstUse
		if u.next != nil {
			u.next.prev = &u.next
		}
		v.firstUse = u
	}
}
