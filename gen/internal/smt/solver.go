package smt

// This file talks to a solver, which is another program.

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// ErrTimeout is the error of a query that the solver did not settle.
var ErrTimeout = errors.New("the solver ran out of time")

// Programs lists the solvers that can be run, the preferred one first.
var Programs = []string{"z3", "cvc5"}

// Installed returns those of some solvers that are on the PATH.
func Installed(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, err := exec.LookPath(name)
		return err != nil
	})
}

// Solver runs one program, and keeps it for the next query. It is for one goroutine.
type Solver struct {
	Name string

	cmd    *exec.Cmd
	input  io.Writer
	output *bufio.Reader
}

func (s *Solver) start() error {
	args := []string{"-in"}
	if s.Name == "cvc5" {
		args = []string{"--lang=smt2", "--fp-exp", "--quiet"}
	}
	cmd := exec.Command(s.Name, args...)
	input, inErr := cmd.StdinPipe()
	output, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	s.cmd, s.input, s.output = cmd, input, bufio.NewReader(output)
	return nil
}

// Close ends the program. A later query starts another.
func (s *Solver) Close() {
	if s.cmd != nil {
		s.cmd.Process.Kill()
		s.cmd.Wait()
		s.cmd = nil
	}
}

// ask sends some commands, and returns what the solver says to them.
func (s *Solver) ask(commands string) (string, error) {
	const end = "end of answer"
	// A solver may complain before it has read everything, so the two must not wait for each other.
	go fmt.Fprintf(s.input, "%s(echo %q)\n", commands, end)
	var answer strings.Builder
	for {
		line, err := s.output.ReadString('\n')
		if err != nil || strings.Contains(line, end) {
			return strings.TrimSpace(answer.String()), err
		}
		answer.WriteString(line)
	}
}

func (s *Solver) preamble(script *Script) string {
	options, logic := "(reset)\n(set-option :produce-models true)\n", "QF_BV"
	switch {
	case script.hasFloats && s.Name == "cvc5":
		logic = "QF_BVFP"
	case script.hasFloats:
		logic = "QF_FPBV"
	case script.isNonlinear && s.Name == "cvc5":
		// As integers, products and quotients that defeat bit-blasting are often easy.
		options, logic = options+"(set-option :solve-bv-as-int sum)\n", "ALL"
	}
	return options + "(set-logic " + logic + ")\n"
}

var modelValue = regexp.MustCompile(`#b[01]+|#x[0-9a-fA-F]+`)

// Solve reports whether a script has a model, and if so returns the values of its Inputs.
func (s *Solver) Solve(script *Script, limit time.Duration) (model []*big.Int, exists bool, err error) {
	if s.cmd == nil {
		if err := s.start(); err != nil {
			return nil, false, err
		}
	}
	process := s.cmd.Process
	timer := time.AfterFunc(limit, func() { process.Kill() })
	answer, err := s.ask(s.preamble(script) + script.text.String() + "(check-sat)\n")
	values := ""
	if answer == "sat" && len(script.Inputs) > 0 {
		values, err = s.ask("(get-value (" + strings.Join(script.Inputs, " ") + "))\n")
	}
	for _, written := range modelValue.FindAllString(values, -1) {
		value, _ := new(big.Int).SetString("0"+written[1:], 0)
		model = append(model, value)
	}
	switch expired := !timer.Stop(); {
	case expired || answer == "unknown":
		s.Close()
		return nil, false, ErrTimeout
	case answer == "unsat" && err == nil:
		return nil, false, nil
	case answer != "sat" || len(model) != len(script.Inputs):
		s.Close()
		first, _, _ := strings.Cut(answer+values, "\n")
		return nil, false, fmt.Errorf("%s failed: %q", s.Name, first)
	}
	return model, true, nil
}
