package lsp

// This file keeps the specs that a folder can see, each read only when it is needed.

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

type project struct {
	*Folder
	checker        *checker
	local, shipped *module
	imported       map[string]*module
	importModule   func(modulePath string) (*model.Module, error)
}

// module is the specs of one Go module.
type module struct {
	project   *project
	documents []*document
	// dialects is made as it is asked for, and dropped when a document changes.
	dialects map[string]*dialect
}

// document is one state of one file.
type document struct {
	model.SpecFile
	module *module

	splitText []string
	name      *string
	file      *spec.File
	scalars   []spec.Scalar
}

func newProject(folder *Folder, c *checker) *project {
	u := folder.Universe(nil)
	p := &project{Folder: folder, checker: c, imported: map[string]*module{}, importModule: u.Import}
	p.local, p.shipped = p.newModule(nil), p.newModule(u.Shipped.Files)
	return p
}

func (p *project) newModule(files []model.SpecFile) *module {
	m := &module{project: p, dialects: map[string]*dialect{}}
	for _, file := range files {
		m.documents = append(m.documents, &document{SpecFile: file, module: m})
	}
	return m
}

// update keeps what is known of the files that have not changed.
func (p *project) update(files []model.SpecFile) {
	var documents []*document
	for _, file := range files {
		d := p.local.document(file.Name)
		if d == nil || !bytes.Equal(d.Data, file.Data) {
			d = &document{SpecFile: file, module: p.local}
		}
		documents = append(documents, d)
	}
	if !slices.Equal(documents, p.local.documents) {
		p.local.documents, p.local.dialects = documents, map[string]*dialect{}
	}
}

func (m *module) document(name string) *document {
	if i := slices.IndexFunc(m.documents, func(d *document) bool { return d.Name == name }); i >= 0 {
		return m.documents[i]
	}
	return nil
}

// visible returns the modules whose dialects m's specs can name, in the order in which they are sought.
func (m *module) visible() []*module {
	p := m.project
	if m == p.shipped {
		return []*module{m}
	}
	modules := []*module{m}
	for _, d := range m.documents {
		if !bytes.Contains(d.Data, []byte("imports")) {
			continue
		}
		for _, path := range d.spec().Imports {
			modules = append(modules, p.imports(path.Text))
		}
	}
	return append(modules, p.shipped)
}

// forgetImports lets a change to go.mod, or to an imported module, take effect.
func (p *project) forgetImports() {
	p.Forget()
	clear(p.imported)
	clear(p.local.dialects)
}

// imports returns another module, which is empty if it cannot be read. The checks say why.
func (p *project) imports(modulePath string) *module {
	if p.imported[modulePath] == nil {
		var files []model.SpecFile
		if !strings.Contains(modulePath, cursorMark) {
			if m, err := p.importModule(modulePath); err == nil {
				files = m.Files
			}
		}
		p.imported[modulePath] = p.newModule(files)
	}
	return p.imported[modulePath]
}

var dialectLine = regexp.MustCompile(`(?m)^\x{FEFF}?dialect: *["']?(\w*)`)

// dialectName does not read the whole file if it is written as usual.
func (d *document) dialectName() string {
	if d.name != nil {
		return *d.name
	}
	match := dialectLine.FindSubmatch(d.Data)
	if match != nil && len(match[1]) > 0 {
		d.name = new(string(match[1]))
	} else {
		d.name = &d.spec().Dialect.Text
	}
	return *d.name
}

func (d *document) lines() []string {
	if d.splitText == nil {
		d.splitText = yamlsrc.Lines(d.Data)
	}
	return d.splitText
}

// spec returns what can be understood of the file.
func (d *document) spec() *spec.File {
	if d.file != nil {
		return d.file
	}
	root := yamlsrc.ReadHalfTyped(d.Name, d.Data)
	d.file, d.scalars = spec.Outline(root)
	return d.file
}

func (d *document) outline() []spec.Scalar {
	d.spec()
	return d.scalars
}

func isBefore(a, b diag.Pos) bool { return cmp.Or(a.Line-b.Line, a.Column-b.Column) < 0 }

// scalarAt returns the last scalar that starts at or before a place, or nil.
func (d *document) scalarAt(at diag.Pos) (last *spec.Scalar) {
	scalars := d.outline()
	for i, s := range scalars {
		if !isBefore(at, s.Pos) && (last == nil || isBefore(last.Pos, s.Pos)) {
			last = &scalars[i]
		}
	}
	return last
}

// copiesFolder is where the specs of other modules are put for an editor to open.
func copiesFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "opgen", "specs"), err
}

func isForeignCopy(path string) bool {
	folder, err := copiesFolder()
	return err == nil && strings.HasPrefix(path, folder+string(filepath.Separator))
}

// path returns a file that has the document's text. Shipped specs are inside the program, so it may be a copy.
func (d *document) path() (string, error) {
	if d.module == d.module.project.local {
		return d.Name, nil
	}
	folder, err := copiesFolder()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, sibling := range d.module.documents {
		hash.Write(sibling.Data)
	}
	folder = filepath.Join(folder, fmt.Sprintf("%.8x", hash.Sum(nil)))
	for _, sibling := range d.module.documents {
		if err := ensureFile(filepath.Join(folder, filepath.FromSlash(sibling.Source)), sibling.Data); err != nil {
			return "", err
		}
	}
	return filepath.Join(folder, filepath.FromSlash(d.Source)), nil
}

func ensureFile(name string, data []byte) error {
	old, err := os.ReadFile(name)
	if err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}
