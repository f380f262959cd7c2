package emit

// This file breaks tables into lines that can be read in a diff.

import (
	"reflect"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/opgen/opgen/internal/table"
)

// lineWidth does not count indentation. Past mostIndents nothing is broken, or the tabs would square a table's size.
const lineWidth, mostIndents = 110, 64

// indented returns braces around some items, with a line for each.
func (g *generator) indented(items func() []jen.Code) jen.Code {
	g.depth++
	defer func() { g.depth-- }()
	return code("{$1}", lines(items()))
}

// needsLines reports whether a list or struct is too wide for one line. A struct
// that is so only by its last field stays on its line, and that field is broken.
func needsLines(v reflect.Value) bool {
	if widthOf(v, true, lineWidth) <= lineWidth {
		return false
	}
	if v.Kind() == reflect.Slice {
		return true
	}
	head, last := 0, reflect.Value{}
	for field, value := range v.Fields() {
		if !isWritten(value) {
			continue
		}
		if last.IsValid() {
			head += widthOf(last, true, lineWidth)
		}
		head, last = head+len(field.Name)+len(": , "), value
	}
	return head > lineWidth/2 || last.Kind() == reflect.String || widthOf(last, true, lineWidth) <= lineWidth
}

// widthOf estimates the width of a literal on one line. It stops counting soon after most.
func widthOf(v reflect.Value, named bool, most int) (width int) {
	switch v.Interface().(type) {
	case *table.Enum, *table.Constraint:
		if named {
			return len("opgenConstraint0123456789ab")
		}
	}
	switch v.Kind() {
	case reflect.String:
		return len(`""`) + v.Len()
	case reflect.Pointer:
		return widthOf(v.Elem(), named, most)
	case reflect.Struct, reflect.Slice:
		if named {
			width = len(v.Type().String())
		}
		return width + widthOfParts(v, most-width)
	}
	return len("true")
}

func widthOfParts(v reflect.Value, most int) int {
	width := len("{}")
	if v.Kind() == reflect.Slice {
		for i := 0; i < v.Len() && width <= most; i++ {
			width += widthOf(v.Index(i), false, most-width) + len(", ")
		}
		return width
	}
	for field, value := range v.Fields() {
		if isWritten(value) && width <= most {
			width += len(field.Name) + len(": , ") + widthOf(value, true, most-width)
		}
	}
	return width
}

// wrappedString cuts a long string after spaces, into a sum that the compiler folds.
func wrappedString(text string) jen.Code {
	// The sum's depth is its length, and the Go parser has a limit on depth.
	const mostPieces = 1000
	width := max(lineWidth, len(text)/mostPieces)
	sum := jen.Null()
	for len(text) > width {
		cut := strings.LastIndexAny(text[:width], " \n") + 1
		if cut <= width/2 {
			cut = width + strings.IndexAny(text[width:]+" ", " \n") + 1
		}
		if cut >= len(text) {
			break
		}
		sum.Lit(text[:cut]).Op("+").Line()
		text = text[cut:]
	}
	return sum.Lit(text)
}
