package gen

// This file finds a module's folders and reads its specs.

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
)

// workspace is a Config with every path made absolute.
type workspace struct {
	dir, root, modulePath string
	defs, out, docs       string
	specs, only           []string
	// partial says that other specs may have files in the same folders.
	partial, ownsDocs bool

	universe *model.Universe
	dialects []*model.Dialect
	// pending is a spec that is not on disk yet.
	pending []model.SpecFile
}

func openWorkspace(config Config) (*workspace, error) {
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return nil, err
	}
	w := &workspace{dir: dir, only: config.Dialects, partial: len(config.Dialects)+len(config.Specs) > 0}
	start := dir
	if config.Out != "" {
		start = w.abs(config.Out)
	}
	if w.root, w.modulePath, err = findModule(start); err != nil {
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
	if len(w.specs) == 1 && config.Out != "" && len(config.Dialects) == 0 {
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
		switch modulePath = modfile.ModulePath(data); {
		case modulePath != "":
			return root, modulePath, nil
		case err == nil:
			return "", "", fmt.Errorf("%s names no module", filepath.Join(root, "go.mod"))
		case filepath.Dir(root) == root:
			return "", "", fmt.Errorf("there is no go.mod in %s or above it; run go mod init first", start)
		}
	}
}

func isSpec(name string) bool {
	base := path.Base(name)
	return (path.Ext(base) == ".yaml" || path.Ext(base) == ".yml") && !strings.HasPrefix(base, ".")
}

// readSpecs returns the specs in a folder. describe gives each its name and source.
func readSpecs(folder fs.FS, describe func(name string) model.SpecFile) (files []model.SpecFile, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !isSpec(name) {
			return err
		}
		file := describe(name)
		file.Data, err = fs.ReadFile(folder, name)
		files = append(files, file)
		return err
	})
	return files, err
}

func (w *workspace) localSpecs() ([]model.SpecFile, error) {
	if len(w.specs) == 0 {
		return w.specsIn([]string{w.defs})
	}
	named, err := w.specsIn(w.specs)
	return w.withSiblings(named), err
}

func (w *workspace) specsIn(places []string) ([]model.SpecFile, error) {
	describe := func(name string) model.SpecFile {
		return model.SpecFile{Name: w.display(name), Source: w.inModule(name)}
	}
	files := w.pending
	for _, place := range places {
		info, err := os.Stat(place)
		switch {
		case errors.Is(err, fs.ErrNotExist) && len(w.pending) > 0:
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("%s does not exist; start a dialect with opgen init NAME", w.display(place))
		case err != nil:
			return nil, err
		case info.IsDir():
			found, err := readSpecs(os.DirFS(place), func(name string) model.SpecFile { return describe(filepath.Join(place, name)) })
			if err != nil {
				return nil, fmt.Errorf("%s: %w", w.display(place), err)
			}
			files = append(files, found...)
		default:
			file := describe(place)
			if file.Data, err = os.ReadFile(place); err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	return files, nil
}

// withSiblings adds the other files in defs of the dialects that some named
// files belong to, since a dialect is generated whole.
func (w *workspace) withSiblings(named []model.SpecFile) []model.SpecFile {
	dialectsOf := func(files ...model.SpecFile) []string {
		return (&model.Universe{Local: &model.Module{Files: files}}).LocalNames()
	}
	inDefs, _ := w.specsIn([]string{w.defs}) // a module need not have the folder
	isNamed := func(f model.SpecFile) bool {
		return slices.ContainsFunc(named, func(other model.SpecFile) bool { return other.Name == f.Name })
	}
	wanted := dialectsOf(slices.DeleteFunc(slices.Clone(inDefs), func(f model.SpecFile) bool { return !isNamed(f) })...)
	return append(named, slices.DeleteFunc(inDefs, func(f model.SpecFile) bool {
		return len(wanted) == 0 || isNamed(f) || !slices.Contains(wanted, dialectsOf(f)[0])
	})...)
}

// foreignModule returns the specs in another module's defs folder.
func foreignModule(modulePath string, folder fs.FS) (*model.Module, error) {
	files, err := readSpecs(folder, func(name string) model.SpecFile {
		return model.SpecFile{Name: modulePath + "/defs/" + name, Source: "defs/" + name}
	})
	return &model.Module{ImportPath: modulePath + "/dialects", Files: files, ByPath: modulePath == model.RuntimePath}, err
}

func shippedModule() *model.Module {
	m, _ := foreignModule(model.RuntimePath, defs.FS) // embedded files cannot fail
	return m
}

func (w *workspace) importModule(modulePath string) (*model.Module, error) {
	list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "--", modulePath)
	list.Dir = w.root
	out, err := list.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(string(bytes.TrimSpace(failure.Stderr)))
	} else if err != nil {
		return nil, err
	}
	dir := string(bytes.TrimSpace(out))
	if dir == "" {
		return nil, errors.New("it has not been downloaded")
	}
	return foreignModule(modulePath, os.DirFS(filepath.Join(dir, "defs")))
}

// resolve reads and checks the specs, leaving their mistakes in the universe.
func (w *workspace) resolve() error {
	files, err := w.localSpecs()
	if err != nil {
		return err
	}
	local := &model.Module{ImportPath: path.Join(w.modulePath, w.inModule(w.out)), Files: files}
	w.universe = &model.Universe{Local: local, Shipped: shippedModule(), Import: w.importModule}
	names := w.universe.LocalNames()
	for _, name := range w.only {
		if !slices.Contains(names, name) {
			return fmt.Errorf("no spec defines the dialect '%s'; %s", name, diag.Suggest(name, names, "check the name, or if the dialect is gone remove its go:generate line"))
		}
	}
	if len(w.only) > 0 {
		names = slices.Compact(slices.Sorted(slices.Values(w.only)))
	}
	w.dialects = w.universe.Resolve(names)
	return nil
}
