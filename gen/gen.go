// Package gen is the generator as a library. It reads specs, resolves and
// checks them, and writes Go packages and reference pages.
//
// An error about specs lists every mistake, each as "file:line:col: error: ..."
// with its source line. After any error, no file has changed. A probable mistake
// gets a warning of the same form.
package gen

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/emit"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/ir"
)

// Config says what to work on. The zero value means the defs and dialects
// folders of the module that holds the working directory. Relative paths start
// from Dir.
type Config struct {
	// Dir is where the search for go.mod starts.
	Dir string
	// Specs lists spec files, or folders of them.
	Specs []string
	// Out is the folder that holds a package for each dialect.
	Out string
	// Docs is the folder of reference pages. The default is docs/dialects.
	Docs string
	// Dialects limits the work to those named.
	Dialects []string
	// Strict makes each warning an error.
	Strict bool
	// Warnings gets the warnings. The default is standard error.
	Warnings io.Writer
}

// ErrStale is the error of Check when the files are not what Generate would write.
var ErrStale = errors.New("generated files are out of date; run go generate to update them")

// Generate writes the Go code of the dialects, and removes generated files that
// no spec accounts for. It also refreshes the reference pages and the schema,
// if the module has them.
func Generate(config Config) error {
	p, err := planAll(config)
	if err != nil {
		return err
	}
	return p.apply()
}

// Check writes nothing but a diff, to out, of what Generate would change.
func Check(config Config, out io.Writer) error {
	p, err := planAll(config)
	if err != nil {
		return err
	}
	return p.report(out)
}

// Doc writes a Markdown reference page for each dialect.
func Doc(config Config) error {
	w, err := openWorkspace(config)
	if err != nil {
		return err
	}
	p := &plan{workspace: w, files: map[string][]byte{}}
	if err := p.resolve(); err != nil {
		return err
	}
	if !p.partial {
		p.sweepPages()
	}
	if err := p.mistakes(); err != nil {
		return err
	}
	if err := p.addPages(); err != nil {
		return err
	}
	return p.apply()
}

// Schema returns the JSON Schema of specs, for editors.
func Schema() []byte { return spec.Schema(emit.Marker + ". DO NOT EDIT.") }

const schemaFile = "opgen.schema.json"

func planAll(config Config) (*plan, error) {
	w, err := openWorkspace(config)
	if err != nil {
		return nil, err
	}
	p := &plan{workspace: w, files: map[string][]byte{}}
	return p, p.addAll()
}

func (p *plan) addAll() error {
	if err := p.resolve(); err != nil {
		return err
	}
	for _, d := range p.dialects {
		checkHandwritten(d, filepath.Join(p.out, d.Package), p.display, &p.universe.Errors)
	}
	hasPages := p.ownsDocs && len(generatedIn(p.docs, ".md")) > 0
	if !p.partial && p.universe.Errors.Len() == 0 {
		p.sweepPackages()
		if hasPages {
			p.sweepPages()
		}
	}
	if err := p.mistakes(); err != nil {
		return err
	}
	for _, d := range p.dialects {
		files, err := emit.Go(d)
		if err != nil {
			return err
		}
		for _, old := range generatedIn(filepath.Join(p.out, d.Package), ".go") {
			p.files[old] = nil
		}
		for name, text := range files {
			p.files[filepath.Join(p.out, d.Package, name)] = text
		}
	}
	if schema := filepath.Join(p.defs, schemaFile); isGenerated(schema) {
		p.files[schema] = Schema()
	}
	if hasPages {
		return p.addPages()
	}
	return nil
}

func (p *plan) addPages() error {
	for _, d := range p.dialects {
		page, err := emit.Page(d)
		if err != nil {
			return fmt.Errorf("writing the page of '%s': %w", d.Name, err)
		}
		p.files[filepath.Join(p.docs, d.Name+".md")] = page
	}
	return nil
}

// IsPositioned reports whether err is a list of mistakes that each start with their place.
func IsPositioned(err error) bool {
	_, inSpecs := errors.AsType[*diag.List](err)
	_, inIR := errors.AsType[*ir.Error](err)
	return inSpecs || inIR
}
