package irtest

// This file tests passes: on random programs, and on files.

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/passcheck"
	"github.com/opgen/opgen/ir/random"
	"github.com/opgen/opgen/ir/text"
)

// Programs says what the IR of a test is made of.
type Programs struct {
	// Dialects are registered. For random programs they must include func.
	Dialects []*ir.Dialect
	// Libraries is as for the interpreter.
	Libraries []interp.Library
	// Random names the dialects of random programs. Their seeds are the Count from First on, 100 by default.
	Random       []string
	First, Count uint64
	// Allows, if set, narrows random programs to the ops that it accepts.
	Allows func(*ir.Operation) bool
}

// stepsForRandom ends early the loops that edge values make long.
const stepsForRandom = 200_000

// CheckPasses applies some passes in turn to random programs, and fails if one changes what a program does.
func CheckPasses(t testing.TB, programs Programs, passes ...pass.Pass) {
	t.Helper()
	generator, err := random.New(ir.NewContext(programs.Dialects...), programs.Random, programs.Libraries)
	if err != nil {
		t.Fatal(err)
	}
	generator.Allows = programs.Allows
	t.Log("the random programs lack", generator.Missing())
	compared := make([]int, len(passes))
	for n := range cmp.Or(programs.Count, 100) {
		module, err := generator.Program(programs.First + n)
		for i := 0; i < len(passes) && err == nil; i++ {
			var report passcheck.Report
			report, err = check(module, passes[i], passcheck.Options{Libraries: programs.Libraries, MaxSteps: stepsForRandom})
			compared[i] += report.Compared
		}
		if err != nil {
			t.Fatalf("seed %d: %s", programs.First+n, describe(err))
		}
	}
	for i, p := range passes {
		if compared[i] == 0 {
			t.Errorf("the pass '%s' was not checked: nothing could be run both before and after it", p.Name)
		}
	}
}

func describe(err error) (text string) {
	for _, e := range ir.Errors(err) {
		text += e.ShowIn("", "")
	}
	return text
}

func check(module *ir.Operation, p pass.Pass, options passcheck.Options) (passcheck.Report, error) {
	pipeline := pass.NewPipeline(pass.AnyOp, p)
	if err := pipeline.Approximate(module); err != nil {
		return passcheck.Report{}, err
	}
	apply := func(op *ir.Operation) error { return pipeline.Run(op, pass.Options{}) }
	return passcheck.Check(module, p.Name, apply, options)
}

// Golden applies some passes to the file before, and fails unless that gives the text of the file after, or if
// it changes what a function does. With OPGEN_UPDATE=1 in the environment, it writes that file instead.
func Golden(t testing.TB, programs Programs, before, after string, passes ...pass.Pass) {
	t.Helper()
	source, err := os.ReadFile(before)
	if err != nil {
		t.Fatal(err)
	}
	module, err := text.Parse(ir.NewContext(programs.Dialects...), before, string(source))
	for i := 0; i < len(passes) && err == nil; i++ {
		var report passcheck.Report
		report, err = check(module, passes[i], passcheck.Options{Libraries: programs.Libraries})
		for _, skipped := range report.Skipped {
			t.Log(skipped)
		}
	}
	if err != nil {
		t.Fatal(describe(err))
	}
	got := text.Format(module)
	if os.Getenv("OPGEN_UPDATE") == "1" {
		err = os.WriteFile(after, []byte(got), 0o666)
	}
	want, readErr := os.ReadFile(after)
	err = cmp.Or(err, readErr)
	if err != nil {
		t.Fatalf("%v; run the test with OPGEN_UPDATE=1 to write it", err)
	}
	if !slices.Equal(strings.Fields(got), strings.Fields(strings.TrimPrefix(string(want), "\uFEFF"))) {
		t.Errorf("the passes do not give %s, but:\n%s", after, got)
	}
}
