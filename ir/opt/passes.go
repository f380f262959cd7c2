package opt

// This file runs the passes: checked, traced, or with the IR printed around them.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/passcheck"
	"github.com/opgen/opgen/ir/text"
)

// dumps says when the IR goes to standard error.
type dumps struct {
	before, after                           []string
	beforeAll, afterAll, changed, onFailure bool
}

func (d *dumps) areWanted() bool {
	return len(d.before)+len(d.after) > 0 || d.beforeAll || d.afterAll || d.changed || d.onFailure
}

// Around makes a session a pass.Instrument.
func (s *session) Around(name string, op *ir.Operation, run func() error) error {
	d := &s.dumps
	if d.beforeAll || slices.Contains(d.before, name) {
		s.dump("Before "+name, op)
	}
	var old string
	if d.changed {
		old = text.Format(op)
	}
	err := run()
	// Alone, the two filters stand for every pass.
	chosen := d.afterAll || slices.Contains(d.after, name) || len(d.after) == 0 && (d.changed || d.onFailure)
	switch {
	case !chosen:
	case err != nil && (d.onFailure || !d.changed):
		s.dump("After "+name+" Failed", op)
	case err == nil && d.changed && text.Format(op) != old, !d.changed && !d.onFailure:
		s.dump("After "+name, op)
	}
	return err
}

func (s *session) dump(when string, op *ir.Operation) {
	fmt.Fprintf(s.stderr, "// -----// IR Dump %s //----- //\n", when)
	text.Print(s.stderr, op, s.print) // there is nowhere to report that standard error fails
	fmt.Fprintln(s.stderr)
}

// observer reports warnings, and with --trace-patterns each rewrite.
func (s *session) observer() ir.Observer {
	o := ir.Observer{Warning: s.warn}
	if s.tracePatterns {
		o.Rewrite = func(pattern, op string, loc ir.Location) {
			s.report("note", ir.Errorf(loc, "the pattern '%s' rewrote '%s'", pattern, op))
		}
	}
	return o
}

func (s *session) warn(e *ir.Error) { s.report("warning", e) }

func (s *session) report(severity string, e *ir.Error) {
	s.reporting.Lock()
	defer s.reporting.Unlock()
	if !s.muted {
		fmt.Fprintln(s.stderr, strings.Replace(strings.TrimSpace(e.Error()), "error: ", severity+": ", 1))
	}
}

func (s *session) runPasses(module *ir.Operation) error {
	options := pass.Options{SkipVerify: !s.verifyEach}
	if s.dumps.areWanted() {
		options.Instrument = s
	}
	if !s.checkPasses {
		return s.pipeline.Run(module, options)
	}
	for name, single := range s.pipeline.Each() {
		if err := single.Approximate(module); err != nil {
			return err
		}
		report, err := passcheck.Check(module, name, func(op *ir.Operation) error {
			// The other ops are the copies on which a difference is made small.
			s.muted = op != module
			defer func() { s.muted = false }()
			if s.muted {
				return single.Run(op, pass.Options{})
			}
			return single.Run(op, options)
		}, passcheck.Options{Libraries: s.Libraries, MaxSteps: s.limits.MaxSteps})
		for _, skipped := range report.Skipped {
			s.warn(skipped)
		}
		if err != nil {
			return err
		}
		if report.Compared == 0 {
			return ir.Errorf(module.Loc(), "the pass '%s' was not checked, since no function could be run both before and after it", name)
		}
	}
	return nil
}
