package text

// This file keeps track of the names of values and blocks.

import (
	"maps"
	"slices"
	"strconv"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// opScope is the parser's state for operations.
type opScope struct {
	values stackmap.Map[string, valueGroup]
	// forward holds the stand-ins for values that were used before their definition.
	forward map[string]map[int]forwardValue
	// blocks has the names of the regions being read, each with the region's depth.
	blocks         stackmap.Map[blockName, *namedBlock]
	regions        int
	defaultDialect string
	pendingLocs    []pendingLoc
	opDefs         wordCache[*ir.OpDef]
	frames         []*opFrame
}

func newOpScope(defaultDialect string) opScope {
	return opScope{forward: map[string]map[int]forwardValue{}, defaultDialect: defaultDialect}
}

// valueGroup is what one name stands for: a value and the results after it.
type valueGroup struct {
	first *ir.Value
	count int
}

func (g valueGroup) at(i int) *ir.Value {
	if i == 0 {
		return g.first
	}
	return g.first.DefiningOp().Result(g.first.Index() + i)
}

type forwardValue struct {
	standIn *ir.Value
	pos     Pos
}

type blockName struct {
	text   string
	region int
}

type namedBlock struct {
	block   *ir.Block
	pos     Pos
	defined bool
}

// Operand is the name of a value whose type has not been read yet.
type Operand struct {
	name   string
	number int
	pos    Pos
}

// Operand reads %name or %name#number.
func (p *Parser) Operand() Operand {
	name := p.take(ValueName, "a value such as %x")
	operand := Operand{name: name.text, pos: name.pos}
	if p.tok.kind == AttrName && classOf(p.tok.text[1])&digit != 0 {
		number, err := strconv.ParseInt(p.tok.text[1:], 10, 32)
		if err != nil {
			p.Fail("the result number is too large")
		}
		operand.number = int(number)
		p.advance()
	}
	return operand
}

// AppendOperands reads any number of operands, separated by commas.
func (p *Parser) AppendOperands(operands []Operand) []Operand {
	if p.tok.kind == ValueName {
		p.Commas(func() { operands = append(operands, p.Operand()) })
	}
	return operands
}

// OperandList reads any number of operands in the given brackets.
func (p *Parser) OperandList(open, end string) []Operand {
	p.Expect(open)
	operands := p.AppendOperands(nil)
	p.Expect(end)
	return operands
}

// Resolve returns the value that an operand names, which must have type t.
func (p *Parser) Resolve(operand Operand, t ir.Type) *ir.Value {
	var v *ir.Value
	if group, defined := p.values.Get(operand.name, stackmap.HashName(operand.name)); !defined {
		v = p.standIn(operand, t)
	} else if operand.number < group.count {
		v = group.at(operand.number)
	} else {
		p.FailAt(operand.pos, "'%s' has no result #%d", operand.name, operand.number)
	}
	if v.Type() != t {
		panic(bailout{ir.Errorf(p.Loc(operand.pos), "'%s' is used as %v, but it has the type %v", operand.name, t, v.Type()).
			Notef(v.Loc(), "it got that type here")})
	}
	return v
}

// AppendResolved resolves each operand with the type at the same position.
func (p *Parser) AppendResolved(values []*ir.Value, operands []Operand, types []ir.Type) []*ir.Value {
	if len(operands) != len(types) {
		pos := p.OpPos()
		if len(operands) > 0 {
			pos = operands[0].pos
		}
		p.FailAt(pos, "there are %d operands, but %d types for them", len(operands), len(types))
	}
	for i, operand := range operands {
		values = append(values, p.Resolve(operand, types[i]))
	}
	return values
}

func (p *Parser) standIn(operand Operand, t ir.Type) *ir.Value {
	if p.forward[operand.name] == nil {
		p.forward[operand.name] = map[int]forwardValue{}
	}
	uses := p.forward[operand.name]
	if uses[operand.number].standIn == nil {
		uses[operand.number] = forwardValue{ir.NewBlock().AddArg(t, p.Loc(operand.pos)), operand.pos}
	}
	return uses[operand.number].standIn
}

func (p *Parser) define(name string, pos Pos, group valueGroup) {
	hash := stackmap.HashName(name)
	if _, defined := p.values.Get(name, hash); defined {
		p.FailAt(pos, "'%s' is defined twice", name)
	}
	p.values.Add(name, hash, group)
	if len(p.forward) == 0 || p.forward[name] == nil {
		return
	}
	for _, number := range slices.Sorted(maps.Keys(p.forward[name])) {
		use := p.forward[name][number]
		if number >= group.count {
			p.FailAt(use.pos, "'%s' has no result #%d", name, number)
		}
		if v := group.at(number); v.Type() != use.standIn.Type() {
			panic(bailout{ir.Errorf(p.Loc(pos), "'%s' is defined as %v, but was used as %v", name, v.Type(), use.standIn.Type()).
				Notef(use.standIn.Loc(), "the use is here")})
		}
		use.standIn.ReplaceAllUsesWith(group.at(number))
	}
	delete(p.forward, name)
}

// resolveForwardValues deals with the values that were used but never defined.
func (p *Parser) resolveForwardValues(top *ir.Block, define bool) {
	var free []forwardValue
	for _, uses := range p.forward {
		free = slices.AppendSeq(free, maps.Values(uses))
	}
	slices.SortFunc(free, func(a, b forwardValue) int { return int(a.pos - b.pos) })
	start := ir.AtStart(top)
	for _, use := range free {
		if !define {
			p.seek(use.pos)
			p.Fail("'%s' is never defined", p.tok.text)
		}
		def := p.ctx.OpDef("builtin.unrealized_conversion_cast")
		cast := ir.NewOperation(&ir.OpState{Def: def, Loc: use.standIn.Loc(), Types: []ir.Type{use.standIn.Type()}})
		cast.MoveTo(start)
		use.standIn.ReplaceAllUsesWith(cast.Result(0))
	}
}

// Successor reads the name of a block.
func (p *Parser) Successor() *ir.Block {
	return p.namedBlock(p.take(BlockName, "a block such as ^bb1")).block
}

// SuccessorWithOperands reads ^block, or ^block(%a, %b : type, type).
func (p *Parser) SuccessorWithOperands() (*ir.Block, []*ir.Value) {
	block := p.Successor()
	if !p.Accept("(") || p.Accept(")") {
		return block, nil
	}
	operands := p.AppendOperands(nil)
	p.Expect(":")
	values := p.AppendResolved(nil, operands, p.Types())
	p.Expect(")")
	return block, values
}

func (p *Parser) namedBlock(name token) *namedBlock {
	key, hash := blockName{name.text, p.regions}, stackmap.HashName(name.text)+uint32(p.regions)*64
	named, known := p.blocks.Get(key, hash)
	if !known {
		named = &namedBlock{block: ir.NewBlock(), pos: name.pos}
		p.blocks.Add(key, hash, named)
	}
	return named
}

// outerScope is how many names there were when a region began.
type outerScope struct{ values, blocks int }

func (p *Parser) openScope() outerScope {
	p.regions++
	return outerScope{p.values.Len(), p.blocks.Len()}
}

func (p *Parser) closeScope(outer outerScope) {
	for i := outer.blocks; i < p.blocks.Len(); i++ {
		if name, named := p.blocks.At(i); !named.defined {
			p.FailAt(named.pos, "the block '%s' is not defined in this region", name.text)
		}
	}
	p.regions--
	p.values.Truncate(outer.values)
	p.blocks.Truncate(outer.blocks)
}
