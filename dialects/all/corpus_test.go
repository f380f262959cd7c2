package all_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir/text"
)

func TestPassesLeaveTheCorpusValid(t *testing.T) {
	peer.Need(t, "mlir-opt-22")
	for _, suite := range []string{"standard", "llvm"} {
		paths, err := filepath.Glob(filepath.Join(peer.Shared(t, "corpus/"+suite), "*.txtar"))
		require.NoError(t, err)
		var outputs []string
		for _, path := range paths {
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			for _, file := range archive.Files {
				if strings.HasSuffix(file.Name, ".in") {
					outputs = append(outputs, transformed(t, string(file.Data), "canonicalize,cse,sccp"))
				}
			}
		}
		require.NotEmpty(t, outputs)
		_, err = peer.Try(t, strings.Join(outputs, "\n// -----\n"), "mlir-opt-22", "--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading")
		assert.NoError(t, err, suite)
	}
}

func TestPassesLeaveAboutAsFewOpsAsMLIR(t *testing.T) {
	src := peer.Run(t, "", "python3", peer.Shared(t, "workload"), "mixed", "100000")
	count := func(src string) (ops int) {
		module, err := text.Parse(newContext(), "output", src)
		require.NoError(t, err)
		for range module.Walk() {
			ops++
		}
		return ops
	}
	ours, theirs := count(transformed(t, src, "canonicalize,cse")), count(peer.Run(t, src, "mlir-opt-22", "--canonicalize", "--cse"))
	t.Logf("%d ops are left, and %d by MLIR", ours, theirs)
	assert.LessOrEqual(t, ours*100, theirs*105)
}
