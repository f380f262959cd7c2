package opt

// This file reads the command line.

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/support/cli"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

// settings is what the command line says.
type settings struct {
	input, output, splitMarker string
	print                      text.PrintOptions
	pipeline                   *pass.Pipeline
	// function is the one to run, with its arguments as written.
	function  string
	arguments []string
	dumps     dumps
	// outputs are the forms that were asked for in place of text.
	outputs []Output
	// seed is that of a random program, or nil.
	seed           *uint64
	randomDialects []string
	limits         interp.Options

	allowUnregistered, verifyDiagnostics, verifyEach bool
	showDialects, disableThreading, timing           bool
	checkPasses, tracePatterns, valueNames           bool
}

// parseFlags returns false, with an exit status, if there is nothing more to do.
func (s *session) parseFlags(args []string, stdout io.Writer) (status int, ok bool) {
	flags := flag.NewFlagSet(s.Name, flag.ContinueOnError)
	flags.StringVar(&s.output, "o", "-", "write to this `file`, which a failure leaves as it was")
	flags.BoolVar(&s.allowUnregistered, "allow-unregistered-dialect", false, "let ops, types and attributes of unknown dialects through")
	flags.BoolVar(&s.print.Generic, "mlir-print-op-generic", false, "print every op in generic form")
	flags.BoolVar(&s.print.LocalScope, "mlir-print-local-scope", false, "print without aliases")
	flags.BoolVar(&s.print.DebugInfo, "mlir-print-debuginfo", false, "print locations")
	flags.BoolVar(&s.valueNames, "mlir-use-nameloc-as-prefix", false, "print a value by the name in its location")
	flags.BoolVar(&s.verifyDiagnostics, "verify-diagnostics", false, "compare errors with the input's expected-error comments")
	flags.BoolVar(&s.verifyEach, "verify-each", true, "verify after each pass (default true)")
	flags.BoolVar(&s.showDialects, "show-dialects", false, "list the registered dialects")
	flags.BoolVar(&s.disableThreading, "mlir-disable-threading", false, "work on one op at a time")
	flags.BoolVar(&s.timing, "mlir-timing", false, "report the time that each step takes")
	flags.BoolFunc("split-input-file", "process each part between '// -----' lines by itself", func(marker string) error {
		s.splitMarker = marker
		if marker == "true" {
			s.splitMarker = "// -----"
		}
		return nil
	})
	s.declareRunFlags(flags)
	s.declareDebugFlags(flags)
	var spelt *pass.Pipeline
	flags.Func("pass-pipeline", "run this `pipeline`, such as builtin.module(func.func(cse))", func(src string) (err error) {
		spelt, err = pass.ParsePipeline(src, s.Passes)
		return err
	})
	s.declareOutputFlags(flags)
	var listed []pass.Pass
	flags, err := withPasses(flags, s.Passes, &listed)
	if err != nil {
		fmt.Fprintf(s.stderr, "%s: error: %v\n", s.Name, err)
		return cli.StatusUsage, false
	}
	files, status, ok := cli.Parse(flags, args, "[flags] [FILE]", stdout, s.stderr)
	if !ok {
		return status, false
	}
	s.input, s.pipeline = append(files, "-")[0], spelt
	switch {
	case len(files) > 1:
		err = errors.New("give one input file at most")
	case spelt != nil && len(listed) > 0:
		err = errors.New("give either --pass-pipeline or the flags of passes, not both")
	case spelt == nil:
		s.pipeline = pass.NewPipeline(ir.ModuleName, listed...)
	}
	if err == nil {
		err = s.checkCombination(len(files))
	}
	if err != nil {
		fmt.Fprintf(s.stderr, "%s: error: %v\n", s.Name, err)
	}
	return cli.StatusUsage, err == nil
}

func appendNames(list *[]string) func(string) error {
	return func(names string) error {
		*list = append(*list, strings.FieldsFunc(names, func(r rune) bool { return r == ',' || r == ' ' })...)
		return nil
	}
}

func (s *session) declareRunFlags(flags *flag.FlagSet) {
	flags.StringVar(&s.function, "run", "", "after the passes, run this `function` and print its results")
	flags.Func("arg", "an `attribute` as the next argument of that function", func(written string) error {
		s.arguments = append(s.arguments, written)
		return nil
	})
	flags.Int64Var(&s.limits.MaxSteps, "max-steps", 0, "stop a run after this `number` of steps")
	flags.IntVar(&s.limits.MaxDepth, "max-depth", 0, "stop a run with this `number` of calls in progress")
	flags.Int64Var(&s.limits.MaxMemory, "max-memory", 0, "stop a run that needs more than these `bytes`")
	flags.BoolVar(&s.checkPasses, "check-passes", false, "run the functions before and after each pass, and fail on a difference")
	flags.Func("random-program", "take the random module of this `seed` as the input", func(written string) error {
		seed, err := strconv.ParseInt(written, 10, 64)
		s.seed = new(uint64(seed))
		return errors.Unwrap(err)
	})
	flags.Func("random-dialects", "the `dialects` of that module, with commas between (default: your own)", appendNames(&s.randomDialects))
}

func (s *session) declareDebugFlags(flags *flag.FlagSet) {
	flags.Func("mlir-print-ir-before", "print the IR to standard error before these `passes`", appendNames(&s.dumps.before))
	flags.Func("mlir-print-ir-after", "print the IR to standard error after these `passes`", appendNames(&s.dumps.after))
	flags.BoolVar(&s.dumps.beforeAll, "mlir-print-ir-before-all", false, "print the IR to standard error before each pass")
	flags.BoolVar(&s.dumps.afterAll, "mlir-print-ir-after-all", false, "print the IR to standard error after each pass")
	flags.BoolVar(&s.dumps.changed, "mlir-print-ir-after-change", false, "print it after a pass only if that has changed it")
	flags.BoolVar(&s.dumps.onFailure, "mlir-print-ir-after-failure", false, "print it after a pass only if that has failed")
	flags.BoolVar(&s.tracePatterns, "trace-patterns", false, "report each pattern that is applied, and where")
}

// checkCombination refuses flags that would have no effect.
func (s *session) checkCombination(files int) error {
	var passes []string
	for name := range s.pipeline.Each() {
		passes = append(passes, name)
	}
	for _, name := range slices.Concat(s.dumps.before, s.dumps.after) {
		if !slices.Contains(passes, name) {
			return fmt.Errorf("the IR cannot be printed around '%s', which is not among the passes to run", name)
		}
	}
	switch {
	case len(s.arguments) > 0 && s.function == "":
		return errors.New("--arg needs --run")
	case min(s.limits.MaxSteps, int64(s.limits.MaxDepth), s.limits.MaxMemory) < 0:
		return errors.New("the limits on a run must be positive")
	case s.checkPasses && len(passes) == 0:
		return errors.New("--check-passes needs a pass to check")
	case s.seed == nil && s.randomDialects != nil:
		return errors.New("--random-dialects needs --random-program")
	case s.seed != nil && files > 0:
		return errors.New("give either --random-program or an input file, not both")
	}
	return s.checkOutputs()
}

// withPasses returns the tool's own flags, and one for each pass that adds it
// to listed. A user's pass hides a flag or a shipped pass of its name.
func withPasses(own *flag.FlagSet, passes []pass.Pass, listed *[]pass.Pass) (*flag.FlagSet, error) {
	flags := flag.NewFlagSet(own.Name(), flag.ContinueOnError)
	add := func(p pass.Pass) {
		flags.BoolFunc(p.Name, p.Summary, func(options string) error {
			if options == "true" { // the flag had no value
				options = ""
			}
			configured, err := p.WithOptions(options)
			*listed = append(*listed, configured)
			return err
		})
	}
	for _, p := range passes {
		switch {
		case strings.HasPrefix(p.Name, "-") || strings.Contains(p.Name, "="):
			return nil, fmt.Errorf("the pass '%s' cannot be a flag; name it without '=' and without a leading '-'", p.Name)
		case p.Shipped:
		case flags.Lookup(p.Name) != nil:
			return nil, fmt.Errorf("the tool has two passes called '%s'; rename one", p.Name)
		default:
			add(p)
		}
	}
	own.VisitAll(func(f *flag.Flag) {
		if flags.Lookup(f.Name) == nil {
			flags.Var(f.Value, f.Name, f.Usage)
		}
	})
	for _, p := range passes {
		if flags.Lookup(p.Name) == nil {
			add(p)
		}
	}
	return flags, nil
}
