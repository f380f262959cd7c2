package gen

// This file fits opgen into a run of go generate.

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/emit"
	"github.com/opgen/opgen/gen/internal/model"
)

// directive is the go:generate line that started opgen.
type directive struct {
	file string
	line int
}

func runningDirective() *directive {
	line, err := strconv.Atoi(os.Getenv("GOLINE"))
	if err != nil || os.Getenv("GOFILE") == "" {
		return nil
	}
	file, err := filepath.Abs(os.Getenv("GOFILE"))
	if err != nil {
		return nil
	}
	return &directive{file, line}
}

func (d *directive) pos(display func(string) string) diag.Pos {
	return diag.Pos{File: &diag.File{Name: display(d.file)}, Line: d.line, Column: 1}
}

var ownDirective = regexp.MustCompile(`(?m)^//go:generate .*opgen.* generate\b`)

// withoutDirective lists the dialects whose package has no go:generate line of
// its own, as after a renaming. Whichever line runs has to stand in for it.
func (w *workspace) withoutDirective() (dialects []string) {
	for dialect, goPackage := range w.universe.Packages() {
		files, _ := os.ReadDir(filepath.Join(w.out, goPackage)) // a missing folder has no line
		found := false
		for _, file := range files {
			data, _ := os.ReadFile(filepath.Join(w.out, goPackage, file.Name()))
			found = found || filepath.Ext(file.Name()) == ".go" && ownDirective.Match(data)
		}
		if !found {
			dialects = append(dialects, dialect)
		}
	}
	return dialects
}

// willRead reports whether go generate has still to open a file. It lists all
// files first, in this order, and fails if one has gone by the time it gets there.
func (d *directive) willRead(name string) bool {
	order := func(file string) string {
		kind := "1"
		if strings.HasSuffix(file, "_test.go") {
			kind = "2"
		}
		return filepath.ToSlash(filepath.Dir(file)) + "\x00" + kind + filepath.Base(file)
	}
	return d != nil && filepath.Ext(name) == ".go" && order(name) > order(d.file)
}

// farewell returns what stands in for a file that cannot be removed yet: a
// directive that removes it when its turn comes.
func farewell(old []byte) []byte {
	program, err := os.Executable()
	program = strconv.Quote(program)
	if err != nil || strings.Contains(program, "go-build") { // which will not last
		program = "go run " + model.RuntimePath + "/cmd/opgen"
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", old, parser.PackageClauseOnly)
	return fmt.Appendf(nil, "// %s. DO NOT EDIT.\n\npackage %s\n\n//go:generate %s forget\n", emit.Marker, file.Name.Name, program)
}

// Forget removes the generated file whose go:generate line is running. Generate
// leaves such a line in a file that has to go, but that go generate has yet to read.
func Forget() error {
	d := runningDirective()
	if d == nil || !isGenerated(d.file) {
		return errors.New("this command is only for go generate to run, from a file that opgen wrote")
	}
	err := os.Remove(d.file)
	os.Remove(filepath.Dir(d.file)) // which succeeds only if that is left empty
	return err
}
