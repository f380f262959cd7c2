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

func (k *opKind) newLayout(part table.Part, sizesName string) layout {
	l := layout{part: part, fields: k.Fields(part), sizes: k.slot(sizesName)}
	for _, f := range l.fields {
		l.allows = append(l.allows, compile(k.ctx, f.Constraint))
		if f.Arity != table.Single {
			l.variable++
		}
	}
	l.fixed = l.variable == 0
	if l.sizes >= 0 {
		k.attrs.stored[l.sizes] = sizesAttr(k.ctx, make([]int, len(l.fields))) // as in MLIR
	}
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
	sizes := sizesIn(op, l.sizes)
	for i := range field + 1 {
		start = end
		end += min(max(sizes.at(i), 0), total-end)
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
			start = end
			if f.Arity == table.Single {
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

func plural[S ~string](n int, noun S) string {
	if n == 1 {
		return "1 " + string(noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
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
//
//go:noinline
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
	sizes := sizesIn(op, k.slot(k.Operands[field].Sizes))
	groups := make([][]*ir.Value, sizes.len())
	for i := range groups {
		n := min(max(sizes.at(i), 0), len(rest))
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
	replacement := appendGroup(nil, values, k, f)
	start, end := k.operands.span(op, field)
	if f.Arity == table.Nested {
		op.SetSlot(k.slot(f.Sizes), sizesAttr(k.ctx, sizesOf(values)))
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
