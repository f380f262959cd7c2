package impl

// This file joins an op, type or attribute to the evaluator of its formulas, which
// package shapes supplies.

import (
	"fmt"
	"slices"
	"sync"

	"github.com/opgen/opgen/ir/rewrite"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// WithEvaluator gives a new dialect the means to prepare its formulas, and returns it.
func WithEvaluator(d *ir.Dialect, prepare func(table.Host, *table.Formulas) table.Evaluator) *ir.Dialect {
	generated(d).evaluator = prepare
	return d
}

// FormulasOf returns the evaluator of an op's formulas, or nil, and the fields to give it.
func FormulasOf(op *ir.Operation) (table.Evaluator, table.Fields) {
	return kindOf(op).formulas, opFields{op}
}

func (d *dialect) prepareFormulas(c *ir.Context, t *Op, formulas *table.Formulas) table.Evaluator {
	if d.evaluator == nil {
		refuse(t.Name, "an evaluator of formulas")
	}
	return d.evaluator(table.Host{
		Context: c, Op: t, Param: paramNamed,
		Test: func(test *Constraint) func(ir.Entity) bool { return compile(c, test) },
		Make: func(name string, isType bool, param func(int, *Attr) ir.Attribute) ir.Parametric {
			k := parametricNamed(c, name, isType)
			if k == nil {
				return nil
			}
			params := make([]ir.Attribute, len(k.Params))
			for i := range params {
				params[i] = param(i, &k.Params[i])
			}
			return k.instantiate(c, params)
		},
	}, formulas)
}

func paramNamed(e ir.Parametric, name string) (ir.Attribute, bool) {
	k := parametricOf(e)
	if k == nil {
		return nil, false
	}
	i := slices.IndexFunc(k.Params, func(a Attr) bool { return a.Name == name })
	if i < 0 {
		return nil, false
	}
	return Param(e, i), true
}

// opFields, parsedFields and paramFields are the kinds of table.Fields.
type (
	opFields     struct{ op *ir.Operation }
	parsedFields struct{ *parseState }
	paramFields  struct{ e ir.Parametric }
)

func (f opFields) Types(r Ref) []ir.Type          { return typeSource{op: f.op}.appendTypes(nil, r) }
func (f opFields) Attr(i int) ir.Attribute        { return Slot(f.op, i) }
func (f opFields) Regions(field int) []*ir.Region { return Regions(f.op, field) }
func (f opFields) Operation() *ir.Operation       { return f.op }

func (f parsedFields) Types(r Ref) []ir.Type          { return f.appendTypes(nil, r) }
func (f parsedFields) Attr(i int) ir.Attribute        { return f.attr(i) }
func (f parsedFields) Regions(field int) []*ir.Region { return *f.regions.at(field) }
func (parsedFields) Operation() *ir.Operation         { return nil }

func (paramFields) Types(Ref) []ir.Type       { return nil }
func (f paramFields) Attr(i int) ir.Attribute { return Param(f.e, i) }
func (paramFields) Regions(int) []*ir.Region  { return nil }
func (paramFields) Operation() *ir.Operation  { return nil }

func (k *opKind) defineFormulas() {
	if k.Formulas == nil {
		return
	}
	k.formulas = k.dialect.prepareFormulas(k.ctx, k.Op, k.Formulas)
	for i, a := range k.Attrs {
		if k.formulas.ReadsAttr(i) || k.isSizes(a.Name) {
			k.keySlots = append(k.keySlots, i)
		}
	}
	k.memorable = len(k.Regions) == 0 && !slices.ContainsFunc(k.Formulas.Requires, func(r table.Condition) bool { return r.Outside && !r.Symbols })
	if len(k.Formulas.Compute) > 0 {
		byLanes := k.def.Fold
		k.def.Fold = func(op *ir.Operation, operands, results []ir.Attribute) bool {
			return byLanes != nil && byLanes(op, operands, results) || k.formulas.Fold(opFields{op}, operands, results)
		}
	} else if byLanes := k.def.Fold; byLanes != nil && len(k.Formulas.Requires) > 0 {
		k.def.Fold = func(op *ir.Operation, operands, results []ir.Attribute) bool {
			return byLanes(op, operands, results) && k.formulas.IsSure(opFields{op}, operands)
		}
	}
	if others := k.def.Speculatable; len(k.Formulas.Requires)+len(k.Formulas.Types) > 0 {
		k.def.Speculatable = func(op *ir.Operation) bool {
			return (others == nil || others(op)) && k.formulas.IsSure(opFields{op}, rewrite.ConstantOperands(op))
		}
	}
}

// computed returns the types that a formula gives a field, or why there are none.
func (s typeSource) computed(target Ref) ([]ir.Type, error) {
	if s.parsed == nil {
		k := kindOf(s.op)
		return k.formulas.Infer(opFields{s.op}, target, func(r Ref) bool { return r.Part == table.Operand })
	}
	k, fields := s.parsed.k, parsedFields{s.parsed}
	for i := range k.Attrs {
		if !k.isSizes(k.Attrs[i].Name) {
			if err := k.attrs.verify(i, s.parsed.attr(i), "attribute"); err != nil {
				return nil, err
			}
		}
	}
	for field, f := range k.Operands {
		for _, t := range fields.Types(Ref{Part: table.Operand, Index: field}) {
			if !k.operands.allows[field](t) {
				return nil, fmt.Errorf("needs %s for '%s', but its type is %v", f.Constraint.Text, f.Name, t)
			}
		}
	}
	return k.formulas.Infer(fields, target, func(r Ref) bool {
		return r.Part == table.Operand && len(fields.Types(r)) == len(*s.parsed.operands.at(r.Index))
	})
}

// formulaKey is all that the formulas of a memorable op can read while it is verified.
type formulaKey struct {
	operands, results int
	types             [10]ir.Type
	slots             [8]ir.Attribute
}

// validKeys remembers the keys that have passed, up to a bound.
type validKeys struct {
	sync.RWMutex
	keys map[formulaKey]bool
}

func (k *opKind) verifyFormulas(op *ir.Operation) error {
	const mostKeys = 1 << 12
	key := formulaKey{operands: op.NumOperands(), results: op.NumResults()}
	if !k.memorable || key.operands+key.results > len(key.types) || len(k.keySlots) > len(key.slots) {
		return k.formulas.Verify(opFields{op}, nil)
	}
	for i := range key.operands {
		key.types[i] = op.Operand(i).Type()
	}
	for i := range key.results {
		key.types[key.operands+i] = op.Result(i).Type()
	}
	for i, slot := range k.keySlots {
		key.slots[i] = op.Slot(slot)
	}
	k.passed.RLock()
	known := k.passed.keys[key]
	k.passed.RUnlock()
	if known {
		return nil
	}
	if err := k.formulas.Verify(opFields{op}, nil); err != nil {
		return err
	}
	k.passed.Lock()
	defer k.passed.Unlock()
	if k.passed.keys == nil || len(k.passed.keys) == mostKeys {
		k.passed.keys = map[formulaKey]bool{}
	}
	k.passed.keys[key] = true
	return nil
}
