package formulate_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen"
)

func TestUndefinedNeedsAValueForEachGap(t *testing.T) {
	const spec = `dialect: d
ops:
  a:
    operands: [x: I32]
    results: [y: I32]
    compute: select(x == 0, undefined("{} is not {}", x), x)
`
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{"go.mod": {Data: []byte("module example.com/m\n")}, "defs/d.yaml": {Data: []byte(spec)}}))
	assert.ErrorContains(t, gen.Generate(gen.Config{Dir: dir}), "6:29: error: the reason has 2 {} for 1 values")
}
