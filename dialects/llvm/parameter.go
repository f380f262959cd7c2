package llvm

// This file checks the attributes of a function's arguments and result.

import (
	"fmt"

	"github.com/opgen/opgen/ir"
)

// parameterRule says what one attribute, such as llvm.noalias, may be and be put on.
type parameterRule struct {
	value        valueKind
	on           typeKind
	argumentOnly bool
}

// valueKind and typeKind are spelt as messages need them. The zero values allow anything.
type (
	valueKind string
	typeKind  string
)

const (
	unitValue    valueKind = "no value"
	integerValue valueKind = "an integer"
	typeValue    valueKind = "a type"

	onPointer typeKind = "a pointer"
	onInteger typeKind = "an integer"
)

var parameterRules = map[string]parameterRule{
	"llvm.align":                   {integerValue, onPointer, false},
	"llvm.alignstack":              {integerValue, "", true},
	"llvm.allocalign":              {"", "", true},
	"llvm.allocptr":                {"", "", true},
	"llvm.byref":                   {typeValue, onPointer, true},
	"llvm.byval":                   {typeValue, onPointer, true},
	"llvm.dereferenceable":         {integerValue, onPointer, false},
	"llvm.dereferenceable_or_null": {integerValue, onPointer, false},
	"llvm.elementtype":             {typeValue, onPointer, false},
	"llvm.inalloca":                {typeValue, onPointer, true},
	"llvm.inreg":                   {unitValue, "", false},
	"llvm.nest":                    {unitValue, onPointer, true},
	"llvm.noalias":                 {unitValue, onPointer, false},
	"llvm.nocapture":               {unitValue, onPointer, true},
	"llvm.nofree":                  {unitValue, onPointer, true},
	"llvm.nonnull":                 {unitValue, onPointer, false},
	"llvm.noundef":                 {unitValue, "", false},
	"llvm.preallocated":            {typeValue, onPointer, true},
	"llvm.readnone":                {unitValue, onPointer, true},
	"llvm.readonly":                {unitValue, onPointer, true},
	"llvm.returned":                {unitValue, "", true},
	"llvm.signext":                 {unitValue, onInteger, false},
	"llvm.sret":                    {typeValue, onPointer, true},
	"llvm.writeonly":               {unitValue, onPointer, true},
	"llvm.zeroext":                 {unitValue, onInteger, false},
}

func (k valueKind) allows(a ir.Attribute) bool {
	return k == "" || k == unitValue && isA[*ir.UnitAttr](a) || k == integerValue && isA[*ir.IntegerAttr](a) || k == typeValue && isA[*ir.TypeAttr](a)
}

// allows lets foreign types pass, since they may yet be converted to the right kind.
func (k typeKind) allows(t ir.Type) bool {
	return k == "" || k == onPointer && isA[*PointerType](t) || k == onInteger && isA[*ir.IntegerType](t) || !isCompatible(t)
}

// verifyFuncOp checks the types and the attributes of the arguments and the result.
func verifyFuncOp(op FuncOp) error {
	t := op.FunctionType()
	if !isCompatible(t) {
		return fmt.Errorf("has the type %v, a part of which is not an LLVM type", t)
	}
	inputs := t.Inputs()
	for i, dict := range op.ArgAttrs() {
		if err := verifyParameter(dict, inputs[i], false); err != nil {
			return fmt.Errorf("has on argument #%d %w", i, err)
		}
	}
	for _, dict := range op.ResAttrs() {
		if err := verifyParameter(dict, t.Result(), true); err != nil {
			return fmt.Errorf("has on its result %w", err)
		}
	}
	return nil
}

func verifyParameter(dict *ir.DictAttr, t ir.Type, isResult bool) error {
	for _, attr := range dict.Entries() {
		switch rule := parameterRules[attr.Name]; {
		case isResult && rule.argumentOnly:
			return fmt.Errorf("'%s', which is only for arguments", attr.Name)
		case !rule.value.allows(attr.Value):
			return fmt.Errorf("'%s', which needs %s", attr.Name, rule.value)
		case !rule.on.allows(t):
			return fmt.Errorf("'%s', which goes only on %s, not on %v", attr.Name, rule.on, t)
		}
	}
	return nil
}
