package impl

// This file writes the spaces between the elements of a format.

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func space(w *ir.Writer, e *Element) {
	if e.Space {
		w.Text(" ")
	}
}

// isGlued reports whether an empty literal joins element i to what is before
// it. A custom directive on either side is trusted to take the text apart again.
func isGlued(elements []Element, i int) bool {
	return i > 0 && elements[i-1].Kind == table.Whitespace && elements[i-1].Text == "" &&
		elements[i].Kind != table.Custom && (i == 1 || elements[i-2].Kind != table.Custom)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isInWord(c byte) bool { return isDigit(c) || c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

// keepWordsApart puts a space at a place where two tokens would read back as one.
func keepWordsApart(w *ir.Writer, at int) {
	text, start, isNumber := w.Bytes(), at, true
	for ; start > 0 && isInWord(text[start-1]); start-- {
		isNumber = isNumber && isDigit(text[start-1])
	}
	if start == at || at == len(text) || !isInWord(text[at]) || isNumber && !isDigit(text[at]) {
		return // a number ends by itself, as in 12px
	}
	w.Text(" ")
	text = w.Bytes()
	copy(text[at+1:], text[at:])
	text[at] = ' '
}
