package gen

// This file tells the language server where a spec's siblings, imports and Go are.

import (
	"io"
	"os"
	"path/filepath"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/lsp"
	"github.com/opgen/opgen/gen/internal/model"
)

// ServeLSP is a language server for specs. It reads an editor's messages from
// in and answers on out, until the editor leaves. Faults in those messages go to log.
func ServeLSP(in io.Reader, out, log io.Writer) error {
	client := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}
	return lsp.Serve(client, locateSpec, log)
}

// locateSpec puts a file with the others under the nearest folder called defs. Elsewhere it stands alone.
func locateSpec(file string) *lsp.Folder {
	if !isSpec(file) {
		return nil
	}
	w := &workspace{dir: filepath.Dir(file), defs: file}
	var err error
	w.root, w.modulePath, err = findModule(w.dir)
	if err != nil {
		w.root, w.modulePath = w.dir, "example.com/module"
	}
	for dir := w.dir; dir != filepath.Dir(dir) && (dir != w.root || err != nil); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == "defs" {
			w.defs = dir
			break
		}
	}
	w.out = filepath.Join(w.root, "dialects")
	return &lsp.Folder{Path: w.defs, Read: w.specsOnDisk, Universe: w.newUniverse, CheckGo: w.checkGo, Forget: w.moduleFolders.Clear}
}

// specsOnDisk leaves out a file that cannot be read, as one that an editor is just replacing.
func (w *workspace) specsOnDisk() (files []model.SpecFile) {
	_ = filepath.WalkDir(w.defs, func(name string, _ os.DirEntry, _ error) error {
		if !isSpec(name) {
			return nil
		}
		if data, err := os.ReadFile(name); err == nil {
			files = append(files, model.SpecFile{Name: name, Source: w.inModule(name), Data: data})
		}
		return nil
	})
	return files
}

// checkGo knows where a dialect's package is only if its specs are in their usual place.
func (w *workspace) checkGo(d *model.Dialect, errs *diag.List) {
	if w.defs == filepath.Join(w.root, "defs") {
		checkHandwritten(d, filepath.Join(w.out, d.Package), w.display, errs)
	}
}
