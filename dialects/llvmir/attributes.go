package llvmir

// This file writes what LLVM calls attributes: those of parameters, functions and calls.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// parameterAttrs says how each attribute of a parameter is spelt, by the kind of value that it needs.
var parameterAttrs = struct{ units, types, numbers []string }{
	units: strings.Fields(`allocalign allocptr inreg nest noalias nofree nonnull noundef readnone readonly
		returned signext writeonly zeroext`),
	types:   strings.Fields("byref byval elementtype inalloca preallocated sret"),
	numbers: strings.Fields("align alignstack dereferenceable dereferenceable_or_null"),
}

// writeParameterAttrs writes entry i of a list of dictionaries, which may be nil or short.
func (e *exporter) writeParameterAttrs(list ir.Attribute, i int) {
	dicts, ok := list.(*ir.ArrayAttr)
	if !ok || i >= len(dicts.Elements()) {
		return
	}
	dict, ok := dicts.Elements()[i].(*ir.DictAttr)
	if !ok {
		return
	}
	for _, a := range dict.Entries() {
		e.writeParameterAttr(a)
	}
}

func (e *exporter) writeParameterAttr(a ir.NamedAttr) {
	name, isLLVM := strings.CutPrefix(a.Name, "llvm.")
	isLLVM = isLLVM || name == "elementtype" // as inline assembly has it
	switch {
	case !isLLVM:
		e.dropAttr(a.Name)
	case name == "nocapture":
		e.text(" captures(none)")
	case slices.Contains(parameterAttrs.units, name):
		e.text(" ", name)
	case slices.Contains(parameterAttrs.types, name) && is[*ir.TypeAttr](a.Value):
		e.text(" ", name, "(", e.typ(a.Value.(*ir.TypeAttr).Value()), ")")
	case slices.Contains(parameterAttrs.numbers, name) && is[*ir.IntegerAttr](a.Value):
		if number(a.Value) != 0 {
			e.text(" ", name, "(", strconv.FormatInt(number(a.Value), 10), ")")
		}
	case name == "range" && is[*llvm.ConstantRangeAttr](a.Value):
		e.writeRange(a.Value.(*llvm.ConstantRangeAttr))
	case slices.Contains(parameterAttrs.types, name) || slices.Contains(parameterAttrs.numbers, name):
		e.fail("has %v as the value of %s, which needs another kind", a.Value, a.Name)
	default:
		e.dropAttr(a.Name)
	}
}

func (e *exporter) writeRange(bounds *llvm.ConstantRangeAttr) {
	lower, upper := bounds.Lower(), bounds.Upper()
	if lower == upper && !lower.Value().IsZero() {
		return // it holds every number, which LLVM says by having no range
	}
	e.text(" range(", e.typ(lower.Type()), " ", lower.Value().String(), ", ", upper.Value().String(), ")")
}

// functionAttrs gives LLVM's name for each attribute of a function or a call that is a mark, a string or a truth.
var functionAttrs = map[string]string{
	"convergent":    "convergent",
	"no_inline":     "noinline",
	"always_inline": "alwaysinline",
	"inline_hint":   "inlinehint",
	"no_unwind":     "nounwind",
	"will_return":   "willreturn",
	"optimize_none": "optnone",

	"arm_streaming":            `"aarch64_pstate_sm_enabled"`,
	"arm_locally_streaming":    `"aarch64_pstate_sm_body"`,
	"arm_streaming_compatible": `"aarch64_pstate_sm_compatible"`,
	"arm_new_za":               `"aarch64_new_za"`,
	"arm_in_za":                `"aarch64_in_za"`,
	"arm_out_za":               `"aarch64_out_za"`,
	"arm_inout_za":             `"aarch64_inout_za"`,
	"arm_preserves_za":         `"aarch64_preserves_za"`,

	"target_cpu":                `"target-cpu"`,
	"tune_cpu":                  `"tune-cpu"`,
	"reciprocal_estimates":      `"reciprocal-estimates"`,
	"prefer_vector_width":       `"prefer-vector-width"`,
	"no_infs_fp_math":           `"no-infs-fp-math"`,
	"no_nans_fp_math":           `"no-nans-fp-math"`,
	"no_signed_zeros_fp_math":   `"no-signed-zeros-fp-math"`,
	"denormal_fp_math":          `"denormal-fp-math"`,
	"denormal_fp_math_f32":      `"denormal-fp-math-f32"`,
	"fp_contract":               `"fp-contract"`,
	"instrument_function_entry": `"instrument-function-entry"`,
	"instrument_function_exit":  `"instrument-function-exit"`,
}

func (e *exporter) writeFunctionAttrs(op *ir.Operation) {
	for i, slot := range op.Def().Slots {
		if op.Slot(i) != nil {
			e.writeFunctionAttr(slot, op.Slot(i))
		}
	}
}

func (e *exporter) writeFunctionAttr(slot string, a ir.Attribute) {
	name := functionAttrs[slot]
	switch a := a.(type) {
	case *ir.UnitAttr:
		e.textIf(name != "", " "+name)
	case *ir.StringAttr:
		e.textIf(name != "", " "+name+"="+quoted(a.Value()))
	case *ir.IntegerAttr:
		e.textIf(name != "", " "+name+"="+quoted(strconv.FormatBool(!a.Value().IsZero())))
	case *llvm.MemoryEffectsAttr:
		e.text(" ", memory(a.ArgMem(), a.InaccessibleMem(), a.ErrnoMem(), a.Other(), a.TargetMem0(), a.TargetMem1()))
	case *llvm.VScaleRangeAttr:
		e.text(fmt.Sprintf(" vscale_range(%d,%d)", a.MinRange().Int64(), a.MaxRange().Int64()))
	case *llvm.FramePointerKindAttr:
		e.text(` "frame-pointer"=`, quoted(a.Value().String()))
	case *llvm.TargetFeaturesAttr:
		e.text(` "target-features"=`, quoted(strings.Join(a.Features(), ",")))
	case *llvm.UWTableKindAttr:
		e.textIf(a.Value() != llvm.UWTableKindNone, " uwtable("+a.Value().String()+")")
	}
}

// memoryKinds are in the order of LLVM's bits. The unnamed one is all other memory.
var memoryKinds = []string{"argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1"}

func memory(access ...llvm.ModRefInfo) string {
	other := access[slices.Index(memoryKinds, "")]
	text := "memory(" + other.String()
	for i, kind := range memoryKinds {
		if access[i] != other {
			text += ", " + kind + ": " + access[i].String()
		}
	}
	return text + ")"
}

// keywords are the attributes that LLVM knows by a bare word. Any other name is a string to it.
var keywords = strings.Fields(`alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete
	disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize mustprogress
	naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline
	nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind
	null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine readnone readonly returns_twice safestack
	sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability
	sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable
	ssp sspreq sspstrong strictfp uwtable willreturn writeonly`)

// writePassthrough writes attributes that the dialect does not know: names, and pairs of a name and a value.
func (e *exporter) writePassthrough(list *ir.ArrayAttr) {
	if list == nil {
		return
	}
	for _, entry := range list.Elements() {
		key, value, ok := keyAndValue(entry)
		if !ok {
			e.fail("has %v among its attributes for LLVM, but each must be a string or a pair of strings", entry)
			continue
		}
		e.text(" ", e.passthrough(key, value))
	}
}

func keyAndValue(entry ir.Attribute) (key, value string, ok bool) {
	if name, ok := entry.(*ir.StringAttr); ok {
		return name.Value(), "", true
	}
	pair, ok := entry.(*ir.ArrayAttr)
	if !ok || len(pair.Elements()) != 2 || !is[*ir.StringAttr](pair.Elements()[0]) || !is[*ir.StringAttr](pair.Elements()[1]) {
		return "", "", false
	}
	return pair.Elements()[0].(*ir.StringAttr).Value(), pair.Elements()[1].(*ir.StringAttr).Value(), true
}

func (e *exporter) passthrough(key, value string) string {
	isKeyword, unpack := slices.Contains(keywords, key), numericAttrs[key]
	n, err := strconv.ParseUint(value, 0, 64)
	switch {
	case isKeyword && value == "":
		return key
	case unpack != nil && err == nil:
		return unpack(n)
	case unpack != nil:
		e.fail("needs a number for LLVM's attribute %q", key)
	case isKeyword:
		e.fail("has a value for LLVM's attribute %q, which takes none", key)
	case value != "":
		return quoted(key) + "=" + quoted(value)
	}
	return quoted(key)
}

// numericAttrs spell the attributes whose value the dialect holds as LLVM packs it, in one number.
var numericAttrs = map[string]func(n uint64) string{
	"alignstack":   func(n uint64) string { return fmt.Sprintf("alignstack(%d)", n) },
	"vscale_range": func(n uint64) string { return fmt.Sprintf("vscale_range(%d,%d)", n>>32, uint32(n)) },
	"uwtable": func(n uint64) string {
		return []string{"", "uwtable(sync)", "uwtable(async)"}[min(n, 2)]
	},
	"allocsize": func(n uint64) string {
		if int32(n) == -1 {
			return fmt.Sprintf("allocsize(%d)", n>>32)
		}
		return fmt.Sprintf("allocsize(%d,%d)", n>>32, uint32(n))
	},
	"allockind": func(n uint64) string {
		var kinds []string
		for bit, kind := range []string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"} {
			if n>>bit&1 != 0 {
				kinds = append(kinds, kind)
			}
		}
		return "allockind(" + quoted(strings.Join(kinds, ",")) + ")"
	},
	"memory": func(n uint64) string {
		access := make([]llvm.ModRefInfo, len(memoryKinds))
		for i := range access {
			access[i] = llvm.ModRefInfo(n >> (2 * i) & 3)
		}
		return memory(access...)
	},
}
