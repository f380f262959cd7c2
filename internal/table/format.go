package table

// Element is one item of a format.
type Element struct {
	Kind ElementKind
	// Space puts a space before the element.
	Space bool
	Text  string
	Ref   Ref
	// Then and Else are the parts of a compound element.
	Then, Else []Element
	// Anchor marks the element whose presence decides its group.
	Anchor bool
	// Qualified writes a dialect's type or attribute in full.
	Qualified bool
	// Input marks a ref(...) argument of a custom directive.
	Input bool
	// Codec, if set, writes an attribute or parameter in place of its own.
	Codec *Codec `since:"2"`
}

// ElementKind is what an Element reads and writes.
type ElementKind string

// The kinds of element.
const (
	// Literal is the keyword or punctuation Text.
	Literal ElementKind = "literal"
	// Whitespace writes Text, which is a newline, a space or nothing.
	Whitespace ElementKind = "whitespace"
	// Variable is the field or parameter Ref.
	Variable ElementKind = ""
	// TypeDirective is the types of Ref, stripped of the name Text if that is set.
	TypeDirective ElementKind = "type"
	// FunctionalType is (Then[0]) -> Then[1].
	FunctionalType      ElementKind = "functional-type"
	AttrDict            ElementKind = "attr-dict"
	AttrDictWithKeyword ElementKind = "attr-dict-with-keyword"
	PropDict            ElementKind = "prop-dict"
	// Group is Then or Else, by its anchor.
	Group ElementKind = "group"
	// OIList is the groups Then, in any order.
	OIList ElementKind = "oilist"
	// Custom calls the directive hook Text with the arguments Then. A Literal
	// among them is a string.
	Custom ElementKind = "custom"
	// Params is Then, separated by commas; Struct also gives their names.
	Params ElementKind = "params"
	Struct ElementKind = "struct"
	// FunctionSyntax is the whole syntax of a function-like op.
	FunctionSyntax ElementKind = "function"
)

// DynamicIndexList is the custom directive that the runtime supplies.
const DynamicIndexList = "DynamicIndexList"

// Walk calls visit for each element of a format, outermost first.
func Walk(format []Element, visit func(*Element)) {
	for i := range format {
		visit(&format[i])
		Walk(format[i].Then, visit)
		Walk(format[i].Else, visit)
	}
}

// Codec is how a format writes an attribute or a parameter.
type Codec struct {
	Kind CodecKind
	// Name is a scalar type, or the name of a dialect's type or attribute. For
	// AnyValue it is the token or sigil with which every allowed value starts.
	Name    string
	Enum    *Enum
	Element *Codec
}

// CodecKind is a way of writing an attribute.
type CodecKind string

// The kinds of codec.
const (
	// AnyValue is an attribute in full.
	AnyValue CodecKind = ""
	// BareValue leaves out the attribute's type, which is Name.
	BareValue CodecKind = "bare"
	// UnitValue is written by the group that it anchors.
	UnitValue CodecKind = "unit"
	// SymbolValue is a string written as @name.
	SymbolValue CodecKind = "symbol"
	// EnumValue is an integer of type Name written as a case of Enum.
	EnumValue CodecKind = "enum"
	// StrippedValue is the dialect attribute Name, without that name.
	StrippedValue CodecKind = "stripped"
	// TypeValue is a type, without its name if Name is set.
	TypeValue CodecKind = "type"
	// NumbersValue is a dense array of Name, in square brackets.
	NumbersValue CodecKind = "numbers"
	// ListValue is an array of Element, separated by commas, without brackets.
	ListValue CodecKind = "list"
	// ShapeValue is an array of i64 written as in a tensor's type, each with an "x" after it.
	ShapeValue CodecKind = "shape"
)
