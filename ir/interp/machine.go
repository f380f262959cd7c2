// Package interp runs IR of any dialect.
//
// An op runs from what its spec says: eval, compute, flow, memory, or the traits of
// constants, branches, calls and functions. For the rest, a spec has the hook run,
// and any package can give an op a [Meaning] in a [Library].
//
// Poison is tracked. Undefined behaviour, and whatever cannot be run, is a [*Fault]
// at the op, with the call stack.
package interp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"

	"github.com/opgen/opgen/ir"
)

// The limits that hold unless Options says otherwise.
const (
	DefaultMaxSteps  = 1_000_000_000
	DefaultMaxDepth  = 10_000
	DefaultMaxMemory = 1 << 30
)

// deepest bounds MaxDepth, since Go's own stack ends too.
const deepest = 500_000

// Options adjusts a Machine.
type Options struct {
	// Libraries have meanings for ops and external functions. A later one wins, and all win over the spec.
	Libraries []Library
	// Functions has ordinary Go functions for the module's declarations, by name. Their
	// parameters and results are as for [Machine.Call], and the last result may be an error.
	Functions map[string]any
	// Undeclared, if set, stands in for an external function that nothing else supplies.
	Undeclared func(function ir.FunctionOp) External
	// Output gets what the program prints. The default is to drop it.
	Output io.Writer
	// MaxSteps bounds the ops run and the elements made in one call. MaxDepth bounds the
	// calls in progress, and MaxMemory the bytes allocated, and those of any one value.
	MaxSteps, MaxMemory int64
	MaxDepth            int
	// Strict makes it a fault for an eval or a load to give poison, or for an op to have more than one right outcome.
	Strict bool
}

// Library is what Go adds to the specs.
type Library struct {
	// Ops has a Meaning by an op's full name.
	Ops map[string]Meaning
	// Functions has the body of a function that a module only declares, by its name.
	Functions map[string]External
	// Shipped limits Ops to the dialects that come with opgen, so that a user's of the same name stays theirs.
	Shipped bool
	// Start, if set, runs once, before all else that a machine does.
	Start func(f *Frame, module *ir.Operation)
}

// External is a function that is written in Go. Its site is the op that calls it, or the function if Go does.
type External func(f *Frame, site *ir.Operation, args []Value) []Value

// Machine runs the functions of one module, which must be valid and must not change.
// Its memory, such as globals, lasts from one call to the next. It is for one goroutine.
type Machine struct {
	module    *ir.Operation
	options   Options
	externals map[string]External
	symbols   ir.SymbolTables
	functions map[*ir.Operation]*function
	regions   map[*ir.Region]*Region
	shared    map[likeness]*shared
	state     map[any]any

	ctx context.Context
	// fuel is the steps until the next look at the limit and at ctx, and steps those left after that.
	fuel, steps int64
	reserved    int64
	// current is the op to blame, and calls those in progress.
	current   *ir.Operation
	calls     []*ir.Operation
	unsettled bool
	started   bool
}

// New returns a machine for a module. It prepares each function when that is first called.
func New(module ir.Op, options Options) *Machine {
	options.MaxSteps, options.MaxMemory = cmp.Or(options.MaxSteps, DefaultMaxSteps), cmp.Or(options.MaxMemory, DefaultMaxMemory)
	options.MaxDepth, options.Output = min(cmp.Or(options.MaxDepth, DefaultMaxDepth), deepest), cmp.Or(options.Output, io.Discard)
	m := &Machine{module: module.Operation(), options: options, externals: map[string]External{}, functions: map[*ir.Operation]*function{}, state: map[any]any{}}
	m.regions, m.shared = map[*ir.Region]*Region{}, map[likeness]*shared{}
	for _, library := range options.Libraries {
		maps.Copy(m.externals, library.Functions)
	}
	return m
}

// FaultKind says why a run stopped.
type FaultKind uint8

// The kinds of fault.
const (
	// Undefined is the program's own fault: undefined behaviour, or a check that failed.
	Undefined FaultKind = iota
	// NoMeaning is an op, a function or a value that cannot be run.
	NoMeaning
	// Limit is too many steps, calls or bytes, or a run that was cancelled.
	Limit
	// Exited is a program that ended itself with a status other than zero.
	Exited
)

// Fault is the error of a run. It wraps an *ir.Error, whose notes are the call stack, and any cause.
type Fault struct {
	Kind FaultKind
	Op   *ir.Operation

	positioned *ir.Error
	cause      error
}

func (f *Fault) Error() string { return f.positioned.Error() }

// Unwrap returns the *ir.Error.
func (f *Fault) Unwrap() error { return f.positioned }

// Is reports whether the cause, such as context.Canceled or the error of a Go function, is target.
func (f *Fault) Is(target error) bool { return f.cause != nil && errors.Is(f.cause, target) }

func (m *Machine) newFault(kind FaultKind, format string, args ...any) *Fault {
	const mostNotes = 10
	fault := &Fault{Kind: kind, Op: m.current, positioned: m.current.Errorf(format, args...)}
	for i := len(m.calls) - 1; i > 0; i-- {
		if i < len(m.calls)-mostNotes {
			fault.positioned.Notef(m.calls[1].Loc(), "and %d more calls, the first from here", i)
			break
		}
		fault.positioned.Notef(m.calls[i].Loc(), "called from here")
	}
	return fault
}

func (m *Machine) fail(kind FaultKind, format string, args ...any) {
	panic(m.newFault(kind, format, args...))
}

func (m *Machine) failWith(kind FaultKind, cause error, format string, args ...any) {
	fault := m.newFault(kind, format, args...)
	fault.cause = cause
	panic(fault)
}

func (m *Machine) outOfMemory() {
	m.fail(Limit, "needs more than the limit of %d bytes of memory", m.options.MaxMemory)
}

func (m *Machine) refuel() {
	const portion = 1 << 16
	m.steps += m.fuel
	if m.steps < 0 {
		m.outOfSteps()
	}
	m.checkContext()
	m.fuel = min(m.steps, portion)
	m.steps -= m.fuel
}

func (m *Machine) checkContext() {
	if err := m.ctx.Err(); err != nil {
		m.failWith(Limit, err, "was stopped: %v", err)
	}
}

func (m *Machine) outOfSteps() {
	m.fail(Limit, "is still running after the limit of %d steps", m.options.MaxSteps)
}

// Function returns the module's function of that name.
func (m *Machine) Function(name string) (ir.FunctionOp, error) {
	symbol := m.symbols.Lookup(m.module, name)
	if symbol == nil {
		return nil, ir.Errorf(m.module.Loc(), "the module has no function '%s'", name)
	}
	function, ok := ir.As[ir.FunctionOp](symbol)
	if !ok {
		return nil, symbol.Errorf("has the name '%s', but is not a function that can be run", name)
	}
	return function, nil
}

// Session calls work with a frame in which to make values and to call functions. A
// failure there, or a panic, ends it with a *Fault. It has MaxSteps for all that it does.
func (m *Machine) Session(ctx context.Context, work func(f *Frame)) (err error) {
	if m.ctx != nil {
		return ir.Errorf(m.current.Loc(), "the machine is running already; call through the Frame instead")
	}
	m.ctx, m.fuel, m.steps, m.current, m.calls, m.unsettled = ctx, 0, m.options.MaxSteps, m.module, m.calls[:0], false
	defer func() {
		m.ctx = nil
		switch cause := recover().(type) {
		case nil, exited:
		case *Fault:
			err = cause
		default:
			err = m.newFault(NoMeaning, "panicked while it was run: %v", cause)
		}
	}()
	f := &Frame{m: m}
	f.Scope(func() {
		m.start(f)
		work(f)
	})
	return nil
}

func (m *Machine) start(f *Frame) {
	if m.started {
		return
	}
	m.started = true
	for _, library := range m.options.Libraries {
		if library.Start != nil {
			library.Start(f, m.module)
		}
	}
}

// IsSettled reports whether the last call had only one right outcome. It has more if it
// took a choice that the semantics leave open, such as the sign of a zero under nsz.
func (m *Machine) IsSettled() bool { return !m.unsettled }

// Reset puts memory back as it was when the machine was new.
func (m *Machine) Reset() {
	// Prepared code may have kept a part of the state, and its idle frames count as memory.
	if len(m.state) > 0 || m.reserved > m.options.MaxMemory/2 {
		clear(m.state)
		clear(m.functions)
		m.reserved = 0
	}
}
