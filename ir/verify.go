package ir

// This file checks what holds for the ops of every dialect, and calls their own checks.

import (
	"errors"
	"strings"

	"github.com/opgen/opgen/internal/support/parallel"
)

// Verify checks an operation and everything inside it. It stops at the first
// fault within each op that is isolated from above, and joins the errors in
// the order of the ops; [Errors] takes them apart.
func Verify(op Op) error {
	v := verifier{threads: op.Operation().Context().Threading()}
	return v.verifyRoot(op.Operation())
}

// verifier checks one op that is isolated from above, or the root.
type verifier struct {
	threads bool
	// symbolUsers waits for the nearest enclosing symbol table.
	symbolUsers []*Operation
	dominance   Dominance
}

func (v *verifier) verifyRoot(root *Operation) error {
	if v.threads && isLarge(root) {
		return v.verifyLargeRoot(root)
	}
	if err := v.verifyOp(root); err != nil {
		return err
	}
	return v.verifyUses(root, root, true)
}

// verifyLargeRoot checks the uses beside all else. That check relies on the
// others, so only its success counts, and a failure is looked at again after them.
func (v *verifier) verifyLargeRoot(root *Operation) error {
	var err error
	usesAreValid := false
	parallel.For(2, true, func(task int) {
		if task == 0 {
			err = v.verifyOp(root)
			return
		}
		defer func() { _ = recover() }()
		usesAreValid = new(verifier).verifyUses(root, root, true) == nil
	})
	if err != nil || usesAreValid {
		return err
	}
	return v.verifyUses(root, root, true)
}

// isLarge reports whether op has enough ops directly inside to be worth a second thread.
func isLarge(op *Operation) bool {
	left := 2000
	for _, r := range op.Regions() {
		for b := r.first; b != nil && left > 0; b = b.next {
			for inner := b.first; inner != nil && left > 0; inner = inner.next {
				left--
			}
		}
	}
	return left == 0
}

func (v *verifier) verifyOp(op *Operation) error {
	if err := verifyLocally(op); err != nil {
		return op.blame(err)
	}
	if op.def.VerifySymbolUses != nil {
		v.symbolUsers = append(v.symbolUsers, op)
	}
	outerUsers := len(v.symbolUsers)
	if op.NumRegions() > 0 {
		if err := v.verifyRegions(op); err != nil {
			return err
		}
	}
	if op.def.VerifyRegions != nil {
		if err := op.def.VerifyRegions(op); err != nil {
			return op.blame(err)
		}
	}
	if op.Has(SymbolTableTrait) {
		users := v.symbolUsers[outerUsers:]
		v.symbolUsers = v.symbolUsers[:outerUsers]
		return verifySymbolTable(op, users)
	}
	return nil
}

// verifyLocally checks what needs no look at the ops inside.
func verifyLocally(op *Operation) error {
	if err := verifyLinks(op); err != nil {
		return err
	}
	for i, e := range op.edges() {
		if e.target == nil || op.block == nil || e.target.region != op.block.region {
			return op.Errorf("has successor #%d outside its own region", i)
		}
	}
	if err := verifyEntitiesOf(op); err != nil {
		return err
	}
	if err := verifyDialectAttrs(op); err != nil {
		return err
	}
	if !op.def.registered && op.def.dialect != nil {
		return Errorf(op.loc, "the dialect '%s' has no op '%s'", op.def.dialect.Name, op.Name())
	}
	if !op.def.registered && !op.Context().AllowsUnregistered() {
		return op.Errorf("belongs to a dialect that is not registered; register it, or allow it with --allow-unregistered-dialect")
	}
	if op.Has(Terminator) && (op.block == nil || op.next != nil) {
		return op.Errorf("is a terminator, so it must be the last op of its block")
	}
	if op.def.Verify != nil {
		if err := op.def.Verify(op); err != nil {
			return err
		}
	}
	if op.Has(SymbolTrait) && op.Attr(SymbolNameAttr) != nil {
		if err := verifySymbol(op); err != nil {
			return err
		}
	}
	for i, r := range op.Regions() {
		if r.first != r.last && op.def.Traits&(SingleBlock|GraphRegions) != 0 {
			return op.Errorf("must have at most one block in region #%d", i)
		}
		if r.first != nil && r.first.HasPredecessors() {
			return op.Errorf("has a branch to the entry block of region #%d", i)
		}
	}
	return nil
}

func verifyDialectAttrs(op *Operation) error {
	for _, attr := range op.DiscardableAttrs() {
		if prefix, _, dotted := strings.Cut(attr.Name, "."); dotted {
			if d := op.Context().Dialect(prefix); d != nil && d.VerifyAttr != nil {
				if err := d.VerifyAttr(op, attr); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func isIsolated(op *Operation) bool { return op.Has(IsolatedFromAbove) && op.NumRegions() > 0 }

func (v *verifier) verifyRegions(op *Operation) error {
	var isolated []*Operation
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if err := v.verifyBlock(b, &isolated); err != nil {
				return err
			}
		}
	}
	if len(isolated) == 0 {
		return nil
	}
	errs := make([]error, len(isolated))
	users := make([][]*Operation, len(isolated))
	parallel.For(len(isolated), v.threads, func(i int) {
		inner := verifier{threads: v.threads && len(isolated) == 1}
		errs[i] = inner.verifyRoot(isolated[i])
		users[i] = inner.symbolUsers
	})
	for _, some := range users {
		v.symbolUsers = append(v.symbolUsers, some...)
	}
	return errors.Join(errs...)
}

// verifyBlock checks a block and its ops, except the isolated ones, which it
// adds to a list.
func (v *verifier) verifyBlock(b *Block, isolated *[]*Operation) error {
	parent := b.region.owner
	needsTerminator := !b.region.HasOneBlock() || !parent.mayHave(NoTerminator)
	if b.first == nil && needsTerminator {
		return parent.Errorf("has an empty block, but each block must end in a terminator")
	}
	for op := range b.Ops() {
		if op.next != nil && op.NumSuccessors() > 0 {
			return op.Errorf("has successors, so it must be the last op of its block")
		}
		if isIsolated(op) {
			*isolated = append(*isolated, op)
		} else if err := v.verifyOp(op); err != nil {
			return err
		}
	}
	if needsTerminator && !b.last.mayHave(Terminator) {
		return b.last.Errorf("ends a block, but is not a terminator")
	}
	return nil
}

// verifyUses checks the operands of the ops inside op, down to the next
// isolated ones: they must be visible from within root, and dominate their use.
func (v *verifier) verifyUses(root, op *Operation, isRoot bool) error {
	if !isRoot && isIsolated(op) {
		return nil
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			reachable := v.dominance.IsReachable(b)
			for user := range b.Ops() {
				for i := range user.uses() {
					if err := v.verifyUse(root, user, i, reachable); err != nil {
						return err
					}
				}
				if user.extra == nil {
					continue
				}
				if err := v.verifyUses(root, user, false); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (v *verifier) verifyUse(root, user *Operation, i int, reachable bool) error {
	value := user.Operand(i)
	home := value.Block()
	if home == nil {
		return user.Errorf("has operand #%d from an op that is in no block", i)
	}
	if home.region != user.block.region && root.Has(IsolatedFromAbove) && !root.Contains(home.Parent()) {
		return user.Errorf("uses a value from outside '%s', which is isolated from above", root.Name()).
			Notef(value.Loc(), "the value is defined here")
	}
	if reachable && !v.dominance.Dominates(value, user) {
		return user.Errorf("has operand #%d, which does not dominate this use", i).Notef(value.Loc(), "the value is defined here")
	}
	return nil
}
