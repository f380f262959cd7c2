package arraysrun

// This file prints as MLIR's runtime library does.

import (
	"math"
	"strconv"
	"strings"

	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

var punctuationText = map[vector.PrintPunctuation]string{
	vector.PrintPunctuationNewline: "\n",
	vector.PrintPunctuationComma:   ", ",
	vector.PrintPunctuationOpen:    "( ",
	vector.PrintPunctuationClose:   " )",
}

func runPrint(op vector.PrintOp, f fields) {
	literal, hasLiteral := op.StringLiteral()
	if hasLiteral {
		literal, _, _ = strings.Cut(literal, "\x00")
		emit(f.Frame, []byte(literal))
		return
	}
	var text []byte
	if source := op.Source(); source != nil {
		shape := declaredShape(source)
		_, isVector := source.Type().(*ir.VectorType)
		if isVector && len(shape) == 0 {
			shape = []int64{1}
		}
		lanes := joinLanes(f.Frame, []interp.Value{f.value(source)}, source.Type())
		text = appendLanes(f.Frame, text, shape, lanes, ir.ElementType(source.Type()))
	}
	emit(f.Frame, append(text, punctuationText[op.Punctuation()]...))
}

func emit(f *interp.Frame, text []byte) {
	f.Spend(int64(len(text)))
	_, err := f.Output().Write(text)
	if err != nil {
		f.Unsupported("cannot print: %v", err)
	}
}

func appendLanes(f *interp.Frame, text []byte, shape []int64, lanes []interp.Value, t ir.Type) []byte {
	if len(shape) == 0 {
		return appendNumber(f, text, lanes[0], t)
	}
	text = append(text, "( "...)
	size := len(lanes) / int(shape[0])
	for i := range int(shape[0]) {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = appendLanes(f, text, shape[1:], lanes[i*size:][:size], t)
	}
	return append(text, " )"...)
}

// appendNumber gives an integer a sign, unless it is unsigned, an index or one bit.
func appendNumber(f *interp.Frame, text []byte, v interp.Value, t ir.Type) []byte {
	if v.IsPoison() {
		f.Fail("is undefined, since it prints poison")
	}
	switch t := t.(type) {
	case *ir.FloatType:
		return appendFloat(text, num.FloatFromBits(t.Format(), v.Bits(t)))
	case *ir.IntegerType:
		return v.Bits(t).Big(t.Signedness() != ir.Unsigned && t.Width() > 1).Append(text, 10)
	case *ir.IndexType:
		return strconv.AppendUint(text, v.Word(), 10)
	}
	f.Unsupported("cannot print a value of type %v", t)
	return nil
}

// appendFloat is %g of C's printf.
func appendFloat(text []byte, x num.Float) []byte {
	if x.Signbit() {
		text = append(text, '-')
	}
	size := math.Abs(x.Float64())
	switch {
	case x.IsNaN():
		return append(text, "nan"...)
	case math.IsInf(size, 0):
		return append(text, "inf"...)
	}
	return strconv.AppendFloat(text, size, 'g', 6, 64)
}
