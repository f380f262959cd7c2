package interp

// This file turns a function into blocks of closures, and finds each op's meaning.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// Meaning prepares an op to run. It may return nil, to leave the op to its spec.
// For a terminator, the step comes before the branch or the leaving of the region.
type Meaning func(c *Compiler, op *ir.Operation) Step

// Runner is an op with the hook run.
type Runner interface {
	ir.Op
	// Interpret returns the results for some operands.
	Interpret(f *Frame, operands []Value) []Value
}

// Simple returns the Meaning of an op that is a function of its operands. Its regions run by [Frame.RunRegion].
func Simple[T ir.Op](run func(op T, f *Frame, operands []Value) []Value) Meaning {
	return func(c *Compiler, op *ir.Operation) Step {
		handle, ok := ir.As[T](op)
		if !ok {
			return nil
		}
		operands, results := c.Slots(op.Operands()), c.Slots(op.Results())
		for _, r := range op.Regions() {
			c.m.regions[r] = c.Region(r)
		}
		return func(f *Frame) { f.SetAll(results, run(handle, f, f.GetAll(operands))) }
	}
}

// RunRegion is Run for a region of an op whose Meaning is Simple, or that has the hook run.
func (f *Frame) RunRegion(r *ir.Region, args ...Value) []Value { return f.Run(f.m.regions[r], args...) }

// Compiler prepares one function.
type Compiler struct {
	m     *Machine
	slots map[*ir.Value]Slot
	size  int
}

// Slot returns where a value will be.
func (c *Compiler) Slot(v *ir.Value) Slot {
	s, known := c.slots[v]
	if !known {
		s = c.scratch()
		c.slots[v] = s
	}
	return s
}

// Slots is Slot for several values.
func (c *Compiler) Slots(values []*ir.Value) []Slot {
	slots := make([]Slot, len(values))
	for i, v := range values {
		slots[i] = c.Slot(v)
	}
	return slots
}

func (c *Compiler) scratch() Slot {
	c.size++
	return Slot(c.size - 1)
}

func (m *Machine) compile(op *ir.Operation) *function {
	c, site := &Compiler{m: m, slots: map[*ir.Value]Slot{}}, m.current
	body := c.Region(op.Region(0))
	m.current = site
	return &function{Region: body, size: c.size}
}

// Region prepares a region of the op in hand, for [Frame.Run].
func (c *Compiler) Region(r *ir.Region) *Region {
	current := c.m.current
	defer func() { c.m.current = current }()
	prepared := &Region{}
	if r.Entry() == nil {
		return prepared
	}
	prepared.args, prepared.entry = c.Slots(r.Entry().Args()), &block{op: r.Parent()}
	c.blocks(r, prepared.entry, func(b *block, yielded []*ir.Value) {
		left := c.Slots(yielded)
		b.choose = func(f *Frame) *block {
			f.left = left
			return nil
		}
	})
	return prepared
}

// blocks compiles a region, starting in entry. leave ends each block that leaves it.
func (c *Compiler) blocks(r *ir.Region, entry *block, leave func(b *block, yielded []*ir.Value)) {
	starts := map[*ir.Block]*block{r.Entry(): entry}
	for source := r.Entry().Next(); source != nil; source = source.Next() {
		starts[source] = &block{op: source.Last()}
	}
	for source := range r.Blocks() {
		b, last := starts[source], source.Last()
		for op := range source.Ops() {
			b = c.op(b, op)
		}
		switch {
		case last != nil && last.NumSuccessors() > 0:
			c.branch(b, last, starts)
		case last != nil && last.Has(ir.Terminator):
			leave(b, last.Operands())
		default:
			leave(b, nil)
		}
	}
}

// op adds an op to a block, and returns the block in which what follows goes.
func (c *Compiler) op(b *block, op *ir.Operation) *block {
	c.m.current = op
	t, step := impl.TableOf(op.Def()), c.handwritten(op)
	if check := c.conditions(op, t, step != nil); check != nil {
		b.steps = append(b.steps, check)
	}
	if step == nil && t != nil && t.Flow != nil && !t.Flow.Open {
		return c.flow(b, op, t.Flow)
	}
	if step == nil {
		step = c.declared(op, t)
	}
	switch {
	case step != nil:
		b.steps = append(b.steps, step)
		if slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return hasLanes(v.Type()) }) {
			b.steps = append(b.steps, blamed(op, checkShapes(c.Slots(op.Results()), ir.TypesOf(op.Results()))))
		}
	case !isInert(op):
		b.steps = append(b.steps, failing(op, "has no meaning to run; give it eval, compute, flow or memory in its spec, or the hook run, or add its Library"))
	}
	return b
}

// checkShapes keeps a value that is not of its type from going further. A verifier
// may let through an op that can give no other, as one that casts two lanes to three.
func checkShapes(slots []Slot, types []ir.Type) Step {
	fits := func(size, declared int64) bool { return size == declared || declared == ir.Dynamic }
	return func(f *Frame) {
		for i, t := range types {
			v := f.slots[slots[i]]
			if !hasLanes(t) || v.IsPoison() {
				continue
			}
			// A dialect's own shaped type may be a handle, or anything else.
			_, isOwn := t.(ir.Parametric)
			array, isArray := v.ref.(*Array)
			if shaped := t.(ir.ShapedType); !isArray && !isOwn || isArray && shaped.HasRank() && !slices.EqualFunc(array.Shape, shaped.Shape(), fits) {
				f.Unsupported("gives a value that does not have the shape of %v", t)
			}
		}
	}
}

// isInert reports whether an op needs no step of its own.
func isInert(op *ir.Operation) bool {
	if function, ok := ir.As[ir.FunctionOp](op.Parent()); ok && op.Has(ir.Terminator) && op.NumSuccessors() == 0 && !op.Has(ir.ReturnLike) {
		return slices.Equal(ir.TypesOf(op.Operands()), function.Signature().Results())
	}
	return op.NumResults() == 0 && (op.Has(ir.Terminator) && op.NumRegions() == 0 || op.Has(ir.SymbolTrait) || !op.HasSideEffects())
}

func failing(op *ir.Operation, format string, args ...any) Step {
	return func(f *Frame) {
		f.m.current = op
		f.Unsupported(format, args...)
	}
}

func blamed(op *ir.Operation, step Step) Step {
	return func(f *Frame) {
		f.m.current = op
		step(f)
	}
}

func (c *Compiler) handwritten(op *ir.Operation) Step {
	for _, library := range slices.Backward(c.m.options.Libraries) {
		meaning := library.Ops[op.Name()]
		if meaning == nil || library.Shipped && (!op.Def().IsRegistered() || !op.Def().Dialect().Shipped) {
			continue
		}
		if step := meaning(c, op); step != nil {
			return blamed(op, step)
		}
	}
	if step := Simple(Runner.Interpret)(c, op); step != nil {
		return blamed(op, step)
	}
	return nil
}

// declared returns the step that follows from an op's spec, or nil.
func (c *Compiler) declared(op *ir.Operation, t *table.Op) Step {
	call, isCall := ir.As[ir.CallOp](op)
	switch {
	case t != nil && t.Semantics != nil && len(t.Semantics.Eval) > 0:
		return c.eval(op, t.Semantics)
	case t != nil && t.Formulas != nil && len(t.Formulas.Compute) > 0:
		return blamed(op, c.compute(op, true))
	case t != nil && t.Memory != nil:
		return c.memory(op, t.Memory)
	case isCall && call.CallTarget() != nil:
		callee, args, results := c.m.symbols.Resolve(op, call.CallTarget()), c.Slots(call.CallArguments()), c.Slots(op.Results())
		if callee == nil {
			return nil
		}
		return blamed(op, func(f *Frame) { f.SetAll(results, f.Call(callee, f.GetAll(args))) })
	case op.Def().Fold != nil || op.Has(ir.ConstantLike):
		return c.folded(op)
	}
	return nil
}

// folded runs a constant, or an op that has only a fold hook.
func (c *Compiler) folded(op *ir.Operation) Step {
	operands, slots := c.Slots(op.Operands()), c.Slots(op.Results())
	var results []Value
	return func(f *Frame) {
		if results == nil || len(operands) > 0 {
			f.m.current = op
			results = f.fold(op, f.GetAll(operands))
		}
		for i, s := range slots {
			f.slots[s] = results[i]
		}
	}
}

func (f *Frame) fold(op *ir.Operation, operands []Value) []Value {
	constants := make([]ir.Attribute, len(operands))
	for i, v := range operands {
		constants[i], _ = Attribute(v, op.Operand(i).Type())
	}
	folded, results := op.Fold(constants), make([]Value, op.NumResults())
	if op.Has(ir.ConstantLike) && len(results) == 1 {
		folded = []ir.Attribute{op.Result(0).Constant()}
	}
	for i := range results {
		ok := folded != nil
		if ok {
			results[i], ok = f.Constant(folded[i], op.Result(i).Type())
		}
		if !ok {
			f.Unsupported("cannot be run, since it does not fold to a value of its type")
		}
	}
	return results
}

// moves returns those that copy values as if all at once.
func (c *Compiler) moves(to, from []Slot) []move {
	var first, last []move
	written := map[Slot]bool{}
	for i := range to {
		written[to[i]] = to[i] != from[i]
	}
	for i := range to {
		switch {
		case to[i] == from[i]:
		case written[from[i]]:
			aside := c.scratch()
			first, last = append(first, move{aside, from[i]}), append(last, move{to[i], aside})
		default:
			last = append(last, move{to[i], from[i]})
		}
	}
	return append(first, last...)
}
