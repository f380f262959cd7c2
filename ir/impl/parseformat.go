package impl

// This file turns an op's format into the steps that read it.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

type parseStep func(*parseState)

func (k *opKind) newParser() func(*text.Parser, *ir.OpState) {
	if k.Format[0].Kind == table.FunctionSyntax {
		return syntax.ParseFunction
	}
	read, needsHook := k.parseSequence(k.Format), k.hooks.Infer != nil
	table.Walk(k.Format, func(e *Element) { needsHook = needsHook && e.Ref.Part != table.Result })
	return func(p *text.Parser, op *ir.OpState) {
		s := k.begin(p, op)
		read(s)
		s.finish()
		if needsHook {
			s.inferByHook()
		}
		parseStates.Put(s)
	}
}

func (k *opKind) parseSequence(elements []Element) parseStep {
	var steps []parseStep
	for i := range elements {
		if elements[i].Kind != table.Whitespace {
			steps = append(steps, k.parseElement(&elements[i]))
		}
	}
	return func(s *parseState) {
		for _, step := range steps {
			step(s)
		}
	}
}

func (k *opKind) parseElement(e *Element) parseStep {
	switch e.Kind {
	case table.Literal:
		return func(s *parseState) { s.p.Expect(e.Text) }
	case table.AttrDict:
		if e.Codec != nil {
			return k.parseDictOfCases()
		}
		return func(s *parseState) { s.p.AttrDict(s.op) }
	case table.AttrDictWithKeyword:
		return func(s *parseState) { s.p.AttrDictWithKeyword(s.op) }
	case table.PropDict:
		return func(s *parseState) {
			if s.p.At("<") {
				s.p.Properties(s.op)
			}
		}
	case table.FunctionalType:
		return func(s *parseState) {
			pos, t := s.p.Pos(), s.p.FunctionType()
			s.setTypes(pos, e.Then[0].Ref, t.Inputs())
			s.setTypes(pos, e.Then[1].Ref, t.Results())
		}
	case table.Group:
		return k.parseGroup(e)
	case table.OIList:
		return k.parseClauses(e)
	case table.Custom:
		return func(s *parseState) { s.custom(e) }
	}
	if e.Kind.IsIdiom() {
		return k.idiom(e).parse
	}
	return k.parseField(e)
}

func (s *parseState) setTypes(pos text.Pos, r Ref, types []ir.Type) {
	if arity := s.k.Arity(r); arity == table.Single && len(types) != 1 || arity == table.Optional && len(types) > 1 {
		s.p.FailAt(pos, "there are %d types for '%s', which takes one", len(types), s.k.FieldName(r))
	}
	list := s.types(r.Part).at(r.Index)
	*list = append(*list, types...)
}

// parseItem returns the step that reads one item of a field.
func (k *opKind) parseItem(e *Element) parseStep {
	field := e.Ref.Index
	if e.Kind == table.TypeDirective {
		return func(s *parseState) { s.types(e.Ref.Part).add(field, readType(s.p, e.Text)) }
	}
	switch e.Ref.Part {
	case table.Operand:
		return func(s *parseState) { s.operands.add(field, s.p.Operand()) }
	case table.Region:
		return func(s *parseState) { s.regions.add(field, s.p.Region()) }
	case table.Successor:
		return func(s *parseState) { s.successors.add(field, s.p.Successor()) }
	}
	codec := k.attrs.codecs[field]
	return func(s *parseState) { s.op.Slots[field] = codec.read(s.p) }
}

// starts reports whether an element that may lead a group comes next.
func (s *parseState) starts(e *Element) bool {
	switch p := s.p; {
	case e.Kind == table.Literal:
		return p.At(e.Text)
	case e.Kind == table.FunctionalType || s.k.Arity(e.Ref) == table.Nested:
		return p.At("(")
	case e.Kind == table.TypeDirective:
		return p.AtType() || e.Text != "" && parametricNamed(s.k.ctx, e.Text, true).starts(p)
	case e.Ref.Part == table.Operand:
		return p.Peek() == text.ValueName
	case e.Ref.Part == table.Region:
		return p.At("{")
	case e.Ref.Part == table.Successor:
		return p.Peek() == text.BlockName
	}
	return s.k.attrs.codecs[e.Ref.Index].starts(s.p)
}

func (k *opKind) parseField(e *Element) parseStep {
	item := k.parseItem(e)
	switch k.Arity(e.Ref) {
	case table.Single:
		return item
	case table.Nested:
		return k.parseNested(e, item)
	case table.Optional:
		return func(s *parseState) {
			if s.starts(e) {
				item(s)
			}
		}
	}
	return func(s *parseState) {
		if s.starts(e) {
			s.p.Commas(func() { item(s) })
		}
	}
}

// parseNested reads lists in parentheses, such as (%a, %b), (), (%c).
func (k *opKind) parseNested(e *Element, item parseStep) parseStep {
	slot := k.slot(k.Operands[e.Ref.Index].Sizes)
	return func(s *parseState) {
		var sizes []int
		if s.p.At("(") {
			s.p.Commas(func() {
				sizes = append(sizes, 0)
				s.p.List("(", ")", func() {
					item(s)
					sizes[len(sizes)-1]++
				})
			})
		}
		if e.Kind == table.Variable {
			s.op.Slots[slot] = sizesAttr(k.ctx, sizes)
		}
	}
}

// isFlag reports whether e is a unit attribute that its group's other text stands for.
func (k *opKind) isFlag(e *Element, branch []Element) bool {
	return e.Kind == table.Variable && e.Ref.Part == table.Attribute && e != first(branch) &&
		k.Attrs[e.Ref.Index].Codec.Kind == table.UnitValue
}

// parseBranch reads one side of a group, in which an anchor must be present.
func (k *opKind) parseBranch(branch, whole []Element) parseStep {
	var steps []parseStep
	for i := range branch {
		switch e := &branch[i]; {
		case k.isFlag(e, whole):
			steps = append(steps, func(s *parseState) { s.op.Slots[e.Ref.Index] = ir.NewUnitAttr(k.ctx) })
		case e.Anchor && e.Kind == table.Variable && e.Ref.Part == table.Attribute:
			steps = append(steps, k.parseItem(e))
		case e.Kind != table.Whitespace:
			steps = append(steps, k.parseElement(e))
		}
	}
	return func(s *parseState) {
		for _, step := range steps {
			step(s)
		}
	}
}

func (k *opKind) parseGroup(group *Element) parseStep {
	lead, otherwise := first(group.Then), k.parseBranch(group.Else, group.Else)
	if lead.Kind == table.Custom {
		rest := k.parseBranch(after(group.Then, lead), group.Then)
		return func(s *parseState) {
			pos := s.p.Pos()
			if lead.Text != table.DynamicIndexList || s.p.At(indexListOf(lead, nil).brackets[:1]) {
				s.custom(lead)
			}
			if s.p.Pos() != pos {
				rest(s)
			} else {
				otherwise(s)
			}
		}
	}
	then, nested := k.parseBranch(group.Then, group.Then), k.nestedSlots(group.Then)
	return func(s *parseState) {
		if s.starts(lead) {
			then(s)
			return
		}
		for _, slot := range nested {
			s.op.Slots[slot] = sizesAttr(k.ctx, nil)
		}
		otherwise(s)
	}
}

// nestedSlots returns the slots of sizes that must be set even if some elements are skipped.
func (k *opKind) nestedSlots(elements []Element) (slots []int) {
	table.Walk(elements, func(e *Element) {
		if e.Kind == table.Variable && e.Ref.Part == table.Operand && k.Arity(e.Ref) == table.Nested {
			slots = append(slots, k.slot(k.Operands[e.Ref.Index].Sizes))
		}
	})
	return slots
}

func (k *opKind) parseClauses(list *Element) parseStep {
	var clauses []parseStep
	for _, clause := range list.Then {
		clauses = append(clauses, k.parseBranch(clause.Then, clause.Then))
	}
	nested := k.nestedSlots(list.Then)
	return func(s *parseState) {
		for _, slot := range nested {
			s.op.Slots[slot] = sizesAttr(k.ctx, nil)
		}
		for seen := make([]bool, len(clauses)); ; {
			i := slices.IndexFunc(list.Then, func(clause Element) bool { return s.p.At(clause.Then[0].Text) })
			if i < 0 {
				return
			}
			if seen[i] {
				s.p.Fail("'%s' may appear only once", list.Then[i].Then[0].Text)
			}
			seen[i] = true
			clauses[i](s)
		}
	}
}
