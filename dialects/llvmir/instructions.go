package llvmir

// This file has the forms of instructions, apart from calls.

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// start writes the mnemonic and the flags.
func (e *exporter) start(op *ir.Operation, k *kind) {
	e.text(k.mnemonic)
	e.writeSlots(op, k.flags)
}

func (e *exporter) operands(op *ir.Operation) {
	for i := range op.NumOperands() {
		e.textIf(i > 0, ",")
		e.text(" ")
		e.typed(op.Operand(i))
	}
}

// keyword drops the underscore that keeps a case such as _and apart from a keyword of C++.
func keyword(enum fmt.Stringer) string { return strings.TrimPrefix(enum.String(), "_") }

func (e *exporter) writePlain(op *ir.Operation, k *kind) {
	e.start(op, k)
	e.operands(op)
}

func (e *exporter) writeBinary(op *ir.Operation, k *kind) {
	e.start(op, k)
	switch k.mnemonic {
	case "icmp":
		e.text(" ", llvm.ICmpPredicate(number(own(op, "predicate"))).String())
	case "fcmp":
		e.text(" ", keyword(llvm.FCmpPredicate(number(own(op, "predicate")))))
	}
	e.text(" ")
	e.typed(op.Operand(0))
	e.text(", ")
	e.value(op.Operand(1))
}

func (e *exporter) writeCast(op *ir.Operation, k *kind) {
	e.checkCast(op, k)
	// The dialect allows a cast that changes nothing, and LLVM only a bitcast.
	if op.Operand(0).Type() == op.Result(0).Type() {
		e.text("bitcast")
	} else {
		e.start(op, k)
	}
	e.operands(op)
	e.text(" to ", e.typ(op.Result(0).Type()))
}

// checkCast asks what LLVM does of a cast and the dialect does not.
func (e *exporter) checkCast(op *ir.Operation, k *kind) {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	fromWidth, fromKnown := ir.BitWidth(ir.ElementType(from))
	toWidth, toKnown := ir.BitWidth(ir.ElementType(to))
	sized := fromKnown && toKnown
	switch {
	case from == to:
	case k.mnemonic == "bitcast":
		if sized && uint64(fromWidth)*scalarCount(from) != uint64(toWidth)*scalarCount(to) {
			e.fail("casts %v to %v, but LLVM IR needs the same number of bits", from, to)
		}
	case ir.WithElementType(from, ir.ElementType(to)) != to:
		e.fail("casts %v to %v, but LLVM IR needs the same shape", from, to)
	case sized && strings.HasSuffix(k.mnemonic, "trunc") && toWidth >= fromWidth:
		e.fail("casts %v to %v, but LLVM IR needs a narrower type", from, to)
	case sized && k.mnemonic == "fpext" && toWidth <= fromWidth:
		e.fail("casts %v to %v, but LLVM IR needs a wider type", from, to)
	}
}

func (e *exporter) writeMember(op *ir.Operation, k *kind) {
	indices := position(op)
	if len(indices) == 0 {
		e.fail("has an empty position, which LLVM IR does not allow")
	}
	e.writePlain(op, k)
	for _, i := range indices {
		e.text(", ")
		e.int(i)
	}
}

func (e *exporter) writeShuffle(op *ir.Operation, k *kind) {
	e.writePlain(op, k)
	e.text(", ", e.shuffleMask(op))
}

func (e *exporter) shuffleMask(op *ir.Operation) string {
	lanes := own(op, "mask").(*ir.DenseArrayAttr).Int64s()
	t := ir.WithElementType(op.Result(0).Type(), op.Context().I(32)).(*ir.VectorType)
	if t.IsScalable() && lanes[0] < 0 {
		return e.typ(t) + " " + poisonText
	}
	if t.IsScalable() {
		return e.typ(t) + " " + zeroText
	}
	available := 2 * int64(scalarCount(op.Operand(0).Type()))
	parts := make([]string, len(lanes))
	for i, lane := range lanes {
		parts[i] = fmt.Sprint("i32 ", lane)
		if lane < 0 || lane >= available {
			parts[i] = "i32 " + poisonText
		}
	}
	return e.typ(t) + " <" + strings.Join(parts, ", ") + ">"
}

func (e *exporter) writeVaArg(op *ir.Operation, k *kind) {
	e.writePlain(op, k)
	e.text(", ", e.typ(op.Result(0).Type()))
}

func elementType(op *ir.Operation) ir.Type { return own(op, "elem_type").(*ir.TypeAttr).Value() }

func (e *exporter) writeAlloca(op *ir.Operation, k *kind) {
	e.start(op, k)
	e.text(" ", e.typ(elementType(op)), ",")
	e.operands(op)
	e.writeAlignment(op, ", align ")
	space := op.Result(0).Type().(*llvm.PointerType).AddressSpace()
	e.textIf(space != 0, ",")
	e.text(addressSpace(space, 0))
}

// writeAlignment leaves an absent or zero alignment to the data layout.
func (e *exporter) writeAlignment(op *ir.Operation, prefix string) {
	const largest = 1 << 32
	a := own(op, "alignment")
	if a == nil || number(a) == 0 {
		return
	}
	if bits.OnesCount64(uint64(number(a))) != 1 || uint64(number(a)) > largest {
		e.fail("has the alignment %d, but LLVM IR needs a power of two up to 2^32", number(a))
	}
	e.text(prefix)
	e.int(number(a))
}

func (e *exporter) writeGEP(op *ir.Operation, k *kind) {
	e.start(op, k)
	e.text(" ", e.typ(elementType(op)), ", ")
	e.typed(op.Operand(0))
	indices, next := own(op, "rawConstantIndices").(*ir.DenseArrayAttr), 1
	for i := range indices.Len() {
		index := indices.Bits(i).Int64()
		if index == int64(llvm.DynamicIndex) {
			e.text(", ")
			e.typed(op.Operand(next))
			next++
		} else {
			e.text(", i32 ")
			e.int(index)
		}
	}
}

func (e *exporter) writeLoadOrStore(op *ir.Operation, k *kind) {
	isAtomic := llvm.AtomicOrdering(number(own(op, "ordering"))) != llvm.AtomicOrderingNotAtomic
	e.text(k.mnemonic)
	e.textIf(isAtomic, " atomic")
	e.writeSlots(op, k.flags)
	if op.NumResults() == 1 {
		e.text(" ", e.typ(op.Result(0).Type()), ",")
	}
	e.operands(op)
	if isAtomic {
		e.writeOrderings(op, "ordering")
	}
	e.writeAlignment(op, ", align ")
}

func (e *exporter) writeOrderings(op *ir.Operation, names ...string) {
	if scope, ok := own(op, "syncscope").(*ir.StringAttr); ok && scope.Value() != "" {
		e.text(" syncscope(", quoted(scope.Value()), ")")
	}
	for _, name := range names {
		e.text(" ", llvm.AtomicOrdering(number(own(op, name))).String())
	}
}

func (e *exporter) writeAtomicRMW(op *ir.Operation, k *kind) {
	e.start(op, k)
	e.text(" ", keyword(llvm.AtomicBinOp(number(own(op, "bin_op")))))
	e.operands(op)
	e.writeOrderings(op, "ordering")
	e.writeAlignment(op, ", align ")
}

func (e *exporter) writeCmpXchg(op *ir.Operation, k *kind) {
	e.text(k.mnemonic)
	e.textIf(own(op, "weak") != nil, " weak")
	e.writeSlots(op, k.flags)
	e.operands(op)
	e.writeOrderings(op, "success_ordering", "failure_ordering")
	e.writeAlignment(op, ", align ")
}

func (e *exporter) writeFence(op *ir.Operation, k *kind) {
	e.start(op, k)
	e.writeOrderings(op, "ordering")
}

func (e *exporter) writeReturn(op *ir.Operation, _ *kind) {
	if op.NumOperands() == 0 || is[*llvm.VoidType](op.Operand(0).Type()) {
		e.text("ret void")
		return
	}
	e.text("ret")
	e.operands(op)
}

func (e *exporter) writeBranch(op *ir.Operation, _ *kind) {
	e.text("br ")
	if op.NumSuccessors() == 2 {
		e.typed(op.Operand(0))
		e.text(", ")
	}
	for i := range op.NumSuccessors() {
		e.comma(i)
		e.successor(op, i)
	}
}

func (e *exporter) writeSwitch(op *ir.Operation, _ *kind) {
	t := op.Operand(0).Type()
	cases, _ := own(op, "case_values").(*ir.DenseAttr)
	e.text("switch ")
	e.typed(op.Operand(0))
	e.text(", ")
	e.successor(op, 0)
	e.text(" [")
	seen := map[string]bool{}
	for i := 1; i < op.NumSuccessors(); i++ {
		value := string(e.appendNumber(nil, cases.Bits(i-1), cases.ShapedType().Element(), t))
		if seen[value] {
			e.fail("has two cases for %s, which LLVM IR does not allow", value)
		}
		seen[value] = true
		e.text("\n    ", e.typ(t), " ", value, ", ")
		e.successor(op, i)
	}
	e.text("\n  ]")
}

func (e *exporter) writeIndirectBranch(op *ir.Operation, _ *kind) {
	e.text("indirectbr ")
	e.typed(op.Operand(0))
	e.text(", [")
	for i := range op.NumSuccessors() {
		e.comma(i)
		e.successor(op, i)
	}
	e.text("]")
}

func (e *exporter) writeResume(op *ir.Operation, k *kind) {
	if own(op.Parent(), "personality") == nil {
		e.fail("must be in a function that has a personality")
	}
	e.writePlain(op, k)
}

func (e *exporter) writeLandingpad(op *ir.Operation, _ *kind) {
	e.text("landingpad ", e.typ(op.Result(0).Type()))
	e.textIf(own(op, "cleanup") != nil, " cleanup")
	for _, clause := range op.Operands() {
		if is[*llvm.ArrayType](clause.Type()) {
			e.text(" filter ")
		} else {
			e.text(" catch ")
		}
		e.out = e.appendTyped(e.out, e.evaluate(clause))
	}
}
