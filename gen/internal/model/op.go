package model

// This file resolves an op, by calling on each of its parts in turn.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// opResolver turns the spec of one op into its Op.
type opResolver struct {
	*resolver
	*Op
	// These shadow the dialect's fields of the same names.
	Table      *table.Op
	Interfaces []*Interface

	pos  diag.Pos
	spec *family
	// traitPos has where each trait was first named.
	traitPos map[string]diag.Pos
	// pending holds what cannot be resolved until all fields are known.
	pending []func()
	// edges has every way in which one field's type follows from others.
	edges []table.Relation
	// lateEdges read regions, which a parser has and a builder has not.
	lateEdges    []table.Relation
	typeFormulas []typeFormula
	// hadMistakes says that the fields or traits had some, which may be why a type is unknown.
	hadMistakes bool
}

var (
	opMnemonic = regexp.MustCompile(`^[A-Za-z0-9_$][A-Za-z0-9_$.-]*$`)
	valueName  = regexp.MustCompile(`^([A-Za-z_$.-][A-Za-z0-9_$.-]*)?$`)
)

func (r *resolver) newOpResolver(name diag.Str, s *family) *opResolver {
	op := &Op{Doc: docOf(s.Text), Dialect: r.Dialect, Mnemonic: name.Text, Source: r.sources[name.Pos.File]}
	op.Table = &table.Op{Name: r.Name + "." + name.Text}
	return &opResolver{resolver: r, Op: op, Table: op.Table, pos: name.Pos, spec: s, traitPos: map[string]diag.Pos{}}
}

func (r *resolver) resolveOp(entry spec.Named[spec.Op]) {
	before := r.mistakes()
	o := r.newOpResolver(entry.Name, r.withFamilies(entry.Value, ""))
	r.ops[o.Mnemonic], r.Ops, r.Table.Ops = o.Op, append(r.Ops, o.Op), append(r.Table.Ops, o.Table)
	o.leaveOutUnseen()
	o.resolveName(entry.Name)
	o.resolveExamples()
	o.broken = true
	if o.spec.incomplete {
		return
	}
	o.addFunctionFields()
	o.resolveFields()
	for _, trait := range o.spec.Traits {
		o.Traits = append(o.Traits, trait.Text)
		o.applyTrait(trait, nil)
	}
	o.Op.Interfaces = o.Interfaces
	o.hadMistakes = r.mistakes() > before || slices.ContainsFunc(o.Fields, (*Field).isUnresolved)
	o.resolveMemory()
	o.checkTraits()
	o.addSizeAttrs()
	o.resolveHooks()
	o.resolveFormulas()
	o.resolveSemantics()
	o.resolveFlow()
	o.planBuilder()
	o.resolveSyntax()
	o.addExtras()
	if exportedName.MatchString(o.GoName) {
		r.declareOpNames(o.Op, o.pos)
	}
	o.broken = r.mistakes() > before
}

func (o *opResolver) resolveName(name diag.Str) {
	if !opMnemonic.MatchString(name.Text) {
		o.errorf(o.pos, "'%s' cannot be a mnemonic; use letters, digits, '_' and '.'", name.Text)
		return
	}
	if rest, repeated := strings.CutPrefix(name.Text, o.Name+"."); repeated {
		o.warnf(o.pos, "the op is called '%s.%s', since a key is the name without the dialect; did you mean '%s'?", o.Name, name.Text, rest)
	}
	for _, prefix := range o.file.StripPrefixes {
		if rest, stripped := strings.CutPrefix(name.Text, prefix.Text); stripped {
			name.Text = rest
			break
		}
	}
	o.GoName = o.goName(name, o.spec.GoName, exportedName)
}

func (o *opResolver) resolveExamples() {
	for _, example := range o.spec.Examples {
		o.Examples = append(o.Examples, Example{Text: strings.TrimSpace(example.Text)})
	}
	for _, example := range o.spec.InvalidExamples {
		o.Examples = append(o.Examples, Example{strings.TrimSpace(example.Text.Text), true, example.Error.Text})
	}
	for _, example := range o.Examples {
		o.noteMentions(example.Text)
	}
}

func (o *opResolver) resolveSyntax() {
	s := o.spec
	switch hooked := hasRole(o.Op.Hooks, "Parse"); {
	case (s.Format.IsSet() || hooked || o.Table.Function) && strings.Contains(o.Mnemonic, "-"):
		o.errorf(o.pos, "a name with '-' can be written only in generic form; use '_', or remove the syntax")
	case s.Format.IsSet() && hooked:
		o.errorf(s.Format.Pos, "the op has both a format and a syntax hook; remove one")
	case s.Format.IsSet():
		o.Format = strings.Join(strings.Fields(s.Format.Text), " ")
		o.resolveFormat(s.Format)
	case o.Table.Function && !hooked && o.hasPlainFunctionFields():
		o.Table.Format = []table.Element{{Kind: table.FunctionSyntax}}
	}
	if name := s.DefaultDialect; name.IsSet() {
		o.Table.DefaultDialect = name.Text
		if o.universe.homes[name.Pos.File].visible(name.Text) == nil {
			o.errorf(name.Pos, "unknown dialect '%s'; %s", name.Text, diag.Suggest(name.Text, o.visibleNames(), "check its name"))
		}
	}
	o.resolveResultNames()
}

// resolveResultNames names several result fields after themselves, as ODS does.
func (o *opResolver) resolveResultNames() {
	given, results := o.spec.ResultNames, o.Table.Results
	switch {
	case hasRole(o.Op.Hooks, "ResultNames"):
	case given == nil && len(results) > 1:
		for _, f := range results {
			o.Table.ResultNames = append(o.Table.ResultNames, f.Name)
		}
	case given != nil:
		for _, name := range *given {
			if len(*given) != len(results) || !valueName.MatchString(name.Text) {
				o.errorf(name.Pos, "result_names needs one identifier for each of the %d result fields; correct the list", len(results))
				return
			}
			o.Table.ResultNames = append(o.Table.ResultNames, name.Text)
		}
	}
}

func (o *opResolver) addExtras() {
	if results := o.Table.Results; len(results) == 1 && results[0].Arity == table.Single {
		o.Extras = append(o.Extras, OnlyResult, OnlyResultType)
	}
	if o.Table.Traits&ir.ConstantLike != 0 && len(o.Table.Operands) > 0 {
		o.errorf(o.traitPos["ConstantLike"], "a ConstantLike op has no operands; remove them or the trait")
	}
	slices.Sort(o.Extras)
	o.Extras = slices.DeleteFunc(slices.Compact(o.Extras), func(e Extra) bool {
		return e.isOptional() && (slices.ContainsFunc(o.Fields, func(f *Field) bool { return slices.Contains(f.Accessors(), string(e)) }) ||
			slices.ContainsFunc(o.Methods, func(m OpMethod) bool { return m.GoName == string(e) }))
	})
}
