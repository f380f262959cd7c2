package emit

// This file writes a dialect's registration, with the glue to its hooks.

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir/impl"

	"github.com/dave/jennifer/jen"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
)

func tableName(goName string) string { return "opgen" + goName + "Table" }

// version returns the oldest format of generated code that can hold the dialect.
func (f *file) version() int {
	whole := *f.Table
	whole.Rules = collect(f.RuleSets, func(set *model.RuleSet) *table.RuleSet { return set.Table })
	return impl.VersionFor(&whole)
}

func (f *file) registration() {
	version := f.version()
	f.declare("This fails to compile against a runtime that cannot run this code.", "const _ = impl.SupportsGeneratedCodeVersion"+strconv.Itoa(version))
	hooks := f.hooks()
	args := []jen.Code{jen.Op("&opgenDialect")}
	for _, required := range f.Requires {
		args = append(args, jen.Qual(required.ImportPath, "Dialect"))
	}
	dialect := code("impl.NewDialect($1)", jen.List(args...))
	if f.HasFormulas() {
		dialect = code("opgenshapes.With($1)", dialect)
	}
	if len(hooks) > 0 {
		dialect = code("impl.WithHooks($1, opgenHooks)", dialect)
	}
	f.Add(comment("Dialect returns the "+f.Name+" dialect, for ir.NewContext. Builders register it by themselves.", f.Summary, f.Description).
		Add(code("func Dialect() *ir.Dialect {\nreturn $1\n}", dialect)))

	var lists []jen.Code
	list := func(field, element string, goNames []string) {
		var items []jen.Code
		for _, name := range goNames {
			items = append(items, jen.Op("&"+tableName(name)))
		}
		if len(items) > 0 {
			lists = append(lists, code("$1: []*impl."+element+"{$2}", field, lines(items)))
		}
	}
	list("Ops", "Op", collect(f.Ops, func(op *model.Op) string { return op.GoName + "Op" }))
	list("Types", "Parametric", collect(f.Dialect.Types, func(p *model.Parametric) string { return p.GoName }))
	list("Attrs", "Parametric", collect(f.Attrs, func(p *model.Parametric) string { return p.GoName }))
	list("Rules", "RuleSet", collect(f.RuleSets, func(set *model.RuleSet) string { return set.GoName }))
	plain := table.Dialect{Name: f.Name, Constants: f.Table.Constants, PassThrough: f.Table.PassThrough, Shipped: f.Table.Shipped}
	if version > 1 {
		plain.Version = version
	}
	f.declare("", "var opgenDialect = $1", f.table(reflect.ValueOf(plain), lists...))
	if len(hooks) > 0 {
		f.declare("", "func opgenHooks() *impl.Hooks {\nreturn &impl.Hooks{$1}\n}", lines(hooks))
	}
	for _, name := range slices.Sorted(maps.Keys(f.sharedValues)) {
		f.declare("", "var $1 = $2", name, f.sharedValues[name])
	}
}

func collect[T, U any](items []T, get func(T) U) []U {
	values := make([]U, len(items))
	for i, item := range items {
		values[i] = get(item)
	}
	return values
}

// hooks returns the fields of the dialect's impl.Hooks.
func (f *file) hooks() (fields []jen.Code) {
	addMap := func(field, element string, entries []jen.Code) {
		if len(entries) > 0 {
			fields = append(fields, code("$1: map[string]"+element+"{$2}", field, lines(entries)))
		}
	}
	var ops, directives, predicates []jen.Code
	for _, op := range f.Ops {
		if len(op.Hooks) > 0 {
			ops = append(ops, code("$1: {$2}", jen.Lit(op.Mnemonic), lines(opGlue(op))))
		}
	}
	addMap("Ops", "impl.OpHooks", ops)
	addMap("Types", "impl.ParamHooks", paramGlue(f.Dialect.Types))
	addMap("Attrs", "impl.ParamHooks", paramGlue(f.Attrs))
	for _, d := range f.Directives {
		directives = append(directives, code("$1: {$2}", jen.Lit(d.Name), lines([]jen.Code{directiveGlue(d.Parse), directiveGlue(d.Print)})))
	}
	addMap("Directives", "impl.Directive", directives)
	for _, h := range f.Hooks {
		if h.Role == "Predicates" {
			predicates = append(predicates, code("$1: func(e ir.Entity) bool { return $2(e.("+h.Params[0].Type+")) }", jen.Lit(h.Key), h.Name))
		} else {
			fields = append(fields, code("$1: $2", h.Role, h.Name))
		}
	}
	addMap("Predicates", "func(ir.Entity) bool", predicates)
	return fields
}

// adapt returns h as a function that takes general for its parameter of type specific.
func adapt(h *model.Hook, specific, general, conversion string) jen.Code {
	if !strings.Contains(h.Types(), specific) {
		return jen.Id(h.Name)
	}
	var params, args []string
	for _, p := range h.Params {
		if p.Type == specific {
			params, args = append(params, p.Name+" "+general), append(args, conversion)
		} else {
			params, args = append(params, p.Name+" "+p.Type), append(args, p.Name)
		}
	}
	results, call := h.Results, "$1("+strings.Join(args, ", ")+")"
	if results == specific {
		results = general
	}
	if results != "" {
		call = "return " + call
	}
	return code("func("+strings.Join(params, ", ")+") "+results+" { "+call+" }", h.Name)
}

func opGlue(op *model.Op) (fields []jen.Code) {
	handle := op.GoName + "Op"
	byRole := map[string][]jen.Code{}
	for _, h := range op.Hooks {
		byRole[h.Role] = append(byRole[h.Role], adapt(h, handle, "*ir.Operation", handle+"{op}"))
	}
	for _, role := range slices.Sorted(maps.Keys(byRole)) {
		switch functions := byRole[role]; {
		case len(functions) == 1:
			fields = append(fields, code("$1: $2", role, functions[0]))
		case role == "VerifySymbols":
			fields = append(fields, code("$1: impl.AllWithSymbols($2)", role, jen.List(functions...)))
		default:
			fields = append(fields, code("$1: impl.All($2)", role, jen.List(functions...)))
		}
	}
	return fields
}

func paramGlue(parametrics []*model.Parametric) (entries []jen.Code) {
	for _, p := range parametrics {
		fields := collect(p.Hooks, func(h *model.Hook) jen.Code {
			return code("$1: $2", h.Role, adapt(h, "*"+p.GoName, "ir.Parametric", "e.(*"+p.GoName+")"))
		})
		if len(fields) > 0 {
			entries = append(entries, code("$1: {$2}", jen.Lit(p.Table.Mnemonic), lines(fields)))
		}
	}
	return entries
}

func directiveGlue(h *model.Hook) jen.Code {
	fixed := 1
	if h.Role == "Print" {
		fixed = 2
	}
	var params, args []string
	for i, p := range h.Params {
		if i < fixed {
			params, args = append(params, p.Name+" "+p.Type), append(args, p.Name)
		} else {
			args = append(args, "impl.Arg["+p.Type+"](args, "+strconv.Itoa(i-fixed)+")")
		}
	}
	return code("$1: func("+strings.Join(params, ", ")+", args impl.Args) {\n$2("+strings.Join(args, ", ")+")\n}", h.Role, h.Name)
}

func (f *file) ruleSet(set *model.RuleSet) {
	f.declare(set.GoName+" returns the rules of the set '"+set.Table.Name+"', for a pass to apply.",
		"func $1() []rewrite.Pattern {\nreturn impl.Patterns(Dialect, &$2)\n}", set.GoName, tableName(set.GoName))
	var rules []jen.Code
	for i, rule := range set.Rules {
		quote := rule.Text
		if rule.When != "" {
			quote += " when " + rule.When
		}
		rules = append(rules, comment(quote).Add(code("{$1}", lines(f.fields(reflect.ValueOf(*set.Table.Rules[i]), true)))))
	}
	f.declare("", "var $1 = impl.RuleSet{Name: $2, Rules: []*impl.Rule{$3}}", tableName(set.GoName), jen.Lit(set.Table.Name), lines(rules))
}

// exampleTests writes the examples as a test of a package of its own, which
// may then import dialects that depend on this one.
func (g *generator) exampleTests() {
	var examples []jen.Code
	for _, op := range g.Ops {
		for _, e := range op.Examples {
			fields := []jen.Code{code("Op: $1", jen.Lit(op.Table.Name)), code("Text: $1", wrappedString(e.Text))}
			if e.Invalid {
				fields = append(fields, code("Invalid: true"))
			}
			if e.Error != "" {
				fields = append(fields, code("Error: $1", jen.Lit(e.Error)))
			}
			examples = append(examples, jen.Values(fields...))
		}
	}
	f := g.newFile(jen.NewFile(g.Package+"_test"), g.Source)
	g.files["examples.gen_test.go"] = f
	if len(examples) == 0 {
		return
	}
	dialects := collect(append([]*model.Dialect{g.Dialect}, g.Mentions...), func(d *model.Dialect) jen.Code {
		return jen.Qual(d.ImportPath, "Dialect").Call()
	})
	f.declare("", "func TestSpecExamples(t *testing.T) {\nirtest.RunExamples(t, []*ir.Dialect{$1}, []irtest.Example{$2})\n}", jen.List(dialects...), lines(examples))
}
