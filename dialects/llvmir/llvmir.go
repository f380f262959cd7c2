// Package llvmir writes a module of the llvm dialect as LLVM 22's textual IR,
// which clang compiles and lli runs. It needs no part of LLVM itself.
//
// The locations of ops become line tables, so that a debugger shows the source
// that the program came from.
package llvmir

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/opgen/opgen/ir"
)

// Write writes a module, which must have passed [ir.Verify].
//
// What LLVM IR cannot hold, such as an op of another dialect, is an [*ir.Error]
// at the op, and then nothing is written. Each kind of information that is left
// out gets one warning, which goes to the context's [ir.Observer].
func Write(w io.Writer, module *ir.Operation) error {
	e := &exporter{
		op:       module,
		reported: map[string]bool{},
		kinds:    map[*ir.OpDef]*kind{},
		types:    map[ir.Type]string{},
		nodes:    map[string]string{},
		nodeOf:   map[ir.Attribute]string{},
		comdats:  map[string]bool{},
		tagged:   map[string]map[uint32]int{},
		lines:    lineTable{directories: map[string]string{}, inlined: map[callee]string{}},
	}
	e.writeModule(module)
	if len(e.errs) > 0 {
		return errors.Join(e.errs...)
	}
	for _, part := range slices.Concat([][]byte{e.header}, e.chunks, [][]byte{e.out, e.metadata}) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// exporter holds the text until it is known to be whole. A fault does not stop
// it, so that one run finds every kind.
type exporter struct {
	// header is what must precede all uses: the target, named structs and comdats.
	header []byte
	// out is the end of the globals and functions, and chunks all before it.
	out    []byte
	chunks [][]byte
	// metadata has the numbered nodes.
	metadata []byte

	// op is the one being written, which faults and warnings are about.
	op       *ir.Operation
	errs     []error
	reported map[string]bool

	module       *ir.Operation
	symbols      ir.SymbolTables
	programSpace uint32
	kinds        map[*ir.OpDef]*kind
	types        map[ir.Type]string
	unnamedTypes int
	comdats      map[string]bool
	// tagged gives the position of a block by its function and its tag.
	tagged map[string]map[uint32]int

	// nodes gives the number of a metadata node by its text, and nodeOf by the attribute that it stands for.
	nodes     map[string]string
	nodeOf    map[ir.Attribute]string
	nodeCount int

	body  body
	lines lineTable
}

// fail notes a fault of the current op, unless another op of its name had the same.
func (e *exporter) fail(format string, args ...any) {
	const mostErrors = 20
	if len(e.errs) == mostErrors {
		return
	}
	err := e.op.Errorf(format, args...)
	if !e.reported[err.Text()] {
		e.reported[err.Text()] = true
		e.errs = append(e.errs, err)
	}
}

// drop warns that a kind of information is left out, at the first op that has it.
func (e *exporter) drop(what string) {
	if e.reported[what] {
		return
	}
	e.reported[what] = true
	warn := e.op.Context().Observer().Warning
	if warn != nil {
		warn(ir.Errorf(e.op.Loc(), "the LLVM IR leaves out %s, here and wherever else it occurs", what))
	}
}

func (e *exporter) dropAttr(name string) { e.drop(fmt.Sprintf("the attribute %q", name)) }

func (e *exporter) text(parts ...string) {
	for _, part := range parts {
		e.out = append(e.out, part...)
	}
}

func (e *exporter) textIf(wanted bool, s string) {
	if wanted {
		e.text(s)
	}
}

// comma separates item i of a list from the one before.
func (e *exporter) comma(i int) { e.textIf(i > 0, ", ") }

func (e *exporter) int(n int64) { e.out = strconv.AppendInt(e.out, n, 10) }

// endLine also retires a full buffer, since growing a large one would copy it.
func (e *exporter) endLine() {
	const chunkSize, slack = 1 << 18, 1 << 12
	e.out = append(e.out, '\n')
	if len(e.out) >= chunkSize {
		e.chunks = append(e.chunks, e.out)
		e.out = make([]byte, 0, chunkSize+slack)
	}
}
