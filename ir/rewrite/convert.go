package rewrite

// This file drives a conversion: it changes types, and then applies patterns to the illegal ops.

import (
	"errors"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// Conversion describes how to get rid of some ops and types.
type Conversion struct {
	// Illegal lists the dialects and the full op names that must not remain.
	Illegal []string
	// IsIllegal, if set, marks further ops that must not remain.
	IsIllegal func(*ir.Operation) bool
	// ConvertType, if set, returns what a type becomes, or the type itself. It is
	// applied to the types inside other types and attributes too, a dialect's included.
	ConvertType func(ir.Type) ir.Type
	// SplitType, if set, says which types become a list of others, of any length.
	// It is asked before ConvertType, and both are applied to the parts in turn.
	SplitType func(ir.Type) (parts []ir.Type, split bool)
	// KeepsTypes, if set, marks ops that keep their old types. Casts join them to the others.
	KeepsTypes func(*ir.Operation) bool
	// Patterns replace illegal ops. They may make ops that are illegal in turn.
	Patterns []Pattern
	// Leftover, if set, gives the error for an illegal op that no pattern has converted, or nil to let it stay.
	Leftover func(*ir.Operation, *Rewriter) error
	// SkipVerify leaves out the verification, for a pass whose pipeline does that, or that has more to do.
	SkipVerify bool
}

// Convert rewrites what is inside root until no illegal op is left.
//
// It first changes types in place: those of results, of block arguments and in
// type attributes such as a function's signature. So ops that only carry values,
// such as branches, loops and calls, need no pattern. A pattern then sees its op
// with the new types, and can ask [Rewriter.OriginalType] for the old ones.
//
// Where a type is split, block arguments and signatures get its parts. So do the variadic
// operands and results of legal ops, terminators, calls and ops with regions. Any other
// value stays whole, for a pattern to use through [Rewriter.Parts] and [Rewriter.Join].
//
// The error has an entry for each op that is left illegal. If there is none, it
// says where the new types have made valid IR invalid. Nothing is rolled back,
// and after an error the IR may be invalid.
func Convert(root ir.Op, conversion Conversion) error {
	c := newConverter(root.Operation(), conversion)
	changesTypes := c.ConvertType != nil || c.SplitType != nil
	mustStayValid := changesTypes && !c.SkipVerify && ir.Verify(root) == nil
	if changesTypes {
		c.findKept()
		c.splitValues()
		c.retype()
		c.retyped = true
	}
	err := c.report(c.applyPatterns())
	if err == nil && c.SplitType != nil {
		err = c.finishSplit()
	}
	if err == nil && mustStayValid {
		return ir.Verify(root)
	}
	return err
}

type converter struct {
	Conversion
	*Rewriter
	root  *ir.Operation
	queue []*ir.Operation
	// retrying is set once each op has had its first turn. Until then, one that is modified need not be queued.
	retrying bool
	retyped  bool
	kept     map[*ir.Operation]bool
	types    map[ir.Type]ir.Type
	attrs    map[ir.Attribute]ir.Attribute
	splits   map[ir.Type][]ir.Type
	originals
}

func newConverter(root *ir.Operation, conversion Conversion) *converter {
	c := &converter{
		Conversion: conversion, root: root, kept: map[*ir.Operation]bool{},
		types: map[ir.Type]ir.Type{}, attrs: map[ir.Attribute]ir.Attribute{}, splits: map[ir.Type][]ir.Type{},
		originals: originals{ofValue: map[*ir.Value]ir.Type{}, ofUse: map[usedBy]ir.Type{}},
	}
	c.Rewriter = NewRewriter(root.Context(), Listener{Inserted: c.enqueue, Modified: c.modified})
	c.conversion = c
	return c
}

// applyPatterns returns the ops that are still illegal.
func (c *converter) applyPatterns() []*ir.Operation {
	patterns := NewPatternSet(c.Patterns...)
	c.enqueue(c.root)
	budget := 1000 + 100*len(c.queue)
	for {
		before := budget
		budget = c.drain(patterns, budget)
		c.queue = nil
		c.enqueue(c.root)
		if len(c.queue) == 0 || budget == before || c.retrying {
			return c.queue
		}
		c.retrying = true
	}
}

// drain returns how much of the budget of rewrites is left.
func (c *converter) drain(patterns *PatternSet, budget int) int {
	for len(c.queue) > 0 && budget > 0 {
		op := c.queue[0]
		c.queue[0], c.queue = nil, c.queue[1:]
		c.current = op
		if !c.root.Contains(op) || !c.isIllegal(op) || !patterns.Apply(op, c.Rewriter) {
			continue
		}
		budget--
		if c.root.Contains(op) {
			c.enqueue(op)
		} else {
			c.forget(op)
		}
	}
	return budget
}

func (c *converter) report(illegal []*ir.Operation) error {
	errs := make([]error, len(illegal))
	for i, op := range illegal {
		if c.Leftover != nil {
			c.current = op
			errs[i] = c.Leftover(op, c.Rewriter)
		} else {
			errs[i] = op.Errorf("is illegal, and no pattern converted it")
		}
	}
	return errors.Join(errs...)
}

func (c *converter) enqueue(root *ir.Operation) {
	if root.NumRegions() == 0 {
		c.enqueueOne(root)
		return
	}
	for op := range root.Walk() {
		c.enqueueOne(op)
	}
}

func (c *converter) enqueueOne(op *ir.Operation) {
	if op != c.root && c.isIllegal(op) {
		c.queue = append(c.queue, op)
	}
}

func (c *converter) modified(op *ir.Operation) {
	if c.retrying {
		c.enqueueOne(op)
	}
}

func (c *converter) isIllegal(op *ir.Operation) bool {
	if len(c.Illegal) > 0 {
		dialect, _, _ := strings.Cut(op.Name(), ".")
		if slices.Contains(c.Illegal, dialect) || slices.Contains(c.Illegal, op.Name()) {
			return true
		}
	}
	return c.IsIllegal != nil && c.IsIllegal(op)
}
