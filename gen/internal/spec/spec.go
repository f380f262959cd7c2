// Package spec declares the keys of the spec language. The reader and the JSON
// Schema both come from these structs and their tags:
//
//	key   the key's name, then "short" if a lone scalar stands for this key,
//	      "required" if it must be there, and "one" if a list may be one scalar
//	doc   what editors show
//	enum  the values allowed
package spec

import "github.com/opgen/opgen/gen/internal/diag"

// Version is the newest format of spec that this generator reads.
const Version = 1

// Str is a scalar with its position.
type Str = diag.Str

// Bool is true or false, with its position.
type Bool struct {
	Value bool
	Pos   diag.Pos
}

// Named is one entry of a Map or a List.
type Named[T any] struct {
	Name  Str
	Value T
}

// Map is a YAML map, sorted by key so that the order written never matters.
type Map[T any] []Named[T]

// List is a YAML list of maps with one key each.
type List[T any] []Named[T]

// Names is a List in which a lone name is an entry with no settings.
type Names[T any] []Named[T]

// Text is the documentation of a definition.
type Text struct {
	Summary     Str `key:"summary" doc:"One sentence that says what this is."`
	Description Str `key:"description" doc:"Further paragraphs of plain text."`
}

// File is one spec file. Several files may name the same dialect.
type File struct {
	Version Str `key:"version" doc:"The format of the spec. It is 1 when absent."`
	Dialect Str `key:"dialect,required" doc:"The prefix of the dialect's ops, types and attributes."`
	Text
	GoPackage     Str   `key:"go_package" doc:"The name of the Go package, if not that of the dialect."`
	StripPrefixes []Str `key:"strip_prefixes,one" doc:"Prefixes of mnemonics that Go names leave out."`
	Constant      []Str `key:"constant,one" doc:"The op that makes the dialect's constants, or several to try in order."`
	Imports       []Str `key:"imports,one" doc:"Other Go modules whose dialects this spec refers to."`
	PassThrough   Bool  `key:"pass_through" doc:"Keep types and attributes that the spec does not define as text."`
	Hooks         []Str `key:"hooks,one" doc:"The dialect's handwritten functions." enum:"constant,verify_attribute"`

	Enums       Map[Enum]       `key:"enums" doc:"Sets of named integers or flags."`
	Constraints Map[Constraint] `key:"constraints" doc:"Names for constraints."`
	Functions   Map[Function]   `key:"functions" doc:"Names for expressions with parameters."`
	Types       Map[Parametric] `key:"types" doc:"The dialect's types, by mnemonic."`
	Attributes  Map[Parametric] `key:"attributes" doc:"The dialect's attributes, by mnemonic."`
	Interfaces  Map[Interface]  `key:"interfaces" doc:"Go interfaces that ops can list among their traits."`
	Families    Map[Op]         `key:"families" doc:"Parts that several ops share."`
	Ops         Map[Op]         `key:"ops" doc:"The dialect's ops, by mnemonic."`
	Rules       Map[[]Rule]     `key:"rules" doc:"Named sets of rewrite rules. --canonicalize applies the set of that name."`

	Amend Amendments `key:"amend" doc:"Changes to what other files of the dialect define, such as an imported one."`
}

// Enum is a set of named integers or flags.
type Enum struct {
	Text
	Cases     Names[Case] `key:"cases,required" doc:"The names in order, each optionally with a value."`
	Flags     Bool        `key:"flags" doc:"Make the cases bits that can be combined."`
	Separator Str         `key:"separator" doc:"What is written between flags: a comma or a bar, with any spaces."`
	Quoted    Bool        `key:"quoted" doc:"Write several flags as one string."`
	Storage   Str         `key:"storage" doc:"Store the enum as an integer of this type, and not by name."`
	Mnemonic  Str         `key:"mnemonic" doc:"The mnemonic of the attribute that holds the enum by name."`
	Format    Str         `key:"format" doc:"The syntax of that attribute, around $value."`
	GoName    Str         `key:"go_name" doc:"The name of the Go type."`
}

// Case is one name of an enum.
type Case struct {
	Value   Str `key:"value,short" doc:"An integer, or earlier flags joined by |."`
	Summary Str `key:"summary" doc:"What the case means."`
	GoName  Str `key:"go_name" doc:"What follows the enum's name in the Go constant."`
}

// Constraint is a name for a constraint.
type Constraint struct {
	Is        Str `key:"is,short" doc:"The constraint's expression."`
	Predicate Str `key:"predicate" doc:"Declare a Go function that decides on a type or an attribute." enum:"type,attribute"`
	Summary   Str `key:"summary" doc:"What the constraint allows, as error messages should say it."`
}

// Function is a name for an expression with parameters.
type Function struct {
	Params  []Str `key:"params,one" doc:"The names of its parameters."`
	Is      Str   `key:"is,required" doc:"Its value. It cannot call itself."`
	Summary Str   `key:"summary" doc:"What it gives."`
}

// Conditions is what must hold of fields or parameters, beyond their own constraints.
type Conditions struct {
	Let      List[Str]   `key:"let" doc:"Names for expressions. Each is computed when it is first needed."`
	Requires []Condition `key:"requires,one" doc:"Conditions that the verifier checks, in order."`
}

// Condition is one item of requires.
type Condition struct {
	Check   Str `key:"check,short,required" doc:"The condition."`
	Message Str `key:"message" doc:"What the error says if it does not hold."`
}

// Parametric is a type or an attribute.
type Parametric struct {
	Text
	Params List[Field] `key:"params" doc:"The parameters in order."`
	Format Str         `key:"format" doc:"The syntax after the mnemonic."`
	Alias  Str         `key:"alias" doc:"The name under which instances are defined at the top of a file."`
	Traits []Str       `key:"traits,one" doc:"Where the type may be used, and whether it has a shape." enum:"VectorElement,MemRefElement,Shaped"`
	Hooks  []Str       `key:"hooks,one" doc:"The handwritten functions." enum:"verify,syntax,alias"`
	GoName Str         `key:"go_name" doc:"The name of the Go type, without Type or Attr."`
	Conditions
	Waiver
}

// Waiver lets a format be ambiguous.
type Waiver struct {
	AmbiguousFormat Bool `key:"ambiguous_format" doc:"Accept a format whose text may not read back, to match an existing syntax."`
}

// Field is an operand, result, attribute or parameter.
type Field struct {
	Type     Str `key:"type,short,required" doc:"The field's constraint."`
	Default  Str `key:"default" doc:"The value of an attribute or parameter that is not given."`
	Sizes    Str `key:"sizes" doc:"The attribute that holds the sizes of a variadic of variadics."`
	Property Str `key:"property" doc:"How bytecode stores an attribute that is a Property in ODS." enum:"unit,bool,i8,i16,i32,i64,string,enum,Optional(bool),Optional(i32),Optional(i64),Optional(string),List(bool),List(i32),List(i64),List(string),custom"`
	Summary  Str `key:"summary" doc:"What the field is for."`
	GoName   Str `key:"go_name" doc:"The name of the Go accessor."`
}

// Region is a list of blocks inside an op.
type Region struct {
	Type       Str    `key:"type,short" doc:"AnyRegion, one with a number of blocks such as SizedRegion(1), or Variadic of one."`
	Arguments  *[]Str `key:"arguments" doc:"The types that its first block takes."`
	Terminator Str    `key:"terminator" doc:"The op that ends each block that leaves it."`
	Yields     *[]Str `key:"yields" doc:"The types of the operands of that op."`
	Summary    Str    `key:"summary" doc:"What the region is for."`
	GoName     Str    `key:"go_name" doc:"The name of the Go accessor."`
}

// Successor is a block that an op may branch to.
type Successor struct {
	Type     Str `key:"type,short" doc:"AnySuccessor, or Variadic(AnySuccessor)."`
	Operands Str `key:"operands" doc:"The operand field whose values become the block's arguments."`
	Summary  Str `key:"summary" doc:"When the branch is taken."`
	GoName   Str `key:"go_name" doc:"The name of the Go accessor."`
}

// Fields is the fields that ops and interfaces both have.
type Fields struct {
	Operands   List[Field]  `key:"operands" doc:"The operands in order."`
	Attributes List[Field]  `key:"attributes" doc:"The inherent attributes."`
	Results    List[Field]  `key:"results" doc:"The results in order."`
	Regions    List[Region] `key:"regions" doc:"The regions in order."`
	Traits     []Str        `key:"traits,one" doc:"Traits and interfaces."`
}

// Interface is what several ops have in common, for generic Go code.
type Interface struct {
	Text
	Extends []Str `key:"extends,one" doc:"The interfaces that this one includes."`
	Fields
	Methods List[Method] `key:"methods" doc:"Values that each op gives by a let of that name, or else by a Go function."`
}

// Method is a value that the ops of an interface have.
type Method struct {
	Type    Str `key:"type,short,required" doc:"What it returns." enum:"int64,bool,Type,List(int64),List(bool),List(Type)"`
	Is      Str `key:"is" doc:"Its value for the ops that have no let of its name."`
	Summary Str `key:"summary" doc:"What it means."`
	GoName  Str `key:"go_name" doc:"The name of the Go method."`
}

// Op is an op, or a family of them.
type Op struct {
	Text
	Family []Str `key:"family,one" doc:"The family to start from, or several in order."`
	GoName Str   `key:"go_name" doc:"The name of the Go handle, without Op."`
	Fields
	Properties List[Field]      `key:"properties" doc:"Plain values, which are stored and written like attributes."`
	Successors Names[Successor] `key:"successors" doc:"The blocks that the op may branch to."`

	Format Str `key:"format" doc:"The op's syntax, in the format language of ODS."`
	Waiver
	DefaultDialect Str    `key:"default_dialect" doc:"The prefix that ops in this op's regions leave out."`
	ResultNames    *[]Str `key:"result_names,one" doc:"What to call each result field in text."`
	Hooks          []Str  `key:"hooks,one" doc:"The handwritten functions." enum:"verify,verify_regions,verify_symbols,infer,syntax,needs_generic,result_names,argument_names,simplify,canonicalize,effects,speculatable,run"`

	Conditions
	Compute []Str `key:"compute,one" doc:"The op's whole results: an expression for each result field."`

	Flow   []Edge  `key:"flow" doc:"The ways into, between and out of the op's regions."`
	Memory *Memory `key:"memory" doc:"The one step on memory that the op is."`

	Eval      []Str `key:"eval,one" doc:"What the op computes: an expression for each result."`
	Undefined Str   `key:"undefined" doc:"When running the op is undefined behaviour."`
	Poison    Str   `key:"poison" doc:"When the op's results are poison."`

	Examples        []Str     `key:"examples,one" doc:"Valid IR, which becomes a test and appears in the docs."`
	InvalidExamples []Invalid `key:"invalid_examples,one" doc:"IR that must be refused, which becomes a test."`
}

// Edge is one way for control to go through an op.
type Edge struct {
	From Str    `key:"from" doc:"The region that has ended. Without it, the edge is for when the op starts."`
	To   Str    `key:"to" doc:"The region to run next. Without it, the op ends."`
	When Str    `key:"when" doc:"The condition for taking this edge, and not a later one."`
	Pass *[]Str `key:"pass,one" doc:"The arguments of that region, or the op's results. The default is all that was yielded."`
}

// Memory is a step on memory. It has one of allocate, load, store and free.
type Memory struct {
	Allocate Str   `key:"allocate" doc:"The result that stands for new memory."`
	Stack    Bool  `key:"stack" doc:"Free the new memory when its function returns."`
	Initial  Str   `key:"initial" doc:"The operand that fills the new memory."`
	Sizes    []Str `key:"sizes,one" doc:"The operands that give its dynamic sizes."`
	Load     Str   `key:"load" doc:"The operand whose memory the op's result is read from."`
	Store    Str   `key:"store" doc:"The operand that is written."`
	To       Str   `key:"to" doc:"The operand whose memory it is written to."`
	At       []Str `key:"at,one" doc:"The operands that are the indices of a load or a store."`
	Free     Str   `key:"free" doc:"The operand whose memory is freed."`
}

// Invalid is an example that must be refused.
type Invalid struct {
	Text  Str `key:"text,short,required" doc:"The IR."`
	Error Str `key:"error" doc:"A part of the message that it must get."`
}

// Rule is a rewrite.
type Rule struct {
	Rule           Str       `key:"rule,short,required" doc:"What to match, then =>, then what replaces it."`
	Name           Str       `key:"name" doc:"What to call the rule in messages."`
	Let            List[Str] `key:"let" doc:"Names for terms that the rule repeats."`
	When           Str       `key:"when" doc:"A condition on the rule's constants, attributes and types."`
	Unchecked      Bool      `key:"unchecked" doc:"Ship the rule without checking it against the ops' semantics."`
	AssumeNoPoison Bool      `key:"assume_no_poison" doc:"Check the rule only on inputs that are not poison."`
}
