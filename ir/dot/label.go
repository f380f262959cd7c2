package dot

// This file words the labels, and keeps users' text from being read as DOT.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/opgen/opgen/ir"
)

// The limits on a label, which is for a glance. What is cut ends in an ellipsis.
const longestLine, mostLines = 64, 16

// labels has the short text of each type and attribute, since a large one may be used often.
type labels map[ir.Entity]string

func (l labels) of(e ir.Entity) string {
	text, known := l[e]
	if !known {
		text = strings.Clone(shorten(e.String()))
		l[e] = text
	}
	return text
}

func shorten(text string) string {
	short := fmt.Sprintf("%.*s", longestLine, text)
	if len(short) < len(text) {
		return short + "…"
	}
	return text
}

func (l labels) ofValue(v *ir.Value) string {
	if name := v.Name(); name != "" {
		return "%" + shorten(name) + ": " + l.of(v.Type())
	}
	if v.DefiningOp() == nil {
		return fmt.Sprintf("argument %d: %s", v.Index(), l.of(v.Type()))
	}
	return l.of(v.Type())
}

func (l labels) ofOp(op *ir.Operation) []string {
	lines := []string{shorten(op.Name())}
	for _, attr := range op.Attrs() {
		if !isDefault(op, attr) {
			lines = append(lines, shorten(attr.Name)+" = "+l.of(attr.Value))
		}
	}
	for _, result := range op.Results() {
		lines = append(lines, "→ "+l.ofValue(result))
	}
	if len(lines) > mostLines {
		return append(lines[:mostLines], "…")
	}
	return lines
}

func isDefault(op *ir.Operation, attr ir.NamedAttr) bool {
	slot := slices.Index(op.Def().Slots, attr.Name)
	return slot >= 0 && (attr.Name == ir.SegmentSizesAttr || slot < len(op.Def().Defaults) && op.Def().Defaults[slot] == attr.Value)
}

// labelOfUse says which result goes to which operand, where there is a choice.
func labelOfUse(user *ir.Operation, operand int) []string {
	var words []string
	v := user.Operand(operand)
	if op := v.DefiningOp(); op != nil && op.NumResults() > 1 {
		words = append(words, fmt.Sprintf("#%d", v.Index()))
	}
	if user.NumOperands() > 1 {
		words = append(words, strconv.Itoa(operand))
	}
	return []string{strings.Join(words, " as ")}
}

// In a label, Graphviz reads a backslash as an escape and an ampersand as the start of an entity.
var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

// quote returns lines as one string of DOT, each aligned to the left.
func quote(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		if line != "" {
			text.WriteString(escapes.Replace(visible(line)) + `\l`)
		}
	}
	return `"` + text.String() + `"`
}

// visible writes control characters and invalid UTF-8 as Go would.
func visible(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return text
	}
	quoted := strconv.QuoteToGraphic(text)
	return quoted[1 : len(quoted)-1]
}
