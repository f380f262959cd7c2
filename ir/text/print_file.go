package text

// This file writes a whole file, with its aliases and resources.

import (
	"io"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/filetext"
)

// PrintOptions adjusts Print. The zero value prints as mlir-opt does by default.
type PrintOptions struct {
	// Generic writes every op in generic form.
	Generic bool
	// LocalScope writes no aliases and no resources.
	LocalScope bool
	// DebugInfo writes locations.
	DebugInfo bool
	// AssumeVerified skips the check that makes invalid IR print in generic form.
	AssumeVerified bool
	// External, if set, holds external resources to write.
	External *ExternalResources
}

// Format returns an operation as text, with the default options.
func Format(op ir.Op) string {
	var text strings.Builder
	// A Builder takes all writes, and an overlong attribute is marked in the text.
	_ = Print(&text, op, PrintOptions{})
	return text.String()
}

// Print streams an operation to out, ending with a newline. One that is inside
// another is written without aliases.
func Print(out io.Writer, op ir.Op, options PrintOptions) error {
	root := op.Operation()
	scope := root
	for scope.Parent() != nil && !scope.Has(ir.IsolatedFromAbove) {
		scope = scope.Parent()
	}
	options.Generic = options.Generic || !options.AssumeVerified && ir.Verify(scope) != nil
	options.LocalScope = options.LocalScope || root.Block() != nil
	file := ir.NewFileWriter(root.Context(), filetext.Key{})
	p := &Printer{Writer: file.Writer(), file: file, options: options, defaultDialect: "builtin", mayFork: root.Context().Threading()}
	// The generic form numbers all functions in one run, and where names replace numbers only naming them tells how far.
	ownNames := root.Context().ShowsValueNames()
	if scope == root && root.NumRegions() == 1 && !(ownNames && options.Generic) {
		p.outermost = root.Region(0)
	}
	if options.DebugInfo && !options.LocalScope || file.MayNeedNames() {
		// A dry run learns what needs an alias or a number.
		file.CollectAliases(!options.LocalScope, func() { p.operation(root) })
	}
	p.out, p.names = out, newNamer(nil, options.Generic)
	p.names.ownNames = ownNames
	p.names.nameResults(scope)
	if p.outermost != nil {
		p.split = splitAt(p.names, p.outermost)
	} else {
		p.names.nameRegions(scope)
	}
	p.file.DefineAliases(false)
	p.operation(root)
	p.Text("\n")
	if !options.LocalScope {
		p.file.DefineAliases(true)
		p.metadata()
	}
	p.flush(root)
	return p.err
}

// flush hands the text so far to the output, if this printer has one.
func (p *Printer) flush(at *ir.Operation) {
	if p.file.EndOp() && p.err == nil {
		p.err = at.Errorf("has a type or attribute whose text is too long to print")
	}
	if p.out != nil {
		if p.err == nil {
			_, p.err = p.out.Write(p.Bytes())
		}
		p.file.Truncate(0)
	}
}
