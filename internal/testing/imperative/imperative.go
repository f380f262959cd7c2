// Package imperative writes random programs as a simple front end would: with
// variables in memory, calls, loops and arbitrary branches. Package ir/random makes no calls, and few variables.
package imperative

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Style is the dialects that a program is written in.
type Style string

// The styles. Standard is func, cf, scf, affine and memref, and Imp is the test dialect of that name.
const (
	Standard Style = "standard"
	LLVM     Style = "llvm"
	Imp      Style = "imp"
)

// syntax has the formats of the ops that differ among styles.
type syntax struct {
	function, private, call, ret, jump, branch, choice string
	constant, binary, compare                          string
	operators                                          []string
	// handle is the type of a variable, and pointer that of one which holds a handle.
	handle, pointer      string
	declare, load, store string
}

var arithOperators = strings.Fields("addi addi subi muli andi ori xori divui remsi")

var syntaxes = map[Style]syntax{
	Standard: {
		"func.func", "func.func private", "func.call", "func.return", "cf.br", "cf.cond_br", "cf.switch %s : i32, [default: %s, %s]",
		"arith.constant %d : i32", "arith.%s %s, %s : i32", "arith.cmpi %s, %s, %s : i32", arithOperators,
		"memref<i32>", "memref<memref<i32>>",
		"memref.alloca() : %[2]s", "memref.load %[1]s[] : %[2]s", "memref.store %[4]s, %[1]s[] : %[2]s",
	},
	LLVM: {
		"llvm.func", "llvm.func internal", "llvm.call", "llvm.return", "llvm.br", "llvm.cond_br", "llvm.switch %s : i32, %s [%s]",
		"llvm.mlir.constant(%d : i32) : i32", "llvm.%s %s, %s : i32", `llvm.icmp "%s" %s, %s : i32`, strings.Fields("add add sub mul and or xor udiv srem"),
		"!llvm.ptr", "!llvm.ptr",
		"llvm.alloca %%one x %[3]s : (i32) -> %[2]s", "llvm.load %[1]s : %[2]s -> %[3]s", "llvm.store %[4]s, %[1]s : %[3]s, %[2]s",
	},
	Imp: {
		"imp.func", "imp.func private", "imp.call", "imp.return", "imp.goto", "imp.fork", "",
		"arith.constant %d : i32", "arith.%s %s, %s : i32", "arith.cmpi %s, %s, %s : i32", arithOperators,
		"!imp.var<i32>", "!imp.var<!imp.var<i32>>",
		"imp.var %[1]s : %[3]s", "imp.get %[1]s : %[2]s", "imp.set %[1]s = %[4]s : %[2]s",
	},
}

// Program returns the text of a module whose public function @main takes two i32. It always ends.
func Program(seed uint64, style Style) string {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0)), style: style, syntax: syntaxes[style]}
	for i := range 3 {
		p.function(fmt.Sprint("@f", i), 1+i/2)
	}
	p.function("@main", 3)
	return p.String()
}

type program struct {
	*rand.Rand
	strings.Builder
	syntax
	style   Style
	names   int
	callees []string
}

// scope is what can be used at some place. branches says that new blocks may start there.
type scope struct {
	values, variables, pointers []string
	branches                    bool
}

func (s scope) with(values ...string) scope {
	s.values = slices.Concat(s.values, values)
	return s
}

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

func (p *program) choose(s []string) string { return s[p.IntN(len(s))] }
func (p *program) number(n int) string      { return p.define(p.constant, n) }

func (p *program) operator(prefix string) string {
	return p.operators[slices.IndexFunc(p.operators, func(o string) bool { return strings.HasPrefix(o, prefix) })]
}

func (p *program) apply(prefix, a, b string) string {
	return p.define(p.binary, p.operator(prefix), a, b)
}

func (p *program) get(v string) string { return p.define(p.load, v, p.handle, "i32") }
func (p *program) set(v, value string) { p.line(p.store, v, p.handle, "i32", value) }

func (p *program) declared(first, handle, held string) string {
	v := p.define(p.declare, first, handle, held)
	if p.style != Imp {
		p.line(p.store, v, handle, held, first)
	}
	return v
}

func (p *program) variable(s scope) string {
	if len(s.pointers) > 0 && p.IntN(6) == 0 {
		return p.define(p.load, p.choose(s.pointers), p.pointer, p.handle)
	}
	return p.choose(s.variables)
}

func (p *program) value(s scope) string {
	switch p.IntN(5) {
	case 0:
		return p.number(p.IntN(5) - 1)
	case 1, 2:
		return p.get(p.variable(s))
	}
	return p.choose(s.values)
}

func (p *program) small(s scope) string { return p.apply("and", p.value(s), p.number(3)) }

func (p *program) condition(s scope) string {
	return p.define(p.compare, p.choose([]string{"eq", "ne", "slt", "ugt"}), p.value(s), p.value(s))
}

// arithmetic divides only by what is not zero here, though it may be elsewhere.
func (p *program) arithmetic(s scope) string {
	operator, divisor := p.choose(p.operators), p.value(s)
	if !strings.Contains(operator, "div") && !strings.Contains(operator, "rem") {
		return p.define(p.binary, operator, p.value(s), divisor)
	}
	divisor = p.apply("and", divisor, p.number(3))
	dividend, into := p.choose(s.values), p.variable(s)
	p.countedLoop(s, divisor, func(scope) { p.set(into, p.define(p.binary, operator, dividend, divisor)) })
	return p.get(into)
}

func (p *program) statements(s scope, depth int) scope {
	for range 1 + p.IntN(4) {
		switch roll := p.IntN(20); {
		case roll < 2:
			s.variables = append(slices.Clip(s.variables), p.declared(p.value(s), p.handle, "i32"))
		case roll == 2 && p.IntN(2) == 0:
			s.pointers = append(slices.Clip(s.pointers), p.declared(p.choose(s.variables), p.pointer, p.handle))
		case roll < 5 && len(p.callees) > 0:
			passed := p.declared(p.value(s), p.handle, "i32")
			s = s.with(p.define("%s %s(%s, %s) : (i32, %s) -> i32", p.call, p.choose(p.callees), p.value(s), passed, p.handle), p.get(passed))
		case roll > 16 && depth > 0 && s.branches:
			p.tangle(s, depth-1)
		case roll > 11 && depth > 0:
			s = p.structured(s, depth-1)
		case roll > 8:
			s = s.with(p.arithmetic(s))
		default:
			p.set(p.variable(s), p.apply("add", p.value(s), p.value(s)))
		}
	}
	return s
}

// countedLoop runs a body some small number of times.
func (p *program) countedLoop(s scope, times string, body func(scope)) {
	i, inner := p.fresh("%i"), s
	inner.branches = false
	switch {
	case s.branches && (p.style == LLVM || p.IntN(3) == 0):
		counter, head, inside, done := p.declared(times, p.handle, "i32"), p.fresh("^h"), p.fresh("^b"), p.fresh("^d")
		p.line("%s %s\n%[2]s:", p.jump, head)
		left := p.get(counter)
		p.line("%s %s, %s, %s\n%[3]s:", p.branch, p.define(p.compare, "ne", left, p.number(0)), inside, done)
		body(s.with(left))
		p.set(counter, p.apply("sub", left, p.number(1)))
		p.line("%s %s\n%s:", p.jump, head, done)
		return
	case p.style == Imp:
		p.line("imp.repeat %s {\n^body(%s: i32):", times, i)
	default:
		p.line("scf.for %s = %s to %s step %s : i32 {", i, p.number(0), times, p.number(1))
	}
	body(inner.with(i))
	p.line("}")
}

func (p *program) structured(s scope, depth int) scope {
	inner := s
	inner.branches = false
	switch roll := p.IntN(8); {
	case roll < 2 || p.style == LLVM:
		p.countedLoop(s, p.small(s), func(s scope) { p.statements(s, depth) })
	case p.style == Imp:
		return p.impRegions(inner, depth, roll).in(s)
	default:
		return p.standardRegions(inner, depth, roll).in(s)
	}
	return s
}

func (s scope) in(outer scope) scope {
	s.branches = outer.branches
	return s
}

// yield writes statements, and then a terminator with one value.
func (p *program) yield(s scope, depth int, format string) {
	p.line(format, p.value(p.statements(s, depth)))
}

func (p *program) standardRegions(s scope, depth, roll int) scope {
	const yield = "scf.yield %s : i32\n}"
	result, a := p.fresh("%r"), p.fresh("%a")
	switch roll {
	case 2:
		p.line("scf.if %s {", p.condition(s))
		p.statements(s, depth)
		p.line("}")
		return s
	case 3:
		p.line("%s = scf.if %s -> i32 {", result, p.condition(s))
		p.yield(s, depth, yield+" else {")
		p.yield(s, depth, yield)
	case 4:
		p.line("%s = scf.while (%s = %s) : (i32) -> i32 {", result, a, p.small(s))
		p.statements(s.with(a), depth)
		p.line("scf.condition(%s) %s : i32\n} do {\n^body(%[2]s: i32):", p.define(p.compare, "ne", a, p.number(0)), a)
		p.statements(s.with(a), depth)
		p.line(yield, p.apply("sub", a, p.number(1)))
	case 5:
		p.line("%s = scf.index_switch %s -> i32", result, p.define("arith.index_cast %s : i32 to index", p.small(s)))
		for _, label := range []string{"case 0", "case 2", "default"} {
			p.line("%s {", label)
			p.yield(s, depth, yield)
		}
	case 6:
		i := p.fresh("%i")
		p.line("%s = affine.for %s = 0 to %d iter_args(%s = %s) -> i32 {", result, i, p.IntN(3), a, p.value(s))
		p.line("affine.if affine_set<(d0) : (d0 == 0)>(%s) {", i)
		p.line("affine.store %s, %s[] : memref<i32>\n}", p.value(p.statements(s, 0)), p.variable(scope{variables: s.variables}))
		p.yield(s.with(a), depth, "affine.yield %s : i32\n}")
	default:
		p.line("%s = scf.execute_region -> i32 {", result)
		p.yield(s.in(scope{branches: true}), depth, yield)
	}
	return s.with(result)
}

func (p *program) impRegions(s scope, depth, roll int) scope {
	const yield = "imp.yield %s : i32\n}"
	result, a := p.fresh("%r"), p.fresh("%a")
	switch roll {
	case 2:
		p.line("imp.when %s {", p.condition(s))
		p.statements(s, depth)
		p.line("}")
		return s
	case 3:
		p.line("imp.if %s {", p.condition(s))
		p.statements(s, depth)
		p.line("imp.yield\n} else {}")
		return s
	case 4:
		p.line("%s = imp.while %s : i32 {\n^test(%s: i32):", result, p.small(s), a)
		p.statements(s.with(a), 0)
		p.line("imp.yield %s : i1\n} do {\n^body(%s: i32):", p.define(p.compare, "ne", a, p.number(0)), a)
		p.statements(s.with(a), depth)
		p.line(yield, p.apply("sub", a, p.number(1)))
	default:
		p.line("%s = imp.if %s -> i32 {", result, p.condition(s))
		p.yield(s.in(scope{branches: true}), depth, yield+" else {")
		p.yield(s, depth, yield)
	}
	return s.with(result)
}

// tangle writes blocks that branch to each other at random until a counter runs out. Some may not be reached.
func (p *program) tangle(s scope, depth int) {
	fuel, done, blocks := p.declared(p.number(4), p.handle, "i32"), p.fresh("^d"), make([]string, 1+p.IntN(4))
	for i := range blocks {
		blocks[i] = p.fresh("^t")
	}
	choose := func() {
		if p.choice == "" || p.IntN(3) > 0 {
			p.line("%s %s, %s, %s", p.branch, p.condition(s), p.choose(blocks), p.choose(blocks))
			return
		}
		var cases []string
		for i := range 1 + p.IntN(6) {
			cases = append(cases, fmt.Sprintf("%d: %s", i, p.choose(append(blocks, done))))
		}
		p.line(p.choice, p.small(s), p.choose(blocks), strings.Join(cases, ", "))
	}
	choose()
	for _, b := range blocks {
		p.line("%s:", b)
		p.statements(s, depth)
		left, on := p.apply("sub", p.get(fuel), p.number(1)), p.fresh("^o")
		p.set(fuel, left)
		p.line("%s %s, %s, %s\n%[3]s:", p.branch, p.define(p.compare, "sgt", left, p.number(0)), on, done)
		choose()
	}
	p.line("%s:", done)
}

func (p *program) function(name string, depth int) {
	s := scope{values: []string{"%x"}, variables: []string{"%y"}, branches: name == "@main" || p.style == LLVM || p.IntN(2) == 0}
	switch {
	case name == "@main":
		p.line("%s @main(%%x: i32, %%z: i32) -> i32 {", p.syntax.function)
	case p.style == LLVM:
		p.line(`%s %s(%%x: i32, %%y: %s) -> i32 attributes {sym_visibility = "private"} {`, p.private, name, p.handle)
	default:
		p.line("%s %s(%%x: i32, %%y: %s) -> i32 {", p.private, name, p.handle)
	}
	p.line("%%one = "+p.constant, 1)
	if name == "@main" {
		s.variables[0] = p.declared("%z", p.handle, "i32")
	}
	s.variables = append(s.variables, p.declared("%x", p.handle, "i32"))
	s = p.statements(s, depth)
	if name != "@main" && s.branches && p.IntN(2) == 0 {
		p.earlyReturn(s, name)
	}
	s = p.statements(s, depth)
	sum := p.value(s)
	for _, v := range s.variables {
		sum = p.apply("add", p.apply("mul", sum, p.number(31)), p.get(v))
	}
	p.line("%s %s : i32\n}", p.ret, sum)
	p.callees = append(p.callees, name)
}

// earlyReturn gives the function a second way out, which may call it again with a smaller argument.
func (p *program) earlyReturn(s scope, name string) {
	early, late := p.fresh("^e"), p.fresh("^l")
	odd := p.define(p.compare, "eq", p.apply("and", "%x", p.number(1)), p.number(1))
	p.line("%s %s, %s, %s\n%[3]s:", p.branch, odd, early, late)
	result := p.value(s)
	if p.IntN(3) == 0 {
		result = p.define("%s %s(%s, %%y) : (i32, %s) -> i32", p.call, name, p.apply("sub", "%x", p.number(1)), p.handle)
	}
	p.line("%s %s : i32\n%s:", p.ret, result, late)
}
