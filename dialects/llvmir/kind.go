package llvmir

// This file works out, once for each kind of op, how it is written. Most of that
// comes from the op's table: its name, and the names of its attributes.

import (
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// kind is the plan for one kind of op.
type kind struct {
	// mnemonic is the name after "llvm.", or "" for an op of another dialect.
	mnemonic string
	// One of constant and write is set.
	constant func(e *exporter, op *ir.Operation) *constant
	write    form
	// silent says that the op is no instruction.
	silent        bool
	marksLifetime bool
	// flags follow the mnemonic, and attachments the whole instruction.
	flags, attachments []slot
	// callee and arguments are those of an intrinsic.
	callee    string
	arguments []argument
}

// form writes an instruction, from its mnemonic to its last operand.
type form func(e *exporter, op *ir.Operation, k *kind)

// slot writes one attribute, if it is there and differs from its default.
type slot struct {
	index int
	write func(e *exporter, a ir.Attribute)
}

// grammar holds the tables by name. They are made on first use, since their entries lead back to them.
type grammar struct {
	forms              map[string]form
	constants          map[string]func(e *exporter, op *ir.Operation) *constant
	flags, attachments map[string]func(e *exporter, a ir.Attribute)
}

var (
	tables     grammar
	makeTables sync.Once
)

func forms() map[string]form {
	byName := map[string]form{}
	for names, write := range map[string]form{
		"add sub mul udiv sdiv urem srem and or xor shl lshr ashr fadd fsub fmul fdiv frem icmp fcmp": (*exporter).writeBinary,
		"trunc zext sext sitofp uitofp fptosi fptoui fpext fptrunc":                                   (*exporter).writeCast,
		"bitcast addrspacecast ptrtoint inttoptr":                                                     (*exporter).writeCast,
		"fneg select freeze extractelement insertelement unreachable":                                 (*exporter).writePlain,

		"extractvalue insertvalue": (*exporter).writeMember,
		"shufflevector":            (*exporter).writeShuffle,
		"va_arg":                   (*exporter).writeVaArg,
		"alloca":                   (*exporter).writeAlloca,
		"getelementptr":            (*exporter).writeGEP,
		"load store":               (*exporter).writeLoadOrStore,
		"atomicrmw":                (*exporter).writeAtomicRMW,
		"cmpxchg":                  (*exporter).writeCmpXchg,
		"fence":                    (*exporter).writeFence,
		"resume":                   (*exporter).writeResume,
		"return":                   (*exporter).writeReturn,
		"br cond_br":               (*exporter).writeBranch,
		"switch":                   (*exporter).writeSwitch,
		"indirectbr":               (*exporter).writeIndirectBranch,
		"landingpad":               (*exporter).writeLandingpad,
		"call invoke":              (*exporter).writeCall,
		"call_intrinsic":           (*exporter).writeNamedIntrinsic,
		"inline_asm":               (*exporter).writeInlineAsm,
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = write
		}
	}
	return byName
}

func flags() map[string]func(e *exporter, a ir.Attribute) {
	word := func(text string) func(*exporter, ir.Attribute) {
		return func(e *exporter, _ ir.Attribute) { e.text(" ", text) }
	}
	return map[string]func(*exporter, ir.Attribute){
		"isExact":       word("exact"),
		"isDisjoint":    word("disjoint"),
		"nonNeg":        word("nneg"),
		"inalloca":      word("inalloca"),
		"volatile_":     word("volatile"),
		"fastmathFlags": (*exporter).writeFastmath,
		"overflowFlags": func(e *exporter, a ir.Attribute) { e.words(llvm.IntegerOverflowFlags(number(a)).String()) },
		"noWrapFlags":   func(e *exporter, a ir.Attribute) { e.text(gepFlags(llvm.GEPNoWrapFlags(number(a)))) },
	}
}

// own returns an attribute that the op's spec defines, or nil. A discardable one of that name could hold anything.
func own(op *ir.Operation, name string) ir.Attribute {
	i := slices.Index(op.Def().Slots, name)
	if i < 0 {
		return nil
	}
	return op.Slot(i)
}

// number returns an integer attribute, or the enum that an attribute holds.
func number(a ir.Attribute) int64 {
	if holder, ok := a.(ir.Parametric); ok {
		a = ir.ParamsOf(holder)[0]
	}
	return a.(*ir.IntegerAttr).Int64()
}

// words writes a list that has commas with spaces alone.
func (e *exporter) words(list string) {
	for word := range strings.SplitSeq(list, ", ") {
		e.text(" ", word)
	}
}

// writeFastmath skips the flags of a select or a call that gives no floats: they mean nothing, and LLVM refuses them.
func (e *exporter) writeFastmath(a ir.Attribute) {
	if e.op.Name() == "llvm.fcmp" || e.op.NumResults() == 1 && takesFastmath(e.op.Result(0).Type()) {
		e.words(a.(*llvm.FastmathFlagsAttr).Value().String())
	}
}

func gepFlags(flags llvm.GEPNoWrapFlags) string {
	text := ""
	if flags&llvm.GEPNoWrapFlagsInboundsFlag != 0 {
		text = " inbounds"
	} else if flags&llvm.GEPNoWrapFlagsNusw != 0 {
		text = " nusw"
	}
	if flags&llvm.GEPNoWrapFlagsNuw != 0 {
		text += " nuw"
	}
	return text
}

// mnemonicOf returns an op's name within the shipped llvm dialect, or "".
func mnemonicOf(op *ir.Operation) string {
	dialect := op.Def().Dialect()
	if !op.Def().IsRegistered() || dialect.Name != "llvm" || !dialect.Shipped {
		return ""
	}
	return strings.TrimPrefix(op.Name(), "llvm.")
}

func (e *exporter) kindOf(op *ir.Operation) *kind {
	k := e.kinds[op.Def()]
	if k == nil {
		k = plan(op)
		e.kinds[op.Def()] = k
	}
	return k
}

func plan(op *ir.Operation) *kind {
	makeTables.Do(func() { tables = grammar{forms(), constantOps(), flags(), attachments()} })
	name := mnemonicOf(op)
	k := &kind{mnemonic: name, constant: tables.constants[name], write: tables.forms[name]}
	switch {
	case k.constant != nil:
		return k
	case name == "blocktag":
		k.silent, k.write = true, func(*exporter, *ir.Operation, *kind) {}
	case strings.HasPrefix(name, "intr.dbg."):
		k.silent, k.write = true, func(e *exporter, _ *ir.Operation, _ *kind) { e.drop(debugDetails) }
	case strings.HasPrefix(name, "intr."):
		k.planIntrinsic(op.Def())
	case k.write == nil:
		k.silent, k.write = true, func(e *exporter, op *ir.Operation, _ *kind) { e.refuse(op) }
		return k
	}
	k.flags = slotsIn(op.Def(), tables.flags)
	k.attachments = slotsIn(op.Def(), tables.attachments)
	return k
}

func slotsIn(def *ir.OpDef, writers map[string]func(*exporter, ir.Attribute)) []slot {
	var slots []slot
	for i, name := range def.Slots {
		if writers[name] != nil {
			slots = append(slots, slot{i, writers[name]})
		}
	}
	return slices.Clip(slots)
}

func (e *exporter) writeSlots(op *ir.Operation, slots []slot) {
	for _, s := range slots {
		if isGiven(op, s.index) {
			s.write(e, op.Slot(s.index))
		}
	}
}

func isGiven(op *ir.Operation, slot int) bool {
	a, defaults := op.Slot(slot), op.Def().Defaults
	return a != nil && (defaults == nil || a != defaults[slot])
}

// refuse says why an op has no form where it stands.
func (e *exporter) refuse(op *ir.Operation) {
	switch {
	case op.Name() == "builtin.unrealized_conversion_cast":
		e.fail("has no form in LLVM IR; run --reconcile-unrealized-casts once all ops are lowered")
	case mnemonicOf(op) == "":
		e.fail("has no form in LLVM IR; lower it to the llvm dialect first, as --convert-to-llvm does")
	case op.Parent() == e.module:
		e.fail("must be inside a function to be written as LLVM IR")
	default:
		e.fail("must be at the top of the module to be written as LLVM IR")
	}
}
