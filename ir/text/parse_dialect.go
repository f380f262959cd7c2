package text

// This file reads what starts with ! or #: aliases, and the types and
// attributes of dialects.

import (
	"strings"

	"github.com/opgen/opgen/ir"
)

// DialectSyntax is what an ir.Dialect's Extension implements to have its types
// and attributes read.
type DialectSyntax interface {
	// EntityParser returns the reader of what follows a mnemonic, or nil.
	EntityParser(mnemonic string, isType bool) EntityParser
	// PassesThrough reports whether other types and attributes are kept as text.
	PassesThrough() bool
}

// EntityParser reads the parameters of a type or attribute. The function it
// returns makes the result, given the type after an attribute or nil.
type EntityParser func(p *Parser) (finish func(ir.Type) ir.Entity)

// spelling is the text of a shaped type or of a dialect's type or attribute, with its name if that is left out.
type spelling struct{ name, text string }

// remembered reads what starts at the next token and has angle brackets at
// open. Programs spell the same long types out again and again, so the
// outermost ones are remembered by their text.
func (p *Parser) remembered(name string, open Pos, read func() ir.Entity) ir.Entity {
	key := spelling{name: name}
	if !p.inRemembered && len(p.enclosing) == 0 {
		key.text = p.guessSpelling(open)
	}
	if key.text == "" {
		return read()
	}
	end := p.tok.pos + Pos(len(key.text))
	if known, ok := p.spellings[key]; ok {
		p.reach(known.depth)
		p.seek(end)
		return known.value
	}
	deepest := p.deepest
	p.deepest, p.inRemembered = p.depth, true
	e := read()
	if p.tok.pos >= end && strings.TrimSpace(p.src[end:p.tok.pos]) == "" { // the guess was right
		if p.spellings == nil {
			p.spellings = map[spelling]alias{}
		}
		p.spellings[key] = alias{e, p.deepest - p.depth}
	}
	p.deepest, p.inRemembered = max(deepest, p.deepest), false
	return e
}

func (p *Parser) dialectType() ir.Type {
	return p.remembered("", p.tok.end(), func() ir.Entity { return p.extended(nil, "") }).(ir.Type)
}

// guessSpelling returns the text up to the end of the angle brackets at open, or up to
// open if there are none. It returns "" if their end is not plain to see.
func (p *Parser) guessSpelling(open Pos) string {
	if p.byteAt(int(open)) != '<' {
		return p.src[p.tok.pos:open]
	}
	// The limit keeps a line of wrong guesses from taking quadratic time.
	const longest = 8 << 10
	src := p.src[p.tok.pos:min(len(p.src), int(p.tok.pos)+longest)]
	depth, quoted := 0, false
	for i := int(open - p.tok.pos); i < len(src); i++ {
		switch c := src[i]; {
		case c == '\n':
			return ""
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '/':
			return ""
		case c == '<':
			depth++
		case c == '>' && src[i-1] != '-':
			depth--
			if depth == 0 {
				return src[:i+1]
			}
		}
	}
	return ""
}

// extended reads an alias or a dialect's type or attribute. t is the type
// that the context gives an attribute, or nil. A colon after the attribute
// called untyped is left for what follows.
func (p *Parser) extended(t ir.Type, untyped string) ir.Entity {
	start, isType := p.tok, p.tok.kind == TypeName
	name, mnemonic, dotted := strings.Cut(start.text[1:], ".")
	bracketed := p.byteAt(int(start.end())) == '<'
	if !dotted && !bracketed {
		defined, ok := p.aliases[start.text]
		if !ok {
			p.Fail("the alias '%s' is not defined", start.text)
		}
		p.reach(defined.depth - 1)
		p.advance()
		return defined.value
	}
	if !dotted {
		mnemonic = p.src[start.end()+1 : p.span(int(start.end())+1, letter|digit|identPunct)]
	}
	var finish func(ir.Type) ir.Entity
	switch parse := p.entityParser(name, mnemonic, isType); {
	case parse == nil:
		finish = p.opaque(name, dotted, bracketed)
	case !dotted:
		p.seek(start.end() + Pos(1+len(mnemonic)))
		finish = parse(p)
		p.Expect(">")
	case bracketed:
		p.advance()
		finish = parse(p)
		if p.tok.pos == start.end() {
			p.Fail("'%s' takes nothing in angle brackets", start.text)
		}
	default:
		// Without brackets the parser must not mistake what follows for parameters.
		src := p.src
		p.src = src[:start.end()]
		p.advance()
		finish = parse(p)
		p.src = src
		p.seek(start.end())
	}
	if isType || !p.At(":") || untyped == name+"."+mnemonic {
		return finish(t)
	}
	p.advance()
	return finish(p.Type())
}

// entityParser returns nil for a type or attribute that is to be kept as text.
func (p *Parser) entityParser(name, mnemonic string, isType bool) EntityParser {
	noun := "attribute"
	if isType {
		noun = "type"
	}
	dialect := p.ctx.Dialect(name)
	if dialect == nil {
		if !p.ctx.AllowsUnregistered() {
			p.Fail("the %s's dialect '%s' is not registered; register it, or allow it with --allow-unregistered-dialect", noun, name)
		}
		if name == "" || classOf(name[0])&letter == 0 && name[0] != '_' || strings.Contains(name, "-") {
			p.Fail("'%s' is not a valid name for a dialect", name)
		}
		return nil
	}
	for _, d := range []*ir.Dialect{dialect, p.ctx.HiddenDialect(name)} {
		if d == nil {
			continue
		}
		if syntax, ok := d.Extension.(DialectSyntax); ok {
			if parse := syntax.EntityParser(mnemonic, isType); parse != nil || syntax.PassesThrough() {
				return parse
			}
		}
	}
	p.Fail("the dialect '%s' has no %s '%s'", name, noun, mnemonic)
	return nil
}

func (p *Parser) opaque(dialect string, dotted, bracketed bool) func(ir.Type) ir.Entity {
	start, end := p.tok, p.tok.end()
	if bracketed {
		end = p.scanBalanced(end)
	}
	body := p.src[int(start.pos)+len(dialect)+2 : end]
	if !dotted {
		body = body[:len(body)-1]
	}
	if bracketed && p.ctx.Dialect(dialect) != nil {
		body = p.passedThrough(start.text[:1]+dialect, body)
	}
	p.seek(end)
	return func(t ir.Type) ir.Entity {
		if start.kind == TypeName {
			return ir.NewOpaqueType(p.ctx, dialect, body)
		}
		if t == nil {
			t = p.ctx.None()
		}
		return ir.NewOpaqueAttr(t, dialect, body)
	}
}

// StrippedType reads a type such as "llvm.ptr" from after its mnemonic. It
// also reads any type that starts with "!".
func (p *Parser) StrippedType(name string) ir.Type {
	if p.tok.kind == TypeName {
		return p.Type()
	}
	return p.stripped(name, true).(ir.Type)
}

// StrippedAttr reads an attribute such as "arith.fastmath" from after its
// mnemonic. It also reads any attribute that starts with "#".
func (p *Parser) StrippedAttr(name string) ir.Attribute {
	if p.tok.kind == AttrName && p.hasOwnType(name) {
		return p.Attr()
	}
	if p.tok.kind == AttrName {
		p.enter()
		defer p.leave()
		return p.extended(nil, name).(ir.Attribute)
	}
	return p.remembered(name, p.Pos(), func() ir.Entity { return p.stripped(name, false) }).(ir.Attribute)
}

// hasOwnType reports whether a type may follow the attribute of that name.
func (p *Parser) hasOwnType(name string) bool {
	prefix, mnemonic, _ := strings.Cut(name, ".")
	dialect := p.ctx.Dialect(prefix)
	if dialect == nil {
		return true
	}
	untyped, ok := dialect.Extension.(interface{ IsUntyped(mnemonic string) bool })
	return !ok || !untyped.IsUntyped(mnemonic)
}

// UnprefixedType reads a type of the dialect from its mnemonic on.
func (p *Parser) UnprefixedType(dialect string) ir.Type {
	return p.stripped(dialect+"."+p.Keyword(), true).(ir.Type)
}

func (p *Parser) stripped(name string, isType bool) ir.Entity {
	p.enter()
	defer p.leave()
	dialect, mnemonic, _ := strings.Cut(name, ".")
	parse := p.entityParser(dialect, mnemonic, isType)
	if parse == nil {
		p.Fail("'%s' must be written with its dialect's name", name)
	}
	return parse(p)(nil)
}
