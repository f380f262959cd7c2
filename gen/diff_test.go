package gen

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/apidiff"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/emit"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/text"
)

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	for name, contents := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o666))
	}
	return dir
}

func dialectOf(t *testing.T, spec string) *model.Dialect {
	w := &workspace{modulePath: "example.com/m", skipChecks: true}
	u := w.newUniverse([]model.SpecFile{{Name: "d.yaml", Source: "d.yaml", Data: []byte(spec)}})
	dialects := u.Resolve(u.LocalNames())
	require.NoError(t, u.Errors.Err())
	return dialects[0]
}

// apiReader type-checks generated code against the compiled runtime.
type apiReader struct {
	positions *token.FileSet
	runtime   types.Importer
}

func newAPIReader(t *testing.T) apiReader {
	out, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", "../dialects/builtin", "../ir/impl/shapes").Output()
	require.NoError(t, err)
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		importPath, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[importPath] = file
	}
	positions := token.NewFileSet()
	open := func(importPath string) (io.ReadCloser, error) { return os.Open(exports[importPath]) }
	return apiReader{positions, importer.ForCompiler(positions, "gc", open)}
}

func (r apiReader) read(t *testing.T, d *model.Dialect) *types.Package {
	sources, err := emit.Go(d)
	require.NoError(t, err)
	var files []*ast.File
	for name, source := range sources {
		if !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(r.positions, name, source, 0)
			require.NoError(t, err)
			files = append(files, file)
		}
	}
	pkg, err := (&types.Config{Importer: r.runtime, IgnoreFuncBodies: true}).Check(d.ImportPath, r.positions, files, nil)
	require.NoError(t, err)
	return pkg
}

// reprint reads some IR with a dialect, and prints it again.
func reprint(d *model.Dialect, src string, generic bool) (string, error) {
	module, err := text.ParseWith(ir.NewContext(d.StandIns()...), "sample", src, text.ParseOptions{DefineFreeValues: true})
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = text.Print(&out, module, text.PrintOptions{Generic: generic})
	return out.String(), err
}

// misreads returns why a new dialect does not read what an old one wrote as one program, or nil.
func misreads(t *testing.T, old, new *model.Dialect, samples string) error {
	var read []string
	for _, generic := range []bool{false, true} {
		stored, err := reprint(old, samples, generic)
		require.NoError(t, err)
		again, err := reprint(new, stored, true)
		if err != nil {
			return err
		}
		read = append(read, again)
	}
	if read[0] != read[1] {
		return errors.New("its two forms now differ")
	}
	return nil
}

func refusesBytecode(t *testing.T, old, new *model.Dialect, samples string) error {
	module, err := text.ParseWith(ir.NewContext(old.StandIns()...), "sample", samples, text.ParseOptions{DefineFreeValues: true})
	require.NoError(t, err)
	var stored strings.Builder
	require.NoError(t, bytecode.Write(&stored, module, bytecode.Options{}))
	_, err = bytecode.Read(ir.NewContext(new.StandIns()...), "sample", stored.String(), bytecode.Options{})
	return err
}

// breaksIn returns diff's errors as testdata/changes.txtar writes them, but with their whole lines.
func breaksIn(t *testing.T, old, new string) (lines, messages []string, warnings string) {
	dir := writeFiles(t, t.TempDir(), map[string]string{"go.mod": "module example.com/m\n", "old/d.yaml": old, "defs/d.yaml": new})
	var doubts strings.Builder
	err := Diff(Config{Dir: dir, Warnings: &doubts}, "old", io.Discard)
	if err == nil {
		return nil, nil, doubts.String()
	}
	list, isList := errors.AsType[*diag.List](err)
	require.True(t, isList, err)
	for _, e := range list.Sorted() {
		line := strings.TrimSpace(e.Pos.File.Lines[e.Pos.Line-1])
		if strings.HasPrefix(e.Pos.File.Name, "old") {
			line = "old " + line
		}
		lines, messages = append(lines, line), append(messages, e.Message)
	}
	return lines, messages, doubts.String()
}

// Each verdict must be the one expected, and agree with apidiff and with reading old IR.
func TestDiffVerdicts(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/changes.txtar")
	require.NoError(t, err)
	contents := func(file txtar.File) string { return strings.ReplaceAll(string(file.Data), "\r", "") }
	spec, samples := contents(archive.Files[0]), contents(archive.Files[1])
	api, old := newAPIReader(t), dialectOf(t, spec)
	oldAPI := api.read(t, old)
	for _, file := range archive.Files[2:] {
		t.Run(file.Name, func(t *testing.T) {
			edits, wanted, _ := strings.Cut(contents(file), "--\n")
			changed := spec
			for edit := range strings.Lines(edits) {
				from, to, _ := strings.Cut(strings.ReplaceAll(strings.TrimSuffix(edit, "\n"), `\n`, "\n"), " =>")
				require.Contains(t, changed, from)
				changed = strings.Replace(changed, from, strings.TrimPrefix(to, " "), 1)
			}
			new := dialectOf(t, changed)
			lines, messages, warnings := breaksIn(t, spec, changed)
			all := strings.Join(messages, "\n")
			expected := slices.DeleteFunc(strings.Split(wanted, "\n"), func(line string) bool { return !strings.Contains(line, " | ") })
			require.Len(t, messages, len(expected), all)
			for i, want := range expected {
				start, end, _ := strings.Cut(want, " | ")
				assert.True(t, strings.HasPrefix(lines[i], start) && strings.HasSuffix(messages[i], end), "%s | %s", lines[i], messages[i])
			}

			report := apidiff.Changes(oldAPI, api.read(t, new))
			breaksGo := slices.ContainsFunc(report.Changes, func(c apidiff.Change) bool { return !c.Compatible })
			assert.Equal(t, breaksGo || strings.Contains(wanted, "unseen by apidiff"), strings.Contains(all, "Go callers"), report.String())
			fault := misreads(t, old, new, samples)
			assert.Equal(t, fault != nil || strings.Contains(wanted, "unseen in text"), strings.Contains(all, "IR text"), fmt.Sprint(fault))
			fault = refusesBytecode(t, old, new, samples)
			assert.Equal(t, fault != nil || strings.Contains(wanted, "unseen in bytecode"), strings.Contains(all+warnings, "bytecode]"), fmt.Sprint(fault))
		})
	}
}

func TestDiffDoubts(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"{}", "{hooks: verify}", "the new hook verifyAOp"},
		{"{hooks: syntax}", "{format: attr-dict}", "between a hook and a format"},
		{"{operands: [x: AnyType], hooks: verify}", "{operands: [x: I1]}", "unless the old verifyAOp checked that"},
		{"{attributes: [x: I64Attr]}", "{attributes: [x: I64Attr, y: UnitAttr]}", "by position [may break bytecode]"},
		{"{operands: [x: I32]}", `{operands: [x: I32], requires: "x != 0"}`, "only a run can check"},
		{"{}", `{attributes: [y: Optional(I64Attr)], requires: "!present(y) || y > 0"}`, "must hold without its new fields"},
	} {
		const start = "dialect: d\nops:\n  a: "
		dir := writeFiles(t, t.TempDir(), map[string]string{"go.mod": "module m\n", "old/d.yaml": start + c.old, "defs/d.yaml": start + c.new})
		var warnings strings.Builder
		assert.NoError(t, Diff(Config{Dir: dir, Warnings: &warnings}, "old", io.Discard))
		assert.Contains(t, warnings.String(), c.want)
		assert.ErrorContains(t, Diff(Config{Dir: dir, Strict: true}, "old", io.Discard), c.want)
	}
}

func TestDiffWithGit(t *testing.T) {
	const loose = "dialect: d\nops:\n  a: {operands: [x: AnyType], hooks: verify}\n"
	repository := writeFiles(t, t.TempDir(), map[string]string{"README": ""})
	git := func(args ...string) {
		peer.Run(t, "", "git", append([]string{"-C", repository, "-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"}, args...)...)
	}
	commit := func(tag string) {
		git("add", "-A")
		git("commit", "-m", tag)
		git("tag", tag)
	}
	git("init")
	commit("empty")
	dir := writeFiles(t, filepath.Join(repository, "sub module"), map[string]string{
		"go.mod": "module m\n", "defs/ä/d.yaml": loose, "defs/e.yaml": "dialect: e\n", "dialects/d/hooks.go": "package d\nfunc verifyAOp(op AOp) error { return check(op) }\nfunc check(AOp) error { return errWide }",
	})
	commit("v1")
	diff := func(old string, only ...string) (string, error) {
		var out strings.Builder
		err := Diff(Config{Dir: filepath.Join(dir, "defs"), Warnings: &out, Dialects: only}, old, &out)
		return out.String(), err
	}
	out, err := diff("v1")
	require.NoError(t, err)
	assert.Equal(t, "no break since v1; dialects compared: 2, ops: 1\n", out)

	writeFiles(t, dir, map[string]string{"defs/ä/d.yaml": strings.Replace(loose, "AnyType", "I1", 1)})
	_, err = diff("v1")
	assert.ErrorContains(t, err, "has a tighter constraint", "the hook is as it was, so no check came from it")
	writeFiles(t, dir, map[string]string{"dialects/d/hooks.go": "package d\nfunc verifyAOp(op AOp) error { return check(op) }\nfunc check(AOp) error { return nil }"})
	out, err = diff("v1")
	assert.NoError(t, err)
	assert.Contains(t, out, "unless the old verifyAOp checked that")

	require.NoError(t, os.Remove(filepath.Join(dir, "defs", "e.yaml")))
	_, err = diff("v1", "e")
	assert.ErrorContains(t, err, "v1:defs/e.yaml:1:10: error: the dialect 'e' is gone")
	_, err = diff("v1", "d")
	assert.NoError(t, err)
	_, err = diff("v1", "f")
	assert.ErrorContains(t, err, "v1 has no dialect 'f'")
	_, err = diff("empty")
	assert.ErrorContains(t, err, "nothing to compare with")
	_, err = diff("v2")
	assert.ErrorContains(t, err, "'v2' is no folder, and no git revision")
	writeFiles(t, dir, map[string]string{"defs/v1/README.md": ""})
	_, err = diff("v1")
	assert.ErrorContains(t, err, "both a path and a git revision")
}

func TestShippedSpecsDoNotDifferFromThemselves(t *testing.T) {
	var warnings strings.Builder
	assert.NoError(t, Diff(Config{Warnings: &warnings}, "../defs", io.Discard))
	assert.Empty(t, warnings.String())
}
