package text

// This file reads the types and attributes that bytecode stores as text.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/filetext"
)

// FragmentReader is for package ir/bytecode, which has a key. The function that it
// returns reads one type or attribute of a file, and says how deeply that nests.
// All fragments share the resources, and if sharesDistinct is set the numbers of distinct attributes.
func FragmentReader(ctx *ir.Context, resources map[string]*ir.Resource, sharesDistinct bool, _ filetext.Key) func(src string, isType bool) (e ir.Entity, depth int, err error) {
	p := newParser(ctx, "<bytecode>", "", 1)
	p.resources = resources
	return func(src string, isType bool) (ir.Entity, int, error) {
		p.src, p.line, p.lastPos, p.lineStart, p.deepest, p.spellings = src, 1, 0, 0, 0, nil
		if !sharesDistinct && len(p.distinct) > 0 {
			p.distinct = map[uint64]*ir.DistinctAttr{}
		}
		e, err := run(p, func() ir.Entity {
			if isType {
				return p.Type()
			}
			return p.Attr()
		})
		return e, p.deepest, err
	}
}
