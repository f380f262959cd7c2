// Package tooltest runs an opt tool within a test.
package tooltest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/toolkit"
)

// Run returns what the standard tool prints for an input. The tool must succeed.
func Run(t *testing.T, input string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	status := toolkit.Tool().Run(args, strings.NewReader(input), &stdout, &stderr)
	require.Zerof(t, status, "%.2000s", stderr.String())
	return stdout.String()
}
