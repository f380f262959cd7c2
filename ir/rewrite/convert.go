package rewrite

import (
	"errors"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// castName is the op that bridges old and new types while a conversion is under way.
const castName = "builtin.unrealized_conversion_cast"

// Conversion describes how to get rid of some ops and types.
type Conversion struct {
	// Illegal lists the dialects and the full op names that must not remain.
	Illegal []string
	// IsIllegal, if set, marks further ops that must not remain.
	IsIllegal func(*ir.Operation) bool
	// ConvertType, if set, returns what a type becomes, or the type itself. It is
	// applied to the types inside other types and attributes too, a dialect's included.
	ConvertType func(ir.Type) ir.Type
	// KeepsTypes, if set, marks ops that keep their old types. Casts join them to the others.
	KeepsTypes func(*ir.Operation) bool
	// Patterns replace illegal ops. They may make ops that are illegal in turn.
	Patterns []Pattern
}

// Convert rewrites what is inside root until no illegal op is left.
//
// It first changes types in place: those of results, of block arguments and in
// type attributes such as a function's signature. So ops that only carry values,
// such as branches, loops and calls, need no pattern. A pattern then sees its op
// with the new types, and can ask [Rewriter.OriginalType] for the old ones.
//
// The error has an entry for each op that is left illegal. If there is none, it
// says where the new types have made valid IR invalid. Nothing is rolled back,
// and after an error the IR may be invalid.
func Convert(root ir.Op, conversion Conversion) error {
	c := &converter{Conversion: conversion, root: root.Operation(), types: map[ir.Type]ir.Type{}, attrs: map[ir.Attribute]ir.Attribute{}}
	c.Rewriter = NewRewriter(c.root.Context(), Listener{Inserted: c.enqueue, Modified: c.enqueueOne})
	c.original = map[*ir.Value]ir.Type{}
	mustStayValid := c.ConvertType != nil && ir.Verify(root) == nil
	if c.ConvertType != nil {
		c.retype()
	}
	for op := range c.root.Children() {
		c.enqueue(op)
	}
	patterns := NewPatternSet(c.Patterns...)
	for budget := 1000 + 100*len(c.queue); len(c.queue) > 0 && budget > 0; {
		op := c.queue[0]
		if c.queue = c.queue[1:]; c.root.Contains(op) && c.isIllegal(op) && patterns.Apply(op, c.Rewriter) {
			if budget--; c.root.Contains(op) {
				c.enqueue(op)
			}
		}
	}
	var errs []error
	for op := range c.root.Walk() {
		if op != c.root && c.isIllegal(op) {
			errs = append(errs, op.Errorf("is illegal, and no pattern converted it"))
		}
	}
	if len(errs) == 0 && mustStayValid {
		return ir.Verify(root)
	}
	return errors.Join(errs...)
}

// OriginalType returns the type that a value had before Convert changed it.
func (r *Rewriter) OriginalType(v *ir.Value) ir.Type {
	if t := r.original[v]; t != nil {
		return t
	}
	return v.Type()
}

type converter struct {
	Conversion
	*Rewriter
	root  *ir.Operation
	queue []*ir.Operation
	types map[ir.Type]ir.Type
	attrs map[ir.Attribute]ir.Attribute
}

func (c *converter) enqueue(root *ir.Operation) {
	for op := range root.Walk() {
		c.enqueueOne(op)
	}
}

func (c *converter) enqueueOne(op *ir.Operation) {
	if op != c.root && c.isIllegal(op) {
		c.queue = append(c.queue, op)
	}
}

func (c *converter) isIllegal(op *ir.Operation) bool {
	dialect, _, _ := strings.Cut(op.Name(), ".")
	return slices.Contains(c.Illegal, dialect) || slices.Contains(c.Illegal, op.Name()) || c.IsIllegal != nil && c.IsIllegal(op)
}
