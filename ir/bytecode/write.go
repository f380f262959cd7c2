package bytecode

// This file writes the outline of a file: its header, its sections, and the tables of names.
// The ops are written first, in one pass, and fill the tables as they go.

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// writer is the state of one Write.
type writer struct {
	ctx     *ir.Context
	options Options
	// current is the op to blame for a fault.
	current *ir.Operation

	strings       []string
	stringIndices stackmap.Keys[string, uint64]
	dialects      []*usedDialect
	dialectsNamed map[string]*usedDialect
	resources     []*ir.Resource
	handles       map[*ir.Resource]uint64
	entityWriter
	opWriter
}

type usedDialect struct {
	*Encoding
	index uint64
}

// Write verifies an op, which is usually a module, and writes it as bytecode of
// the newest version. After a fault in the IR it has written nothing.
func Write(out io.Writer, op ir.Op, options Options) error {
	root := op.Operation()
	if !options.SkipVerify {
		if err := ir.Verify(root); err != nil {
			return err
		}
	}
	err := newWriter(root, options, false).write(out, root)
	if errors.Is(err, errDistinctInText) {
		return newWriter(root, options, true).write(out, root)
	}
	return err
}

func newWriter(root *ir.Operation, options Options, distinctAsText bool) *writer {
	w := &writer{
		ctx: root.Context(), options: options, current: root,
		dialectsNamed: map[string]*usedDialect{}, handles: map[*ir.Resource]uint64{},
	}
	w.startEntities(distinctAsText)
	w.startOps()
	return w
}

func (w *writer) write(destination io.Writer, root *ir.Operation) (err error) {
	defer catch(&err)
	w.writeRoot(root)
	w.current = root
	resources := w.writeResources()
	dialects := w.dialectTable()

	out := &file{Writer: bufio.NewWriterSize(destination, 64<<10)}
	out.write(&Encoder{buf: append(appendUint([]byte(magic), newestVersion), producer+"\x00"...)})
	out.section(dialectSection, 1, dialects)
	out.section(entitySizeSection, 1, numbers(w.attrs.count, w.types.count), w.attrs.sizes.finish(), w.types.sizes.finish())
	out.section(entitySection, 1, append(w.attrs.data.parts(), w.types.data.parts()...)...)
	out.section(irSection, 1, w.ops.parts()...)
	out.section(resourceSizeSection, 1, resources.index)
	out.section(resourceSection, resources.alignment, resources.data)
	out.section(stringSection, 1, w.stringTable())
	out.section(propertySection, 1, numbers(w.numProperties), w.properties)
	return out.Flush()
}

func numbers(values ...uint64) (e Encoder) {
	for _, v := range values {
		e.Uint(v)
	}
	return e
}

// file counts what is written, for the sake of alignment.
type file struct {
	*bufio.Writer
	size int64
}

func (f *file) write(e *Encoder) {
	e.copyTo(f.Writer)
	f.size += e.size()
}

func (f *file) section(id sectionID, alignment int, parts ...Encoder) {
	var size int64
	for _, part := range parts {
		size += part.size()
	}
	header := &Encoder{buf: []byte{byte(id)}}
	header.Uint(uint64(size))
	if alignment > 1 {
		header.buf[0] |= isAligned
		header.count(alignment)
		header.raw(paddingAfter(f.size+header.size(), alignment))
	}
	f.write(header)
	for _, part := range parts {
		f.write(&part)
	}
}

func (w *writer) currentOp() *ir.Operation { return w.current }

func (w *writer) stringIndex(s string) uint64 {
	index, known := w.stringIndices.Lookup(s)
	if !known {
		index, w.strings = uint64(len(w.strings)), append(w.strings, s)
		w.stringIndices.Set(s, index)
	}
	return index
}

func (w *writer) stringTable() Encoder {
	e := Encoder{w: w}
	e.count(len(w.strings))
	for _, s := range slices.Backward(w.strings) {
		e.count(len(s) + 1)
	}
	for _, s := range w.strings {
		e.raw(s)
		e.byte(0)
	}
	return e
}

func (w *writer) dialect(name string) *usedDialect {
	d := w.dialectsNamed[name]
	if d == nil {
		d = &usedDialect{w.options.encodingOf(w.ctx, name), uint64(len(w.dialects))}
		w.dialectsNamed[name], w.dialects = d, append(w.dialects, d)
	}
	return d
}

func (w *writer) dialectTable() Encoder {
	e := &Encoder{w: w}
	WriteList(e, w.dialects, func(d *usedDialect) {
		e.flagged(w.stringIndex(d.Dialect), len(d.Version) > 0)
		if len(d.Version) > 0 {
			e.byte(byte(versionSection))
			e.Blob(string(numbers(d.Version...).buf))
		}
	})
	e.count(w.numKinds)
	e.take(new(w.opNames.finish()), mark{})
	return *e
}

// groups is a list of numbers in which each run of one dialect has that dialect and its length in front.
type groups struct {
	done, run Encoder
	dialect   *usedDialect
	length    int
}

func (g *groups) add(dialect *usedDialect, number uint64) {
	if dialect != g.dialect {
		g.finish()
		g.dialect = dialect
	}
	g.run.Uint(number)
	g.length++
}

// finish ends the run, and returns all so far.
func (g *groups) finish() Encoder {
	if g.length > 0 {
		g.done.Uint(g.dialect.index)
		g.done.count(g.length)
		g.done.take(&g.run, mark{})
		g.length = 0
	}
	return g.done
}
