package gen

// This file finds a module's folders, and the dialects to work on.

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
)

// workspace is a Config with every path made absolute.
type workspace struct {
	// skipChecks leaves out the sampling, for which a proof stands in.
	skipChecks            bool
	dir, root, modulePath string
	defs, out, docs       string
	specs, only           []string
	// partial says that specs which were not read may have files in the same folders.
	partial, ownsDocs bool
	strict            bool
	warnings          io.Writer
	// directive is the go:generate line that started opgen, or nil.
	directive *directive
	// skipped has what lies among the specs, but was not read as one.
	skipped []string

	universe *model.Universe
	dialects []*model.Dialect
	// pending is a spec that is not on disk yet.
	pending []model.SpecFile
	// moduleFolders spares a language server from asking the go command at each keystroke.
	moduleFolders sync.Map
}

func openWorkspace(config Config) (*workspace, error) {
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return nil, err
	}
	w := &workspace{dir: dir, only: config.Dialects, partial: len(config.Specs) > 0, strict: config.Strict, warnings: config.Warnings}
	if w.warnings == nil {
		w.warnings = os.Stderr
	}
	w.directive = runningDirective()
	start := dir
	if config.Out != "" {
		start = w.abs(config.Out)
	}
	w.root, w.modulePath, err = findModule(start)
	if err != nil {
		return nil, err
	}
	choose := func(given string, fallback ...string) string {
		if given != "" {
			return w.abs(given)
		}
		return filepath.Join(w.root, filepath.Join(fallback...))
	}
	w.defs, w.out, w.docs = choose("", "defs"), choose(config.Out, "dialects"), choose(config.Docs, "docs", "dialects")
	w.ownsDocs = config.Docs != "" || config.Out == ""
	for _, spec := range config.Specs {
		w.specs = append(w.specs, w.abs(spec))
	}
	if len(w.specs) == 1 && config.Out != "" {
		info, err := os.Stat(w.specs[0])
		w.partial = err != nil || !info.IsDir()
	}
	return w, nil
}

func (w *workspace) abs(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(w.dir, name)
}

// display returns a path as messages give it: from the working directory.
func (w *workspace) display(name string) string {
	if relative, err := filepath.Rel(w.dir, name); err == nil {
		return relative
	}
	return name
}

// inModule returns a path from the module's root, with slashes.
func (w *workspace) inModule(name string) string {
	relative, err := filepath.Rel(w.root, name)
	if err != nil || !filepath.IsLocal(relative) {
		return filepath.Base(name)
	}
	return filepath.ToSlash(relative)
}

func findModule(start string) (root, modulePath string, err error) {
	for root = start; ; root = filepath.Dir(root) {
		data, err := os.ReadFile(filepath.Join(root, "go.mod"))
		modulePath = modfile.ModulePath(data)
		switch {
		case modulePath != "":
			return root, modulePath, nil
		case err == nil:
			return "", "", fmt.Errorf("%s names no module", filepath.Join(root, "go.mod"))
		case filepath.Dir(root) == root:
			return "", "", fmt.Errorf("there is no go.mod in %s or above it; run go mod init first", start)
		}
	}
}

// resolve reads and checks the specs, leaving their mistakes in the universe.
func (w *workspace) resolve() error {
	files, err := w.localSpecs()
	if err != nil {
		return err
	}
	w.universe = w.newUniverse(files)
	for _, name := range w.skipped {
		w.warnAbout(name, "this is not read as a spec, since that is a .yaml or .yml file whose name starts with no dot, in no linked folder; rename it, or move it away")
	}
	names, err := w.chosenDialects()
	if err != nil {
		return err
	}
	w.dialects = w.universe.Resolve(names)
	return nil
}

// newUniverse returns one in which some files are the module's specs.
func (w *workspace) newUniverse(files []model.SpecFile) *model.Universe {
	local := &model.Module{ImportPath: path.Join(w.modulePath, w.inModule(w.out)), Files: files}
	return &model.Universe{Local: local, Shipped: shippedModule(), Import: w.importModule, SkipChecks: w.skipChecks}
}

// chosenDialects returns the names of the dialects to work on.
func (w *workspace) chosenDialects() ([]string, error) {
	all := w.universe.LocalNames()
	if len(w.only) == 0 {
		return all, nil
	}
	var chosen []string
	for _, name := range w.only {
		switch {
		case slices.Contains(all, name):
			chosen = append(chosen, name)
		case w.universe.HasUnreadable():
		case w.directive != nil:
			w.universe.Errors.Warnf(w.directive.pos(w.display), "no spec defines the dialect '%s'; %s", name,
				diag.Suggest(name, all, "if it is gone, remove this line"))
		default:
			return nil, fmt.Errorf("no spec defines the dialect '%s'; %s", name, diag.Suggest(name, all, "check the name"))
		}
	}
	if w.directive != nil && !w.partial {
		chosen = append(chosen, w.withoutDirective()...)
	}
	return slices.Compact(slices.Sorted(slices.Values(chosen))), nil
}

// warnAbout records a warning about a whole file.
func (w *workspace) warnAbout(name, format string, args ...any) {
	w.universe.Errors.Warnf(diag.Pos{File: &diag.File{Name: w.display(name)}, Line: 1, Column: 1}, format, args...)
}

// mistakes shows the warnings, or if strict makes errors of them, and returns the errors.
func (w *workspace) mistakes() error {
	warnings := w.universe.Errors.Warnings(func(e diag.Error) bool { return !w.universe.IsForeign(e.Pos.File) })
	if w.strict {
		w.universe.Errors.Promote(warnings)
	} else if warnings.Len() > 0 {
		fmt.Fprintln(w.warnings, warnings)
	}
	return w.universe.Errors.Err()
}
