package model

// This file hands rules and ops to package rulecheck, and reports what it finds.

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/internal/support/parallel"
	"github.com/opgen/opgen/internal/table"
)

func (x *ruleResolver) checkable(noPoison bool) (*rulecheck.Rule, error) {
	rule := &rulecheck.Rule{Rule: x.rule, Bench: x.bench(), Ops: map[string]*rulecheck.Op{}, Labels: x.labels, NoPoison: noPoison}
	for _, name := range slices.Sorted(maps.Keys(x.ops)) {
		op := x.ops[name]
		if op.Table.Semantics == nil || len(op.Table.Semantics.Eval) == 0 {
			return nil, fmt.Errorf("'%s' has no eval", name)
		}
		rule.Ops[op.Table.Name] = op.checkable()
	}
	return rule, nil
}

func report(findings []rulecheck.Finding, pos diag.Pos, errs *diag.List) {
	for _, f := range findings {
		if f.IsError {
			errs.Addf(pos, "%s", f.Text)
		} else {
			errs.Warnf(pos, "%s", f.Text)
		}
	}
}

func (r *resolver) checkRule(rule Rule, errs *diag.List) {
	checkable, err := rule.Checkable()
	if err != nil {
		errs.Addf(rule.Pos, "the rule cannot be checked, because %v; add one, or write the rule as {rule: ..., unchecked: true}", err)
		return
	}
	report(checkable.Check(len(r.checks)), rule.Pos, errs)
}

// checkSemantics runs the op's eval, to see that it gives values and has the op's traits.
func (o *opResolver) checkSemantics(errs *diag.List) {
	for i := 0; i < len(o.spec.Eval) && errs.Len() == 0 && !o.broken; i++ {
		report(rulecheck.CheckValues(o.bench(), o.checkable(), i), o.spec.Eval[i].Pos, errs)
		if errs.Len() == 0 && o.has("Commutative") && len(o.Table.Operands) == 2 {
			report(rulecheck.CheckCommutes(o.bench(), o.checkable(), i), o.spec.Eval[i].Pos, errs)
		}
	}
}

// checkCompute runs the op's compute, to see that its values have their results' types.
func (o *opResolver) checkCompute(errs *diag.List) {
	if o.broken {
		return
	}
	var examples []string
	for _, e := range o.Examples {
		if !e.Invalid {
			examples = append(examples, e.Text)
		}
	}
	if len(o.resolver.Table.Constants) == 0 && !hasRole(o.resolver.Hooks, "Constant") {
		errs.Warnf(o.spec.Compute[0].Pos, "the op cannot fold, since the dialect cannot make constants; name an op under 'constant', such as arith.constant")
	}
	hooked := hasRole(o.Op.Hooks, "Verify") || hasRole(o.Op.Hooks, "Infer")
	// Unlike an op, an attribute has no generic form.
	unreadable := slices.ContainsFunc(o.FieldsOf(table.Attribute), func(f *Field) bool {
		def := f.Value.def
		return def != nil && !f.Skippable && (hasRole(def.Hooks, "Parse") || strings.Contains(def.Format, "custom<"))
	})
	report(rulecheck.CheckCompute(o.bench(), o.Table, examples, hooked, unreadable), o.spec.Compute[0].Pos, errs)
}

func (r *resolver) checkRules() {
	if slices.ContainsFunc(r.Ops, func(op *Op) bool { return op.Compute != nil }) {
		for _, mentioned := range r.Mentions {
			r.visible(mentioned.Name).resolve() // so that the examples can be read
		}
	}
	errs := make([]diag.List, len(r.checks))
	parallel.For(len(errs), true, func(i int) { r.checks[i](&errs[i]) })
	for i := range errs {
		r.universe.Errors.Merge(&errs[i])
	}
}

// enumsOf returns the enum of each of the op's attributes, or nil.
func enumsOf(op *Op) []*table.Enum {
	enums := make([]*table.Enum, len(op.Table.Attrs))
	for _, f := range op.FieldsOf(table.Attribute) {
		enums[f.Ref.Index] = f.Value.enum
	}
	return enums
}

// prepareForChecks lets the rules that mention the op share the work of preparing it.
func (o *opResolver) prepareForChecks() {
	o.checkable = sync.OnceValue(func() *rulecheck.Op { return &rulecheck.Op{Op: o.Table, Enums: enumsOf(o.Op)} })
}
