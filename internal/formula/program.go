package formula

// This file answers the runtime's questions about one kind of op, type or attribute.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// The limits on one run. A step is one item of a list or an array, made or looked at.
const (
	MaxSteps = 1 << 22
	// MaxElements is the size of the largest constant that folding makes.
	MaxElements = 1 << 16
)

// Program is Formulas that are ready to run. It is a table.Evaluator.
type Program struct {
	*table.Formulas
	host                             table.Host
	lets, requires, types, computing []code
	shown                            [][]code
	attrsRead                        []int
	scalar                           func(ir.Type) *scalar
	frames                           sync.Pool
}

// Prepare compiles some formulas.
func Prepare(host table.Host, t *table.Formulas) *Program {
	p := &Program{Formulas: t, host: host, scalar: sharedScalars()}
	c := &compiler{p, make([]code, t.Variables)}
	for i, src := range t.Lets {
		c.lets[i] = c.formula(src)
		p.lets = append(p.lets, c.variable(i))
	}
	for _, r := range t.Requires {
		var shown []code
		for i := 1; i < len(r.Shown); i += 2 {
			shown = append(shown, c.formula(r.Shown[i]))
		}
		p.requires, p.shown = append(p.requires, condition(c.formula(r.Formula))), append(p.shown, shown)
	}
	for _, rule := range t.Types {
		p.types = append(p.types, c.formula(rule.Formula))
	}
	for _, src := range t.Compute {
		p.computing = append(p.computing, c.formula(src))
	}
	p.frames.New = func() any {
		return &frame{Program: p, variables: make([]Value, t.Variables), ready: make([]bool, t.Variables), varying: make([]bool, t.Variables)}
	}
	return p
}

// begin returns a frame, which end takes back. constants may be nil.
func (p *Program) begin(fields table.Fields, constants []ir.Attribute) *frame {
	f := p.frames.Get().(*frame)
	f.fields, f.steps = fields, MaxSteps
	if constants != nil {
		f.operands = make([]Value, len(constants))
		for i, t := range fields.Types(table.Ref{Part: table.Operand, Index: table.All}) {
			f.operands[i] = p.dataOf(constants[i], t)
		}
	}
	return f
}

func (f *frame) end() {
	clear(f.variables)
	clear(f.ready)
	clear(f.varying[:len(f.lets)])
	f.tracer, f.forced, f.plan, f.planned, f.attempts, f.lookedOutside = nil, f.forced[:0], nil, nil, 0, false
	clear(f.values)
	f.values, f.awaitsRegions = f.values[:0], false
	f.fields, f.operands, f.symbols, f.verified, f.run, f.marks, f.inferring = nil, nil, nil, nil, nil, 0, false
	f.frames.Put(f)
}

// check runs the chosen conditions in order, and reports whether all are known to
// hold. One that is unknown may be what guards a later fault, so that passes.
func (f *frame) check(chosen func(*table.Condition) bool) (sure bool, err error) {
	sure = true
	for i, run := range f.requires {
		r := &f.Requires[i]
		if !chosen(r) {
			continue
		}
		switch v, failed := f.try(run); {
		case v.isFalse():
			return false, errors.New(r.Text + f.witnesses(i))
		case failed != "" && (sure || failed == tooLong):
			return false, fmt.Errorf("%s, but %s", r.Text, failed)
		case !v.isTrue():
			sure = false
		}
	}
	return sure, nil
}

// witnesses lists the values that a condition looked at.
func (f *frame) witnesses(condition int) string {
	var parts []string
	for i, run := range f.shown[condition] {
		if v, failed := f.try(run); failed == "" {
			parts = append(parts, f.Requires[condition].Shown[2*i]+" is "+v.String())
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return ", but " + strings.Join(parts, " and ")
}

// Verify checks the conditions, and then the types.
func (p *Program) Verify(fields table.Fields, symbols *ir.SymbolTables) error {
	f := p.begin(fields, nil)
	defer f.end()
	f.symbols, f.verified = symbols, fields.Operation()
	sure, err := f.check(func(r *table.Condition) bool { return r.Symbols == (symbols != nil) })
	for i := 0; i < len(p.types) && err == nil && symbols == nil; i++ {
		_, failed := f.try(func(f *frame) Value {
			err = f.verifyTypes(&p.Types[i], p.types[i](f))
			return Value{}
		})
		if failed != "" && (sure || failed == tooLong) {
			err = p.noType(p.Types[i].Target, failed)
		}
	}
	return err
}

func (p *Program) noType(target table.Ref, cause fault) error {
	return fmt.Errorf("has fields from which no type follows for '%s': %s", p.host.Op.FieldName(target), cause)
}

func (f *frame) verifyTypes(rule *table.TypeFormula, want Value) error {
	name, got := f.host.Op.FieldName(rule.Target), f.fields.Types(rule.Target)
	if want.kind == list && len(want.asList()) != len(got) {
		return fmt.Errorf("needs %d values for '%s', but has %d", len(want.asList()), name, len(got))
	}
	for i, t := range got {
		item := want
		if want.kind == list {
			item = want.asList()[i]
		}
		if item.isVague() {
			continue
		}
		switch wanted := withFreeElement(item, t); {
		case rule.Fits && !fits(wanted, t):
			return fmt.Errorf("needs a type that fits %v for '%s', but it is %v", wanted, name, t)
		case !rule.Fits && wanted != t:
			return fmt.Errorf("needs the type %v for '%s', but it is %v", wanted, name, t)
		}
	}
	return nil
}

// withFreeElement returns the type v, with the element type of other if its own is free.
func withFreeElement(v Value, other ir.Type) ir.Type {
	if v.freedom() != 0 {
		return ir.WithElementType(v.asType(), ir.ElementType(other))
	}
	return v.asType()
}

// Infer returns the types of a field.
func (p *Program) Infer(fields table.Fields, target table.Ref, isKnown func(table.Ref) bool) (types []ir.Type, err error) {
	f := p.begin(fields, nil)
	defer f.end()
	f.awaitsRegions = fields.Operation() != nil
	_, err = f.check(func(r *table.Condition) bool {
		return !r.Outside && !slices.ContainsFunc(r.Reads, func(ref table.Ref) bool { return !isKnown(ref) })
	})
	if err != nil {
		return nil, err
	}
	_, failed := f.try(func(f *frame) Value {
		v := p.types[p.ruleFor(target)](f)
		if v.kind != list {
			v = listValue([]Value{v})
		}
		if slices.ContainsFunc(v.asList(), Value.isVague) {
			fail("it depends on a size that is not known")
		}
		types = v.asTypes()
		return v
	})
	if failed != "" {
		return nil, p.noType(target, failed)
	}
	return types, nil
}

func (p *Program) ruleFor(target table.Ref) int {
	return slices.IndexFunc(p.Types, func(rule table.TypeFormula) bool { return rule.Target == target })
}

// resultShape returns the shape of value i of a result field, as far as its
// declared type and the operands' data tell it.
func (f *frame) resultShape(ref table.Ref, i int, declared ir.Type) Value {
	shape, rule := shapeOf(f, typeValue(declared)), f.ruleFor(ref)
	if rule < 0 || f.inferring {
		return shape
	}
	f.inferring = true
	defer func() { f.inferring = false }()
	inferred := f.types[rule](f)
	if inferred.kind == list {
		inferred = index(f, inferred, intValue(int64(i)))
	}
	if inferred.isVague() {
		return shape
	}
	return merge(f, listValue([]Value{shape, shapeOf(f, inferred)}))
}

// ReadsAttr reports whether some formula reads the attribute at a position.
func (p *Program) ReadsAttr(i int) bool { return slices.Contains(p.attrsRead, i) }

func isLocal(r *table.Condition) bool { return !r.Symbols }

// IsSure reports whether all conditions are known to hold, and each Fits to be right at run time.
func (p *Program) IsSure(fields table.Fields, operands []ir.Attribute) bool {
	f := p.begin(fields, operands)
	defer f.end()
	sure, _ := f.check(isLocal)
	for i := 0; i < len(p.Types) && sure; i++ {
		if p.Types[i].Fits && p.Types[i].Target.Part == table.Result {
			holds, _ := f.try(func(f *frame) Value { return f.surelyFits(p.Types[i].Target, p.types[i](f)) })
			sure = holds.isTrue()
		}
	}
	return sure
}

// surelyFits is whether the types of a field say no more of their shapes than those that are inferred.
func (f *frame) surelyFits(field table.Ref, inferred Value) Value {
	for i, t := range f.fields.Types(field) {
		item := inferred
		if inferred.kind == list {
			item = index(f, inferred, intValue(int64(i)))
		}
		if item.isVague() || !coversShapeOf(t, item.asType()) {
			return boolValue(false)
		}
	}
	return boolValue(true)
}

// coversShapeOf reports whether t allows each shape that another type, which fits it, allows.
func coversShapeOf(t, other ir.Type) bool {
	shaped, isShaped := t.(ir.ShapedType)
	inferred, isToo := other.(ir.ShapedType)
	if !isShaped || !isToo || !shaped.HasRank() || ir.WithElementType(other, shaped.Element()) == t {
		return true
	}
	if tensor, ok := t.(*ir.TensorType); ok && slices.Contains(inferred.Shape(), ir.Dynamic) {
		if _, isBounded := tensor.Encoding().(ir.TensorEncoding); isBounded {
			return false
		}
	}
	return inferred.HasRank() && hasShape(shaped, inferred.Shape())
}

// Fold sets the results that follow from some constants.
func (p *Program) Fold(fields table.Fields, operands, results []ir.Attribute) bool {
	if !slices.ContainsFunc(fields.Types(table.Ref{Part: table.Result, Index: table.All}), canFoldTo) {
		return false
	}
	computed, exact, _ := p.Compute(fields, operands)
	if exact {
		copy(results, computed)
	}
	return exact && slices.ContainsFunc(results, func(a ir.Attribute) bool { return a != nil })
}

// ErrDisagrees is wrapped by the error of a formula whose value does not have its result's type.
var ErrDisagrees = errors.New("compute disagrees with the result's type")

// Compute returns a constant or nil for each result, and whether they may be folded.
// It returns none unless the conditions are known to hold.
func (p *Program) Compute(fields table.Fields, operands []ir.Attribute) (results []ir.Attribute, exact bool, err error) {
	f := p.begin(fields, append([]ir.Attribute{}, operands...))
	defer f.end()
	values := make([]Value, len(p.computing))
	if sure, _ := f.check(isLocal); !sure {
		return nil, false, nil
	}
	for i, run := range p.computing {
		var failed fault
		values[i], failed = f.try(run)
		if failed != "" {
			return nil, false, errors.New(string(failed))
		}
	}
	_, failed := f.try(func(f *frame) Value {
		for i, v := range values {
			results = f.appendResults(results, table.Ref{Part: table.Result, Index: i}, v)
		}
		return Value{}
	})
	if failed != "" && failed != tooLong {
		return nil, false, fmt.Errorf("%w: %s", ErrDisagrees, failed)
	}
	return results, failed == "" && f.marks == 0, nil
}

func (f *frame) appendResults(results []ir.Attribute, field table.Ref, v Value) []ir.Attribute {
	types := f.fields.Types(field)
	isList := f.host.Op.Arity(field) == table.Variadic && !v.isVague()
	if isList && len(v.asList()) != len(types) {
		fail("it gives %d values for %d results", len(v.asList()), len(types))
	}
	for i, t := range types {
		item := v
		if isList {
			item = v.asList()[i]
		}
		results = append(results, f.constantOf(item, t))
	}
	return results
}

// Let returns the value of a let as a Go value: an int64, a bool, an ir.Type, or a
// list of those. What is unknown, or has a fault, is nil.
func (p *Program) Let(fields table.Fields, i int) any {
	f := p.begin(fields, nil)
	defer f.end()
	v, _ := f.try(p.lets[i])
	return v.toGo()
}

func (v Value) toGo() any {
	switch v.kind {
	case integer:
		return v.n
	case boolean:
		return v.isTrue()
	case typ, typed:
		return v.asType()
	case list:
		values := make([]any, len(v.asList()))
		for i, item := range v.asList() {
			values[i] = item.toGo()
		}
		return values
	}
	return nil
}
