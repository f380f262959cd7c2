package llvm

// This file checks that constants fit their types, and gives their values to folders.

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/opgen/opgen/ir"
)

func verifyConstantOp(op ConstantOp) error {
	value, t := op.Value(), op.ResultType()
	if s, ok := value.(*ir.StringAttr); ok {
		return verifyStringType(s, t)
	}
	switch t := t.(type) {
	case *StructType:
		return verifyStructConstant(value, t)
	case *TargetExtType:
		return fmt.Errorf("cannot be of the target's type %v", t)
	}
	switch value := value.(type) {
	case *ir.IntegerAttr:
		return verifyNumberType(value.Type(), t)
	case *ir.FloatAttr:
		return verifyNumberType(value.Type(), t)
	case ir.ElementsAttr:
		return verifyElementsConstant(value, t)
	case *ir.ArrayAttr:
		if array, ok := t.(*ArrayType); ok {
			return verifyListConstant(value, array, map[listOfType]bool{})
		}
		return fmt.Errorf("holds a list, so its type must be a struct or an array, not %v", t)
	}
	return fmt.Errorf("needs a number, a string, elements or a list as its value, not %v", value)
}

func stringType(s *ir.StringAttr) *ArrayType {
	return NewArrayType(s.Context(), s.Context().I(8), uint64(len(s.Value())))
}

func verifyStringType(s *ir.StringAttr, t ir.Type) error {
	if want := stringType(s); t != want {
		return fmt.Errorf("holds a string of %d bytes, so its type must be %v, not %v", want.Length(), want, t)
	}
	return nil
}

// verifyNumberType checks that t can hold a number that is written with another type.
func verifyNumberType(written, t ir.Type) error {
	float, isFloat := written.(*ir.FloatType)
	if !isFloat {
		if !isA[*ir.IntegerType](t) {
			return fmt.Errorf("holds an integer, which cannot be of type %v", t)
		}
		return nil
	}
	// An integer stands for the bits of a float that LLVM has no type for.
	width, _ := ir.BitWidth(float)
	if integer, ok := t.(*ir.IntegerType); ok && integer.Width() != width || (isA[*ir.FloatType](t) || isA[*PPCFP128Type](t)) && t != written {
		return fmt.Errorf("has the type %v, which cannot hold a number of type %v", t, written)
	}
	return nil
}

func verifyStructConstant(value ir.Attribute, t *StructType) error {
	list, ok := value.(*ir.ArrayAttr)
	fields := t.Fields()
	if !ok || len(list.Elements()) != len(fields) {
		return fmt.Errorf("needs a list of length %d for the members of %v", len(fields), t)
	}
	for i, member := range list.Elements() {
		if !isA[*ir.IntegerAttr](member) && !isA[*ir.FloatAttr](member) || ir.TypeOf(member) != fields[i] || hasSign(fields[i]) {
			return fmt.Errorf("needs a signless integer or a float that matches %v for member #%d, but has %v", fields[i], i, member)
		}
	}
	return nil
}

func hasSign(t ir.Type) bool {
	integer, ok := t.(*ir.IntegerType)
	return ok && integer.Signedness() != ir.Signless
}

// flatten returns the innermost element type of nested arrays and vectors, and how many of it there are.
func flatten(t ir.Type) (element ir.Type, count *big.Int, scalable bool) {
	count = big.NewInt(1)
	for array, ok := t.(*ArrayType); ok; array, ok = t.(*ArrayType) {
		t = array.Element()
		count.Mul(count, new(big.Int).SetUint64(array.Length()))
	}
	if vector, ok := t.(*ir.VectorType); ok {
		for _, size := range vector.Shape() {
			count.Mul(count, big.NewInt(size))
		}
		return vector.Element(), count, vector.IsScalable()
	}
	return t, count, false
}

func verifyElementsConstant(value ir.ElementsAttr, t ir.Type) error {
	element, count, scalable := flatten(t)
	dense, isDense := value.(*ir.DenseAttr)
	given, _ := value.ShapedType().NumElements()
	switch written := ir.ElementType(value.ShapedType().Element()); {
	case scalable && (!isDense || !dense.IsSplat()):
		return errors.New("is a scalable vector, so its value must be a splat")
	case scalable:
	case element == t:
		return fmt.Errorf("holds elements, so its type must be a vector or an array, not %v", t)
	case count.Cmp(big.NewInt(given)) != 0:
		return fmt.Errorf("holds %d elements, but %v has %v", given, t, count)
	case isA[*ir.IntegerType](written) || isA[*ir.FloatType](written):
		return verifyNumberType(written, element)
	}
	return nil
}

type listOfType struct {
	list *ir.ArrayAttr
	t    *ArrayType
}

// verifyListConstant checks nested lists against nested arrays of structs.
// Lists share parts, so checked remembers those that have passed.
func verifyListConstant(list *ir.ArrayAttr, t *ArrayType, checked map[listOfType]bool) error {
	inner, nested := t.Element().(*ArrayType)
	record, isStruct := t.Element().(*StructType)
	switch {
	case checked[listOfType{list, t}]:
		return nil
	case uint64(len(list.Elements())) != t.Length():
		return fmt.Errorf("has a list of length %d for %v", len(list.Elements()), t)
	case !nested && !isStruct:
		return fmt.Errorf("has a list for %v, but lists are for arrays of structs; use dense elements", t)
	}
	checked[listOfType{list, t}] = true
	for _, element := range list.Elements() {
		switch parts, isList := element.(*ir.ArrayAttr); {
		case isA[*ZeroAttr](element) || isA[*UndefAttr](element):
		case !isList:
			return fmt.Errorf("needs a list, #llvm.zero or #llvm.undef for each %v, but has %v", t.Element(), element)
		case nested:
			if err := verifyListConstant(parts, inner, checked); err != nil {
				return err
			}
		case len(parts.Elements()) != len(record.Fields()):
			return fmt.Errorf("has a list of length %d for %v", len(parts.Elements()), record)
		}
	}
	return nil
}

// foldConstantOp gives the value as an attribute of the result's own type,
// which is what folders expect, or nothing if it has no such form.
func foldConstantOp(op ConstantOp, _ []ir.Attribute) []ir.Attribute {
	value, t := op.Value(), op.ResultType()
	if ir.TypeOf(value) == t {
		return []ir.Attribute{value}
	}
	number, isNumber := value.(*ir.IntegerAttr)
	integer, isInteger := t.(*ir.IntegerType)
	if !isNumber || !isInteger {
		return nil
	}
	written, _ := number.Type().(*ir.IntegerType)
	signed := written == nil || written.Signedness() != ir.Unsigned && written.Width() > 1
	return []ir.Attribute{ir.NewWideIntegerAttr(t, number.Value().Resize(integer.Width(), signed))}
}

// isSPIRV reports whether t is of the only family that has a zero and may be in a global.
func isSPIRV(t ir.Type) bool {
	target, ok := t.(*TargetExtType)
	return ok && strings.HasPrefix(target.Name(), "spirv.")
}

// isA reports whether a type or attribute is a T.
func isA[T ir.Entity](e ir.Entity) bool {
	_, ok := e.(T)
	return ok
}
