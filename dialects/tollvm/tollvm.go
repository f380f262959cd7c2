// Package tollvm lowers the standard dialects to llvm, with the types and the
// calling convention of MLIR: func, cf, arith, math, ub, index, complex, memrefs
// with strides, and vectors of at most one dimension. It lowers affine and scf on the way.
//
// Another dialect takes part through a set of rules named to_llvm, through
// methods that make its ops an [Op] and its types a [Type], or through an [Extension].
package tollvm

import (
	"cmp"
	"errors"
	"slices"

	"github.com/opgen/opgen/dialects/internal/shipped"
	"github.com/opgen/opgen/dialects/lower"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// Op is an op that lowers itself. Give its generated handle the method.
type Op interface {
	ir.Op
	// ConvertToLLVM is a [rewrite.Pattern]'s Apply. Each [Type] has been replaced by then, and the
	// builtin types have not. It may build ops of llvm, and any others that can be lowered.
	ConvertToLLVM(r *rewrite.Rewriter) bool
}

// Type is a type that lowers itself. Give the generated type the method.
type Type interface {
	ir.Type
	// ConvertToLLVM returns the types that stand for it: one, several or none. They are lowered in turn.
	ConvertToLLVM() []ir.Type
}

// Extension lowers ops and types that are not yours to give methods to. It is tried first.
type Extension struct {
	// Patterns are applied as the method of an [Op] is.
	Patterns []rewrite.Pattern
	// SplitType, if set, does for the types that it accepts what the method of a [Type] does.
	SplitType func(ir.Type) (parts []ir.Type, ok bool)
}

// ruleSet is the name of the rules that are taken from each registered dialect.
const ruleSet = "to_llvm"

// Pass returns --convert-to-llvm, which runs [Convert]. With extensions it hides the shipped pass of that name.
func Pass(extensions ...Extension) pass.Pass {
	return pass.Pass{
		Name: "convert-to-llvm", Shipped: len(extensions) == 0, Summary: "Lower a module to the llvm dialect",
		Run:         func(op *ir.Operation) error { return Convert(op, extensions...) },
		Approximate: approximate,
	}
}

func approximate(root *ir.Operation) error {
	c := newConverter(root)
	if err := shipped.Need(root, c.survey().needs()...); err != nil {
		return err
	}
	return applyWherePossible(root, c.approximations(), nil)
}

// Convert lowers all that is inside a module to the llvm dialect. The error names
// each op that is left, and why. Nothing is rolled back, and the result is not verified.
func Convert(module ir.Op, extensions ...Extension) error {
	root := module.Operation()
	if !root.Has(ir.SymbolTableTrait) {
		return root.Errorf("cannot be converted to LLVM by itself, since that replaces and declares functions; convert its module")
	}
	c := newConverter(root)
	rules := rulesOfOthers(root.Context())
	found := c.survey()
	if err := shipped.Need(root, found.needs()...); err != nil {
		return err
	}
	root.Context().Register(Dialect())
	if found.expandable || len(extensions) > 0 {
		if err := c.expand(rules, extensions); err != nil {
			return err
		}
		found = c.survey()
	}
	// What keeps a loop from being lowered is mostly an op around it, which is the one to name.
	structureErr := lowerStructure(root, found)
	if err := cmp.Or(c.convert(rules), structureErr); err != nil {
		return err
	}
	c.eraseUnusedStructs()
	return c.link()
}

// converter is one run of the pass.
type converter struct {
	root     *ir.Operation
	types    map[ir.Type]ir.Type
	memories map[*ir.MemRefType]*memoryLayout
	// symbols is first used once the functions are llvm's.
	symbols ir.SymbolTables
	// declared has the types of the functions and globals that are left, whose attributes lose them.
	declared map[*ir.Operation][]ir.Type
	// insertions has the ops that fill the structs which the pass has made.
	insertions []*ir.Operation
	// expansions has the patterns that come before the types change, by their roots.
	expansions map[string]bool
}

func newConverter(root *ir.Operation) *converter {
	return &converter{root: root, types: map[ir.Type]ir.Type{}, memories: map[*ir.MemRefType]*memoryLayout{}, declared: map[*ir.Operation][]ir.Type{}}
}

func rulesOfOthers(c *ir.Context) (rules []rewrite.Pattern) {
	for _, d := range c.Dialects() {
		for _, set := range impl.TablesOf(d).Rules {
			if set.Name == ruleSet && !d.Shipped {
				rules = append(rules, impl.Patterns(func() *ir.Dialect { return d }, set)...)
			}
		}
	}
	return rules
}

// helpers has the dialects that are covered, each with the others that its ops are lowered through.
var helpers = map[string][]string{
	"builtin": nil, "llvm": nil, "func": nil, "ub": nil, "arith": nil, "index": {"arith"}, "cf": {"scf"}, "scf": {"arith", "cf"},
	"math": {"arith", "cf", "scf"}, "complex": {"arith", "cf", "math", "scf"},
	"memref": {"arith", "cf", "scf"}, "affine": {"arith", "cf", "memref", "scf"}, "vector": {"arith", "cf", "scf"},
}

func isCovered(op *ir.Operation) bool {
	_, covered := helpers[shipped.DialectOf(op)]
	return covered
}

// findings says which steps a module needs.
type findings struct {
	dialects   map[string]bool
	expandable bool
}

func (c *converter) survey() findings {
	if c.expansions == nil {
		c.expansions = rootsOf(c.expansionPatterns())
	}
	kinds := map[*ir.OpDef]*ir.Operation{}
	for op := range c.root.Walk() {
		if kinds[op.Def()] == nil {
			kinds[op.Def()] = op
		}
	}
	// A type of another dialect may be there without any of its ops.
	found := findings{dialects: map[string]bool{}, expandable: hasOthers(c.root.Context())}
	for _, op := range kinds {
		found.dialects[shipped.DialectOf(op)] = true
		found.expandable = found.expandable || c.expansions[op.Name()]
	}
	return found
}

func (f findings) needs() []string {
	needed := []string{"llvm"}
	for name := range f.dialects {
		needed = append(needed, helpers[name]...)
	}
	slices.Sort(needed)
	return slices.Compact(needed)
}

func rootsOf(patterns []rewrite.Pattern) map[string]bool {
	roots := map[string]bool{}
	for _, p := range patterns {
		roots[p.Root] = true
	}
	return roots
}

func (c *converter) expansionPatterns() []rewrite.Pattern {
	return slices.Concat(c.approximations(), c.mathExpansions(), c.complexExpansions(), c.memoryExpansions(), c.vectorExpansions(), c.outputExpansions())
}

// expand applies the patterns that say an op in simpler ones, while the builtin types are still there.
func (c *converter) expand(rules []rewrite.Pattern, extensions []Extension) error {
	var patterns []rewrite.Pattern
	for _, e := range extensions {
		patterns = append(patterns, e.Patterns...)
	}
	byMethod := rewrite.For(Op.ConvertToLLVM)
	byMethod.Name = "ConvertToLLVM"
	patterns = slices.Concat(patterns, rules, []rewrite.Pattern{byMethod}, c.expansionPatterns())
	if len(extensions) == 0 && !hasOthers(c.root.Context()) {
		return applyWherePossible(c.root, patterns, nil)
	}
	return applyWherePossible(c.root, patterns, func(t ir.Type) ([]ir.Type, bool) { return splitType(t, extensions) })
}

func splitType(t ir.Type, extensions []Extension) ([]ir.Type, bool) {
	for _, e := range extensions {
		if e.SplitType == nil {
			continue
		}
		parts, ok := e.SplitType(t)
		if ok {
			return parts, true
		}
	}
	if own, ok := t.(Type); ok {
		return own.ConvertToLLVM(), true
	}
	return nil, false
}

// hasOthers reports whether a context has a dialect that does not come with opgen.
func hasOthers(c *ir.Context) bool {
	return slices.ContainsFunc(c.Dialects(), func(d *ir.Dialect) bool { return !d.Shipped })
}

func applyWherePossible(root *ir.Operation, patterns []rewrite.Pattern, split func(ir.Type) ([]ir.Type, bool)) error {
	roots := rootsOf(patterns)
	return rewrite.Convert(root, rewrite.Conversion{
		IsIllegal: func(op *ir.Operation) bool { return roots[op.Name()] || !isCovered(op) },
		SplitType: split, Patterns: patterns, SkipVerify: true,
		Leftover: func(*ir.Operation, *rewrite.Rewriter) error { return nil },
	})
}

func lowerStructure(root *ir.Operation, found findings) error {
	var affineErr, scfErr error
	if found.dialects["affine"] {
		affineErr = lower.Affine(root)
	}
	if found.dialects["affine"] || found.dialects["scf"] {
		scfErr = lower.SCF(root)
	}
	return errors.Join(affineErr, scfErr)
}

// convert changes the types, and replaces each op. Other dialects' rules get a second turn, for they may need signless types.
func (c *converter) convert(rules []rewrite.Pattern) error {
	c.convertSymbols(c.root)
	return rewrite.Convert(c.root, rewrite.Conversion{
		IsIllegal:   isIllegal,
		ConvertType: func(t ir.Type) ir.Type { return cmp.Or(c.typeOf(t), t) },
		Patterns:    slices.Concat(rules, c.scalarPatterns(), ToLlvmPatterns(), c.callPatterns(), c.complexPatterns(), c.memoryPatterns(), c.viewPatterns(), c.vectorPatterns()),
		Leftover:    c.whyLeft,
		SkipVerify:  true,
	})
}

func isIllegal(op *ir.Operation) bool {
	return shipped.DialectOf(op) != "llvm" && op.Name() != ir.ModuleName
}
