package hlorun_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/ir/opt"
)

// Each program starts with its name, and then with its results or a part of its error.
// It is run as it is, which takes kernels, and after folding, which takes the general way.
func TestOpsThatMoveAndCombineElements(t *testing.T) {
	file, err := os.ReadFile("testdata/arrays.mlir")
	require.NoError(t, err)
	tool := opt.Tool{Dialects: append(all.Dialects(), hlo.Dialects()...), Passes: all.Passes(), Libraries: append(all.Libraries(), hlo.Libraries()...)}
	expectation := regexp.MustCompile(`// (gives|fails): (.*)`)
	for program := range strings.SplitSeq(string(file), "// -----") {
		name, _, _ := strings.Cut(strings.TrimLeft(program, "/ \r\n"), "\n")
		wanted := map[string]string{}
		for _, line := range expectation.FindAllStringSubmatch(program, -1) {
			wanted[line[1]] += strings.TrimSpace(line[2]) + "\n"
		}
		require.Len(t, wanted, 1, name)
		for _, flags := range [][]string{{"--run=main"}, {"--canonicalize", "--run=main"}} {
			var results, errors strings.Builder
			tool.Run(flags, strings.NewReader(program), &results, &errors)
			assert.Equal(t, wanted["gives"], results.String(), "%s %v: %s", name, flags, &errors)
			assert.Contains(t, errors.String(), strings.TrimSpace(wanted["fails"]), "%s %v", name, flags)
		}
	}
}
