package rewrite

// This file holds patterns, and finds those to try on an op.

import (
	"cmp"
	"path"
	"reflect"
	"runtime"

	"github.com/opgen/opgen/internal/blame"
	"github.com/opgen/opgen/ir"
)

// Pattern is one way to rewrite an op. Of several that match, the first in a list wins.
type Pattern struct {
	// Name is for people.
	Name string
	// Root is the name of the ops to try, or "" for all.
	Root string
	// Apply gets a rewriter that is positioned before op. It either changes
	// nothing and returns false, or makes every change through the rewriter.
	// It may run on several goroutines, for ops that are isolated from each other.
	Apply func(op *ir.Operation, r *Rewriter) bool
}

// For returns a pattern for the ops of one handle type, or of an interface.
func For[T ir.Op](apply func(op T, r *Rewriter) bool) Pattern {
	p := Pattern{Name: nameOf(apply), Apply: func(op *ir.Operation, r *Rewriter) bool {
		handle, ok := ir.As[T](op)
		return ok && apply(handle, r)
	}}
	if named, ok := ir.Op(*new(T)).(interface{ OpName() string }); ok {
		p.Root = named.OpName()
	}
	return p
}

// CanonicalPatterns returns the canonicalize rules and hooks of all registered dialects.
func CanonicalPatterns(c *ir.Context) (patterns []Pattern) {
	for _, d := range c.Dialects() {
		if source, ok := d.Extension.(interface{ CanonicalPatterns() []Pattern }); ok {
			patterns = append(patterns, source.CanonicalPatterns()...)
		}
	}
	return patterns
}

// PatternSet is patterns indexed by their roots. It is safe for concurrent use.
type PatternSet struct {
	byRoot  map[string][]Pattern
	general []Pattern
}

// NewPatternSet indexes patterns, keeping their order.
func NewPatternSet(patterns ...Pattern) *PatternSet {
	s := &PatternSet{byRoot: map[string][]Pattern{}}
	for _, p := range patterns {
		if p.Root == "" {
			s.general = append(s.general, p)
			for root := range s.byRoot {
				s.byRoot[root] = append(s.byRoot[root], p)
			}
			continue
		}
		if s.byRoot[p.Root] == nil {
			s.byRoot[p.Root] = append(s.byRoot[p.Root], s.general...)
		}
		s.byRoot[p.Root] = append(s.byRoot[p.Root], p)
	}
	return s
}

// Apply tries the patterns on op until one matches, and reports whether one did.
func (s *PatternSet) Apply(op *ir.Operation, r *Rewriter) bool {
	patterns := s.byRoot[op.Name()]
	if patterns == nil {
		patterns = s.general
	}
	if len(patterns) == 0 {
		return false
	}
	var p *Pattern
	name, loc := op.Name(), op.Loc()
	defer func() {
		if cause := recover(); cause != nil {
			panic(blame.Wrap(cause, "the pattern '"+p.label()+"'", name, loc))
		}
	}()
	for i := range patterns {
		p = &patterns[i]
		r.SetInsertionPoint(ir.Before(op))
		if !p.Apply(op, r) {
			continue
		}
		r.applied = p
		if observe := r.Context().Observer().Rewrite; observe != nil {
			observe(p.label(), name, loc)
		}
		return true
	}
	return false
}

// label returns the pattern's name, or else that of its function.
func (p *Pattern) label() string { return cmp.Or(p.Name, nameOf(p.Apply)) }

func nameOf[F any](function F) string {
	return path.Base(runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name())
}
