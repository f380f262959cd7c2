package model

// This file resolves what op attributes and the parameters of types share.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/text"
)

// outerFunctions say how many of a field there are, and so wrap a whole constraint.
var outerFunctions = []string{"Optional", "Variadic", "List", "SelfType"}

// unwrap returns the argument of name(...) if n is that call, and else n.
func unwrap(n *expr.Node, name string) (inner *expr.Node, wrapped bool) {
	if n != nil && n.Is(expr.Call, name) && len(n.Args) == 1 {
		return n.Args[0], true
	}
	return n, false
}

// newField resolves the name of a field, and parses its constraint.
func (r *resolver) newField(entry spec.Named[spec.Field], ref table.Ref) (*Field, *expr.Node) {
	s := entry.Value
	f := &Field{Name: entry.Name.Text, Summary: s.Summary.Text, Written: s.Type.Text, Ref: ref, pos: entry.Name.Pos}
	if !identifier.MatchString(f.Name) {
		r.errorf(f.pos, "'%s' cannot name a field; use letters, digits and '_', and start with a letter", f.Name)
	} else {
		f.GoName = r.goName(entry.Name, s.GoName, exportedName)
	}
	if s.Default.IsSet() && ref.Part != table.Attribute {
		r.errorf(s.Default.Pos, "only attributes and parameters have defaults; remove this")
	}
	if ref.Part != table.Attribute {
		r.refuseProperty(s.Property)
	}
	if !s.Type.IsSet() {
		return f, nil
	}
	return f, expr.Parse(s.Type, &r.universe.Errors)
}

// described returns c's test with the text that messages give for it, or nil if it allows anything.
func described(c *constraint, written string) *table.Constraint {
	if c == nil || allowsAll(c.test) {
		return nil
	}
	test := *c.test
	test.Text = written
	if c.summary != "" {
		test.Text = strings.ToLower(c.summary[:1]) + c.summary[1:]
	}
	return &test
}

// attribute completes an attribute or parameter whose constraint c is written as n.
func (r *resolver) attribute(f *Field, s spec.Field, n *expr.Node, c *constraint, optional bool) table.Attr {
	attr := table.Attr{Name: f.Name, Optional: optional}
	c = r.satisfiable(n, c)
	if c != nil {
		attr.Constraint, attr.Codec = described(c, n.String()), c.codec
		attr.Optional = optional || c.value.Kind == UnitValue
		if c.unsetIsFalse {
			attr.Optional, attr.Default = false, "false"
		}
		f.constraint, f.Value = c, c.value
		if attr.Codec.Kind == table.AnyValue {
			attr.Codec.Name = r.leadOf(c.test)
		}
	}
	if attr.Optional || attr.Default != "" {
		f.Arity = table.Optional
	}
	f.Skippable = f.Arity == table.Optional || s.Default.IsSet()
	if s.Default.IsSet() && c != nil {
		f.Default, attr.Default = strconv.Quote(s.Default.Text), r.defaultText(c, s.Default)
		if c.value.Kind != StringValue {
			f.Default = s.Default.Text
			r.warnOfLeadingZero(s.Default.Text, s.Default.Pos, 10)
		} else if isStringLiteral(s.Default.Text) {
			f.Default = s.Default.Text
		}
		r.requireMentioned(attr.Default, c, s.Default.Pos.File, at(s.Default))
		r.later = append(r.later, func() { r.checkDefault(c, attr.Default, s.Default, n) })
	}
	return attr
}

// isStringLiteral reports whether a default is a string as IR writes it, and not its bare contents.
func isStringLiteral(s string) bool {
	_, err := text.ParseAttr(ir.NewContext(), s)
	return s != "" && stringLiteral.FindString(s) == s && err == nil
}

func quoted(s string) string {
	var w ir.Writer
	w.Quoted(s)
	return string(w.Bytes())
}

// defaultText turns a default, written as the format would, into an attribute's full text.
func (r *resolver) defaultText(c *constraint, s diag.Str) string {
	switch written := strings.TrimSpace(s.Text); {
	case c.enum != nil:
		return r.enumDefault(c, s)
	case c.value.Kind == StringValue:
		if isStringLiteral(s.Text) {
			return s.Text
		}
		return quoted(s.Text)
	case c.value.Kind == UnitValue:
		r.errorf(s.Pos, "a unit attribute is absent by default; remove this, or use BoolAttr")
		return ""
	case c.value.Kind == SymbolValue && !strings.HasPrefix(written, "@"):
		return "@" + quoted(written)
	case c.codec.Kind == table.BareValue && c.value.Kind != BoolValue && !strings.Contains(written, ":"):
		if c.value.Kind == FloatValue && strings.Trim(written, "-0123456789") == "" {
			written += ".0"
		}
		return written + " : " + c.codec.Name
	case c.codec.Kind == table.NumbersValue && strings.HasPrefix(written, "["):
		return "array<" + strings.TrimSuffix(c.codec.Name+": "+strings.Trim(written, "[ ]"), ": ") + ">"
	case c.def != nil && !c.def.IsType && strings.HasPrefix(written, "<"):
		return "#" + c.def.Name + written
	case c.def != nil && strings.HasPrefix(written, "<"):
		return "!" + c.def.Name + written
	default:
		return written
	}
}

func (r *resolver) enumDefault(c *constraint, s diag.Str) string {
	e := c.enum
	v, ok := e.Table.Parse(s.Text)
	if !ok {
		r.errorf(s.Pos, "'%s' is not a case of %s; %s", s.Text, e.Table.Name, diag.Suggest(s.Text, e.Table.Spellings(), "use one of its cases"))
		return ""
	}
	if c.value.Kind != NamedEnumValue {
		return "0x" + strconv.FormatUint(v, 16) + " : " + c.value.Scalar
	}
	var w ir.Writer
	w.Text("#" + e.Dialect.Name + "<" + e.Attr.Table.Mnemonic)
	for _, element := range e.Attr.Table.Format {
		if element.Space {
			w.Text(" ")
		}
		w.Text(element.Text)
		if element.Kind == table.Variable {
			impl.WriteEnum(&w, e.Table, v)
		}
	}
	return string(w.Bytes()) + ">"
}

func (r *resolver) checkDefault(c *constraint, full string, s diag.Str, n *expr.Node) {
	if full == "" && (c.enum != nil || c.value.Kind == UnitValue) {
		return
	}
	value, err := text.ParseAttr(r.universe.ctx, full)
	if err != nil {
		r.errorf(s.Pos, "cannot read the default %q: %s; write it as in IR", s.Text, ir.Errors(err)[0].Message)
	} else if !impl.Allows(c.test, value) {
		r.errorf(s.Pos, "the default %v does not meet '%v'; change one of the two", value, n)
	}
}

var dialectPrefix = regexp.MustCompile(`([!#])([A-Za-z_]\w*)[.<]([\w.$]*)`)

// requireMentioned depends on the dialects of the types and attributes in IR text.
// The dialect of c's own definition, if it has one, is required already.
func (r *resolver) requireMentioned(ir string, c *constraint, file *diag.File, pos func() diag.Pos) {
	for _, m := range dialectPrefix.FindAllStringSubmatch(stringLiteral.ReplaceAllString(ir, ""), -1) {
		if c != nil && c.def != nil && c.def.Dialect.Name == m[2] {
			r.later = append(r.later, func() { r.checkMnemonic(c.def.Dialect, m[1] == "!", m[3], pos) })
		} else if owner := r.require(m[2], file, pos); owner == nil {
			r.errorf(pos(), "unknown dialect '%s'; %s", m[2], diag.Suggest(m[2], r.visibleNames(), "check its name"))
		} else {
			r.later = append(r.later, func() { r.checkMnemonic(owner.Dialect, m[1] == "!", m[3], pos) })
		}
	}
}

// checkMnemonic is needed where text cannot be read without the dialect's hooks.
func (r *resolver) checkMnemonic(owner *Dialect, isType bool, mnemonic string, pos func() diag.Pos) {
	noun, definitions := "attribute", owner.Table.Attrs
	if isType {
		noun, definitions = "type", owner.Table.Types
	}
	var known []string
	for _, p := range definitions {
		known = append(known, p.Mnemonic)
	}
	if mnemonic != "" && !owner.Table.PassThrough && !slices.Contains(known, mnemonic) {
		r.errorf(pos(), "the dialect '%s' has no %s '%s'; %s", owner.Name, noun, mnemonic, diag.Suggest(mnemonic, known, "check its name"))
	}
}

var (
	stringLiteral = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	// dottedName matches the start of an op's name, in quotes or not, or of a dialect's type or attribute.
	dottedName = regexp.MustCompile(`("?)\b([A-Za-z_]\w*)\.([\w.$-]*)|[!#]([A-Za-z_]\w*)<`)
)

// noteMentions finds the dialects that a test of an example must register.
func (r *resolver) noteMentions(example string) {
	r.later = append(r.later, func() {
		for _, m := range dottedName.FindAllStringSubmatch(example, -1) {
			other := r.visible(m[2] + m[4])
			// An op in quotes that the dialect lacks is of some other, which stays unregistered.
			if other == nil || other == r || m[1] != "" && !other.defines(m[3]) {
				continue
			}
			if !slices.Contains(r.Mentions, other.Dialect) && !slices.Contains(r.Requires, other.Dialect) {
				r.Mentions = append(r.Mentions, other.Dialect)
			}
		}
	})
}
