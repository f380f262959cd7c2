package llvmir

// This file spells types, and defines named structs as they are first met.

import (
	"fmt"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

const (
	// longestType bounds a type's text, which aliases can double at each level.
	longestType   = 1 << 24
	widestInteger = 1 << 23
	// badType stands for any type after a fault, when no text will be written.
	badType = "?"
)

var floatNames = map[num.Format]string{
	num.F16: "half", num.BF16: "bfloat", num.F32: "float", num.F64: "double", num.F80: "x86_fp80", num.F128: "fp128",
}

func (e *exporter) typ(t ir.Type) string {
	text, known := e.types[t]
	if known {
		return text
	}
	text = e.spell(t)
	if len(e.errs) > 0 {
		text = badType
	}
	e.types[t] = text
	return text
}

func (e *exporter) spell(t ir.Type) string {
	switch t := t.(type) {
	case *ir.IntegerType:
		if t.Width() > 0 && t.Width() <= widestInteger {
			return fmt.Sprint("i", t.Width())
		}
	case *ir.FloatType:
		if floatNames[t.Format()] != "" {
			return floatNames[t.Format()]
		}
	case *ir.VectorType:
		if len(t.Shape()) == 1 && t.IsScalable() {
			return fmt.Sprintf("<vscale x %d x %s>", t.Shape()[0], e.typ(t.Element()))
		}
		if len(t.Shape()) == 1 {
			return fmt.Sprintf("<%d x %s>", t.Shape()[0], e.typ(t.Element()))
		}
	case *llvm.PointerType:
		return "ptr" + addressSpace(t.AddressSpace(), 0)
	case *llvm.ArrayType:
		return fmt.Sprintf("[%d x %s]", t.Length(), e.typ(t.Element()))
	case *llvm.StructType:
		return e.spellStruct(t)
	case *llvm.FunctionType:
		return e.typ(t.Result()) + " (" + e.typeList(t.Inputs()) + ellipsis(t) + ")"
	case *llvm.TargetExtType:
		return e.spellTargetType(t)
	case *llvm.VoidType, *llvm.TokenType, *llvm.LabelType, *llvm.MetadataType, *llvm.PPCFP128Type, *llvm.X86AMXType:
		return ir.DefOf(t.(ir.Parametric)).Mnemonic
	}
	e.fail("uses the type %v, which LLVM IR does not have", t)
	return badType
}

// addressSpace is empty for the space that LLVM assumes.
func addressSpace(space, assumed uint32) string {
	if space == assumed {
		return ""
	}
	return fmt.Sprintf(" addrspace(%d)", space)
}

// ellipsis returns what ends the parameters of a variadic function.
func ellipsis(t *llvm.FunctionType) string {
	switch {
	case !t.Variadic():
		return ""
	case len(t.Inputs()) == 0:
		return "..."
	}
	return ", ..."
}

func (e *exporter) typeList(types []ir.Type) string {
	parts := make([]string, len(types))
	length := 0
	for i, t := range types {
		parts[i] = e.typ(t)
		length += len(parts[i])
		if length > longestType {
			e.fail("uses a type whose text is longer than %d bytes; give its structs names", longestType)
			return badType
		}
	}
	return strings.Join(parts, ", ")
}

func (e *exporter) spellStruct(t *llvm.StructType) string {
	name, identified := t.Name()
	if !identified {
		return e.structBody(t)
	}
	text := "%" + identifier(name)
	if !isName(name) {
		text = fmt.Sprint("%", e.unnamedTypes)
		e.unnamedTypes++
	}
	e.types[t] = text // the fields may mention it
	body := e.structBody(t)
	e.header = fmt.Appendf(e.header, "%s = type %s\n", text, body)
	return text
}

func (e *exporter) structBody(t *llvm.StructType) string {
	if t.IsOpaque() {
		return "opaque"
	}
	opening, closing := brackets(t)
	return opening + e.typeList(t.Fields()) + closing
}

// brackets returns what goes around the parts of a struct, an array or a vector.
func brackets(t ir.Type) (opening, closing string) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return "[", "]"
	case *llvm.StructType:
		if t.IsPacked() {
			return "<{ ", " }>"
		}
		return "{ ", " }"
	}
	return "<", ">"
}

func (e *exporter) spellTargetType(t *llvm.TargetExtType) string {
	text := "target(" + quoted(t.Name())
	if len(t.TypeParams()) > 0 {
		text += ", " + e.typeList(t.TypeParams())
	}
	for _, n := range t.IntParams() {
		text += fmt.Sprint(", ", n)
	}
	return text + ")"
}

// is reports whether a type or attribute is a T.
func is[T ir.Entity](entity ir.Entity) bool {
	_, ok := entity.(T)
	return ok
}

// takesFastmath reports whether an instruction with a result of type t may have fast-math flags.
func takesFastmath(t ir.Type) bool {
	if record, ok := t.(*llvm.StructType); ok {
		fields := record.Fields()
		if record.IsIdentified() || len(fields) == 0 {
			return false
		}
		for _, field := range fields {
			if field != fields[0] {
				return false
			}
		}
		return isFloats(fields[0])
	}
	for is[*llvm.ArrayType](t) {
		t = t.(*llvm.ArrayType).Element()
	}
	return isFloats(t)
}

func isFloats(t ir.Type) bool {
	element := ir.ElementType(t)
	return is[*ir.FloatType](element) || is[*llvm.PPCFP128Type](element)
}
