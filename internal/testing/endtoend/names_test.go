package endtoend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestAUsersNamesWin takes the names of shipped dialects, passes, flags, traits and methods.
func TestAUsersNamesWin(t *testing.T) {
	m := newUserModule(t)
	m.run("opgen", "init", "ub")
	m.run("go", "build", "./cmd/ub-opt")
	m.write("ub.mlir", "%a = ub.constant 2 : i32\n%b = ub.add %a, %a : i32\n\"t.use\"(%b) : (i32) -> ()")
	assert.Contains(t, m.run(filepath.Join(m.dir, "ub-opt"), "ub.mlir", "--canonicalize", "--allow-unregistered-dialect"), "ub.constant 4 : i32")

	archive, err := txtar.ParseFile("testdata/names.txtar")
	require.NoError(t, err)
	for _, file := range archive.Files {
		m.write(file.Name, string(file.Data))
	}
	m.run("opgen", "generate", "--strict")
	m.run("go", "vet", "./...")
	m.run("go", "build", "-o", "tool", ".")
	tool := filepath.Join(m.dir, "tool")
	flags := []string{"--cse", "--verify-each", "--run", "--inline", "-o"}
	assert.Contains(t, m.run(tool, append(flags, "input.mlir")...), `ran = "cse verify-each run inline o"`)
	assert.Contains(t, m.run(tool, "--pass-pipeline=builtin.module(cse)", "input.mlir"), `ran = "cse"`)
	assert.Contains(t, m.run(tool, "--canonicalize", "input.mlir"), readFile(t, m.dir, "canonical.txt"))
	out, err := m.try(tool, "--convert-kernel", "input.mlir")
	assert.Error(t, err)
	assert.Contains(t, out, "needs opgen's own 'arith' dialect")
}

func TestOneGenerateFollowsAChangeOfDialects(t *testing.T) {
	m := newUserModule(t)
	for _, name := range []string{"a", "m", "z"} {
		m.run("opgen", "init", name)
	}
	m.run("opgen", "doc")
	replace := func(file string, pairs ...string) {
		m.write(file, strings.NewReplacer(pairs...).Replace(readFile(t, m.dir, file)))
	}
	remove := func(names ...string) {
		for _, name := range names {
			require.NoError(t, os.RemoveAll(filepath.Join(m.dir, name)))
		}
	}
	generate := func(gone, there string) {
		t.Helper()
		m.run("go", "generate", "./...")
		m.run("opgen", "check")
		assert.NoFileExists(t, filepath.Join(m.dir, gone))
		assert.FileExists(t, filepath.Join(m.dir, there))
	}
	remove("cmd")
	replace("defs/m.yaml", "dialect: m", "dialect: n", "m.add", "n.add", "m.constant", "n.constant")
	generate("dialects/m/ops.gen.go", "docs/dialects/n.md")
	replace("defs/a.yaml", "dialect: a", "dialect: a\ngo_package: y")
	generate("dialects/a/examples.gen_test.go", "dialects/y/ops.gen.go")
	remove("defs/z.yaml")
	generate("dialects/z/types.gen.go", "dialects/z/doc.go")
	remove("defs/m.yaml", "dialects/m")
	generate("dialects/n", "dialects/y/ops.gen.go")
}

func TestAPackageGoesOnlyWithItsSpec(t *testing.T) {
	m := newUserModule(t)
	m.write("defs/d.yaml", "dialect: d")
	m.write("specs/e.yaml", "dialect: e")
	m.run("opgen", "generate", "specs/e.yaml")
	assert.Contains(t, m.run("opgen", "generate"), "its spec may be "+filepath.Join("specs", "e.yaml"))
	last := "d.yaml"
	for _, name := range []string{"d.yaml.txt", ".d.yaml", "d", "d.YAML"} {
		require.NoError(t, os.Rename(filepath.Join(m.dir, "defs", last), filepath.Join(m.dir, "defs", name)))
		last = name
		named := strings.Contains(m.run("opgen", "generate"), name+":1:1: warning: this is not read as a spec")
		assert.Equal(t, name != "d.YAML", named, name)
		assert.FileExists(t, filepath.Join(m.dir, "dialects/d/dialect.gen.go"), name)
		assert.FileExists(t, filepath.Join(m.dir, "dialects/e/dialect.gen.go"), name)
	}
	m.write("defs/d.YAML", "dialect: aux")
	out, err := m.try("opgen", "generate")
	assert.Error(t, err)
	assert.Contains(t, out, "set go_package")
}

func TestImportsAfterVendoring(t *testing.T) {
	library := newUserModule(t)
	library.write("go.mod", strings.Replace(userGoMod(t), "example.com/user", "example.com/library", 1))
	library.write("defs/lib.yaml", "dialect: lib\ntypes: {handle: {}}")
	library.run("opgen", "generate")

	m := newUserModule(t)
	m.run("go", "mod", "edit", "-require", "example.com/library@v0.0.0", "-replace", "example.com/library="+library.dir)
	m.write("defs/d.yaml", "dialect: d\nimports: example.com/library\nops: {close: {operands: [h: lib.HandleType]}}")
	m.run("opgen", "generate")
	m.run("go", "mod", "vendor")
	m.run("opgen", "check")
}
