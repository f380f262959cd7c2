package rulecheck

// This file chooses the inputs of a trial. The constants and attributes change
// least often, since each choice of them is new IR.

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/num"
)

// The cost of work, in ops that are run.
const (
	costOfIR     = 30
	costOfChoice = 1
	// widestExhaustive bounds the types whose every value may be tried.
	widestExhaustive = 16
)

// search looks for a counterexample at one typing.
type search struct {
	*trial
	random *rand.Rand
	// budget is the work that is left.
	budget int
	// slowness is how much dearer the typing's arithmetic is than that of a machine word.
	slowness int
	// outer has the inputs that are in the IR, and inner the others.
	outer, inner []*input
	// numbers has those of the rule and of its ops, and equations the pairs of things that its condition compares.
	numbers   []*eval.Program
	equations [][2]*eval.Program
	// likely caches, for each input, the numbers and borders in its type.
	likely map[*input][]eval.Value
	// seen counts each verdict, and rewritten the pieces of IR that the rule applied to.
	seen               [differs + 1]int
	matched, rewritten int
	found              *counterexample
	// stuckOn says what the evaluator could not compute.
	stuckOn string
	// mistyped says why the condition had no value for some inputs.
	mistyped string
	// enough ends the search at the first inputs on which the sides agree.
	enough bool
}

func newSearch(t *trial, random *rand.Rand) *search {
	s := &search{trial: t, random: random, likely: map[*input][]eval.Value{}, slowness: 1}
	for _, part := range t.types() {
		if like := eval.Of(part); like.Bits.Width() > 64 {
			s.slowness = 6
		} else if like.IsFloat && like.Bits.Width() < 32 {
			s.slowness = max(s.slowness, 2)
		}
	}
	for _, in := range t.inputs {
		if in.inIR {
			s.outer = append(s.outer, in)
		} else {
			s.inner = append(s.inner, in)
		}
	}
	var texts []string
	for _, whole := range t.expressions(true) {
		walkExpr(whole, func(e *table.Expr) {
			if e.Op == table.NumberExpr && e.Index >= 0 && e.Text != "0" && e.Text != "1" && e.Text != "-1" && !slices.Contains(texts, e.Text) {
				texts, s.numbers = append(texts, e.Text), append(s.numbers, eval.Compile(e))
			}
		})
	}
	walkExpr(t.When, func(e *table.Expr) {
		if p := eval.Primitives[e.Op]; p != nil && p.Result == eval.Condition && (p.Params == "ee" || p.Params == "ii" || p.Params == "ff") {
			s.equations = append(s.equations, [2]*eval.Program{eval.Compile(&e.Args[0]), eval.Compile(&e.Args[1])})
		}
	})
	return s
}

func (s *search) isOver() bool { return s.found != nil || s.enough && s.seen[agrees] > 0 }

// domain returns all the values of an input, or with onlyEdges the most telling ones.
func (s *search) domain(in *input, onlyEdges bool) []eval.Value {
	if in.choices != nil {
		return in.choices
	}
	var values []eval.Value
	if onlyEdges && in.like.Bits.Width() > 4 {
		values = slices.Clone(edges(in.like))
		for _, v := range slices.Concat(s.likelyFor(in), s.constantsFor(in)) {
			one := num.NewUint(v.Bits.Width(), 1)
			values = appendBits(values, v, v.Bits, v.Bits.Add(one), v.Bits.Sub(one))
		}
	} else {
		values = everyValue(in.like)
	}
	if special, has := s.special(in); has {
		values = append(values, special)
	}
	return values
}

// special returns poison or absent, if the input may be that.
func (s *search) special(in *input) (eval.Value, bool) {
	if in.attr != nil {
		return eval.Attr(in.attr, nil), in.mayBeAbsent()
	}
	return in.like.In(eval.Poison), !in.inIR && !s.NoPoison
}

func (s *search) likelyFor(in *input) []eval.Value {
	values, known := s.likely[in]
	if known {
		return values
	}
	for _, number := range s.numbers {
		if v := number.Number(in.like); v.State == eval.Known {
			values = append(values, v)
		}
	}
	for _, other := range s.types() {
		if like := eval.Of(other); !like.HasTypeOf(in.like) {
			values = append(values, borders(in.like, like)...)
		}
	}
	s.likely[in] = values
	return values
}

// constantsFor returns the constants of the present IR in the type of an inner input.
func (s *search) constantsFor(in *input) (values []eval.Value) {
	for _, c := range s.constants {
		if !in.inIR {
			values = append(values, convert(c, in.like))
		}
	}
	return values
}

// size returns how many choices some inputs have in all, up to a bound.
func size(inputs []*input) int {
	const bound = 1 << 24
	total := 1
	for _, in := range inputs {
		count := len(in.choices)
		if in.choices == nil {
			count = 1<<min(in.like.Bits.Width(), widestExhaustive+8) + 1
		}
		total = int(min(int64(total)*int64(count), bound))
	}
	return total
}

// exhaustiveCost returns the work of trying everything.
func (s *search) exhaustiveCost() int64 {
	return int64(size(s.outer)) * int64(costOfIR+size(s.inner)*s.costOfRun())
}

func (s *search) costOfRun() int { return len(s.results) * s.slowness }

// forAll calls try on each combination of the inputs' domains, if there are no more than some.
func (s *search) forAll(inputs []*input, most int, try func()) (exhausted bool) {
	exhausted = size(inputs) <= most
	domains, count := make([][]eval.Value, len(inputs)), 1
	for i := 0; i < len(inputs) && count <= most; i++ {
		domains[i] = s.domain(inputs[i], !exhausted)
		count *= len(domains[i])
	}
	for n := 0; n < count && count <= most && !s.isOver(); n++ {
		rest := n
		for i, in := range inputs {
			in.value, rest = domains[i][rest%len(domains[i])], rest/len(domains[i])
		}
		try()
	}
	return exhausted
}

// run spends about the given work.
func (s *search) run(budget int) {
	s.budget = budget
	// Each piece of IR gets an equal share, but enough to be worth building.
	const fewestRuns = 24
	runs := max(budget/s.costOfRun()/size(s.outer), fewestRuns)
	if size(s.inner) <= 2*runs {
		runs = size(s.inner)
	}
	pieces := budget/(costOfIR+runs*s.costOfRun()) + 1
	if s.forAll(s.outer, pieces, func() { s.tryIR(runs) }) {
		return
	}
	s.budget = max(s.budget, budget/3)
	for s.budget > 0 && !s.isOver() {
		s.chooseOuter()
		s.tryIR(runs)
	}
}

func (s *search) tryIR(runs int) {
	s.budget -= costOfChoice
	if !s.wanted() {
		if s.mistyped == "" && s.when.Run(s.vars).State == eval.Mistyped {
			s.mistyped = cmp.Or(causeIn(s.When, s.vars), "a primitive does not apply to its types")
		}
		return
	}
	s.matched++
	s.budget -= costOfIR
	if !s.build() {
		return
	}
	s.rewritten++
	end := s.budget - runs*s.costOfRun()
	if runs >= size(s.inner) {
		s.forAll(s.inner, runs, s.try)
		return
	}
	if runs > 64 {
		s.forAll(s.inner, runs*3/4, s.try)
	}
	for s.budget > end && !s.isOver() {
		for _, in := range s.inner {
			in.value = s.choose(in)
		}
		s.try()
		if s.random.IntN(12) == 0 && !s.isOver() {
			s.aim()
		}
	}
}

func (s *search) try() {
	s.budget -= s.costOfRun()
	v, got := s.trial.run()
	s.seen[v]++
	if v == differs {
		s.found = s.counterexample(got)
	} else if v == stuck && s.stuckOn == "" {
		s.stuckOn = s.whyStuck()
	}
}

func pick[T any](random *rand.Rand, items []T) T { return sample.Pick(random, items...) }

// choose returns an edge, something made of the numbers at hand, or any bits.
func (s *search) choose(in *input) eval.Value {
	if in.choices != nil {
		v := pick(s.random, in.choices)
		if other := pick(s.random, in.choices); in.enum != nil && in.enum.Separator != "" && !other.Absent && s.random.IntN(4) == 0 {
			v = v.With(v.Bits.Or(other.Bits))
		}
		return v
	}
	width := in.like.Bits.Width()
	switch special, hasSpecial := s.special(in); s.random.IntN(16) {
	case 0:
		if hasSpecial {
			return special
		}
		return in.like.With(num.NewUint(width, 1).Shl(s.random.IntN(width)))
	case 1, 2, 3, 4:
		return pick(s.random, edges(in.like))
	case 5, 6:
		return convert(eval.Value{Bits: num.NewInt(64, s.random.Int64N(41)-20)}, in.like)
	case 7, 8, 9, 10:
		return s.nudge(s.atHand(in))
	case 11, 12:
		combined := eval.Primitives[pick(s.random, []string{"+", "-", "-", "*", "^", "sdiv", "/"})].Apply(&[3]eval.Value{s.atHand(in), s.atHand(in)})
		if combined.State == eval.Known {
			return s.nudge(combined)
		}
	}
	high := num.NewUint(width, s.random.Uint64()).Shl(64)
	return in.like.With(high.Or(num.NewUint(width, s.random.Uint64())).Shr(s.random.IntN(2)*s.random.IntN(width), !in.like.IsFloat))
}

// atHand returns a number of the rule, a constant of the IR or another input, in the type of in.
func (s *search) atHand(in *input) eval.Value {
	likely, other := s.likelyFor(in), pick(s.random, s.inputs)
	switch n := s.random.IntN(5); {
	case n < 2 && len(likely) > 0:
		return pick(s.random, likely)
	case n < 4 && len(s.constants) > 0 && !in.inIR:
		return convert(pick(s.random, s.constants), in.like)
	case other != in && other.enum == nil && other.value.State == eval.Known && other.value.Bits.Width() > 0:
		return convert(other.value, in.like)
	}
	return pick(s.random, edges(in.like))
}

// nudge returns a value, or one next to it.
func (s *search) nudge(v eval.Value) eval.Value {
	return v.With(v.Bits.Add(num.NewInt(v.Bits.Width(), pick(s.random, []int64{0, 0, 1, -1}))))
}

// chooseOuter chooses the constants and attributes, and steers them toward the rule's condition.
func (s *search) chooseOuter() {
	for _, in := range s.outer {
		in.value = s.choose(in)
	}
	for tries := 0; tries < 4 && !s.wanted(); tries++ {
		s.budget -= costOfChoice
		in := pick(s.random, s.outer)
		if in.choices != nil || in.index < 0 || len(s.equations) == 0 || s.random.IntN(2) == 0 {
			in.value = s.choose(in)
			continue
		}
		sides := pick(s.random, s.equations)
		s.solve(in, func() (got, want eval.Value) {
			s.loadVars()
			return sides[0].Run(s.vars), sides[1].Run(s.vars)
		})
		if in.value.State == eval.Known && !in.value.Absent {
			in.value = s.nudge(in.value)
		}
	}
}

// aim tries inputs that make an operand of some op equal to a constant, to an edge, or to the op's other operand.
func (s *search) aim() {
	owner := pick(s.random, []*side{&s.left, &s.left, &s.right})
	if len(owner.steps) == 0 || len(s.inner) == 0 {
		return
	}
	operands := pick(s.random, owner.steps).operands
	if len(operands) == 0 {
		return
	}
	cell, target := pick(s.random, operands), *pick(s.random, operands)
	if len(s.constants) > 0 && s.random.IntN(2) == 0 {
		target = pick(s.random, s.constants)
	}
	if target.State != eval.Known || target.Bits.Equal(cell.Bits) {
		target = pick(s.random, edges(*cell))
	}
	target = s.nudge(convert(target, *cell))
	s.solve(pick(s.random, s.inner), func() (got, want eval.Value) {
		s.budget -= len(owner.steps) * s.slowness
		s.left.run()
		if owner == &s.right {
			s.right.run()
		}
		return *cell, target
	})
	s.try()
}

// solve changes an input until two values are equal, or as near as it can. It guesses
// first, and then settles the bits from the lowest up, which inverts most integer ops.
func (s *search) solve(in *input, measure func() (got, want eval.Value)) {
	width := in.like.Bits.Width()
	score := func(bits num.Int) (points int, solved bool) {
		s.budget -= s.slowness
		in.value = in.like.With(bits)
		got, want := measure()
		if got.State != eval.Known || want.State != eval.Known || !got.HasTypeOf(want) {
			return -1 << 20, false
		}
		wrong := got.Bits.Xor(want.Bits)
		return wrong.TrailingZeros()*widestSample - wrong.OnesCount(), wrong.IsZero()
	}
	best := num.NewUint(width, 0)
	bestPoints, solved := score(best)
	got, want := measure()
	if solved || got.State != eval.Known || want.State != eval.Known || got.Bits.Width() == 0 || want.Bits.Width() == 0 {
		return
	}
	a, b := convert(got, in.like), convert(want, in.like)
	minus := func(a, b eval.Value) num.Int { return eval.Primitives["-"].Apply(&[3]eval.Value{a, b}).Bits }
	for _, guess := range []num.Int{b.Bits, a.Bits, minus(b, a), minus(a, b)} {
		if _, solved := score(guess); solved {
			return
		}
	}
	// That is dear, so a search with little to spend does it seldom.
	for i := 0; i < width && !solved && !in.like.IsFloat && (i > 0 || s.random.IntN(width) < 8); i++ {
		flipped := best.Xor(num.NewUint(width, 1).Shl(i))
		if points, done := score(flipped); points > bestPoints {
			best, bestPoints, solved = flipped, points, done
		}
	}
	in.value = in.like.With(best)
}
