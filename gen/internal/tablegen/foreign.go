package tablegen

// This file bounds the C++ classes and tests that the records name but do not define, so
// that one such alternative does not make a whole constraint allow anything.

import (
	"regexp"
	"slices"
	"strings"
)

// builtinViews are classes in a dialect's namespace that builtin types belong to as well.
var builtinViews = []string{"spirv::SPIRVType", "spirv::ScalarType", "spirv::CompositeType"}

// cppOnlyTypes has the text of the types without parameters that formats leave out, but no record defines.
var cppOnlyTypes = map[string]string{
	"gpu::AsyncTokenType": "!gpu.async.token", "gpu::SparseDnTensorHandleType": "!gpu.sparse.dntensor_handle",
	"gpu::SparseSpMatHandleType": "!gpu.sparse.spmat_handle", "gpu::SparseSpGEMMOpHandleType": "!gpu.sparse.spgemmop_handle",
	"LLVM::LLVMTokenType": "!llvm.token",
}

const builtinTypes = "AnyInteger|Index|AnyFloat|AnyComplex|AnyTuple|FunctionType|NoneType|AnyVector|AnyTensor|AnyMemRef"

// splitClass returns the namespace of a C++ class, and the rest.
func splitClass(cpp string) (namespace, class string) {
	i := strings.LastIndex(cpp, "::")
	return cpp[:max(i, 0)], strings.TrimPrefix(cpp[max(i, 0):], "::")
}

// shippedType returns the full name and the constraint of the shipped type that a C++ class is, or "".
func (im *importer) shippedType(cpp string) (name, constraint string) {
	namespace, class := splitClass(cpp)
	dialect := strings.ToLower(namespace)
	if namespace == "" || dialect == im.name || im.shipped.Lookup(dialect) == nil {
		return "", ""
	}
	for _, p := range im.shipped.Lookup(dialect).Types {
		if p.GoName == strings.TrimPrefix(class, namespace) {
			return p.Name, dialect + "." + p.GoName
		}
	}
	return "", ""
}

// foreignClass returns what is sure of a type or attribute of an undefined class, or nil.
// One in a dialect's namespace is that dialect's, unless it is an interface, which anything may have.
func (im *importer) foreignClass(cpp string) *term {
	namespace, class := splitClass(cpp)
	if namespace == "" || im.isInterface(cpp) || slices.Contains(builtinViews, cpp) {
		return nil
	}
	dialect := im.namespaces[namespace]
	switch {
	case strings.HasSuffix(class, "Type") && dialect != "":
		return named(`OpaqueType("` + dialect + `")`)
	case strings.HasSuffix(class, "Type"):
		return named("!", parseTerm(builtinTypes))
	}
	return nil // an attribute's class is often a view of an integer or an array
}

// isInterface goes by the name too, since the records of an interface need not be included.
func (im *importer) isInterface(cpp string) bool {
	return im.findClass(im.interfaces, cpp) != nil || strings.HasSuffix(cpp, "Interface") || strings.HasSuffix(cpp, "LikeType")
}

var (
	plainTest = regexp.MustCompile(`^[\w:]+(<[\w:,]+>)?\(@\)$`)
	// testsBuiltins matches the tests that, by MLIR's habit, hold for builtin numbers and vectors too.
	testsBuiltins = regexp.MustCompile(`\b(isCompatible|isSupported)|` + strings.Join(builtinViews, "|"))
)

// boundAlternatives replaces the alternatives that are unknown, and so nil, where others are known.
// Such a one is taken to add no builtin number, and no container of a kind that the known ones speak of.
func (x *translation) boundAlternatives(parts []string, terms []*term) {
	known := joined("|", slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return t == nil })...)
	if known == nil {
		return
	}
	excluded := "AnyInteger|Index|AnyFloat|AnyComplex"
	for _, kind := range []string{"Vector", "Tensor", "MemRef"} {
		if strings.Contains(known.String(), kind) {
			excluded += "|Any" + kind
		}
	}
	for i, t := range terms {
		if t == nil {
			terms[i] = unknownAlternative(parts[i], named("!", parseTerm(excluded)), x.depth)
		}
	}
}

// unknownAlternative returns bound in the place of a C++ test that takes only the type, or else nil.
func unknownAlternative(cpp string, bound *term, depth int) *term {
	cpp = withoutParentheses(cpp)
	for _, op := range []string{"|", "&"} {
		if parts := splitTop(cpp, op+op); len(parts) > 1 && depth < deepest {
			terms := make([]*term, len(parts))
			for i, part := range parts {
				terms[i] = unknownAlternative(part, bound, depth+1)
			}
			return joined(op, terms...)
		}
	}
	m := subject.FindStringSubmatch(cpp)
	if m == nil || testsBuiltins.MatchString(cpp) || !plainTest.MatchString(strings.Replace(cpp, m[0], "@", 1)) {
		return nil
	}
	return onPart(m[1], strings.Split(m[2], ".")[1:], bound)
}

// firstInText has the getters of types with C++ syntax whose value is the first type in their text.
var firstInText = []string{"PointerType.PointeeType", "ValueType.ValueType", "SampledImageType.ImageType"}
