// Package pass runs transformations over IR: in order, nested by op, and in
// parallel on ops that are isolated from above.
package pass

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/opgen/opgen/internal/blame"
	"github.com/opgen/opgen/internal/support/parallel"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// Func transforms what is inside an op. It may run on several ops at once, so
// it must change nothing outside the one it is given, nor erase that.
type Func func(op *ir.Operation) error

// Pass is a named transformation.
type Pass struct {
	// Name is the pass's flag, and its name in a pipeline.
	Name, Summary string
	// Run is the pass, if it has no options.
	Run Func
	// Configure is for a pass with options. It declares them, and returns the
	// function to run once they have been set.
	Configure func(options *flag.FlagSet) Func
	// Shipped marks a pass that comes with opgen. Any other of its name hides it.
	Shipped bool
	// Approximate is for a pass that computes some ops less exactly than their specs do. It makes
	// just those changes, and a check of the pass applies it first, so as to find any others.
	Approximate Func
}

// WithOptions returns the pass with options set from text such as "a=1 b=2".
func (p Pass) WithOptions(options string) (Pass, error) {
	flags := flag.NewFlagSet(p.Name, flag.ContinueOnError)
	if p.Configure != nil {
		p.Run, p.Configure = p.Configure(flags), nil
	}
	for option := range strings.FieldsSeq(options) {
		name, value, given := strings.Cut(option, "=")
		if !given {
			value = "true"
		}
		if flags.Lookup(name) == nil {
			return p, fmt.Errorf("the pass '%s' has no option '%s'", p.Name, name)
		}
		if err := flags.Set(name, value); err != nil {
			return p, fmt.Errorf("'%s' is not a valid %s for the pass '%s': %w", value, name, p.Name, err)
		}
	}
	return p, nil
}

// AnyOp is the anchor of a pipeline that runs on every op that is isolated from above.
const AnyOp = "any"

// Pipeline is a list of passes, and of pipelines for the ops inside.
type Pipeline struct {
	anchor string
	steps  []*step
}

type step struct {
	pass   Pass
	nested *Pipeline
	spent  atomic.Int64
}

// NewPipeline returns a pipeline for ops of the given name, or for AnyOp.
func NewPipeline(anchor string, passes ...Pass) *Pipeline {
	return (&Pipeline{anchor: anchor}).Add(passes...)
}

// Add appends passes, with default options unless they come from WithOptions, and returns p.
func (p *Pipeline) Add(passes ...Pass) *Pipeline {
	for _, pass := range passes {
		pass, _ = pass.WithOptions("") // no options cannot be wrong
		p.steps = append(p.steps, &step{pass: pass})
	}
	return p
}

// Nest appends a pipeline that runs on the ops of that name directly inside, and returns it.
func (p *Pipeline) Nest(anchor string, passes ...Pass) *Pipeline {
	nested := NewPipeline(anchor, passes...)
	p.steps = append(p.steps, &step{nested: nested})
	return nested
}

// Options adjusts a run of a pipeline.
type Options struct {
	// SkipVerify leaves out the verification after each pass.
	SkipVerify bool
	// Trace, if set, gets the IR after each pass, written with Print.
	Trace io.Writer
	Print text.PrintOptions
	// Instrument, if set, runs each pass. Nested pipelines are then not run in parallel.
	Instrument Instrument
}

// Instrument does something before or after passes.
type Instrument interface {
	// Around is given a pass and its op. It calls run, which also verifies, and returns the error.
	Around(pass string, op *ir.Operation, run func() error) error
}

// Run applies the pipeline to a valid op. Its errors are in the order of the
// ops, however those were scheduled. A panic in a pass is one of them.
func (p *Pipeline) Run(op ir.Op, options Options) error {
	root := op.Operation()
	if p.anchor != AnyOp && p.anchor != root.Name() {
		return root.Errorf("cannot be given to a pipeline for '%s'", p.anchor)
	}
	return p.run(root, options, root.Context().Threading() && options.Trace == nil && options.Instrument == nil)
}

func (p *Pipeline) run(op *ir.Operation, options Options, threads bool) error {
	for _, s := range p.steps {
		var err error
		if options.Instrument != nil && s.nested == nil {
			err = options.Instrument.Around(s.pass.Name, op, func() error { return s.run(op, options, threads) })
		} else {
			err = s.run(op, options, threads)
		}
		if options.Trace != nil && s.nested == nil {
			fmt.Fprintf(options.Trace, "// -----// IR Dump After %s //----- //\n", s.pass.Name)
			err = errors.Join(err, text.Print(options.Trace, op, options.Print))
			fmt.Fprintln(options.Trace)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *step) run(op *ir.Operation, options Options, threads bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = blame.Wrap(cause, "the pass '"+s.pass.Name+"'", op.Name(), op.Loc()).Positioned()
		}
	}()
	start := time.Now()
	if s.nested != nil {
		err = s.nested.runInside(op, options, threads)
	} else {
		err = s.pass.Run(op)
	}
	s.spent.Add(int64(time.Since(start)))
	if err != nil || options.SkipVerify {
		return err
	}
	return verifyAfter(s, op)
}

// Each yields, in order, the name of each pass with a pipeline that runs only that one, on the same ops.
func (p *Pipeline) Each() iter.Seq2[string, *Pipeline] {
	return func(yield func(string, *Pipeline) bool) {
		for _, s := range p.steps {
			if s.nested == nil {
				if !yield(s.pass.Name, &Pipeline{p.anchor, []*step{s}}) {
					return
				}
				continue
			}
			for name, nested := range s.nested.Each() {
				if !yield(name, &Pipeline{p.anchor, []*step{{nested: nested}}}) {
					return
				}
			}
		}
	}
}

// Approximate applies to op the function of that name of each pass that has one.
func (p *Pipeline) Approximate(op *ir.Operation) error {
	var errs []error
	for _, s := range p.steps {
		if s.nested != nil {
			errs = append(errs, s.nested.Approximate(op))
		} else if s.pass.Approximate != nil {
			errs = append(errs, s.pass.Approximate(op))
		}
	}
	return errors.Join(errs...)
}

func verifyAfter(s *step, op *ir.Operation) error {
	if s.nested != nil {
		return ir.VerifySymbols(op) // the ops inside have verified all else themselves
	}
	err := ir.Verify(op)
	for _, e := range ir.Errors(err) {
		e.Notef(op.Loc(), "the pass '%s' left this invalid", s.pass.Name)
	}
	return err
}

func (p *Pipeline) runInside(parent *ir.Operation, options Options, threads bool) error {
	ops := slices.DeleteFunc(slices.Collect(parent.Children()), func(op *ir.Operation) bool {
		return op.Name() != p.anchor && (p.anchor != AnyOp || !op.Has(ir.IsolatedFromAbove))
	})
	errs := make([]error, len(ops))
	parallel.For(len(ops), threads, func(i int) {
		if ops[i].Has(ir.IsolatedFromAbove) {
			errs[i] = p.run(ops[i], options, threads && len(ops) == 1)
		} else {
			errs[i] = ops[i].Errorf("is not isolated from above, so passes cannot run on it")
		}
	})
	return errors.Join(errs...)
}

// WriteTimings writes the time that each step has taken over all runs. That of
// a nested pass is summed over the ops that it ran on.
func (p *Pipeline) WriteTimings(out io.Writer) { p.writeTimings(out, "") }

func (p *Pipeline) writeTimings(out io.Writer, indent string) {
	for _, s := range p.steps {
		seconds := time.Duration(s.spent.Load()).Seconds()
		if s.nested == nil {
			fmt.Fprintf(out, "%10.4f  %s%s\n", seconds, indent, s.pass.Name)
		} else {
			fmt.Fprintf(out, "%10.4f  %s'%s' pipeline\n", seconds, indent, s.nested.anchor)
			s.nested.writeTimings(out, indent+"  ")
		}
	}
}
