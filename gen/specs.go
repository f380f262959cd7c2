package gen

// This file reads the specs of the module, of those it imports, and of opgen itself.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/gen/internal/model"
)

func isSpec(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && !strings.HasPrefix(path.Base(name), ".")
}

// isCompanion reports whether a file has a reason to lie among specs without being one.
func isCompanion(name string) bool {
	base := path.Base(name)
	return base == schemaFile || path.Ext(base) == ".go" || path.Ext(base) == ".md" || strings.HasPrefix(base, ".git")
}

// readSpecs returns the specs in a folder, and the names of what it skips.
// describe gives each spec its name and source.
func readSpecs(folder fs.FS, describe func(name string) model.SpecFile) (files []model.SpecFile, skipped []string, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || isCompanion(name) {
			return err
		}
		if !isSpec(name) {
			skipped = append(skipped, name)
			return nil
		}
		file := describe(name)
		file.Data, err = fs.ReadFile(folder, name)
		files = append(files, file)
		return err
	})
	return files, skipped, err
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
			found, skipped, err := readSpecs(os.DirFS(place), func(name string) model.SpecFile { return describe(filepath.Join(place, name)) })
			if err != nil {
				return nil, fmt.Errorf("%s: %w", w.display(place), err)
			}
			files = append(files, found...)
			for _, name := range skipped {
				w.skipped = append(w.skipped, filepath.Join(place, name))
			}
		default:
			file := describe(place)
			file.Data, err = os.ReadFile(place)
			if err != nil {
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
	skipped := w.skipped
	inDefs, _ := w.specsIn([]string{w.defs}) // a module need not have the folder
	w.skipped = skipped
	isNamed := func(f model.SpecFile) bool {
		return slices.ContainsFunc(named, func(other model.SpecFile) bool { return other.Name == f.Name })
	}
	wanted := dialectsOf(slices.DeleteFunc(slices.Clone(inDefs), func(f model.SpecFile) bool { return !isNamed(f) })...)
	return append(named, slices.DeleteFunc(inDefs, func(f model.SpecFile) bool {
		return len(wanted) == 0 || isNamed(f) || !slices.ContainsFunc(dialectsOf(f), func(name string) bool { return slices.Contains(wanted, name) })
	})...)
}

// foreignModule returns the specs in another module's defs folder.
func foreignModule(modulePath string, folder fs.FS) (*model.Module, error) {
	files, _, err := readSpecs(folder, func(name string) model.SpecFile {
		return model.SpecFile{Name: modulePath + "/defs/" + name, Source: "defs/" + name}
	})
	return &model.Module{ImportPath: modulePath + "/dialects", Files: files, ByPath: modulePath == model.RuntimePath}, err
}

func shippedModule() *model.Module {
	m, _ := foreignModule(model.RuntimePath, defs.FS) // embedded files cannot fail
	return m
}

// importModule looks past a vendor folder, which holds packages but not their specs.
func (w *workspace) importModule(modulePath string) (*model.Module, error) {
	dir := filepath.Join(w.root, "vendor", filepath.FromSlash(modulePath))
	if _, err := os.Stat(filepath.Join(dir, "defs")); err != nil {
		dir, err = w.moduleFolder(modulePath)
		if err != nil {
			return nil, fmt.Errorf("%w; add the module with go get", err)
		}
	}
	m, err := foreignModule(modulePath, os.DirFS(filepath.Join(dir, "defs")))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("it has no defs folder; name the module that holds the specs")
	}
	return m, err
}

// moduleFolder returns where a required module's files are, downloading it if need be.
func (w *workspace) moduleFolder(modulePath string) (string, error) {
	if known, found := w.moduleFolders.Load(modulePath); found {
		return known.(string), nil
	}
	var module struct{ Dir string }
	for _, command := range []string{"list -mod=readonly -m -json --", "mod download -json --"} {
		cmd := exec.Command("go", append(strings.Fields(command), modulePath)...)
		cmd.Dir = w.root
		out, err := cmd.Output()
		if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
			return "", errors.New(string(bytes.TrimSpace(failure.Stderr)))
		}
		if err == nil && json.Unmarshal(out, &module) == nil && module.Dir != "" {
			w.moduleFolders.Store(modulePath, module.Dir)
			return module.Dir, nil
		}
	}
	return "", errors.New("it cannot be downloaded")
}
