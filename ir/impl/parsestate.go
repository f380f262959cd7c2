package impl

// This file holds what a format has read so far, and makes an op of it.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

// lists holds a list for each field and, first, one for a whole part.
type lists[T any] [][]T

func (l *lists[T]) reset(fields int) {
	*l = slices.Grow((*l)[:0], fields+1)[:fields+1]
	for i := range *l {
		(*l)[i] = (*l)[i][:0]
	}
}

func (l lists[T]) at(field int) *[]T { return &l[field+1] }

func (l lists[T]) add(field int, item T) { l[field+1] = append(l[field+1], item) }

// spread hands out what was read for a whole part to its fields.
func (l lists[T]) spread(span func(field int) (start, end int)) {
	for field := range len(l) - 1 {
		start, end := span(field)
		if field == len(l)-2 { // any surplus is kept, for the checks to find
			end = len(l[0])
		}
		*l.at(field) = append((*l.at(field))[:0], l[0][min(start, len(l[0])):min(end, len(l[0]))]...)
	}
	if len(l) > 1 {
		l[0] = l[0][:0]
	}
}

func (l lists[T]) appendAll(dst []T) []T {
	for _, list := range l {
		dst = appendFew(dst, list)
	}
	return dst
}

// appendFew is append for lists that mostly have one item, which is then spared a call to copy it.
func appendFew[T any](dst, items []T) []T {
	switch len(items) {
	case 0:
		return dst
	case 1:
		return append(dst, items[0])
	}
	return append(dst, items...)
}

type parseState struct {
	k  *opKind
	p  *text.Parser
	op *ir.OpState

	operands                  lists[text.Operand]
	operandTypes, resultTypes lists[ir.Type]
	regions                   lists[*ir.Region]
	successors                lists[*ir.Block]
	sizes                     []int
}

var parseStates = sync.Pool{New: func() any { return &parseState{} }}

func (k *opKind) begin(p *text.Parser, op *ir.OpState) *parseState {
	s := parseStates.Get().(*parseState)
	s.k, s.p, s.op = k, p, op
	s.operands.reset(len(k.Operands))
	s.operandTypes.reset(len(k.Operands))
	s.resultTypes.reset(len(k.Results))
	s.regions.reset(len(k.Regions))
	s.successors.reset(len(k.Successors))
	op.Slots = append(op.Slots[:0], make([]ir.Attribute, len(k.Attrs))...)
	return s
}

func (s *parseState) types(part table.Part) lists[ir.Type] {
	if part == table.Operand {
		return s.operandTypes
	}
	return s.resultTypes
}

func (s *parseState) appendTypes(dst []ir.Type, r Ref) []ir.Type {
	if r.Part == table.Attribute {
		return appendTypeIn(dst, s.attr(r.Index))
	}
	if r.Index == table.All {
		return s.types(r.Part).appendAll(dst)
	}
	return appendFew(dst, *s.types(r.Part).at(r.Index))
}

// attr returns an inherent attribute, wherever the format has put it.
func (s *parseState) attr(i int) ir.Attribute {
	for _, a := range slices.Backward(s.op.Attrs) {
		if a.Name == s.k.Attrs[i].Name {
			return a.Value
		}
	}
	return s.k.attrs.orDefault(i, s.op.Slots[i])
}

func (s *parseState) finish() {
	k, op := s.k, s.op
	s.spreadWholeParts()
	for _, regions := range s.regions {
		for _, r := range regions {
			k.complete(r, op.Loc)
		}
	}
	for i := range k.formatInfer {
		r := &k.formatInfer[i]
		count, types := 1, s.types(r.Target.Part).at(r.Target.Index)
		if r.Target.Part == table.Operand {
			count = len(*s.operands.at(r.Target.Index))
		}
		var ok bool
		*types, ok = r.infer(*types, typeSource{parsed: s}, count)
		if !ok {
			if r.From.Kind == table.Computed {
				*types = nil
				_, err := typeSource{parsed: s}.computed(r.Target)
				s.p.FailAt(s.p.OpPos(), "'%s' op %v", k.Name, err)
			}
			s.p.FailAt(s.p.OpPos(), "the type of '%s' does not follow from what is written", k.FieldName(r.Target))
		}
	}
	for i := range s.operands {
		op.Operands = s.p.AppendResolved(op.Operands, s.operands[i], s.operandTypes[i])
	}
	op.Types = s.resultTypes.appendAll(op.Types)
	op.Successors = s.successors.appendAll(op.Successors)
	recordSizes(s, &k.operands, s.operands)
	recordSizes(s, &k.results, s.resultTypes)
	for field, f := range k.Regions {
		if regions := s.regions.at(field); f.Arity == table.Single && len(*regions) == 0 && len(s.regions[0]) == 0 {
			*regions = append(*regions, nil)
		}
	}
	op.Regions = s.regions.appendAll(op.Regions)
}

func (s *parseState) spreadOperands() {
	if total := len(s.operands[0]); total > 0 {
		s.operands.spread(func(field int) (int, int) { return s.k.operands.spanOf(total, field) })
	}
}

func (s *parseState) spreadWholeParts() {
	s.spreadOperands()
	if len(s.operandTypes[0]) > 0 {
		end := 0
		s.operandTypes.spread(func(field int) (int, int) {
			start := end
			end += len(*s.operands.at(field))
			return start, end
		})
	}
	if total := len(s.resultTypes[0]); total > 0 {
		s.resultTypes.spread(func(field int) (int, int) { return s.k.results.spanOf(total, field) })
	}
}

func recordSizes[T any](s *parseState, l *layout, fields lists[T]) {
	if l.sizes >= 0 {
		s.sizes = s.sizes[:0]
		for _, list := range fields[1:] {
			s.sizes = append(s.sizes, len(list))
		}
		s.op.Slots[l.sizes] = sizesAttr(s.k.ctx, s.sizes)
	}
}

// complete adds the block and the terminator that a written region may leave out.
func (k *opKind) complete(r *ir.Region, loc ir.Location) {
	switch {
	case r == nil:
	case k.Terminator != "":
		syntax.EnsureTerminator(k.ctx, r, k.Terminator, loc)
	case k.Traits&ir.SingleBlock != 0 && r.Entry() == nil:
		r.Append(ir.NewBlock())
	}
}

// inferByHook gives the op being read the result types that its hook finds.
func (s *parseState) inferByHook() {
	draft := *s.op
	draft.Regions, draft.Successors = nil, nil
	probe := ir.NewOperation(&draft)
	defer probe.Erase()
	for i := range s.k.Attrs {
		s.p.Check(s.p.OpPos(), s.k.attrs.verify(i, probe.Slot(i), "attribute"))
	}
	s.p.Check(s.p.OpPos(), s.k.operands.verifyTypes(probe))
	types, err := s.k.hooks.Infer(probe)
	s.p.Check(s.p.OpPos(), err)
	s.op.Types = append(s.op.Types[:0], types...)
}
