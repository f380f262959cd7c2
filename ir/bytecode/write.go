package bytecode

// This file writes the outline of a file: its header, its sections, and the tables of names.
// The ops are written first, in one pass, and fill the tables as they go.

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"github.com/opgen/opgen/ir"
)

// writer is the state of one Write.
type writer struct {
	ctx     *ir.Context
	options Options
	// current is the op to blame for a fault.
	current *ir.Operation

	strings       []string
	stringIndices map[string]uint64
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
		stringIndices: map[string]uint64{}, dialectsNamed: map[string]*usedDialect{}, handles: map[*ir.Resource]uint64{},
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
	out.section(entitySizeSection, 1, w.entitySizes()...)
	out.section(entitySection, 1, &w.attrs.data, &w.types.data)
	out.section(irSection, 1, &w.ops)
	out.section(resourceSizeSection, 1, &resources.index)
	out.section(resourceSection, resources.alignment, &resources.data)
	out.section(stringSection, 1, w.stringTable())
	out.section(propertySection, 1, &Encoder{buf: appendUint(nil, w.numProperties)}, &w.properties)
	return out.Flush()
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

func (f *file) section(id sectionID, alignment int, parts ...*Encoder) {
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
		f.write(part)
	}
}

// openSection starts a section inside another. closeSection fills in its length.
func (e *Encoder) openSection(id sectionID) mark {
	e.byte(byte(id))
	e.splices = append(e.splices, splice{at: len(e.buf)})
	return e.mark()
}

func (e *Encoder) closeSection(start mark) {
	length := string(appendUint(nil, uint64(e.size()-start.size())))
	e.splices[start.splices-1].data = length
	e.spliced += int64(len(length))
}

func (w *writer) stringIndex(s string) uint64 {
	index, known := w.stringIndices[s]
	if !known {
		index, w.strings = uint64(len(w.strings)), append(w.strings, s)
		w.stringIndices[s] = index
	}
	return index
}

func (w *writer) stringTable() *Encoder {
	e := &Encoder{w: w}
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

func (w *writer) dialectTable() *Encoder {
	e := &Encoder{w: w}
	WriteList(e, w.dialects, func(d *usedDialect) {
		e.flagged(w.stringIndex(d.Dialect), len(d.Version) > 0)
		if len(d.Version) > 0 {
			start := e.openSection(versionSection)
			for _, number := range d.Version {
				e.Uint(number)
			}
			e.closeSection(start)
		}
	})
	e.count(w.numKinds)
	w.opNames.finish()
	e.take(&w.opNames.done, mark{})
	return e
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

func (g *groups) finish() {
	if g.length > 0 {
		g.done.Uint(g.dialect.index)
		g.done.count(g.length)
		g.done.take(&g.run, mark{})
		g.length = 0
	}
}
