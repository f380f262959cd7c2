package passcheck

// This file runs one function in two modules, on the same arguments.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

// trials is how many lists of arguments a function gets.
const trials = 24

type comparison struct {
	before, after *ir.Operation
	options       Options
	// unchanged says that the pass did nothing, so that one run is as good as many.
	unchanged bool
	symbols   ir.SymbolTables
}

func newComparison(before, after *ir.Operation, options Options) *comparison {
	return &comparison{before: before, after: after, options: options}
}

// counterpart finds a symbol of the first module in the second.
func (c *comparison) counterpart(op *ir.Operation) *ir.Operation {
	if op.Parent() == nil {
		return c.after
	}
	name, _ := op.SymbolName()
	table := c.counterpart(op.Parent())
	if table == nil || name == "" {
		return nil
	}
	return c.symbols.Lookup(table, name)
}

func haveSameBits(a, b ir.Type) bool {
	x, y := eval.Of(a), eval.Of(b)
	return a == b || x.Bits.Width() > 0 && x.HasTypeOf(y) && a == ir.ElementType(a) && b == ir.ElementType(b)
}

// function returns how many runs it compared, why it left out the last that it did, and the first difference.
func (c *comparison) function(before ir.FunctionOp) (compared int, skipped string, found *difference) {
	after, exists := ir.As[ir.FunctionOp](c.counterpart(before.Operation()))
	inputs := before.Signature().Inputs()
	switch {
	case !exists:
		return 0, "it is gone, or no longer a function", nil
	case !slices.EqualFunc(inputs, after.Signature().Inputs(), haveSameBits) || !haveSameResults(before.Signature().Results(), after.Signature().Results()):
		return 0, "its type has changed", nil
	}
	count, steps := 1, c.options.MaxSteps
	if len(inputs) > 0 {
		count, steps = trials, max(steps/100, 1)
	}
	// A pass may make a program slower, but not by this much.
	runners := [2]*runner{newRunner(c.before, before, c.options, steps), newRunner(c.after, after, c.options, 20*steps)}
	runners[1].packed = packedIn(after.Signature().Results(), len(before.Signature().Results()))
	for trial, patience := 0, 4; trial < count && patience > 0 && (compared == 0 || !c.unchanged); trial++ {
		args, err := arguments(before, trial)
		if err != nil {
			return 0, err.Error(), nil
		}
		want := runners[0].run(args)
		if want.fault != nil || !want.settled {
			skipped = "before the pass, " + want.excuse()
			if want.fault != nil && want.fault.Kind != interp.Undefined {
				patience--
			}
			continue
		}
		got := runners[1].run(args)
		if got.fault != nil && got.fault.Kind == interp.NoMeaning || !got.settled {
			skipped = "after the pass, " + got.excuse()
			continue
		}
		compared++
		if what := differ(want, got); what != "" {
			return compared, "", &difference{listed(args), what}
		}
	}
	return compared, skipped, nil
}

func listed(args []ir.Attribute) string {
	var texts []string
	for _, a := range args {
		texts = append(texts, a.String())
	}
	return strings.Join(texts, ", ")
}

// arguments begins with those of a call in the module, then has edges, then small and seeded ones.
func arguments(function ir.FunctionOp, trial int) ([]ir.Attribute, error) {
	if passed := constantsPassedTo(function, trial); passed != nil {
		return passed, nil
	}
	random, inputs := rand.New(rand.NewPCG(uint64(trial), 0)), function.Signature().Inputs()
	args := make([]ir.Attribute, len(inputs))
	for i, t := range inputs {
		args[i] = sample.Constant(withStaticShape(t, int64(2+trial%3)), func(like eval.Value, _ int) num.Int {
			switch {
			case trial < 4:
				return sample.Integer(like, int64(trial-2))
			case trial%3 == 0:
				return sample.Integer(like, 1+random.Int64N(7))
			}
			return sample.Number(random, like)
		})
		if memory, ok := t.(*ir.MemRefType); args[i] == nil || ok && memory.Layout() != nil {
			return nil, fmt.Errorf("there is no way to make an argument of type %v", t)
		}
	}
	return args, nil
}

// constantsPassedTo returns, for the first trial, the arguments of a call that has only constants, or nil.
func constantsPassedTo(function ir.FunctionOp, trial int) []ir.Attribute {
	if trial > 0 {
		return nil
	}
	// Only its neighbour is looked at, so that many functions do not cost their square.
	neighbour := cmp.Or(function.Operation().Next(), function.Operation())
	for call := range ir.WalkAs[ir.CallOp](neighbour) {
		var args []ir.Attribute
		for _, v := range call.CallArguments() {
			args = append(args, v.Constant())
		}
		if target := call.CallTarget(); target != nil && target.Root() == nameOf(function) && len(args) == len(function.Signature().Inputs()) && !slices.Contains(args, nil) {
			return args
		}
	}
	return nil
}

func withStaticShape(t ir.Type, size int64) ir.Type {
	shaped, ok := t.(ir.ShapedType)
	if !ok || shaped.HasRank() && !slices.Contains(shaped.Shape(), ir.Dynamic) {
		return t
	}
	shape := slices.Clone(shaped.Shape())
	for d := range shape {
		if shape[d] == ir.Dynamic {
			shape[d] = size
		}
	}
	return ir.NewTensorType(shaped.Element(), shape...)
}

// observation is one value that a run shows to the outside.
type observation struct {
	label string
	t     ir.Type
	value interp.Value
}

type outcome struct {
	seen    []observation
	output  string
	fault   *interp.Fault
	settled bool
}

func (o *outcome) excuse() string {
	if o.fault != nil {
		return ir.Errors(o.fault)[0].Message
	}
	return "it has more than one right outcome"
}

type runner struct {
	machine  *interp.Machine
	function ir.FunctionOp
	output   strings.Builder
	seen     []observation
	// packed has the types of the results, if the function returns them as one struct.
	packed []ir.Type
}

func newRunner(module *ir.Operation, function ir.FunctionOp, options Options, steps int64) *runner {
	r := &runner{function: function}
	r.machine = interp.New(module, interp.Options{Libraries: options.Libraries, Output: &r.output, MaxSteps: steps, Undeclared: r.external})
	return r
}

// see notes a value, and of memory what it holds now.
func (r *runner) see(f *interp.Frame, label string, t ir.Type, v interp.Value) {
	if view, ok := interp.Unwrap[*interp.View](v); ok {
		elements := make([]interp.Value, 0, f.Count(view.Shape))
		for _, place := range view.Places() {
			elements = append(elements, f.Load(view, place))
		}
		v = interp.NewArray(view.Shape, elements)
	}
	r.seen = append(r.seen, observation{label, t, v})
}

// external stands in for a function whose calls are effects, and whose results are seeded by their order.
func (r *runner) external(function ir.FunctionOp) interp.External {
	return func(f *interp.Frame, site *ir.Operation, args []interp.Value) (results []interp.Value) {
		call := "the call of '" + nameOf(function) + "'"
		r.see(f, call, nil, interp.Value{})
		for i, t := range function.Signature().Inputs() {
			if _, isNumber := ir.BitWidth(ir.ElementType(t)); !isNumber || !site.HasSideEffects() {
				f.Unsupported("calls '%s', for which nothing can stand in", nameOf(function))
			}
			r.see(f, fmt.Sprintf("argument #%d of %s", i, call), t, args[i])
		}
		random := rand.New(rand.NewPCG(uint64(len(r.seen)), 1))
		for _, t := range function.Signature().Results() {
			v, ok := f.Constant(sample.Constant(withStaticShape(t, 2), func(like eval.Value, _ int) num.Int { return sample.Number(random, like) }), t)
			if !ok || !site.HasSideEffects() {
				f.Unsupported("calls '%s', for which nothing can stand in", nameOf(function))
			}
			results = append(results, v)
		}
		return results
	}
}

func (r *runner) run(constants []ir.Attribute) *outcome {
	r.machine.Reset()
	r.output.Reset()
	r.seen = nil
	signature := r.function.Signature()
	err := r.machine.Session(context.Background(), func(f *interp.Frame) {
		args := make([]interp.Value, len(constants))
		for i, t := range signature.Inputs() {
			var ok bool
			args[i], ok = f.Constant(constants[i], t)
			if !ok {
				f.Unsupported("has a function whose argument of type %v cannot be made", t)
			}
		}
		results, types := f.Call(r.function.Operation(), args), signature.Results()
		if r.packed != nil {
			results, types = membersOf(results[0], len(r.packed)), r.packed
		}
		for i, v := range results {
			r.see(f, fmt.Sprint("result #", i), types[i], v)
		}
		for i, t := range signature.Inputs() {
			if _, isMemory := t.(*ir.MemRefType); isMemory {
				r.see(f, fmt.Sprint("the memory of argument #", i), t, args[i])
			}
		}
	})
	fault, _ := errors.AsType[*interp.Fault](err)
	return &outcome{r.seen, r.output.String(), fault, r.machine.IsSettled()}
}

// differ says how the second outcome is worse than the first, or returns "".
func differ(want, got *outcome) string {
	if got.fault != nil {
		return "it ran to its end before, but now " + got.excuse()
	}
	for i, a := range want.seen {
		switch {
		case i == len(got.seen):
			return a.label + " is gone"
		case a.label != got.seen[i].label:
			return got.seen[i].label + " has taken the place of " + a.label
		case !refines(got.seen[i].value, a.value, a.t):
			return fmt.Sprintf("%s was %s, and is now %s", a.label, describe(a), describe(got.seen[i]))
		}
	}
	switch {
	case len(got.seen) > len(want.seen):
		return got.seen[len(want.seen)].label + " is new"
	case want.output != got.output:
		return fmt.Sprintf("it printed %.200q, and now prints %.200q", want.output, got.output)
	}
	return ""
}

func refines(got, want interp.Value, t ir.Type) bool {
	wanted, isArray := interp.Unwrap[*interp.Array](want)
	if c, ok := t.(*ir.ComplexType); ok {
		t = c.Element()
	}
	switch given, ok := interp.Unwrap[*interp.Array](got); {
	case t == nil || want.IsPoison():
		return true
	case isArray && ok:
		return (len(wanted.Shape) == 0 || slices.Equal(given.Shape, wanted.Shape)) && slices.EqualFunc(given.Elements, wanted.Elements, func(a, b interp.Value) bool { return refines(a, b, ir.ElementType(t)) })
	case isArray:
		return !slices.ContainsFunc(wanted.Elements, func(v interp.Value) bool { return !refines(got, v, ir.ElementType(t)) })
	case got.IsPoison():
		return false
	}
	// What is no number, such as an address, may differ.
	like := eval.Of(t)
	return like.Bits.Width() == 0 || eval.Same(like.With(got.Bits(t)), like.With(want.Bits(t)))
}

func describe(o observation) string {
	if o.value.IsPoison() {
		return "poison"
	}
	constant, err := interp.Attribute(o.value, o.t)
	if err != nil {
		return "a value of which " + err.Error()
	}
	return constant.String()
}

// isSame reports whether two modules have the same ops, joined in the same way.
func isSame(a, b *ir.Operation) bool {
	first, second := slices.Collect(a.Walk()), slices.Collect(b.Walk())
	if len(first) != len(second) {
		return false
	}
	ops, blocks := map[*ir.Operation]*ir.Operation{}, map[*ir.Block]*ir.Block{}
	for i, op := range first {
		ops[op], blocks[op.Block()] = second[i], second[i].Block()
	}
	sameValue := func(v, w *ir.Value) bool {
		return v.Type() == w.Type() && v.Index() == w.Index() && ops[v.DefiningOp()] == w.DefiningOp() && blocks[v.Block()] == w.Block()
	}
	return slices.EqualFunc(first, second, func(x, y *ir.Operation) bool {
		return x.Def() == y.Def() && ops[x.Parent()] == y.Parent() && ops[x.Prev()] == y.Prev() && placeOf(x) == placeOf(y) && slices.Equal(x.Attrs(), y.Attrs()) &&
			slices.EqualFunc(x.Operands(), y.Operands(), sameValue) && slices.EqualFunc(x.Results(), y.Results(), sameValue) &&
			slices.EqualFunc(x.Successors(), y.Successors(), func(p, q *ir.Block) bool { return blocks[p] == q })
	})
}

// placeOf returns which of its parent's regions an op is in.
func placeOf(op *ir.Operation) int {
	if op.Prev() != nil || op.Parent() == nil {
		return 0
	}
	return slices.Index(op.Parent().Regions(), op.Block().Region())
}
