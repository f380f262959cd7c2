package yamlsrc

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	libraryError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	unknownAlias = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	// These match up to the character at fault.
	tabIndent   = regexp.MustCompile(`^[ -]*\t`)
	badStart    = regexp.MustCompile("^[^\"'#]*?(?:^ *- +|: +|[\\[{,] *)[`%@!*&|>]")
	secondColon = regexp.MustCompile(`^[^"'#{\[]*?: +[^"'{\[#].*?:(?: |$)`)
)

// explain reports a syntax error. The library's line is often that of the
// enclosing block, so the usual causes are looked for from there on.
func (r *reader) explain(err error) {
	line, message := 1, err.Error()
	if m := libraryError.FindStringSubmatch(message); m != nil {
		line, _ = strconv.Atoi(m[1])
		message = m[2]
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
	case has("mapping values") && find(secondColon, 0, "YAML reads this ': ' as starting a map; put the value in quotes"):
	case !has("expected key") && find(badStart, 0, "YAML gives a leading '$' a meaning of its own; put the value in quotes"):
	case has("expected ',' or"):
		r.errs.Addf(r.at(line+1, 1), "invalid YAML: %s; close the bracket, or put the value in quotes", message)
	default:
		r.errs.Addf(r.at(line, 1), "invalid YAML: %s; check the indentation and the quotes from here on", message)
	}
}
