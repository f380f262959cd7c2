package llvmir

// This file writes a module's data layout, from LLVM's own string or from a dlti layout.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

func (e *exporter) writeDataLayout(layout string) {
	for spec := range strings.SplitSeq(layout, "-") {
		if space, ok := strings.CutPrefix(spec, "P"); ok {
			n, _ := strconv.ParseUint(space, 10, 32)
			e.programSpace = uint32(n)
		}
	}
	e.header = fmt.Appendf(e.header, "target datalayout = %s\n", quoted(layout))
}

// numberedSpecs gives the letter of each entry whose value is one number.
var numberedSpecs = map[string]string{
	"dlti.stack_alignment":      "S",
	"dlti.alloca_memory_space":  "A",
	"dlti.program_memory_space": "P",
	"dlti.global_memory_space":  "G",
}

func (e *exporter) layoutText(layout *dlti.DataLayoutAttr) string {
	var specs []string
	for _, entry := range layout.Entries() {
		var spec string
		switch key := entry.Key().(type) {
		case *ir.StringAttr:
			spec = namedSpec(key.Value(), entry.Value())
		case *ir.TypeAttr:
			if is[*ir.IndexType](key.Value()) {
				continue // lowering has used it up
			}
			spec = typeSpec(key.Value(), entry.Value())
		}
		if spec == "" {
			e.drop(fmt.Sprintf("the data layout's entry for %v", entry.Key()))
			continue
		}
		specs = append(specs, spec)
	}
	return strings.Join(specs, "-")
}

func namedSpec(name string, value ir.Attribute) string {
	switch value := value.(type) {
	case *ir.StringAttr:
		switch {
		case name == "dlti.mangling_mode":
			return "m:" + value.Value()
		case name == "dlti.endianness" && value.Value() == "big":
			return "E"
		case name == "dlti.endianness":
			return "e"
		}
	case *ir.IntegerAttr:
		if numberedSpecs[name] != "" {
			return fmt.Sprint(numberedSpecs[name], value.Int64())
		}
	case *ir.DenseArrayAttr:
		if name == "dlti.legal_int_widths" && value.Len() > 0 {
			return "n" + colons(value.Int64s())[1:]
		}
	case *dlti.FunctionPointerAlignmentAttr:
		if value.FunctionDependent() {
			return fmt.Sprint("Fn", value.Alignment())
		}
		return fmt.Sprint("Fi", value.Alignment())
	}
	return ""
}

func typeSpec(t ir.Type, value ir.Attribute) string {
	dense, ok := value.(*ir.DenseAttr)
	if !ok {
		return ""
	}
	numbers := make([]int64, min(dense.Len(), 4))
	for i := range numbers {
		numbers[i] = dense.Bits(i).Int64()
	}
	switch t := t.(type) {
	case *ir.IntegerType:
		return fmt.Sprint("i", t.Width(), colons(numbers))
	case *ir.FloatType:
		return fmt.Sprint("f", t.Format().Width(), colons(numbers))
	case *llvm.PointerType:
		return fmt.Sprint("p", t.AddressSpace(), colons(numbers))
	case *llvm.StructType:
		return "a" + colons(numbers)
	}
	return ""
}

// colons puts a colon before each number.
func colons(numbers []int64) string {
	text := ""
	for _, n := range numbers {
		text += fmt.Sprint(":", n)
	}
	return text
}
