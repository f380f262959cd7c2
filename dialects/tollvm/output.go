package tollvm

// This file expands the ops that write text. They call the C library, so that a program needs no runtime of MLIR's.

import (
	"strings"

	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
)

func (c *converter) outputExpansions() []rewrite.Pattern {
	return []rewrite.Pattern{on(c, expandAssert), on(c, expandPrint)}
}

func (e emitter) text(s string) *ir.Value { return String(e.b, e.loc, s) }

func expandAssert(op cf.AssertOp, e emitter) bool {
	failed := value(llvm.NewXOrOp(e.b, e.loc, op.Arg(), e.integer(e.intType(1), 1)))
	scf.If(e.b, e.loc, failed, func(b *ir.Builder) []*ir.Value {
		e := e.in(b)
		e.call("puts", e.intType(32), e.text(op.Msg()))
		e.call("fflush", e.intType(32), value(llvm.NewZeroOp(b, e.loc, e.pointerType()))) // which abort does not
		e.call("abort", nil)
		return nil
	}, nil)
	return e.replace(op)
}

var punctuation = map[vector.PrintPunctuation]string{
	vector.PrintPunctuationNewline: "\n", vector.PrintPunctuationComma: ", ", vector.PrintPunctuationOpen: "( ", vector.PrintPunctuationClose: " )",
}

func (e emitter) printf(format *ir.Value, args ...*ir.Value) {
	t := functionType(e.b.Context(), e.intType(32), []ir.Type{e.pointerType()}).WithVariadic(true)
	Call(e.b, e.loc, "printf", t, append([]*ir.Value{format}, args...)...)
}

func expandPrint(op vector.PrintOp, e emitter) bool {
	source, end := op.Source(), punctuation[op.Punctuation()]
	if literal, ok := op.StringLiteral(); ok {
		source, end = nil, strings.ReplaceAll(literal, "%", "%%")
	}
	if source == nil {
		e.printf(e.text(end))
		return e.replace(op)
	}
	t := ir.ElementType(source.Type())
	if widthOf(t) == 0 || widthOf(t) > 64 || isFloat(t) != e.canCompute(t) {
		return false
	}
	verb, widen := e.printable(t)
	source = e.asLLVM(source)
	if !isVector(source.Type()) {
		e.printf(e.text(verb+end), widen(e, source))
		return e.replace(op)
	}
	e.repeat(e.laneCount(source), nil, func(e emitter, i *ir.Value, _ []*ir.Value) []*ir.Value {
		isFirst := e.compare(i, llvm.ICmpPredicateEq, e.i64(0))
		e.printf(e.choose(isFirst, e.text("( "+verb), e.text(", "+verb)), widen(e, e.lane(source, i)))
		return nil
	})
	e.printf(e.text(" )" + end))
	return e.replace(op)
}

// printable returns how printf takes a number. An integer has a sign, unless it is unsigned, an index or one bit.
func (e emitter) printable(t ir.Type) (verb string, widen func(emitter, *ir.Value) *ir.Value) {
	if isFloat(t) {
		return "%g", func(e emitter, x *ir.Value) *ir.Value { return e.resizeFloat(x, t.Context().Float(num.F64)) }
	}
	signed := !isUnsigned(t) && widthOf(t) > 1 && t != ir.Type(t.Context().Index())
	verb = "%llu"
	if signed {
		verb = "%lld"
	}
	return verb, func(e emitter, n *ir.Value) *ir.Value { return e.resize(n, 64, signed) }
}
