package llvm

// This file has the methods by which packages inline and dataflow go through calls.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// CanInline refuses a body that may not be the one that runs, or that needs a frame or a target of its own.
func (op FuncOp) CanInline(call, _ *ir.Operation, _ *ir.SymbolTables) bool {
	caller, inFunction := enclosingFunc(call)
	agrees := func(name string) bool {
		own := op.Operation().Attr(name)
		return own == nil || inFunction && own == caller.Operation().Attr(name)
	}
	hasStreamingMode := slices.ContainsFunc(op.Operation().Attrs(), func(a ir.NamedAttr) bool { return strings.HasPrefix(a.Name, "arm_") })
	return !op.isReplaceable() && !op.FunctionType().Variadic() && !hasStreamingMode &&
		!op.passesThrough("noinline", "naked", "returns_twice", "presplitcoroutine", "strictfp", "noduplicate", "null_pointer_is_valid") &&
		!op.hasArgumentWith("llvm.inalloca", "llvm.preallocated") &&
		agrees("personality") && agrees("garbageCollector") && op.runsOnTargetOf(caller, inFunction)
}

func (op FuncOp) runsOnTargetOf(caller FuncOp, inFunction bool) bool {
	own := op.TargetFeatures()
	if own == nil || inFunction && own == caller.TargetFeatures() {
		return true
	}
	var offered []string
	if inFunction && caller.TargetFeatures() != nil {
		offered = caller.TargetFeatures().Features()
	}
	return !slices.ContainsFunc(own.Features(), func(f string) bool { return strings.HasPrefix(f, "+") && !slices.Contains(offered, f) })
}

// StopsDataflow reports whether the linker may replace the body, or it gets copies of what its arguments point to.
func (op FuncOp) StopsDataflow() bool {
	return op.isReplaceable() || op.passesThrough("naked", "presplitcoroutine") || op.hasArgumentWith("llvm.byval", "llvm.inalloca", "llvm.preallocated")
}

// StopsDataflow reports whether this is a musttail call, whose very result must be returned.
func (op CallOp) StopsDataflow() bool { return op.TailCallKind() == TailCallKindMusttail }

func (op FuncOp) isReplaceable() bool {
	return op.Linkage() == LinkageWeak || op.Linkage() == LinkageLinkonce || op.Linkage() == LinkageExternWeak
}

func (op FuncOp) passesThrough(names ...string) bool {
	list, _ := op.Operation().Attr("passthrough").(*ir.ArrayAttr)
	return slices.ContainsFunc(list.Elements(), func(a ir.Attribute) bool {
		name, ok := a.(*ir.StringAttr)
		return ok && slices.Contains(names, name.Value())
	})
}

func (op FuncOp) hasArgumentWith(names ...string) bool {
	return slices.ContainsFunc(op.ArgAttrs(), func(attrs *ir.DictAttr) bool {
		return slices.ContainsFunc(names, func(name string) bool { return attrs.Get(name) != nil })
	})
}

// CanInline refuses if this is a musttail call, or one in the callee that may return twice or cannot be copied.
func (op CallOp) CanInline(call, callee *ir.Operation, symbols *ir.SymbolTables) bool {
	if op.TailCallKind() == TailCallKindMusttail {
		return false
	}
	if op.Operation() == call || op.CallTarget() == nil {
		return true
	}
	target, ok := AsFuncOp(symbols.Resolve(callee, op.CallTarget()))
	return !ok || !target.passesThrough("returns_twice", "noduplicate")
}

// CanInline refuses if the intrinsic is about the frame of its function.
func (op CallIntrinsicOp) CanInline(_, _ *ir.Operation, _ *ir.SymbolTables) bool {
	prefixes := []string{"llvm.localescape", "llvm.returnaddress", "llvm.addressofreturnaddress", "llvm.frameaddress", "llvm.coro.", "llvm.eh.sjlj."}
	return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(op.Intrin(), prefix) })
}

// AdaptInlined copies the arguments that are passed by value, and drops what held only within one call.
func (op FuncOp) AdaptInlined(b *ir.Builder, call *ir.Operation, body *ir.Region, arguments []*ir.Value) []*ir.Value {
	for block := range body.Blocks() {
		for outer := range block.Ops() {
			for inner := range outer.Walk() {
				forgetFrame(inner)
			}
		}
	}
	arguments = slices.Clone(arguments)
	for i, attrs := range op.ArgAttrs() {
		if copied, ok := attrs.Get("llvm.byval").(*ir.TypeAttr); ok {
			arguments[i] = copyToStack(b, call, arguments[i], copied.Value(), attrs.Get("llvm.align"))
		}
	}
	return arguments
}

func forgetFrame(op *ir.Operation) {
	// A tail call promises to leave its caller's slots alone, and that is now another function.
	if call, ok := AsCallOp(op); ok && call.TailCallKind() == TailCallKindTail {
		call.SetTailCallKind(TailCallKindNone)
	}
	for i, name := range op.Def().Slots {
		switch loop, isLoop := op.Slot(i).(*LoopAnnotationAttr); {
		case name == "alias_scopes" || name == "noalias_scopes":
			op.SetSlot(i, nil)
		case isLoop && (loop.StartLoc() != nil || loop.EndLoc() != nil):
			op.SetSlot(i, loop.WithStartLoc(nil).WithEndLoc(nil))
		}
	}
}

func copyToStack(b *ir.Builder, call *ir.Operation, from *ir.Value, t ir.Type, alignment ir.Attribute) *ir.Value {
	loc, i64 := call.Loc(), b.Context().I(64)
	slot := NewAllocaOp(b, loc, Int(b, loc, i64, 1), t, from.Type())
	if bytes, ok := alignment.(*ir.IntegerAttr); ok && bytes.Int64() > 0 {
		// The callee may count on either this or the alignment of the type.
		slot.SetAlignment(max(bytes.Int64(), 16))
	}
	var size *ir.Value
	if known := denseSize(call, t); known > 0 {
		size = Int(b, loc, i64, int64(known))
	} else {
		size = NewPtrToIntOp(b, loc, GEP(b, loc, t, NewZeroOp(b, loc, from.Type()).Result(), At(1)), i64).Result()
	}
	NewMemcpyOp(b, loc, slot.Res(), from, size, false)
	return slot.Res()
}

// LimitLifetime marks the slot's lifetime, unless the callee has, so that slots of different calls can share their place.
func (op AllocaOp) LimitLifetime(before, after *ir.Builder) {
	for use := range op.Res().Uses() {
		if _, marked := AsLifetimeStartOp(use.Owner()); marked {
			return
		}
	}
	NewLifetimeStartOp(before, op.Loc(), op.Res())
	NewLifetimeEndOp(after, op.Loc(), op.Res())
}

// RestoreStack builds an llvm.intr.stacksave and an llvm.intr.stackrestore.
func (op AllocaOp) RestoreStack(before, after *ir.Builder) {
	NewStackRestoreOp(after, op.Loc(), NewStackSaveOp(before, op.Loc(), op.ResultType()).Result())
}
