package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// writer makes random formulas. Variable 0 is a let that has some i8s, and 1 one that has some floats.
type writer struct {
	*rand.Rand
	float     string
	variables int
	// inScope has the variables of each sort: "int", "test", "i8" and "float".
	inScope map[string][]string
}

// templates has what each sort can be made of. A word in braces is a part of that sort.
var templates = map[string][]string{
	"int": {
		"(+ {int} {int})", "(- {int} {int})", "(* {int} {int})", "(* {int} 3)", "(/ {int} 2)", "(/ {int} 5)", "(% {int} 3)", "(% {int} 4)",
		"(min {int} {int})", "(max {int} {int} {int})", "(abs {int})", "(unary- {int})", "(int {i8})", "(int {test})", "(sum (list {int} {int} 7))",
		"(index (list 5 -1 8) (% {int} 3))", "(index (concat (list {int}) (list {int})) 1)", "(select (> {int} 40) (index (list) 0) {int})",
	},
	"test": {
		"(< {int} {int})", "(<= {int} {int})", "(> {int} {int})", "(>= {int} {int})", "(== {int} {int})", "(!= (list {int} {int}) (list {int} 1))",
		"(&& {test} {test})", "(|| {test} {test})", "(! {test})", "(== {test} {test})", "(< {float} {float})", "(== {float} {float})", `(data "slt" {i8} {i8})`,
		"(all (list {int} {int}) $2 (> $2 0))", "(any (list {int} {int} {int}) $2 (== $2 1))", `(data "is_nan" {float})`, "(inexact (> {int} 30) {test})",
	},
	"i8": {
		"(at $0 (list (% {int} 7)))", "(at $0 (list (max 0 (min {int} 6))))", "(+ {i8} {i8})", "(* {i8} {i8})", "(- {i8} 3)", `(data "smax" {i8} {i8})`,
		`(convert (% {int} 200) (exact "i8"))`, `(convert {test} (exact "i8"))`, `(data "sdiv" {i8} (| {i8} 1))`,
		`(let $3 {int} (select (&& (>= $3 0) (< $3 7)) (at $0 (list $3)) (at $0 (list 0))))`,
	},
	"float": {
		"(at $1 (list (% {int} 2) (% {int} 4)))", "(+ {float} {float})", "(* {float} {float})", "(/ {float} {float})", "(- {float} 1)", "(abs {float})",
		`(data "maximum" {float} {float})`, `(data "fma" {float} {float} {float})`, `(convert {int} (exact "FLOAT"))`, `(convert {i8} (exact "FLOAT"))`,
		"(imag (select {test} (complex {float} {float}) (complex {float} 0)))", "(at (index (list $1 $1) (% {int} 2)) (list 1 (% {int} 4)))",
	},
}

var sorts = []string{"int", "test", "i8", "float"}

func pick(w *writer, choices []string) string { return choices[w.IntN(len(choices))] }

// with writes a part while a new variable is in scope.
func (w *writer) with(sort, use string, write func() string) (variable, part string) {
	variable, outer := fmt.Sprint("$", w.variables), w.inScope[sort]
	w.variables++
	w.inScope[sort] = append(outer[:len(outer):len(outer)], strings.ReplaceAll(use, "$", variable))
	defer func() { w.inScope[sort] = outer }()
	return variable, write()
}

func (w *writer) write(sort string, depth int) string {
	part := func() string { return w.write(sort, depth-1) }
	switch choice := w.IntN(12); {
	case depth == 0 || choice == 0:
		return pick(w, w.inScope[sort])
	case choice == 1:
		return fmt.Sprintf("(select %s %s %s)", w.write("test", depth-1), part(), part())
	case choice == 2:
		bound := pick(w, sorts)
		value := w.write(bound, depth-1)
		variable, body := w.with(bound, "$", part)
		return fmt.Sprintf("(let %s %s %s)", variable, value, body)
	case choice == 3:
		over, use, item := "(points (list 2 1 3))", "(+ (index $ 0) (index $ 2))", ""
		if w.IntN(2) == 0 {
			over, use = pick(w, []string{"(range 2 20)", "(list 4 2)"}), "$"
		}
		start := part()
		total, body := w.with(sort, "$", func() (body string) {
			item, body = w.with("int", use, part)
			return body
		})
		return fmt.Sprintf("(fold %s %s %s %s %s)", over, total, start, item, body)
	}
	own := strings.NewReplacer("$2", fmt.Sprint("$", w.variables), "$3", fmt.Sprint("$", w.variables), "FLOAT", w.float)
	w.variables++
	text := own.Replace(pick(w, templates[sort]))
	for _, inner := range sorts {
		for strings.Contains(text, "{"+inner+"}") {
			text = strings.Replace(text, "{"+inner+"}", w.write(inner, depth-1), 1)
		}
	}
	return text
}

// puts writes a fold that changes an array.
func (w *writer) puts() string {
	now, body := w.with("i8", "(index (at $ (list (% (index POINT 1) 3))) 0)", func() string {
		return fmt.Sprintf("(select %s (put NOW (list (%% %s 3)) (list %s)) NOW)", w.write("test", 2), w.write("int", 2), w.write("i8", 3))
	})
	return fmt.Sprintf("(fold (points (list 3 5)) %s (build (list 3) $2 (list (at $0 $2))) $4 %s)", now, strings.NewReplacer("NOW", now, "POINT", "$4").Replace(body))
}

// sorting writes a sort of the numbers below 7, by a key that depends on each.
func (w *writer) sorting() string {
	key := w.write("int", 3)
	of := func(item string) string {
		return fmt.Sprintf("(index (map (list (list %s %[1]s)) $4 %s) 0)", item, key)
	}
	return fmt.Sprintf("(build (list 1) $4 (sort (range 7) $2 $3 (< %s %s)))", of("$2"), of("$3"))
}

// outcome gives the bits of each element of a build, or its fault, and whether a kernel made it.
func outcome(p *Program, float ir.Type, run *Run) (text string, isPacked bool) {
	f := p.begin(nil, nil)
	defer f.end()
	f.run, f.steps = run, math.MaxInt64
	integers, floats := &cells{shape: []int64{7}}, &cells{shape: []int64{2, 4}}
	for _, n := range []int64{3, -128, 0, 127, -1, 40, 2} {
		integers.values = append(integers.values, p.scalar(float.Context().I(8)).with(num.NewInt(8, n)))
	}
	for _, x := range []float64{1.5, 0, -3, 0.1, math.Inf(1), 7, math.NaN(), -1e-39} {
		floats.values = append(floats.values, p.scalar(float).with(num.NewFloat(float.(*ir.FloatType).Format(), x).Bits()))
	}
	f.variables[0], f.variables[1] = Value{kind: array, ref: integers}, Value{kind: array, ref: floats}
	v, failed := f.try(p.computing[0])
	if failed != "" {
		return string(failed), false
	}
	var words []int64
	for _, element := range f.flatten(v.asCells()) {
		for _, item := range element.asList() {
			words = append(words, int64(item.kind), item.n)
		}
	}
	return fmt.Sprint(words, f.marks&eval.Chosen), v.asCells().packed != nil
}

func TestKernelsAgreeWithTheGeneralWay(t *testing.T) {
	const cases = 1000
	ctx, random, packed := ir.NewContext(), rand.New(rand.NewPCG(1, 2)), 0
	for n := range cases {
		float := ctx.Float([]num.Format{num.F32, num.F64, num.BF16, num.F16}[n%4])
		w := &writer{Rand: random, float: float.String(), variables: 5, inScope: map[string][]string{
			"int": {"(index $4 0)", "(index $4 1)", "(index $4 1)", "2", "-3"}, "test": {"(true)", "(< (index $4 1) 2)"},
			"i8": {"(at $0 (list (index $4 0)))"}, "float": {"(at $1 (list 0 (% (index $4 1) 4)))"},
		}}
		shape := "(list 3 5)"
		if n%50 == 0 {
			shape = "(list 7 43)" // two batches, which overlap
		}
		src := fmt.Sprintf("(build %s $4 (list %s %s))", shape, w.write(pick(w, sorts), 4), w.write(pick(w, sorts), 2))
		switch n % 5 {
		case 1:
			src = w.puts()
		case 2:
			src = w.sorting()
		}
		p := Prepare(table.Host{Context: ctx}, &table.Formulas{Variables: w.variables, Compute: []string{src}})
		want, _ := outcome(p, float, nil)
		got, isPacked := outcome(p, float, &Run{MaxItems: math.MaxInt64, Pause: func() {}})
		require.Equal(t, want, got, src)
		if isPacked {
			packed++
		}
	}
	require.Greater(t, packed, cases*6/10, "too few builds became kernels")
}

func TestPutLeavesOlderArraysAsTheyWere(t *testing.T) {
	// Each of $0 to $3 is the one before with a change. They are read newest first, and $1 is then changed again.
	p := Prepare(table.Host{}, &table.Formulas{
		Variables: 6,
		Lets:      []string{"(build (list 3) $4 0)", "(put $0 (list 0) 1)", "(put $1 (list 1) 2)", "(put $2 (list 0) 3)"},
		Compute:   []string{"(map (list $3 $2 $1 $0 (put $1 (list 2) 4) $3) $5 (list (at $5 (list 0)) (at $5 (list 1)) (at $5 (list 2))))"},
	})
	f := p.begin(nil, nil)
	require.Equal(t, "[[3, 2, 0], [1, 2, 0], [1, 0, 0], [0, 0, 0], [1, 0, 4], [3, 2, 0]]", p.computing[0](f).String())
}

func TestASeriesOfPutsCopiesOnce(t *testing.T) {
	p := Prepare(table.Host{}, &table.Formulas{
		Variables: 3,
		Compute:   []string{"(at (fold (range 10000) $0 (build (list 10000) $1 0) $2 (put $0 (list $2) $2)) (list 777))"},
	})
	f := p.begin(nil, nil)
	require.Equal(t, "777", p.computing[0](f).String())
	require.Less(t, MaxSteps-f.steps, int64(100_000))
}
