package interp

// This file holds a function while it runs, and all that a Meaning can ask of it.

import (
	"io"

	"github.com/opgen/opgen/ir"
)

// Slot is where a Frame keeps one SSA value.
type Slot int

// Frame is one call of a function.
type Frame struct {
	slots []Value
	m     *Machine
	// left has the operands of the terminator by which a region was last left.
	left     []Slot
	taken    int
	deferred []func()
}

// Step is what an op does each time that it is reached.
type Step func(f *Frame)

// block is steps that run in a row, and the choice of what follows.
type block struct {
	steps []Step
	// moves are made after the steps, in order.
	moves []move
	// then follows, or is nil to leave a region. If otherwise is set, that follows when condition is false.
	then, otherwise *block
	condition       Slot
	// choose, if set, decides instead.
	choose func(f *Frame) *block
	// op is blamed if the steps run out here, and chooser if the condition is poison.
	op, chooser *ir.Operation
}

type move struct{ to, from Slot }

// Region is a region that is ready to run.
type Region struct {
	entry *block
	args  []Slot
}

type function struct {
	*Region
	size int
	// idle has frames whose calls have returned.
	idle []*Frame
}

// Get returns the value in a slot.
func (f *Frame) Get(s Slot) Value { return f.slots[s] }

// Set gives a result its value.
func (f *Frame) Set(s Slot, v Value) { f.slots[s] = v }

// GetAll returns the values in some slots.
func (f *Frame) GetAll(slots []Slot) []Value {
	values := make([]Value, len(slots))
	for i, s := range slots {
		values[i] = f.slots[s]
	}
	return values
}

// SetAll gives some results their values.
func (f *Frame) SetAll(slots []Slot, values []Value) {
	if len(values) != len(slots) {
		f.m.fail(NoMeaning, "gives %d values where %d are needed", len(values), len(slots))
	}
	for i, s := range slots {
		f.slots[s] = values[i]
	}
}

// Fail ends the run with undefined behaviour at the op in hand. The message follows the op's name.
func (f *Frame) Fail(format string, args ...any) { f.m.fail(Undefined, format, args...) }

// Unsupported ends the run because the op in hand, though it may be right, cannot be run.
func (f *Frame) Unsupported(format string, args ...any) { f.m.fail(NoMeaning, format, args...) }

// Unsettle says that the op has taken one of several outcomes that are all right. See [Machine.IsSettled].
func (f *Frame) Unsettle() {
	if f.m.options.Strict {
		f.Fail("has more than one right outcome")
	}
	f.m.unsettled = true
}

// Output returns where the program prints.
func (f *Frame) Output() io.Writer { return f.m.options.Output }

// Spend counts work against the limit on steps.
func (f *Frame) Spend(steps int64) {
	f.m.fuel -= steps
	if f.m.fuel < 0 {
		f.m.refuel()
	}
}

// Reserve counts bytes against the limit on memory. A negative number gives them back.
func (f *Frame) Reserve(bytes int64) {
	if bytes > f.m.options.MaxMemory-f.m.reserved {
		f.m.outOfMemory()
	}
	f.m.reserved += bytes
}

// Defer has release called when the function, or the innermost Scope in it, ends.
func (f *Frame) Defer(release func()) { f.deferred = append(f.deferred, release) }

// Scope calls work, and then what that has deferred.
func (f *Frame) Scope(work func()) {
	mark := len(f.deferred)
	work()
	f.release(mark)
}

func (f *Frame) release(mark int) {
	for i := len(f.deferred) - 1; i >= mark; i-- {
		f.deferred[i]()
	}
	f.deferred = f.deferred[:mark]
}

// State returns the machine's one T, which starts as zero. A library keeps its globals there.
func State[T any](f *Frame) *T {
	state, exists := f.m.state[(*T)(nil)].(*T)
	if !exists {
		state = new(T)
		f.m.state[(*T)(nil)] = state
	}
	return state
}

// StateFor is State for a Meaning, so that its steps need not look it up.
func StateFor[T any](c *Compiler) *T { return State[T](&Frame{m: c.m}) }

// Resolve returns the op that a symbol names for the op in hand, or nil.
func (f *Frame) Resolve(symbol *ir.SymbolRefAttr) *ir.Operation {
	return f.m.symbols.Resolve(f.m.current, symbol)
}

// Run runs a region of the op in hand, and returns the operands of the terminator that leaves it.
func (f *Frame) Run(r *Region, args ...Value) []Value {
	f.enter(r, args)
	return f.GetAll(f.left)
}

func (f *Frame) enter(r *Region, args []Value) {
	current := f.m.current
	f.SetAll(r.args, args)
	f.left = nil
	f.runFrom(r.entry)
	f.m.current = current
}

func (f *Frame) runFrom(b *block) {
	m, slots := f.m, f.slots
	for b != nil {
		m.fuel -= int64(len(b.steps)) + 1
		if m.fuel < 0 {
			m.current = b.op
			m.refuel()
		}
		for _, step := range b.steps {
			step(f)
		}
		for _, m := range b.moves {
			slots[m.to] = slots[m.from]
		}
		switch {
		case b.choose != nil:
			b = b.choose(f)
		case b.otherwise == nil:
			b = b.then
		case slots[b.condition].ref != nil:
			f.branchOnPoison(b.chooser)
		case slots[b.condition].bits != 0:
			b = b.then
		default:
			b = b.otherwise
		}
	}
}

// Call runs a function, or the first region of any op that is isolated from above.
// Arguments beyond those that it takes reach only an External.
func (f *Frame) Call(callee *ir.Operation, args []Value) []Value {
	return f.AppendCall(nil, callee, args)
}

// AppendCall is Call that appends the results to a slice once the callee has returned, so that it need not allocate.
func (f *Frame) AppendCall(results []Value, callee *ir.Operation, args []Value) []Value {
	m, site := f.m, f.m.current
	if len(m.calls) == m.options.MaxDepth {
		m.fail(Limit, "goes past the limit of %d calls in progress", m.options.MaxDepth)
	}
	if callee.NumRegions() == 0 || callee.Region(0).Entry() == nil {
		return append(results, m.external(callee)(f, site, args)...)
	}
	code := m.functions[callee]
	if code == nil {
		code = m.compile(callee)
		m.functions[callee] = code
	}
	var frame *Frame
	if last := len(code.idle) - 1; last >= 0 {
		frame, code.idle = code.idle[last], code.idle[:last]
	} else {
		f.Reserve(int64(code.size) * cellSize)
		frame = &Frame{slots: make([]Value, code.size), m: m}
	}
	m.calls = append(m.calls, site)
	frame.enter(code.Region, args[:min(len(args), len(code.args))])
	for _, s := range frame.left {
		results = append(results, frame.slots[s])
	}
	frame.release(0)
	m.calls, code.idle = m.calls[:len(m.calls)-1], append(code.idle, frame)
	return results
}

func (m *Machine) external(callee *ir.Operation) External {
	name, _ := callee.SymbolName()
	function, isFunction := ir.As[ir.FunctionOp](callee)
	switch supplied := m.options.Functions[name]; {
	case supplied != nil && isFunction:
		return goFunction(supplied, function)
	case m.externals[name] != nil:
		return m.externals[name]
	case m.options.Undeclared != nil && isFunction:
		return m.options.Undeclared(function)
	}
	m.fail(NoMeaning, "calls '%s', which has no body and is not supplied", name)
	return nil
}
