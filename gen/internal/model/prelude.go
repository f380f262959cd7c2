package model

// This file holds the constraints that every spec can use.

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

func class(name string) *table.Constraint { return &table.Constraint{Kind: table.Builtin, Name: name} }

func wrap(kind table.ConstraintKind, args ...*table.Constraint) *table.Constraint {
	return &table.Constraint{Kind: kind, Args: args}
}

// join combines tests by AllOf or AnyOf, flattening those of the same kind.
func join(kind table.ConstraintKind, tests []*table.Constraint) *table.Constraint {
	joined := wrap(kind)
	for _, test := range tests {
		switch {
		case test.Kind == kind:
			joined.Args = append(joined.Args, test.Args...)
		case kind == table.AnyOf && allowsAll(test):
			return test
		default:
			joined.Args = append(joined.Args, test)
		}
	}
	if len(joined.Args) == 1 {
		return joined.Args[0]
	}
	return joined
}

func allOf(tests ...*table.Constraint) *table.Constraint { return join(table.AllOf, tests) }

func anyOf(tests ...*table.Constraint) *table.Constraint { return join(table.AnyOf, tests) }

func allowsAll(test *table.Constraint) bool { return test.Kind == table.AllOf && len(test.Args) == 0 }

func exactType(text string) *table.Constraint {
	return &table.Constraint{Kind: table.ExactType, Name: text}
}

// holding returns the test for a class whose parts, or whose type, must pass another test.
func holding(name string, kind table.ConstraintKind, inner *table.Constraint) *table.Constraint {
	if allowsAll(inner) {
		return class(name)
	}
	return allOf(class(name), wrap(kind, inner))
}

func integerOf(scalar string) *table.Constraint {
	return holding("integer attr", table.Typed, exactType(scalar))
}

func like(scalar *table.Constraint) *table.Constraint {
	return anyOf(scalar, holding("vector", table.Each, scalar), holding("tensor", table.Each, scalar))
}

func irPointer(name string) GoType { return GoType{RuntimePath + "/ir", name, true} }

func irInterface(name string) GoType { return GoType{RuntimePath + "/ir", name, false} }

func typeConstraint(test *table.Constraint, goType GoType) *constraint {
	return &constraint{test: test, isType: true, value: Value{Kind: TypeValue, Go: goType}}
}

func anyTypeWhere(test *table.Constraint) *constraint {
	return typeConstraint(test, irInterface("Type"))
}

func attrConstraint(test *table.Constraint, goType GoType) *constraint {
	return &constraint{test: test, value: Value{Go: goType}}
}

func anyAttrWhere(test *table.Constraint) *constraint {
	return attrConstraint(test, irInterface("Attribute"))
}

func plainValue(test *table.Constraint, kind ValueKind, goType string, codec table.CodecKind, scalar string) *constraint {
	return &constraint{
		test: test, value: Value{Kind: kind, Go: GoType{Name: goType}, Scalar: scalar},
		codec: table.Codec{Kind: codec, Name: scalar},
	}
}

// scalarAttr returns the constraint for numbers of one type, such as I32Attr.
func scalarAttr(scalar string) *constraint {
	if _, isFloat := num.FormatNamed(scalar); isFloat {
		goType := "float64"
		if scalar == "f32" {
			goType = "float32"
		}
		c := plainValue(holding("float attr", table.Typed, exactType(scalar)), FloatValue, goType, table.BareValue, scalar)
		if scalar == "f80" || scalar == "f128" {
			c.value = Value{Go: irPointer("FloatAttr")}
		}
		return c
	}
	width, err := strconv.Atoi(strings.TrimLeft(scalar, "sui"))
	if err != nil {
		width = ir.IndexWidth
	}
	goWidth := 8
	for goWidth < width {
		goWidth *= 2
	}
	goType := strings.TrimPrefix(scalar[:strings.Index(scalar, "i")], "s") + "int" + strconv.Itoa(goWidth)
	c := plainValue(integerOf(scalar), IntValue, goType, table.BareValue, scalar)
	if scalar == "i1" {
		c.value = Value{Kind: BoolValue, Go: GoType{Name: "bool"}}
	} else if width > 64 {
		c.value = Value{Go: irPointer("IntegerAttr")}
	}
	return c
}

func denseArray(scalar string) *constraint {
	c := attrConstraint(holding("dense array attr", table.Typed, exactType(scalar)), irPointer("DenseArrayAttr"))
	c.codec = (table.Codec{Kind: table.NumbersValue, Name: scalar})
	if scalar[0] == 'i' && scalar != "i1" {
		c.value = Value{Kind: IntsValue, Go: GoType{Name: "int" + scalar[1:]}, Scalar: scalar}
	}
	return c
}

var prelude = func() map[string]*constraint {
	intOrIndex := anyOf(class("signless"), class("index"))
	dense := func(element *table.Constraint) *constraint {
		return attrConstraint(holding("dense attr", table.Typed, wrap(table.Each, element)), irPointer("DenseAttr"))
	}
	text := plainValue(class("string attr"), StringValue, "string", table.BareValue, "none")
	p := map[string]*constraint{
		"AnyType": anyTypeWhere(allOf()), "Index": anyTypeWhere(exactType("index")), "NoneType": anyTypeWhere(exactType("none")),
		"SignlessIntegerOrIndex": anyTypeWhere(intOrIndex), "SignlessIntegerLike": anyTypeWhere(like(class("signless"))),
		"SignlessIntegerOrIndexLike": anyTypeWhere(like(intOrIndex)), "FloatLike": anyTypeWhere(like(class("float"))),
		"BoolLike": anyTypeWhere(like(exactType("i1"))), "AnyShaped": typeConstraint(class("shaped"), irInterface("ShapedType")),
		"Ranked": anyTypeWhere(class("ranked")), "StaticShape": anyTypeWhere(class("static")), "Scalable": anyTypeWhere(class("scalable")),
		"AnyRankedTensor": typeConstraint(allOf(class("tensor"), class("ranked")), irPointer("TensorType")),

		"AnyAttr": anyAttrWhere(allOf()), "TypedAttr": anyAttrWhere(class("typed attr")),
		"ElementsAttr": attrConstraint(class("elements attr"), irInterface("ElementsAttr")),
		"UnitAttr":     plainValue(class("unit attr"), UnitValue, "bool", table.UnitValue, ""),
		"StringAttr":   text, "string": text, "BoolAttr": scalarAttr("i1"), "bool": scalarAttr("i1"), "IndexAttr": scalarAttr("index"),
		"SymbolNameAttr":       plainValue(class("string attr"), StringValue, "string", table.SymbolValue, ""),
		"FlatSymbolRefAttr":    plainValue(class("flat symbol attr"), SymbolValue, "string", table.AnyValue, ""),
		"TypeAttr":             lifted(anyTypeWhere(allOf())),
		"DenseIntElementsAttr": dense(anyOf(class("integer"), class("index"))), "DenseFPElementsAttr": dense(class("float")),
		"DenseBoolArrayAttr": denseArray("i1"), "float32": scalarAttr("f32"), "float64": scalarAttr("f64"),
	}
	p["UnitProp"] = plainValue(anyOf(class("unit attr"), integerOf("i1")), UnitValue, "bool", table.UnitValue, "")
	p["UnitProp"].unsetIsFalse = true
	for name, parts := range map[string][2]string{
		"AnyInteger": {"integer", "Integer"}, "SignlessInteger": {"signless", "Integer"}, "SignedInteger": {"signed", "Integer"},
		"UnsignedInteger": {"unsigned", "Integer"}, "AnyFloat": {"float", "Float"}, "AnyComplex": {"complex", "Complex"},
		"AnyTuple": {"tuple", "Tuple"}, "FunctionType": {"function", "Function"}, "AnyVector": {"vector", "Vector"},
		"AnyTensor": {"tensor", "Tensor"}, "AnyMemRef": {"memref", "MemRef"},
	} {
		p[name] = typeConstraint(class(parts[0]), irPointer(parts[1]+"Type"))
	}
	for name, parts := range map[string][2]string{
		"IntegerAttr": {"integer", "Integer"}, "FloatAttr": {"float", "Float"}, "ArrayAttr": {"array", "Array"},
		"DictionaryAttr": {"dict", "Dict"}, "SymbolRefAttr": {"symbol", "SymbolRef"}, "DenseArrayAttr": {"dense array", "DenseArray"},
		"DenseElementsAttr": {"dense", "Dense"}, "AffineMapAttr": {"map", "AffineMap"}, "IntegerSetAttr": {"set", "IntegerSet"},
		"LocationAttr": {"location", "Location"}, "DistinctAttr": {"distinct", "Distinct"},
	} {
		p[name] = attrConstraint(class(parts[0]+" attr"), irPointer(parts[1]+"Attr"))
	}
	for _, width := range []string{"8", "16", "32", "64"} {
		p["int"+width], p["uint"+width] = scalarAttr("i"+width), scalarAttr("ui"+width)
		p["DenseI"+width+"ArrayAttr"] = denseArray("i" + width)
	}
	p["DenseF32ArrayAttr"], p["DenseF64ArrayAttr"] = denseArray("f32"), denseArray("f64")
	for format := num.F16; format <= num.F8E8M0FNU; format++ {
		name := strings.ToUpper(format.String())
		p[name], p[name+"Attr"] = anyTypeWhere(exactType(format.String())), scalarAttr(format.String())
	}
	return p
}()

var integerName = regexp.MustCompile(`^([SU]?I[1-9]\d{0,5})(Attr)?$`)

// predefined returns the constraint of that name, or nil. Integer types of
// every width have one.
func predefined(name string) *constraint {
	m := integerName.FindStringSubmatch(name)
	switch {
	case m == nil:
		return prelude[name]
	case m[2] != "":
		return scalarAttr(strings.ToLower(m[1]))
	}
	return anyTypeWhere(exactType(strings.ToLower(m[1])))
}

// IsPredefined reports whether every spec has a constraint of that name.
func IsPredefined(name string) bool { return predefined(name) != nil }

func predefinedNames() []string {
	return slices.AppendSeq([]string{"I1", "I8", "I16", "I32", "I64", "I32Attr", "I64Attr"}, maps.Keys(prelude))
}
