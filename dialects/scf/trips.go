package scf

// This file tells how often a counted loop runs.

import (
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
)

type tripCount int

const (
	unknownTrips tripCount = iota
	noTrips
	oneTrip
	someTrips // at least one
)

// bounds is an scf.for, or one dimension of an scf.parallel.
type bounds struct {
	lower, upper, step *ir.Value
	signed             bool
}

func (o ForOp) bounds() bounds {
	return bounds{o.LowerBound(), o.UpperBound(), o.Step(), !o.UnsignedCmp()}
}

// DecideFlow also knows bounds that are the same value or differ by a constant, and leaves a counter that may wrap.
func (o ForOp) DecideFlow(from *ir.Region, constants flow.Constants) (to *ir.Region, known bool) {
	switch trips := o.bounds().tripsFor(constants); {
	case trips == noTrips || trips == oneTrip && from != nil:
		return nil, true
	case trips != unknownTrips && from == nil:
		return o.Region(), true
	}
	return nil, false
}

func (b bounds) trips() tripCount { return b.tripsFor((*ir.Value).Constant) }

func (b bounds) tripsFor(constants flow.Constants) tripCount {
	lower, _ := constants(b.lower).(*ir.IntegerAttr)
	upper, _ := constants(b.upper).(*ir.IntegerAttr)
	step, _ := constants(b.step).(*ir.IntegerAttr)
	switch {
	case b.lower == b.upper:
		return noTrips
	case lower == nil || upper == nil:
		return b.tripsByDistance()
	case lower.Value().Compare(upper.Value(), b.signed) >= 0:
		return noTrips
	case step == nil || lower.Value().AddOverflows(step.Value(), b.signed):
		// Once lowered, a loop whose counter wraps around goes on.
		return someTrips
	case lower.Value().Add(step.Value()).Compare(upper.Value(), b.signed) >= 0:
		return oneTrip
	}
	return someTrips
}

// tripsByDistance knows an upper bound that adds a constant to the lower one without wrapping.
func (b bounds) tripsByDistance() tripCount {
	noWrap := arith.IntegerOverflowFlagsNuw
	if b.signed {
		noWrap = arith.IntegerOverflowFlagsNsw
	}
	sum, ok := arith.AsAddIOp(b.upper.DefiningOp())
	if !ok || sum.Lhs() != b.lower || !sum.OverflowFlags().Has(noWrap) {
		return unknownTrips
	}
	switch distance := integer(sum.Rhs()); {
	case distance == nil:
		return unknownTrips
	case distance.Value().IsZero() || b.signed && distance.Value().IsNegative():
		return noTrips
	case distance == integer(b.step):
		return oneTrip
	}
	return someTrips
}
