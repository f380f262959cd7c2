// Package text reads and writes MLIR's textual form, byte for byte as MLIR 22 does.
//
// Most programs need only [Parse] and [Print] or [Format]. [Parser] and
// [Printer] are for the hooks of ops, types and attributes with handwritten syntax.
package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// MaxDepth is how deeply regions, types, attributes, locations and affine
// expressions may nest in text, all counted together.
const MaxDepth = 4096

// Parser reads text on behalf of a hook. Its methods do not return errors: at
// the first fault they abandon the whole parse, which then returns that fault.
// A hook may run twice on the same text, and beside others, so it must do
// nothing but read.
type Parser struct {
	ctx *ir.Context
	src string
	tok token

	file ir.Location
	// The last place that was turned into a line, so that the next is cheap.
	lastPos, lineStart Pos
	line               int

	depth, deepest int
	wideBytes      int
	aliases        map[string]alias
	keywordTypes   wordCache[ir.Type]
	spellings      map[spelling]alias // by their text
	inRemembered   bool
	distinct       map[uint64]*ir.DistinctAttr
	resources      map[string]*ir.Resource
	firstSpellings map[string]string // of text that passes through
	enclosing      []ir.Parametric
	opScope

	searchesLeft int         // for ops to read ahead
	awaitTurn    func() bool // nil unless this parser is reading ahead
}

// alias is a definition such as #map = ..., with how deeply it nests.
type alias struct {
	value ir.Entity
	depth int
}

// bailout carries a fault up to the function that started the parse.
type bailout struct{ err *ir.Error }

func newParser(ctx *ir.Context, name, src string, firstLine int) *Parser {
	return &Parser{
		ctx: ctx, src: src, file: ir.FileLoc(ctx, name, 0, 0), line: firstLine,
		aliases: map[string]alias{}, distinct: map[uint64]*ir.DistinctAttr{}, resources: map[string]*ir.Resource{},
		firstSpellings: map[string]string{},
	}
}

// run parses the whole text with the given function.
func run[T any](p *Parser, parse func() T) (result T, err error) {
	defer func() {
		if r := recover(); r != nil {
			b, ok := r.(bailout)
			if !ok {
				panic(r)
			}
			var zero T
			result, err = zero, b.err
		}
	}()
	p.seek(0)
	result = parse()
	if p.tok.kind != EOF {
		p.Expected("the end of the text")
	}
	return result, nil
}

// ParseType reads a type.
func ParseType(ctx *ir.Context, src string) (ir.Type, error) {
	p := newParser(ctx, "<type>", src, 1)
	return run(p, p.Type)
}

// ParseAttr reads an attribute.
func ParseAttr(ctx *ir.Context, src string) (ir.Attribute, error) {
	p := newParser(ctx, "<attribute>", src, 1)
	return run(p, p.Attr)
}

// Context returns the context that the IR is made in.
func (p *Parser) Context() *ir.Context { return p.ctx }

// Pos returns the place of the next token.
func (p *Parser) Pos() Pos { return p.tok.pos }

// Rewind goes back to a place that Pos returned.
func (p *Parser) Rewind(pos Pos) { p.seek(pos) }

// Peek returns the class of the next token.
func (p *Parser) Peek() Token { return p.tok.kind }

// Loc turns a place into a location.
func (p *Parser) Loc(pos Pos) ir.Location {
	if pos < p.lineStart {
		p.line -= strings.Count(p.src[pos:p.lineStart], "\n")
		p.lineStart = Pos(strings.LastIndexByte(p.src[:pos], '\n') + 1)
		p.lastPos = pos
	}
	if pos > p.lastPos {
		passed := p.src[p.lastPos:pos]
		if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
			p.line, p.lineStart = p.line+strings.Count(passed, "\n"), p.lastPos+Pos(last+1)
		}
		p.lastPos = pos
	}
	return p.file.At(p.line, int(pos-p.lineStart)+1)
}

// Fail abandons the parse with an error at the next token.
func (p *Parser) Fail(format string, args ...any) {
	pos := p.tok.pos
	if p.tok.kind == EOF && pos > 0 {
		pos--
	}
	p.FailAt(pos, format, args...)
}

// FailAt abandons the parse with an error at the given place.
func (p *Parser) FailAt(pos Pos, format string, args ...any) {
	panic(bailout{ir.Errorf(p.Loc(pos), format, args...)})
}

// Check abandons the parse at the given place if err is not nil.
func (p *Parser) Check(pos Pos, err error) {
	if err != nil {
		p.FailAt(pos, "%s", ir.Errors(err)[0].Text())
	}
}

// Expected abandons the parse because something is missing before the next
// token. The error points to where the previous token ends.
func (p *Parser) Expected(what string) {
	before := strings.TrimRight(p.src[:p.tok.pos], " \t")
	for strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") {
		before = before[:len(before)-1]
		line := strings.LastIndexAny(before, "\r\n") + 1
		if comment := strings.Index(before[line:], "//"); comment >= 0 {
			before = before[:line+comment]
		}
		before = strings.TrimRight(before, " \t")
	}
	if before == "" {
		before = p.src[:p.tok.pos]
	}
	p.FailAt(Pos(len(before)), "expected %s, found %s", what, p.found())
}

// unexpected is Expected for a word or number, where the next token is more
// likely a wrong one than the start of something else. The error points to it.
func (p *Parser) unexpected(what string) { p.Fail("expected %s, found %s", what, p.found()) }

func (p *Parser) found() string {
	if p.tok.kind == EOF {
		return "the end of the text"
	}
	return fmt.Sprintf("'%.40s'", p.tok.text)
}

// At reports whether the next token is the given keyword or punctuation.
func (p *Parser) At(literal string) bool {
	if len(literal) == 1 { // as most are, which spares a call
		return len(p.tok.text) == 1 && p.tok.text[0] == literal[0]
	}
	return p.tok.text == literal
}

// Accept consumes the next token if it is the given keyword or punctuation.
func (p *Parser) Accept(literal string) bool {
	if !p.At(literal) {
		return false
	}
	p.seek(p.tok.end())
	return true
}

// Expect consumes each of the given keywords or punctuation in turn.
func (p *Parser) Expect(literals ...string) {
	for _, literal := range literals {
		switch {
		case p.Accept(literal):
		case literal != "" && classOf(literal[0])&letter != 0:
			p.unexpected("'" + literal + "'")
		default:
			p.Expected("'" + literal + "'")
		}
	}
}

func (p *Parser) take(kind Token, what string) token {
	if p.tok.kind != kind {
		p.Expected(what)
	}
	return p.advance()
}

// PeekName returns the next token's text if it is a keyword, its contents if
// it is a string, and else "".
func (p *Parser) PeekName() string {
	switch p.tok.kind {
	case Keyword:
		return p.tok.text
	case String:
		return unquote(p.tok.text)
	}
	return ""
}

// Keyword reads a bare identifier.
func (p *Parser) Keyword() string {
	if p.tok.kind != Keyword {
		p.unexpected("a keyword")
	}
	return p.advance().text
}

// Quoted reads a string literal and returns its bytes.
func (p *Parser) Quoted() string { return unquote(p.take(String, "a string").text) }

// Name reads a bare identifier or a string literal.
func (p *Parser) Name() string {
	if p.tok.kind == String {
		return p.Quoted()
	}
	return p.take(Keyword, "a name").text
}

// Symbol reads @name and returns the name.
func (p *Parser) Symbol() string {
	name := p.take(SymbolName, "a symbol such as @name").text[1:]
	if name[0] == '"' {
		return unquote(name)
	}
	return name
}

// Commas calls item once, and again after each comma.
func (p *Parser) Commas(item func()) {
	item()
	for p.Accept(",") {
		item()
	}
}

// List reads brackets around items that are separated by commas, or none.
func (p *Parser) List(open, end string, item func()) {
	p.Expect(open)
	if !p.Accept(end) {
		p.Commas(item)
		if !p.Accept(end) {
			p.Expected("',' or '" + end + "'")
		}
	}
}

// Inside runs parse for the parts of e, a recursive type or attribute. A
// hook must call ir.SetBody only from there, so that the first in the text wins.
func (p *Parser) Inside(e ir.Parametric, parse func()) {
	if ir.BodyOf(e) == nil {
		p.inOrder()
	}
	p.enclosing = append(p.enclosing, e)
	parse()
	p.enclosing = p.enclosing[:len(p.enclosing)-1]
}

// IsInside reports whether a call of Inside for e is under way.
func (p *Parser) IsInside(e ir.Parametric) bool { return slices.Contains(p.enclosing, e) }

// enter and leave bracket everything that can nest.
func (p *Parser) enter() {
	p.depth++
	p.reach(0)
}

func (p *Parser) leave() { p.depth-- }

// reach records something that nests this much further than the present depth.
func (p *Parser) reach(further int) {
	p.deepest = max(p.deepest, p.depth+further)
	if p.depth+further > MaxDepth {
		p.Fail("the text nests more than %d levels deep", MaxDepth)
	}
}
