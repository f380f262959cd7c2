package model

// This file resolves a dialect's definitions as they are needed, so that their order never matters.

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

type progress uint8

const (
	unresolved progress = iota
	resolving
	resolved
)

// resolver turns the files of one dialect into its Dialect.
type resolver struct {
	*Dialect
	universe *Universe
	module   *Module
	state    progress
	// file is all of the dialect's files as one.
	file    spec.File
	sources map[*diag.File]string

	constraints map[string]*lazy[*constraint]
	functions   map[string]*lazy[*formulate.Function]
	families    map[string]*lazy[*family]
	interfaces  map[string]*lazy[*Interface]
	ops         map[string]*Op
	// unseen has the ops that are resolved only if something names them.
	unseen map[string]spec.Named[spec.Op]
	casts  []*Op
	// afterOps holds checks that need all of this dialect's definitions.
	afterOps []func()
	// later holds checks that need every dialect to be resolved.
	later []func()
	// checks holds the rule checks, which are independent of each other.
	checks []func(*diag.List)
	// bench has the stand-ins on which they run.
	bench func() *rulecheck.Bench
}

// lazy is a definition that is resolved on first use, to allow any order.
type lazy[T any] struct {
	name    diag.Str
	state   progress
	resolve func() T
	value   T
}

// force returns the definition, or the zero T after reporting a cycle.
func force[T any](r *resolver, l *lazy[T], use func() diag.Pos) T {
	switch l.state {
	case resolving:
		r.errorf(use(), "'%s' is defined in terms of itself; break the cycle", l.name.Text)
	case unresolved:
		l.state = resolving
		l.value = l.resolve()
		l.state = resolved
	}
	return l.value
}

func at(s diag.Str) func() diag.Pos { return func() diag.Pos { return s.Pos } }

func newResolver(u *Universe, m *Module, name string) *resolver {
	r := &resolver{
		Dialect:  &Dialect{Name: name, Table: &table.Dialect{Name: name}, GoNames: map[string]diag.Pos{}, Functions: map[string]*Hook{}},
		universe: u, module: m, sources: map[*diag.File]string{}, ops: map[string]*Op{}, functions: map[string]*lazy[*formulate.Function]{},
		constraints: map[string]*lazy[*constraint]{}, families: map[string]*lazy[*family]{}, interfaces: map[string]*lazy[*Interface]{},
	}
	r.bench = sync.OnceValue(func() *rulecheck.Bench { return rulecheck.NewBench(r.standIns()) })
	return r
}

func (r *resolver) errorf(pos diag.Pos, format string, args ...any) {
	r.universe.Errors.Addf(pos, format, args...)
}

func (r *resolver) warnf(pos diag.Pos, format string, args ...any) {
	r.universe.Errors.Warnf(pos, format, args...)
}

func (r *resolver) mistakes() int { return r.universe.Errors.Len() }

// load merges the dialect's files.
func (r *resolver) load(files []*parsedFile) {
	all := &r.file
	slices.SortStableFunc(files, func(a, b *parsedFile) int { return strings.Compare(a.Source, b.Source) })
	for _, f := range files {
		f.parse()
		r.universe.Errors.Merge(&f.errs)
		if f.File == nil || !f.Dialect.IsSet() {
			continue
		}
		r.universe.homes[f.Dialect.Pos.File] = r
		r.sources[f.Dialect.Pos.File] = strings.TrimSuffix(f.Source, path.Ext(f.Source))
		// The main file has the summary, or else the dialect's name.
		if !r.Pos.IsValid() || f.Summary.IsSet() || !all.Summary.IsSet() && path.Base(r.sources[f.Dialect.Pos.File]) == r.Name {
			r.Pos, r.Source = f.Dialect.Pos, r.sources[f.Dialect.Pos.File]
		}
		r.setOnce(&all.Summary, f.Summary)
		r.setOnce(&all.Description, f.Description)
		r.setOnce(&all.GoPackage, f.GoPackage)
		r.Table.PassThrough = r.Table.PassThrough || f.PassThrough.Value
		all.StripPrefixes, all.Constant = append(all.StripPrefixes, f.StripPrefixes...), append(all.Constant, f.Constant...)
		all.Imports, all.Hooks = append(all.Imports, f.Imports...), append(all.Hooks, f.Hooks...)
		all.Enums, all.Constraints = append(all.Enums, f.Enums...), append(all.Constraints, f.Constraints...)
		all.Types, all.Attributes = append(all.Types, f.Types...), append(all.Attributes, f.Attributes...)
		all.Interfaces, all.Families = append(all.Interfaces, f.Interfaces...), append(all.Families, f.Families...)
		all.Functions = append(all.Functions, f.Functions...)
		all.Amend.Add(f.Amend)
		all.Ops, all.Rules = append(all.Ops, f.Ops...), append(all.Rules, f.Rules...)
	}
	all.Enums, all.Constraints, all.Functions = unique(r, all.Enums), unique(r, all.Constraints), unique(r, all.Functions)
	all.Types, all.Attributes = unique(r, all.Types), unique(r, all.Attributes)
	all.Interfaces, all.Families, all.Ops = unique(r, all.Interfaces), unique(r, all.Families), unique(r, all.Ops)
	all.Amend.Apply(all, &r.universe.Errors)
	r.Doc = docOf(all.Text)
	r.Package = strings.ToLower(r.Name)
	if all.GoPackage.IsSet() {
		r.Package = all.GoPackage.Text
	}
	r.ImportPath = r.module.ImportPath + "/" + r.Package
	r.Table.Shipped = r.module.ImportPath == RuntimePath+"/dialects"
}

func (r *resolver) setOnce(setting *diag.Str, value diag.Str) {
	if setting.IsSet() && value.IsSet() && setting.Text != value.Text {
		r.errorf(value.Pos, "this is set differently at %v; keep it in one file of the dialect", setting.Pos)
	} else if value.IsSet() {
		*setting = value
	}
}

func unique[T any](r *resolver, entries spec.Map[T]) spec.Map[T] {
	slices.SortStableFunc(entries, func(a, b spec.Named[T]) int { return strings.Compare(a.Name.Text, b.Name.Text) })
	var kept spec.Map[T]
	for i, entry := range entries {
		if i > 0 && entry.Name.Text == entries[i-1].Name.Text {
			r.errorf(entry.Name.Pos, "'%s' is also defined at %v; remove or rename one", entry.Name.Text, entries[i-1].Name.Pos)
		} else {
			kept = append(kept, entry)
		}
	}
	return kept
}

func docOf(t spec.Text) Doc {
	return Doc{strings.TrimSpace(t.Summary.Text), strings.TrimSpace(t.Description.Text)}
}

func (r *resolver) resolve() {
	if r.state != unresolved || !r.Pos.IsValid() {
		return
	}
	r.state = resolving
	r.checkHeader()
	for _, module := range r.file.Imports {
		if err := r.universe.addImport(module.Text); err != nil {
			r.errorf(module.Pos, "cannot read the specs of '%s': %v", module.Text, err)
		}
	}
	if r.Name != "builtin" {
		r.require("builtin", r.Pos.File, func() diag.Pos { return r.Pos })
	}
	r.declare("Dialect", r.Pos)
	parametrics := r.declareEnums()
	parametrics = append(parametrics, r.declareParametrics()...)
	r.declareConstraints()
	r.declareFunctions()
	r.declareFamilies()
	r.declareInterfaces()
	for _, p := range parametrics {
		r.resolveParametric(p.Parametric, p.spec)
	}
	for _, p := range parametrics {
		r.resolveParamConditions(p.Parametric, p.spec.Value.Conditions)
	}
	r.universe.ctx.Register(r.standIn())
	forceAll(r, r.constraints)
	forceAll(r, r.families)
	r.Interfaces = forceAll(r, r.interfaces)
	for _, entry := range r.opsInView() {
		r.resolveOp(entry)
	}
	for _, check := range r.afterOps {
		check()
	}
	r.resolveConstants()
	r.resolveRules()
	r.resolveDialectHooks()
	slices.SortFunc(r.Requires, func(a, b *Dialect) int { return strings.Compare(a.Name, b.Name) })
	r.state = resolved
}

// finish does what only a dialect that is being generated needs.
func (r *resolver) finish() {
	r.resolve()
	for _, check := range r.later {
		check()
	}
	if !r.universe.SkipChecks {
		r.checkRules()
	}
}

func forceAll[T any](r *resolver, definitions map[string]*lazy[T]) (values []T) {
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		values = append(values, force(r, definitions[name], at(definitions[name].name)))
	}
	return values
}

func (r *resolver) checkHeader() {
	pos := r.Pos
	if r.file.GoPackage.IsSet() {
		pos = r.file.GoPackage.Pos
	}
	if !IsDialectName(r.Name) {
		r.errorf(r.Pos, "'%s' cannot name a dialect; use letters, digits and '_', and start with a letter", r.Name)
	} else if !isPackageName(r.Package) {
		r.errorf(pos, "'%s' cannot name a Go package; set go_package to another lower-case name, such as '%s'", r.Package, PackageFor(r.Name))
	}
}

func (r *resolver) resolveConstants() {
	usable := func(op *Op) bool {
		t := op.Table
		return t.Traits&ir.ConstantLike != 0 && len(t.Attrs) > 0 && len(t.Results) == 1 &&
			!slices.ContainsFunc(op.Hooks, func(h *Hook) bool { return h.Role == "Fold" })
	}
	for _, name := range r.file.Constant {
		if op := r.findOp(name.Text, name.Pos.File, at(name)); op != nil && usable(op) {
			r.Table.Constants = append(r.Table.Constants, op.Table.Name)
		} else if op != nil {
			r.errorf(name.Pos, "'%s' cannot make constants; name a ConstantLike op whose first attribute is its value", name.Text)
		}
	}
	for _, op := range r.Ops {
		if len(r.file.Constant) == 0 && usable(op) {
			r.Table.Constants = append(r.Table.Constants, op.Table.Name)
		}
	}
}

// findOp resolves a mnemonic of this dialect, or the full name of any op.
func (r *resolver) findOp(name string, file *diag.File, pos func() diag.Pos) *Op {
	owner, mnemonic := r, name
	if prefix, rest, dotted := strings.Cut(name, "."); dotted && r.op(name) == nil {
		if other := r.require(prefix, file, pos); other != nil {
			owner, mnemonic = other, rest
		}
	}
	op := owner.op(mnemonic)
	if op == nil && (owner == r || owner.state == resolved) {
		r.unknownOp(name, owner, pos())
	}
	return op
}

func (r *resolver) unknownOp(name string, owner *resolver, pos diag.Pos) {
	var known []string
	for _, entry := range owner.file.Ops {
		known = append(known, owner.Name+"."+entry.Name.Text)
		if !strings.Contains(name, ".") {
			known[len(known)-1] = entry.Name.Text
		}
	}
	r.errorf(pos, "unknown op '%s'; %s", name, diag.Suggest(name, known, "check the dialect and the mnemonic"))
}

// defines reports whether the dialect has an op, resolved or not.
func (r *resolver) defines(mnemonic string) bool {
	_, found := slices.BinarySearchFunc(r.file.Ops, mnemonic, func(e spec.Named[spec.Op], m string) int { return strings.Compare(e.Name.Text, m) })
	return found
}

// opName is findOp for a trait that needs only the name, and so no dependency.
func (r *resolver) opName(name string, pos diag.Pos) string {
	home := r.universe.homes[pos.File]
	if home.defines(name) {
		return home.Name + "." + name
	}
	prefix, mnemonic, dotted := strings.Cut(name, ".")
	switch owner := home.visible(prefix); {
	case !dotted:
		r.unknownOp(name, home, pos)
	case owner == nil:
		r.errorf(pos, "unknown dialect '%s'; %s", prefix, diag.Suggest(prefix, home.visibleNames(), "check its name"))
	case !owner.defines(mnemonic):
		r.unknownOp(name, owner, pos)
	}
	return name
}

// lookup finds a definition by a name that may start with a dialect's. A plain
// name is sought in the dialect whose file it is written in, then in builtin.
// If there is none, known lists the names that could have been meant.
func lookup[T any](r *resolver, in func(*resolver) map[string]*lazy[T], name string, file *diag.File, pos func() diag.Pos) (value T, found bool, known func() []string) {
	home := r.universe.homes[file]
	owners := []*resolver{home, home.visible("builtin")}
	prefix, plain, dotted := strings.Cut(name, ".")
	if dotted {
		owners, prefix = []*resolver{r.require(prefix, file, pos)}, prefix+"."
	} else {
		prefix, plain = "", name
	}
	owners = slices.DeleteFunc(owners, func(owner *resolver) bool { return owner == nil })
	for _, owner := range owners {
		if l := in(owner)[plain]; l != nil {
			return force(owner, l, pos), true, nil
		}
	}
	return value, false, func() (names []string) {
		if len(owners) == 0 {
			for _, dialect := range home.visibleNames() {
				names = append(names, dialect+"."+plain)
			}
		}
		for _, owner := range owners {
			for candidate := range in(owner) {
				names = append(names, prefix+candidate)
			}
		}
		return names
	}
}
