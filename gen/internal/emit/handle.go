package emit

// This file writes an op's handle and its accessors.

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
)

// opFile writes one op.
type opFile struct {
	*file
	op *model.Op
	// handle is the Go type, and inner the expression for its operation.
	handle, inner string
}

func (f *file) op(op *model.Op) {
	handle := op.GoName + "Op"
	// A field name of its own keeps one handle from being converted to another.
	o := opFile{f, op, handle, "o.op" + op.GoName}
	f.declare(handle+"Name is the full name of "+handle+".", "const $1Name = $2", handle, jen.Lit(op.Table.Name))
	f.declare(handle+" is a handle to a "+op.Table.Name+" op.\n\n"+op.Summary+"\n\n"+op.Description, "type $1 struct{ op$2 *ir.Operation }", handle, op.GoName)
	f.declare("As"+handle+" returns the handle of op, and whether op is a "+op.Table.Name+".",
		"func As$1(op *ir.Operation) ($1, bool) {\nif !impl.Is(op, &$2) {\nreturn $1{}, false\n}\nreturn $1{op}, true\n}", handle, tableName(handle))
	o.method("Operation returns the underlying operation.", "Operation() *ir.Operation { return $1 }")
	o.method("OpName returns the op's full name, even for a zero handle.", "OpName() string { return $2Name }", handle)
	o.method("Loc returns where the op came from.", "Loc() ir.Location { return $1.Loc() }")
	o.method("Verify checks the op and everything inside it.", "Verify() error { return ir.Verify(o) }")
	o.method("String returns the op as text.", "String() string { return text.Format(o) }")
	for _, field := range op.Fields {
		o.accessors(field)
	}
	for _, extra := range op.Extras {
		o.extra(extra)
	}
	for _, i := range op.Interfaces {
		o.method("Is"+i.GoName+" marks the op as a "+i.GoName+".", "Is$2() {}", i.GoName)
	}
	for _, m := range op.Methods {
		o.interfaceMethod(m)
	}
	if h := op.RunHook; h != nil {
		receiver := map[bool]string{true: "o", false: "$1"}[h.Params[0].Type == handle]
		o.method("Interpret runs the op for package interp.",
			"Interpret(f *opgeninterp.Frame, operands []opgeninterp.Value) []opgeninterp.Value {\nreturn $2("+receiver+", f, operands)\n}", h.Name)
	}
	o.builder()
	f.declare("", "var $1 = $2", tableName(handle), f.table(reflect.ValueOf(*op.Table), code("Handle: func(op *ir.Operation) ir.Op { return $1{op} }", handle)))
}

// method writes a method of the handle. In the snippet $1 is its operation.
func (o opFile) method(doc, snippet string, args ...any) {
	o.declare(doc, "func (o "+o.handle+") "+snippet, append([]any{o.inner}, args...)...)
}

// itemTypes has the Go type of one item of each part.
var itemTypes = map[table.Part]string{table.Operand: "*ir.Value", table.Result: "*ir.Value", table.Region: "*ir.Region", table.Successor: "*ir.Block"}

func getterType(f *model.Field) jen.Code {
	switch {
	case f.CanBeCleared() && f.Ref.Part == table.Attribute:
		return code("($1, bool)", valueType(f.Value))
	case f.Ref.Part == table.Attribute:
		return valueType(f.Value)
	}
	return code(map[table.Arity]string{table.Variadic: "[]", table.Nested: "[][]"}[f.Arity] + itemTypes[f.Ref.Part])
}

// setterParam returns the parameter of a field's setter, and the impl.Group made from it.
func setterParam(f *model.Field, name string, last bool) (param, group jen.Code) {
	item, list := itemTypes[f.Ref.Part], "[]"
	if last {
		list = "..."
	}
	switch {
	case f.Ref.Part == table.Attribute:
		return jen.Id(name).Add(valueType(f.Value)), nil
	case f.Ref.Part == table.Region:
		return code("$1 int", name), jen.Id(name)
	case f.Ref.Part == table.Result:
		item = "ir.Type"
	}
	switch f.Arity {
	case table.Variadic:
		return code("$1 "+list+item, name), code("impl.Many($1)", name)
	case table.Nested:
		return code("$1 "+list+"[]"+item, name), code("impl.Nested($1)", name)
	}
	return code("$1 "+item, name), code("impl.One($1)", name)
}

// named returns a noun and the field's name for a comment, without saying "result result".
func named(noun string, f *model.Field) string {
	if strings.TrimSuffix(noun, "s") == strings.TrimSuffix(f.Name, "s") {
		return f.Name
	}
	return noun + " " + f.Name
}

func (o opFile) accessors(f *model.Field) {
	part, index := f.Ref.Part, f.Ref.Index
	if part == table.Attribute {
		o.attrAccessors(f)
		return
	}
	// A field's position is known if all before it are single, and sizes cannot disagree.
	direct := !slices.ContainsFunc(o.op.Table.Fields(part)[:index+1], func(f table.Field) bool { return f.Arity != table.Single })
	title := model.CamelCase(string(part))
	var body string
	switch {
	case direct:
		body = "$1." + title + "($3)"
	case part == table.Region || part == table.Successor:
		body = "impl." + title + "s($1, $3)"
		if f.IsLone() {
			body += "[0]"
		}
	case f.Arity == table.Nested:
		body = "impl.ValueGroups($1, $3)"
	case f.IsLone():
		body = "impl.Value($1, $5, $3)"
	default:
		body = "impl.Values($1, $5, $3)"
	}
	noun := named(string(part)+map[table.Arity]string{table.Variadic: "s", table.Nested: " lists"}[f.Arity], f)
	doc := f.GoName + " returns the " + noun
	if f.Arity == table.Optional {
		doc += ", or nil"
	}
	o.method(doc+". "+f.Summary, "$2() $4 { return "+body+" }", f.GoName, index, getterType(f), jen.Lit(string(part)))

	param, group := setterParam(f, "v", true)
	if part == table.Operand {
		o.method("Set"+f.GoName+" replaces the "+noun+".", "Set$2($3) { impl.SetOperands($1, $4, $5) }", f.GoName, param, index, group)
	} else if part == table.Successor && f.IsLone() {
		o.method("Set"+f.GoName+" redirects the "+noun+".", "Set$2($3) { impl.SetSuccessor($1, $4, v) }", f.GoName, param, index)
	}
	if part == table.Operand && f.IsLone() {
		o.method(f.GoName+"Use returns the edge to the "+noun+".", "$2Use() *ir.Use { return impl.Use($1, $3) }", f.GoName, index)
	}
	if part == table.Operand && f.HasLanes {
		o.method(f.GoName+"ElementType returns the type of "+f.Name+", or that of its elements if it is a vector.",
			"$2ElementType() ir.Type { return ir.ElementType(o.$2().Type()) }", f.GoName)
		o.method(f.GoName+"VectorShape returns the dimensions of "+f.Name+", if it is a vector.",
			"$2VectorShape() (shape []int64, scalable, isVector bool) {\nreturn impl.VectorShape(o.$2())\n}", f.GoName)
	}
}

func (o opFile) attrAccessors(f *model.Field) {
	slot := code("$1.Slot($2)", o.inner, f.Ref.Index)
	if f.Default != "" {
		slot = code("impl.Slot($1, $2)", o.inner, f.Ref.Index)
	}
	o.getter(code("o $1", o.handle), f, slot, "attribute")
	o.method("Set"+f.GoName+" replaces the attribute "+f.Name+".", "Set$2(v $3) {\n$1.SetSlot($4, $5)\n}",
		f.GoName, valueType(f.Value), f.Ref.Index, encodeField(f, code("$1.Context()", o.inner), "v"))
	if f.CanBeCleared() {
		o.method("Clear"+f.GoName+" removes the attribute "+f.Name+".", "Clear$2() { $1.SetSlot($3, nil) }", f.GoName, f.Ref.Index)
	}
}

var extras = map[model.Extra][2]string{
	model.OnlyResult:        {"the op's only result", "*ir.Value { return $1.Result(0) }"},
	model.OnlyResultType:    {"the type of the op's only result", "ir.Type { return $1.Result(0).Type() }"},
	model.CommonType:        {"the type that all operands and results have, or nil", `ir.Type { return impl.CommonType($1, "operand", "result") }`},
	model.CommonOperandType: {"the type that all operands have, or nil", `ir.Type { return impl.CommonType($1, "operand") }`},
	model.CommonResultType:  {"the type that all results have, or nil", `ir.Type { return impl.CommonType($1, "result") }`},
	model.Signature:         {"the function's type", "ir.Signature { return impl.SignatureOf($1) }"},
	model.CallTarget:        {"the symbol called, or nil for an indirect call", "*ir.SymbolRefAttr { return impl.CallTarget($1) }"},
	model.CallArguments:     {"the values passed", "[]*ir.Value { return impl.CallArguments($1) }"},
}

func (o opFile) extra(e model.Extra) {
	o.method(string(e)+" returns "+extras[e][0]+".", "$2() "+extras[e][1], string(e))
}

func methodDoc(m *model.Method) string {
	return m.GoName + " returns the op's " + m.Name + ", and whether it is known. " + m.Summary
}

func (o opFile) interfaceMethod(m model.OpMethod) {
	value := code("opgenshapes.Let["+m.Item+"]($1, $2)", o.inner, m.Let)
	if m.Hook != nil {
		value = code("$1(o)", m.Hook.Name)
	} else if m.IsList {
		value = code("opgenshapes.ListLet["+m.Item+"]($1, $2)", o.inner, m.Let)
	}
	o.method(methodDoc(m.Method), "$2() "+m.Results()+" { return $3 }", m.GoName, value)
}
