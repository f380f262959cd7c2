package rulecheck

// This file chooses the inputs to try.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

const (
	// widestExhaustive is the width up to which every value is tried.
	widestExhaustive = 4
	// mostExhaustive bounds the combinations of one typing that are all tried,
	// and mostOfEdges does so where the values are only edges.
	mostExhaustive, mostOfEdges = 100_000, 4000
	randomTrials                = 300
)

// forInputs calls try on all combinations of the sample values if those are few
// enough, and else as many random ones. share is the number of typings.
func (c *checker) forInputs(share int, try func() error) error {
	combinations, small := 1, true
	for _, in := range c.inputs {
		if !in.isAttr {
			in.choices = c.valueSamples(in)
			small = small && c.vars[in.index].Bits.Width() <= widestExhaustive
		}
		combinations = min(combinations*len(in.choices), 1<<24)
	}
	limit, trials := mostExhaustive, 0
	if !small {
		limit, trials = mostOfEdges*8/max(share, 8), randomTrials
	}
	if combinations > limit {
		combinations, trials = 0, trials+limit
	}
	for combination := range combinations {
		for _, in := range c.inputs {
			c.vars[in.index], combination = in.choices[combination%len(in.choices)], combination/len(in.choices)
		}
		if err := try(); err != nil {
			return err
		}
	}
	for range trials {
		for _, in := range c.inputs {
			c.vars[in.index] = c.randomValue(in)
		}
		if err := try(); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) randomValue(in *input) eval.Value {
	v := in.choices[c.random.IntN(len(in.choices))]
	if in.isAttr || len(in.choices) == 1 || c.random.IntN(2) == 0 {
		return v
	}
	width := v.Bits.Width()
	high := num.NewUint(width, c.random.Uint64()).Shl(64)
	return v.With(high.Or(num.NewUint(width, c.random.Uint64())).Shr(c.random.IntN(2)*c.random.IntN(width), !v.IsFloat))
}

// valueSamples returns the values to try for a variable.
func (c *checker) valueSamples(in *input) []eval.Value {
	like := eval.Of(c.types[in.index])
	if in.label == "" { // a number on the left side
		return []eval.Value{c.literals[in.index].Run(c.vars)}
	}
	var samples []eval.Value
	for _, bits := range samplesOf(like) {
		if !slices.ContainsFunc(samples, func(v eval.Value) bool { return v.Bits.Equal(bits) }) {
			samples = append(samples, like.With(bits))
		}
	}
	for _, text := range c.numbers {
		if v := eval.Compile(&table.Expr{Op: table.NumberExpr, Text: text}).Run([]eval.Value{like}); v.State == eval.Known &&
			!slices.ContainsFunc(samples, func(other eval.Value) bool { return other.Bits.Equal(v.Bits) }) {
			samples = append(samples, v)
		}
	}
	if !in.constant {
		samples = append(samples, like.In(eval.Poison))
	}
	return samples
}

func samplesOf(like eval.Value) (samples []num.Int) {
	width := like.Bits.Width()
	switch {
	case like.IsFloat:
		inf := num.NewFloat(like.Format, math.Inf(1)).Bits()
		one, least := num.NewFloat(like.Format, 1).Bits(), num.NewUint(width, 1)
		samples = []num.Int{num.NewUint(width, 0), one, inf, num.NewFloat(like.Format, 2).Bits(), num.NewFloat(like.Format, 0.1).Bits(),
			num.NewFloat(like.Format, 2.5).Bits(), least, one.Add(least), inf.Sub(least)}
		for _, positive := range samples {
			samples = append(samples, positive.Or(num.MinSigned(width)))
		}
		return append(samples, num.NaN(like.Format).Bits())
	case width <= widestExhaustive:
		for v := range uint64(1) << width {
			samples = append(samples, num.NewUint(width, v))
		}
		return samples
	}
	for _, v := range []int{0, 1, 2, 3, -1, -2, width - 1, width, width / 2} {
		samples = append(samples, num.NewInt(width, int64(v)))
	}
	lowest := num.MinSigned(width)
	return append(samples, lowest, lowest.Not(), lowest.Add(num.NewInt(width, 1)), num.NewInt(width, 1).Shl(width/2))
}

func (c *checker) defaultOf(spec *table.Attr) eval.Value {
	var a ir.Attribute
	if spec.Default != "" {
		a, _ = text.ParseAttr(c.ctx, spec.Default)
	}
	return eval.Attr(spec, a)
}

func (c *checker) attrSamples(spec *table.Attr, enum *table.Enum) (samples []eval.Value) {
	switch {
	case spec.Codec.Kind == table.UnitValue:
		return []eval.Value{eval.Bool(false), eval.Bool(true)}
	case enum != nil:
		for _, v := range enumSamples(enum) {
			samples = append(samples, eval.Value{Bits: num.NewUint(64, v)})
		}
	case spec.Codec.Kind == table.BareValue:
		t, _ := text.ParseType(c.ctx, spec.Codec.Name)
		for _, bits := range samplesOf(eval.Of(t)) {
			if a := eval.Constant(t, bits); a != nil && impl.Allows(spec.Constraint, a) {
				samples = append(samples, eval.Attr(spec, a))
			}
		}
	}
	if spec.Optional && spec.Default == "" && len(samples) > 0 {
		samples = slices.Insert(samples, 0, eval.Attr(spec, nil))
	}
	return samples
}

func enumSamples(e *table.Enum) (values []uint64) {
	var all uint64
	for _, c := range e.Cases {
		values, all = append(values, c.Value), all|c.Value
	}
	if e.Separator == "" {
		return values
	}
	const mostFlags = 4
	values = append(values, 0, all)
	for _, c := range e.Cases {
		values = append(values, all&^c.Value)
		for _, other := range e.Cases {
			if bits.OnesCount64(all) <= mostFlags {
				values = append(values, c.Value|other.Value)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// notePinned finds the numbers in a rule's condition, which are worth trying,
// and the constants that it pins to one of them.
func (c *checker) notePinned(e *table.Expr) {
	switch {
	case e == nil:
		return
	case e.Op == "same" && e.Args[0].Op == table.VarExpr && c.labels[e.Args[0].Index] == "":
		c.literals[e.Args[0].Index] = eval.Compile(&e.Args[1])
	case e.Op == table.NumberExpr && e.Index >= 0:
		c.numbers = append(c.numbers, e.Text)
	}
	for i := range e.Args {
		c.notePinned(&e.Args[i])
	}
}
