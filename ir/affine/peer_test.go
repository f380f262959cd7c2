package affine_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// writer makes the text of random affine expressions. It reuses earlier parts,
// since most simplifications need the same term twice.
type writer struct {
	*rand.Rand
	parts map[bool][]string
}

func (w writer) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) expr(depth int, dims bool) string {
	if parts := w.parts[dims]; len(parts) > 0 && w.IntN(4) == 0 {
		return w.oneOf(parts...)
	}
	var e string
	switch roll := w.IntN(12); {
	case depth == 0 && dims && roll < 8:
		return w.oneOf("d0", "d1", "d2")
	case depth == 0 && roll%3 == 0:
		return w.oneOf("s0", "s1")
	case depth == 0:
		return strconv.Itoa([]int{0, 1, 2, 2, 3, 4, 4, 6, 8, -1, -2, -4}[w.IntN(12)])
	case roll < 5:
		e = w.expr(w.IntN(depth), dims) + w.oneOf(" + ", " - ") + w.expr(depth-1, dims)
	case roll < 9:
		e = w.expr(depth-1, dims) + w.oneOf(" * ", " * ", " floordiv ", " ceildiv ", " mod ") + w.expr(w.IntN(depth)/2, false)
	case roll == 9:
		e = w.expr(w.IntN(depth), false) + " * " + w.expr(depth-1, dims)
	case roll == 10:
		x, q := w.expr(depth-1, dims), w.expr(w.IntN(depth)/2, false)
		e = fmt.Sprintf(w.oneOf("%s - (%[1]s floordiv %s) * %[2]s", "%s + (%[1]s floordiv %s) * -%[2]s"), x, q)
	default:
		e = "-" + w.expr(depth-1, dims)
	}
	w.parts[dims] = append(w.parts[dims], "("+e+")")
	return "(" + e + ")"
}

func TestSimplifiesAsMLIRDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sources []string
	var input strings.Builder
	for i := range 20000 {
		w := writer{random, map[bool][]string{}}
		source := fmt.Sprintf("affine_map<(d0, d1, d2)[s0, s1] -> (%s)>", w.expr(1+i%5, true))
		if i%10 == 0 {
			source = fmt.Sprintf("affine_set<(d0, d1, d2)[s0, s1] : (%s %s %s)>", w.expr(2, true), w.oneOf("==", "<=", ">="), w.expr(2, true))
		}
		sources = append(sources, source)
		fmt.Fprintf(&input, "\"t.op\"() {a = %s} : () -> ()\n", source)
	}
	output := peer.Run(t, input.String(), "mlir-opt-22", "--allow-unregistered-dialect", "--mlir-print-local-scope")
	lines, ctx, wrong := strings.Split(output, "\n")[1:], ir.NewContext(), 0
	for i, source := range sources {
		got, err := text.ParseAttr(ctx, source)
		require.NoError(t, err)
		want := lines[i][strings.Index(lines[i], "affine_"):strings.LastIndex(lines[i], "}")]
		if !assert.Equal(t, want, got.String(), source) {
			wrong++
			require.Less(t, wrong, 20)
		}
	}
}
