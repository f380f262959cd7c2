package model

// This file lists the predefined traits, and what each does to an op.

import (
	"maps"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
)

// trait is what naming a trait does to an op.
type trait struct {
	// usage shows the arguments, which are from min to max in number.
	usage    string
	min, max int
	apply    func(o *opResolver, n *expr.Node)
}

const many = 1 << 20

func flag(bits ir.Trait) trait {
	return trait{apply: func(o *opResolver, _ *expr.Node) { o.Table.Traits |= bits }}
}

func withoutEffects(bits ir.Trait) trait {
	return trait{apply: func(o *opResolver, _ *expr.Node) { o.Table.Traits, o.Table.KnownEffects = o.Table.Traits|bits, true }}
}

func check(kind table.CheckKind, bits ir.Trait) trait {
	return trait{apply: func(o *opResolver, _ *expr.Node) {
		o.Table.Traits, o.Table.Checks = o.Table.Traits|bits, append(o.Table.Checks, table.Check{Kind: kind})
	}}
}

// across compares all the values of some parts.
func across(kind table.CheckKind, parts []table.Part, extras ...Extra) trait {
	return trait{apply: func(o *opResolver, n *expr.Node) {
		c, fields := table.Check{Kind: kind}, []*Field(nil)
		for _, part := range parts {
			c.Refs, fields = append(c.Refs, table.Ref{Part: part, Index: table.All}), append(fields, o.FieldsOf(part)...)
		}
		o.Table.Checks, o.Extras = append(o.Table.Checks, c), append(o.Extras, extras...)
		if len(extras) > 0 {
			o.sameType(n.Pos(), fields)
		}
	}}
}

// among compares the fields that are its arguments.
func among(kind table.CheckKind) trait {
	return trait{"(field, field, ...)", 2, many, func(o *opResolver, n *expr.Node) {
		c, fields := table.Check{Kind: kind}, []*Field(nil)
		for _, arg := range n.Args {
			if f := o.typedField(arg); f != nil {
				c.Refs, fields = append(c.Refs, f.Ref), append(fields, f)
			}
		}
		o.Table.Checks = append(o.Table.Checks, c)
		if kind == table.SameType {
			o.sameType(n.Pos(), fields)
		}
	}}
}

func effect(kind ir.EffectKind) trait {
	return trait{"(field, ...)", 0, many, func(o *opResolver, n *expr.Node) {
		o.Table.KnownEffects = true
		if len(n.Args) == 0 {
			o.Table.Effects = append(o.Table.Effects, table.Effect{Kind: kind})
		}
		for _, arg := range n.Args {
			if f := o.findField(arg.Text, arg.Pos(), table.Operand, table.Result); f != nil {
				o.Table.Effects = append(o.Table.Effects, table.Effect{Kind: kind, On: f.Ref})
			}
		}
	}}
}

var (
	operandsOnly = []table.Part{table.Operand}
	resultsOnly  = []table.Part{table.Result}
	allValues    = []table.Part{table.Operand, table.Result}
)

// traits is filled by init because applying a trait may look up another.
var traits map[string]trait

func init() {
	traits = builtinTraits()
	maps.Copy(traits, conductTraits())
}

func builtinTraits() map[string]trait {
	return map[string]trait{
		"Pure": withoutEffects(ir.Speculatable), "NoMemoryEffect": withoutEffects(0), "RecursiveEffects": withoutEffects(ir.RecursiveEffects),
		"Reads": effect(ir.Read), "Writes": effect(ir.Write), "Allocates": effect(ir.Allocate), "Frees": effect(ir.Free),
		"Speculatable": flag(ir.Speculatable), "Commutative": flag(ir.Commutative), "ConstantLike": flag(ir.ConstantLike),
		"Elementwise": flag(ir.Elementwise), "TriviallyUnrollable": flag(ir.TriviallyUnrollable), "ConstFold": flag(0),

		"Terminator": flag(ir.Terminator), "ReturnLike": flag(ir.Terminator | ir.ReturnLike), "Jump": flag(ir.Terminator | ir.Jump),
		"ReturnsFromFunction": check(table.ReturnsFromFunction, ir.Terminator|ir.ReturnLike),
		"YieldsToParent":      check(table.YieldsToParent, ir.Terminator|ir.ReturnLike),
		"ConditionalBranch":   {"(condition)", 1, 1, (*opResolver).selectSuccessor},
		"Switch":              {"(value, cases)", 2, 2, (*opResolver).selectSuccessor},
		"HasParent":           {"(op, ...)", 1, many, (*opResolver).hasParent},

		"NoTerminator": flag(ir.NoTerminator), "SingleBlock": flag(ir.SingleBlock), "GraphRegions": flag(ir.GraphRegions),
		"IsolatedFromAbove": flag(ir.IsolatedFromAbove), "NoRegionArguments": check(table.NoRegionArguments, 0),
		"UnorderedRegions":   flag(ir.UnorderedRegions),
		"ImplicitTerminator": {"(op)", 1, 1, (*opResolver).implicitTerminator},
		"Symbol":             flag(ir.SymbolTrait), "SymbolTable": flag(ir.SymbolTableTrait),
		"Cast":     {apply: (*opResolver).cast},
		"RefersTo": {"(attribute, op, ...)", 2, many, (*opResolver).refersTo},
		"Function": {apply: (*opResolver).function}, "Call": {"(callee, arguments)", 2, 2, (*opResolver).call},

		"SameOperandsType":                 across(table.SameType, operandsOnly, CommonOperandType),
		"SameResultsType":                  across(table.SameType, resultsOnly, CommonResultType),
		"SameOperandsAndResultType":        across(table.CompatibleType, allValues, CommonType, CommonOperandType, CommonResultType),
		"SameOperandsShape":                across(table.SameShape, operandsOnly),
		"SameOperandsAndResultShape":       across(table.SameShape, allValues),
		"SameOperandsAndResultRank":        across(table.SameRank, allValues),
		"SameOperandsElementType":          across(table.SameElementType, operandsOnly),
		"SameOperandsAndResultElementType": across(table.SameElementType, allValues),
		"SameType":                         among(table.SameType), "SameShape": among(table.SameShape), "SameRank": among(table.SameRank),
		"SameElementType": among(table.SameElementType), "SameNumElements": among(table.SameSize),

		"AttrSizedOperandSegments": flag(0), "AttrSizedResultSegments": flag(0),
		"SameVariadicOperandSize": flag(0), "SameVariadicResultSize": flag(0),
	}
}

func (o *opResolver) has(trait string) bool { return o.traitPos[trait].IsValid() }

// traitNamed returns the predefined trait that a name means in a file, and its
// plain name. The dialect's own interface hides one, except within itself.
func (r *resolver) traitNamed(name string, file *diag.File, within *Interface) (plain string, found bool) {
	plain, qualified := strings.CutPrefix(name, "builtin.")
	hidden := !qualified && r.universe.homes[file].interfaces[name] != nil && (within == nil || within.GoName != name)
	return plain, traits[plain].apply != nil && !hidden
}

// applyTrait applies one of the op's traits, or one of those of an interface.
func (o *opResolver) applyTrait(s diag.Str, within *Interface) {
	n := expr.Parse(s, &o.universe.Errors)
	if n == nil {
		return
	}
	name, builtin := o.traitNamed(n.Text, n.File(), within)
	t := traits[name]
	switch {
	case n.Kind != expr.Name && n.Kind != expr.Call:
		o.errorf(n.Pos(), "'%v' is not a trait; write a name, with any arguments in parentheses", n)
	case !builtin:
		if i, found, known := o.findInterface(n.Text, n.File(), n.Pos); !found {
			o.errorf(n.Pos(), "unknown trait '%s'; %s", n.Text, diag.Suggest(n.Text, slices.AppendSeq(known, maps.Keys(traits)), "see the spec reference for the list"))
		} else if i != nil {
			o.implement(i, n.Pos())
		}
	case len(n.Args) < t.min || len(n.Args) > t.max:
		o.errorf(n.Pos(), "wrong arguments for the trait; write it as %s%s", n.Text, t.usage)
	case t.max > 0 || !o.has(name):
		o.traitPos[name] = s.Pos
		t.apply(o, n)
	}
}

func (o *opResolver) hasParent(n *expr.Node) {
	c := table.Check{Kind: table.HasParent}
	for _, arg := range n.Args {
		c.Names = append(c.Names, o.opName(arg.Text, arg.Pos()))
	}
	o.Table.Checks = append(o.Table.Checks, c)
}

func (o *opResolver) refersTo(n *expr.Node) {
	f := o.findField(n.Args[0].Text, n.Args[0].Pos(), table.Attribute)
	if f == nil || f.constraint == nil {
		return
	}
	if !o.mayHold(f.constraint.test, anyOf(class("symbol attr"), class("array attr"))) {
		o.errorf(n.Args[0].Pos(), "'%s' cannot be a symbol; make it a FlatSymbolRefAttr, a SymbolRefAttr or an array of them", f.Name)
	}
	c := table.Check{Kind: table.RefersTo, Refs: []table.Ref{f.Ref}}
	for _, arg := range n.Args[1:] {
		c.Names = append(c.Names, o.opName(arg.Text, arg.Pos()))
	}
	o.Table.Checks = append(o.Table.Checks, c)
}

func (o *opResolver) implicitTerminator(n *expr.Node) {
	o.Table.Traits, o.Table.Terminator = o.Table.Traits|ir.SingleBlock, o.terminatorName(n.Args[0].Text, n.Args[0].Pos())
}

func (o *opResolver) selectSuccessor(n *expr.Node) {
	o.Table.Traits |= ir.Terminator
	f := o.findField(n.Args[0].Text, n.Args[0].Pos(), table.Operand)
	if f == nil {
		return
	}
	o.Table.Select = &table.Select{Operand: f.Ref.Index}
	if len(n.Args) == 2 && o.findField(n.Args[1].Text, n.Args[1].Pos(), table.Attribute) != nil {
		o.Table.Select.Cases = n.Args[1].Text
	}
	if successors := o.Table.Successors; f.Arity != table.Single || len(successors) != 2 || successors[0].Arity != table.Single {
		o.errorf(n.Pos(), "%s needs a single operand and two successor fields, of which the first is single; declare them so", n.Text)
	}
}

func (o *opResolver) call(n *expr.Node) {
	callee, args := o.findField(n.Args[0].Text, n.Args[0].Pos(), table.Attribute), o.findField(n.Args[1].Text, n.Args[1].Pos(), table.Operand)
	if callee == nil || args == nil || callee.constraint == nil {
		return
	}
	if !o.mayHold(callee.constraint.test, class("symbol attr")) {
		o.errorf(n.Args[0].Pos(), "the callee '%s' cannot be a symbol; make it a FlatSymbolRefAttr", callee.Name)
	}
	o.Table.Checks = append(o.Table.Checks, table.Check{Kind: table.CallsFunction, Refs: []table.Ref{callee.Ref, args.Ref}})
	o.Extras = append(o.Extras, CallTarget, CallArguments)
}

func (o *opResolver) function(*expr.Node) {
	o.Table.Function, o.Table.Traits = true, o.Table.Traits|ir.SymbolTrait|ir.IsolatedFromAbove
	o.Extras = append(o.Extras, Signature)
}

var functionAttrs = [][3]string{
	{ir.SymbolNameAttr, "SymbolNameAttr", "The function's name."},
	{syntax.FunctionTypeAttr, "TypeAttrOf(FunctionType)", "The types of the arguments and results."},
	{ir.SymbolVisibilityAttr, "Optional(StringAttr)", "Who may refer to the function: public, private or nested."},
	{syntax.ArgAttrsAttr, "Optional(ArrayOf(DictionaryAttr))", "The attributes of each argument."},
	{syntax.ResultAttrsAttr, "Optional(ArrayOf(DictionaryAttr))", "The attributes of each result."},
}

// addFunctionFields gives an op with the Function trait the fields that it does not declare.
func (o *opResolver) addFunctionFields() {
	i := slices.IndexFunc(o.spec.Traits, func(s diag.Str) bool {
		name, predefined := o.traitNamed(s.Text, s.Pos.File, nil)
		return predefined && name == "Function"
	})
	if i < 0 {
		return
	}
	field := func(parts [3]string) spec.Named[spec.Field] {
		at := func(text string) diag.Str { return diag.Str{Text: text, Pos: o.spec.Traits[i].Pos} }
		return spec.Named[spec.Field]{Name: at(parts[0]), Value: spec.Field{Type: at(parts[1]), Summary: at(parts[2])}}
	}
	var implied spec.List[spec.Field]
	for _, parts := range functionAttrs {
		// The dialect's own StringAttr or FunctionType is not what these mean.
		parts[1] = word.ReplaceAllStringFunc(parts[1], func(name string) string {
			if o.constraints[name] != nil {
				return "builtin." + name
			}
			return name
		})
		implied = append(implied, field(parts))
	}
	o.spec.Attributes = overlay(implied, o.spec.Attributes)
	if len(o.spec.Regions) == 0 {
		body := field([3]string{"body", "AnyRegion", "The function's blocks, or none for a declaration."})
		o.spec.Regions = append(o.spec.Regions, spec.Named[spec.Region]{Name: body.Name, Value: spec.Region{Summary: body.Value.Summary}})
	}
}

// hasPlainFunctionFields reports whether the standard syntax of functions can write the op.
func (o *opResolver) hasPlainFunctionFields() bool {
	t, signature := o.Table, o.field(syntax.FunctionTypeAttr)
	return len(t.Operands)+len(t.Results)+len(t.Successors) == 0 && len(t.Regions) == 1 && signature != nil && signature.Value.Go == irPointer("FunctionType")
}

func (o *opResolver) cast(n *expr.Node) {
	if len(o.Fields) != 2 || len(o.Table.Operands) != 1 || len(o.Table.Results) != 1 || !o.hasPlainValues() || strings.Contains(o.Mnemonic, "-") {
		o.errorf(n.Pos(), "a Cast has one operand, one result and no other fields; write rules for this op instead")
		return
	}
	o.casts = append(o.casts, o.Op)
	o.Op.castPos = n.Pos()
}
