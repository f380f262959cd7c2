package llvmir

// This file writes the ops under llvm.intr as calls. The callee is named after
// the op, and takes the op's operands and then its required attributes.
//
// LLVM's reader declares an intrinsic that it meets, and adds the types to the name
// of an overloaded one. So no list of signatures is needed here.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

var renamedIntrinsics = map[string]string{"vastart": "va_start", "vaend": "va_end", "vacopy": "va_copy"}

// reorderedIntrinsics lists the fields of those that take them in another order.
// After a pointer, @ puts the op's alignment on it.
var reorderedIntrinsics = map[string]string{
	"assume":                    "cond",
	"invariant.start":           "size ptr",
	"invariant.end":             "start size ptr",
	"memcpy.inline":             "dst src len isVolatile",
	"memset.inline":             "dst val len isVolatile",
	"masked.load":               "data@ mask pass_thru",
	"masked.store":              "value data@ mask",
	"masked.gather":             "ptrs@ mask pass_thru",
	"masked.scatter":            "value ptrs@ mask",
	"matrix.column.major.load":  "data stride isVolatile rows columns",
	"matrix.column.major.store": "matrix data stride isVolatile rows columns",
}

// argument is an operand by its position, or if that is negative, an attribute by its name.
type argument struct {
	name    string
	operand int
	aligned bool
}

func (k *kind) planIntrinsic(def *ir.OpDef) {
	name, table := strings.TrimPrefix(k.mnemonic, "intr."), impl.TableOf(def)
	k.callee, k.write = "@llvm."+cmp.Or(renamedIntrinsics[name], name), (*exporter).writeIntrinsic
	if strings.HasPrefix(name, "lifetime.") {
		k.marksLifetime, k.write = true, (*exporter).writeLifetime
	}
	var operands []string
	for _, field := range table.Operands {
		operands = append(operands, field.Name)
	}
	fields := strings.Fields(reorderedIntrinsics[name])
	if len(fields) == 0 {
		fields = slices.Clone(operands)
		for _, attr := range table.Attrs {
			if !attr.Optional && attr.Default == "" {
				fields = append(fields, attr.Name)
			}
		}
	}
	for _, field := range fields {
		field, aligned := strings.CutSuffix(field, "@")
		k.arguments = append(k.arguments, argument{field, slices.Index(operands, field), aligned})
	}
}

func (e *exporter) writeIntrinsic(op *ir.Operation, k *kind) {
	if k.mnemonic == "intr.coro.end" && hasValue(op) {
		e.fail("gives nothing in LLVM 22, so its result must be !llvm.void")
	}
	e.startIntrinsic(op, k)
	e.text(k.callee, "(")
	attrs := own(op, "arg_attrs")
	for i, a := range k.arguments {
		e.comma(i)
		switch {
		case a.operand < 0:
			e.writeImmediate(a.name, own(op, a.name))
		case a.operand >= op.NumOperands(): // nothing is given for the lanes that a mask leaves out
			e.text(e.typ(op.Result(0).Type()), " ", poisonText)
		default:
			e.text(e.typ(op.Operand(a.operand).Type()))
			e.writeParameterAttrs(attrs, i)
			if a.aligned {
				e.writeAlignment(op, " align ")
			}
			e.text(" ")
			e.value(op.Operand(a.operand))
		}
	}
	e.text(")")
	e.textIf(own(op, "fpExceptionBehavior") != nil, " strictfp")
	e.writeBundles(op)
}

// markedSlot returns the alloca that a lifetime marker is on, or nil if it is on another pointer.
func markedSlot(marker *ir.Operation) *ir.Value {
	const mostCasts = 16
	v := marker.Operand(0)
	for range mostCasts {
		if _, ok := ir.As[llvm.AllocaOp](v.DefiningOp()); ok {
			return v
		}
		if _, ok := ir.As[llvm.BitcastOp](v.DefiningOp()); !ok {
			break
		}
		v = v.DefiningOp().Operand(0)
	}
	return nil
}

func (e *exporter) writeLifetime(op *ir.Operation, k *kind) {
	e.text("call void ", k.callee, "(")
	e.typed(markedSlot(op))
	e.text(")")
}

func (e *exporter) writeImmediate(name string, a ir.Attribute) {
	switch name {
	case "roundingmode":
		e.text(`metadata !"round.`, llvm.RoundingMode(number(a)).String(), `"`)
	case "fpExceptionBehavior":
		e.text(`metadata !"fpexcept.`, llvm.FPExceptionBehavior(number(a)).String(), `"`)
	case "scope":
		e.text("metadata ", e.tuple(e.nodeFor(a)))
	default:
		e.out = e.appendTyped(e.out, e.fromAttr(a, ir.TypeOf(a)))
	}
}
