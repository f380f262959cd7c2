package model

// This file names the functions that specs declare, and gives their signatures.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

// hookForm is a kind of hook. A "%" stands for the op, type or attribute.
type hookForm struct{ role, name, params, results string }

var opHookForms = map[string][]hookForm{
	"verify":         {{"Verify", "verify%", "op %", "error"}},
	"verify_regions": {{"VerifyRegions", "verify%Regions", "op %", "error"}},
	"verify_symbols": {{"VerifySymbols", "verify%Symbols", "op %, symbols *ir.SymbolTables", "error"}},
	"infer":          {{"Infer", "infer%", "op %", "([]ir.Type, error)"}},
	"syntax":         {{"Parse", "parse%", "p *text.Parser, s *ir.OpState", ""}, {"Print", "print%", "p *text.Printer, op %", ""}},
	"result_names":   {{"ResultNames", "name%Results", "op %", "[]string"}},
	"argument_names": {{"ArgumentNames", "name%Arguments", "op %, region *ir.Region", "[]string"}},
	"needs_generic":  {{"NeedsGeneric", "needsGeneric%", "op %", "bool"}},
	"fold":           {{"Fold", "fold%", "op %, operands []ir.Attribute", "[]ir.Attribute"}},
	"simplify":       {{"Simplify", "simplify%", "op %", "*ir.Value"}},
	"canonicalize":   {{"Canonicalize", "canonicalize%", "op %, r *rewrite.Rewriter", "bool"}},
	"effects":        {{"Effects", "effectsOf%", "op %", "[]ir.Effect"}},
	"run":            {{"Run", "run%", "op %, f *interp.Frame, operands []interp.Value", "[]interp.Value"}},
	"speculatable":   {{"Speculatable", "canSpeculate%", "op %", "bool"}},
}

var paramHookForms = map[string][]hookForm{
	"verify": {{"Verify", "verify%", "e %", "error"}},
	"syntax": {{"Parse", "parse%", "p *text.Parser", "%"}, {"Print", "print%", "w *ir.Writer, e %", ""}},
	"alias":  {{"Alias", "alias%", "e %", "string"}},
}

var dialectHookForms = map[string]hookForm{
	"constant":         {"Constant", "makeConstant", "b *ir.Builder, loc ir.Location, value ir.Attribute, t ir.Type", "*ir.Operation"},
	"verify_attribute": {"VerifyAttr", "verifyAttribute", "op *ir.Operation, attr ir.NamedAttr", "error"},
}

func (f hookForm) hook(owner, goType string, pos diag.Pos) *Hook {
	h := &Hook{Role: f.role, Name: strings.Replace(f.name, "%", owner, 1), Results: strings.Replace(f.results, "%", goType, 1), Pos: pos}
	for param := range strings.SplitSeq(f.params, ", ") {
		name, paramType, _ := strings.Cut(param, " ")
		h.Params = append(h.Params, Param{name, strings.Replace(paramType, "%", goType, 1)})
	}
	return h
}

// Signature returns the hook's declaration without a body.
func (h *Hook) Signature() string {
	var params []string
	for _, p := range h.Params {
		params = append(params, p.Name+" "+p.Type)
	}
	return strings.TrimSpace("func " + h.Name + "(" + strings.Join(params, ", ") + ") " + h.Results)
}

// Types returns the hook's signature without any names.
func (h *Hook) Types() string {
	var types []string
	for _, p := range h.Params {
		types = append(types, p.Type)
	}
	return strings.TrimSpace("(" + strings.Join(types, ", ") + ") " + h.Results)
}

func hasRole(hooks []*Hook, role string) bool {
	return slices.ContainsFunc(hooks, func(h *Hook) bool { return h.Role == role })
}

// addHook adds h to a list, and to the functions that the package must have.
func (r *resolver) addHook(list *[]*Hook, h *Hook) {
	if !slices.ContainsFunc(*list, func(other *Hook) bool { return other.Name == h.Name }) {
		*list = append(*list, h)
	}
	if first := r.Functions[h.Name]; first == nil {
		r.Functions[h.Name] = h
	} else if first.Types() != h.Types() {
		r.errorf(h.Pos, "%s must take %s here, but %s at %v; rename one of the two", h.Name, h.Types(), first.Types(), first.Pos)
	} else if first.Role != h.Role || first.Key != h.Key {
		r.errorf(h.Pos, "%s is already the name of another hook, declared at %v; rename one of the two", h.Name, first.Pos)
	}
}

func (r *resolver) resolveDialectHooks() {
	for _, name := range r.file.Hooks {
		r.addHook(&r.Hooks, dialectHookForms[name.Text].hook("", "", name.Pos))
	}
}

func (r *resolver) parametricHooks(p *Parametric, s spec.Parametric) {
	for _, name := range s.Hooks {
		if name.Text == "syntax" && s.Format.IsSet() || name.Text == "alias" && s.Alias.IsSet() {
			r.errorf(name.Pos, "the spec already says what the %s hook would; remove one of the two", name.Text)
		}
		for _, form := range paramHookForms[name.Text] {
			r.addHook(&p.Hooks, form.hook(p.GoName, "*"+p.GoName, name.Pos))
		}
	}
}

func (o *opResolver) resolveHooks() {
	uses := slices.Clone(o.spec.hooks)
	if o.has("ConstFold") && o.spec.Eval == nil && o.spec.Compute == nil {
		uses = append(uses, hookUse{Str: diag.Str{Text: "fold", Pos: o.traitPos["ConstFold"]}})
	}
	for i, use := range uses {
		// Verifiers all run, the family's first. Of other hooks the last one counts.
		if !strings.HasPrefix(use.Text, "verify") && slices.ContainsFunc(uses[i+1:], func(later hookUse) bool { return later.Text == use.Text }) {
			continue
		}
		owner, goType := o.GoName+"Op", o.GoName+"Op"
		if use.family != "" {
			owner, goType = CamelCase(use.family), "*ir.Operation"
		}
		for _, form := range opHookForms[use.Text] {
			h, list := form.hook(owner, goType, use.Pos), &o.Op.Hooks
			if h.Role == "Run" { // which a method calls, so that the runtime need not know the interpreter
				o.RunHook, list = h, new([]*Hook)
			}
			o.addHook(list, h)
		}
	}
}

// addDirective declares the hooks of custom<name>. argument gives the name and
// the two Go types of each of its arguments.
func (r *resolver) addDirective(e *element, inOp bool, argument func(*element) (name, parseType, printType string)) {
	if e.Text == table.DynamicIndexList && inOp {
		return
	}
	goName := CamelCase(e.Text)
	parse := hookForm{"Parse", "parse%", "p *text.Parser", ""}.hook(goName, "", e.pos())
	print := hookForm{"Write", "print%", "w *ir.Writer", ""}.hook(goName, "", e.pos())
	if inOp {
		print = hookForm{"Print", "print%", "p *text.Printer, op *ir.Operation", ""}.hook(goName, "", e.pos())
	}
	for _, arg := range e.then {
		name, parseType, printType := argument(arg)
		name = SafeParam(name, func(name string) bool {
			return slices.ContainsFunc(print.Params, func(p Param) bool { return p.Name == name })
		})
		parse.Params, print.Params = append(parse.Params, Param{name, parseType}), append(print.Params, Param{name, printType})
	}
	var both []*Hook
	r.addHook(&both, parse)
	r.addHook(&both, print)
	if !slices.ContainsFunc(r.Directives, func(d *Directive) bool { return d.Name == e.Text }) {
		r.Directives = append(r.Directives, &Directive{e.Text, parse, print})
	}
}
