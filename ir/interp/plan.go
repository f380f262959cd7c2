package interp

// This file lets ops that are alike, and later runs of one op, share the kernel of a compute.

import (
	"slices"

	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/ir"
)

// likeness is all that the compute of a small op without regions can know before it is run.
type likeness struct {
	def   *ir.OpDef
	types [5]ir.Type
	attrs [9]ir.Attribute
}

// shared is what a machine has learnt from running ops of one likeness.
type shared struct {
	runs int
	plan *formula.Plan
	// The plan reads operands, for as long as they have the shapes, and takes the steps.
	operands []*arrayData
	shapes   [][]int64
	steps    int64
}

// sharedBy returns nil for an op whose runs cannot share a kernel.
func (m *Machine) sharedBy(op *ir.Operation) *shared {
	const mostKept = 1 << 10
	key := likeness{def: op.Def()}
	if op.NumRegions() > 0 || op.NumResults() != 1 || op.NumOperands() >= len(key.types) || len(key.def.Slots) > len(key.attrs) {
		return nil
	}
	key.types[0] = op.Result(0).Type()
	for i := range op.NumOperands() {
		key.types[i+1] = op.Operand(i).Type()
	}
	for i := range key.def.Slots {
		key.attrs[i] = op.Slot(i)
	}
	if m.shared[key] == nil && len(m.shared) < mostKept {
		m.shared[key] = &shared{}
	}
	return m.shared[key]
}

// keep takes the plan of a run, if that has seen its operands only through the kernel.
func (s *shared) keep(plan *formula.Plan, operands []formula.Value, steps int64) {
	kept := shared{runs: s.runs, plan: plan, steps: steps}
	for _, operand := range operands {
		shape, elements := operand.Outside()
		data, ok := elements.(*arrayData)
		if !ok || data.wasRead {
			return
		}
		data.elements = nil
		kept.operands, kept.shapes = append(kept.operands, data), append(kept.shapes, shape)
	}
	*s = kept
}

// isWorthAPlan counts a run that had none. If several tries have left none, nor will the next.
func (s *shared) isWorthAPlan() bool {
	s.runs++
	return 3 <= s.runs && s.runs <= 6
}

// run runs an op by the plan, and reports whether it could.
func (s *shared) run(f *Frame, op *ir.Operation, operands []Slot, result Slot) bool {
	if s.plan == nil || s.steps > f.m.steps+f.m.fuel {
		return false
	}
	for i, slot := range operands {
		array, ok := f.slots[slot].ref.(*Array)
		if !ok || !slices.Equal(array.Shape, s.shapes[i]) {
			return false
		}
		s.operands[i].elements = array.Elements
	}
	computed, inexact, ok := s.plan.Run()
	for _, data := range s.operands {
		data.elements = nil
	}
	if !ok {
		return false
	}
	if inexact {
		f.Unsettle()
	}
	f.Spend(s.steps)
	f.slots[result] = reader.Read(computed, op.Result(0).Type())
	return true
}
