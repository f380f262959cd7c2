package lsp

import (
	"io/fs"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/gen/internal/model"
)

func shippedProject(t *testing.T) *project {
	var shipped model.Module
	require.NoError(t, fs.WalkDir(defs.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".yaml" {
			data, _ := fs.ReadFile(defs.FS, name)
			shipped.Files = append(shipped.Files, model.SpecFile{Name: name, Source: name, Data: data})
		}
		return err
	}))
	return newProject(&Folder{Universe: func([]model.SpecFile) *model.Universe { return &model.Universe{Shipped: &shipped} }}, nil)
}

// The index finds names by rules of its own. The shipped specs show that it keeps up with the generator's.
func TestTheIndexKnowsTheNamesInShippedSpecs(t *testing.T) {
	var known int
	var unknown []string
	for _, d := range shippedProject(t).shipped.documents {
		for i := range d.outline() {
			s := d.siteOf(&d.outline()[i])
			if s.language == irLanguage || s.language == caseName { // in which a word need not be a name
				continue
			}
			for _, w := range s.words() {
				if len(s.resolve(w)) > 0 {
					known++
				} else {
					unknown = append(unknown, s.At(w.offset).String()+": "+w.text)
				}
			}
		}
	}
	assert.Less(t, len(unknown), known/100, unknown)
}

func TestTheReferenceExplainsPredefinedNames(t *testing.T) {
	assert.Contains(t, predefined().traits.find("Frees").explanation(), "does to memory")
	assert.Contains(t, predefined().formulas.find("put").explanation(), "a changed copy")
	assert.Contains(t, predefined().lanes.find("umulh").explanation(), "Integers")
	assert.Equal(t, "`ElementOf(f)`: Is the element type of `f`, or its type if it is not shaped.", predefined().constraints.find("ElementOf").explanation())
}
