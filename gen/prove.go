package gen

// This file proves a module's rules with an SMT solver.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/gen/internal/smt"
)

// DefaultTimeout is the time that a solver gets for a rule at one type, unless ProveConfig says otherwise.
const DefaultTimeout = 10 * time.Second

// ProveConfig says what to prove, and how. With Strict, an undecided rule is an error.
type ProveConfig struct {
	Config
	// Solver is "z3" or "cvc5". The default is each that is on the PATH, in that order.
	Solver string
	// Timeout is the time that a solver gets for a rule at one type.
	Timeout time.Duration
	// Progress, if set, is called each time that a rule is done.
	Progress func(done, total int)
}

// Prove writes to out a line for each rule, which ends proved, refuted or
// undecided, and then the totals. Its error has a counterexample for each refuted rule.
func Prove(config ProveConfig, out io.Writer) error {
	solvers, err := findSolvers(config.Solver)
	if err != nil {
		return err
	}
	w, err := openWorkspace(config.Config)
	if err != nil {
		return err
	}
	w.skipChecks = true
	if err := w.resolve(); err != nil {
		return err
	}
	if err := w.mistakes(); err != nil {
		return err
	}
	var rules []model.Rule
	for _, d := range w.dialects {
		for _, set := range d.RuleSets {
			rules = append(rules, slices.DeleteFunc(slices.Clone(set.Rules), func(r model.Rule) bool { return r.Implied })...)
		}
	}
	if len(rules) == 0 {
		return errors.New("the specs have no rules, so there is nothing to prove")
	}
	var faults diag.List
	counts := map[rulecheck.Outcome]int{}
	for i, proof := range proveAll(rules, solvers, config) {
		counts[proof.Outcome]++
		detail := proof.Detail
		switch {
		case proof.Outcome == rulecheck.Refuted:
			faults.Addf(rules[i].Pos, "%s", detail)
			_, detail, _ = strings.Cut(detail, "Counterexample: ")
		case proof.Outcome == rulecheck.Undecided && config.Strict:
			faults.Addf(rules[i].Pos, "the rule is undecided: %s", detail)
		}
		fmt.Fprintf(out, "%v: %s: %s: %s\n", rules[i].Pos, proof.Outcome, rules[i].Text, detail)
	}
	_, err = fmt.Fprintf(out, "%d rules: %d proved, %d refuted, %d undecided\n", len(rules), counts[rulecheck.Proved], counts[rulecheck.Refuted], counts[rulecheck.Undecided])
	return cmp.Or(faults.Err(), err)
}

func findSolvers(wanted string) ([]string, error) {
	names := smt.Programs
	if wanted != "" {
		names = []string{wanted}
	}
	installed := smt.Installed(names)
	switch {
	case !slices.Contains(smt.Programs, names[0]):
		return nil, fmt.Errorf("unknown solver '%s'; use %s", wanted, strings.Join(smt.Programs, " or "))
	case len(installed) == 0:
		return nil, fmt.Errorf("proofs need %s on the PATH; install one, as with 'apt install %s' or 'brew install z3'", strings.Join(names, " or "), names[0])
	}
	return installed, nil
}

func proveAll(rules []model.Rule, programs []string, config ProveConfig) []rulecheck.Proof {
	proofs, pending := make([]rulecheck.Proof, len(rules)), make(chan int, len(rules))
	for i := range rules {
		pending <- i
	}
	close(pending)
	finished := make(chan struct{})
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var solvers []*smt.Solver
			for _, name := range programs {
				solvers = append(solvers, &smt.Solver{Name: name})
				defer solvers[len(solvers)-1].Close()
			}
			for i := range pending {
				proofs[i] = prove(rules[i], solvers, cmp.Or(config.Timeout, DefaultTimeout))
				finished <- struct{}{}
			}
		})
	}
	for i := range rules {
		<-finished
		if config.Progress != nil {
			config.Progress(i+1, len(rules))
		}
	}
	workers.Wait()
	return proofs
}

func prove(rule model.Rule, solvers []*smt.Solver, limit time.Duration) rulecheck.Proof {
	checkable, err := rule.Checkable()
	if err != nil {
		return rulecheck.Proof{Outcome: rulecheck.Undecided, Detail: err.Error()}
	}
	return checkable.Prove(solvers, limit)
}
