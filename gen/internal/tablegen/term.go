package tablegen

// This file holds constraint expressions while they are being translated.

import (
	"regexp"
	"slices"
	"strings"
)

// term is a constraint: a name, a call of one, or "&", "|" or "!" over others.
// A nil term allows anything.
type term struct {
	op   string
	args []*term
}

func named(name string, args ...*term) *term { return &term{name, args} }

// wrapped is named, except that wrapping "anything" gives the fallback.
func wrapped(function string, inner, fallback *term) *term {
	if inner == nil {
		return fallback
	}
	return named(function, inner)
}

func (t *term) String() string {
	parts := make([]string, len(t.args))
	for i, arg := range t.args {
		parts[i] = arg.String()
		if arg.op == "|" && t.op == "&" || t.op == "!" && (arg.op == "|" || arg.op == "&") {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	switch {
	case t.op == "&" || t.op == "|":
		return strings.Join(parts, " "+t.op+" ")
	case t.op == "!":
		return "!" + parts[0]
	case len(parts) == 0:
		return t.op
	}
	return t.op + "(" + strings.Join(parts, ", ") + ")"
}

// asConjunct returns t's text as an operand of "&".
func (t *term) asConjunct() string {
	if t.op == "|" {
		return "(" + t.String() + ")"
	}
	return t.String()
}

// or returns t's text, or the name of the constraint that allows anything.
func (t *term) or(anything string) string {
	if t == nil {
		return anything
	}
	return t.String()
}

// wrappers distribute over & and |, and lists are joined by |.
var (
	wrappers = []string{"ShapedOf", "VectorOf", "TensorOf", "MemRefOf", "ComplexOf", "Typed", "TypeAttrOf"}
	lists    = []string{"Width", "Rank", "NumElements"}
)

func joined(op string, terms ...*term) *term {
	var parts []*term
	for _, t := range terms {
		switch {
		case t == nil && op == "|":
			return nil
		case t == nil:
		case t.op == op:
			parts = append(parts, t.args...)
		default:
			parts = append(parts, t)
		}
	}
	for i := 0; i < len(parts); i++ {
		for j := i + 1; j < len(parts); j++ {
			if merged := merge(op, parts[i], parts[j]); merged != nil {
				parts[i], parts, j = merged, slices.Delete(parts, j, j+1), i
			}
		}
	}
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	}
	return &term{op, parts}
}

var (
	integerType = regexp.MustCompile(`^([SU]?I\d+|Index)$`)
	floatType   = regexp.MustCompile(`^(B?F16|F32|F64)$`)
	narrowed    = map[[2]string]string{
		{"AnyVector", "ShapedOf"}: "VectorOf", {"AnyTensor", "ShapedOf"}: "TensorOf", {"AnyMemRef", "ShapedOf"}: "MemRefOf",
		{"AnyShaped", "ShapedOf"}: "ShapedOf", {"AnyComplex", "ComplexOf"}: "ComplexOf", {"AnyTuple", "TupleOf"}: "TupleOf",
		{"ArrayAttr", "Each"}: "ArrayOf", {"TypeAttr", "TypeAttrOf"}: "TypeAttrOf", {"VectorOf", "ShapedOf"}: "VectorOf",
		{"TensorOf", "ShapedOf"}: "TensorOf", {"MemRefOf", "ShapedOf"}: "MemRefOf",
	}
)

// merge returns one term that says the same as two, or nil.
func merge(op string, a, b *term) *term {
	switch {
	case a.String() == b.String():
		return a
	case a.op == b.op && slices.Contains(wrappers, a.op):
		return named(a.op, joined(op, a.args[0], b.args[0]))
	case op == "|" && a.op == b.op && slices.Contains(lists, a.op):
		return named(a.op, slices.Concat(a.args, b.args)...)
	case op == "|":
		return nil
	case a.op == "AnyVector" && b.op == "VectorOf":
		return b
	case b.op == "AnyVector" && a.op == "VectorOf":
		return a
	}
	for _, pair := range [][2]*term{{a, b}, {b, a}} {
		general, specific := pair[0], pair[1]
		if function := narrowed[[2]string{general.op, specific.op}]; function != "" {
			return named(function, joined("&", slices.Concat(general.args, specific.args)...))
		}
		if specific.op == "Typed" {
			if scalar := specific.args[0].op; general.op == "IntegerAttr" && integerType.MatchString(scalar) || general.op == "FloatAttr" && floatType.MatchString(scalar) {
				return named(scalar + "Attr")
			}
		}
		if general.op == "Ranked" && (specific.op == "Rank" || specific.op == "StaticShape") {
			return specific
		}
	}
	return nil
}
