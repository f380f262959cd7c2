package syntax

// This file cuts the source into tokens, with Go's own scanner.

import (
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/opgen/opgen/ir"
)

var (
	keywords = strings.Fields("def return let var if else while print in where and or sum product min max")
	digraphs = strings.Fields("== != <= >= ..")
)

// lexer holds the next token of a file.
type lexer struct {
	scanner scanner.Scanner
	kind    rune // scanner.Ident, scanner.Int, scanner.EOF or a character
	text    string
	loc     ir.Location
}

// start reads the first token of src. file is any location in it.
func (l *lexer) start(file ir.Location, src string) {
	l.loc = file
	l.scanner.Init(strings.NewReader(src))
	l.scanner.Mode = scanner.ScanIdents | scanner.ScanInts | scanner.ScanComments | scanner.SkipComments
	l.scanner.Error = func(s *scanner.Scanner, message string) {
		fail(file.At(s.Pos().Line, s.Pos().Column), "%s", message)
	}
	l.next()
}

func (l *lexer) next() {
	l.kind = l.scanner.Scan()
	l.text = l.scanner.TokenText()
	l.loc = l.loc.At(l.scanner.Line, l.scanner.Column)
	if slices.Contains(digraphs, l.text+string(l.scanner.Peek())) {
		l.text += string(l.scanner.Next())
	}
}

// accept skips the token if it is text, and reports whether it was.
func (l *lexer) accept(text string) bool {
	if l.text != text {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(text string) {
	if !l.accept(text) {
		l.expected(strconv.Quote(text))
	}
}

func (l *lexer) atName() bool {
	return l.kind == scanner.Ident && !slices.Contains(keywords, l.text)
}

func (l *lexer) name() string {
	if !l.atName() {
		l.expected("a name")
	}
	name := l.text
	l.next()
	return name
}

// list reads one or more items with commas between them.
func (l *lexer) list(item func()) {
	item()
	for l.accept(",") {
		item()
	}
}

func (l *lexer) expected(what string) {
	if l.kind == scanner.EOF {
		fail(l.loc, "expected %s, found the end of the file", what)
	}
	fail(l.loc, "expected %s, found %q", what, l.text)
}

// fail abandons the file. Parse returns the error.
func fail(loc ir.Location, format string, args ...any) {
	panic(ir.Errorf(loc, format, args...))
}
