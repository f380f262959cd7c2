package tally_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/opgen/opgen/ir/text"

	"example.com/tally"
)

func compile(t *testing.T, src string, stage tally.Stage) string {
	t.Helper()
	module, err := tally.Compile("test.tally", src, stage)
	if err != nil {
		t.Fatal(err)
	}
	return text.Format(module)
}

func TestOptimization(t *testing.T) {
	for _, c := range []struct {
		name, src, op string
		before, after int
	}{
		{"folding", "print 2 * 3 * 7", "tally.mul", 2, 0},
		{"identity", "def f(x) = x * 1", "tally.mul", 1, 0},
		{"reassociation", "def f(x) = x + 1 + 2 + 3", "tally.add", 3, 1},
		{"common subexpression", "def f(x, y) = x / y + x / y", "tally.div", 2, 1},
		{"empty range", "print sum(i in 5..2 + 3: i)", "tally.reduce", 1, 0},
		{"unused reduction", "let n = sum(i in 0..9: i)", "tally.reduce", 1, 0},
		{"needed reduction", "print sum(i in 0..9: i)", "tally.reduce", 1, 1},
		{"inlining", "def twice(x) = x + x\nprint twice(twice(3))", "tally.call", 2, 0},
		{"recursion", "def f(n) { var r = 1 if n > 0 { r = n * f(n - 1) } return r }", "tally.call", 1, 1},
		{"variable in a loop", "var n = 0 while n < 9 { n = n + 1 } print n", "tally.get", 3, 0},
		{"variable in a reduction", "var n = 3 print sum(i in 0..9: i * n)", "tally.get", 1, 0},
		{"constant branch", "var n = 1 if n < 2 { print 1 } else { print 2 }", "tally.print", 2, 1},
		{"constant through a loop", "var k = 2 var n = 0 while n < 9 { if k != 2 { k = k * n } n = n + 1 } print k", "tally.mul", 1, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			for stage, want := range map[tally.Stage]int{tally.Parsed: c.before, tally.Optimized: c.after} {
				if out := compile(t, c.src, stage); strings.Count(out, c.op) != want {
					t.Errorf("want %d of %s when %s:\n%s", want, c.op, stage, out)
				}
			}
		})
	}
}

func TestInvariantCodeLeavesLoops(t *testing.T) {
	for loop, src := range map[string]string{
		"tally.while":  "def f(a, b) { var n = 0 while n < 9 { n = n + a * b } return n }",
		"tally.reduce": "def f(a, b) = sum(i in 0..9: i + a * b)",
	} {
		before, _, _ := strings.Cut(compile(t, src, tally.Optimized), loop)
		if !strings.Contains(before, "tally.mul") {
			t.Errorf("the product is not among what precedes %s:\n%s", loop, before)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ src, position, message string }{
		{"1 + 2", "1:1", `expected a statement, found "1"`},
		{"print (1 +\n  )", "2:3", `expected an expression, found ")"`},
		{"print (1", "1:9", `expected ")", found the end of the file`},
		{"let sum = 1", "1:5", "expected a name"},
		{"print 1 /* open", "1:16", "comment not terminated"},
		{"print 9223372036854775808", "1:7", "fits in 64 bits"},
		{"print " + strings.Repeat("(", 2000), "1:1006", "nested too deeply"},
		{strings.Repeat("if 1 < 2 {", 2000), "1:9994", "nested too deeply"},
		{"while 1 < 2 { print 1", "1:22", "expected a statement, found the end"},
		{"def f(x) { print x }", "1:20", `expected a statement, found "}"`},
		{"if 1 < 2 { var n = 1 } print n", "1:30", `unknown name "n"`},
		{"print sum(i in 0..3: i) + i", "1:27", `unknown name "i"`},
		{"let n = 1\ndef f(x) = n", "2:12", `unknown name "n"`},
		{"def f(x) = f(x)", "1:12", `unknown function "f"`},
		{"def f(x) = x\ndef f(y) = y", "2:5", "already defined"},

		// These come from the verifier.
		{"let r = 1..5\nprint r + 1", "2:9", "a number"},
		{"print 1 < 2", "1:1", "a number"},
		{"print sum(i in 10: i)", "1:7", "a range"},
		{"print sum(i in 0..9 where i: i)", "1:28", "a condition"},
		{"def f(r: range) = 1\nprint f(2)", "2:7", "!tally.range"},
		{"let n = 1\nn = 2", "2:1", "a variable"},
		{"var r = 1..5", "1:1", "a number"},
		{"def f(n) {\n  return n < 1 }", "2:10", "i1"},
		{"while 1 { }", "1:1", "a condition"},
	} {
		_, err := tally.Compile("test.tally", c.src, tally.Lowered)
		prefix := "test.tally:" + c.position + ": error: "
		if err == nil || !strings.HasPrefix(err.Error(), prefix) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%.40q: got %v, want %s...%s", c.src, err, prefix, c.message)
		}
	}
}

// outputs has what each program prints.
var outputs = map[string]string{
	"samples/squares.tally": "165\n",
	"samples/collatz.tally": "111 118\n610\n",
	"samples/primes.tally":  "168 997\n4037913\n",
	"testdata/edges.tally": "-3 -1 0 7 -9223372036854775808 0\n-3 -1 0 7 -9223372036854775808 0\n" +
		"-6 -3 -1 0\n1 9223372036854775807\n1 5 2 3 3 4 2\n" + "0\n1\n2\n8 5 45\n",
}

func TestRun(t *testing.T) {
	for file, want := range outputs {
		src, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, stage := range []tally.Stage{tally.Parsed, tally.Optimized, tally.Lowered} {
			module, err := tally.Compile(file, string(src), stage)
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			err = tally.Run(t.Context(), module, &out)
			if err != nil || out.String() != want {
				t.Errorf("%s when %s: printed %q with the error %v, want %q", file, stage, out.String(), err, want)
			}
		}
	}
}

func TestRunCanBeStopped(t *testing.T) {
	module, err := tally.Compile("test.tally", "print sum(i in 0..9223372036854775807: i)", tally.Parsed)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	err = tally.Run(ctx, module, io.Discard)
	if !errors.Is(err, context.DeadlineExceeded) || !strings.HasPrefix(err.Error(), "test.tally:1:") {
		t.Errorf("got %v, want a deadline at line 1", err)
	}
}

func TestExecutable(t *testing.T) {
	clang, err := exec.LookPath("clang-22")
	if err != nil && os.Getenv("OPGEN_REQUIRE_PEER") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	for file, want := range outputs {
		t.Run(file, func(t *testing.T) {
			src, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			module, err := tally.Compile(file, string(src), tally.Lowered)
			if err != nil {
				t.Fatal(err)
			}
			executable := filepath.Join(t.TempDir(), "program")
			if err := tally.Link(t.Context(), module, clang, executable); err != nil {
				t.Fatal(err)
			}
			got, err := exec.CommandContext(t.Context(), executable).Output()
			if err != nil || string(got) != want {
				t.Errorf("printed %q with the error %v, want %q", got, err, want)
			}
		})
	}
}
