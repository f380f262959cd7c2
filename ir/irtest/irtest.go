// Package irtest checks IR in tests. The tests generated from a spec's
// examples call it, and handwritten ones may too.
package irtest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/text"
)

// Example is a piece of IR that shows an op. It may use values that it does not define.
type Example struct {
	// Op is the name of an op that a valid example must hold.
	Op, Text string
	// Invalid says that the text must be refused, with a message that has Error in it.
	Invalid bool
	Error   string
}

// RunExamples checks each example in a subtest. Ops of unknown dialects are let through.
func RunExamples(t *testing.T, dialects []*ir.Dialect, examples []Example) {
	for _, e := range examples {
		t.Run(e.Op, func(t *testing.T) {
			ctx := ir.NewContext(dialects...)
			ctx.AllowUnregistered(true)
			module, err := text.ParseWith(ctx, "example", e.Text, text.ParseOptions{DefineFreeValues: true})
			switch {
			case e.Invalid && err == nil:
				t.Fatalf("the invalid example was accepted:\n%s", e.Text)
			case e.Invalid && !strings.Contains(err.Error(), e.Error):
				t.Fatalf("the error lacks %q:\n%v\n%s", e.Error, err, e.Text)
			case e.Invalid:
			case err != nil:
				t.Fatalf("%v\n%s", err, e.Text)
			case !holds(module, e.Op):
				t.Fatalf("the example has no %s:\n%s", e.Op, e.Text)
			default:
				RoundTrip(t, module)
				checkCompute(t, module, e.Op)
			}
		})
	}
}

// checkCompute does for an example what the generator does for those that it can read without hooks.
func checkCompute(t *testing.T, root *ir.Operation, name string) {
	var trials sample.Trials
	random := rand.New(rand.NewPCG(1, 2))
	for op := range root.Walk() {
		spec := impl.TableOf(op.Def())
		if op.Name() == name && spec != nil && spec.Formulas != nil && len(spec.Formulas.Compute) > 0 {
			trials.Try(random, op)
		}
	}
	if trials.Complaint != "" {
		t.Fatal(trials.Complaint)
	}
}

func holds(root *ir.Operation, name string) bool {
	for op := range root.Walk() {
		if op.Name() == name {
			return true
		}
	}
	return false
}

// RoundTrip fails the test unless the module is valid, and reads back as the
// same program from its custom form and from its generic form.
func RoundTrip(t testing.TB, module ir.Op) {
	t.Helper()
	if err := ir.Verify(module); err != nil {
		t.Fatalf("%v\n%s", err, text.Format(module))
	}
	print := func(op ir.Op, generic bool) string {
		var out strings.Builder
		if err := text.Print(&out, op, text.PrintOptions{Generic: generic, AssumeVerified: true}); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	want, original := print(module, true), module.Operation().Context()
	for _, printed := range []string{print(module, false), want} {
		ctx := ir.NewContext(original.Dialects()...)
		ctx.AllowUnregistered(original.AllowsUnregistered())
		again, err := text.Parse(ctx, "printed", printed)
		if err != nil {
			t.Fatalf("the printed text does not read back: %v\n%s", err, printed)
		}
		if got := print(again, true); got != want {
			t.Fatalf("this text:\n%s\nreads back as:\n%s\nand not as:\n%s", printed, got, want)
		}
	}
}
