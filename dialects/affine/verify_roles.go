package affine

// This file checks that the operands of maps are valid dimensions and symbols.
//
// An op's verifier can keep nothing for the next one, so following each operand
// to its sources would take quadratic time on a long chain. Each op therefore
// makes only quick searches. If one gives up, the op leaves its check to the
// last such op of its scope, which checks the whole scope and remembers what it finds.

import (
	"iter"
	"slices"

	"github.com/opgen/opgen/ir"
)

// demand is what a map asks of some operands.
type demand struct {
	dims, symbols []*ir.Value
	// lenient lets a symbol be a value that is not even a dimension.
	lenient bool
}

func demandOf(s space, operands []*ir.Value) demand {
	return demand{dims: operands[:s.NumDims()], symbols: operands[s.NumDims():]}
}

// restrictedOp is an op of the family Restricted.
type restrictedOp interface {
	ir.Op
	// demands may be called once the op is known to be well formed.
	demands() []demand
}

func (o ApplyOp) demands() []demand {
	return []demand{{symbols: o.MapOperands()[o.Map().NumDims():], lenient: true}}
}

func (o ForOp) demands() []demand {
	return []demand{demandOf(o.LowerBoundMap(), o.LowerBoundOperands()), demandOf(o.UpperBoundMap(), o.UpperBoundOperands())}
}

func (o ParallelOp) demands() []demand {
	lower, upper := o.bounds()
	return []demand{demandOf(lower.Map, lower.Operands), demandOf(upper.Map, upper.Operands)}
}

func (o IfOp) demands() []demand          { return []demand{demandOf(o.Condition(), o.Operands())} }
func (o LoadOp) demands() []demand        { return []demand{demandOf(o.Map(), o.Indices())} }
func (o StoreOp) demands() []demand       { return []demand{demandOf(o.Map(), o.Indices())} }
func (o VectorLoadOp) demands() []demand  { return []demand{demandOf(o.Map(), o.Indices())} }
func (o VectorStoreOp) demands() []demand { return []demand{demandOf(o.Map(), o.Indices())} }

// MLIR lets these three take a dimension for a symbol.

func (o PrefetchOp) demands() []demand { return []demand{{dims: o.Indices()}} }
func (o DmaWaitOp) demands() []demand  { return []demand{{dims: o.Tag().Indices}} }
func (o DmaStartOp) demands() []demand {
	return []demand{{dims: slices.Concat(o.Source().Indices, o.Destination().Indices, o.Tag().Indices)}}
}

func verifyRestrictedRegions(op *ir.Operation) error {
	restricted, _ := ir.As[restrictedOp](op)
	decided, err := verifyRoles(restricted, &roleFinder{})
	if decided {
		return err
	}
	for later := range restrictedFrom(following(op)) {
		laterDecided, _ := verifyRoles(later, &roleFinder{})
		if !laterDecided {
			return nil
		}
	}
	return verifyScope(op)
}

// verifyScope checks all ops in the scope of op.
func verifyScope(op *ir.Operation) error {
	first := firstInScope(op)
	f := newThoroughFinder()
	// Taking the values in order keeps each search shallow.
	for op := first; op != nil; op = following(op) {
		for i := range op.NumResults() {
			f.roleOf(op.Result(i))
		}
	}
	for restricted := range restrictedFrom(first) {
		_, err := verifyRoles(restricted, f)
		if err != nil {
			return err
		}
	}
	return nil
}

// verifyRoles checks one op, unless the finder gives up.
func verifyRoles(op restrictedOp, f *roleFinder) (decided bool, err error) {
	for _, d := range op.demands() {
		for i, v := range slices.Concat(d.dims, d.symbols) {
			f.steps = 0
			switch found := f.roleOf(v); {
			case f.gaveUp():
				return false, nil
			case i < len(d.dims) && found == unusable:
				return true, misuse(op, v, "a dimension, but it is not an affine function of loop counters and symbols")
			case i >= len(d.dims) && (found == dimension || found == unusable && !d.lenient):
				return true, misuse(op, v, "a symbol, but it may change within the loops around the op")
			}
		}
	}
	return true, nil
}

func misuse(op ir.Op, v *ir.Value, as string) error {
	user := op.Operation()
	return user.Errorf("uses operand #%d as %s", slices.Index(user.Operands(), v), as).Notef(v.Loc(), "the operand is defined here")
}

// restrictedFrom yields the well-formed restricted ops from first to the end
// of its scope. The verifier reports the others when it gets to them.
func restrictedFrom(first *ir.Operation) iter.Seq[restrictedOp] {
	return func(yield func(restrictedOp) bool) {
		for op := first; op != nil; op = following(op) {
			restricted, ok := ir.As[restrictedOp](op)
			if ok && isWellFormed(op) && !yield(restricted) {
				return
			}
		}
	}
}

// firstInScope returns the op from which following reaches all of op's scope.
func firstInScope(op *ir.Operation) *ir.Operation {
	for !isScope(op.Parent()) {
		op = op.Parent()
	}
	switch b := op.Block(); {
	case b == nil:
		return op
	case b.Region() == nil:
		return b.First()
	default:
		return firstIn(b.Region().Entry())
	}
}

// following returns the next op of the same scope in the order of the text, or nil.
func following(op *ir.Operation) *ir.Operation {
	var next *ir.Operation
	if !isScope(op) {
		next = firstInRegions(op.Regions())
	}
	for ; next == nil && op.Block() != nil; op = op.Parent() {
		next = op.Next()
		if next == nil {
			next = firstIn(op.Block().Next())
		}
		if next != nil || isScope(op.Parent()) {
			break
		}
		regions := op.Parent().Regions()
		next = firstInRegions(regions[slices.Index(regions, op.Block().Region())+1:])
	}
	return next
}

func firstInRegions(regions []*ir.Region) *ir.Operation {
	for _, r := range regions {
		if first := firstIn(r.Entry()); first != nil {
			return first
		}
	}
	return nil
}

// firstIn returns the first op in b or in a later block of its region, or nil.
func firstIn(b *ir.Block) *ir.Operation {
	for ; b != nil; b = b.Next() {
		if b.First() != nil {
			return b.First()
		}
	}
	return nil
}
