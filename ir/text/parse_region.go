package text

import "github.com/opgen/opgen/ir"

// Argument is an argument of a region's entry block that an op's own syntax declares.
type Argument struct {
	// Type must be set before the argument is passed to Region.
	Type ir.Type
	// Attrs is what TypedArgument found in braces.
	Attrs []ir.NamedAttr

	name token
	loc  trailingLoc
}

// Argument reads %name, with an optional location.
func (p *Parser) Argument() Argument {
	name := p.take(ValueName, "an argument such as %x")
	return Argument{name: name, loc: p.trailingLocation(p.Loc(name.pos))}
}

// TypedArgument reads "%name: type", with an optional location, and before
// that an optional dictionary if withAttrs is set.
func (p *Parser) TypedArgument(withAttrs bool) Argument {
	arg := Argument{name: p.take(ValueName, "an argument such as %x")}
	p.Expect(":")
	arg.Type = p.Type()
	if withAttrs {
		arg.Attrs = p.AppendDict(nil)
	}
	arg.loc = p.trailingLocation(p.Loc(arg.name.pos))
	return arg
}

// SkipLocation reads and drops loc(...), if it comes next.
func (p *Parser) SkipLocation() { p.trailingLocation(ir.Location{}) }

// Region reads a region in braces. If arguments are given they belong to its
// entry block, which then has no label.
func (p *Parser) Region(args ...Argument) *ir.Region {
	p.enter()
	defer p.leave()
	p.Expect("{")
	region := &ir.Region{}
	if len(args) == 0 && p.Accept("}") {
		return region
	}
	outer := p.openScope()
	if p.tok.kind != BlockName {
		entry := region.Append(ir.NewBlock())
		for _, arg := range args {
			p.addArgument(entry, arg)
		}
		p.blockBody(entry)
	} else if len(args) > 0 {
		p.Fail("the entry block cannot have a label, because the op declares its arguments")
	}
	for !p.At("}") {
		p.labelledBlock(region)
	}
	p.closeScope(outer)
	p.advance()
	return region
}

func (p *Parser) addArgument(block *ir.Block, arg Argument) {
	v := block.AddArg(arg.Type, ir.Location{})
	p.applyLocation(v, arg.loc)
	p.define(arg.name.text, arg.name.pos, valueGroup{v, 1})
}

func (p *Parser) labelledBlock(region *ir.Region) {
	label := p.take(BlockName, "a block's label")
	named := p.namedBlock(label)
	if named.defined {
		p.FailAt(label.pos, "the block '%s' is defined twice", label.text)
	}
	named.defined = true
	region.Append(named.block)
	if p.At("(") {
		p.List("(", ")", func() { p.addArgument(named.block, p.TypedArgument(false)) })
	}
	p.Expect(":")
	p.blockBody(named.block)
}

func (p *Parser) blockBody(block *ir.Block) {
	p.readAhead(block)
	for p.tok.kind != BlockName && !p.At("}") {
		p.operation(block)
	}
}
