package endtoend_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
)

var (
	fencedBlock = regexp.MustCompile("(?s)([^\n]*)\n\n```(\\w+)\n(.*?)```")
	savedAs     = regexp.MustCompile("(?:Replace|Save this as) `([^`]+)`")
)

// follow does what a page says: it saves each block that is introduced with a
// file's name, runs each sh block, and compares a text block with the last output.
// A command may fail only if the page then shows its error.
func (m userModule) follow(page string) {
	var output string
	blocks := fencedBlock.FindAllStringSubmatch(page, -1)
	for i, block := range blocks {
		switch name := savedAs.FindStringSubmatch(block[1]); {
		case name != nil:
			m.write(name[1], block[3])
		case block[2] == "text":
			assert.Equal(m.t, strings.TrimSpace(block[3]), strings.TrimSpace(output))
		case block[2] == "sh":
			run := m.run
			if i+1 < len(blocks) && strings.Contains(blocks[i+1][3], ": error: ") {
				run = m.fail
			}
			output = m.script(block[3], run)
		default:
			m.t.Errorf("nothing tests this block:\n%s", block[3])
		}
	}
}

// script returns the output of its last line.
func (m userModule) script(lines string, run func(program string, args ...string) string) (output string) {
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], "$OPGEN", checkout)
		}
		if strings.HasPrefix(words[0], "clang") {
			peer.Need(m.t, words[0])
		}
		output = run(words[0], words[1:]...)
	}
	return output
}

func TestTutorial(t *testing.T) {
	userModule{t: t, dir: t.TempDir()}.follow(readFile(t, checkout, "docs/tutorial.md"))
}

// TestCodeInTheDocs generates the specs on the other pages, and compiles the README's Go.
func TestCodeInTheDocs(t *testing.T) {
	m := newUserModule(t)
	for _, page := range []string{"README.md", "docs/ods.md", "docs/spec.md", "docs/semantics.md"} {
		for i, block := range fencedBlock.FindAllStringSubmatch(readFile(t, checkout, page), -1) {
			switch {
			case block[2] == "yaml" && strings.HasPrefix(block[3], "dialect:"):
				m.write(fmt.Sprintf("defs/%s%d.yaml", filepath.Base(page), i), block[3])
			case block[2] == "yaml" && !strings.HasPrefix(block[3], "- run:"):
				t.Errorf("%s has a spec without its dialect:\n%s", page, block[3])
			case block[2] == "go":
				m.write("readme.go", "package user\nimport (\n\"example.com/user/dialects/calc\"\n\""+modulePath+"/ir\"\n)\n"+
					"func _(b *ir.Builder, loc ir.Location, x, y *ir.Value) {\n"+block[3]+"}")
			}
		}
	}
	m.run("opgen", "generate")
	m.run("go", "test", "./...")
}

func TestCalcExample(t *testing.T) {
	m, program := newUserModule(t), peer.Shared(t, "examples/calc.mlir")
	m.run("go", "tool", "opgen", "init", "calc")
	m.write("defs/calc.yaml", readFile(t, peer.Shared(t, "examples/calc.yaml")))
	for _, command := range []string{"generate", "vet", "test"} {
		m.run("go", command, "./...")
	}
	m.run("go", "build", "./cmd/calc-opt")
	tool := filepath.Join(m.dir, "calc-opt")
	printed := m.run(tool, program)
	m.write("generic.mlir", m.run(tool, program, "--mlir-print-op-generic"))
	assert.Contains(t, readFile(t, m.dir, "generic.mlir"), "#calc<reduction sum>")
	assert.Equal(t, printed, m.run(tool, "generic.mlir"))
	assert.Contains(t, m.run(tool, program, "--canonicalize"), `
    %0 = calc.constant 42 : i32
    %1 = calc.constant 0 : i32
    %2 = calc.reduce sum %arg0 limit %arg1 : !calc.column<i32>
    %3 = calc.urem %arg2, %1 : i32
    return %2, %0, %3 : i32, i32, i32`)
}

func TestMisuseDoesNotCompile(t *testing.T) {
	m := newUserModule(t)
	const start = "llvm.NewLShrBuilder(b, loc)"
	for snippet, want := range map[string]string{
		start + ".IsExact(true).Lhs(x).IsExact(true).Rhs(x).IsExact(true).Build()": "",
		start + ".Lhs(x).Build()":                        "type llvm.LShrBuilderNeedsRhs has no field or method Build",
		start + ".Lhs(x).Lhs(x).Rhs(x).Build()":          "type llvm.LShrBuilderNeedsRhs has no field or method Lhs",
		"llvm.URemOp(llvm.NewLShrOp(b, loc, x, x))":      "cannot convert",
		"llvm.LShrBuilder(" + start + ".Lhs(x)).Build()": "cannot convert",
	} {
		m.write("snippet.go", fmt.Sprintf("package user\nimport (\n\"%s/dialects/llvm\"\n\"%[1]s/ir\"\n)\nfunc _(b *ir.Builder, loc ir.Location, x *ir.Value) { _ = %s }", modulePath, snippet))
		out, err := m.try("go", "build", ".")
		assert.Equal(t, want == "", err == nil, out)
		assert.Contains(t, out, want)
	}
}

// TestFrozenCode runs a spec, and the code once generated from it, as a user
// who has not regenerated would. Nothing under testdata/frozen may be changed.
func TestFrozenCode(t *testing.T) {
	versions, err := filepath.Glob("testdata/frozen/*")
	require.NoError(t, err)
	require.NotEmpty(t, versions)
	for _, version := range versions {
		m := newUserModule(t)
		require.NoError(t, os.CopyFS(m.dir, os.DirFS(version)))
		assert.Contains(t, m.run("go", "test", "./..."), "ok")
		m.run("opgen", "generate")
		m.run("go", "test", "./...")
	}
}

// TestFromAGitURL takes the module as go get does, with no replace line and no cgo.
func TestFromAGitURL(t *testing.T) {
	peer.Need(t, "git")
	repository := userModule{t: t, dir: t.TempDir()}
	repository.run("git", "init", "-q")
	for _, path := range []string{"go.mod", "go.sum", "cmd", "defs", "dialects", "docs", "gen", "internal", "ir", "templates"} {
		repository.run("git", "--work-tree", checkout, "add", filepath.Join(checkout, path))
	}
	repository.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Snapshot")

	m := userModule{t: t, dir: t.TempDir()}
	downloads := filepath.Join(strings.TrimSpace(m.run("go", "env", "GOMODCACHE")), "cache", "download")
	m.env = []string{
		"CGO_ENABLED=0", "GOPRIVATE=" + modulePath, "GONOSUMDB=*", "GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw -mod=mod -buildvcs=false",
		"GOPROXY=file://" + filepath.ToSlash(downloads) + "," + strings.TrimSpace(m.run("go", "env", "GOPROXY")),
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + filepath.ToSlash(repository.dir) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath,
	}
	m.run("go", "mod", "init", "example.com/user")
	m.run("go", "get", "-tool", modulePath+"/cmd/opgen@"+strings.TrimSpace(repository.run("git", "rev-parse", "HEAD")))
	for _, command := range []string{"tool opgen init toy", "generate ./...", "tool opgen check", "test ./dialects/..."} {
		m.run("go", strings.Fields(command)...)
	}
	assert.NotContains(t, readFile(t, m.dir, "go.mod"), "replace")
}

func TestImportsRunOneWay(t *testing.T) {
	root := userModule{t: t, dir: checkout}
	for packages, forbidden := range map[string]string{
		"./ir/...":                         `^(OWN/(gen|dialects|defs)|[^/O]*\.)`,
		"./dialects/...":                   `^(OWN/(gen|defs)|[^/O]*\.)`,
		"./cmd/opgen ./gen":                `^OWN/dialects`,
		"./dialects/arith ./dialects/llvm": `^OWN/(ir/(interp|random|passcheck|bytecode|dot|opt)|dialects/(llvmir|tollvm|lower)|gen/)`,
		"./dialects/funcs":                 `^OWN/(internal/(formula|kernel)|ir/(interp|bytecode|dataflow))`,
		"./ir ./dialects/arith":            `^OWN/dialects/llvm`,
	} {
		deps := strings.ReplaceAll(root.run("go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...), modulePath, "OWN")
		for _, dep := range strings.Fields(deps) {
			assert.NotRegexp(t, forbidden, dep, packages)
		}
	}
}
