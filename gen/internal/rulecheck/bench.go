// Package rulecheck tests rules, evals and computes by sampling, and proves rules
// with a solver. It builds real IR from a dialect's tables, and hands that to the
// matcher, the rewriter and the evaluator that ship, so that it cannot disagree with them.
package rulecheck

import (
	"sync"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// Finding is something to report at a rule or an expression.
type Finding struct {
	Text    string
	IsError bool
}

// Op is an op with semantics.
type Op struct {
	*table.Op
	// Enums has the enum of each attribute, or nil.
	Enums []*table.Enum
}

// Rule is a rule whose ops all have an eval.
type Rule struct {
	*table.Rule
	*Bench
	Ops map[string]*Op
	// Labels has a name for each variable, or "" if it is no input or a number.
	Labels []string
	// NoPoison leaves out the inputs that are poison.
	NoPoison bool
}

// Bench is a context of dialects that have their tables but not their Go.
type Bench struct {
	ctx *ir.Context
	// owner is the dialect whose rules are run.
	owner    *ir.Dialect
	constant *ir.OpDef
	// checkers has the test of each op's types, and signatures those that pass it.
	checkers, signatures sync.Map
}

// constantOp stands for the constant op of any dialect, which may need a hook.
var constantOp = &table.Op{
	Name: "$bench.constant", Traits: ir.ConstantLike | ir.Speculatable, KnownEffects: true,
	Attrs: []table.Attr{{Name: "value"}}, Results: []table.Field{{Name: "result"}},
}

// NewBench registers some dialects, of which the first is the one to check.
func NewBench(dialects []*ir.Dialect) *Bench {
	b := &Bench{ctx: ir.NewContext(impl.NewDialect(&table.Dialect{Name: "$bench", Ops: []*table.Op{constantOp}})), owner: dialects[0]}
	b.ctx.AllowUnregistered(true)
	b.constant = b.ctx.OpDef(constantOp.Name)
	hooks := &impl.Hooks{Constant: func(_ *ir.Builder, _ ir.Location, value ir.Attribute, t ir.Type) *ir.Operation {
		return b.newConstant(value, t)
	}}
	for _, d := range dialects {
		b.ctx.Register(impl.WithHooks(d, func() *impl.Hooks { return hooks }))
	}
	return b
}

func (b *Bench) newConstant(value ir.Attribute, t ir.Type) *ir.Operation {
	return ir.NewOperation(&ir.OpState{Def: b.constant, Types: []ir.Type{t}, Slots: []ir.Attribute{value}})
}

// once returns what a cache has for a key, computing it the first time.
func once[K comparable, V any](cache *sync.Map, key K, compute func() V) V {
	known, found := cache.Load(key)
	if !found {
		known, _ = cache.LoadOrStore(key, sync.OnceValue(compute))
	}
	return known.(func() V)()
}
