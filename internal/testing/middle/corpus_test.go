package middle

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/dataflow/liveness"
	"github.com/opgen/opgen/ir/inline"
	"github.com/opgen/opgen/ir/licm"
	"github.com/opgen/opgen/ir/mem2reg"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

// TestTheCorpusStaysValid gives the passes IR that was written to be odd.
func TestTheCorpusStaysValid(t *testing.T) {
	dialects := append(all.Dialects(), arrays.Dialects()...)
	analyse := pass.Pass{Name: "liveness", Run: func(op *ir.Operation) error {
		liveness.Needed(op)
		liveness.NewRanges(op)
		return nil
	}}
	pipeline := pass.NewPipeline(pass.AnyOp, analyse, inline.Pass(), mem2reg.Pass(), licm.Pass(), transform.SCCP(), transform.Canonicalize())
	tried := 0
	for _, suite := range []string{"core", "standard", "llvm", "arrays"} {
		files, err := filepath.Glob(filepath.Join(peer.Shared(t, "corpus"), suite, "*.txtar"))
		require.NoError(t, err)
		for _, name := range files {
			archive, err := txtar.ParseFile(name)
			require.NoError(t, err)
			for _, part := range archive.Files {
				if !strings.HasSuffix(part.Name, ".in") {
					continue
				}
				ctx := ir.NewContext(dialects...)
				ctx.AllowUnregistered(true)
				module, err := text.Parse(ctx, filepath.Base(name)+"#"+part.Name, string(part.Data))
				require.NoError(t, err)
				tried++
				if err := pipeline.Run(module, pass.Options{}); err != nil {
					t.Errorf("%s: %.400s", suite, err)
				}
			}
		}
	}
	require.Greater(t, tried, 5000)
}
