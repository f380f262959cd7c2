package irdl

// This file respells IR for dialects that mlir-opt has loaded from IRDL. Those have
// no properties, no terminators, and one syntax for all types and attributes.

import (
	"errors"
	"io"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/text"
)

// blockEnd follows an op that IRDL cannot make a terminator. MLIR allows it anywhere.
const blockEnd = "llvm.unreachable"

// Translate writes a module as the set's IRDL has it, in generic form. It changes
// the definitions in the module's context, which is of no use afterwards.
func (s *Set) Translate(out io.Writer, module *ir.Operation) error {
	r := respeller{Set: s, seen: map[ir.Entity]bool{}, defs: map[*ir.ParamDef]entity{}}
	var faults []error
	for op := range module.WalkPostOrder() {
		faults = append(faults, r.visit(op))
		s.endBlocks(op)
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	for def, e := range r.defs {
		*def = ir.ParamDef{Dialect: s.dialectNames[e.Dialect.Name], Mnemonic: e.name, Write: e.writeParams}
	}
	// Where no dialect is known, what was inherent in an op is free to be moved.
	options := text.PrintOptions{Generic: true, AssumeVerified: true}
	var generic strings.Builder
	if err := text.Print(&generic, module, options); err != nil {
		return err
	}
	bare := ir.NewContext()
	bare.AllowUnregistered(true)
	module, err := text.ParseWith(bare, "the translation", generic.String(), text.ParseOptions{SkipVerify: true})
	if err != nil {
		return err
	}
	for op := range module.WalkPostOrder() {
		if named, isOurs := s.ops[op.Name()]; isOurs {
			s.replace(op, named)
		}
	}
	return text.Print(out, module, options)
}

// respeller finds the set's types and attributes in a module.
type respeller struct {
	*Set
	seen map[ir.Entity]bool
	defs map[*ir.ParamDef]entity
}

func (r *respeller) visit(op *ir.Operation) error {
	if _, isOurs := r.ops[op.Name()]; isOurs && op.NumSuccessors() > 0 {
		return op.Errorf("has successors, which no op of IRDL can have")
	}
	var pending []ir.Entity
	for _, attr := range op.Attrs() {
		pending = append(pending, attr.Value)
	}
	if properties := op.OpaqueProperties(); properties != nil {
		pending = append(pending, properties)
	}
	values := op.Results()
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			values = append(values, b.Args()...)
		}
	}
	for _, v := range values {
		pending = append(pending, v.Type())
	}
	for i := 0; i < len(pending); i++ {
		e := pending[i]
		if e == nil || r.seen[e] {
			continue
		}
		r.seen[e] = true
		pending = append(pending, ir.PartsOf(e)...)
		if !r.note(e) {
			return op.Errorf("has %v, whose parameters only the dialect's Go code can read", e)
		}
	}
	return nil
}

// note records the definition of e if the set has it, and reports whether e can be translated.
func (r *respeller) note(e ir.Entity) bool {
	_, isType := e.(ir.Type)
	switch e := e.(type) {
	case ir.Parametric:
		def := ir.DefOf(e)
		if named, isOurs := r.entities[sigil(isType)+def.Dialect+"."+def.Mnemonic]; isOurs {
			r.defs[def] = named
		}
	case interface{ Dialect() string }:
		return r.dialectNames[e.Dialect()] == ""
	}
	return true
}

func (e entity) writeParams(w *ir.Writer, instance ir.Parametric) {
	params := ir.ParamsOf(instance)
	if len(params) == 0 {
		return
	}
	w.Text("<")
	for i, param := range params {
		w.Comma(i)
		switch {
		case e.enum != nil:
			w.Quoted(e.enum.Format(impl.Int[uint64](param)))
		case param == nil:
			w.Text("unit")
		default:
			w.Attr(param)
		}
	}
	w.Text(">")
}

// endBlocks gives each block of an op a terminator that MLIR will take for one.
func (s *Set) endBlocks(op *ir.Operation) {
	_, isOurs := s.ops[op.Name()]
	if !isOurs && op.Has(ir.NoTerminator) {
		return
	}
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			needsEnd := isOurs
			if last := b.Last(); last != nil {
				_, endsInOurs := s.ops[last.Name()]
				needsEnd = endsInOurs || op.Has(ir.NoTerminator) && !last.Has(ir.Terminator)
			}
			if needsEnd {
				ir.NewOperation(&ir.OpState{Def: op.Context().OpDef(blockEnd), Loc: op.Loc()}).MoveTo(ir.AtEnd(b))
			}
		}
	}
}

// replace puts in an op's place one with IRDL's name, and plain attributes for its properties.
func (s *Set) replace(op *ir.Operation, named namedOp) {
	ctx := op.Context()
	state := &ir.OpState{
		Def: ctx.OpDef(s.dialectNames[named.Dialect.Name] + "." + named.name), Loc: op.Loc(),
		Operands: op.Operands(), Types: ir.TypesOf(op.Results()), Regions: make([]*ir.Region, op.NumRegions()),
	}
	state.Attrs = append(state.Attrs, op.DiscardableAttrs()...)
	if properties, has := op.OpaqueProperties().(*ir.DictAttr); has {
		state.Attrs = append(state.Attrs, properties.Entries()...)
	}
	for part, count := range map[table.Part]int{table.Operand: op.NumOperands(), table.Result: op.NumResults()} {
		if lacksSizes(named.Table, part) {
			sizes := ir.NewDenseArrayAttr(ctx.I(32), equalSizes(named.Table.Fields(part), count)...)
			state.Attrs = append(state.Attrs, ir.NamedAttr{Name: sizesAttr[part], Value: sizes})
		}
	}
	replacement := ir.NewOperation(state)
	replacement.MoveTo(ir.Before(op))
	for i, region := range op.Regions() {
		replacement.Region(i).TakeBlocks(region)
	}
	for i, result := range op.Results() {
		result.ReplaceAllUsesWith(replacement.Result(i))
	}
	op.Erase()
}

// equalSizes divides some values among fields whose lists are equally long.
func equalSizes(fields []table.Field, count int) (sizes []int) {
	lists := countLists(fields)
	each := (count - len(fields) + lists) / lists
	for _, f := range fields {
		if f.Arity == table.Single {
			sizes = append(sizes, 1)
		} else {
			sizes = append(sizes, each)
		}
	}
	return sizes
}
