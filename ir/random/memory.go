package random

// This file makes loads and stores that are in bounds, of memory that has been written.

import (
	"slices"

	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// cellsOf returns the shape of some memory, with one for each dynamic size, and the type of its cells.
func cellsOf(handle *ir.Value) (shape []int64, element ir.Type) {
	if shaped, ok := handle.Type().(ir.ShapedType); ok {
		for _, size := range shaped.Shape() {
			shape = append(shape, max(size, 1))
		}
		return shape, shaped.Element()
	}
	for _, part := range ir.PartsOf(handle.Type()) {
		if holder, ok := part.(*ir.TypeAttr); ok {
			return nil, holder.Value()
		}
	}
	return nil, nil
}

// access appends a load or a store of any memory at hand, or returns nil.
func (p *program) access(s *scope, t *table.Op) *ir.Operation {
	allows := impl.Test(p.ctx, t.Operands[t.Memory.Handle.Index].Constraint)
	handles := slices.DeleteFunc(slices.Clone(s.values), func(v *ir.Value) bool { return !allows(v.Type()) })
	if len(handles) == 0 {
		return nil
	}
	handle := sample.Pick(p.random, handles...)
	point, _ := cellsOf(handle)
	for d, size := range point {
		point[d] = p.random.Int64N(size)
	}
	return p.accessAt(s, t, handle, point)
}

func (p *program) accessAt(s *scope, t *table.Op, handle *ir.Value, point []int64) *ir.Operation {
	_, element := cellsOf(handle)
	if element == nil {
		element = p.ctx.I(32)
	}
	m, state, fields := t.Memory, &ir.OpState{Def: p.ctx.OpDef(t.Name)}, make([][]*ir.Value, len(t.Operands))
	fields[m.Handle.Index] = []*ir.Value{handle}
	for d := 0; d < len(point) && len(m.Indices) > 0; d++ {
		field, index := m.Indices[min(d, len(m.Indices)-1)].Index, ir.Type(p.ctx.Index())
		if !impl.Allows(t.Operands[field].Constraint, index) {
			index = p.ctx.I(32)
		}
		fields[field] = append(fields[field], p.constant(s.block, ir.NewIntegerAttr(index, point[d]), index))
	}
	if m.Kind == table.Store {
		fields[m.Value.Index] = []*ir.Value{p.value(s, element, false)}
	} else {
		state.Types = []ir.Type{element}
	}
	state.SetOperands(fields...)
	if slices.Contains(state.Operands, nil) {
		return nil
	}
	op := p.insert(s.block, state)
	if op.Def().Verify(op) != nil {
		op.Erase()
		return nil
	}
	s.values = append(s.values, op.Results()...)
	return op
}

// everyCell applies the first kind of load or store that takes some memory to each of its cells.
func (p *program) everyCell(s *scope, handle *ir.Value, kind table.MemoryKind) {
	shape, _ := cellsOf(handle)
	points := [][]int64{nil}
	for _, size := range shape {
		var longer [][]int64
		for _, point := range points {
			for i := range size {
				longer = append(longer, append(slices.Clip(point), i))
			}
		}
		points = longer
	}
	for _, t := range impl.TablesOf(handle.DefiningOp().Def().Dialect()).Ops {
		for i := 0; t.Memory != nil && t.Memory.Kind == kind && i < len(points) && p.accessAt(s, t, handle, points[i]) != nil; i++ {
			if i == len(points)-1 {
				return
			}
		}
	}
}

// readBack loads all the memory at hand, so that what was stored there matters.
func (p *program) readBack(s *scope) {
	for _, v := range slices.Clone(s.values) {
		if v.DefiningOp() == nil {
			continue
		}
		if t := impl.TableOf(v.DefiningOp().Def()); t != nil && t.Memory != nil && t.Memory.Handle.Part == table.Result {
			p.everyCell(s, v, table.Load)
		}
	}
}
