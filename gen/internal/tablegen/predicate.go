package tablegen

// This file translates C++ predicates by their shape. What it does not know it
// takes to be true, or under a negation to be false, so that the result is
// not stricter than the original. foreign.go has the exception.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/ir/num"
)

// deepest bounds how far the parts of a predicate are followed.
const deepest = 200

// longestPredicate keeps a dump whose records expand without end from doing so.
const longestPredicate = 1 << 18

var (
	namespaces = regexp.MustCompile(`(^|[^\w:])(::((llvm|mlir|std)::)*|((llvm|mlir|std)::)+)`)
	spacing    = regexp.MustCompile(`\s*([^\w\s$])\s*`)
)

// normalize drops the common namespaces, and the spaces that C++ does not need.
func normalize(cpp string) string {
	return spacing.ReplaceAllString(namespaces.ReplaceAllString(strings.Join(strings.Fields(cpp), " "), "$1"), "$1")
}

// cppOf returns a predicate as one C++ expression.
func (im *importer) cppOf(pred *record) string {
	if cpp, known := im.expanded[pred]; known || pred == nil {
		return cpp
	}
	im.expanded[pred] = "cycle"
	var parts []string
	for _, child := range pred.defs("children") {
		parts = append(parts, "("+im.cppOf(child)+")")
	}
	cpp := strings.Join(parts, "&&")
	switch kind := pred.def("kind"); {
	case kind == nil:
		cpp = pred.text("predExpr")
	case kind.is("PredCombinerOr"):
		cpp = strings.Join(parts, "||")
	case kind.is("PredCombinerNot"):
		cpp = "!" + cpp
	case kind.is("PredCombinerSubstLeaves") && pred.text("pattern") != "" && len(cpp)*len(pred.text("replacement")) < longestPredicate<<6:
		cpp = strings.ReplaceAll(cpp, pred.text("pattern"), pred.text("replacement"))
	case kind.is("PredCombinerConcat"):
		cpp = pred.text("prefix") + " " + cpp + pred.text("suffix")
	case len(parts) == 0:
		cpp = "true"
	}
	if len(cpp) > longestPredicate {
		cpp = "too_long"
	}
	im.expanded[pred] = cpp
	return cpp
}

// closing returns the position of the bracket that closes the one at open, or -1.
func closing(s string, open int) int {
	depth := 0
	for i := open; i < len(s); i++ {
		switch s[i] {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

func withoutParentheses(cpp string) string {
	for strings.HasPrefix(cpp, "(") && closing(cpp, 0) == len(cpp)-1 {
		cpp = cpp[1 : len(cpp)-1]
	}
	return cpp
}

// splitTop splits s at each separator that is in no brackets.
func splitTop(s, separator string) (parts []string) {
	start := 0
	for i := 0; i >= 0 && i < len(s); i++ {
		if strings.IndexByte("({[", s[i]) >= 0 {
			i = closing(s, i)
			if i < 0 {
				break
			}
		} else if strings.HasPrefix(s[i:], separator) && i >= start {
			parts, start = append(parts, s[start:i]), i+len(separator)
		}
	}
	return append(parts, s[start:])
}

var castStart = regexp.MustCompile(`\b(?:dyn_|static_)?cast<([\w:]+)>\(`)

// withoutCasts turns cast<T>(x) into x. That to a complex type marks the
// element type that follows, which is not that of a shaped type.
func withoutCasts(s string) string {
	for {
		m := castStart.FindStringSubmatchIndex(s)
		if m == nil {
			return s
		}
		end := closing(s, m[1]-1)
		if end < 0 {
			return s
		}
		rest := s[end+1:]
		if class := s[m[2]:m[3]]; class == "ComplexType" {
			rest = strings.Replace(rest, ".getElementType()", ".getPartType()", 1)
		} else if _, builtin := builtinClasses[class]; !builtin && !model.IsPredefined(class) && strings.HasPrefix(rest, ".") {
			rest = ".own" + rest // a dialect's methods are not the builtin ones of the same names
		}
		s = s[:m[0]] + s[m[1]:end] + rest
	}
}

// translation is the state of translating one predicate.
type translation struct {
	*importer
	// missed has the parts that were not understood.
	missed []string
	depth  int
	// onTypes says that $_self is a type.
	onTypes bool
}

// predicate translates a constraint's predicate.
func (im *importer) predicate(constraint *record) (t *term, missed []string) {
	x := &translation{importer: im, onTypes: constraint.is("TypeConstraint")}
	t, missed = im.orOwnShaped(constraint, x.expression(withoutCasts(normalize(im.cppOf(constraint.def("predicate"))))))
	return t, append(x.missed, missed...)
}

var (
	lambdaCall = regexp.MustCompile(`^\[&?\]\(\w+ (\w+)\)\{return ?(.*);\}\((.*)\)$`)
	allOf      = regexp.MustCompile(`^all_of\((\$_self)((?:\.\w+\(\))*),\[&?\]\([\w ]*?(\$?\w+)\)\{return ?(.*);\}\)$`)
)

func substitute(cpp, variable, value string) string {
	if variable == value {
		return cpp
	}
	return regexp.MustCompile(`\b`+variable+`\b`).ReplaceAllLiteralString(cpp, value)
}

func (x *translation) expression(cpp string) *term {
	x.depth++
	if x.depth > deepest {
		return x.unknown(cpp)
	}
	defer func() { x.depth-- }()
	cpp = withoutParentheses(cpp)
	for _, op := range []string{"|", "&"} {
		if parts := splitTop(cpp, op+op); len(parts) > 1 {
			terms := make([]*term, len(parts))
			for i, part := range parts {
				terms[i] = x.expression(part)
			}
			if op == "|" && x.onTypes {
				x.boundAlternatives(parts, terms)
			}
			return joined(op, terms...)
		}
	}
	if m := lambdaCall.FindStringSubmatch(cpp); m != nil {
		return x.expression(substitute(m[2], m[1], m[3]))
	}
	if m := allOf.FindStringSubmatch(cpp); m != nil && (m[2] == "" || m[2] == ".getTypes()") {
		return wrapped(map[string]string{"": "Each", ".getTypes()": "TupleOf"}[m[2]], x.expression(substitute(m[4], m[3], "$_self")), nil)
	}
	if t, known := x.leaf(cpp); known {
		return t
	}
	if negated, ok := strings.CutPrefix(cpp, "!"); ok {
		before := len(x.missed)
		if inner := x.expression(negated); inner != nil && len(x.missed) == before {
			return named("!", inner)
		}
		x.missed = x.missed[:before]
	}
	return x.unknown(cpp)
}

func (x *translation) unknown(cpp string) *term {
	if !slices.Contains(x.missed, cpp) {
		x.missed = append(x.missed, cpp)
	}
	return nil
}

var (
	subject    = regexp.MustCompile(`(getElementTypeOrSelf\(\$_self\)|\$_self)((?:\.get(?:ElementType|PartType|Type|Value)\(\))*)`)
	isaCall    = regexp.MustCompile(`^isa(?:_and_present|_and_nonnull)?<([\w:,]+)>\(@\)$`)
	widthTest  = regexp.MustCompile(`^@\.is(Signless|Signed|Unsigned|)Integer\((\d*)\)$`)
	floatTest  = regexp.MustCompile(`^@\.is(\w+)\(\)$`)
	comparison = regexp.MustCompile(`^@(?:\.asArrayRef\(\))?\.(\w+)\(\)(==|>=|<=|>|<|!=)(-?\d+)[uUlL]*$`)
	membership = regexp.MustCompile(`^is_contained\((?:ArrayRef<\w+>\()?\{([-\d,]+)\}\)?,@\.(\w+)\(\)\)$`)
	stringTest = regexp.MustCompile(`^@==("[ -~]*")$`)
)

// simpleTests are the tests without arguments, on "@".
var simpleTests = map[string]string{
	"true": "", "@": "", "@.isSignlessIntOrIndex()": "SignlessIntegerOrIndex", "@.isIndex()": "Index", "@.isFloat()": "AnyFloat",
	"@.hasRank()": "Ranked", "@.hasStaticShape()": "StaticShape", "@.isScalable()": "Scalable",
	"@.isIntOrIndex()": "AnyInteger|Index", "@.isIntOrFloat()": "AnyInteger|AnyFloat", "@.isIntOrIndexOrFloat()": "AnyInteger|Index|AnyFloat",
	"@.isSignlessIntOrFloat()": "SignlessInteger|AnyFloat", "@.isSignlessIntOrIndexOrFloat()": "SignlessIntegerOrIndex|AnyFloat",
	"@.hasTrait<ValueSemantics>()": "AnyVector|AnyTensor",
}

// builtinClasses maps MLIR's classes to constraints, where the names differ or need parts.
var builtinClasses = map[string]string{
	"Type": "", "Attribute": "", "IntegerType": "AnyInteger", "IndexType": "Index", "FloatType": "AnyFloat", "ComplexType": "AnyComplex",
	"TupleType": "AnyTuple", "VectorType": "AnyVector", "TensorType": "AnyTensor", "RankedTensorType": "AnyTensor&Ranked",
	"UnrankedTensorType": "AnyTensor&!Ranked", "BaseMemRefType": "AnyMemRef", "MemRefType": "AnyMemRef&Ranked",
	"UnrankedMemRefType": "AnyMemRef&!Ranked", "ShapedType": "AnyShaped", "FixedVectorType": "AnyVector&!Scalable",
	"ScalableVectorType": "AnyVector&Scalable", "BFloat16Type": "BF16", "FloatTF32Type": "TF32",
	"DenseIntOrFPElementsAttr": "DenseElementsAttr",
}

// parseTerm reads the little expressions in the tables above.
func parseTerm(text string) *term {
	for _, op := range []string{"|", "&"} {
		if first, rest, found := strings.Cut(text, op); found {
			return joined(op, parseTerm(first), parseTerm(rest))
		}
	}
	if negated, ok := strings.CutPrefix(text, "!"); ok {
		return named("!", named(negated))
	} else if text == "" {
		return nil
	}
	return named(text)
}

// leaf translates a test on $_self, or on a part of it.
func (x *translation) leaf(cpp string) (t *term, known bool) {
	m := subject.FindStringSubmatch(cpp)
	if m == nil {
		return nil, cpp == "true"
	}
	test, steps := strings.ReplaceAll(cpp, m[0], "@"), strings.Split(m[2], ".")[1:]
	if n := len(steps) - 1; n >= 0 && steps[n] == "getValue()" {
		t, known = valueTest(test)
		if known { // on a number or a string, not on a TypeAttr's type
			steps = steps[:n]
		}
	}
	if !known {
		t, known = x.test(test)
		if !known {
			return nil, false
		}
	}
	return onPart(m[1], steps, t), true
}

// onPart returns a constraint on what some getters give of a subject, as one on the subject.
func onPart(subject string, steps []string, t *term) *term {
	for _, step := range slices.Backward(steps) {
		t = wrapped(map[string]string{"getElementType()": "ShapedOf", "getPartType()": "ComplexOf", "getType()": "Typed", "getValue()": "TypeAttrOf"}[step], t, nil)
	}
	if subject != "$_self" {
		t = joined("|", t, wrapped("ShapedOf", t, nil))
	}
	return t
}

func valueTest(test string) (*term, bool) {
	if m := stringTest.FindStringSubmatch(test); m != nil {
		return named("Attr(" + strconv.Quote(m[1]) + ")"), true
	}
	if m := comparison.FindStringSubmatch(test); m != nil && m[1] != "getRank" {
		return bound(m[1], m[2], m[3])
	}
	t := map[string]*term{"!@.isNegative()": named("Min(0)"), "@.isNonNegative()": named("Min(0)"), "@.isStrictlyPositive()": named("Min(1)")}[test]
	return t, t != nil
}

func (x *translation) test(test string) (*term, bool) {
	if text, known := simpleTests[test]; known {
		return parseTerm(text), true
	}
	if m := isaCall.FindStringSubmatch(test); m != nil {
		var choices []*term
		for class := range strings.SplitSeq(m[1], ",") {
			t, known := x.class(class)
			if !known {
				t = x.foreignClass(class)
				if t == nil {
					return nil, false
				}
				x.unknown("that it is a " + class)
			}
			choices = append(choices, t)
		}
		return joined("|", choices...), true
	}
	if m := widthTest.FindStringSubmatch(test); m != nil {
		switch {
		case m[1] == "":
			return joined("&", named("AnyInteger"), wrapped("Width", parseTerm(m[2]), nil)), true
		case m[2] == "":
			return named(m[1] + "Integer"), true
		}
		return named(map[string]string{"Signed": "S", "Unsigned": "U"}[m[1]] + "I" + m[2]), true
	}
	if m := floatTest.FindStringSubmatch(test); m != nil && isFloatName(m[1]) {
		return named(m[1]), true
	}
	if m := comparison.FindStringSubmatch(test); m != nil {
		return bound(m[1], m[2], m[3])
	}
	if m := membership.FindStringSubmatch(test); m != nil {
		var choices []*term
		for n := range strings.SplitSeq(m[1], ",") {
			t, known := bound(m[2], "==", n)
			choices = append(choices, t)
			if !known {
				return nil, false
			}
		}
		return joined("|", choices...), true
	}
	return nil, false
}

func isFloatName(name string) bool {
	for format := num.F16; format <= num.F8E8M0FNU; format++ {
		if strings.ToUpper(format.String()) == name {
			return true
		}
	}
	return false
}

// bound translates a comparison of a getter's value with a number.
func bound(getter, relation, digits string) (*term, bool) {
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return nil, false
	}
	switch relation {
	case ">":
		relation, n = ">=", n+1
	case "<":
		relation, n = "<=", n-1
	case "!=":
		equal, known := bound(getter, "==", digits)
		return named("!", equal), known
	}
	if suffix, ok := map[string]string{"getInt": "", "getSInt": "", "getUInt": "", "getSExtValue": "", "size": "Length"}[getter]; ok {
		least, most := named(fmt.Sprintf("Min%s(%d)", suffix, n)), named(fmt.Sprintf("Max%s(%d)", suffix, n))
		if suffix != "" && relation == "==" {
			return named(fmt.Sprintf("Length(%d)", n)), n >= 0
		}
		return map[string]*term{">=": least, "<=": most, "==": joined("&", least, most)}[relation], suffix == "" || n >= 0
	}
	function := map[string]string{"getRank": "Rank", "getNumElements": "NumElements", "getWidth": "Width", "getIntOrFloatBitWidth": "Width"}[getter]
	const longestList = 16
	if function == "" || n < 0 || relation != "==" && n > longestList {
		return nil, false
	}
	upTo := func(last int64) *term {
		list := named(function)
		for i := range last + 1 {
			list.args = append(list.args, named(strconv.FormatInt(i, 10)))
		}
		return list
	}
	switch {
	case relation == "==":
		return named(function, named(digits)), true
	case relation == "<=":
		return upTo(n), true
	case n == 0:
		return nil, true
	}
	return named("!", upTo(n-1)), true
}
