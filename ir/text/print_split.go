package text

// This file names and writes the ops of the outermost region one at a time,
// and so in parallel and in little memory.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/support/parallel"
	"github.com/opgen/opgen/ir"
)

// split is the names of the outermost region itself.
type split struct {
	names *namer
	// starts has the counters with which each op's regions begin.
	starts map[*ir.Operation]counters
}

func splitAt(names *namer, r *ir.Region) *split {
	s := &split{names, map[*ir.Operation]counters{}}
	parents := names.nameRegion(r)
	next := names.next
	for _, op := range slices.Backward(parents) {
		if s.starts[op] = next; names.generic {
			next.skip(op)
		}
	}
	return s
}

// outermostOps writes the ops of the outermost region from first up to end.
func (p *Printer) outermostOps(first, end *ir.Operation) {
	bounds := taskBounds(first, end)
	if len(bounds) <= 2 || !first.Context().Threading() || p.file.Fork() == nil {
		p.namedSeparately(first, end)
		return
	}
	// Forks are made from an idle one, since p's file is busy with the text of earlier ones.
	idle := p.file.Fork()
	forks := sync.Pool{New: func() any {
		file := idle.Fork()
		return &Printer{Writer: file.Writer(), file: file, options: p.options, defaultDialect: p.defaultDialect, indent: p.indent, split: p.split}
	}}
	parallel.InOrder(len(bounds)-1, func(i int, _ func() bool) func() bool {
		fork := forks.Get().(*Printer)
		fork.namedSeparately(bounds[i], bounds[i+1])
		return func() bool {
			if p.err == nil {
				p.err = fork.err
			}
			p.file.Join(fork.file)
			forks.Put(fork)
			p.flushIfFull(bounds[i])
			return p.err == nil
		}
	})
}

// taskBounds cuts a run of ops into pieces that are each worth a task.
func taskBounds(first, end *ir.Operation) (bounds []*ir.Operation) {
	const taskSize, regionSize = 256, 64
	size := taskSize
	for op := first; op != end; op = op.Next() {
		if size >= taskSize {
			bounds, size = append(bounds, op), 0
		}
		size += 1 + regionSize*op.NumRegions()
	}
	return append(bounds, end)
}

func (p *Printer) namedSeparately(first, end *ir.Operation) {
	if p.split != nil && (p.names == nil || p.names == p.split.names) {
		p.names = newNamer(p.split.names, p.options.Generic)
	}
	for op := first; op != end; op = op.Next() {
		if p.split != nil && op.NumRegions() > 0 {
			p.names.reset(p.split.starts[op])
			p.names.nameRegions(op)
		}
		p.line(op)
	}
}
