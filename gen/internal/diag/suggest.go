package diag

// This file finds the name that a misspelt one was meant to be.

import (
	"fmt"
	"slices"
	"strings"
)

// Suggest returns the end of a message about an unknown name: the closest
// candidate if one is close, else a short list of them, else the fallback.
func Suggest(name string, candidates []string, fallback string) string {
	const longestList, longestName = 16, 200
	candidates = slices.Compact(slices.Sorted(slices.Values(candidates)))
	best, bestDistance := "", len(name)/3+2
	for _, candidate := range candidates {
		if len(name) > longestName || len(candidate) > longestName {
			continue
		}
		if d := distance(strings.ToLower(name), strings.ToLower(candidate)); d < min(bestDistance, len(name)) {
			best, bestDistance = candidate, d
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("did you mean '%s'?", best)
	case len(candidates) > 0 && len(candidates) <= longestList:
		return "use one of: " + strings.Join(candidates, ", ")
	}
	return fallback
}

// distance counts the edits from a to b, a swap of neighbours being one.
func distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = previous[j-1]
			if a[i-1] != b[j-1] {
				row[j] = min(previous[j-1], previous[j], row[j-1]) + 1
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}

// IsSlip reports whether name is within two edits of the one meant.
func IsSlip(name, meant string) bool { return len(name) <= len(meant)+2 && distance(name, meant) <= 2 }
