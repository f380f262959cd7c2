package all_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

var programCount = flag.Int("programs", 40, "how many random programs to run")

const declareShow = "func.func private @show(i32)\n"

const defineShow = `
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i32 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %x)
  ret void
}
`

// execute runs a module's @main, and returns the numbers that it gave to @show.
func execute(t *testing.T, src string) []string {
	// MLIR cannot read a value such as %0#1 in the default case of cf.switch, except in generic form.
	module, err := text.Parse(newContext(), "program", src)
	require.NoError(t, err)
	var generic strings.Builder
	require.NoError(t, text.Print(&generic, module, text.PrintOptions{Generic: true}))
	lowered := peer.Run(t, generic.String(), "mlir-opt-22", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts")
	code := peer.Run(t, lowered, "mlir-translate-22", "--mlir-to-llvmir")
	return strings.Fields(peer.Run(t, strings.Replace(code, "declare void @show(i32)", defineShow, 1), "lli-22", "-O0"))
}

// transformed returns a module's text after the passes of a pipeline.
func transformed(t *testing.T, src, passes string) string {
	module, err := text.Parse(newContext(), "input", src)
	require.NoError(t, err)
	pipeline, err := pass.ParsePipeline("builtin.module("+passes+")",
		[]pass.Pass{transform.Canonicalize(), transform.CSE(), transform.SCCP(), transform.SymbolDCE()})
	require.NoError(t, err)
	require.NoError(t, pipeline.Run(module, pass.Options{}), "%.4000s", src)
	return text.Format(module)
}

// program writes random functions over i32 that always end and are never
// undefined or poison. A scope is the values that may be used at some point.
type program struct {
	*rand.Rand
	strings.Builder
	names   int
	callees []string
}

type scope = []string

func (p *program) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *program) fresh(sigil string) string {
	p.names++
	return fmt.Sprint(sigil, p.names)
}

func (p *program) define(format string, args ...any) string {
	name := p.fresh("%v")
	p.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (p *program) oneOf(words string) string { return p.choose(strings.Fields(words)) }
func (p *program) choose(s []string) string  { return s[p.IntN(len(s))] }
func (p *program) number(n any) string       { return p.define("arith.constant %v : i32", n) }

func (p *program) value(s scope) string {
	switch p.IntN(5) {
	case 0:
		return p.number(p.oneOf("0 0 1 1 -1 2 3 7 255 -2147483648 2147483647"))
	case 1, 2:
		return p.choose(s[max(0, len(s)-3):])
	}
	return p.choose(s)
}

func (p *program) masked(s scope, mask int) string {
	return p.define("arith.andi %s, %s : i32", p.value(s), p.number(mask))
}

func (p *program) condition(s scope) string {
	switch p.IntN(8) {
	case 0:
		return p.define("arith.constant %s", p.oneOf("true false"))
	case 1:
		return p.define("arith.%s %s, %s : i1", p.oneOf("andi ori xori"), p.condition(s), p.condition(s))
	}
	return p.define("arith.cmpi %s, %s, %s : i32", p.oneOf("eq ne slt sle sgt sge ult ule ugt uge"), p.value(s), p.value(s))
}

func (p *program) arithmetic(s scope) string {
	switch p.IntN(10) {
	case 0:
		return p.define("arith.%s %s, %s : i32", p.oneOf("shli shrui shrsi"), p.value(s), p.masked(s, 31))
	case 1:
		divisor := p.define("arith.addi %s, %s overflow<nsw, nuw> : i32", p.masked(s, 15), p.number(1))
		return p.define("arith.%s %s, %s : i32", p.oneOf("divsi divui remsi remui"), p.value(s), divisor)
	case 2:
		return p.define("arith.select %s, %s, %s : i32", p.condition(s), p.value(s), p.value(s))
	case 3:
		narrow := p.oneOf("i1 i8 i16")
		return p.define("arith.%s %s : %s to i32", p.oneOf("extsi extui"), p.define("arith.trunci %s : i32 to %s", p.value(s), narrow), narrow)
	}
	return p.define("arith.%s %s, %s : i32", p.oneOf("addi addi subi subi muli andi ori xori minsi maxsi minui maxui"), p.value(s), p.value(s))
}

func with(s scope, values ...string) scope { return slices.Concat(s, values) }

// statements writes a few statements, which may start new blocks if branches is set.
func (p *program) statements(s scope, depth int, branches bool) scope {
	for range p.IntN(3 + depth) {
		switch roll := p.IntN(16); {
		case roll == 0:
			p.line("func.call @show(%s) : (i32) -> ()", p.value(s))
		case roll == 1 && depth > 1 && len(p.callees) > 0:
			s = with(s, p.define("func.call %s(%s, %s) : (i32, i32) -> i32", p.choose(p.callees), p.value(s), p.value(s)))
		case roll > 11 && depth > 0:
			s = with(s, p.structured(s, depth-1)...)
		case roll > 7 && depth > 0 && branches:
			s = with(s, p.blocks(s, depth-1)...)
		default:
			s = with(s, p.arithmetic(s))
		}
	}
	return s
}

// pair writes statements, and returns two values to pass on.
func (p *program) pair(s scope, depth int, branches bool) string {
	s = p.statements(s, depth, branches)
	return p.value(s) + ", " + p.value(s)
}

func (p *program) structured(s scope, depth int) []string {
	r, i, a, b := p.fresh("%r"), p.fresh("%i"), p.fresh("%a"), p.fresh("%b")
	yield := func(s scope) { p.line("scf.yield %s : i32, i32\n}", p.pair(s, depth, false)) }
	switch p.IntN(6) {
	case 0, 1:
		p.line("%s:2 = scf.if %s -> (i32, i32) {", r, p.condition(s))
		yield(s)
		p.line("else {")
		yield(s)
	case 2:
		p.line("%s:2 = scf.for %s %s = %s to %s step %s iter_args(%s = %s, %s = %s) -> (i32, i32) : i32 {",
			r, p.choose([]string{"", "unsigned"}), i, p.masked(s, 1), p.masked(s, 3), p.number(1+p.IntN(2)), a, p.value(s), b, p.value(s))
		yield(with(s, i, a, b))
	case 3:
		p.line("%s:3 = scf.while (%s = %s, %s = %s, %s = %s) : (i32, i32, i32) -> (i32, i32, i32) {", r, a, p.value(s), b, p.value(s), i, p.masked(s, 3))
		more := p.define("arith.cmpi sgt, %s, %s : i32", i, p.number(0))
		p.line("scf.condition(%s) %s, %s : i32, i32, i32", more, p.pair(with(s, i, a, b), depth, false), i)
		p.line("} do {\n^body(%s: i32, %s: i32, %s: i32):", a, b, i)
		p.line("scf.yield %s, %s : i32, i32, i32\n}", p.pair(with(s, i, a, b), depth, false), p.define("arith.subi %s, %s : i32", i, p.number(1)))
	case 4:
		p.line("%s:2 = scf.index_switch %s -> i32, i32", r, p.define("arith.index_cast %s : i32 to index", p.masked(s, 3)))
		for _, label := range []string{"case 0", "case 3", "default"} {
			p.line("%s {", label)
			yield(s)
		}
	default:
		p.line("%s:2 = scf.execute_region -> (i32, i32) {", r)
		p.line("scf.yield %s : i32, i32\n}", p.pair(s, depth, true))
	}
	return []string{r + "#0", r + "#1"}
}

func (p *program) blocks(s scope, depth int) []string {
	left, right, join := p.fresh("^l"), p.fresh("^r"), p.fresh("^j")
	i, a, b, x, y := p.fresh("%i"), p.fresh("%a"), p.fresh("%b"), p.fresh("%x"), p.fresh("%y")
	to := func(block string) string { return fmt.Sprintf("%s(%s, %s : i32, i32)", block, p.value(s), p.value(s)) }
	arm := func(block, next string) {
		a, b := p.fresh("%a"), p.fresh("%b")
		p.line("%s(%s: i32, %s: i32):", block, a, b)
		p.line("cf.br %s(%s : i32, i32)", next, p.pair(with(s, a, b), depth, true))
	}
	if kind := p.IntN(4); kind == 0 {
		p.line("cf.br %s(%s, %s, %s : i32, i32, i32)", left, p.masked(s, 3), p.value(s), p.value(s))
		p.line("%s(%s: i32, %s: i32, %s: i32):", left, i, a, b)
		s = with(s, i, a, b)
		p.line("cf.cond_br %s, %s, %s\n%s:", p.define("arith.cmpi sgt, %s, %s : i32", i, p.number(0)), right, to(join), right)
		p.line("cf.br %s(%s, %s : i32, i32, i32)", left, p.define("arith.subi %s, %s : i32", i, p.number(1)), p.pair(s, depth, true))
	} else {
		// Every block has a branch to it, since MLIR does not lower those that have none.
		second, afterLeft := p.choose([]string{left, right, right, join}), p.choose([]string{right, join, join})
		if second != right {
			afterLeft = right
		}
		if kind == 1 {
			p.line("cf.switch %s : i32, [default: %s, 0: %s, 2: %s]", p.masked(s, 3), to(second), to(left), to(p.choose([]string{left, right, join})))
		} else {
			p.line("cf.cond_br %s, %s, %s", p.condition(s), to(left), to(second))
		}
		arm(left, afterLeft)
		arm(right, join)
	}
	p.line("%s(%s: i32, %s: i32):", join, x, y)
	return []string{x, y}
}

func (p *program) function(visibility, name string, depth int) {
	p.line("func.func %s %s(%%p: i32, %%q: i32) -> i32 {", visibility, name)
	s := p.statements(p.statements(scope{"%p", "%q"}, depth, true), depth, true)
	result := p.value(s)
	for _, v := range s[max(0, len(s)-4):] {
		result = p.define("arith.addi %s, %s : i32", p.define("arith.muli %s, %s : i32", result, p.number(31)), v)
	}
	p.line("return %s : i32\n}", result)
}

// randomModule has the programs numbered from first up to end, and a @main that calls each.
func randomModule(first, end int) string {
	p := &program{}
	for n := first; n < end; n++ {
		p.Rand, p.callees = rand.New(rand.NewPCG(uint64(n), 0)), nil
		for range 2 {
			name := p.fresh("@helper")
			p.function("private", name, 1+len(p.callees))
			p.callees = append(p.callees, name)
		}
		p.function("", fmt.Sprint("@program", n), 3)
	}
	p.line("%sfunc.func @main() -> i32 {", declareShow)
	for n := first; n < end; n++ {
		for _, args := range [][2]int32{{0, 1}, {3, 3}, {-1, 2}, {p.Int32(), -p.Int32()}} {
			p.line("call @show(%s) : (i32) -> ()", p.define("call @program%d(%s, %s) : (i32, i32) -> i32", n, p.number(args[0]), p.number(args[1])))
		}
	}
	p.line("return %s : i32\n}", p.number(0))
	return p.String()
}

func TestPassesKeepWhatProgramsDo(t *testing.T) {
	peer.Need(t, "mlir-opt-22", "mlir-translate-22", "lli-22")
	const batch = 40
	for first := 0; first < *programCount; first += batch {
		src := randomModule(first, first+batch)
		want, unchanged := execute(t, src), transformed(t, src, "")
		require.GreaterOrEqual(t, len(want), 4*batch)
		for _, passes := range []string{"canonicalize", "cse", "sccp", "symbol-dce", "sccp,func.func(cse,canonicalize),symbol-dce"} {
			after := transformed(t, src, passes)
			require.Less(t, strings.Count(after, "\n"), strings.Count(unchanged, "\n"), "%s finds something to do", passes)
			require.True(t, slices.Equal(want, execute(t, after)), "%s changes the results of the batch from %d", passes, first)
		}
	}
}
