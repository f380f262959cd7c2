package arith_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/internal/testing/foldtest"
	"github.com/opgen/opgen/ir"
)

var dialects = []*ir.Dialect{arith.Dialect(), funcs.Dialect()}

func TestFoldersAgreeWithLLVM(t *testing.T) {
	foldtest.Compare(t, dialects, llvmTable())
}

func TestDefinedProgramsFoldToOneConstant(t *testing.T) {
	foldtest.Programs(t, dialects, llvmTable(), "arith.constant")
}

func llvmTable() (table []foldtest.Op) {
	add := func(name string, types []foldtest.Signature, llvm, flags string) {
		table = append(table, foldtest.Op{Name: "arith." + name, Types: types, LLVM: llvm, Flags: flags})
	}
	// pairs yields each op and its instruction from "op=instruction ...".
	pairs := func(list string, visit func(name, llvm string)) {
		for pair := range strings.FieldsSeq(list) {
			name, llvm, _ := strings.Cut(pair, "=")
			visit(name, llvm)
		}
	}
	plain := func(types []foldtest.Signature, list string) {
		pairs(list, func(name, llvm string) { add(name, types, llvm, "") })
	}

	plain(foldtest.IntBinary, `addi=add subi=sub muli=mul divui=udiv divsi=sdiv remui=urem remsi=srem andi=and ori=or xori=xor
		shli=shl shrui=lshr shrsi=ashr maxsi=@llvm.smax maxui=@llvm.umax minsi=@llvm.smin minui=@llvm.umin`)
	plain(foldtest.IntSelect, "select=select")
	plain(foldtest.IntWiden, "extui=zext extsi=sext")
	plain(foldtest.IntNarrow, "trunci=trunc")
	for _, flags := range []string{"nsw", "nuw", "nsw, nuw"} {
		words, attr := " "+strings.ReplaceAll(flags, ",", ""), "overflowFlags = #arith.overflow<"+flags+">"
		pairs("addi=add subi=sub muli=mul shli=shl", func(name, llvm string) { add(name, foldtest.IntBinary, llvm+words, attr) })
		add("trunci", foldtest.IntNarrow, "trunc"+words, attr)
	}
	pairs("divui=udiv divsi=sdiv shrui=lshr shrsi=ashr", func(name, llvm string) { add(name, foldtest.IntBinary, llvm+" exact", "isExact") })
	for i, predicate := range strings.Fields("eq ne slt sle sgt sge ult ule ugt uge") {
		add("cmpi", foldtest.IntCompare, "icmp "+predicate, fmt.Sprint("predicate = ", i))
	}

	add("ceildivui", foldtest.IntBinary, roundedDivision("u", "or i1 true, true", "add"), "")
	add("ceildivsi", foldtest.IntBinary, roundedDivision("s", "icmp sge $T %signs, 0", "add"), "")
	add("floordivsi", foldtest.IntBinary, roundedDivision("s", "icmp slt $T %signs, 0", "sub"), "")
	twoResults := func(name string, types []foldtest.Signature, first, second string) {
		add(name, types, first, "")
		table = append(table, foldtest.Op{Name: "arith." + name, Types: types, LLVM: second, Result: 1})
	}
	twoResults("addui_extended", foldtest.IntWithCarry, "add", "%sum = add $T %a, %b\n%r = icmp ult $T %sum, %a")
	twoResults("mului_extended", foldtest.IntInHalves, "mul", highProduct("zext"))
	twoResults("mulsi_extended", foldtest.IntInHalves, "mul", highProduct("sext"))

	plain(foldtest.FloatUnary, "negf=fneg")
	plain(foldtest.FloatBinary, `addf=fadd subf=fsub mulf=fmul divf=fdiv remf=frem
		maximumf=@llvm.maximum minimumf=@llvm.minimum maxnumf=@llvm.maximumnum minnumf=@llvm.minimumnum`)
	plain(foldtest.FloatWiden, "extf=fpext")
	plain(foldtest.FloatNarrow, "truncf=fptrunc")
	plain(foldtest.IntToFloat, "uitofp=uitofp sitofp=sitofp")
	plain(foldtest.FloatToInt, "fptoui=fptoui fptosi=fptosi")
	plain(foldtest.Bitcast, "bitcast=bitcast")
	for i, predicate := range strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true") {
		add("cmpf", foldtest.FloatCompare, "fcmp "+predicate, fmt.Sprint("predicate = ", i))
	}
	for _, flag := range []string{"nnan", "ninf"} {
		attr := "fastmath = #arith.fastmath<" + flag + ">"
		add("negf", foldtest.FloatUnary, "fneg "+flag, attr)
		pairs("addf=fadd divf=fdiv", func(name, llvm string) { add(name, foldtest.FloatBinary, llvm+" "+flag, attr) })
		add("cmpf", foldtest.FloatCompare, "fcmp "+flag+" ult", attr+", predicate = 11")
	}
	return table
}

// roundedDivision moves an inexact quotient one step if the condition holds.
func roundedDivision(sign, condition, step string) string {
	return fmt.Sprintf(`%%q = %sdiv $T %%a, %%b
		%%rest = %[1]srem $T %%a, %%b
		%%signs = xor $T %%a, %%b
		%%wanted = %s
		%%inexact = icmp ne $T %%rest, 0
		%%moves = and i1 %%wanted, %%inexact
		%%moved = %s $T %%q, 1
		%%r = select i1 %%moves, $T %%moved, $T %%q`, sign, condition, step)
}

func highProduct(extend string) string {
	return fmt.Sprintf(`%%x = %s $T %%a to $W
		%%y = %[1]s $T %%b to $W
		%%product = mul $W %%x, %%y
		%%high = lshr $W %%product, $N
		%%r = trunc $W %%high to $T`, extend)
}
