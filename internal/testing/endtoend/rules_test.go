package endtoend_test

// This file runs rules: those that must be refused, those that are proved, and those that need guards, lets and lists.

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/internal/testing/peer"
)

func TestWrongRulesAreReported(t *testing.T) {
	const refuted = ": error: the rule is wrong.*Counterexample: for "
	for name, want := range map[string][]string{
		"rules-wrong.yaml": {
			":6:7" + refuted + "x = 1001 ", ":7:7" + refuted + "x = 305419889 ", ":8:7" + refuted + "x = 100 : i8, y = 101 ",
			":9:13" + refuted + "x = 117 : i8", ":11:7" + refuted + "x = .* : f(32|64)", ":12:13" + refuted + "x = .* : i24",
		},
		"rules-attribute-handover.yaml": {":14:7" + refuted + ".*a = -", ":15:7" + refuted + ".*a = absent"},
		"rules-unchecked.yaml": {
			":11:11: error: the op is not Commutative.*vector<2xi32>", ":33:11: warning: 'result' has no value for i64, .*use ult or slt",
			":36:7: warning: the rule is wrong, unless the Go predicate 'toy.Tiny'.*Counterexample", ":37:7" + refuted,
			":38:7: warning: the rule was not checked for i64, .*use ult or slt",
		},
	} {
		m := newUserModule(t)
		m.write("defs/"+name, readFile(t, fault(name)))
		output := m.fail("opgen", "generate")
		for _, message := range want {
			assert.Regexp(t, name+message, output)
		}
	}
}

func TestProve(t *testing.T) {
	m := newUserModule(t)
	m.write("defs/my.yaml", `dialect: my
ops:
  opaque: {operands: [x: I32], results: [result: I32]}
rules:
  mine:
    - arith.subi(arith.addi(x, y), y) => x
    - {rule: "arith.addi(x, c) => x", when: "c == 0 || urem(width(x), 29) == 0 && ctpop(c) == 17"}
    - math.sin(math.sin(x)) => math.sin(x)
    - {rule: "my.opaque(x) => x", unchecked: true}
    - arith.subf(x, 0.0) => x
    - {rule: "arith.muli(x, 0) => arith.subi(x, x)", unchecked: true}
    - {rule: "arith.subi(x, x) => arith.select(arith.cmpi(x, x, eq), 0, x)"}
    - {rule: "arith.andi(x, 0) => arith.remui(x, x)"}
    - {rule: "arith.addi(x, c) => x", when: "c == 0 || width(x) > 8"}
    - {rule: "arith.addi(x, 1) => x", when: "false"}
`)
	bare := userModule{t, m.dir, []string{"PATH="}}
	assert.Contains(t, bare.fail("opgen", "prove"), "proofs need z3 or cvc5 on the PATH; install one")
	for _, solver := range []string{"z3", "cvc5"} {
		peer.Need(t, solver)
		output := m.fail("opgen", "prove", "--solver", solver, "--timeout", "5s")
		for _, line := range []string{
			":6:7: proved: .*: for i1-i64, index\n", ":7:14: error: the rule is wrong.*for x = .* : i29", ":8:7: undecided: .*no translation of the primitive 'sin'",
			":9:14: undecided: .*'my.opaque' has no eval", ":10:7: proved: .*for f16, bf16, f32, f64\n", ":11:14: proved: ", ":13:14: refuted: .*undefined behaviour",
			":14:14: refuted: .* : i9", ":15:14: undecided: .*never applies",
		} {
			assert.Regexp(t, "my.yaml"+line, output, solver)
		}
	}
}

const richRules = `dialect: my
constant: arith.constant
functions:
  is_power: {params: [c], is: ctpop(c) == 1}
families:
  Plain: {traits: [Pure], format: "operands attr-dict ` + "`:`" + ` functional-type(operands, results)"}
ops:
  div:
    family: Plain
    operands: [lhs: SignlessIntegerLike | FloatLike, rhs: TypeOf(lhs)]
    results: [result: TypeOf(lhs)]
    eval: select(is(element(lhs), AnyFloat), lhs / rhs, udiv(lhs, rhs))
  pack: {family: Plain, operands: [parts: Variadic(I32)], results: [result: I32]}
  first: {family: Plain, operands: [v: AnyVector], results: [result: TypeOf(v).element]}
  flip: {family: Plain, operands: [t: AnyRankedTensor], results: [result: "Is(Tensor(reversed(shape(t)), element(t)))"]}
  size: {family: Plain, operands: [x: AnyType], results: [result: I32]}
  count: {family: Plain, operands: [x: AnyType], results: [result: I32]}
rules:
  canonicalize:
    - rule: my.div(x, c) => arith.shrui(x, cttz(c))
      when: is(x, I32) && is_power(c)
    - rule: arith.muli(sum, sum) => arith.addi(arith.muli(x, x), arith.addi(arith.addi(twice, twice), arith.muli(y, y)))
      let: [sum: "arith.addi(x, y)", twice: "arith.muli(x, y)"]
    - {rule: "my.pack(list(x)) => x", unchecked: true}
    - {rule: "my.pack(concat(list(0), rest)) => my.pack(rest)", unchecked: true}
    - {rule: "my.size(v) => my.count(my.first(v))", when: "is(v, AnyVector)", unchecked: true}
    - {rule: "my.size(t) => my.count(my.flip(t))", when: "is(t, AnyTensor)", unchecked: true}
`

func TestGuardsLetsAndLists(t *testing.T) {
	m := newUserModule(t)
	m.write("defs/my.yaml", richRules)
	m.run("opgen", "generate", "--strict")
	tool := m.buildTool("my")
	for body, want := range map[string]string{
		"%r = my.div %x, %eight : (i32, i32) -> i32": "arith.shrui %arg0, %c3_i32",
		"%a = arith.constant 8 : i8\n%b = arith.trunci %x : i32 to i8\n%c = my.div %b, %a : (i8, i8) -> i8\n%r = arith.extui %c : i8 to i32":    "my.div",
		"%a = arith.constant 7.0 : f32\n%b = arith.constant 2.0 : f32\n%c = my.div %a, %b : (f32, f32) -> f32\n%r = my.count %c : (f32) -> i32": "3.500000e+00",
		"%a = arith.constant 17 : i32\n%b = arith.constant 3 : i32\n%r = my.div %a, %b : (i32, i32) -> i32":                                     "return %c5_i32",
		"%s = arith.addi %x, %y : i32\n%r = arith.muli %s, %s : i32":                                                                            "%1 = arith.muli %arg0, %arg1 : i32\n    %2 = arith.addi %1, %1",
		"%z = arith.constant 0 : i32\n%r = my.pack %z, %z, %y : (i32, i32, i32) -> i32":                                                         "return %arg1",
		"%z = arith.constant 0 : i32\n%r = my.pack %z, %x, %y : (i32, i32, i32) -> i32":                                                         "my.pack %arg0, %arg1 :",
		"%r = my.size %v : (vector<2xf16>) -> i32":                                                                                              "my.count %0 : (f16)",
		"%r = my.size %t : (tensor<2x3xi8>) -> i32":                                                                                             "my.count %0 : (tensor<3x2xi8>)",
	} {
		input := "func.func @f(%x: i32, %y: i32, %v: vector<2xf16>, %t: tensor<2x3xi8>) -> i32 {\n%eight = arith.constant 8 : i32\n" + body + "\nreturn %r : i32\n}"
		assert.Contains(t, canonicalized(tool, input), want, body)
	}
	m.write("defs/my.yaml", strings.Replace(richRules, "arith.addi(twice, twice)", "twice", 1))
	assert.Contains(t, m.fail("opgen", "generate"), "Counterexample")
}
