package endtoend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
)

// TestImportedStableHLO imports stablehlo and chlo as a user would, into a tool that lacks the shipped ones.
func TestImportedStableHLO(t *testing.T) {
	peer.Need(t, "llvm-tblgen-22")
	m, reference := newUserModule(t), peer.Shared(t, "reference")
	include := strings.TrimSpace(peer.Run(t, "", "llvm-config-22", "--includedir"))
	for name, file := range map[string]string{"stablehlo": "StablehloOps.td", "chlo": "ChloOps.td"} {
		m.run("opgen", "import", "--dialect", name, "--tblgen", "llvm-tblgen-22", "-I", include, "-I", reference,
			"-o", "defs/"+name+".yaml", filepath.Join(reference, "stablehlo", "dialect", file))
	}
	m.run("opgen", "generate")
	tool := m.buildTool("stablehlo", "chlo")

	files, err := filepath.Glob(filepath.Join(peer.Shared(t, "corpus/stablehlo"), "*.txtar"))
	require.NoError(t, err)
	var read, total int
	for _, file := range files {
		for _, part := range txtar.Parse([]byte(readFile(t, file))).Files {
			if !strings.HasSuffix(part.Name, ".in") {
				continue
			}
			total++
			out, err := peer.Try(t, string(part.Data), tool, "--allow-unregistered-dialect")
			if err != nil {
				assert.NotContains(t, err.Error(), "' op ", "the verifier refuses a valid program")
				continue
			}
			read++
			peer.Run(t, out, tool, "--allow-unregistered-dialect")
		}
	}
	t.Logf("%d of %d inputs are read", read, total)
	require.NotZero(t, total)
	assert.GreaterOrEqual(t, 483*read, 420*total)

	for op, want := range map[string]string{
		"stablehlo.tanh %b : tensor<2xi1>":                                          "'stablehlo.tanh' op needs",
		"stablehlo.multiply %f, %b : (tensor<2xf32>, tensor<2xi1>) -> tensor<2xi1>": "needs one element type",
		"stablehlo.negate %f : (tensor<2xf32>) -> tensor<3xf32>":                    "shape",
	} {
		_, err := peer.Try(t, "func.func @f(%b: tensor<2xi1>, %f: tensor<2xf32>) { %r = "+op+" return }", tool)
		assert.ErrorContains(t, err, want)
	}

	// The overlay of the manual must fit this import.
	_, overlay, _ := strings.Cut(readFile(t, checkout, "docs/importing.md"), "```yaml\n")
	overlay, _, _ = strings.Cut(overlay, "```")
	m.write("defs/edits.yaml", overlay)
	m.run("opgen", "generate")
	assert.Contains(t, readFile(t, m.dir, "dialects/stablehlo/ops.gen.go"), "needs a permutation")
}
