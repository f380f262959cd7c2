// Package caret shows where in a line of source an error is.
package caret

import (
	"strings"
	"unicode"
)

// Show returns the line, and below it a caret under the byte at offset. Of a
// long line it shows only the part around that.
func Show(line string, offset int) string {
	const context = 120
	line = strings.TrimRight(line, "\r")
	offset = min(max(offset, 0), len(line))
	before, after := line[:offset], line[offset:]
	if len(before) > context {
		before = "..." + before[len(before)-context:]
	}
	if len(after) > context {
		after = after[:context] + "..."
	}
	keep := func(wanted func(rune) bool, substitute rune, s string) string {
		return strings.Map(func(r rune) rune {
			if r == '\t' || wanted(r) {
				return r
			}
			return substitute
		}, s)
	}
	return keep(unicode.IsGraphic, '?', before+after) + "\n" + keep(func(rune) bool { return false }, ' ', before) + "^\n"
}
