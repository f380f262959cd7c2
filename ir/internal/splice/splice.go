// Package splice has what passes need to move and make ops of dialects that they do not know.
package splice

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/rewrite"
)

// MayBeIn reports whether op's spec lets it be directly inside parent.
func MayBeIn(op, parent *ir.Operation) bool {
	t := impl.TableOf(op.Def())
	return t == nil || !slices.ContainsFunc(t.Checks, func(c table.Check) bool {
		return c.Kind == table.HasParent && (parent == nil || !slices.Contains(c.Names, parent.Name()))
	})
}

// isReplaced reports whether op is a terminator that gives its operands to the op around it.
func isReplaced(op *ir.Operation) bool {
	t := impl.TableOf(op.Def())
	return op.Has(ir.Terminator) && op.NumSuccessors() == 0 && (t == nil || !t.NoReturn)
}

// CanMove reports whether the ops of a region, but for those that leave it, may be in parent.
func CanMove(r *ir.Region, parent *ir.Operation) bool {
	for b := r.Entry(); b != nil; b = b.Next() {
		for op := b.First(); op != nil; op = op.Next() {
			if !MayBeIn(op, parent) && !isReplaced(op) {
				return false
			}
		}
	}
	return true
}

// Constant returns the result of a constant op that is in no block, or nil.
// It is of near's dialect or else of arith.
func Constant(near *ir.Operation, value ir.Attribute, t ir.Type) *ir.Value {
	c := near.Context()
	for _, d := range []*ir.Dialect{near.Def().Dialect(), c.Dialect("arith")} {
		if d == nil || d.Constant == nil {
			continue
		}
		if op := d.Constant(ir.NewBuilder(c), near.Loc(), value, t); op != nil {
			return op.Result(0)
		}
	}
	return nil
}

// JumpFor returns a jump that can join the blocks of body to those around op, or nil.
func JumpFor(op *ir.Operation, body *ir.Region) rewrite.Jump {
	return JumpWith(ir.TypesOf(op.Results()), body.Entry().Last(), op, op.Parent())
}

// JumpWith returns a jump that can pass values of some types, or nil. It is of
// the dialect of one of the given ops, or else of cf.
func JumpWith(types []ir.Type, near ...*ir.Operation) rewrite.Jump {
	c := near[0].Context()
	var dialects []*ir.Dialect
	for _, op := range near {
		dialects = append(dialects, op.Def().Dialect())
	}
	for _, d := range append(dialects, c.Dialect("cf")) {
		if d != nil && d.Jump != "" && canPass(c.OpDef(d.Jump), types) {
			def := c.OpDef(d.Jump)
			return func(b *ir.Builder, loc ir.Location, to *ir.Block, args []*ir.Value) {
				jump := ir.NewOperation(&ir.OpState{Def: def, Loc: loc, Successors: []*ir.Block{to}})
				jump.SetSuccessorOperands(0, args...)
				b.Insert(jump)
			}
		}
	}
	return nil
}

func canPass(def *ir.OpDef, types []ir.Type) bool {
	target := ir.NewBlock(types...)
	jump := ir.NewOperation(&ir.OpState{Def: def, Successors: []*ir.Block{target}})
	return jump.SetSuccessorOperands(0, target.Args()...) && (def.Verify == nil || def.Verify(jump) == nil)
}

// Blocks is [rewrite.Rewriter.ReplaceWithRegion], for a jump from JumpFor, and
// for terminators that need not be ReturnLike. The region's first block joins the one before it.
func Blocks(r *rewrite.Rewriter, op *ir.Operation, body *ir.Region, jump rewrite.Jump, args []*ir.Value) {
	entry := body.Entry()
	positions := make([]int, len(args))
	for i, v := range args {
		r.ReplaceAllUses(entry.Arg(i), v)
		positions[i] = i
	}
	entry.EraseArgs(positions...)
	var others []*ir.Operation
	for b := range body.Blocks() {
		if isReplaced(b.Last()) && !b.Last().Has(ir.ReturnLike) {
			others = append(others, b.Last())
		}
	}
	last := entry
	for last.Next() != nil {
		last = last.Next()
	}
	head := op.Block()
	r.ReplaceWithRegion(op, body, jump)
	for _, exit := range others {
		jump(r.At(ir.Before(exit)), exit.Loc(), last.Next(), exit.Operands())
		r.Erase(exit)
	}
	r.Erase(head.Last())
	r.InlineBlock(entry, ir.AtEnd(head))
}

// Poison is Constant for ub.poison.
func Poison(near *ir.Operation, t ir.Type) *ir.Value {
	def := near.Context().OpDef("ub.poison")
	if !def.IsRegistered() || !def.Dialect().Shipped {
		return nil
	}
	return ir.NewOperation(&ir.OpState{Def: def, Loc: near.Loc(), Types: []ir.Type{t}}).Result(0)
}

// Zero is Constant for zero.
func Zero(near *ir.Operation, t ir.Type) *ir.Value {
	_, isMemory := t.(*ir.MemRefType)
	if _, isNumber := ir.BitWidth(ir.ElementType(t)); isMemory || !isNumber {
		return nil
	}
	zero := eval.Constant(t, eval.Of(t).Bits)
	if zero == nil {
		return nil
	}
	return Constant(near, zero, t)
}

// CanGrow reports whether a field is a list whose length is free.
func CanGrow(t *table.Op, part table.Part, field int) bool {
	fields := t.Fields(part)
	if field < 0 || fields[field].Arity != table.Variadic {
		return false
	}
	varies := func(f table.Field) bool { return f.Arity != table.Single }
	isOnlyList := !slices.ContainsFunc(fields[:field], varies) && !slices.ContainsFunc(fields[field+1:], varies)
	return isOnlyList || part == table.Operand && slices.ContainsFunc(t.Attrs, func(a table.Attr) bool { return a.Name == ir.SegmentSizesAttr })
}
