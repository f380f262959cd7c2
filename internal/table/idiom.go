package table

// This file lists the directives that stand for idioms which MLIR's dialects write in C++.

// The idioms that write types. Then has a TypeDirective for each field.
const (
	// CompactType is one type if all are equal, and else a function type.
	CompactType ElementKind = "compact-type"
	// SelectType is CompactType, but that the first operand has a type of its own.
	SelectType ElementKind = "select-type"
	// ComplexType is the result's type if the operands are its parts, and else a function type.
	ComplexType ElementKind = "complex-type"
	// TupleType is the result's type, whose members are those of the operands.
	TupleType ElementKind = "tuple-type"
	// PairwiseType is the types of the operands, which the results have too.
	PairwiseType ElementKind = "pairwise-type"
	// SemiFunctionalType is the one operand's type if there is no result, and else a function type.
	SemiFunctionalType ElementKind = "semi-functional-type"
)

// The other idioms.
const (
	// TypedValue is the attribute Then[0], whose type is that of the result Then[1].
	TypedValue ElementKind = "typed-value"
	// SliceRanges is three arrays, as in [0:4, 1:8:2].
	SliceRanges ElementKind = "slice-ranges"
	// FloatFormat is two integers, as in e8m23.
	FloatFormat ElementKind = "float-format"
	// Dimensions is one array or several integers, as in 4x?x8.
	Dimensions ElementKind = "dimensions"
	// CommaAfter is a list of operands with a comma after each.
	CommaAfter ElementKind = "comma-after"
	// KeywordIf is the Literal Then[0] if the result Then[1] is there. That has the type Text.
	KeywordIf ElementKind = "keyword-if"
	// CaseRegions is an array and a list of regions, as in case 1 {...} case 2 {...}.
	CaseRegions ElementKind = "case-regions"
	// Selection is an array and two flags, as in 1, 2 or except(1, 2) or all.
	Selection ElementKind = "selection"
	// NamedOperands is operands and an array of their names, with the Literal Then[2] between each two.
	NamedOperands ElementKind = "named-operands"
)

// The codecs that only an Element asks for.
const (
	// CaseValue is the attribute Name, which holds an Enum, written as its case alone.
	// On an AttrDict it has no Name, and asks for that of each such attribute.
	CaseValue CodecKind = "case"
	// QuotedValue is CaseValue or, if Name is a scalar type, EnumValue, as one string.
	QuotedValue CodecKind = "quoted"
	// SizesValue is an array of i64, dense if Name is set, as in [4, ?].
	SizesValue CodecKind = "sizes"
)

// WritesTypes reports whether k is an idiom for the types of operands and results.
func (k ElementKind) WritesTypes() bool {
	switch k {
	case CompactType, SelectType, ComplexType, TupleType, PairwiseType, SemiFunctionalType:
		return true
	}
	return false
}

// IsIdiom reports whether k is one of the kinds in this file.
func (k ElementKind) IsIdiom() bool {
	switch k {
	case TypedValue, SliceRanges, FloatFormat, Dimensions, CommaAfter, KeywordIf, CaseRegions, Selection, NamedOperands:
		return true
	}
	return k.WritesTypes()
}
