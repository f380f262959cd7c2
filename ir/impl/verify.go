package impl

// This file checks an op against its spec.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// verify checks counts, then each field, then what relates fields, and last
// the hook, so that each step can rely on those before.
func (k *opKind) verify(op *ir.Operation) error {
	if key, plain := k.signatureOf(op); !plain || !k.valid.has(&key) {
		if err := k.verifyFields(op); err != nil {
			return err
		} else if plain {
			k.valid.add(key)
		}
	}
	if k.hooks.Verify != nil {
		return k.hooks.Verify(op)
	}
	return nil
}

func (k *opKind) verifyFields(op *ir.Operation) error {
	for _, l := range [...]*layout{&k.operands, &k.results, &k.regions, &k.successors} {
		if err := l.verifyCount(op); err != nil {
			return err
		}
	}
	for i := range k.Attrs {
		if err := k.attrs.verify(i, op.Slot(i), "attribute"); err != nil {
			return err
		}
	}
	if err := k.operands.verifyTypes(op); err != nil {
		return err
	}
	if err := k.verifyInferred(op); err != nil {
		return err
	}
	if err := k.results.verifyTypes(op); err != nil {
		return cmp.Or(k.whyNotInferred(op), err)
	}
	for i := range k.relations {
		if err := k.relations[i].verify(op); err != nil {
			return err
		}
	}
	if err := k.eachRegion(op, (*regionRules).verifyOutline); err != nil {
		return err
	}
	for i := range k.Checks {
		if err := k.verifyCheck(op, &k.Checks[i]); err != nil {
			return err
		}
	}
	if err := k.verifyTraits(op); err != nil || k.formulas == nil {
		return err
	}
	return k.verifyFormulas(op)
}

// whyNotInferred explains a result to which its builder could give no type.
func (k *opKind) whyNotInferred(op *ir.Operation) error {
	for _, r := range k.infer {
		if r.From.Kind == table.Computed && slices.Contains(opFields{op}.Types(r.Target), k.none) {
			if _, err := (typeSource{op: op}).computed(r.Target); err != nil {
				return err
			}
		}
	}
	return nil
}

func (k *opKind) verifyTraits(op *ir.Operation) error {
	switch {
	case k.Traits&ir.Elementwise != 0:
		return verifyElementwise(op)
	case k.Function:
		return k.verifyFunction(op)
	}
	return k.verifyBranch(op)
}

func (l *layout) verifyTypes(op *ir.Operation) error {
	for field := range l.fields {
		start, end := l.span(op, field)
		for i := start; i < end; i++ {
			if t := valueAt(op, l.part, i).Type(); !l.allows[field](t) {
				f := &l.fields[field]
				err := op.Errorf("needs %s for %s #%d ('%s'), but its type is %v", f.Constraint.Text, l.part, i, f.Name, t)
				if l.part == table.Operand {
					err.Notef(op.Operand(i).Loc(), "the operand is defined here")
				}
				return err
			}
		}
	}
	return nil
}

func (k *opKind) verifyInferred(op *ir.Operation) error {
	if k.hooks.Infer == nil {
		return nil
	}
	want, err := k.hooks.Infer(op)
	if got := ir.TypesOf(op.Results()); err == nil && !slices.Equal(want, got) {
		return fmt.Errorf("needs the result types %v, but has %v", want, got)
	}
	return err
}

func (k *opKind) verifyCheck(op *ir.Operation, c *Check) error {
	switch parent := op.Parent(); c.Kind {
	case table.HasParent:
		if parent == nil || !slices.Contains(c.Names, parent.Name()) {
			return fmt.Errorf("must be directly inside '%s'", strings.Join(c.Names, "' or '"))
		}
	case table.NoRegionArguments:
		if slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Entry() != nil && r.Entry().NumArgs() > 0 }) {
			return errors.New("cannot have arguments in its regions")
		}
	case table.ReturnsFromFunction:
		function, ok := ir.As[ir.FunctionOp](parent)
		if !ok {
			return errors.New("must be directly inside a function")
		}
		return verifyMatch(op.Operands(), function.Signature().Results(), "operand", "its function returns")
	case table.YieldsToParent:
		if parent != nil {
			return verifyMatch(op.Operands(), ir.TypesOf(parent.Results()), "operand", "its parent has")
		}
	case table.CallsFunction, table.RefersTo:
	case table.CompatibleType:
		// Operands may differ in dynamic sizes, but a result has exactly the type that a builder gives it.
		err := k.verifyAlike(op, c)
		for i := 0; err == nil && i < len(k.infer); i++ {
			err = k.infer[i].verify(op)
		}
		return err
	default:
		return k.verifyAlike(op, c)
	}
	return nil
}

// verifyMatch checks that values have the types that something else says.
func verifyMatch(values []*ir.Value, want []ir.Type, noun, source string) error {
	if len(values) != len(want) {
		return fmt.Errorf("has %s, but %s %d", plural(len(values), noun), source, len(want))
	}
	for i, v := range values {
		if v.Type() != want[i] {
			return fmt.Errorf("has %v as %s #%d, but %s %v", v.Type(), noun, i, source, want[i])
		}
	}
	return nil
}

// verifyAlike checks that the types of some fields agree in one respect.
func (k *opKind) verifyAlike(op *ir.Operation, c *Check) error {
	types := make([]ir.Type, 0, 8)
	for _, r := range c.Refs {
		types = typeSource{op: op}.appendTypes(types, r)
	}
	a, b := firstUnlike(c.Kind, types)
	switch {
	case a == nil:
		return nil
	case c.Kind == table.Widens:
		return fmt.Errorf("needs '%s' to be wider than '%s', but their types are %v and %v", k.FieldName(c.Refs[1]), k.FieldName(c.Refs[0]), b, a)
	}
	var names []string
	for _, r := range c.Refs {
		names = append(names, k.FieldName(r))
	}
	return fmt.Errorf("needs the same %s for %s, but has %v and %v", strings.TrimPrefix(string(c.Kind), "compatible "), strings.Join(names, " and "), a, b)
}

// firstUnlike returns two of the types that fail a check, or nils.
func firstUnlike(kind table.CheckKind, types []ir.Type) (a, b ir.Type) {
	// Dynamic dimensions make agreement intransitive, so each distinct type
	// is compared with the few most recent ones and not only with the first.
	const remembered = 8
	seen := make([]ir.Type, 0, remembered)
	for _, t := range types {
		if kind != table.Widens && slices.Contains(seen, t) {
			continue
		}
		for _, earlier := range seen {
			if !alike(kind, earlier, t) {
				return earlier, t
			}
		}
		seen = append(seen[:min(len(seen), remembered-1)], t)
	}
	return nil, nil
}

func alike(kind table.CheckKind, a, b ir.Type) bool {
	x, y := ir.ElementType(a), ir.ElementType(b)
	switch kind {
	case table.CompatibleType:
		return x == y && sameContainer(a, b) && sameShape(a, b)
	case table.SameElementType:
		return x == y
	case table.SameShape:
		return sameShape(a, b)
	case table.SameRank, table.SameSize:
		measured := map[table.CheckKind]table.ConstraintKind{table.SameRank: table.Rank, table.SameSize: table.Elements}[kind]
		m, aKnown := measure(measured, a)
		n, bKnown := measure(measured, b)
		return m == n || !aKnown || !bKnown
	case table.SameWidth, table.Widens:
		m, aKnown := ir.BitWidth(x)
		n, bKnown := ir.BitWidth(y)
		return !aKnown || !bKnown || kind == table.SameWidth && m == n || kind == table.Widens && m < n
	}
	return a == b
}

func sameShape(a, b ir.Type) bool {
	x, aVector := a.(*ir.VectorType)
	y, bVector := b.(*ir.VectorType)
	if aVector && bVector && !slices.Equal(x.ScalableDims(), y.ScalableDims()) {
		return false
	}
	return ir.CompatibleShapes(a, b)
}

// sameContainer reports whether both are vectors, tensors of one encoding, memrefs or none of these.
func sameContainer(a, b ir.Type) bool {
	x, aTensor := a.(*ir.TensorType)
	y, bTensor := b.(*ir.TensorType)
	if aTensor && bTensor {
		return x.Encoding() == y.Encoding() || !x.HasRank() || !y.HasRank()
	}
	return aTensor == bTensor && is[*ir.VectorType](a) == is[*ir.VectorType](b)
}

func hasLanes(t ir.Type) bool {
	switch t.(type) {
	case *ir.VectorType, *ir.TensorType:
		return true
	}
	return false
}

func verifyElementwise(op *ir.Operation) error {
	shaped := make([]ir.Type, 0, 8)
	for i := range op.NumOperands() {
		if t := op.Operand(i).Type(); hasLanes(t) {
			shaped = append(shaped, t)
		}
	}
	inLanes := len(shaped) > 0
	for i := range op.NumResults() {
		t := op.Result(i).Type()
		if hasLanes(t) != inLanes {
			return errors.New("works element by element, so its results must be vectors or tensors exactly if an operand is")
		} else if inLanes {
			shaped = append(shaped, t)
		}
	}
	if !inLanes {
		return nil
	}
	mixed := slices.ContainsFunc(shaped, func(t ir.Type) bool { return is[*ir.VectorType](t) != is[*ir.VectorType](shaped[0]) })
	if a, _ := firstUnlike(table.SameShape, shaped); a != nil || mixed || op.NumResults() == 0 {
		return errors.New("works element by element, so its vectors or tensors must all be of one kind and shape")
	}
	return nil
}
