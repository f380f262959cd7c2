package model

// This file finds the traits that contradict each other, or the op's fields.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// contradictions lists the traits that each trait rules out.
var contradictions = map[string][]string{
	"Pure":                     {"Reads", "Writes", "Allocates", "Frees"},
	"NoMemoryEffect":           {"Reads", "Writes", "Allocates", "Frees"},
	"Speculatable":             {"Writes", "Frees"},
	"NoTerminator":             {"ImplicitTerminator"},
	"ConstantLike":             {"Terminator", "Writes", "Commutative"},
	"Jump":                     {"ConditionalBranch", "Switch", "ReturnLike"},
	"ConditionalBranch":        {"Switch", "ReturnLike"},
	"AttrSizedOperandSegments": {"SameVariadicOperandSize"},
	"AttrSizedResultSegments":  {"SameVariadicResultSize"},
}

// checkTraits finds traits that contradict each other or the op's fields.
func (o *opResolver) checkTraits() {
	t := o.Table
	for trait, others := range contradictions {
		for _, other := range others {
			if o.has(trait) && o.has(other) {
				o.errorf(o.traitPos[other], "%s contradicts %s; remove one", other, trait)
			}
		}
	}
	single := func(fields []table.Field) bool { return len(fields) == 1 && fields[0].Arity == table.Single }
	needs := func(met bool, what string, names ...string) {
		for _, name := range names {
			if o.has(name) && !met {
				o.errorf(o.traitPos[name], "%s needs %s in '%s'; add that, or remove the trait", name, what, o.Mnemonic)
			}
		}
	}
	needs(len(t.Regions) > 0, "a region", "NoTerminator", "SingleBlock", "GraphRegions", "UnorderedRegions", "ImplicitTerminator", "NoRegionArguments", "RecursiveEffects")
	needs(single(t.Regions), "exactly one region", "SymbolTable")
	needs(len(t.Regions) > 0 && t.Regions[0].Arity == table.Single, "a first region that is not variadic", "Function")
	needs(single(t.Successors), "exactly one successor", "Jump")
	needs(single(t.Results), "exactly one result", "ConstantLike")
	needs(len(t.Attrs) > 0 || o.has("ConstFold") || o.spec.Eval != nil, "an attribute for its value, or ConstFold", "ConstantLike")
	needs(len(t.Results) > 0, "a result", "ConstFold", "TriviallyUnrollable")
	needs(len(t.Operands) > 1 || slices.ContainsFunc(t.Operands, func(f table.Field) bool { return f.Arity == table.Variadic }), "two operands", "Commutative")
	name := o.field(ir.SymbolNameAttr)
	needs(name != nil && name.Ref.Part == table.Attribute && (name.constraint == nil || name.Value.Kind == StringValue), "the attribute 'sym_name: SymbolNameAttr'", "Symbol", "Function")
	if successors := o.FieldsOf(table.Successor); len(successors) > 0 && t.Traits&ir.Terminator == 0 {
		o.errorf(successors[0].pos, "only a terminator can have successors; add the Terminator trait")
	}
	o.checkRegions()
	o.checkConduct()
}
