package rewrite

// This file makes and removes the casts that bridge old and new types.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

const castName = "builtin.unrealized_conversion_cast"

func isCast(op *ir.Operation) bool { return op != nil && op.Name() == castName }

// newCast returns a detached cast.
func newCast(c *ir.Context, loc ir.Location, from []*ir.Value, to ...ir.Type) *ir.Operation {
	return ir.NewOperation(&ir.OpState{Def: c.OpDef(castName), Loc: loc, Operands: from, Types: to})
}

// ReconcileCasts removes each builtin.unrealized_conversion_cast inside root that
// is unused, or that ends a chain of casts which leads back to types that it had. It returns the others.
func ReconcileCasts(root ir.Op) (left []*ir.Operation) { return reconcile(root.Operation(), isCast) }

type reconciler struct {
	isWanted func(*ir.Operation) bool
	// earlier has, by their types, the values on the way from the start of a chain.
	earlier map[ir.Type]func() []*ir.Value
	// redundant has the casts that give such types again.
	redundant []redundantCast
}

type redundantCast struct {
	cast *ir.Operation
	// values are read late, since another replacement may change them.
	values func() []*ir.Value
}

func reconcile(root *ir.Operation, wanted func(*ir.Operation) bool) (casts []*ir.Operation) {
	r := reconciler{earlier: map[ir.Type]func() []*ir.Value{}}
	r.isWanted = func(op *ir.Operation) bool { return isCast(op) && op != root && wanted(op) && root.Contains(op) }
	for op := range root.Walk() {
		if r.isWanted(op) {
			casts = append(casts, op)
		}
	}
	// Where casts take the results of several others, to remove some may make more redundant.
	for before := len(casts) + 1; len(casts) < before; {
		before = len(casts)
		r.bypassRedundant(casts)
		casts = r.eraseUnused(casts)
	}
	return casts
}

// continues reports whether a cast takes just what another gives.
func continues(cast, earlier *ir.Operation) bool {
	return cast.NumOperands() == earlier.NumResults() && slices.Equal(cast.Operands(), earlier.Results())
}

func keyOf(c *ir.Context, values []*ir.Value) ir.Type {
	if len(values) == 1 {
		if _, isTuple := values[0].Type().(*ir.TupleType); !isTuple {
			return values[0].Type()
		}
	}
	return ir.NewTupleType(c, ir.TypesOf(values)...)
}

func (r *reconciler) bypassRedundant(casts []*ir.Operation) {
	for _, cast := range casts {
		if cast.NumOperands() > 0 && r.isWanted(cast.Operand(0).DefiningOp()) && continues(cast, cast.Operand(0).DefiningOp()) {
			continue
		}
		key := keyOf(cast.Context(), cast.Operands())
		r.earlier[key] = cast.Operands
		r.follow(cast)
		delete(r.earlier, key)
	}
	for _, found := range r.redundant {
		for i, v := range found.values() {
			found.cast.Result(i).ReplaceAllUsesWith(v)
		}
	}
	r.redundant = nil
}

// follow visits a cast, and those that continue it.
func (r *reconciler) follow(cast *ir.Operation) {
	if cast.NumResults() == 0 {
		return
	}
	key := keyOf(cast.Context(), cast.Results())
	if values := r.earlier[key]; values != nil {
		r.redundant = append(r.redundant, redundantCast{cast, values})
	} else {
		r.earlier[key] = cast.Results
		defer delete(r.earlier, key)
	}
	for use := range cast.Result(0).Uses() {
		if next := use.Owner(); r.isWanted(next) && continues(next, cast) {
			r.follow(next)
		}
	}
}

// eraseUnused returns the casts that are left.
func (r *reconciler) eraseUnused(casts []*ir.Operation) []*ir.Operation {
	pending := slices.Clone(casts)
	for len(pending) > 0 {
		cast := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if cast.Block() == nil || cast.HasUses() {
			continue
		}
		for i := range cast.NumOperands() {
			if source := cast.Operand(i).DefiningOp(); r.isWanted(source) {
				pending = append(pending, source)
			}
		}
		cast.Erase()
	}
	return slices.DeleteFunc(casts, func(cast *ir.Operation) bool { return cast.Block() == nil })
}
