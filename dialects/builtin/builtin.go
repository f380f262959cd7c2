// Package builtin is the builtin dialect: the module op and the cast that
// conversions leave behind. The builtin types and attributes are in package ir.
package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// NewModule returns a detached module with an empty body, and a builder that appends to it.
func NewModule(c *ir.Context, loc ir.Location) (ModuleOp, *ir.Builder) {
	b := ir.NewBuilder(c)
	module := NewModuleOp(b, loc)
	_, inside := b.NewBlock(module.BodyRegion())
	return module, inside
}

// Body returns the block that holds the module's ops.
func (o ModuleOp) Body() *ir.Block { return o.BodyRegion().Entry() }

func verifyModuleOp(op ModuleOp) error {
	for _, attr := range op.Operation().DiscardableAttrs() {
		if !strings.Contains(attr.Name, ".") {
			return fmt.Errorf("has the attribute '%s', but each name must start with a dialect's and a '.'", attr.Name)
		}
	}
	return nil
}

func verifyUnrealizedConversionCastOp(op UnrealizedConversionCastOp) error {
	if op.Operation().NumResults() == 0 {
		return errors.New("needs at least one result")
	}
	return nil
}

// canonicalizeUnrealizedConversionCastOp removes a cast that changes nothing, or undoes another.
func canonicalizeUnrealizedConversionCastOp(op UnrealizedConversionCastOp, r *rewrite.Rewriter) bool {
	sources, want := op.Inputs(), ir.TypesOf(op.Outputs())
	if len(sources) > 0 && !slices.Equal(ir.TypesOf(sources), want) {
		if first, ok := AsUnrealizedConversionCastOp(sources[0].DefiningOp()); ok && slices.Equal(first.Outputs(), sources) {
			sources = first.Inputs()
		}
	}
	// In a graph region a cast may feed itself.
	feedsItself := slices.ContainsFunc(sources, func(v *ir.Value) bool { return v.DefiningOp() == op.Operation() })
	if feedsItself || !slices.Equal(ir.TypesOf(sources), want) {
		return false
	}
	r.Replace(op, sources...)
	return true
}
