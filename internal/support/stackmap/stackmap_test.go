package stackmap_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/internal/testing/seeded"
)

func TestMapAgreesWithAList(t *testing.T) {
	seeded.Check(t, 200, func(t *rapid.T) {
		var m stackmap.Map[int, int]
		var keys []int
		for _, key := range rapid.SliceOfN(rapid.IntRange(-8, 200), 100, 300).Draw(t, "steps") {
			if key < 0 {
				keys = keys[:len(keys)*(8+key)/8]
				m.Truncate(len(keys))
				continue
			}
			position, found := m.Get(key, uint32(key%7)) // a bad hash, for long probes
			require.Equal(t, slices.Contains(keys, key), found)
			if found {
				require.Equal(t, key, keys[position])
			} else {
				m.Add(key, uint32(key%7), len(keys))
				keys = append(keys, key)
			}
		}
	})
}

func TestKeysAgreesWithAMap(t *testing.T) {
	var keys stackmap.Keys[[2]int, int]
	want := map[[2]int]int{}
	for i := range 10_000 {
		key := [2]int{i * i % 1009, i % 3}
		old, had := want[key]
		value, found := keys.Lookup(key)
		require.Equal(t, had, found)
		require.Equal(t, old, value)
		keys.Set(key, i)
		want[key] = i
	}
}
