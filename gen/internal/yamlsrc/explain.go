package yamlsrc

// This file turns the YAML library's errors into ones with a place and a remedy.

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

var (
	libraryError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	unknownAlias = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	// These match up to the character at fault.
	tabIndent   = regexp.MustCompile(`^[ -]*\t`)
	badStart    = regexp.MustCompile("^[^\"'#]*?(?:^ *- +|: +|[\\[{,] *)[`%@!*&|>]")
	secondColon = regexp.MustCompile(`^[^"'#{\[]*?: +[^"'{\[#].*?:(?: |$)`)
	// specialSpace matches a space that pasted text brings, where YAML needs a plain one.
	specialSpace = regexp.MustCompile(`^(?:[ -]*|[^"'#]*?:)[^\P{Zs} ]`)
)

// syntaxError returns what the library says of some lines, without a position, or "".
func syntaxError(lines []string) string {
	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n")))
	for {
		err := decoder.Decode(&yaml.Node{})
		if errors.Is(err, io.EOF) {
			return ""
		}
		if err != nil {
			return libraryError.ReplaceAllString(err.Error(), "$2")
		}
	}
}

// faultyLine returns the first line by whose end the text has the error. The
// library's own line is often that of the enclosing block.
func faultyLine(lines []string, message string) int {
	return 1 + sort.Search(len(lines)-1, func(i int) bool { return syntaxError(lines[:i+1]) == message })
}

// blameIndentation reports a line, at or just before the faulty one, that is right
// with a space or two more or less. Of several it takes the one that moves to the
// most usual indentation. It returns whether it found one.
func (r *reader) blameIndentation(faulty int) bool {
	const mostTried = 4
	lines := slices.Clone(r.file.Lines)
	indentOf := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	usual := map[int]int{}
	for _, line := range lines {
		usual[indentOf(line)]++
	}
	best, bestIndent := -1, 0
	for i, tried := faulty-1, 0; i >= 0 && tried < mostTried; i-- {
		text := strings.TrimLeft(lines[i], " ")
		if text == "" || text[0] == '#' {
			continue
		}
		tried++
		for _, change := range []int{-1, 1, -2, 2} {
			indent := max(indentOf(r.file.Lines[i])+change, 0)
			lines[i] = strings.Repeat(" ", indent) + text
			if (best < 0 || usual[indent] > usual[bestIndent]) && usual[indent] > 0 && syntaxError(lines) == "" {
				best, bestIndent = i, indent
			}
		}
		lines[i] = r.file.Lines[i]
	}
	if best >= 0 {
		indent := indentOf(lines[best])
		r.errs.Addf(r.at(best+1, indent+1), "invalid YAML: the line is indented by %d, which fits nothing around it; indent it by %d", indent, bestIndent)
	}
	return best >= 0
}

// blameSpecialSpace reports the last no-break or other special space, up to the faulty
// line, that stands for a plain one. YAML takes it for a letter, so the error may come later.
func (r *reader) blameSpecialSpace(faulty int) bool {
	for i := min(faulty, len(r.file.Lines)) - 1; i >= 0; i-- {
		prefix := specialSpace.FindString(r.file.Lines[i])
		if prefix == "" {
			continue
		}
		space, _ := utf8.DecodeLastRuneInString(prefix)
		if syntaxError([]string{strings.ReplaceAll(strings.Join(r.file.Lines, "\n"), string(space), " ")}) != "" {
			return false
		}
		r.errs.Addf(r.at(i+1, utf8.RuneCountInString(prefix)), "a no-break or other special space (%U); write a plain space", space)
		return true
	}
	return false
}

// explain reports a syntax error at its line, with the usual cause if that is there.
func (r *reader) explain(err error) {
	line, message := 1, err.Error()
	if m := libraryError.FindStringSubmatch(message); m != nil {
		line, _ = strconv.Atoi(m[1])
		message = m[2]
	}
	unclosed := strings.Contains(message, "expected ',' or") || strings.Contains(message, "end of stream")
	if !unclosed {
		line = faultyLine(r.file.Lines, message)
	}
	find := func(cause *regexp.Regexp, within int, advice string) bool {
		for i := max(line-1, 0); i < min(line+within, len(r.file.Lines)); i++ {
			if prefix := strings.TrimRight(cause.FindString(r.file.Lines[i]), " "); prefix != "" {
				last, _ := utf8.DecodeLastRuneInString(prefix)
				r.errs.Addf(r.at(i+1, utf8.RuneCountInString(prefix)), "%s", strings.ReplaceAll(advice, "$", string(last)))
				return true
			}
		}
		return false
	}
	has := func(s string) bool { return strings.Contains(message, s) }
	if m := unknownAlias.FindStringSubmatch(message); m != nil {
		use := regexp.MustCompile(`^.*\*` + regexp.QuoteMeta(m[1]))
		if find(use, len(r.file.Lines), "there is no anchor '&"+m[1]+"' above; define it, or put the value in quotes") {
			return
		}
	}
	switch {
	case has("tab character") && find(tabIndent, len(r.file.Lines), "a tab in the indentation; YAML indents with spaces only"):
	case find(tabIndent, 0, "a tab in the indentation; YAML indents with spaces only"):
	case r.blameSpecialSpace(line):
	case !unclosed && strings.HasPrefix(r.file.Lines[line-1], "```"):
		r.errs.Addf(r.at(line, 1), "a Markdown fence is not YAML; remove the line")
	case !unclosed && r.blameIndentation(line):
	case has("mapping values") && find(secondColon, 0, "YAML reads this ': ' as starting a map; put the value in quotes"):
	case find(badStart, 0, "YAML gives a leading '$' a meaning of its own; put the value in quotes"):
	case has("expected ',' or") && find(badStart, faultyLine(r.file.Lines, message)-line, "YAML gives a leading '$' a meaning of its own; put the value in quotes"):
	case has("expected ',' or"):
		r.errs.Addf(r.at(line+1, 1), "invalid YAML: %s; close the bracket, or put the value in quotes", message)
	default:
		r.errs.Addf(r.at(line, 1), "invalid YAML: %s; check the indentation and the quotes", message)
	}
}
