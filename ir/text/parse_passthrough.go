package text

// This file reads the types and attributes that a registered dialect keeps as
// text. The dialect's own parser would resolve their aliases and ignore their
// spacing, so that much is done here.

import (
	"regexp"
	"strings"
)

// passThroughToken matches a string, a comment, space, a name with a sigil, a word or one character.
var passThroughToken = regexp.MustCompile(`"(\\.|[^"\\])*"|//[^\n]*|\s+|[!#][\w$.-]+<?|[\w$.]+|(?s:.)`)

// spaceAroundCross matches the spaces that a shape may have, as in "4 x f32".
var spaceAroundCross = regexp.MustCompile(`([\d?*\]]) ?x ?`)

// passedThrough returns the one text that stands for all spellings of a body in
// this file: the first, with its aliases written out. prefix is the sigil and the dialect.
func (p *Parser) passedThrough(prefix, body string) string {
	body = p.withoutAliases(body)
	key := prefix + "." + spellingKey(body)
	p.inOrder()
	if _, seen := p.firstSpellings[key]; !seen {
		p.firstSpellings[key] = body
	}
	return p.firstSpellings[key]
}

func (p *Parser) withoutAliases(body string) string {
	const longest = 4 << 20
	written := 0
	return passThroughToken.ReplaceAllStringFunc(body, func(token string) string {
		if strings.HasPrefix(token, "//") {
			return ""
		}
		isAlias := len(token) > 1 && (token[0] == '!' || token[0] == '#') && !strings.ContainsAny(token, ".<")
		if !isAlias {
			return token
		}
		defined, ok := p.aliases[token]
		if !ok {
			return token // it may be the dialect's own syntax
		}
		text := defined.value.String()
		written += len(text)
		if written > longest || strings.Contains(text, "distinct[") || !p.isWhole(text) {
			p.Fail("the alias '%s' cannot be written out inside text that passes through: it is too long, or holds a distinct attribute", token)
		}
		return text
	})
}

// isWhole reports whether an entity's text was not cut short for its length.
func (p *Parser) isWhole(text string) bool {
	if !strings.Contains(text, "...") {
		return true
	}
	_, err := ParseAttr(p.ctx, text)
	return err == nil
}

// spellingKey keeps only the spaces that separate two words.
func spellingKey(body string) string {
	var key, plain strings.Builder
	endPlain := func() {
		key.WriteString(spaceAroundCross.ReplaceAllString(plain.String(), "${1}x"))
		plain.Reset()
	}
	afterWord := false
	for _, token := range passThroughToken.FindAllString(body, -1) {
		const inWord = letter | digit | identPunct
		switch {
		case strings.TrimSpace(token) == "":
			continue
		case token[0] == '"':
			endPlain()
			key.WriteString(token)
		case afterWord && classOf(token[0])&inWord != 0:
			plain.WriteString(" " + token)
		default:
			plain.WriteString(token)
		}
		afterWord = classOf(token[len(token)-1])&inWord != 0
	}
	endPlain()
	return key.String()
}
