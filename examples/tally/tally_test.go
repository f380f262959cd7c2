package tally_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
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

func TestErrors(t *testing.T) {
	for _, c := range []struct{ src, position, message string }{
		{"1 + 2", "1:1", `expected def, let or print, found "1"`},
		{"print (1 +\n  )", "2:3", `expected an expression, found ")"`},
		{"print (1", "1:9", `expected ")", found the end of the file`},
		{"let sum = 1", "1:5", "expected a name"},
		{"print 1 /* open", "1:16", "comment not terminated"},
		{"print 9223372036854775808", "1:7", "fits in 64 bits"},
		{"print " + strings.Repeat("(", 2000), "1:1007", "nested too deeply"},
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
	"samples/primes.tally":  "168 997\n4037913\n",
	"testdata/edges.tally": "-3 -1 0 7 -9223372036854775808 0\n-3 -1 0 7 -9223372036854775808 0\n" +
		"-6 -3 -1 0\n1 9223372036854775807\n1 5 2 3 3 4 2\n",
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

// toNative is the commands that run lowered IR, each reading the output of the last.
var toNative = [][]string{
	{"mlir-opt-22", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"},
	{"mlir-translate-22", "--mlir-to-llvmir"},
	{"lli-22"},
}

func TestRunAsMachineCode(t *testing.T) {
	for _, command := range toNative {
		if _, err := exec.LookPath(command[0]); err != nil {
			if os.Getenv("OPGEN_REQUIRE_PEER") != "" {
				t.Fatal(err)
			}
			t.Skip(err)
		}
	}
	for file, want := range outputs {
		t.Run(file, func(t *testing.T) {
			src, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			data := []byte(compile(t, string(src), tally.Lowered))
			for _, command := range toNative {
				cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
				cmd.Stdin, cmd.Stderr = bytes.NewReader(data), t.Output()
				if data, err = cmd.Output(); err != nil {
					t.Fatalf("%s: %v", command[0], err)
				}
			}
			if string(data) != want {
				t.Errorf("printed %q, want %q", data, want)
			}
		})
	}
}
