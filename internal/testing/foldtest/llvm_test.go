package foldtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/testing/foldtest"
	"github.com/opgen/opgen/ir"
)

var dialects = []*ir.Dialect{llvm.Dialect(), funcs.Dialect()}

func TestLLVMDialectFoldsAsLLVM(t *testing.T) {
	foldtest.Compare(t, dialects, llvmTable())
}

func TestDefinedLLVMProgramsFoldToOneConstant(t *testing.T) {
	foldtest.Programs(t, dialects, llvmTable(), "llvm.mlir.constant")
}

func llvmTable() (table []foldtest.Op) {
	// add lists ops that are named as their instructions, which take the suffix.
	add := func(names string, types []foldtest.Signature, suffix, flags string) {
		for name := range strings.FieldsSeq(names) {
			instruction := strings.Replace(name, "intr.", "@llvm.", 1) + " " + suffix
			table = append(table, foldtest.Op{Name: "llvm." + name, Types: types, LLVM: strings.TrimSpace(instruction), Flags: flags})
		}
	}
	add(`add sub mul udiv sdiv urem srem and or xor shl lshr ashr intr.smax intr.smin intr.umax intr.umin
		intr.sadd.sat intr.uadd.sat intr.ssub.sat intr.usub.sat`, foldtest.IntBinary, "", "")
	add("intr.ctpop", foldtest.IntUnary, "", "")
	add("select", foldtest.IntSelect, "", "")
	add("zext sext", foldtest.IntWiden, "", "")
	add("trunc", foldtest.IntNarrow, "", "")
	for i, words := range []string{"nsw", "nuw", "nsw nuw"} {
		flags := fmt.Sprintf("overflowFlags = %d : i32", i+1)
		add("add sub mul shl", foldtest.IntBinary, words, flags)
		add("trunc", foldtest.IntNarrow, words, flags)
	}
	add("udiv sdiv lshr ashr", foldtest.IntBinary, "exact", "isExact")
	add("or", foldtest.IntBinary, "disjoint", "isDisjoint")
	add("zext", foldtest.IntWiden, "nneg", "nonNeg")
	for i, predicate := range strings.Fields("eq ne slt sle sgt sge ult ule ugt uge") {
		add("icmp", foldtest.IntCompare, predicate, fmt.Sprint("predicate = ", i))
	}
	for _, pair := range [][2]string{{"abs", "is_int_min_poison"}, {"ctlz", "is_zero_poison"}, {"cttz", "is_zero_poison"}} {
		name, flag := pair[0], pair[1]
		for _, set := range []string{"false", "true"} {
			call := "%r = call $T @llvm." + name + "($T %a, i1 " + set + ")"
			table = append(table, foldtest.Op{Name: "llvm.intr." + name, Types: foldtest.IntUnary, LLVM: call, Flags: flag + " = " + set})
		}
	}

	add("fneg intr.fabs intr.ceil intr.floor intr.trunc intr.round intr.roundeven", foldtest.FloatUnary, "", "")
	add("fadd fsub fmul fdiv frem intr.copysign intr.maximum intr.minimum", foldtest.FloatBinary, "", "")
	add("intr.fma", foldtest.FloatTernary, "", "")
	add("fpext", foldtest.FloatWiden, "", "")
	add("fptrunc", foldtest.FloatNarrow, "", "")
	add("uitofp sitofp", foldtest.IntToFloat, "", "")
	add("uitofp", foldtest.IntToFloat, "nneg", "nonNeg")
	add("fptoui fptosi", foldtest.FloatToInt, "", "")
	add("bitcast", foldtest.Bitcast, "", "")
	for i, predicate := range strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true") {
		add("fcmp", foldtest.FloatCompare, predicate, fmt.Sprint("predicate = ", i))
	}
	for _, flag := range []string{"nnan", "ninf"} {
		add("fadd fdiv", foldtest.FloatBinary, flag, "fastmathFlags = #llvm.fastmath<"+flag+">")
	}
	return table
}
