package impl

// This file evaluates type relations. The verifier, the builders, the parsers
// and rules all use it, each with its own source of types.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// typeSource gives the types of the fields of an op, or of one being parsed, or
// those of a rule's variables.
// It is not an interface so that the lists passed to it can stay on the stack.
type typeSource struct {
	op     *ir.Operation
	parsed *parseState
	// matched is the variables of a rule, which a Ref's Index then names.
	matched *[table.MaxVars]*ir.Value
}

func (s typeSource) appendTypes(dst []ir.Type, r Ref) []ir.Type {
	if s.matched != nil {
		return append(dst, s.matched[r.Index].Type())
	}
	if s.parsed != nil {
		return s.parsed.appendTypes(dst, r)
	}
	if r.Part == table.Attribute {
		return appendTypeIn(dst, Slot(s.op, r.Index))
	}
	start, end := kindOf(s.op).layout(r.Part).span(s.op, r.Index)
	for i := start; i < end; i++ {
		dst = append(dst, valueAt(s.op, r.Part, i).Type())
	}
	return dst
}

func appendTypeIn(dst []ir.Type, a ir.Attribute) []ir.Type {
	if t := typeIn(a); t != nil {
		return append(dst, t)
	}
	return dst
}

// relation is a Relation prepared for one context.
type relation struct {
	Relation
	from *typeExpr
}

type typeExpr struct {
	TypeExpr
	args    []*typeExpr
	literal func() ir.Type
}

func (k *opKind) prepare(relations []Relation) []relation {
	prepared := make([]relation, len(relations))
	for i, r := range relations {
		prepared[i] = relation{r, newTypeExpr(k.ctx, r.From)}
	}
	return prepared
}

func newTypeExpr(c *ir.Context, t TypeExpr) *typeExpr {
	e := &typeExpr{TypeExpr: t}
	if t.Kind == table.LiteralType {
		e.literal = lazyType(c, t.Name)
	}
	for _, arg := range t.Args {
		e.args = append(e.args, newTypeExpr(c, arg))
	}
	return e
}

// appendTo appends the expression's types. It appends a nil for one that does
// not exist, such as a parameter of the wrong kind of type.
func (e *typeExpr) appendTo(dst []ir.Type, source typeSource) []ir.Type {
	switch e.Kind {
	case table.TypeOf:
		return source.appendTypes(dst, e.Ref)
	case table.LiteralType:
		return append(dst, e.literal())
	case table.Computed:
		types, err := source.computed(e.Ref)
		if err != nil {
			return append(dst, nil)
		}
		return append(dst, types...)
	}
	start := len(dst)
	dst = e.args[0].appendTo(dst, source)
	for i := start; i < len(dst); i++ {
		switch t := dst[i]; {
		case t == nil:
		case e.Kind == table.ElementOf:
			dst[i] = ir.ElementType(t)
		case e.Kind == table.WithElement:
			element := e.args[1].appendTo(dst, source)[len(dst):]
			dst[i] = nil
			if len(element) > 0 && element[0] != nil {
				dst[i] = ir.WithElementType(t, element[0])
			}
		default:
			return appendParam(dst[:start], t, e.Name)
		}
	}
	return dst
}

func appendParam(dst []ir.Type, t ir.Type, name string) []ir.Type {
	if dialectType, ok := t.(ir.Parametric); ok {
		if param, has := paramNamed(dialectType, name); has {
			if list, ok := param.(*ir.ArrayAttr); ok {
				return append(dst, List(list, TypeIn[ir.Type])...)
			}
			return append(dst, typeIn(param))
		}
	}
	if signature, ok := t.(ir.Signature); ok && name == "inputs" {
		return append(dst, signature.Inputs()...)
	} else if ok && name == "results" {
		return append(dst, signature.Results()...)
	}
	if container, ok := t.(interface{ Element() ir.Type }); ok && name == "element" {
		return append(dst, container.Element())
	}
	if opaque, ok := t.(*ir.OpaqueType); ok && name == "element" {
		return append(dst, firstTypeIn(opaque))
	}
	return append(dst, nil)
}

// firstTypeIn returns the type that starts the angle brackets of one that is kept as text, or nil.
func firstTypeIn(t *ir.OpaqueType) ir.Type {
	_, inside, _ := strings.Cut(t.Body(), "<")
	depth, quoted := 0, false
	for i := 0; i < len(inside); i++ {
		switch c := inside[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' || !quoted && strings.HasPrefix(inside[i:], "->"):
			i++
		case quoted:
		case depth == 0 && (c == ',' || c == '>'):
			first, _ := text.ParseType(t.Context(), inside[:i])
			return first
		case strings.IndexByte("<([{", c) >= 0:
			depth++
		case strings.IndexByte(">)]}", c) >= 0:
			depth--
		}
	}
	return nil
}

func (r *relation) verify(op *ir.Operation) error {
	var wantSpace, gotSpace [4]ir.Type
	want, got := r.from.appendTo(wantSpace[:0], typeSource{op: op}), typeSource{op: op}.appendTypes(gotSpace[:0], r.Target)
	name := kindOf(op).FieldName(r.Target)
	if len(got) > 0 && slices.Contains(want, nil) {
		return fmt.Errorf("has fields from which no type follows for '%s'", name)
	}
	if r.Pairwise && len(want) != len(got) {
		return fmt.Errorf("needs %s for '%s', but has %d", plural(len(want), "value"), name, len(got))
	}
	for i, t := range got {
		if !r.Pairwise {
			i = 0
		}
		if i < len(want) && t != want[i] {
			return fmt.Errorf("needs the type %v for '%s', but it is %v", want[i], name, t)
		}
	}
	return nil
}

// infer returns the types of the relation's target, which has count values
// unless the relation is pairwise. ok is false if some do not exist.
func (r *relation) infer(dst []ir.Type, source typeSource, count int) (types []ir.Type, ok bool) {
	types = r.from.appendTo(dst[:0], source)
	if r.Pairwise {
		return types, !slices.Contains(types, nil)
	}
	var t ir.Type
	if len(types) > 0 {
		t = types[0]
	}
	types = types[:0]
	for len(types) < count {
		types = append(types, t)
	}
	return types, t != nil || count == 0
}
