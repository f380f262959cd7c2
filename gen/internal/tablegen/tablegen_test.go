package tablegen_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/tablegen"
)

func importToy(t testing.TB, data []byte) (*tablegen.Result, error) {
	builtin, err := fs.ReadFile(defs.FS, "builtin.yaml")
	require.NoError(t, err)
	dump, err := tablegen.Read("toy.json", data)
	if err != nil {
		return nil, err
	}
	return tablegen.Import("toy", []*tablegen.Dump{dump}, func() *model.Module {
		return &model.Module{Files: []model.SpecFile{{Name: "builtin.yaml", Source: "defs/builtin.yaml", Data: builtin}}}
	})
}

func toyRecords(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/toy.json")
	require.NoError(t, err)
	return data
}

func TestImportLoosensWhatItCannotRead(t *testing.T) {
	result, err := importToy(t, toyRecords(t))
	require.NoError(t, err)
	for _, want := range []string{
		"# Looser than the C++, which also tests: !odd($_self)\n  V: '!Rank(0, 1)'",
		`- v: V & Assumed(Type("vector<2x2xf32>"))`, "- r: V & TypeOf(b).of", "default: x", "go_name: LocAttr",
	} {
		assert.Contains(t, string(result.Spec), want)
	}
	assert.Equal(t, 1, result.Custom)
	assert.Equal(t, []string{"1 constraints are looser than their C++ predicates"}, result.Shortfalls)
}

func TestImportRefusesOtherInput(t *testing.T) {
	for input, want := range map[string]string{
		"{\n  \"a\": ?": "toy.json:2:8: the JSON is malformed",
		`[1, 2]`:        "not the output of llvm-tblgen --dump-json",
		`{"name": "x"}`: "not the output of llvm-tblgen --dump-json",
		`{"!tablegen_json_version": 1, "!instanceof": {"Dialect": ["D"]}, "D": {"name": "other"}}`: "no dialect 'toy'; they have: other",
	} {
		_, err := importToy(t, []byte(input))
		assert.ErrorContains(t, err, want)
	}
}

// FuzzImport checks that any input gives a spec or an error.
func FuzzImport(f *testing.F) {
	f.Add(toyRecords(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if result, err := importToy(t, data); err == nil {
			require.Contains(t, string(result.Spec), "dialect: toy")
		}
	})
}
