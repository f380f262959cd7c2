package tablegen

// This file translates an op's format, and keeps it through the objections that have a remedy.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/table"
)

var (
	directive = regexp.MustCompile(`custom\s*<\s*(\w+)\s*>`)
	variable  = regexp.MustCompile(`(qualified\s*\(\s*|ref\s*\(\s*|functional-type\s*\([^)]*\)|` + "`[^`]*`" + `)?(type\s*\(\s*\$\w+\s*\)|\$\w+)?`)
	delimiter = regexp.MustCompile(`"[\w:]*Delimiter::(\w+)"`)
	brackets  = map[string]string{"Paren": "()", "Square": "[]", "LessGreater": "<>", "Braces": "{}"}
)

// declaredFormat returns the op's format in our language.
func (o *opImporter) declaredFormat() string {
	format := delimiter.ReplaceAllStringFunc(oneLine(o.text("assemblyFormat")), func(cpp string) string {
		return strconv.Quote(brackets[delimiter.FindStringSubmatch(cpp)[1]])
	})
	format = variable.ReplaceAllStringFunc(format, func(text string) string {
		if slices.Contains(o.qualified, strings.ReplaceAll(text, " ", "")) {
			return "qualified(" + text + ")"
		}
		return text
	})
	for _, rewrite := range o.rewrites {
		format = rewrite(format)
	}
	var required []string
	for _, arg := range o.arguments("arguments", "") {
		if def := unwrapDecorated(arg.def); def.is("Attr") && !def.flag("isOptional") && def.text("defaultValue") == "" {
			required = append(required, "$"+arg.name)
		}
	}
	return withIdioms(format, required...)
}

// hooksOf returns the directives of a format that need a hook.
func hooksOf(format string) (hooks []string) {
	for _, m := range directive.FindAllStringSubmatch(format, -1) {
		if m[1] != table.DynamicIndexList && !slices.Contains(hooks, m[1]) {
			hooks = append(hooks, m[1])
		}
	}
	return hooks
}

// formatAttempt is a format, with the key under which the generator may object to it.
type formatAttempt struct {
	key, text string
	ambiguous bool
}

// remedy changes an attempt so as to meet an objection, and reports whether it could.
func (o *opImporter) remedy(a *formatAttempt, objection string) bool {
	value, result := o.constantFields()
	switch {
	case strings.HasPrefix(objection, "the format is ambiguous") && !a.ambiguous:
		a.key, a.ambiguous = a.key+" ambiguous", true
	case strings.HasSuffix(objection, "cannot be inferred") && value != "" && !strings.Contains(a.text, "typed-value"):
		written := regexp.MustCompile(`qualified\(\$` + regexp.QuoteMeta(value) + `\)|\$` + regexp.QuoteMeta(value) + `\b`)
		a.key, a.text = a.key+" constant", written.ReplaceAllLiteralString(a.text, typedValue(value, result))
		return strings.Contains(a.text, "typed-value")
	default:
		return false
	}
	return true
}

func (o *opImporter) format() {
	a := formatAttempt{key: o.key + " format", text: o.declaredFormat()}
	inCpp := a.text == "" && o.flag("hasCustomAssemblyFormat")
	if inCpp {
		a.text = o.usualFormat()
	}
	objection := o.objections[a.key]
	for objection != "" && o.remedy(&a, objection) {
		objection = o.objections[a.key]
	}
	objection += o.unwritable
	written, hooks := "format: "+strconv.Quote(a.text), hooksOf(a.text)
	switch {
	case inCpp && o.isPlainFunction():
		o.note(o.node, assumedSyntax, "Its syntax is C++, and is taken to be that of func.func.")
		o.custom++
	case inCpp && (a.text == "" || objection != ""):
		o.note(o.node, cppSyntax, "Its syntax is C++, so it has the generic form; an overlay can give it a format or a syntax hook.")
	case a.text == "":
	case len(hooks) > 0:
		o.note(o.node, needsDirective, "For its own syntax, give it this key in an overlay, and write the hooks of "+strings.Join(hooks, ", ")+":", written)
	case objection != "":
		o.note(o.node, refusedFormat, "It has the generic form until an overlay mends this, because "+objection+":", written)
	default:
		o.keys[set(o.node, "format", scalar(a.text))] = a.key
		if a.ambiguous {
			set(o.node, "ambiguous_format", scalar("true"))
		}
		if inCpp {
			o.note(o.node, assumedSyntax, "Its syntax is C++, and is taken to be the usual one of its kind.")
		}
		o.custom++
	}
}
