package lsp

// This file finds the names in a scalar. It needs no valid syntax, since that is rare while typing.

import (
	"regexp"
	"slices"
	"strings"
)

// word is a name, with any dots in it.
type word struct {
	text   string
	offset int
	// isCalled says that a parenthesis follows, and isField that a '$' comes before it.
	isCalled, isField bool
	// isMember says that it follows a dot after a bracket. receiver is then the name last inside those, or nil.
	isMember bool
	receiver *word
	// within is the innermost call around it, or nil, and argument its position there.
	within   *call
	argument int
}

// call is a pair of brackets.
type call struct {
	// name is that of the function, or "".
	name     string
	isMethod bool
	outer    *call
	// argument is this call's position in the outer one.
	argument int
	// commas counts those so far, and words has the names directly inside.
	commas int
	words  []*word
}

var (
	expressionToken = regexp.MustCompile(`"(\\.|[^"\\])*"?|\.?[A-Za-z_][\w.]*|[0-9][\w.]*|[()\[\],]`)
	formatToken     = regexp.MustCompile("`[^`]*`?|\"[^\"]*\"?|custom<\\w*|\\$?[A-Za-z_]\\w*(-\\w*)*")
	dottedName      = regexp.MustCompile(`[%^@#!]?[A-Za-z_]\w*(\.[\w$-]+)*`)
)

func scanExpression(text string) (words []*word) {
	var open, closed *call
	var last *word
	for _, bounds := range expressionToken.FindAllStringIndex(text, -1) {
		token := text[bounds[0]:bounds[1]]
		previous := last
		last = nil
		switch c := token[0]; {
		case c == '(' || c == '[':
			isCall := c == '(' && previous != nil && strings.TrimSpace(text[previous.offset+len(previous.text):bounds[0]]) == ""
			open = openCall(open, previous, isCall)
		case open != nil && (c == ')' || c == ']'):
			closed, open = open, open.outer
		case open != nil && c == ',':
			open.commas++
		case c == '.' || c == '_' || c >= 'A' && c != ']':
			last = newWord(token, bounds[0], open, closed)
			words = append(words, last)
		}
	}
	return words
}

func openCall(outer *call, callee *word, isCall bool) *call {
	c := &call{outer: outer}
	if outer != nil {
		c.argument = outer.commas
	}
	if isCall {
		callee.isCalled = true
		c.name, c.isMethod = callee.text, callee.isMember || strings.Contains(callee.text, ".")
	}
	return c
}

func newWord(token string, offset int, open, closed *call) *word {
	w := &word{within: open}
	w.text, w.isMember = strings.CutPrefix(token, ".")
	w.offset = offset + len(token) - len(w.text)
	if w.isMember && closed != nil && len(closed.words) > 0 {
		w.receiver = closed.words[len(closed.words)-1]
	}
	if open != nil {
		w.argument = open.commas
		open.words = append(open.words, w)
	}
	return w
}

// binding has the arguments of a call that name variables, and the one in which those are known.
type binding struct {
	names []int
	body  int
}

var (
	binders       = map[string]binding{"build": {[]int{1}, 2}, "let": {[]int{0}, 2}}
	methodBinders = map[string]binding{
		"map": {[]int{0}, 1}, "filter": {[]int{0}, 1}, "all": {[]int{0}, 1}, "any": {[]int{0}, 1},
		"fold": {[]int{0, 2}, 3}, "sort": {[]int{0, 1}, 2},
	}
)

// variables returns the words that name the variables around w, the innermost first.
func (w *word) variables() (names []*word) {
	position := w.argument
	for c := w.within; c != nil; position, c = c.argument, c.outer {
		b, binds := binders[strings.TrimPrefix(c.name, "builtin.")]
		if !binds && c.isMethod {
			b, binds = methodBinders[c.name[strings.LastIndex(c.name, ".")+1:]]
		}
		for _, name := range c.words {
			if binds && slices.Contains(b.names, name.argument) && (name == w || position == b.body) {
				names = append(names, name)
			}
		}
	}
	return names
}

func scanFormat(text string) (words []*word) {
	for _, bounds := range formatToken.FindAllStringIndex(text, -1) {
		token := text[bounds[0]:bounds[1]]
		switch {
		case strings.HasPrefix(token, "custom<"):
			words = append(words, &word{text: "custom", offset: bounds[0]})
		case token[0] == '$':
			words = append(words, &word{text: token[1:], offset: bounds[0] + 1, isField: true})
		case token[0] != '`' && token[0] != '"':
			words = append(words, &word{text: token, offset: bounds[0]})
		}
	}
	return words
}

// scanIR finds what may be the full names of ops.
func scanIR(text string) (words []*word) {
	for _, bounds := range dottedName.FindAllStringIndex(text, -1) {
		token := text[bounds[0]:bounds[1]]
		if strings.Contains(token, ".") && !strings.ContainsAny(token[:1], "%^@#!") {
			words = append(words, &word{text: token, offset: bounds[0]})
		}
	}
	return words
}
