package arraysrun

// This file lets a meaning reach values through the op's accessors, and so count no operands.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// fields is a frame, and where in it the values of one op are.
type fields struct {
	*interp.Frame
	slots map[*ir.Value]interp.Slot
}

// withFields returns the meaning of an op that reads and sets its own values, and those of the ops directly inside it.
func withFields[T ir.Op](run func(op T, f fields)) interp.Meaning {
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		handle, ok := ir.As[T](op)
		if !ok {
			return nil
		}
		values := slices.Concat(op.Operands(), op.Results())
		for _, region := range op.Regions() {
			for inner := range region.Entry().Ops() {
				values = slices.Concat(values, inner.Operands(), inner.Results())
			}
		}
		slots := map[*ir.Value]interp.Slot{}
		for _, v := range values {
			slots[v] = c.Slot(v)
		}
		return func(f *interp.Frame) { run(handle, fields{f, slots}) }
	}
}

func (f fields) value(v *ir.Value) interp.Value { return f.Get(f.slots[v]) }

func (f fields) give(result *ir.Value, v interp.Value) { f.Set(f.slots[result], v) }

func (f fields) view(v *ir.Value) *interp.View { return f.View(f.value(v)) }

func (f fields) array(v *ir.Value) *interp.Array { return f.Elements(f.value(v), v.Type()) }

func (f fields) int(v *ir.Value) int64 { return f.Int(f.value(v), v.Type()) }

func (f fields) ints(values []*ir.Value) []int64 {
	ints := make([]int64, len(values))
	for i, v := range values {
		ints[i] = f.int(v)
	}
	return ints
}

// mixed returns a static list with the next of some operands in place of each ir.Dynamic.
func (f fields) mixed(static []int64, dynamic []*ir.Value) []int64 {
	list := slices.Clone(static)
	for i, n := range static {
		if n == ir.Dynamic {
			list[i], dynamic = f.int(dynamic[0]), dynamic[1:]
		}
	}
	return list
}

// declaredShape returns the sizes that a value's type has. A scalar has none.
func declaredShape(v *ir.Value) []int64 {
	shaped, ok := v.Type().(ir.ShapedType)
	if !ok {
		return nil
	}
	return shaped.Shape()
}
