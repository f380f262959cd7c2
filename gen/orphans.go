package gen

// This file finds the generated files of dialects that are gone.

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/emit"
	"github.com/opgen/opgen/gen/internal/model"
)

// sweepPackages marks the packages for removal that belong to no dialect.
func (p *plan) sweepPackages() {
	packages := slices.Collect(maps.Values(p.universe.Packages()))
	entries, _ := os.ReadDir(p.out) // a missing folder has no packages
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains(packages, entry.Name()) {
			p.sweepIfGone(generatedIn(filepath.Join(p.out, entry.Name()), ".go"))
		}
	}
}

// sweepPages marks the reference pages for removal that belong to no dialect.
func (p *plan) sweepPages() {
	for _, page := range generatedIn(p.docs, ".md") {
		if !slices.Contains(p.universe.LocalNames(), strings.TrimSuffix(filepath.Base(page), ".md")) {
			p.sweepIfGone([]string{page})
		}
	}
}

// sweepIfGone marks the files of one dialect for removal, if its spec is surely gone.
func (p *plan) sweepIfGone(files []string) {
	for _, name := range files {
		if doubt := p.mayStillBe(sourceOf(name)); doubt != "" {
			p.warnAbout(name, "no spec that was read generates this, but it is kept, since its spec may be %s; have that read, or remove what was generated from it", doubt)
			return
		}
	}
	for _, name := range files {
		p.files[name] = nil
	}
}

var headerSource = regexp.MustCompile(emit.Marker + ` from (\S+)\. DO NOT EDIT`)

// sourceOf returns the spec that a generated file names, without its extension, or "".
func sourceOf(name string) string {
	if m := headerSource.FindSubmatch(startOf(name)); m != nil {
		return string(m[1])
	}
	return ""
}

// mayStillBe says where a spec that was not read could be, or returns "" if nowhere.
func (w *workspace) mayStillBe(source string) string {
	stem := func(name string) string {
		stem, _, _ := strings.Cut(strings.TrimLeft(filepath.Base(name), "."), ".")
		return strings.ToLower(stem)
	}
	for _, name := range w.skipped {
		if info, err := os.Stat(name); err != nil || info.IsDir() || stem(name) == stem(source) {
			return w.display(name)
		}
	}
	folder := filepath.Join(w.root, filepath.Dir(source))
	if source != "" && !strings.Contains(source, "/") {
		return "outside the module"
	}
	entries, _ := os.ReadDir(folder) // a missing folder has no specs
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		wasRead := slices.ContainsFunc(w.universe.Local.Files, func(f model.SpecFile) bool { return f.Name == w.display(name) })
		if isSpec(name) && stem(name) == stem(source) && !wasRead {
			return w.display(name)
		}
	}
	return ""
}
