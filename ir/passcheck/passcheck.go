// Package passcheck tests a pass by running a module's functions before and after it.
//
// After the pass, each function must give the same results, print the same text, make
// the same calls of external functions and leave the same in its arguments' memory.
// Where it gave poison or was undefined before, anything will do, and any NaN is as good as another.
package passcheck

import (
	"cmp"
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

// DefaultMaxSteps is for a function without arguments. One with some is run many times, for a hundredth of that.
const DefaultMaxSteps = 10_000_000

// Options adjusts a check.
type Options struct {
	// Libraries is as for the interpreter.
	Libraries []interp.Library
	// MaxSteps replaces DefaultMaxSteps.
	MaxSteps int64
}

// Report says how much a check has tested. With nothing Compared, it has not passed.
type Report struct {
	// Compared counts the runs whose outcomes were held against each other.
	Compared int
	// Skipped says, for each function of which no run could be compared, why.
	Skipped []*ir.Error
}

// Check applies a pass to a valid module. Its error is that of the pass or the verifier, or else a
// difference: an *ir.Error that names the function and the arguments, with a small program that shows it.
func Check(module *ir.Operation, name string, apply pass.Func, options Options) (Report, error) {
	options.MaxSteps = cmp.Or(options.MaxSteps, DefaultMaxSteps)
	original := module.Clone(nil)
	if err := applyAndVerify(module, apply); err != nil {
		return Report{}, err
	}
	var report Report
	c := newComparison(original, module, options)
	c.unchanged = isSame(original, module)
	for _, function := range worthRunning(original) {
		compared, skipped, found := c.function(function)
		report.Compared += compared
		switch {
		case found != nil:
			failure := ir.Errorf(function.Operation().Loc(), "the pass '%s' changes what '%s' does: %s", name, nameOf(function), found)
			small, how := shrink(original, apply, options)
			return report, failure.Notef(function.Operation().Loc(), "it does so to this program too: %s\n%s", cmp.Or(how, found), text.Format(small))
		case compared == 0:
			report.Skipped = append(report.Skipped, ir.Errorf(function.Operation().Loc(), "the pass '%s' was not checked on '%s': %s", name, nameOf(function), skipped))
		}
	}
	return report, nil
}

func applyAndVerify(module *ir.Operation, apply pass.Func) error {
	if err := apply(module); err != nil {
		return err
	}
	return ir.Verify(module)
}

func nameOf(function ir.FunctionOp) string {
	name, _ := function.Operation().SymbolName()
	return name
}

func isPublic(function ir.FunctionOp) bool {
	return function.Operation().SymbolVisibility() == "public"
}

// worthRunning leaves out a private function that is used, since a pass may fit it to its callers.
func worthRunning(module *ir.Operation) (functions []ir.FunctionOp) {
	used := map[string]bool{}
	for op := range module.Walk() {
		for symbol := range op.SymbolRefs() {
			used[symbol.Root()] = true
		}
	}
	for function := range ir.WalkAs[ir.FunctionOp](module) {
		if op := function.Operation(); op.NumRegions() > 0 && op.Region(0).Entry() != nil && (isPublic(function) || !used[nameOf(function)]) {
			functions = append(functions, function)
		}
	}
	return functions
}

// difference is how two runs differ.
type difference struct{ arguments, what string }

func (d *difference) String() string {
	if d.arguments == "" {
		return d.what
	}
	return fmt.Sprintf("for the arguments (%s), %s", d.arguments, d.what)
}
