package irdl

// This file writes the body of one definition, and collects how it differs from the spec.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
)

// definition is an op, a type or an attribute that is being written.
type definition struct {
	*Set
	isOp   bool
	body   strings.Builder
	values map[*term]string
	count  int
	// ignored has what the IRDL does not check, and refused the valid IR that mlir-opt will not take.
	ignored, refused []string
	newName          string
}

// line writes an op of IRDL that has a result, and returns that.
func (def *definition) line(text string) string {
	name := "%" + strconv.Itoa(def.count)
	def.count++
	fmt.Fprintf(&def.body, "%s = irdl.%s\n", name, text)
	return name
}

// value returns the value that stands for a term, and writes it the first time.
func (def *definition) value(t *term) string {
	if t == nil {
		t = variable()
	}
	if name := def.values[t]; name != "" {
		return name
	}
	text := strings.TrimSpace(t.op + " " + t.text)
	switch t.op {
	case "parametric":
		text += "<" + def.valueList(t.args) + ">"
	case "any_of", "all_of":
		text += "(" + def.valueList(t.args) + ")"
	}
	if def.values == nil {
		def.values = map[*term]string{}
	}
	def.values[t] = def.line(text)
	return def.values[t]
}

func (def *definition) valueList(terms []*term) string {
	var names []string
	for _, t := range terms {
		names = append(names, def.value(t))
	}
	return strings.Join(names, ", ")
}

func (def *definition) list(open string, items []string, close string) {
	if len(items) > 0 {
		def.body.WriteString(open + strings.Join(items, ", ") + close + "\n")
	}
}

func addOnce(list *[]string, format string, args []any) {
	text := strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ")
	if !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

func (def *definition) ignoresf(format string, args ...any) { addOnce(&def.ignored, format, args) }

func (def *definition) refusesf(format string, args ...any) { addOnce(&def.refused, format, args) }

func (def *definition) ignoreConstraint(field string, c *table.Constraint) {
	def.ignoresf("that '%s' is %s", field, c.Text)
}

func (def *definition) ignoreConditions(conditions model.Conditions, hooks []*model.Hook) {
	for _, condition := range conditions.Requires {
		def.ignoresf("that %s", condition.Value)
	}
	for _, h := range hooks {
		if strings.HasPrefix(h.Role, "Verify") || h.Role == "Infer" {
			def.ignoresf("the hook %s", h.Name)
		}
	}
}

func (def *definition) noteName(written, valid string) {
	if written != valid {
		def.newName = valid
	}
}

func (def *definition) warn(warnings *diag.List, pos diag.Pos, name string) {
	if def.newName != "" {
		warnings.Warnf(pos, "IRDL cannot have the name '%s', so it is called '%s' there", name, def.newName)
	}
	if len(def.ignored) > 0 {
		warnings.Warnf(pos, "the IRDL of '%s' is looser, and does not check %s", name, strings.Join(def.ignored, "; nor "))
	}
	if len(def.refused) > 0 {
		warnings.Warnf(pos, "mlir-opt will refuse valid uses of '%s', since IRDL has no way to allow %s", name, strings.Join(def.refused, "; nor "))
	}
}
