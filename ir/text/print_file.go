package text

import (
	"io"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/parallel"
	"github.com/opgen/opgen/ir"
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
	file := &ir.FileWriter{}
	p := &Printer{Writer: &file.Writer, file: file, options: options, defaultDialect: "builtin"}
	if options.DebugInfo && !options.LocalScope || root.Context().MayNeedNames() {
		p.collect(root)
	}
	p.out, p.names = out, newNamer(nil, options.Generic)
	p.names.nameResults(scope)
	if scope == root && root.NumRegions() == 1 {
		p.split = splitAt(p.names, root.Region(0))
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

// collect makes a dry run to learn what needs an alias or a number.
func (p *Printer) collect(root *ir.Operation) {
	p.file.CollectAliases(!p.options.LocalScope, func() { p.operation(root) })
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

// split lets the ops of the outermost region be named and written one at a
// time, and so in parallel and in little memory.
type split struct {
	region *ir.Region
	names  *namer
	// starts has the counters with which each op's regions begin.
	starts map[*ir.Operation]counters
}

func splitAt(names *namer, r *ir.Region) *split {
	s := &split{r, names, map[*ir.Operation]counters{}}
	parents := names.nameRegion(r)
	next := names.next
	for _, op := range slices.Backward(parents) {
		if s.starts[op] = next; names.generic {
			next.skip(op)
		}
	}
	return s
}

// outermostOps writes ops of the split region.
func (p *Printer) outermostOps(ops []*ir.Operation) {
	const opsPerTask, tasksPerRound = 8, 32
	if len(p.split.starts) < 2*opsPerTask || !ops[0].Context().Threading() || p.file.Fork() == nil {
		p.namedSeparately(ops)
		return
	}
	workers := make([]Printer, tasksPerRound)
	for i := range workers {
		file := p.file.Fork()
		workers[i] = Printer{Writer: &file.Writer, file: file, options: p.options, defaultDialect: p.defaultDialect, indent: p.indent, split: p.split}
	}
	for round := range slices.Chunk(ops, opsPerTask*tasksPerRound) {
		tasks := slices.Collect(slices.Chunk(round, opsPerTask))
		parallel.For(len(tasks), true, func(i int) { workers[i].namedSeparately(tasks[i]) })
		p.flush(round[0])
		for i := range tasks {
			if p.err == nil {
				p.err = workers[i].err
			}
			if p.err != nil {
				return
			}
			_, p.err = p.out.Write(workers[i].Bytes())
			workers[i].file.Truncate(0)
		}
	}
}

func (p *Printer) namedSeparately(ops []*ir.Operation) {
	if p.names == nil || p.names == p.split.names {
		p.names = newNamer(p.split.names, p.options.Generic)
	}
	for _, op := range ops {
		if op.NumRegions() > 0 {
			p.names.reset(p.split.starts[op])
			p.names.nameRegions(op)
		}
		p.line(op)
	}
}
