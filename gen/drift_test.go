package gen

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
)

var tableGenFiles = map[string][]string{
	"builtin": {"IR/BuiltinOps.td"}, "func": {"Dialect/Func/IR/FuncOps.td"}, "cf": {"Dialect/ControlFlow/IR/ControlFlowOps.td"},
	"scf": {"Dialect/SCF/IR/SCFOps.td"}, "arith": {"Dialect/Arith/IR/ArithOps.td"}, "math": {"Dialect/Math/IR/MathOps.td"},
	"ub": {"Dialect/UB/IR/UBOps.td"}, "llvm": {"Dialect/LLVMIR/LLVMOps.td", "Dialect/LLVMIR/LLVMIntrinsicOps.td"},
}

// deliberate maps the differences that we mean, as patterns of "op +ours" and "op -MLIR's", to their reasons.
var deliberate = map[string]string{
	`llvm\.(and|or|xor|fadd|fmul|intr\.([su]?m(ax|in)\w*|[su]add\.sat)) \+Commutative`:                 "they are, which lets rules match either order",
	`llvm\.intr\.(matrix\.(multiply|transpose)|vscale) \+(NoMemoryEffect|Speculatable)`:                "they only compute",
	`llvm\.intr\.experimental\.constrained\.\w+ -(NoMemoryEffect|Speculatable)`:                        "they depend on the floating-point environment",
	`(arith\.(floordivsi|rem[su]i)|llvm\.([su]rem|intr\.vp\.[su](div|rem))|math\.ipowi) -Speculatable`: "they can divide by zero, and trap",
	`scf\.for \+Speculatable`: "a hook decides, as C++ does in MLIR",
}

// facts lists what can be compared of an op's signature and traits.
func facts(op *table.Op) (list []string) {
	for _, part := range []table.Part{table.Operand, table.Result, table.Region, table.Successor} {
		var arities []string
		for _, f := range op.Fields(part) {
			arities = append(arities, "["+string(f.Arity)+"]")
		}
		list = append(list, string(part)+"s"+strings.Join(arities, ""))
	}
	for _, a := range op.Attrs {
		list = append(list, "attribute "+a.Name)
		if !a.Optional && a.Default == "" {
			list = append(list, "required "+a.Name)
		}
	}
	for name, has := range map[string]bool{
		"Terminator": op.Traits&ir.Terminator != 0, "Commutative": op.Traits&ir.Commutative != 0, "Symbol": op.Traits&ir.SymbolTrait != 0,
		"IsolatedFromAbove": op.Traits&ir.IsolatedFromAbove != 0, "SymbolTable": op.Traits&ir.SymbolTableTrait != 0,
		"NoTerminator": op.Traits&ir.NoTerminator != 0, "NoMemoryEffect": op.KnownEffects && len(op.Effects) == 0,
		"Speculatable": op.Traits&ir.Speculatable != 0 && (op.Semantics == nil || op.Semantics.Undefined == nil),
	} {
		if has {
			list = append(list, name)
		}
	}
	return list
}

func TestShippedSpecsFollowMLIR(t *testing.T) {
	include := strings.TrimSpace(peer.Run(t, "", "llvm-config-22", "--includedir"))
	shipped := &model.Universe{Local: shippedModule(), Shipped: &model.Module{}}
	var differences []string
	for name, files := range tableGenFiles {
		config := ImportConfig{Dialect: name, Includes: []string{include}, TableGen: "llvm-tblgen-22"}
		for _, file := range files {
			config.Files = append(config.Files, filepath.Join(include, "mlir", file))
		}
		var spec strings.Builder
		require.NoError(t, Import(config, &spec, io.Discard))
		imported := &model.Universe{Local: &model.Module{Files: []model.SpecFile{{Source: name, Data: []byte(spec.String())}}}, Shipped: shippedModule()}
		ours, theirs := shipped.Lookup(name).Table.Ops, imported.Lookup(name).Table.Ops
		require.Len(t, ours, len(theirs), name)
		for i, op := range ours {
			require.Equal(t, theirs[i].Name, op.Name)
			for sign, pair := range map[string][2][]string{"+": {facts(op), facts(theirs[i])}, "-": {facts(theirs[i]), facts(op)}} {
				for _, fact := range pair[0] {
					if !slices.Contains(pair[1], fact) {
						differences = append(differences, fmt.Sprint(op.Name, " ", sign, fact))
					}
				}
			}
		}
	}
	for pattern, reason := range deliberate {
		before := len(differences)
		differences = slices.DeleteFunc(differences, regexp.MustCompile("^("+pattern+")$").MatchString)
		assert.Less(t, len(differences), before, "nothing differs any more because %s", reason)
	}
	assert.Empty(t, strings.Join(slices.Sorted(slices.Values(differences)), "\n"))
}

// TestShippedSpecsAreFoundByPath checks what lets a user's run read only the specs that it names.
func TestShippedSpecsAreFoundByPath(t *testing.T) {
	byContents := shippedModule()
	byContents.ByPath = false
	assert.Equal(t, (&model.Universe{Local: byContents}).LocalNames(), (&model.Universe{Local: shippedModule()}).LocalNames())
}
