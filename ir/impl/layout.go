package impl

// This file divides an op's flat lists of operands, results, regions and
// successors among its fields.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// layout divides one list. Without a slot of sizes, the fields that vary share
// equally what the single ones leave.
type layout struct {
	part     table.Part
	fields   []Field
	allows   []predicate
	fixed    bool
	variable int // how many fields vary
	sizes    int // the slot of the segment sizes, or -1
}

func (k *opKind) newLayout(part table.Part, sizesAttr string) layout {
	l := layout{part: part, fields: k.Fields(part), sizes: k.slot(sizesAttr)}
	for _, f := range l.fields {
		if l.allows = append(l.allows, compile(k.ctx, f.Constraint)); f.Arity != table.Single {
			l.variable++
		}
	}
	l.fixed = l.variable == 0
	return l
}

func (k *opKind) layout(part table.Part) *layout {
	switch part {
	case table.Operand:
		return &k.operands
	case table.Result:
		return &k.results
	case table.Region:
		return &k.regions
	}
	return &k.successors
}

func (l *layout) total(op *ir.Operation) int {
	switch l.part {
	case table.Operand:
		return op.NumOperands()
	case table.Result:
		return op.NumResults()
	case table.Region:
		return op.NumRegions()
	}
	return op.NumSuccessors()
}

// span returns the range of a field. It stays within the list even if the op is invalid.
func (l *layout) span(op *ir.Operation, field int) (start, end int) {
	total := l.total(op)
	switch {
	case field == table.All:
		return 0, total
	case l.sizes < 0:
		return l.spanOf(total, field)
	}
	sizes, _ := op.Slot(l.sizes).(*ir.DenseArrayAttr)
	return segment(sizes, field, 0, total)
}

// segment returns the range of item i of a list of sizes that divides the
// range from first to limit.
func segment(sizes *ir.DenseArrayAttr, i, first, limit int) (start, end int) {
	start, end = first, first
	for j := range i + 1 {
		if start = end; j < sizes.Len() {
			end += int(min(max(sizes.Bits(j).Int64(), 0), int64(limit-end)))
		}
	}
	return start, end
}

// spanOf is span for a list of the given length without segment sizes.
func (l *layout) spanOf(total, field int) (start, end int) {
	start, end = field, field+1
	if !l.fixed {
		share := max(total-len(l.fields)+l.variable, 0) / l.variable
		end = 0
		for _, f := range l.fields[:field+1] {
			if start = end; f.Arity == table.Single {
				end++
			} else {
				end += share
			}
		}
	}
	return min(start, total), min(end, total)
}

// verifyCount checks that the list can be divided among the fields.
func (l *layout) verifyCount(op *ir.Operation) error {
	total, singles := l.total(op), len(l.fields)-l.variable
	switch {
	case l.sizes >= 0 && total == 0 && singles == 0 && op.Slot(l.sizes) == nil:
		// As in MLIR, sizes that are left out are zeros.
	case l.sizes >= 0:
		if err := verifySizes(op, l.sizes, len(l.fields), total); err != nil {
			return err
		}
	case l.fixed && total != singles:
		return fmt.Errorf("needs %s, but has %d", plural(singles, l.part), total)
	case l.fixed:
		return nil
	case total < singles:
		return fmt.Errorf("needs at least %s, but has %d", plural(singles, l.part), total)
	case (total-singles)%l.variable != 0:
		return fmt.Errorf("has %s, which its %d lists cannot share equally", plural(total, l.part), l.variable)
	}
	for i, f := range l.fields {
		start, end := l.span(op, i)
		if n := end - start; f.Arity == table.Single && n != 1 || f.Arity == table.Optional && n > 1 {
			return fmt.Errorf("has %s for '%s', which takes one", plural(n, l.part), f.Name)
		}
		if f.Arity == table.Nested {
			if err := verifySizes(op, kindOf(op).slot(f.Sizes), -1, end-start); err != nil {
				return err
			}
		}
	}
	return nil
}

// verifySizes checks a slot of sizes. A negative count allows any number of them.
func verifySizes(op *ir.Operation, slot, count, total int) error {
	name := op.Def().Slots[slot]
	sizes, ok := op.Slot(slot).(*ir.DenseArrayAttr)
	if !ok || !ir.IsI(sizes.Element(), 32) {
		return fmt.Errorf("needs an array<i32> as '%s'", name)
	}
	if count >= 0 && sizes.Len() != count {
		return fmt.Errorf("needs %d sizes in '%s', but it has %d", count, name, sizes.Len())
	}
	var sum int64
	for i := range sizes.Len() {
		if sum += sizes.Bits(i).Int64(); sizes.Bits(i).IsNegative() {
			return fmt.Errorf("has a negative size in '%s'", name)
		}
	}
	if sum != int64(total) {
		return fmt.Errorf("has sizes in '%s' that add up to %d, not %d", name, sum, total)
	}
	return nil
}

func plural[S ~string](n int, noun S) string {
	if n == 1 {
		return "1 " + string(noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func sizesAttr(c *ir.Context, sizes []int) ir.Attribute {
	return ir.NewDenseArrayAttr(c.I(32), sizes...)
}

func valueAt(op *ir.Operation, part table.Part, i int) *ir.Value {
	if part == table.Operand {
		return op.Operand(i)
	}
	return op.Result(i)
}

func (k *opKind) values(op *ir.Operation, r Ref) []*ir.Value {
	start, end := k.layout(r.Part).span(op, r.Index)
	values := make([]*ir.Value, end-start)
	for i := range values {
		values[i] = valueAt(op, r.Part, start+i)
	}
	return values
}

// Values returns the values of an operand or result field.
func Values(op *ir.Operation, part table.Part, field int) []*ir.Value {
	return kindOf(op).values(op, Ref{Part: part, Index: field})
}

// Value returns the value of a single or optional field, or nil.
func Value(op *ir.Operation, part table.Part, field int) *ir.Value {
	if start, end := kindOf(op).layout(part).span(op, field); start < end {
		return valueAt(op, part, start)
	}
	return nil
}

// Use returns the edge of a single or optional operand, or nil.
func Use(op *ir.Operation, field int) *ir.Use {
	if start, end := kindOf(op).operands.span(op, field); start < end {
		return op.Use(start)
	}
	return nil
}

// ValueGroups returns the lists of a nested operand field.
func ValueGroups(op *ir.Operation, field int) [][]*ir.Value {
	k := kindOf(op)
	rest := Values(op, table.Operand, field)
	sizes, _ := op.Slot(k.slot(k.Operands[field].Sizes)).(*ir.DenseArrayAttr)
	groups := make([][]*ir.Value, sizes.Len())
	for i := range groups {
		n := int(min(max(sizes.Bits(i).Int64(), 0), int64(len(rest))))
		groups[i], rest = rest[:n:n], rest[n:]
	}
	return groups
}

// Regions returns the regions of a field.
func Regions(op *ir.Operation, field int) []*ir.Region {
	start, end := kindOf(op).regions.span(op, field)
	return slices.Clone(op.Regions()[start:end])
}

// Successors returns the blocks of a field.
func Successors(op *ir.Operation, field int) []*ir.Block {
	start, end := kindOf(op).successors.span(op, field)
	return op.Successors()[start:end]
}

// SetOperands replaces the values of an operand field, and updates the sizes.
func SetOperands(op *ir.Operation, field int, values Group[*ir.Value]) {
	k := kindOf(op)
	f := k.Operands[field]
	replacement := values.appendTo(nil, k, f)
	start, end := k.operands.span(op, field)
	if f.Arity == table.Nested {
		op.SetSlot(k.slot(f.Sizes), sizesAttr(k.ctx, values.sizes))
	}
	if len(replacement) == end-start {
		for i, v := range replacement {
			op.Use(start + i).Set(v)
		}
		return
	}
	op.SetOperands(slices.Replace(op.Operands(), start, end, replacement...)...)
	if k.operands.sizes >= 0 {
		resize(op, k.operands.sizes, field, len(replacement)-(end-start))
	}
}

// resize adds delta to size i of a slot of sizes.
func resize(op *ir.Operation, slot, i, delta int) {
	if old, _ := op.Slot(slot).(*ir.DenseArrayAttr); i < old.Len() {
		sizes := old.Int64s()
		sizes[i] += int64(delta)
		op.SetSlot(slot, ir.NewDenseArrayAttr(old.Element(), sizes...))
	}
}

// CommonType returns the type that all values of the given parts have, or nil
// if there are none or they differ.
func CommonType(op *ir.Operation, parts ...table.Part) ir.Type {
	var common ir.Type
	for _, part := range parts {
		for _, v := range Values(op, part, table.All) {
			if common != nil && v.Type() != common {
				return nil
			}
			common = v.Type()
		}
	}
	return common
}
