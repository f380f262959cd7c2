package emit

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/templates"
)

var (
	markdownSpecial = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#$]")
	blockStart      = regexp.MustCompile(`^(\d*)([-+=]|[.)] )`)
	backticks       = regexp.MustCompile("`+")
)

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// plainText returns s as one line that Markdown shows as it is.
func plainText(s string) string {
	return blockStart.ReplaceAllString(markdownSpecial.ReplaceAllString(oneLine(s), `\$0`), `$1\$2`)
}

// fence returns a run of at least n backticks that s does not hold.
func fence(s string, n int) string {
	for _, run := range backticks.FindAllString(s, -1) {
		n = max(n, len(run)+1)
	}
	return strings.Repeat("`", n)
}

func codeSpan(s string) string {
	s = oneLine(s)
	if strings.Contains(s, "`") {
		s = " " + s + " "
	}
	return fence(s, 1) + s + fence(s, 1)
}

var pageFunctions = template.FuncMap{
	"text":   plainText,
	"code":   codeSpan,
	"cell":   func(s string) string { return strings.ReplaceAll(codeSpan(s), "|", `\|`) },
	"fenced": func(language, s string) string { return fence(s, 3) + language + "\n" + s + "\n" + fence(s, 3) },
	"paragraphs": func(d model.Doc) []string {
		paragraphs := collect(strings.Split(d.Summary+"\n\n"+d.Description, "\n\n"), plainText)
		return slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" })
	},
}

// Page returns a dialect's reference page, in Markdown.
func Page(d *model.Dialect) ([]byte, error) {
	page, err := template.New("reference.md.tmpl").Funcs(pageFunctions).ParseFS(templates.FS, "reference.md.tmpl")
	if err != nil {
		return nil, err
	}
	text := bytes.NewBufferString("<!-- " + header(d.Source) + " -->\n\n")
	err = page.Execute(text, d)
	return text.Bytes(), err
}
