package model

// This file finds the dialects that specs refer to.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/ir"
)

// RuntimePath is the import path of the module that generated code depends on.
const RuntimePath = "github.com/opgen/opgen"

// SpecFile is the contents of one spec.
type SpecFile struct {
	// Name is for messages. Source is the path within the module, with slashes.
	Name, Source string
	Data         []byte
}

// Module is a set of specs whose packages are generated side by side.
type Module struct {
	// ImportPath is that of the folder that holds the packages.
	ImportPath string
	Files      []SpecFile
	// ByPath says that each file or its folder is named after its dialect, so
	// that files need reading only when their dialect does.
	ByPath bool

	parsed []*parsedFile
}

type parsedFile struct {
	SpecFile
	*spec.File
	errs diag.List
	read bool
}

// pathName returns the dialect that a file's place suggests.
func (f *parsedFile) pathName() string {
	if folder := path.Dir(f.Source); path.Dir(folder) != "." {
		return path.Base(folder)
	}
	return strings.TrimSuffix(path.Base(f.Source), path.Ext(f.Source))
}

func (f *parsedFile) dialect(byPath bool) string {
	if byPath {
		return f.pathName()
	}
	if f.parse(); f.File != nil && f.Dialect.IsSet() {
		return f.Dialect.Text
	}
	return f.pathName()
}

func (f *parsedFile) parse() {
	if !f.read {
		f.read, f.File = true, spec.Read(f.Name, f.Data, &f.errs)
	}
}

func (m *Module) byDialect() map[string][]*parsedFile {
	for _, f := range m.Files[len(m.parsed):] {
		m.parsed = append(m.parsed, &parsedFile{SpecFile: f})
	}
	files := map[string][]*parsedFile{}
	for _, f := range m.parsed {
		files[f.dialect(m.ByPath)] = append(files[f.dialect(m.ByPath)], f)
	}
	return files
}

// Universe resolves dialects on demand: from the local module, then from
// imported modules, then from the shipped ones.
type Universe struct {
	Local, Shipped *Module
	// Import returns the specs of another Go module.
	Import func(modulePath string) (*Module, error)
	// Errors collects the mistakes of every dialect that is resolved.
	Errors diag.List

	imported  []*Module
	resolvers map[string]*resolver
	homes     map[*diag.File]*resolver
	// ctx has the types and attributes resolved so far, to read defaults with.
	ctx *ir.Context
}

// LocalNames returns the names of the local module's dialects, sorted.
func (u *Universe) LocalNames() []string { return slices.Sorted(maps.Keys(u.Local.byDialect())) }

func (u *Universe) modules() []*Module {
	return slices.Concat([]*Module{u.Local}, u.imported, []*Module{u.Shipped})
}

func (u *Universe) names() (names []string) {
	for _, m := range u.modules() {
		names = slices.AppendSeq(names, maps.Keys(m.byDialect()))
	}
	return names
}

// Resolve returns the named dialects. They are complete only if Errors stays empty.
func (u *Universe) Resolve(names []string) []*Dialect {
	var resolvers []*resolver
	for _, name := range names {
		if r := u.resolver(name); r != nil && r.Pos.IsValid() {
			resolvers = append(resolvers, r)
		}
	}
	var dialects []*Dialect
	packages := map[string]*Dialect{}
	for _, r := range resolvers {
		if other := packages[strings.ToLower(r.Package)]; other != nil {
			r.errorf(r.Pos, "the dialect '%s' has the Go package '%s' too; give one a go_package", other.Name, r.Package)
		}
		packages[strings.ToLower(r.Package)] = r.Dialect
		r.finish()
		dialects = append(dialects, r.Dialect)
	}
	return dialects
}

// resolver returns the resolver of a dialect, or nil if there is no such dialect.
func (u *Universe) resolver(name string) *resolver {
	if u.resolvers == nil {
		u.resolvers, u.homes, u.ctx = map[string]*resolver{}, map[*diag.File]*resolver{}, ir.NewContext()
		u.ctx.AllowUnregistered(true)
	}
	if r, known := u.resolvers[name]; known {
		return r
	}
	for _, m := range u.modules() {
		if files := m.byDialect()[name]; files != nil {
			r := newResolver(u, m, name)
			u.resolvers[name] = r
			r.load(files)
			return r
		}
	}
	return nil
}

// require returns the dialect that a spec refers to at pos, fully resolved,
// and records the dependency. It reports a cycle, but not an unknown name.
func (r *resolver) require(name string, pos func() diag.Pos) *resolver {
	other := r.universe.resolver(name)
	switch {
	case other == nil || other == r:
	case other.state == resolving:
		r.errorf(pos(), "the dialects '%s' and '%s' refer to each other in a cycle; move what they share to a third", r.Name, name)
	default:
		if other.resolve(); !slices.Contains(r.Requires, other.Dialect) {
			r.Requires = append(r.Requires, other.Dialect)
		}
	}
	return other
}

// Lookup returns a dialect without checking its rules and defaults, or nil.
func (u *Universe) Lookup(name string) *Dialect {
	r := u.resolver(name)
	if r == nil {
		return nil
	}
	r.resolve()
	return r.Dialect
}
