package gen

// This file writes the first files of a user's dialect.

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"text/template"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/templates"
)

// Init starts a dialect in the module that holds dir: a spec, its generated
// package, and a NAME-opt command. It returns the files to edit, and refuses to
// replace any.
func Init(dir, name string) (created []string, err error) {
	w, err := openWorkspace(Config{Dir: dir, Dialects: []string{name}})
	if err != nil {
		return nil, err
	}
	if !model.IsDialectName(name) {
		return nil, fmt.Errorf("'%s' cannot name a dialect; use letters, digits and '_', and start with a letter", name)
	}
	if name == "builtin" {
		return nil, errors.New("every file is a builtin.module, so a tool cannot do without opgen's own 'builtin'; choose another name")
	}
	w.partial = true // nothing of other dialects is removed
	goPackage := model.PackageFor(name)
	data := struct{ Name, Package, ImportPath, Schema string }{name, goPackage, path.Join(w.modulePath, "dialects", goPackage), schemaFile}
	p := &plan{workspace: w, files: map[string][]byte{}}
	specPath := filepath.Join(w.defs, name+".yaml")
	for _, file := range [][2]string{
		{specPath, "spec.yaml.tmpl"},
		{filepath.Join(w.out, goPackage, "doc.go"), "doc.go.tmpl"},
		{filepath.Join(w.root, "cmd", name+"-opt", "main.go"), "main.go.tmpl"},
	} {
		if _, err := os.Lstat(file[0]); err == nil {
			return nil, fmt.Errorf("%s exists already; choose another name, or remove it", w.display(file[0]))
		}
		var text bytes.Buffer
		if err := template.Must(template.ParseFS(templates.FS, file[1])).Execute(&text, data); err != nil {
			return nil, err
		}
		p.files[file[0]], created = text.Bytes(), append(created, w.display(file[0]))
	}
	p.files[filepath.Join(w.defs, schemaFile)] = Schema()
	w.pending = []model.SpecFile{{Name: w.display(specPath), Source: w.inModule(specPath), Data: p.files[specPath]}}
	if err := p.addAll(); err != nil {
		return nil, err
	}
	return created, p.apply()
}
