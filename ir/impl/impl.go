// Package impl is what generated code calls. It interprets the tables that
// the generator writes. Nothing else should use it.
package impl

// What generated code calls is marked go:noinline wherever Go would inline it.
// Each dialect would otherwise compile those bodies again for every op, and all
// the generic types that they reach.

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

// The tables of generated code.
type (
	Attr        = table.Attr
	Case        = table.Case
	Check       = table.Check
	Codec       = table.Codec
	Constraint  = table.Constraint
	Dialect     = table.Dialect
	Effect      = table.Effect
	Element     = table.Element
	Enum        = table.Enum
	Expr        = table.Expr
	Condition   = table.Condition
	Edge        = table.Edge
	Flow        = table.Flow
	Memory      = table.Memory
	Passed      = table.Passed
	Source      = table.Source
	Formulas    = table.Formulas
	Guard       = table.Guard
	TypeFormula = table.TypeFormula
	Field       = table.Field
	Op          = table.Op
	Parametric  = table.Parametric
	Ref         = table.Ref
	Relation    = table.Relation
	Rule        = table.Rule
	RuleSet     = table.RuleSet
	Select      = table.Select
	Semantics   = table.Semantics
	Term        = table.Term
	TermAttr    = table.TermAttr
	TypeExpr    = table.TypeExpr
	TypeList    = table.TypeList
)

// Hooks is the handwritten Go of a dialect. It is apart from the tables
// because hooks call builders, which refer to the tables.
type Hooks struct {
	// Ops, Types and Attrs are keyed by mnemonic.
	Ops          map[string]OpHooks
	Types, Attrs map[string]ParamHooks
	Directives   map[string]Directive
	Predicates   map[string]func(ir.Entity) bool
	Constant     func(*ir.Builder, ir.Location, ir.Attribute, ir.Type) *ir.Operation
	VerifyAttr   func(*ir.Operation, ir.NamedAttr) error
}

// OpHooks is the handwritten Go of an op.
type OpHooks struct {
	Verify, VerifyRegions func(*ir.Operation) error
	VerifySymbols         func(*ir.Operation, *ir.SymbolTables) error
	Infer                 func(*ir.Operation) ([]ir.Type, error)
	Parse                 func(*text.Parser, *ir.OpState)
	Print                 func(*text.Printer, *ir.Operation)
	ResultNames           func(*ir.Operation) []string
	ArgumentNames         func(*ir.Operation, *ir.Region) []string
	NeedsGeneric          func(*ir.Operation) bool
	Fold                  func(*ir.Operation, []ir.Attribute) []ir.Attribute
	Simplify              func(*ir.Operation) *ir.Value
	Canonicalize          func(*ir.Operation, *rewrite.Rewriter) bool
	Effects               func(*ir.Operation) []ir.Effect
	Speculatable          func(*ir.Operation) bool
}

// ParamHooks is the handwritten Go of a type or attribute.
type ParamHooks struct {
	Verify func(ir.Parametric) error
	Parse  func(*text.Parser) ir.Parametric
	Print  func(*ir.Writer, ir.Parametric)
	Alias  func(ir.Parametric) string
}

// Directive is the two halves of a custom directive. Print is for ops, and
// Write for types and attributes.
type Directive struct {
	Parse func(*text.Parser, Args)
	Print func(*text.Printer, *ir.Operation, Args)
	Write func(*ir.Writer, Args)
}

// Args gives a custom directive its arguments, through Arg.
type Args func(i int) any

// Arg returns argument i, whose type the generator has worked out.
func Arg[T any](args Args, i int) T {
	arg, _ := args(i).(T) // an absent attribute is a nil interface
	return arg
}

// All joins verify hooks, which run in order until one fails.
//
//go:noinline
func All(hooks ...func(*ir.Operation) error) func(*ir.Operation) error {
	return func(op *ir.Operation) (err error) {
		for i := 0; i < len(hooks) && err == nil; i++ {
			err = hooks[i](op)
		}
		return err
	}
}

// AllWithSymbols is All for hooks that verify the uses of symbols.
//
//go:noinline
func AllWithSymbols(hooks ...func(*ir.Operation, *ir.SymbolTables) error) func(*ir.Operation, *ir.SymbolTables) error {
	return func(op *ir.Operation, symbols *ir.SymbolTables) (err error) {
		for i := 0; i < len(hooks) && err == nil; i++ {
			err = hooks[i](op, symbols)
		}
		return err
	}
}
