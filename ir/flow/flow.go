// Package flow tells passes how control and values go through an op's regions.
//
// [Of] gives an op's [Flow], from the key "flow" of its spec or from the
// interface [Op]. A Flow lists the edges, says which of them some constants
// allow, and can make its op carry more values. [Unwrap] replaces an op by the
// regions that it is known to run.
package flow

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/internal/splice"
)

// Op is an op that gives its flow in Go. That counts for more than its spec.
type Op interface {
	ir.Op
	// FlowEdges lists the ways that control may go, with at least one from the
	// op's start and from each region.
	FlowEdges() []Edge
}

// Edge is one way for control to go.
type Edge struct {
	// From is the region that has ended, or nil for the op's start. To is the
	// region to run next, or nil for the op's end.
	From, To *ir.Region
	// Pass gives the arguments of that region, or the op's results.
	Pass []Passed

	when *expression
	// skipped is a region without blocks that the edge goes through.
	skipped *ir.Region
}

// Passed is the values from Start up to End of a list. For Made it is one value.
type Passed struct {
	Source     Source
	Start, End int

	value *expression
}

// Source is where passed values come from.
type Source uint8

// The sources.
const (
	// Made is a value that the op makes itself, such as a counter.
	Made Source = iota
	// Operands is those of the op.
	Operands
	// Yielded is the operands of the terminator that leaves the region.
	Yielded
	// Arguments is what the region was entered with.
	Arguments
)

// Rest is the End of a part that goes to the end of its list.
const Rest = -1

// Flow is the edges of one op. It does not see later changes to the op's
// regions, or to the number of its operands.
type Flow struct {
	op *ir.Operation
	// spec is nil if the edges come from Go.
	spec *table.Op
	// edges has those from the op's start, and then those from each region.
	edges [][]Edge
	// places is nil while the regions are few enough to search.
	places map[*ir.Region]int
}

const fewRegions = 8

// Of returns the flow of a valid op. It is nil if the op has none, if an edge
// does not fit the values that it passes, or if a region ends in a terminator
// that may not return to the op. Passes then assume nothing of the regions.
func Of(op *ir.Operation) *Flow {
	if op.NumRegions() == 0 {
		return nil
	}
	var edges []Edge
	spec := impl.TableOf(op.Def())
	if given, ok := ir.As[Op](op); ok {
		edges, spec = slices.Clone(given.FlowEdges()), nil
	} else if spec != nil && spec.Flow != nil {
		edges = declaredEdges(op, spec)
	} else {
		return nil
	}
	f := &Flow{op: op, spec: spec, edges: make([][]Edge, 1+op.NumRegions())}
	if op.NumRegions() > fewRegions {
		f.places = map[*ir.Region]int{}
		for i, r := range op.Regions() {
			f.places[r] = i + 1
		}
	}
	for i, e := range edges {
		if e.From != nil && e.From.Parent() != op || e.To != nil && e.To.Parent() != op {
			panic("flow: an edge of " + op.Name() + " names a region of another op")
		}
		// Edges from one place are mostly in a row, and then need no copy.
		from := &f.edges[f.place(e.From)]
		if start := i - len(*from); len(*from) == 0 || &(*from)[0] == &edges[start] {
			*from = edges[start : i+1 : i+1]
		} else {
			*from = append(*from, e)
		}
	}
	if !f.skipEmptyRegions() || !f.fits() {
		return nil
	}
	return f
}

func (f *Flow) place(r *ir.Region) int {
	if f.places != nil {
		return f.places[r]
	}
	return slices.Index(f.op.Regions(), r) + 1
}

func isEmpty(r *ir.Region) bool { return r != nil && r.Entry() == nil }

// skipEmptyRegions leads each edge to a region without blocks on to what follows that.
func (f *Flow) skipEmptyRegions() bool {
	for _, edges := range f.edges {
		for i := range edges {
			e := &edges[i]
			if !isEmpty(e.To) {
				continue
			}
			onward := f.From(e.To)
			if len(onward) != 1 || isEmpty(onward[0].To) {
				return false
			}
			e.skipped, e.To, e.Pass = e.To, onward[0].To, nil
			for _, p := range onward[0].Pass {
				if p.Source == Made || p.Source == Operands {
					e.Pass = append(e.Pass, Passed{Source: p.Source, Start: p.Start, End: p.End})
				}
			}
		}
	}
	return true
}

// fits reports whether control can go on from each place, with values of the right types.
func (f *Flow) fits() bool {
	if !f.fitsFrom(nil) {
		return false
	}
	for _, r := range f.op.Regions() {
		for b := r.Entry(); b != nil; b = b.Next() {
			if IsExit(b) && (!f.returnsToOp(b) || !f.fitsFrom(b)) {
				return false
			}
		}
	}
	return true
}

func (f *Flow) fitsFrom(exit *ir.Block) bool {
	edges := f.From(regionOf(exit))
	for _, e := range edges {
		sources := make([]*ir.Value, 0, 8)
		for _, p := range e.Pass {
			sources = f.appendValues(sources, p, exit)
		}
		count, input := f.op.NumResults(), f.op.Result
		if e.To != nil {
			count, input = e.To.Entry().NumArgs(), e.To.Entry().Arg
		}
		if len(sources) != count {
			return false
		}
		for i, v := range sources {
			if v != nil && v.Type() != input(i).Type() {
				return false
			}
		}
	}
	return len(edges) > 0
}

// returnsToOp reports whether an exit's terminator does nothing but hand its operands to the op.
func (f *Flow) returnsToOp(exit *ir.Block) bool {
	end := terminatorOf(exit)
	switch {
	case end == nil:
		return f.op.Has(ir.NoTerminator)
	case end.NumRegions() > 0 || end.Def().Effects != nil && len(end.Def().Effects(end)) > 0:
		return false
	case end.Def().Dialect() == f.op.Def().Dialect():
		return true
	}
	if f.spec != nil && namesTerminator(f.spec, end) {
		return true
	}
	// The return of another dialect may be meant for a function around the op.
	isFunction := func(t *table.Op) bool { return t.Function }
	return end.Has(ir.ReturnLike) && !slices.ContainsFunc(impl.TablesOf(end.Def().Dialect()).Ops, isFunction)
}

func regionOf(exit *ir.Block) *ir.Region {
	if exit == nil {
		return nil
	}
	return exit.Region()
}

func terminatorOf(b *ir.Block) *ir.Operation {
	if end := b.Last(); end != nil && end.Has(ir.Terminator) {
		return end
	}
	return nil
}

// IsExit reports whether control leaves its region at the end of a block:
// it neither branches nor ends in a NoReturn op.
func IsExit(b *ir.Block) bool {
	end := b.Last()
	if end == nil {
		return true
	}
	t := impl.TableOf(end.Def())
	return end.NumSuccessors() == 0 && (t == nil || !t.NoReturn)
}

// From returns the edges from a region, or for nil from the op's start. None
// leads to a region without blocks. The caller must not change the slice.
func (f *Flow) From(r *ir.Region) []Edge { return f.edges[f.place(r)] }

// Inputs returns the arguments of a region, or for nil the op's results.
func (f *Flow) Inputs(r *ir.Region) []*ir.Value {
	if r == nil {
		return f.op.Results()
	}
	return r.Entry().Args()
}

// Sources returns the value that an edge passes for each of its Inputs, or nil
// for one that the op makes. exit is the block that is left, or nil at the op's start.
func (f *Flow) Sources(e Edge, exit *ir.Block) (values []*ir.Value) {
	for _, p := range e.Pass {
		values = f.appendValues(values, p, exit)
	}
	return values
}

// appendValues leaves out what is beyond the end of the list.
func (f *Flow) appendValues(values []*ir.Value, p Passed, exit *ir.Block) []*ir.Value {
	var count int
	var at func(int) *ir.Value
	switch {
	case p.Source == Made:
		return append(values, nil)
	case p.Source == Operands:
		count, at = f.op.NumOperands(), f.op.Operand
	case exit == nil:
	case p.Source == Arguments:
		count, at = exit.Region().Entry().NumArgs(), exit.Region().Entry().Arg
	case terminatorOf(exit) != nil:
		count, at = exit.Last().NumOperands(), exit.Last().Operand
	}
	if p.End != Rest {
		count = min(count, p.End)
	}
	for i := p.Start; i < count; i++ {
		values = append(values, at(i))
	}
	return values
}

// Reads returns the values that the op may look at when it leaves a block, or
// for nil when it starts, beside those that it only passes on.
func (f *Flow) Reads(exit *ir.Block) (values []*ir.Value) {
	own := Yielded
	if exit == nil {
		own = Operands
	}
	unpassed := f.appendValues(nil, Passed{Source: own, End: Rest}, exit)
	for _, e := range f.From(regionOf(exit)) {
		values = f.appendVariables(values, e.when, exit)
		for _, p := range e.Pass {
			values = f.appendVariables(values, p.value, exit)
			for i := p.Start; p.Source == own && f.isTransparent() && i < len(unpassed) && (i < p.End || p.End == Rest); i++ {
				unpassed[i] = nil
			}
		}
	}
	return append(values, slices.DeleteFunc(unpassed, func(v *ir.Value) bool { return v == nil })...)
}

// isTransparent reports whether the op does nothing beside running its regions.
func (f *Flow) isTransparent() bool {
	if effects := f.op.Def().Effects; effects != nil {
		return len(effects(f.op)) == 0
	}
	return f.spec != nil && !f.spec.Flow.Open
}

// Repeats reports whether a region may run more than once each time that the op does.
func (f *Flow) Repeats(r *ir.Region) bool {
	var seen []*ir.Region
	for pending := []*ir.Region{r}; len(pending) > 0; pending = pending[1:] {
		for _, e := range f.From(pending[0]) {
			if e.To == r {
				return true
			}
			if e.To != nil && !slices.Contains(seen, e.To) {
				seen, pending = append(seen, e.To), append(pending, e.To)
			}
		}
	}
	return false
}

// Loop is an op that runs its regions any number of times before it ends, in
// any order or at once. The trait Loop says so in a spec. An op with a flow needs neither.
type Loop interface {
	ir.Op
	RepeatsRegions()
}

// IsLoop reports whether op is a [Loop].
func IsLoop(op *ir.Operation) bool {
	_, ok := ir.As[Loop](op)
	t := impl.TableOf(op.Def())
	return ok || t != nil && t.Loop
}

// MayReturnFrom reports whether a ReturnLike op in a nested region may be meant
// to leave a function around that, and not only its own region.
func MayReturnFrom(op, function *ir.Operation) bool {
	parent := op.Parent()
	if parent == function || op.Def().Dialect() != function.Def().Dialect() || !splice.MayBeIn(op, function) {
		return false
	}
	t := impl.TableOf(parent.Def())
	return Of(parent) == nil && (t == nil || !namesTerminator(t, op))
}

func namesTerminator(t *table.Op, end *ir.Operation) bool {
	return t.Terminator == end.Name() || slices.ContainsFunc(t.Regions, func(r table.Field) bool { return r.Terminator == end.Name() })
}
