package model

// This file derives Go names, and finds those that clash.

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/module"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/internal/table"
)

var (
	exportedName = regexp.MustCompile(`^[A-Z][A-Za-z0-9_]*$`)
	nameSuffix   = regexp.MustCompile(`^[A-Za-z0-9_]+$`)
	identifier   = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	keyword      = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_$.]*$`)
	word         = regexp.MustCompile(`\w+`)
	wordStart    = regexp.MustCompile(`([a-z0-9])([A-Z])`)
)

// CamelCase returns the Go name for a mnemonic or a field: its runs of letters
// and digits, each with a capital.
func CamelCase(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, part := range parts {
		parts[i] = strings.ToUpper(part[:1]) + part[1:]
	}
	return strings.Join(parts, "")
}

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

// goName returns the explicit name if there is one, and else that of name.
func (r *resolver) goName(name, explicit diag.Str, valid *regexp.Regexp) string {
	if explicit.IsSet() {
		if !valid.MatchString(explicit.Text) {
			r.errorf(explicit.Pos, "'%s' is not an exported Go name; start it with a capital, and use letters and digits", explicit.Text)
		}
		return explicit.Text
	}
	derived := CamelCase(name.Text)
	if !valid.MatchString(derived) {
		r.errorf(name.Pos, "'%s' gives no Go name; add a go_name", name.Text)
	}
	return derived
}

// standardMethods are the names for which go vet insists on the signature of a standard interface.
var standardMethods = []string{
	"GobDecode", "GobEncode", "MarshalJSON", "MarshalXML", "UnmarshalJSON", "UnmarshalXML",
	"ReadByte", "ReadRune", "UnreadByte", "UnreadRune", "WriteByte",
}

// checkMethodName reports a field whose methods Go's tools would take for standard ones.
func (r *resolver) checkMethodName(f *Field) {
	switch kind := f.Value.Kind; {
	case slices.Contains(standardMethods, f.GoName), f.GoName == "Seek" && kind == IntValue && f.Value.Go == GoType{Name: "int64"}:
		r.errorf(f.pos, "go vet keeps the method name %s for a standard interface; add a go_name", f.GoName)
	case (f.GoName == "Error" || f.GoName == "GoString") && (kind == StringValue || kind == SymbolValue) && !f.CanBeCleared():
		r.errorf(f.pos, "fmt would print the method %s in place of what has this field; add a go_name", f.GoName)
	}
}

// declare records a name of the generated package, a method as Type.Method.
// It reports whether the name was free.
func (r *resolver) declare(name string, pos diag.Pos) bool {
	first, taken := r.GoNames[name]
	switch {
	case !taken:
		r.GoNames[name] = pos
	case first == pos:
		r.errorf(pos, "the Go name %s would be generated twice; add a go_name", name)
	default:
		r.errorf(pos, "the Go name %s is already taken by what is defined at %v; give one a go_name", name, first)
	}
	return !taken
}

// declareAll declares names until one clashes, since the rest then do too.
func (r *resolver) declareAll(pos diag.Pos, names ...string) bool {
	for _, name := range names {
		if !r.declare(name, pos) {
			return false
		}
	}
	return true
}

func (r *resolver) declareMethods(receiver string, pos diag.Pos, methods ...string) bool {
	for _, method := range methods {
		if !r.declare(receiver+"."+method, pos) {
			return false
		}
	}
	return true
}

// StageName returns the builder type that asks for required field i, or the
// last stage if i is their number.
func (op *Op) StageName(i int) string {
	if i == len(op.Stages) {
		return op.GoName + "Builder"
	}
	return op.GoName + "BuilderNeeds" + op.Stages[i].GoName
}

// Accessors returns the names of a field's methods on its op's handle.
func (f *Field) Accessors() []string {
	names := []string{f.GoName}
	switch part, lone := f.Ref.Part, f.IsLone(); {
	case part == table.Operand && lone && f.HasLanes:
		return append(names, "Set"+f.GoName, f.GoName+"Use", f.GoName+"ElementType", f.GoName+"VectorShape")
	case part == table.Operand && lone:
		return append(names, "Set"+f.GoName, f.GoName+"Use")
	case part == table.Attribute && f.CanBeCleared():
		return append(names, "Set"+f.GoName, "Clear"+f.GoName)
	case part == table.Operand || part == table.Attribute || part == table.Successor && lone:
		return append(names, "Set"+f.GoName)
	}
	return names
}

// CanBeCleared reports whether an attribute can be absent in a way that its
// Go value cannot show, so that its getter also returns a bool.
func (f *Field) CanBeCleared() bool {
	switch f.Value.Kind {
	case AttrValue, TypeValue, UnitValue, IntsValue, ListValue:
		return false
	}
	return f.Arity == table.Optional && f.Default == ""
}

func (r *resolver) declareOpNames(op *Op, pos diag.Pos) {
	handle := op.GoName + "Op"
	if !r.declareAll(pos, handle, handle+"Name", "As"+handle, "New"+handle, "New"+op.GoName+"Builder", op.GoName+"Builder") {
		return
	}
	r.declareMethods(handle, pos, "Operation", "OpName", "Loc", "Verify", "String")
	r.declareMethods(op.GoName+"Builder", pos, "Build")
	for _, extra := range op.Extras {
		r.declareMethods(handle, pos, string(extra))
	}
	if op.RunHook != nil {
		r.declareMethods(handle, op.RunHook.Pos, "Interpret")
	}
	for _, m := range op.Methods {
		r.declareMethods(handle, m.pos, m.GoName)
	}
	for _, implemented := range op.Interfaces {
		r.declareMethods(handle, pos, "Is"+implemented.GoName)
	}
	for _, f := range op.Fields {
		r.checkMethodName(f)
		if r.declareMethods(handle, f.pos, f.Accessors()...) && f.Skippable {
			r.declareMethods(op.GoName+"Builder", f.pos, f.GoName)
		}
	}
	for i, f := range op.Stages {
		if r.GoNames[handle+"."+f.GoName] == f.pos {
			r.declare(op.StageName(i), f.pos)
		}
	}
}

// IsLone reports whether the field has at most one value.
func (f *Field) IsLone() bool { return f.Arity == table.Single || f.Arity == table.Optional }

// SafeParam returns a name for a Go parameter that hides nothing which
// generated code needs, and that taken does not report.
func SafeParam(field string, taken func(string) bool) string {
	name := "v"
	if camel := CamelCase(field); exportedName.MatchString(camel) {
		name = strings.ToLower(camel[:1]) + camel[1:]
	}
	reserved := []string{"b", "c", "p", "w", "loc", "ir", "impl", "text", "rewrite"}
	for token.IsKeyword(name) || types.Universe.Lookup(name) != nil || slices.Contains(reserved, name) || strings.HasPrefix(name, "opgen") || taken(name) {
		name = "the" + strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

var packageName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// IsDialectName reports whether name can be the prefix of ops.
func IsDialectName(name string) bool { return identifier.MatchString(name) && name[0] != '_' }

func isPackageName(name string) bool {
	unusable := []string{"main", "init", "internal", "vendor", "testdata", "documentation"}
	return packageName.MatchString(name) && !token.IsKeyword(name) && !slices.Contains(unusable, name) && !strings.HasSuffix(name, "_test") &&
		module.CheckImportPath("example.com/"+name) == nil // which refuses the device names of Windows
}

// PackageFor returns a go_package that suits a dialect's name.
func PackageFor(dialect string) string {
	if name := strings.ToLower(dialect); isPackageName(name) {
		return name
	}
	return strings.ToLower(dialect) + "dialect"
}
