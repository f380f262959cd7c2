package model

// This file finds the dialects that specs refer to.

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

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

	files map[string][]*parsedFile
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
	f.parse()
	if f.File != nil && f.Dialect.IsSet() {
		return f.Dialect.Text
	}
	return unnamed
}

// unnamed is the dialect of the files that cannot be read far enough to tell.
const unnamed = ""

func (f *parsedFile) parse() {
	if !f.read {
		f.read, f.File = true, spec.Read(f.Name, f.Data, &f.errs)
	}
}

func (m *Module) byDialect() map[string][]*parsedFile {
	if m.files == nil {
		m.files = map[string][]*parsedFile{}
		for _, file := range m.Files {
			f := &parsedFile{SpecFile: file}
			name := f.dialect(m.ByPath)
			m.files[name] = append(m.files[name], f)
		}
	}
	return m.files
}

// Universe resolves dialects on demand: from the local module, then from
// imported modules, then from the shipped ones. A spec never sees the modules
// that come before its own in that order, so they cannot change its meaning.
type Universe struct {
	Local, Shipped *Module
	// Import returns the specs of another Go module.
	Import func(modulePath string) (*Module, error)
	// Errors collects the mistakes of every dialect that is resolved.
	Errors diag.List
	// SkipChecks leaves out the sampling of rules and semantics.
	SkipChecks bool
	// InView, if set, says which files an editor shows. Of the others only what
	// those need is resolved, so the result is good only for its mistakes.
	InView func(*diag.File) bool

	imported  []*Module
	resolvers map[dialectKey]*resolver
	homes     map[*diag.File]*resolver
	// ctx has the types and attributes resolved so far, to read defaults with.
	ctx *ir.Context
	// verdicts has those of mayHold, by Key.
	verdicts sync.Map
}

// LocalNames returns the names of the local module's dialects, sorted.
func (u *Universe) LocalNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(u.Local.byDialect())), func(name string) bool { return name == unnamed })
}

// Packages returns the Go package of each local dialect, by the dialect's name.
func (u *Universe) Packages() map[string]string {
	packages := map[string]string{}
	for _, name := range u.LocalNames() {
		packages[name] = strings.ToLower(name)
		for _, f := range u.Local.byDialect()[name] {
			f.parse()
			if f.File != nil && f.GoPackage.IsSet() {
				packages[name] = f.GoPackage.Text
			}
		}
	}
	return packages
}

// IsForeign reports whether a file is a spec of another module, which the user cannot mend.
func (u *Universe) IsForeign(file *diag.File) bool {
	home := u.homes[file]
	return home != nil && home.module != u.Local
}

// HasUnreadable reports whether a local spec cannot be read far enough to tell its dialect.
func (u *Universe) HasUnreadable() bool { return u.Local.byDialect()[unnamed] != nil }

type dialectKey struct {
	module *Module
	name   string
}

// modulesFor lists the modules whose dialects the specs of one can name, in order.
func (u *Universe) modulesFor(m *Module) []*Module {
	if m == u.Shipped {
		return []*Module{m}
	}
	return slices.Concat([]*Module{m}, u.imported, []*Module{u.Shipped})
}

func (u *Universe) addImport(modulePath string) error {
	if slices.ContainsFunc(u.imported, func(m *Module) bool { return m.ImportPath == modulePath+"/dialects" }) || modulePath == RuntimePath {
		return nil
	}
	m, err := u.Import(modulePath)
	if err == nil {
		u.imported = append(u.imported, m)
	}
	return err
}

// visible returns the dialect that a name means in r's specs, or nil.
func (r *resolver) visible(name string) *resolver { return r.universe.resolver(r.module, name) }

func (r *resolver) visibleNames() (names []string) {
	for _, m := range r.universe.modulesFor(r.module) {
		names = slices.AppendSeq(names, maps.Keys(m.byDialect()))
	}
	return names
}

// Resolve returns the named dialects. They are complete only if Errors stays empty.
func (u *Universe) Resolve(names []string) []*Dialect {
	u.resolver(u.Local, unnamed) // for their mistakes, since they may belong to any dialect
	var resolvers []*resolver
	for _, name := range names {
		if r := u.resolver(u.Local, name); r != nil && r.Pos.IsValid() {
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

// resolver returns the dialect that a name means in a module's specs, or nil.
func (u *Universe) resolver(from *Module, name string) *resolver {
	if u.resolvers == nil {
		u.resolvers, u.homes, u.ctx = map[dialectKey]*resolver{}, map[*diag.File]*resolver{}, ir.NewContext()
		u.ctx.AllowUnregistered(true)
	}
	for _, m := range u.modulesFor(from) {
		key, files := dialectKey{m, name}, m.byDialect()[name]
		if files == nil {
			continue
		}
		if u.resolvers[key] == nil {
			u.resolvers[key] = newResolver(u, m, name)
			u.resolvers[key].load(files)
		}
		return u.resolvers[key]
	}
	return nil
}

// require returns the dialect that a spec file refers to at pos, fully resolved,
// and records the dependency. It reports a cycle, but not an unknown name.
func (r *resolver) require(name string, file *diag.File, pos func() diag.Pos) *resolver {
	other := r.universe.homes[file].visible(name)
	switch {
	case other == nil || other == r:
	case other.state == resolving:
		r.errorf(pos(), "the dialects '%s' and '%s' refer to each other in a cycle; move what they share to a third", r.Name, name)
	default:
		other.resolve()
		if !slices.Contains(r.Requires, other.Dialect) {
			r.Requires = append(r.Requires, other.Dialect)
		}
	}
	return other
}

// Lookup returns a dialect without checking its rules and defaults, or nil.
func (u *Universe) Lookup(name string) *Dialect {
	r := u.resolver(u.Local, name)
	if r == nil {
		return nil
	}
	r.resolve()
	return r.Dialect
}
