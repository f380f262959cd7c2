// Package opt is the whole of a tool like mlir-opt, given its dialects and passes.
package opt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/opgen/opgen/internal/blame"
	"github.com/opgen/opgen/internal/support/atomicfile"
	"github.com/opgen/opgen/internal/support/cli"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

// Tool describes a command that reads, verifies, transforms and prints IR.
type Tool struct {
	// Name is for messages. The default is the program's.
	Name     string
	Dialects []*ir.Dialect
	// Passes each get a flag of their name. That of a user's pass hides a shipped
	// pass or a flag of the tool.
	Passes []pass.Pass
	// Libraries have the meanings of the ops whose specs do not say them, for --run and --check-passes.
	Libraries []interp.Library
	// Outputs each get a flag of their name, which writes the module in that form.
	Outputs []Output
	// Encodings are the dialects' own, for bytecode.
	Encodings []*bytecode.Encoding
}

// Main runs the tool on the program's arguments, and exits. Since it has the
// process to itself, it also suits the garbage collector to the input.
func Main(t Tool) {
	tuneCollector(os.Args[1:])
	reportBrokenPipes()
	os.Exit(t.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// errReported is a failure that has been explained already.
var errReported = errors.New("reported")

// Run runs the tool and returns its exit status: 0, 1 for a fault in the
// input, or 2 for wrong usage.
func (t Tool) Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if t.Name == "" {
		t.Name = filepath.Base(os.Args[0])
	}
	s := &session{Tool: t, stderr: stderr}
	if status, ok := s.parseFlags(args, stdout); !ok {
		return status
	}
	err := s.run(stdin, stdout)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintf(stderr, "%s: error: %v\n", t.Name, err)
	}
	return cli.StatusFault
}

// session is one run of a tool.
type session struct {
	Tool
	settings
	stderr            io.Writer
	parsing, printing time.Duration
	// external is that of the input in hand.
	external *text.ExternalResources
	// reporting guards stderr while passes run. muted drops their warnings.
	reporting sync.Mutex
	muted     bool
}

func (s *session) run(stdin io.Reader, stdout io.Writer) error {
	if s.showDialects {
		var names []string
		for _, d := range ir.NewContext(s.Dialects...).Dialects() {
			names = append(names, d.Name)
		}
		_, err := fmt.Fprintln(stdout, "Available Dialects:", strings.Join(names, ","))
		return err
	}
	read := func() (source, error) { return readSource(s.input, stdin) }
	if s.seed != nil {
		read = s.randomSource
	}
	source, err := read()
	if err != nil {
		return err
	}
	if s.timing {
		defer s.reportTimings(time.Now())
	}
	if s.output == "-" {
		return s.processAll(source, stdout)
	}
	staged, err := atomicfile.Stage(s.output, func(out io.Writer) error { return s.processAll(source, out) })
	if err != nil {
		return err
	}
	return staged.Commit()
}

func (s *session) processAll(whole source, out io.Writer) (err error) {
	for i, part := range whole.split(s.splitMarker) {
		if i > 0 {
			if _, err := fmt.Fprintln(out, s.splitMarker); err != nil {
				return err
			}
		}
		faults, ioErr := s.process(part, out)
		if ioErr != nil {
			return ioErr
		}
		if s.verifyDiagnostics {
			faults = part.unexpected(faults)
		}
		for _, fault := range faults {
			fmt.Fprint(s.stderr, fault.ShowIn(whole.name, whole.lines()))
			err = errReported
		}
	}
	return err
}

// process returns the faults in one input, or an error in writing the output.
func (s *session) process(in source, out io.Writer) (faults []*ir.Error, _ error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *blame.Panic:
			faults = []*ir.Error{cause.Positioned()}
		default:
			panic(cause)
		}
	}()
	ctx := ir.NewContext(s.Dialects...)
	ctx.AllowUnregistered(s.allowUnregistered)
	ctx.SetThreading(!s.disableThreading && !s.tracePatterns)
	ctx.ShowValueNames(s.valueNames)
	ctx.Observe(s.observer())
	print := s.print
	s.external = &text.ExternalResources{}
	print.External = s.external

	start := time.Now()
	module, err := s.read(ctx, in)
	s.parsing += time.Since(start)
	if err == nil {
		err = s.runPasses(module)
	}
	if err == nil && s.function != "" {
		return ir.Errors(s.runFunction(module, out)), nil
	}
	if err != nil {
		return ir.Errors(err), nil
	}
	start = time.Now()
	err = s.write(out, module, print)
	s.printing += time.Since(start)
	if _, isFault := errors.AsType[*ir.Error](err); isFault {
		return ir.Errors(err), nil
	}
	return nil, err
}

func (s *session) read(ctx *ir.Context, in source) (*ir.Operation, error) {
	if bytecode.Is(in.text) {
		return bytecode.Read(ctx, in.name, in.text, bytecode.Options{Encodings: s.Encodings, External: s.external})
	}
	return text.ParseWith(ctx, in.name, in.text, text.ParseOptions{FirstLine: in.firstLine, External: s.external})
}

func (s *session) reportTimings(start time.Time) {
	fmt.Fprintf(s.stderr, "Execution time report\n%10s  Name\n%10.4f  Parser\n", "Seconds", s.parsing.Seconds())
	s.pipeline.WriteTimings(s.stderr)
	fmt.Fprintf(s.stderr, "%10.4f  Output\n%10.4f  Total\n", s.printing.Seconds(), time.Since(start).Seconds())
}
