package gen

// This file checks a dialect's handwritten Go against its spec, so that what
// is generated beside it compiles.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
)

type handwrittenFile struct {
	*ast.File
	positions *token.FileSet
	source    *diag.File
}

func (f handwrittenFile) pos(n ast.Node) diag.Pos {
	at := f.positions.PositionFor(n.Pos(), false)
	return diag.Pos{File: f.source, Line: at.Line, Column: at.Column}
}

func checkHandwritten(d *model.Dialect, folder string, display func(string) string, errs *diag.List) {
	defined := map[string]bool{}
	entries, _ := os.ReadDir(folder) // a missing folder has no hooks
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		data, err := os.ReadFile(name)
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.ContainsAny(entry.Name()[:1], "._") || generatedHeader.Match(data) {
			continue
		}
		f := handwrittenFile{positions: token.NewFileSet(), source: &diag.File{Name: display(name), Lines: strings.Split(string(data), "\n")}}
		// Syntax errors are the compiler's to report; what could be read still counts.
		f.File, _ = parser.ParseFile(f.positions, name, data, parser.SkipObjectResolution)
		if f.Name.Name == d.Package {
			f.checkDeclarations(d, defined, errs)
		} else if f.Name.Name != "main" && f.Name.Name != "" {
			errs.Addf(f.pos(f.Name), "the generated files beside this one are in package %s; use that name, or set go_package", d.Package)
		}
	}
	for name, hook := range d.Functions {
		if !defined[name] {
			errs.Addf(hook.Pos, "this hook is declared but not written; add to the package %s:\n\t%s", d.ImportPath, hook.Signature())
		}
	}
}

func (f handwrittenFile) checkDeclarations(d *model.Dialect, defined map[string]bool, errs *diag.List) {
	declare := func(prefix string, name *ast.Ident) {
		if pos, taken := d.GoNames[prefix+name.Name]; taken && !d.GiveWay(prefix+name.Name) {
			errs.Addf(f.pos(name), "%s%s is also generated, from %v; rename this, or add a go_name there", prefix, name.Name, pos)
		}
		defined[prefix+name.Name] = true
	}
	for _, declaration := range f.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			if declaration.Recv != nil && len(declaration.Recv.List) == 1 {
				declare(strings.TrimPrefix(types.ExprString(declaration.Recv.List[0].Type), "*")+".", declaration.Name)
				continue
			}
			declare("", declaration.Name)
			if hook := d.Functions[declaration.Name.Name]; hook != nil && f.signature(declaration.Type) != hook.Types() {
				errs.Addf(f.pos(declaration.Name), "the hook that %v declares has another signature; change it to:\n\t%s", hook.Pos, hook.Signature())
			}
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					declare("", spec.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						declare("", name)
					}
				}
			}
		}
	}
}

var qualifier = regexp.MustCompile(`\w+\.`)

// signature returns a function's type in the form of model.Hook.Types.
func (f handwrittenFile) signature(t *ast.FuncType) string {
	list := func(fields *ast.FieldList) (names []string) {
		if fields == nil {
			return nil
		}
		for _, field := range fields.List {
			for range max(len(field.Names), 1) {
				names = append(names, types.ExprString(field.Type))
			}
		}
		return names
	}
	results := strings.Join(list(t.Results), ", ")
	if t.Results.NumFields() > 1 {
		results = "(" + results + ")"
	}
	written := strings.TrimSpace("(" + strings.Join(list(t.Params), ", ") + ") " + results)
	return qualifier.ReplaceAllStringFunc(written, func(prefix string) string {
		for _, imported := range f.Imports {
			if importPath, _ := strconv.Unquote(imported.Path.Value); imported.Name != nil && imported.Name.Name+"." == prefix {
				return path.Base(importPath) + "."
			}
		}
		return prefix
	})
}
