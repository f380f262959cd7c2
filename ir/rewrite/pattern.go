package rewrite

import "github.com/opgen/opgen/ir"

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
	p := Pattern{Apply: func(op *ir.Operation, r *Rewriter) bool {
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
	for _, p := range patterns {
		if r.SetInsertionPoint(ir.Before(op)); p.Apply(op, r) {
			return true
		}
	}
	return false
}
