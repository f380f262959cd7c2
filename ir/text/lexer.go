package text

// This file cuts text into tokens, one at a time.

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Token is a class of token.
type Token uint8

// The classes of token.
const (
	EOF        Token = iota
	Punct            // ( -> ... {-#
	Keyword          // name
	ValueName        // %name
	BlockName        // ^name
	SymbolName       // @name or @"name"
	AttrName         // #name
	TypeName         // !name
	Integer          // 12 or 0xC
	Float            // 1.2e1
	String           // "text"
)

// Pos is a place in the text being parsed.
type Pos int

type token struct {
	kind Token
	pos  Pos
	text string
}

func (t token) end() Pos { return t.pos + Pos(len(t.text)) }

// The classes of byte that identifiers are made of.
const (
	letter = 1 << iota
	digit
	hexDigit
	identPunct // _ $ .
	dash
)

func classOf(c byte) uint8 { return classes[c] }

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		letter: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		hexDigit: "0123456789abcdefABCDEF", identPunct: "_$.", dash: "-",
	} {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	return table
}()

// byteAt returns the byte at i, or 0 past the end.
func (p *Parser) byteAt(i int) byte {
	if i < len(p.src) {
		return p.src[i]
	}
	return 0
}

// span returns the end of the run of bytes of some classes that starts at i.
func (p *Parser) span(i int, class uint8) int {
	src := p.src
	for i < len(src) && classOf(src[i])&class != 0 {
		i++
	}
	return i
}

// advance moves to the next token and returns the one it leaves.
func (p *Parser) advance() token {
	left := p.tok
	p.seek(left.end())
	return left
}

// seek makes the token at or after pos the current one.
func (p *Parser) seek(pos Pos) {
	src, i := p.src, int(pos)
	for ; i < len(src); i++ {
		switch c := src[i]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0:
		case c == '/' && p.byteAt(i+1) == '/':
			for i+1 < len(src) && src[i+1] != '\n' && src[i+1] != '\r' {
				i++
			}
		default:
			kind, end := p.scan(i)
			p.tok.kind, p.tok.pos, p.tok.text = kind, Pos(i), src[i:end]
			return
		}
	}
	p.tok = token{EOF, Pos(len(src)), ""}
}

func (p *Parser) scan(i int) (kind Token, end int) {
	switch c := p.src[i]; c {
	case '%':
		return ValueName, p.scanSuffix(i)
	case '^':
		return BlockName, p.scanSuffix(i)
	case '!':
		return TypeName, p.scanSuffix(i)
	case '#', '{', '-', '.':
		if c == '-' && p.byteAt(i+1) == '>' {
			return Punct, i + 2
		}
		switch p.src[i:min(i+3, len(p.src))] {
		case "{-#", "#-}", "...":
			return Punct, i + 3
		}
		if c == '#' {
			return AttrName, p.scanSuffix(i)
		} else if c != '.' {
			return Punct, i + 1
		}
	case ':', ',', '(', ')', '}', '[', ']', '<', '>', '=', '+', '*', '?', '|', '/':
		return Punct, i + 1
	case '"':
		return String, p.scanString(i)
	case '@':
		if next := p.byteAt(i + 1); next == '"' {
			return SymbolName, p.scanString(i + 1)
		} else if classOf(next)&letter == 0 && next != '_' {
			p.FailAt(Pos(i), "a symbol's name must start with a letter or '_', or be quoted")
		}
		return SymbolName, p.span(i+1, letter|digit|identPunct)
	default:
		if classOf(c)&letter != 0 || c == '_' {
			return Keyword, p.span(i, letter|digit|identPunct)
		} else if classOf(c)&digit != 0 {
			return p.scanNumber(i)
		}
	}
	p.FailAt(Pos(i), "unexpected %s", describeCharacter(p.src[i:]))
	return EOF, i
}

// describeCharacter names the character that s starts with, and what was probably meant.
func describeCharacter(s string) string {
	c, size := utf8.DecodeRuneInString(s)
	switch {
	case c == utf8.RuneError && size == 1:
		return fmt.Sprintf("byte 0x%02X, which is not UTF-8; save the file as UTF-8", s[0])
	case c == ';':
		return `character ";"; a comment starts with //`
	case c < utf8.RuneSelf:
		return "character " + strconv.Quote(s[:1])
	case unicode.IsSpace(c):
		return fmt.Sprintf(`character "%c" (%U), a no-break or other special space; write a plain space`, c, c)
	case !unicode.IsGraphic(c):
		return fmt.Sprintf("character %U, which is invisible; remove it", c)
	}
	described := fmt.Sprintf(`character "%c" (%U)`, c, c)
	for lookalikes, meant := range map[string]string{"→⟶": "->", "“”„": `"`, "–—−": "-", "×": "x", "…": "..."} {
		if strings.ContainsRune(lookalikes, c) {
			return described + "; write " + meant
		}
	}
	return described
}

// scanSuffix scans the name after a sigil: digits alone, or an identifier.
func (p *Parser) scanSuffix(sigil int) int {
	end := p.span(sigil+1, digit)
	if end == sigil+1 {
		end = p.span(end, letter|digit|identPunct|dash)
	}
	if end == sigil+1 {
		p.FailAt(Pos(sigil), "expected a name after '%c'", p.src[sigil])
	}
	return end
}

func (p *Parser) scanNumber(i int) (Token, int) {
	if p.src[i] == '0' && p.byteAt(i+1) == 'x' && classOf(p.byteAt(i+2))&hexDigit != 0 {
		return Integer, p.span(i+2, hexDigit)
	}
	end := p.span(i, digit)
	if p.byteAt(end) != '.' {
		return Integer, end
	}
	end = p.span(end+1, digit)
	if p.byteAt(end)|0x20 == 'e' {
		digits := end + 1
		if sign := p.byteAt(digits); sign == '+' || sign == '-' {
			digits++
		}
		if after := p.span(digits, digit); after > digits {
			end = after
		}
	}
	return Float, end
}

func (p *Parser) scanString(quote int) int {
	for i := quote + 1; i < len(p.src); i++ {
		switch p.src[i] {
		case '"':
			return i + 1
		case '\n', '\v', '\f':
			p.FailAt(Pos(i), "the string has no closing '\"' on its line")
		case '\\':
			if strings.IndexByte(`"\nt`, p.byteAt(i+1)) < 0 && classOf(p.byteAt(i+1))&classOf(p.byteAt(i+2))&hexDigit == 0 {
				p.FailAt(Pos(i), `unknown escape in a string; the escapes are \", \\, \n, \t and two hex digits`)
			}
			i++
		}
	}
	p.FailAt(Pos(len(p.src)), "the string has no closing '\"'")
	return 0
}

// unquote returns the bytes of a string literal that has been scanned.
func unquote(literal string) string {
	literal = literal[1 : len(literal)-1]
	if !strings.Contains(literal, `\`) {
		return literal
	}
	out := make([]byte, 0, len(literal))
	for i := 0; i < len(literal); i++ {
		c := literal[i]
		if c == '\\' {
			i++
			if simple := strings.IndexByte(`"\nt`, literal[i]); simple >= 0 {
				c = "\"\\\n\t"[simple]
			} else {
				code, _ := strconv.ParseUint(literal[i:i+2], 16, 8)
				c = byte(code)
				i++
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// scanBalanced returns the end of the bracketed text that opens at pos.
func (p *Parser) scanBalanced(pos Pos) Pos {
	var open []byte
	for i := int(pos); i < len(p.src); i++ {
		switch c := p.src[i]; c {
		case '<', '[', '(', '{':
			open = append(open, ">])}"[strings.IndexByte("<[({", c)])
		case '-':
			if p.byteAt(i+1) == '>' {
				i++
			}
		case '"':
			i = p.scanString(i) - 1
		case '>', ']', ')', '}':
			if want := open[len(open)-1]; c != want {
				p.FailAt(Pos(i), "unbalanced '%c': expected '%c' first", c, want)
			}
			open = open[:len(open)-1]
			if len(open) == 0 {
				return Pos(i + 1)
			}
		}
	}
	p.FailAt(pos, "this '%c' is never closed", p.src[pos])
	return 0
}
