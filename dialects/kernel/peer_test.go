package kernel_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/dialects/kernel"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// element is a type of lane.
type element struct {
	name  string
	width int
}

var elements = []element{
	{"i3", 3}, {"si8", 8}, {"ui8", 8}, {"i16", 16}, {"si13", 13}, {"ui32", 32}, {"si64", 64}, {"ui64", 64},
	{"i64", 64}, {"index", 64}, {"f32", 32}, {"f64", 64},
}

func (e element) isFloat() bool { return e.name[0] == 'f' }

// ops returns the ops that take the element, without the dialect's prefix.
func (e element) ops() []string {
	if e.isFloat() {
		return strings.Fields("f_add f_sub f_mul f_div f_rem f_neg f_abs sqrt tanh fma")
	}
	ops := "i_add i_sub i_mul i_neg"
	if e.name[0] != 'u' {
		ops += " s_abs s_div s_rem s_mul_hi s_add_sat s_sub_sat"
	}
	if e.name[0] != 's' {
		ops += " u_div u_rem u_mul_hi u_add_sat u_sub_sat"
	}
	return strings.Fields(ops)
}

func arity(op string) int {
	switch op {
	case "i_neg", "s_abs", "f_neg", "f_abs", "sqrt", "tanh":
		return 1
	case "fma":
		return 3
	}
	return 2
}

// shape is a scalar if it has no lanes.
type shape struct {
	element
	lanes int
}

func (s shape) of(element string) string {
	if s.lanes == 0 {
		return element
	}
	return fmt.Sprintf("vector<%dx%s>", s.lanes, element)
}

func (s shape) String() string { return s.of(s.name) }

// signless returns the type after conversion.
func (s shape) signless() string { return s.of(strings.TrimLeft(s.name, "su")) }

// program is a function without inputs that returns all that it computes.
type program struct {
	*rapid.T
	body    strings.Builder
	values  int
	results []result
}

type result struct {
	name, op string
	shape
}

func (p *program) emit(format string, args ...any) string {
	p.values++
	name := fmt.Sprintf("%%v%d", p.values)
	fmt.Fprintf(&p.body, "  %s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

// literal returns a number. A divisor is neither 0 nor -1, so that the division is defined.
func (p *program) literal(e element, divisor bool) string {
	if e.isFloat() {
		edges := rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.NaN(), 1e-40, 3e38})
		v := rapid.OneOf(edges, rapid.Float64Range(-20, 20), rapid.Float64Range(-20, 20)).Draw(p.T, "float")
		if e.width == 32 {
			return fmt.Sprintf("0x%08X", math.Float32bits(float32(v)))
		}
		return fmt.Sprintf("0x%016X", math.Float64bits(v))
	}
	top := int64(-1) << (e.width - 1)
	v := num.NewInt(e.width, rapid.OneOf(rapid.SampledFrom([]int64{0, 1, -1, top, ^top}), rapid.Int64()).Draw(p.T, "integer"))
	if divisor && (v.IsZero() || v.Not().IsZero()) {
		v = num.NewInt(e.width, 3)
	}
	return v.Big(e.name[0] != 'u').String()
}

func (p *program) constant(s shape, divisor bool) string {
	if s.lanes == 0 {
		return p.emit("kernel.constant %s : %v", p.literal(s.element, divisor), s)
	}
	if rapid.IntRange(0, 3).Draw(p.T, "splat") == 3 {
		return p.emit("kernel.constant dense<%s> : %v", p.literal(s.element, divisor), s)
	}
	var lanes []string
	for range s.lanes {
		lanes = append(lanes, p.literal(s.element, divisor))
	}
	return p.emit("kernel.constant dense<[%s]> : %v", strings.Join(lanes, ", "), s)
}

// addChain adds ops on one type, each of which may use the earlier ones.
func (p *program) addChain(s shape) {
	pool := []string{p.constant(s, false), p.constant(s, false), p.constant(s, false)}
	pick := func() string { return rapid.SampledFrom(pool).Draw(p.T, "operand") }
	for _, op := range rapid.Permutation(append(s.ops(), "join")).Draw(p.T, "ops") {
		var name string
		switch {
		case op == "join" && s.lanes < 2:
			continue
		case op == "join":
			n := rapid.IntRange(1, s.lanes-1).Draw(p.T, "cut")
			low, high := shape{s.element, n}, shape{s.element, s.lanes - n}
			name = p.emit("kernel.join %s, %s : %v, %v",
				p.emit("kernel.slice %s[%d] : %v to %v", pick(), n, s, high),
				p.emit("kernel.slice %s[0] : %v to %v", pick(), s, low), high, low)
		case arity(op) == 3:
			name = p.emit("kernel.fma %s, %s, %s : %v", pick(), pick(), pick(), s)
		case arity(op) == 1:
			name = p.emit("kernel.%s %s : %v", op, pick(), s)
		case slices.Contains([]string{"s_div", "u_div", "s_rem", "u_rem"}, op):
			name = p.emit("kernel.%s %s, %s : %v", op, pick(), p.constant(s, true), s)
		default:
			name = p.emit("kernel.%s %s, %s : %v", op, pick(), pick(), s)
		}
		// The last bits of tanh differ among libraries, and must not spread.
		p.results = append(p.results, result{name, op, s})
		if op != "tanh" {
			pool = append(pool, name)
		}
	}
}

func (p *program) list(item func(result) string) string {
	var items []string
	for _, r := range p.results {
		items = append(items, item(r))
	}
	return strings.Join(items, ", ")
}

func (p *program) source(name string) string {
	types := p.list(func(r result) string { return r.shape.String() })
	return fmt.Sprintf("func.func @%s() -> (%s) {\n%s  return %s : %s\n}\n", name, types, &p.body, p.list(func(r result) string { return r.name }), types)
}

// driver returns a main that prints the bits of each lane that the functions return.
func (p *program) driver(functions []string) string {
	var d program
	format := d.emit("llvm.mlir.addressof @format : !llvm.ptr")
	for _, function := range functions {
		fmt.Fprintf(&d.body, "  %%%s:%d = func.call @%[1]s() : () -> (%[3]s)\n", function, len(p.results), p.list(result.signless))
		for i, r := range p.results {
			v, lane := fmt.Sprintf("%%%s#%d", function, i), fmt.Sprint("i", r.width)
			cast := "bitcast"
			if r.shape.name == "index" {
				cast = "index_cast"
			}
			v = d.emit("arith.%s %s : %s to %s", cast, v, r.signless(), r.of(lane))
			if r.width < 64 {
				v = d.emit("arith.extui %s : %s to %s", v, r.of(lane), r.of("i64"))
			}
			for at := range max(r.lanes, 1) {
				bits := v
				if r.lanes > 0 {
					bits = d.emit("llvm.extractelement %s[%s : i32] : %s", v, d.emit("arith.constant %d : i32", at), r.of("i64"))
				}
				d.emit("llvm.call @printf(%s, %s) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32", format, bits)
			}
		}
	}
	status := d.emit("arith.constant 0 : i32")
	return `llvm.mlir.global private constant @format("%llx\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
func.func @main() -> i32 {
` + d.body.String() + "  return " + status + " : i32\n}\n"
}

// agrees reports whether two runs gave the same lane.
func (r result) agrees(a, b uint64) bool {
	if a == b || !r.isFloat() {
		return a == b
	}
	format, _ := num.FormatNamed(r.shape.name)
	isNaN := func(bits uint64) bool { return num.FloatFromBits(format, num.NewUint(r.width, bits)).IsNaN() }
	return isNaN(a) && isNaN(b) || r.op == "tanh" && max(a, b)-min(a, b) <= 3
}

func TestConvertingUnrollingAndFoldingAgreeUnderLLI(t *testing.T) {
	peer.Need(t, "mlir-opt-22", "mlir-translate-22", "lli-22")
	seeded.Check(t, 16, func(rt *rapid.T) {
		p := &program{T: rt}
		for _, e := range rapid.Permutation(elements).Draw(rt, "elements")[:4] {
			p.addChain(shape{e, rapid.SampledFrom([]int{7, 0, 4, 1, 2, 9}).Draw(rt, "lanes")})
		}
		maxLanes := rapid.Int64Range(1, 4).Draw(rt, "max-lanes")

		functions := []string{"converted", "unrolled", "folded"}
		converted, unrolled, folded := parse(rt, p.source(functions[0])), parse(rt, p.source(functions[1])), parse(rt, p.source(functions[2]))
		require.NoError(rt, kernel.Unroll(unrolled, maxLanes))
		require.NoError(rt, ir.Verify(unrolled))
		for op := range unrolled.Walk() {
			if op.Has(ir.TriviallyUnrollable) {
				if v, ok := op.Result(0).Type().(*ir.VectorType); ok {
					require.LessOrEqual(rt, v.Shape()[0], maxLanes)
				}
			}
		}
		run(rt, folded, "canonicalize")
		for op := range folded.Walk() {
			require.Contains(rt, []string{"builtin.module", "func.func", "func.return", "kernel.constant"}, op.Name(), "%s", p.source("f"))
		}

		module := p.driver(functions)
		for _, m := range []*ir.Operation{converted, unrolled, folded} {
			run(rt, m, "convert-kernel")
			module += text.Format(m.Region(0).Entry().First()) + "\n"
		}
		lowered := peer.Run(t, module, "mlir-opt-22", "--convert-math-to-llvm", "--convert-arith-to-llvm", "--convert-func-to-llvm", "--reconcile-unrealized-casts")
		lines := strings.Fields(peer.Run(t, peer.Run(t, lowered, "mlir-translate-22", "--mlir-to-llvmir"), "lli-22", "-O0"))

		var lanes []result
		for _, r := range p.results {
			lanes = append(lanes, slices.Repeat([]result{r}, max(r.lanes, 1))...)
		}
		require.Len(rt, lines, len(functions)*len(lanes))
		bits := func(i int) uint64 {
			v, err := strconv.ParseUint(lines[i], 16, 64)
			require.NoError(rt, err)
			return v
		}
		for i := len(lanes); i < len(lines); i++ {
			r, want := lanes[i%len(lanes)], bits(i%len(lanes))
			require.True(rt, r.agrees(want, bits(i)), "%s has a lane %#x when converted, but %#x when %s:\n%s",
				r.name, want, bits(i), functions[i/len(lanes)], p.source("f"))
		}
	})
}
