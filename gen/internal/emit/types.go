package emit

// This file writes enums, types, attributes and interfaces.

import (
	"reflect"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/opgen/opgen/gen/internal/model"
)

func (f *file) enum(e *model.Enum) {
	kind := " is an enum of the " + f.Name + " dialect."
	if e.Table.Separator != "" {
		kind = " is a set of flags of the " + f.Name + " dialect, which combine with |."
	}
	f.declare(e.GoName+kind+"\n\n"+e.Summary+"\n\n"+e.Description, "type $1 $2", e.GoName, e.GoType)
	cases := jen.Null()
	for i, c := range e.Cases {
		cases.Add(comment(c.Summary)).Add(code("$1 $2 = $3", c.GoName, e.GoName, strconv.FormatUint(e.Table.Cases[i].Value, 10))).Line()
	}
	f.declare("The cases of "+e.GoName+".", "const (\n$1)", cases)
	enum := f.literal(reflect.ValueOf(e.Table), true, false)
	f.declare("String returns the value as it is spelt in IR.", "func (v $1) String() string { return $2.Format(uint64(v)) }", e.GoName, enum)
	f.declare("Parse"+e.GoName+" returns the value that s spells, and whether it spells one.",
		"func Parse$1(s string) ($1, bool) {\nv, ok := $2.Parse(s)\nreturn $1(v), ok\n}", e.GoName, enum)
	if e.Table.Separator != "" {
		f.declare("Has reports whether all of the given flags are set.", "func (v $1) Has(flags $1) bool { return v&flags == flags }", e.GoName)
	}
}

func (f *file) parametric(p *model.Parametric) {
	noun, base := "attribute #", "ir.DialectAttr"
	if p.IsType {
		noun, base = "type !", "ir.DialectType"
	}
	f.declare(p.GoName+" is the "+noun+p.Name+".\n\n"+p.Summary+"\n\n"+p.Description, "type $1 struct{ "+base+" }", p.GoName)

	params, args := []jen.Code{code("c *ir.Context")}, []jen.Code{jen.Id("c"), jen.Id("Dialect"), jen.Lit(p.Name), jen.Lit(p.IsType)}
	for i, name := range f.params(p.Params) {
		if param := p.Params[i]; param.Skippable {
			args = append(args, jen.Nil())
		} else {
			params, args = append(params, jen.Id(name).Add(valueType(param.Value))), append(args, encode(param.Value, jen.Id("c"), name))
		}
	}
	f.declare("New"+p.GoName+" returns the instance with the given required parameters, which it does not verify.",
		"func New$1($2) *$1 {\nreturn impl.New($3).(*$1)\n}", p.GoName, jen.List(params...), jen.List(args...))
	f.declare("Verify checks the parameters, as reading them from text does.", "func (e *$1) Verify() error { return impl.VerifyParams(e) }", p.GoName)
	for i, param := range p.Params {
		f.getter(code("e *$1", p.GoName), param, code("impl.Param(e, $1)", i), "parameter")
		if param.Skippable {
			f.declare("With"+param.GoName+" returns the instance that differs from e in its "+param.Name+".",
				"func (e *$1) With$2(v $3) *$1 {\nreturn impl.With(e, $4, $5).(*$1)\n}",
				p.GoName, param.GoName, valueType(param.Value), i, encodeField(param, code("e.Context()"), "v"))
		}
	}
	if p.Shaped {
		f.declare("HasRank is always true.", "func (*$1) HasRank() bool { return true }", p.GoName)
		f.declare("NumElements returns the product of the shape, if all of it is static and that fits.",
			"func (e *$1) NumElements() (int64, bool) { return impl.NumElements(e) }", p.GoName)
		f.declare("WithElement returns the type that differs from e in its element type.",
			"func (e *$1) WithElement(t ir.Type) ir.ShapedType { return impl.WithElement(e, t) }", p.GoName)
	}
	f.declare("", "var $1 = $2", tableName(p.GoName), f.table(reflect.ValueOf(*p.Table), code("New: func() ir.Parametric { return &$1{} }", p.GoName)))
}

// getter writes the method that reads an attribute or a parameter.
func (f *file) getter(receiver jen.Code, field *model.Field, attr jen.Code, noun string) {
	doc := field.GoName + " returns the " + noun + " " + field.Name
	switch {
	case field.CanBeCleared():
		f.declare(doc+", and whether it is present. "+field.Summary, "func ($1) $2() $3 {\na := $4\nreturn $5, a != nil\n}",
			receiver, field.GoName, getterType(field), attr, decode(field.Value, jen.Id("a")))
		return
	case field.Default != "":
		doc += ", which is " + field.Default + " by default"
	}
	f.declare(doc+". "+field.Summary, "func ($1) $2() $3 { return $4 }", receiver, field.GoName, getterType(field), decode(field.Value, attr))
}

func (f *file) opInterface(i *model.Interface) {
	body := code("ir.Op").Line()
	for _, base := range i.Extends {
		body.Qual(base.Dialect.ImportPath, base.GoName).Line()
	}
	for _, field := range i.Fields {
		body.Add(comment(field.GoName + " returns the " + named(string(field.Ref.Part), field) + ". " + field.Summary))
		body.Add(code("$1() $2", field.GoName, getterType(field))).Line()
	}
	for _, m := range i.Methods {
		body.Add(comment(methodDoc(m))).Add(code("$1() "+m.Results(), m.GoName)).Line()
	}
	body.Add(comment("Is" + i.GoName + " marks the ops that declare the interface.")).Id("Is" + i.GoName).Call()
	f.declare(i.GoName+" is implemented by the ops that list it among their traits. Reach it with ir.As.\n\n"+i.Summary+"\n\n"+i.Description,
		"type $1 interface {\n$2\n}", i.GoName, body)
}
