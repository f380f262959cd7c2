// Package peer lets tests ask MLIR 22 and LLVM 22. Where one is missing a test
// is skipped, unless OPGEN_REQUIRE_PEER is set, as it is in CI.
package peer

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("OPGEN_REQUIRE_PEER") != "" {
		t.Fatalf("%s is required", what)
	}
	t.Skipf("%s is not installed", what)
}

// Need ends the test unless the programs, such as "mlir-opt-22", are installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			missing(t, program)
		}
	}
}

// File returns its argument, the path of an installed file, or ends the test.
func File(t testing.TB, path string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		missing(t, path)
	}
	return path
}

// Shared returns a path within the folder of public test files, which
// OPGEN_SHARED names, or ends the test.
func Shared(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("OPGEN_SHARED")
	if folder == "" {
		missing(t, "the corpus (OPGEN_SHARED)")
	}
	return File(t, filepath.Join(folder, name))
}

// Try runs a program on an input, under a time limit, and returns its standard
// output. The error holds its standard error, and wraps an *exec.ExitError.
func Try(t testing.TB, input, program string, args ...string) (string, error) {
	t.Helper()
	Need(t, program)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s: %w\n%s", program, err, stderr.String())
	}
	return stdout.String(), nil
}

// Run is Try for a program that must succeed.
func Run(t testing.TB, input, program string, args ...string) string {
	t.Helper()
	out, err := Try(t, input, program, args...)
	if err != nil {
		t.Fatalf("%v\ninput:\n%.4000s", err, input)
	}
	return out
}
