package emit

// This file holds the small tools with which the other files write Go.

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/opgen/opgen/gen/internal/model"
)

// runtimePackages maps the names that snippets use to import paths.
var runtimePackages = map[string]string{
	"ir": model.RuntimePath + "/ir", "impl": model.RuntimePath + "/ir/impl", "text": model.RuntimePath + "/ir/text",
	"rewrite": model.RuntimePath + "/ir/rewrite", "irtest": model.RuntimePath + "/ir/irtest", "testing": "testing",
	"opgeninterp": model.RuntimePath + "/ir/interp", "opgenshapes": model.RuntimePath + "/ir/impl/shapes",
}

var snippetPart = regexp.MustCompile(`\$\d|\b(ir|impl|text|rewrite|irtest|testing|opgenshapes|opgeninterp)\.\w+`)

// code turns a snippet of Go into a statement, importing the runtime packages
// that it names. $1 to $9 stand for the arguments: a jen.Code, an int, or a
// string that is an identifier. Text from a spec must come as jen.Lit.
func code(snippet string, args ...any) *jen.Statement {
	s := jen.Null()
	var raw strings.Builder
	flush := func(next jen.Code) {
		s.Op(raw.String()).Add(next)
		raw.Reset()
	}
	end := 0
	for _, m := range snippetPart.FindAllStringIndex(snippet, -1) {
		raw.WriteString(snippet[end:m[0]])
		end = m[1]
		if pkg, name, qualified := strings.Cut(snippet[m[0]:end], "."); qualified {
			flush(jen.Qual(runtimePackages[pkg], name))
			continue
		}
		switch arg := args[snippet[m[0]+1]-'1'].(type) {
		case string:
			raw.WriteString(arg)
		case int:
			raw.WriteString(strconv.Itoa(arg))
		default:
			flush(arg.(jen.Code))
		}
	}
	return s.Op(raw.String() + snippet[end:])
}

// lines joins items into the body of a literal that has one on each line.
func lines(items []jen.Code) jen.Code {
	s := jen.Null()
	for _, item := range items {
		s.Line().Add(item).Op(",")
	}
	if len(items) > 0 {
		s.Line()
	}
	return s
}

// comment returns paragraphs as comment lines. Whatever they hold stays text.
func comment(paragraphs ...string) *jen.Statement {
	const width = 88
	s := jen.Null()
	write := func(line string) {
		if strings.HasPrefix(line, "+build") {
			line = strconv.Quote(line)
		}
		s.Comment(strings.TrimSpace("// " + line)).Line()
	}
	first := true
	for paragraph := range strings.SplitSeq(strings.Join(paragraphs, "\n\n"), "\n\n") {
		words := strings.FieldsFunc(paragraph, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
		if len(words) == 0 {
			continue
		}
		if !first {
			write("")
		}
		line := words[0]
		for _, word := range words[1:] {
			if len(line)+len(word) >= width {
				write(line)
				line = word
			} else {
				line += " " + word
			}
		}
		write(line)
		first = false
	}
	return s
}

// declare adds a documented declaration to the file.
func (f *file) declare(doc, snippet string, args ...any) {
	f.Add(comment(doc).Add(code(snippet, args...)).Line())
}

func goType(t model.GoType) *jen.Statement {
	s := jen.Null()
	if t.Pointer {
		s.Op("*")
	}
	if t.Path == "" {
		return s.Id(t.Name)
	}
	return s.Qual(t.Path, t.Name)
}

// valueType returns the Go type of an attribute's accessor.
func valueType(v model.Value) *jen.Statement {
	switch v.Kind {
	case model.ListValue:
		return jen.Index().Add(valueType(*v.Element))
	case model.IntsValue:
		return jen.Index().Add(goType(v.Go))
	}
	return goType(v.Go)
}

// decoder returns the function that turns an attribute into its Go value.
func decoder(v model.Value) *jen.Statement {
	switch v.Kind {
	case model.ListValue, model.AttrValue:
		return code("func(a ir.Attribute) $1 { return $2 }", valueType(v), decode(v, jen.Id("a")))
	case model.BoolValue, model.UnitValue:
		return code("impl.Bool")
	case model.StringValue, model.SymbolValue:
		return code("impl.String")
	}
	name := map[model.ValueKind]string{
		model.TypeValue: "TypeIn", model.IntValue: "Int", model.NamedEnumValue: "Int", model.FloatValue: "Float", model.IntsValue: "Ints",
	}[v.Kind]
	return code("impl."+name+"[$1]", goType(v.Go))
}

// decode returns the Go value of an attribute.
func decode(v model.Value, attr jen.Code) *jen.Statement {
	switch v.Kind {
	case model.AttrValue:
		return code("impl.As[$1]($2)", goType(v.Go), attr)
	case model.ListValue:
		return code("impl.List($1, $2)", attr, decoder(*v.Element))
	}
	return decoder(v).Call(attr)
}

// encode returns the attribute for the Go variable name, in the context ctx.
func encode(v model.Value, ctx jen.Code, name string) *jen.Statement {
	switch v.Kind {
	case model.ListValue:
		return code("impl.ListAttr($1, $2, func(v $3) ir.Attribute { return $4 })", ctx, name, valueType(*v.Element), encode(*v.Element, ctx, "v"))
	case model.NamedEnumValue:
		return jen.Qual(v.Holder.Dialect.ImportPath, "New"+v.Holder.GoName).Call(ctx, jen.Id(name))
	}
	return code(map[model.ValueKind]string{
		model.AttrValue: "impl.Erase($2)", model.TypeValue: "impl.TypeAttr($2)", model.IntValue: "impl.IntAttr($1, $3, $2)",
		model.FloatValue: "impl.FloatAttr($1, $3, $2)", model.BoolValue: "ir.NewBoolAttr($1, $2)", model.UnitValue: "impl.UnitAttr($1, $2)",
		model.StringValue: "ir.NewStringAttr($1, $2)", model.SymbolValue: "ir.NewSymbolRefAttr($1, $2)", model.IntsValue: "impl.IntsAttr($1, $3, $2)",
	}[v.Kind], ctx, name, jen.Lit(v.Scalar))
}

// encodeField is encode, except that a nil list leaves an optional attribute out.
func encodeField(f *model.Field, ctx jen.Code, name string) *jen.Statement {
	if kind := f.Value.Kind; f.Skippable && (kind == model.ListValue || kind == model.IntsValue) {
		return code("impl.Unless($1 == nil, $2)", name, encode(f.Value, ctx, name))
	}
	return encode(f.Value, ctx, name)
}
