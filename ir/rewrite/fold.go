package rewrite

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// Simplify returns an existing value that op's only result always equals, or
// nil. It asks the op's simplify hook and canonicalize rules, and changes nothing.
func Simplify(op ir.Op) *ir.Value {
	if source, ok := op.Operation().Def().Extension.(interface {
		Simplify(*ir.Operation) *ir.Value
	}); ok {
		return source.Simplify(op.Operation())
	}
	return nil
}

// ConstantOperands returns the constant value of each operand, or nil where it has none.
func ConstantOperands(op ir.Op) []ir.Attribute { return appendConstants(nil, op.Operation()) }

func appendConstants(constants []ir.Attribute, op *ir.Operation) []ir.Attribute {
	for i := range op.NumOperands() {
		constants = append(constants, op.Operand(i).Constant())
	}
	return constants
}

// Fold folds op for its constant operands. It reports whether anything changed.
func (r *Rewriter) Fold(op ir.Op) bool {
	r.constants = appendConstants(r.constants[:0], op.Operation())
	return r.FoldWith(op, r.constants)
}

// FoldWith folds op as if its operands were the given optional constants. It
// redirects the uses of each result that folds to a new constant of op's
// dialect, erases op if nothing needs it then, and reports whether anything changed.
func (r *Rewriter) FoldWith(op ir.Op, operands []ir.Attribute) (changed bool) {
	folded := op.Operation()
	def := folded.Def()
	if def.Fold == nil || def.Dialect().Constant == nil || len(operands) != folded.NumOperands() {
		return false
	}
	r.results = slices.Grow(r.results[:0], folded.NumResults())[:folded.NumResults()]
	clear(r.results)
	if !def.Fold(folded, operands, r.results) {
		return false
	}
	r.SetInsertionPoint(ir.Before(folded))
	for i, value := range r.results {
		if result := folded.Result(i); value != nil && result.HasUses() {
			if constant := def.Dialect().Constant(r.Builder, folded.Loc(), value, result.Type()); constant != nil {
				r.ReplaceAllUses(result, constant.Result(0))
				changed = true
			}
		}
	}
	if changed && IsDead(folded) {
		r.Erase(folded)
	}
	return changed
}

// IsDead reports whether op can go, being unused and without side effects.
func IsDead(op *ir.Operation) bool { return !op.HasUses() && !op.HasSideEffects() }
