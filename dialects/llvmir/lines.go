package llvmir

// This file turns locations into line tables. A call-site location becomes a
// frame of its own, so that a debugger shows inlined code as a call.

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

const (
	debugDetails = "debug information other than line tables"
	// mostSteps bounds the parts of one location that are read. Shared parts can make them countless.
	mostSteps = 1024
)

// lineTable is the debug information of the module, and of the function being written.
type lineTable struct {
	// unit is empty until some function has a position.
	unit string
	// directories has those that a DIFileAttr gives for a file's name.
	directories map[string]string
	// inlined has the subprograms of the functions that are known only from call sites.
	inlined map[callee]string

	// scope is the function's subprogram, or empty if nothing in it has a position.
	scope, file string
	// written remembers the locations that are more than a position.
	written map[ir.Location]string
}

type callee struct{ name, file string }

// frame is a position, with the name of its function if the location gives one.
type frame struct {
	callee
	line, column int
}

// frameReader lists the frames of a location, the outermost first.
type frameReader struct {
	*exporter
	frames []frame
	steps  int
}

func (r *frameReader) read(loc ir.Location, name string) {
	r.steps++
	if r.steps > mostSteps {
		return
	}
	switch loc.Kind() {
	case ir.FileLocation:
		file, line, column, _ := loc.Position()
		r.frames = append(r.frames, frame{callee{name, file}, line, column})
	case ir.NameLocation:
		if !r.op.Context().ShowsValueNames() { // or else the name may be a variable's
			name = cmp.Or(name, loc.Name())
		}
		r.read(loc.Children()[0], name)
	case ir.CallSiteLocation:
		r.read(loc.Children()[1], name)
		r.read(loc.Children()[0], "")
	case ir.FusedLocation:
		name = cmp.Or(r.functionOf(loc.Metadata()), name)
		before := len(r.frames)
		for _, part := range loc.Children() {
			if len(r.frames) == before {
				r.read(part, name)
			}
		}
	}
}

// functionOf returns the name of the function that a scope is in, and notes the directory of its file.
func (e *exporter) functionOf(scope ir.Attribute) string {
	switch scope := scope.(type) {
	case *llvm.DILexicalBlockAttr:
		e.noteFile(scope.File())
		return e.functionOf(scope.Scope())
	case *llvm.DILexicalBlockFileAttr:
		e.noteFile(scope.File())
		return e.functionOf(scope.Scope())
	case *llvm.DISubprogramAttr:
		e.noteFile(scope.File())
		unit := scope.CompileUnit()
		if unit != nil && unit.EmissionKind() == llvm.DIEmissionKindFull {
			e.drop(debugDetails)
		}
		name, _ := scope.Name()
		return name
	}
	return ""
}

func (e *exporter) noteFile(file *llvm.DIFileAttr) {
	if file != nil {
		e.lines.directories[file.Name()] = file.Directory()
	}
}

func (e *exporter) framesOf(loc ir.Location) []frame {
	r := frameReader{exporter: e}
	r.read(loc, "")
	if r.steps > mostSteps {
		e.drop(fmt.Sprintf("what follows the first %d parts of a location", mostSteps))
	}
	return r.frames
}

// startLines returns the subprogram of a function with a body, or "".
func (e *exporter) startLines(function llvm.FuncOp) string {
	t := &e.lines
	t.scope, t.written = "", nil
	for op := range function.Operation().Walk() {
		frames := e.framesOf(op.Loc())
		if len(frames) == 0 {
			continue
		}
		first := frames[0]
		if op != function.Operation() || first.name == "" {
			first.name = function.SymName()
		}
		t.scope, t.file = e.subprogram(first.callee, first.line), first.file
		break
	}
	return t.scope
}

func (e *exporter) file(name string) string {
	return e.node("!DIFile(filename: " + quoted(name) + ", directory: " + quoted(e.lines.directories[name]) + ")")
}

// subprogram has no linkage name, since gdb would then know the function only by that.
func (e *exporter) subprogram(f callee, line int) string {
	file := e.file(f.file)
	if e.lines.unit == "" {
		e.lines.unit = e.define(e.reserve(),
			"distinct !DICompileUnit(language: DW_LANG_C, file: "+file+`, producer: "opgen", emissionKind: FullDebug)`)
		e.named("llvm.dbg.cu", e.lines.unit)
	}
	return e.define(e.reserve(), fmt.Sprintf(
		"distinct !DISubprogram(name: %s, file: %s, line: %d, type: %s, scopeLine: %[3]d, spFlags: DISPFlagDefinition, unit: %[5]s)",
		quoted(f.name), file, line, e.node("!DISubroutineType(types: !{})"), e.lines.unit))
}

func (e *exporter) writeLocation(op *ir.Operation, k *kind) {
	t, loc := &e.lines, op.Loc()
	if t.scope == "" {
		return
	}
	if loc.Kind() == ir.FileLocation && loc.Name() == t.file {
		_, line, column, _ := loc.Position()
		e.text(", !dbg ")
		e.out = appendLocation(e.out, line, column, t.scope, "")
		return
	}
	text, known := t.written[loc]
	if !known {
		text = e.location(e.framesOf(loc))
		if t.written == nil {
			t.written = map[ir.Location]string{}
		}
		t.written[loc] = text
	}
	switch {
	case text != "":
		e.text(", !dbg ", text)
	case k.mnemonic == "call" || k.mnemonic == "invoke": // LLVM needs one, in case it inlines the call
		e.text(", !dbg ")
		e.out = appendLocation(e.out, 0, 0, t.scope, "")
	}
}

func (e *exporter) location(frames []frame) string {
	text := ""
	for i, f := range frames {
		scope, caller := e.lines.scope, ""
		if i > 0 {
			scope, caller = e.inlinedScope(f.callee), e.node(text)
		} else if f.file != e.lines.file {
			scope = e.node("!DILexicalBlockFile(scope: " + scope + ", file: " + e.file(f.file) + ", discriminator: 0)")
		}
		text = string(appendLocation(nil, f.line, f.column, scope, caller))
	}
	return text
}

func (e *exporter) inlinedScope(f callee) string {
	f.name = cmp.Or(f.name, "inlined")
	if e.lines.inlined[f] == "" {
		e.lines.inlined[f] = e.subprogram(f, 0)
	}
	return e.lines.inlined[f]
}

func appendLocation(dst []byte, line, column int, scope, caller string) []byte {
	dst = strconv.AppendUint(append(dst, "!DILocation(line: "...), uint64(uint32(line)), 10)
	if column > 0 && column <= math.MaxUint16 {
		dst = strconv.AppendInt(append(dst, ", column: "...), int64(column), 10)
	}
	dst = append(append(dst, ", scope: "...), scope...)
	if caller != "" {
		dst = append(append(dst, ", inlinedAt: "...), caller...)
	}
	return append(dst, ')')
}
