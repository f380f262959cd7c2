package gen

// This file compares a module's specs with older ones.

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/compat"
	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
)

// Diff compares the specs with those in old, which is a folder or a git revision.
// Its error lists each change that would break Go callers, IR text or bytecode.
// A change that may do so gets a warning. If there is no error, it writes to out what it compared.
func Diff(config Config, old string, out io.Writer) error {
	only := config.Dialects
	config.Dialects = nil // one that is named may be gone
	w, err := openWorkspace(config)
	if err != nil {
		return err
	}
	w.skipChecks = true
	if err := w.resolve(); err != nil {
		return err
	}
	if w.universe.Errors.Len() > 0 {
		return w.mistakes()
	}
	past, err := w.openPast(old)
	if err != nil {
		return err
	}
	before, dialects, err := w.resolvePast(past, only)
	if err != nil {
		return err
	}
	hooks := hookSources{past: past, present: w.present(), read: map[hookPackage]map[string]string{}}
	comparison := compat.Comparison{Old: before, New: w.universe, IsRewritten: hooks.differ}
	ops := 0
	for _, was := range dialects {
		var is *model.Dialect
		if i := slices.IndexFunc(w.dialects, func(d *model.Dialect) bool { return d.Name == was.Name }); i >= 0 {
			is = w.dialects[i]
		}
		comparison.Compare(was, is, &w.universe.Errors)
		ops += len(was.Ops)
	}
	if err := w.mistakes(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "no break since %s; dialects compared: %d, ops: %d\n", old, len(dialects), ops)
	return err
}

// resolvePast resolves the old dialects of some names, or all.
func (w *workspace) resolvePast(past *snapshot, only []string) (*model.Universe, []*model.Dialect, error) {
	u := w.newUniverse(past.specs)
	names := u.LocalNames()
	for _, name := range only {
		if !slices.Contains(names, name) && !u.HasUnreadable() {
			return nil, nil, fmt.Errorf("%s has no dialect '%s'; %s", past.name, name, diag.Suggest(name, names, "check the name"))
		}
	}
	if len(only) > 0 {
		names = slices.Compact(slices.Sorted(slices.Values(only)))
	}
	dialects := u.Resolve(names)
	return u, dialects, u.Errors.Err()
}

type hookPackage struct {
	version *snapshot
	name    string
}

// hookSources reads the handwritten functions of both versions, as far as they are asked for.
type hookSources struct {
	past, present *snapshot
	read          map[hookPackage]map[string]string
}

var goName = regexp.MustCompile(`\w+`)

// differ reports whether a hook has changed, or a function of its package that it uses.
func (h hookSources) differ(old, new *model.Dialect, hook string) bool {
	was, is := h.functions(h.past, old.Package), h.functions(h.present, new.Package)
	if was[hook] == "" || is[hook] == "" {
		return false
	}
	used := []string{hook}
	for i := 0; i < len(used); i++ {
		if was[used[i]] != is[used[i]] {
			return true
		}
		for _, name := range goName.FindAllString(was[used[i]], -1) {
			if was[name] != "" && !slices.Contains(used, name) {
				used = append(used, name)
			}
		}
	}
	return false
}

// functions returns the code of each function in a package, without comments and layout.
func (h hookSources) functions(version *snapshot, name string) map[string]string {
	key := hookPackage{version, name}
	if h.read[key] != nil {
		return h.read[key]
	}
	h.read[key] = map[string]string{}
	for _, source := range version.goFiles(name) {
		positions := token.NewFileSet()
		file, _ := parser.ParseFile(positions, "", source, parser.SkipObjectResolution) // what could be read still counts
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil {
				var code strings.Builder
				_ = printer.Fprint(&code, positions, function) // a builder cannot fail
				h.read[key][function.Name.Name] = strings.Join(strings.Fields(code.String()), " ")
			}
		}
	}
	return h.read[key]
}

func isHandwrittenName(name string) bool {
	return path.Ext(name) == ".go" && !strings.HasSuffix(name, ".gen.go") && !strings.HasSuffix(name, "_test.go")
}
