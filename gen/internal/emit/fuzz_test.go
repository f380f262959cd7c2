package emit_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/gen/internal/emit"
	"github.com/opgen/opgen/gen/internal/model"
)

// FuzzSpec checks that a spec either gets positioned errors or gives valid Go.
func FuzzSpec(f *testing.F) {
	seeds, err := filepath.Glob("testdata/*.yaml")
	require.NoError(f, err)
	require.NotEmpty(f, seeds)
	for _, name := range seeds {
		data, err := os.ReadFile(name)
		require.NoError(f, err)
		f.Add(data)
	}
	builtin, err := fs.ReadFile(defs.FS, "builtin.yaml")
	require.NoError(f, err)
	positioned := regexp.MustCompile(`^\w+\.yaml:[1-9]\d*:[1-9]\d*: error: `)
	f.Fuzz(func(t *testing.T, data []byte) {
		u := &model.Universe{
			Local:   &model.Module{ImportPath: "example.com/dialects", Files: []model.SpecFile{{Name: "fuzz.yaml", Source: "defs/fuzz.yaml", Data: data}}},
			Shipped: &model.Module{ImportPath: "example.com/shipped", Files: []model.SpecFile{{Name: "builtin.yaml", Source: "defs/builtin.yaml", Data: builtin}}},
			Import:  func(string) (*model.Module, error) { return nil, fs.ErrNotExist },
		}
		dialects := u.Resolve(u.LocalNames())
		if err := u.Errors.Err(); err != nil {
			require.Regexp(t, positioned, err.Error())
			return
		}
		for _, d := range dialects {
			_, err := emit.Go(d)
			require.NoError(t, err)
			_, err = emit.Page(d)
			require.NoError(t, err)
		}
	})
}
