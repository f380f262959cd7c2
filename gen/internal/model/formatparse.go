package model

// This file reads the format language, without knowing what its variables are.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/internal/table"
)

// element is a table.Element that is still being checked.
type element struct {
	table.Element
	then, otherwise []*element
	// name is the variable, or the part such as "operands" that is meant whole.
	name  string
	whole bool
	// isFlag marks a unit attribute for which the rest of its group stands.
	isFlag bool
	// isShape marks a parameter that is written as a tensor's sizes are.
	isShape bool
	// notation is the directive around a variable that changes how it is written, or "".
	notation string
	// inOp tells an op's attribute from a parameter, and neverEmpty marks a whole part with a single field.
	inOp, neverEmpty bool
	field            *Field
	source           diag.Str
	offset           int
}

func (e *element) pos() diag.Pos { return e.source.At(e.offset) }

func tableOf(elements []*element) (list []table.Element) {
	for _, e := range elements {
		e.Then, e.Else = tableOf(e.then), tableOf(e.otherwise)
		list = append(list, e.Element)
	}
	return list
}

func walk(elements []*element, visit func(*element)) {
	for _, e := range elements {
		visit(e)
		walk(e.then, visit)
		walk(e.otherwise, visit)
	}
}

var (
	formatToken = regexp.MustCompile("^(`[^`]*`|\"(\\\\.|[^\"\\\\])*\"|\\$?[A-Za-z_][A-Za-z0-9_]*(-[a-z]+)*|[()<>,:?^|])")
	punctuation = []string{":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "->", "?", "+", "-", "*", "...", "|", "/"}
	directives  = append([]string{
		"attr-dict", "attr-dict-with-keyword", "prop-dict", "type", "qualified", "functional-type", "operands",
		"results", "regions", "successors", "oilist", "custom", "ref", "params", "struct",
	}, idiomNames()...)
)

type formatParser struct {
	source diag.Str
	offset int
	token  string
	depth  int
}

type formatError struct {
	offset  int
	message string
}

// parseFormat returns the elements of a format, and whether it could read them.
func (r *resolver) parseFormat(s diag.Str) (elements []*element, ok bool) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case formatError:
			r.errorf(s.At(fault.offset), "%s", fault.message)
		default:
			panic(fault)
		}
	}()
	p := &formatParser{source: s}
	p.next()
	elements = p.sequence()
	if p.token != "" {
		p.fail(p.offset, "unexpected '%s'; put literal text in backticks", p.token)
	}
	return elements, true
}

func (p *formatParser) fail(offset int, format string, args ...any) {
	panic(formatError{offset, fmt.Sprintf(format, args...)})
}

func (p *formatParser) next() string {
	left := p.token
	rest := strings.TrimLeft(p.source.Text[p.offset+len(left):], " \t\r\n")
	p.offset, p.token = len(p.source.Text)-len(rest), formatToken.FindString(rest)
	switch {
	case p.token != "" || rest == "":
	case rest[0] == '`':
		p.fail(p.offset, "the literal is never closed; end it with a backtick")
	default:
		p.fail(p.offset, "unexpected %q; put literal text in backticks, and a '$' before a field", []rune(rest)[0])
	}
	return left
}

func (p *formatParser) accept(token string) bool { return p.token == token && p.next() != "" }

func (p *formatParser) expect(token string) {
	if !p.accept(token) {
		p.fail(p.offset, "the format needs '%s' here; add it", token)
	}
}

func (p *formatParser) sequence() (elements []*element) {
	for p.token != "" && p.token != ")" && p.token != "|" {
		e := p.element()
		e.Anchor = p.accept("^")
		elements = append(elements, e)
	}
	return elements
}

func (p *formatParser) arguments() (args []*element) {
	p.expect("(")
	for len(args) == 0 && p.token != ")" || p.accept(",") {
		args = append(args, p.element())
	}
	p.expect(")")
	return args
}

func (p *formatParser) element() *element {
	const deepest = 64
	p.depth++
	if p.depth > deepest {
		p.fail(p.offset, "the format nests more than %d levels deep; flatten it", deepest)
	}
	defer func() { p.depth-- }()
	e := &element{source: p.source, offset: p.offset}
	switch token := p.next(); {
	case token == "":
		p.fail(e.offset, "the format ends too soon; finish the directive")
	case token[0] == '$':
		e.name = token[1:]
	case token[0] == '`':
		p.literal(e, token[1:len(token)-1])
	case token[0] == '"':
		e.Kind, e.whole = table.Literal, true
		e.Text, _ = strconv.Unquote(token)
	case token == "(":
		e.Kind, e.then = table.Group, p.sequence()
		p.expect(")")
		if p.accept(":") {
			p.expect("(")
			e.otherwise = p.sequence()
			p.expect(")")
		}
		p.expect("?")
	default:
		return p.directive(e, token)
	}
	return e
}

func (p *formatParser) literal(e *element, text string) {
	e.Kind, e.Text = table.Literal, text
	switch {
	case text == "" || text == " ":
		e.Kind = table.Whitespace
	case text == `\n`:
		e.Kind, e.Text = table.Whitespace, "\n"
	case !keyword.MatchString(text) && !slices.Contains(punctuation, text):
		p.fail(e.offset, "the literal `%s` is not one keyword or punctuation mark; split it into several", text)
	}
}

func (p *formatParser) directive(e *element, name string) *element {
	only := func(valid func(*element) bool, what string) *element {
		args := p.arguments()
		if len(args) != 1 || !valid(args[0]) {
			p.fail(e.offset, "%s takes %s; correct its argument", name, what)
		}
		return args[0]
	}
	isVariable := func(arg *element) bool { return arg.Kind == table.Variable }
	isField := func(arg *element) bool { return isVariable(arg) || arg.Kind == table.TypeDirective }
	switch name {
	case "attr-dict", "attr-dict-with-keyword", "prop-dict", "params":
		e.Kind = table.ElementKind(name)
	case "operands", "results", "regions", "successors":
		e.name, e.whole = strings.TrimSuffix(name, "s"), true
	case "type":
		e = only(isVariable, "one operand or result")
		e.Kind = table.TypeDirective
	case "dimensions":
		args := p.arguments()
		if len(args) != 1 || !isVariable(args[0]) || args[0].notation != "" {
			p.idiom(e, table.Dimensions, args)
			break
		}
		e = args[0]
		e.isShape = true
	case "qualified":
		e = only(isField, "one variable or type(...)")
		e.Qualified = true
	case "ref":
		e = only(func(arg *element) bool { return isField(arg) || arg.Kind == table.AttrDict }, "one variable or type(...)")
		e.Input = true
	case "functional-type":
		e.Kind, e.then = table.FunctionalType, p.arguments()
		if len(e.then) != 2 || !isVariable(e.then[0]) || !isVariable(e.then[1]) {
			p.fail(e.offset, "functional-type takes the inputs and the results; write functional-type(operands, results)")
		}
		e.then[0].Kind, e.then[1].Kind = table.TypeDirective, table.TypeDirective
	case "struct":
		e.Kind, e.then = table.Struct, p.arguments()
	case "custom":
		p.expect("<")
		e.Kind, e.Text = table.Custom, p.next()
		if !identifier.MatchString(e.Text) || !exportedName.MatchString(CamelCase(e.Text)) {
			p.fail(e.offset, "a custom directive needs a name; write custom<Name>(...)")
		}
		p.expect(">")
		e.then = p.arguments()
	case "oilist":
		p.expect("(")
		e.Kind = table.OIList
		for len(e.then) == 0 || p.accept("|") {
			clause := &element{Element: table.Element{Kind: table.Group}, source: p.source, offset: p.offset}
			clause.then = p.sequence()
			if len(clause.then) == 0 || clause.then[0].Kind != table.Literal {
				p.fail(clause.offset, "a clause of an oilist starts with a literal; add one")
			}
			e.then = append(e.then, clause)
		}
		p.expect(")")
	default:
		if idiomUsage[table.ElementKind(name)] != "" {
			p.idiom(e, table.ElementKind(name), p.arguments())
			break
		}
		if notationUsage[name] != "" {
			e = only(func(arg *element) bool {
				return (isVariable(arg) && !arg.whole && !arg.isShape || name == "keyword" && arg.Kind == table.AttrDict) && arg.notation == ""
			}, "one attribute or parameter")
			e.notation = name
			break
		}
		if !identifier.MatchString(strings.ReplaceAll(name, "-", "_")) {
			p.fail(e.offset, "unexpected '%s'; put literal text in backticks", name)
		}
		p.fail(e.offset, "unknown directive '%s'; %s", name, diag.Suggest(name, directives, "")+" A field starts with '$', and a keyword is in backticks")
	}
	return e
}

// spacer decides where spaces go, by the rules that give MLIR's text.
type spacer struct {
	inOp             bool
	wantSpace        bool
	afterPunctuation bool
}

func (s *spacer) sequence(elements []*element) {
	for _, e := range elements {
		switch e.Kind {
		case table.Literal:
			tight := "<>(){}[],"
			if s.afterPunctuation {
				tight = ">)}],"
			}
			e.Space = s.wantSpace && (len(e.Text) > 1 || !strings.Contains(tight, e.Text))
			s.wantSpace, s.afterPunctuation = len(e.Text) > 1 || !strings.Contains("<({[", e.Text), !keyword.MatchString(e.Text)
		case table.Whitespace:
			if e.Text != "\n" {
				s.wantSpace, s.afterPunctuation = false, e.Text == "" || !s.inOp && s.afterPunctuation
			}
		case table.Group:
			before := *s
			s.sequence(e.then)
			if !s.inOp {
				*s = before
			}
			s.sequence(e.otherwise)
		case table.OIList:
			s.sequence(e.then)
		case table.AttrDict, table.AttrDictWithKeyword, table.PropDict:
			s.afterPunctuation = false
		default:
			if !e.isFlag {
				e.Space, s.wantSpace, s.afterPunctuation = s.wantSpace || !s.afterPunctuation, !e.isShape, e.isShape
			}
		}
	}
}
