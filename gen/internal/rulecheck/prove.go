package rulecheck

// This file proves a rule one typing at a time, and replays what the solver finds against it.

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opgen/opgen/gen/internal/smt"
	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Outcome is how a proof ends.
type Outcome string

// The outcomes.
const (
	Proved    Outcome = "proved"
	Refuted   Outcome = "refuted"
	Undecided Outcome = "undecided"
)

// Proof is an Outcome, with the types that it holds for, or its reason.
type Proof struct {
	Outcome Outcome
	Detail  string
}

// provingTypes has every width for a rule with one, and some for a rule that has several at once.
func (r *Rule) provingTypes(everyWidth bool) []ir.Type {
	widths := appendNew([]int{1, 2, 3, 4, 7, 8, 16, 32, 33, 64}, r.namedWidths()...)
	for width := 1; width <= 64 && everyWidth; width++ {
		widths = appendNew(widths, width)
	}
	types := append(r.integers(slices.Sorted(slices.Values(widths))...), r.ctx.Index())
	for _, width := range []int{1, 8, 32, 64} {
		types = append(types, ir.NewIntegerType(r.ctx, width, ir.Signed), ir.NewIntegerType(r.ctx, width, ir.Unsigned))
	}
	for _, format := range []num.Format{num.F16, num.BF16, num.F32, num.F64} {
		types = append(types, r.ctx.Float(format))
	}
	return r.samplesFor(types, r.constraints())
}

func (t *typing) bits() (total int) {
	for _, part := range t.types() {
		total += eval.Of(part).Bits.Width()
	}
	return total
}

func (t *typing) hasSeveralWidths() bool {
	varied := slices.DeleteFunc(t.types(), func(part ir.Type) bool {
		return eval.Of(part).Bits.Width() == 1 || ir.ElementType(part) == part.Context().Index()
	})
	return len(varied) > 1
}

// provingTypings returns the typings, narrowest first. Swapped operands are another case only if their types differ.
func (r *Rule) provingTypings() (all []*typing) {
	types := r.provingTypes(false)
	if !slices.ContainsFunc(r.typings(&r.From, types), (*typing).hasSeveralWidths) {
		types = r.provingTypes(true)
	}
	orders := table.Orders(r.From)
	for i := range orders {
		for _, ty := range r.typings(&orders[i], types) {
			if i == 0 || slices.ContainsFunc(opsOf(ty.from), func(op *table.Term) bool {
				return op.Commutes && ty.vars[op.Operands[0].Var] != ty.vars[op.Operands[1].Var]
			}) {
				all = append(all, ty)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *typing) int { return cmp.Compare(a.bits(), b.bits()) })
	return all
}

// prover works on one rule.
type prover struct {
	solvers []*smt.Solver
	limit   time.Duration
	// failures has why each solver has given up, after which the wider types would only take it longer.
	failures []error
	// lastHelped is the solver that settled the last query.
	lastHelped int
	// applies says that the rule has been seen to match something.
	applies bool
}

// Prove tries some solvers in turn, each for at most the given time on a query.
func (r *Rule) Prove(solvers []*smt.Solver, limit time.Duration) Proof {
	if _, predicate := r.variants(); predicate != "" {
		return Proof{Undecided, "the Go predicate '" + predicate + "' guards it"}
	}
	p := &prover{solvers: solvers, limit: limit, failures: make([]error, len(solvers))}
	var proved []*typing
	obstacle := ""
	for _, ty := range r.provingTypings() {
		switch found, err := p.at(r, ty); {
		case found != nil && ty.doubt == "":
			return Proof{Refuted, found.refutation()}
		case found != nil:
			obstacle = cmp.Or(obstacle, fmt.Sprintf("for %v it is wrong unless the Go predicate '%s' rules that out", ty, ty.doubt))
		case err != nil:
			obstacle = cmp.Or(obstacle, fmt.Sprintf("for %v %v", ty, err))
		default:
			proved = append(proved, ty)
		}
	}
	switch {
	case obstacle == "" && !p.applies:
		return Proof{Undecided, "it never applies, to integers of up to 64 bits or to floats, so nothing was shown"}
	case obstacle == "":
		return Proof{Proved, "for " + describeTypings(proved)}
	case len(proved) == 0:
		return Proof{Undecided, obstacle}
	}
	return Proof{Undecided, fmt.Sprintf("%s; it holds for %s", obstacle, describeTypings(proved))}
}

// at returns a counterexample, or why it cannot say that there is none.
func (p *prover) at(r *Rule, ty *typing) (*counterexample, error) {
	t, err := r.newTrial(ty, r.shipped())
	if err != nil {
		return nil, err
	}
	optional := len(slices.DeleteFunc(slices.Clone(t.inputs), func(in *input) bool { return !in.mayBeAbsent() }))
	for absent := range 1 << optional {
		q := newQuery(t, absent, false)
		if q.Unsupported != "" {
			return nil, errors.New("there is no translation of " + q.Unsupported)
		}
		model, exists, err := p.solve(q.Script)
		if err != nil {
			return nil, err
		}
		if exists {
			found, err := q.replay(model)
			if err != nil && q.Opaque != "" {
				err = errors.New("there is no translation of " + q.Opaque)
			}
			return found, err
		}
		if !p.applies {
			_, p.applies, _ = p.solve(newQuery(t, absent, true).Script)
		}
	}
	return nil, nil
}

// solve gives each solver a short turn before any gets its full time, since
// what one takes minutes for is often instant for the other.
func (p *prover) solve(script *smt.Script) (model []*big.Int, exists bool, err error) {
	const shortTurns = 30
	limits := []time.Duration{p.limit / shortTurns, p.limit}
	if len(p.solvers) == 1 {
		limits = limits[1:]
	}
	for _, limit := range limits {
		for turn := range p.solvers {
			i := (p.lastHelped + turn) % len(p.solvers)
			if p.failures[i] != nil {
				continue
			}
			model, exists, err = p.solvers[i].Solve(script, limit)
			if err == nil {
				p.lastHelped = i
				return model, exists, nil
			}
			if limit == p.limit || !errors.Is(err, smt.ErrTimeout) {
				p.failures[i] = err
			}
		}
	}
	return nil, false, p.failures[0]
}

// replay hands a model to the rewriter and the evaluator, so that only they can refute a rule.
func (q *query) replay(model []*big.Int) (*counterexample, error) {
	for _, in := range q.inputs {
		if v := q.values[in]; v.State == eval.Unknown {
			in.value = v.With(num.IntFromBig(v.Bits.Width(), model[0]))
			if model[1].Sign() != 0 {
				in.value.State = eval.Poison
			}
			model = model[2:]
		}
	}
	if q.build() {
		switch v, got := q.run(); v {
		case differs:
			return q.counterexample(got), nil
		case stuck:
			return nil, errors.New(q.whyStuck())
		}
	}
	return nil, errors.New("the solver has a counterexample that the rewriter does not bear out")
}

// describeTypings lists types, with runs of integer widths joined.
func describeTypings(typings []*typing) string {
	var widths []int
	var others []string
	several := slices.ContainsFunc(typings, (*typing).hasSeveralWidths)
	for _, ty := range typings {
		types := ty.types()
		if !several {
			types = []ir.Type{slices.MaxFunc(types, func(a, b ir.Type) int { return eval.Of(a).Bits.Width() - eval.Of(b).Bits.Width() })}
		}
		for _, part := range types {
			if integer, ok := part.(*ir.IntegerType); ok && integer.Signedness() == ir.Signless {
				widths = appendNew(widths, integer.Width())
			} else {
				others = appendNew(others, part.String())
			}
		}
	}
	slices.Sort(widths)
	var names []string
	for i := 0; i < len(widths); i++ {
		first := i
		for i+1 < len(widths) && widths[i+1] == widths[i]+1 {
			i++
		}
		names = append(names, "i"+strconv.Itoa(widths[first]))
		if i > first {
			names[len(names)-1] += "-i" + strconv.Itoa(widths[i])
		}
	}
	listed := strings.Join(append(names, others...), ", ")
	if several {
		return fmt.Sprintf("%d combinations of %s", len(typings), listed)
	}
	return listed
}
