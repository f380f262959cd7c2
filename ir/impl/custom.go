package impl

// This file passes the fields of an op to the hooks of custom directives: a
// single field as itself, an optional or variadic one as a list, and a nested
// one as a list of lists. A parser gets pointers, except for ref(...).

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

func (s *parseState) custom(e *Element) {
	var afterwards []func()
	args := func(i int) any {
		switch arg := &e.Then[i]; {
		case arg.Kind == table.Literal:
			return arg.Text
		case arg.Kind == table.AttrDict:
			return s.op
		case arg.Kind == table.TypeDirective:
			return target(s, arg, s.types(arg.Ref.Part), &afterwards)
		case arg.Ref.Part == table.Operand:
			return target(s, arg, s.operands, &afterwards)
		case arg.Ref.Part == table.Region:
			return target(s, arg, s.regions, &afterwards)
		case arg.Ref.Part == table.Successor:
			return target(s, arg, s.successors, &afterwards)
		case arg.Input:
			return s.attr(arg.Ref.Index)
		default:
			return &s.op.Slots[arg.Ref.Index]
		}
	}
	if e.Text == table.DynamicIndexList {
		indexListOf(e, args).parse(s.p)
	} else {
		s.k.dialect.directive(s.p, e.Text).Parse(s.p, args)
	}
	for _, store := range afterwards {
		store()
	}
}

// target returns where a hook is to put a field, and notes how to store that.
func target[T comparable](s *parseState, arg *Element, fields lists[T], afterwards *[]func()) any {
	list := fields.at(arg.Ref.Index)
	var one T
	switch arity := s.k.Arity(arg.Ref); {
	case arity == table.Single && arg.Input:
		if len(*list) > 0 {
			one = (*list)[0]
		}
		return one
	case arg.Input:
		return slices.Clone(*list)
	case arity == table.Single:
		*afterwards = append(*afterwards, func() {
			if one != *new(T) {
				*list = append(*list, one)
			}
		})
		return &one
	case arity == table.Nested:
		var groups [][]T
		*afterwards = append(*afterwards, func() {
			nested := Nested(groups).many
			*list = nested.items
			if arg.Kind == table.Variable {
				s.op.Slots[s.k.slot(s.k.Operands[arg.Ref.Index].Sizes)] = sizesAttr(s.k.ctx, nested.sizes)
			}
		})
		return &groups
	}
	return list
}

func (k *opKind) printCustom(p *text.Printer, op *ir.Operation, e *Element, omitted []string) {
	args := func(i int) any {
		arg := &e.Then[i]
		switch {
		case arg.Kind == table.Literal:
			return arg.Text
		case arg.Kind == table.AttrDict:
			return omitted
		case arg.Ref.Part == table.Attribute:
			return Slot(op, arg.Ref.Index)
		}
		single := k.Arity(arg.Ref) == table.Single
		switch {
		case k.Arity(arg.Ref) == table.Nested && !arg.Input && arg.Kind == table.Variable:
			return ValueGroups(op, arg.Ref.Index)
		case k.Arity(arg.Ref) == table.Nested && !arg.Input:
			var types [][]ir.Type
			for _, group := range ValueGroups(op, arg.Ref.Index) {
				types = append(types, ir.TypesOf(group))
			}
			return types
		case arg.Kind == table.TypeDirective:
			return oneOrAll(single, ir.TypesOf(k.values(op, arg.Ref)))
		case arg.Ref.Part == table.Region:
			return oneOrAll(single, Regions(op, arg.Ref.Index))
		case arg.Ref.Part == table.Successor:
			return oneOrAll(single, Successors(op, arg.Ref.Index))
		}
		return oneOrAll(single, k.values(op, arg.Ref))
	}
	if e.Text == table.DynamicIndexList {
		indexListOf(e, args).print(p)
	} else {
		k.dialect.hooks().Directives[e.Text].Print(p, op, args)
	}
}

func oneOrAll[T any](single bool, items []T) any {
	if single {
		return items[0]
	}
	return items
}

// indexList is the arguments of custom<DynamicIndexList>: values and static
// indices, then optionally scalable flags, types and a pair of brackets.
type indexList struct {
	args            Args
	scalable, types int // positions among the arguments, or 0
	brackets        string
}

func indexListOf(e *Element, args Args) indexList {
	l := indexList{args: args, brackets: "[]"}
	for i := 2; i < len(e.Then); i++ {
		switch arg := e.Then[i]; arg.Kind {
		case table.Literal:
			l.brackets = arg.Text
		case table.TypeDirective:
			l.types = i
		default:
			l.scalable = i
		}
	}
	return l
}

func (l indexList) parse(p *text.Parser) {
	list := syntax.ParseIndexList(p, l.brackets[:1], l.brackets[1:], l.types > 0)
	*Arg[*[]text.Operand](l.args, 0) = list.Dynamic
	*Arg[*ir.Attribute](l.args, 1) = ir.NewDenseArrayAttr(p.Context().I(64), list.Static...)
	if l.types > 0 {
		*Arg[*[]ir.Type](l.args, l.types) = list.Types
	}
	flags := make([]int8, len(list.Scalable))
	for i, scalable := range list.Scalable {
		if scalable {
			flags[i] = 1
		}
	}
	if l.scalable > 0 {
		*Arg[*ir.Attribute](l.args, l.scalable) = ir.NewDenseArrayAttr(p.Context().I(1), flags...)
	}
}

func (l indexList) print(p *text.Printer) {
	var scalable []bool
	if l.scalable > 0 {
		for _, flag := range Ints[int8](Arg[ir.Attribute](l.args, l.scalable)) {
			scalable = append(scalable, flag != 0)
		}
	}
	static := Ints[int64](Arg[ir.Attribute](l.args, 1))
	syntax.PrintIndexList(p, l.brackets[:1], l.brackets[1:], Arg[[]*ir.Value](l.args, 0), static, scalable, l.types > 0)
}
