package parallel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/internal/support/parallel"
)

func TestInOrderFinishesInOrderUntilOneFails(t *testing.T) {
	var finished, want []int
	parallel.InOrder(1000, func(i int, awaitTurn func() bool) func() bool {
		if i%3 == 0 {
			wanted := awaitTurn()
			assert.Equal(t, i <= 500, wanted)
			assert.Len(t, finished, min(i, 501))
		}
		return func() bool {
			finished = append(finished, i)
			return i < 500
		}
	})
	for i := range 501 {
		want = append(want, i)
	}
	assert.Equal(t, want, finished)
}
