package text

// This file writes a large region in parallel. The ops of the outermost region
// are also named one at a time, which takes little memory.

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
		s.starts[op] = next
		if names.generic {
			next.skip(op)
		}
	}
	return s
}

// nameInside names what is in one op of the outermost region, and forgets the last.
func (p *Printer) nameInside(op *ir.Operation) {
	if p.split == nil || op.NumRegions() == 0 {
		return
	}
	if p.names == p.split.names {
		p.names = newNamer(p.split.names, p.options.Generic)
	}
	p.names.reset(p.split.starts[op])
	p.names.nameRegions(op)
}

// taskBounds cuts a region into pieces that are each worth a task, or returns nil.
func (p *Printer) taskBounds(r *ir.Region) (bounds []place) {
	const taskSize, regionSize = 256, 64
	if !p.mayFork {
		return nil
	}
	size := taskSize
	for at := (place{block: r.Entry()}); at.block != nil; at = at.next() {
		if size >= taskSize {
			bounds, size = append(bounds, at), 0
		}
		size++
		if at.op != nil {
			size += regionSize * at.op.NumRegions()
		}
	}
	if len(bounds) < 2 || p.file.Fork() == nil {
		return nil
	}
	return append(bounds, place{})
}

func (p *Printer) linesInParallel(bounds []place, style RegionStyle) {
	names := p.names // which forks only read
	if p.split != nil && bounds[0].block.Region() == p.outermost {
		names = p.split.names
	}
	// Forks are made from an idle one, since p's file is busy with the text of earlier ones.
	idle := p.file.Fork()
	forks := sync.Pool{New: func() any {
		file := idle.Fork()
		return &Printer{
			Writer: file.Writer(), file: file, options: p.options, defaultDialect: p.defaultDialect, indent: p.indent,
			names: names, outermost: p.outermost, split: p.split,
		}
	}}
	parallel.InOrder(len(bounds)-1, func(i int, _ func() bool) func() bool {
		fork := forks.Get().(*Printer)
		fork.lines(bounds[i], bounds[i+1], style)
		return func() bool {
			if p.err == nil {
				p.err = fork.err
			}
			p.file.Join(fork.file)
			forks.Put(fork)
			p.flushIfFull(bounds[i].block.Parent())
			return p.err == nil
		}
	})
}
