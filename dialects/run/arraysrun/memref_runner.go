package arraysrun

// This file supplies the functions of MLIR's runner utilities that print and compare.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// runnerTypes has the type that each ending of a function's name stands for.
var runnerTypes = map[string]string{
	"I8": "i8", "I16": "i16", "I32": "i32", "I64": "i64", "U64": "ui64", "Ind": "index",
	"F16": "f16", "BF16": "bf16", "F32": "f32", "F64": "f64", "C32": "complex<f32>", "C64": "complex<f64>",
}

// runnerFunction is the body of a utility for elements of the type t.
type runnerFunction func(f *interp.Frame, args []interp.Value, t ir.Type) []interp.Value

func runnerFunctions() map[string]interp.External {
	functions := map[string]interp.External{}
	define := func(prefix, endings string, arity int, body runnerFunction) {
		for _, ending := range strings.Fields(endings) {
			functions[prefix+ending] = typedExternal(prefix+ending, runnerTypes[ending], arity, body)
		}
	}
	const all = "I8 I16 I32 I64 Ind F16 BF16 F32 F64 C32 C64"
	define("print", "I64 U64 F16 BF16 F32 F64", 1, printScalar)
	define("printMemref", all, 1, memrefPrinter("Unranked Memref", true))
	define("printMemrefShape", all, 1, memrefPrinter("Unranked Memref", false))
	for rank := range 5 {
		define(fmt.Sprintf("printMemref%dd", rank), all, 1, memrefPrinter("Memref", true))
	}
	define("verifyMemRef", "I8 I16 I32 I64 Ind F32 F64", 2, countDifferences)
	for name, mark := range map[string]vector.PrintPunctuation{
		"printNewline": vector.PrintPunctuationNewline, "printComma": vector.PrintPunctuationComma,
		"printOpen": vector.PrintPunctuationOpen, "printClose": vector.PrintPunctuationClose,
	} {
		functions[name] = func(f *interp.Frame, _ *ir.Operation, _ []interp.Value) []interp.Value {
			emit(f, []byte(punctuationText[mark]))
			return nil
		}
	}
	return functions
}

// typedExternal refuses a call that passes anything but numbers, or memrefs of them, of the width that the name says.
func typedExternal(name, typeName string, arity int, body runnerFunction) interp.External {
	return func(f *interp.Frame, site *ir.Operation, args []interp.Value) []interp.Value {
		t, _ := text.ParseType(site.Context(), typeName)
		want, _ := ir.BitWidth(t)
		suits := len(args) == arity
		for _, operand := range site.Operands()[max(site.NumOperands()-arity, 0):] {
			element := ir.ElementType(operand.Type())
			have, _ := ir.BitWidth(element)
			_, isMemory := operand.Type().(*ir.MemRefType)
			wantsMemory := strings.Contains(strings.ToLower(name), "memref")
			suits = suits && (element == t || want > 0 && have == want) && (wantsMemory && isMemory || !wantsMemory && element == operand.Type())
		}
		if !suits {
			f.Unsupported("calls '%s' with arguments that it does not take", name)
		}
		return body(f, args, t)
	}
}

func printScalar(f *interp.Frame, args []interp.Value, t ir.Type) []interp.Value {
	emit(f, appendNumber(f, nil, args[0], t))
	return nil
}

func memrefPrinter(title string, withData bool) runnerFunction {
	list := func(numbers []int64) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ") }
	return func(f *interp.Frame, args []interp.Value, t ir.Type) []interp.Value {
		view := f.View(args[0])
		line := fmt.Appendf(nil, "%s base@ = %#x rank = %d offset = %d sizes = %s strides = %s",
			title, addressOf(f, view), len(view.Shape), view.Offset, list(view.Shape), list(view.Strides))
		if withData {
			line = append(line, " data = \n"...)
			shape := view.Shape
			if len(shape) == 0 {
				shape = []int64{1}
			}
			line = appendRows(f, line, view, shape, placesOf(f, view), t, 1)
		}
		emit(f, append(line, '\n'))
		return nil
	}
}

// appendRows writes the elements at some places, which have a shape and are inside depth brackets.
func appendRows(f *interp.Frame, line []byte, view *interp.View, shape, places []int64, t ir.Type, depth int) []byte {
	if len(shape) == 0 {
		return appendStreamed(f, line, f.Load(view, places[0]), t)
	}
	line = append(line, '[')
	for i := 0; i < int(shape[0]) && len(places) > 0; i++ {
		if i > 0 {
			line = append(line, ", "...)
			if len(shape) > 1 {
				line = append(line, '\n')
			}
			line = append(line, strings.Repeat(" ", depth)...)
		}
		size := len(places) / int(shape[0])
		line = appendRows(f, line, view, shape[1:], places[i*size:][:size], t, depth+1)
	}
	return append(line, ']')
}

// appendStreamed writes an element as a C++ stream does, to which an i8 is a character.
func appendStreamed(f *interp.Frame, line []byte, v interp.Value, t ir.Type) []byte {
	if c, ok := t.(*ir.ComplexType); ok {
		parts := f.Elements(v, t).Elements
		line = appendNumber(f, append(line, '('), parts[0], c.Element())
		return append(appendNumber(f, append(line, ','), parts[1], c.Element()), ')')
	}
	if ir.IsI(t, 8) && !v.IsPoison() {
		return append(line, byte(v.Word()))
	}
	return appendNumber(f, line, v, t)
}

// countDifferences gives -1 for memrefs that are not laid out alike.
func countDifferences(f *interp.Frame, args []interp.Value, t ir.Type) []interp.Value {
	actual, expected := f.View(args[0]), f.View(args[1])
	if actual.Offset != expected.Offset || !slices.Equal(actual.Shape, expected.Shape) || !slices.Equal(actual.Strides, expected.Strides) {
		return []interp.Value{interp.Word(math.MaxUint64)}
	}
	count := uint64(0)
	for _, place := range placesOf(f, actual) {
		a, b := f.Load(actual, place), f.Load(expected, place)
		if a.IsPoison() || b.IsPoison() {
			f.Fail("is undefined, since it compares poison")
		}
		if !isClose(a.Bits(t), b.Bits(t), t) {
			count++
		}
	}
	return []interp.Value{interp.Word(count)}
}

func isClose(actual, expected num.Int, t ir.Type) bool {
	float, ok := t.(*ir.FloatType)
	if !ok {
		return actual.Equal(expected)
	}
	tolerance := 1e-12
	if float.Format() == num.F32 {
		tolerance = 1e-6
	}
	a, b := num.FloatFromBits(float.Format(), actual).Float64(), num.FloatFromBits(float.Format(), expected).Float64()
	return !math.IsInf(b, 0) && math.Abs(a-b) <= tolerance*math.Abs(b)
}
