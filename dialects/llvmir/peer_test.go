package llvmir_test

// This file holds the export to mlir-translate's, after LLVM has read and written both.

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/llvmir"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func newContext() *ir.Context {
	c := ir.NewContext(builtin.Dialect(), llvm.Dialect(), dlti.Dialect())
	c.AllowUnregistered(true)
	return c
}

// tryExport takes IR that is valid.
func tryExport(t *testing.T, src string) (written string, warnings []string, err error) {
	t.Helper()
	c := newContext()
	c.Observe(ir.Observer{Warning: func(warning *ir.Error) { warnings = append(warnings, warning.Error()) }})
	module, err := text.Parse(c, "in.mlir", src)
	require.NoError(t, err)
	var out strings.Builder
	err = llvmir.Write(&out, module)
	return out.String(), warnings, err
}

func export(t *testing.T, src string) string {
	t.Helper()
	written, _, err := tryExport(t, src)
	require.NoError(t, err)
	return written
}

var (
	numbered   = regexp.MustCompile(`(?m)^(?:attributes )?([#!]\d+) = (.*)\n`)
	reference  = regexp.MustCompile(`[#!]\d+`)
	incidental = regexp.MustCompile(`(?m) *; preds.*|^(;|source_filename|declare .*@llvm\.).*|!\{i32 2, !"Debug Info Version", i32 3\}|^!llvm.module.flags = !\{\}`)
)

// normalize has LLVM verify and print a module, and then writes out what it has numbered.
func normalize(t *testing.T, module string) []string {
	t.Helper()
	module = peer.Run(t, module, "opt-22", "-S", "-passes=strip")
	definitions := map[string]string{}
	for _, match := range numbered.FindAllStringSubmatch(module, -1) {
		definitions[match[1]] = match[2]
	}
	module = numbered.ReplaceAllString(module, "")
	for range 4 {
		module = reference.ReplaceAllStringFunc(module, func(name string) string { return definitions[name] })
	}
	module = reference.ReplaceAllString(module, "!more")
	module = incidental.ReplaceAllString(incidental.ReplaceAllString(module, ""), "")
	return slices.DeleteFunc(strings.Split(module, "\n"), func(line string) bool { return line == "" })
}

func requireSameAsPeer(t *testing.T, src string) {
	t.Helper()
	want := peer.Run(t, src, "mlir-translate-22", "--mlir-to-llvmir")
	// The alignment that LLVM assumes anyway.
	want = regexp.MustCompile(`(@llvm.matrix.column.*ptr) align \d+`).ReplaceAllString(want, "$1")
	require.Equal(t, strings.Join(normalize(t, want), "\n"), strings.Join(normalize(t, export(t, src)), "\n"))
}

func TestFilesAsPeer(t *testing.T) {
	files, err := filepath.Glob("testdata/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			src, err := os.ReadFile(file)
			require.NoError(t, err)
			requireSameAsPeer(t, string(src))
		})
	}
}

// specExamples returns a module for each example of each op.
func specExamples(t testing.TB) (modules []*ir.Operation) {
	files, err := fs.Glob(defs.FS, "llvm/*.yaml")
	require.NoError(t, err)
	c := newContext()
	for _, file := range files {
		data, err := fs.ReadFile(defs.FS, file)
		require.NoError(t, err)
		var spec struct {
			Ops map[string]struct{ Examples []string }
		}
		require.NoError(t, yaml.Unmarshal(data, &spec))
		for name, op := range spec.Ops {
			require.NotEmpty(t, op.Examples, name)
			for _, example := range op.Examples {
				module, err := text.ParseWith(c, name, example, text.ParseOptions{DefineFreeValues: true})
				require.NoError(t, err)
				modules = append(modules, module)
			}
		}
	}
	slices.SortStableFunc(modules, func(a, b *ir.Operation) int { return strings.Compare(a.Loc().Name(), b.Loc().Name()) })
	return modules
}

// wrapInstructions moves those at the top of a module to a function, whose arguments are their free values.
func wrapInstructions(module *ir.Operation, name string) {
	c := module.Context()
	var free []*ir.Value
	var instructions []*ir.Operation
	for op := range module.Children() {
		_, isSymbol := op.SymbolName()
		switch {
		case op.Name() == "builtin.unrealized_conversion_cast":
			free = append(free, op.Result(0))
		case !isSymbol && !regexp.MustCompile("tors$|module_flags|linker_options").MatchString(op.Name()):
			instructions = append(instructions, op)
		}
	}
	b := ir.NewBuilder(c).At(ir.AtEnd(module.Region(0).Entry()))
	signature := llvm.NewFunctionType(c, llvm.NewVoidType(c), ir.TypesOf(free))
	llvm.Define(b, module.Loc(), name, signature, func(b *ir.Builder, args []*ir.Value) *ir.Value {
		for i, v := range free {
			v.ReplaceAllUsesWith(args[i])
			v.DefiningOp().Erase()
		}
		for _, op := range instructions {
			op.MoveTo(b.InsertionPoint())
		}
		return nil
	})
}

// testedApart are the ops with an example that is no whole program, or that mlir-translate writes otherwise or not at all.
var testedApart = strings.Fields(`cond_br switch func landingpad resume intr.assume intr.vastart intr.threadlocal.address
	intr.lifetime.start intr.lifetime.end intr.coro.id intr.coro.begin intr.coro.suspend intr.coro.free intr.coro.end`)

// TestEveryOpAsPeer fails for an op that the spec gains and the export does not know.
func TestEveryOpAsPeer(t *testing.T) {
	peer.Need(t, "mlir-translate-22", "opt-22")
	var together strings.Builder
	for i, module := range specExamples(t) {
		name := module.Loc().Name()
		if slices.Contains(testedApart, name) {
			continue
		}
		wrapInstructions(module, fmt.Sprint(name, ".", i))
		first := module.Region(0).Entry().First()
		if first.Next() == nil {
			together.WriteString(text.Format(first) + "\n")
			continue
		}
		t.Run(name, func(t *testing.T) { requireSameAsPeer(t, text.Format(module)) })
	}
	requireSameAsPeer(t, together.String())
}
