package tollvm

// This file expands an op of complex by the compute of its spec, so that those formulas, with their care for
// overflow and infinities, are written once. It knows only the primitives that they use, and computes both arms of a select.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

func expandByFormula(op *ir.Operation, e emitter) bool {
	part := op.Operand(0).Type().(*ir.ComplexType).Element()
	computes := impl.TableOf(op.Def()).Formulas.Compute[0]
	needsLibrary := strings.Contains(computes, `"log1p"`) || strings.Contains(computes, `"expm1"`)
	if !e.canCompute(part) || needsLibrary && !e.hasLibrary(part) {
		return false
	}
	return e.replace(op, e.compute(op.Def(), op.Operands()...))
}

// compute returns what an op would give for some complex operands.
func (e emitter) compute(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	formulas := impl.TableOf(def).Formulas
	x := expander{emitter: e, part: operands[0].Type().(*ir.ComplexType).Element(), variables: make([]complexValue, formulas.Variables), built: map[step]*ir.Value{}}
	for _, operand := range operands {
		x.operands = append(x.operands, e.partsOf(operand))
	}
	for i, let := range formulas.Lets {
		x.variables[i] = x.expand(formula.Parse(let))
	}
	result := x.expand(formula.Parse(formulas.Compute[0]))
	if result.im == nil {
		return result.re
	}
	return e.complexOf(result)
}

// chooseAny is choose for a builtin type.
func (e emitter) chooseAny(condition, a, b *ir.Value) *ir.Value {
	return value(arith.NewSelectOp(e.b, e.loc, condition, a, b))
}

// expander holds a float or a condition as a complexValue with no imaginary part.
type expander struct {
	emitter
	part                ir.Type
	operands, variables []complexValue
	// built spares the steps that a formula repeats.
	built map[step]*ir.Value
}

type step struct {
	name string
	args [3]*ir.Value
}

func (x expander) expand(t formula.Tree) complexValue {
	if !t.IsCall() && strings.HasPrefix(t.Head(), "$") {
		return x.variables[t.Index()]
	}
	if !t.IsCall() {
		return complexValue{re: x.step(t.Head())}
	}
	switch t.Head() {
	case "inexact":
		return x.expand(t.Arg(1))
	case "let":
		x.variables[t.Arg(0).Index()] = x.expand(t.Arg(1))
		return x.expand(t.Arg(2))
	case "operand":
		return x.operands[t.Arg(0).Index()]
	case "number":
		return complexValue{re: x.step(t.Arg(0).Text())}
	case "real":
		return complexValue{re: x.expand(t.Arg(0)).re}
	case "imag":
		return complexValue{re: x.expand(t.Arg(0)).im}
	case "complex":
		return complexValue{x.expand(t.Arg(0)).re, x.expand(t.Arg(1)).re}
	case "convert":
		return x.convert(t)
	case "select":
		return x.expandSelect(t)
	}
	name, first := t.Head(), 0
	if name == "data" {
		name, first = t.Arg(0).Text(), 1
	}
	var args []*ir.Value
	for i := first; i < t.NumArgs(); i++ {
		args = append(args, x.expand(t.Arg(i)).re)
	}
	return complexValue{re: x.step(name, args...)}
}

// convert takes a number and the type of some value.
func (x expander) convert(t formula.Tree) complexValue {
	converted := x.expand(t.Arg(0))
	if like := x.expand(t.Arg(1).Arg(0)); like.im != nil {
		converted.im = x.step("0")
	}
	return converted
}

func (x expander) expandSelect(t formula.Tree) complexValue {
	if t.Arg(0).Head() == "true" {
		return x.expand(t.Arg(1))
	}
	condition, a, b := x.expand(t.Arg(0)).re, x.expand(t.Arg(1)), x.expand(t.Arg(2))
	chosen := complexValue{re: x.step("select", condition, a.re, b.re)}
	if a.im != nil {
		chosen.im = x.step("select", condition, a.im, b.im)
	}
	return chosen
}

func (x expander) step(name string, args ...*ir.Value) *ir.Value {
	key := step{name: name}
	copy(key.args[:], args)
	if x.built[key] == nil {
		x.built[key] = x.build(name, args)
	}
	return x.built[key]
}

// opsOfPrimitives has those whose result has the type of their last argument.
var opsOfPrimitives = map[string]string{
	"+": "arith.addf", "-": "arith.subf", "*": "arith.mulf", "/": "arith.divf", "unary-": "arith.negf", "maximum": "arith.maximumf", "minimum": "arith.minimumf",
	"&&": "arith.andi", "||": "arith.ori", "select": "arith.select", "abs": "math.absf", "pow": "math.powf", "copysign": "math.copysign", "sqrt": "math.sqrt",
	"exp": "math.exp", "log": "math.log", "sin": "math.sin", "cos": "math.cos", "sinh": "math.sinh", "cosh": "math.cosh", "atan2": "math.atan2",
}

var opsOfTests = map[string]string{"is_nan": "math.isnan", "is_inf": "math.isinf", "is_finite": "math.isfinite"}

var comparisons = map[string]arith.CmpFPredicate{
	"==": arith.CmpFPredicateOeq, "!=": arith.CmpFPredicateUne, "<": arith.CmpFPredicateOlt, "<=": arith.CmpFPredicateOle, ">": arith.CmpFPredicateOgt, ">=": arith.CmpFPredicateOge,
}

func (x expander) build(name string, args []*ir.Value) *ir.Value {
	number, err := strconv.ParseFloat(name, 64)
	predicate, isComparison := comparisons[name]
	switch {
	case err == nil:
		return x.float(x.part, number)
	case name == "true":
		return arith.Bool(x.b, x.loc, true)
	case name == "==" && args[1] == x.built[step{name: "true"}]: // a case of match(true, ...)
		return args[0]
	case isComparison:
		return value(arith.NewCmpFOp(x.b, x.loc, args[0], args[1], predicate))
	case name == "!":
		return value(llvm.NewXOrOp(x.b, x.loc, args[0], x.step("true")))
	case name == "signbit":
		return x.isNegative(x.bitcast(args[0], x.intType(widthOf(x.part))))
	case name == "log1p" || name == "expm1": // whose ops would be approximated
		return x.callLibrary(name, args[0])
	case opsOfTests[name] != "":
		return x.buildOp(opsOfTests[name], args, x.intType(1))
	case opsOfPrimitives[name] != "":
		return x.buildOp(opsOfPrimitives[name], args, args[len(args)-1].Type())
	}
	panic(fmt.Sprintf("tollvm: there is no expansion of the primitive '%s'", name))
}
