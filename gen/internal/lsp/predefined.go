package lsp

// This file lists the predefined names. They come from the generator's own tables,
// and what they mean from the reference pages.

import (
	"go/token"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/docs"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/eval"
)

type predefinedNames struct {
	constraints, traits, directives, formulas, lanes, rules, members namespace
	// byOwner has the types of a region and of a successor.
	byOwner    map[string]namespace
	isRelation map[string]bool
}

// The nouns of predefined symbols, each with the pages that explain them.
const (
	constraintNoun = "predefined constraint"
	traitNoun      = "trait"
	directiveNoun  = "directive"
	formulaNoun    = "primitive"
	laneNoun       = "primitive on data"
)

var pagesFor = map[string][]string{
	constraintNoun: {"spec.md"}, traitNoun: {"spec.md"}, directiveNoun: {"spec.md"},
	formulaNoun: {"shapes.md"}, laneNoun: {"semantics.md", "shapes.md"},
}

func named(noun string, kind itemKind, names ...string) (list namespace) {
	for _, name := range names {
		usage := ""
		if i := strings.Index(name, "("); i >= 0 {
			name, usage = name[:i], name[i:]
		}
		list = append(list, &symbol{name: name, noun: noun, kind: kind, detail: usage})
	}
	return list
}

var predefined = sync.OnceValue(func() *predefinedNames {
	p := &predefinedNames{isRelation: map[string]bool{}}
	var exactTypes namespace
	for _, c := range model.PredefinedConstraints() {
		s := named(constraintNoun, classItem, c.Name+c.Usage)[0]
		s.isType, s.isAttribute = !c.OnAttributes, !c.OnTypes
		p.constraints, p.isRelation[c.Name] = append(p.constraints, s), c.IsRelation
		if c.IsOneType {
			exactTypes = append(exactTypes, s)
		}
	}
	for _, t := range model.PredefinedTraits() {
		p.traits = append(p.traits, named(traitNoun, interfaceItem, t.Name+t.Usage)...)
	}
	p.directives = named(directiveNoun, keywordItem, model.FormatDirectives()...)
	p.byOwner = map[string]namespace{
		"Region":    named(constraintNoun, classItem, "AnyRegion", "SizedRegion(n)", "MinSizedRegion(n)", "MaxSizedRegion(n)", "Variadic(...)"),
		"Successor": named(constraintNoun, classItem, "AnySuccessor", "Variadic(...)"),
	}
	var onData namespace
	for name, primitive := range eval.Primitives {
		if token.IsIdentifier(name) || token.IsKeyword(name) {
			params := strings.Join(strings.Split("abcdefgh"[:len(primitive.Params)], ""), ", ")
			onData = append(onData, named(laneNoun, functionItem, name+"("+params+")")...)
		}
	}
	for name, usage := range formulate.Primitives() {
		p.formulas = append(p.formulas, named(formulaNoun, functionItem, name+"("+usage+")")...)
	}
	p.formulas = slices.Concat(p.formulas, onData, named(formulaNoun, keywordItem, formulate.Constants()...), exactTypes)
	p.lanes = slices.Concat(onData, named(laneNoun, functionItem, model.LanePrimitives()...), named(laneNoun, keywordItem, "true", "false", "nan", "inf", "_"))
	p.rules = named(laneNoun, functionItem, "const(c)", "as(term, x)", "list(a, ...)", "concat(list, ...)")
	for name, usage := range formulate.Methods() {
		p.members = append(p.members, named(formulaNoun, methodItem, name+"("+usage+")")...)
	}
	p.members = append(p.members, named("part of a builtin type", fieldItem, formulate.Members()...)...)
	return p
})

// sizedConstraint returns one of those that exist for every width, or nil.
func sizedConstraint(name string) *symbol {
	if !model.IsPredefined(name) {
		return nil
	}
	return named(constraintNoun, classItem, name)[0]
}

var (
	codeSpan = regexp.MustCompile("`([^`]+)`")
	link     = regexp.MustCompile(`\[([^\]]+)\]\([^)]+\)`)
)

// explanation returns the row of the reference that is about a predefined symbol, in Markdown, or "".
// One that has it in its first cell is best.
func (s *symbol) explanation() (row string) {
	mention := regexp.MustCompile(`(^|[ .])` + regexp.QuoteMeta(s.name) + `($|[ (<])`)
	mentions := func(text string) bool {
		return slices.ContainsFunc(codeSpan.FindAllStringSubmatch(text, -1), func(span []string) bool { return mention.MatchString(span[1]) })
	}
	pages := pagesFor[s.noun]
	if s.noun == traitNoun { // some stand with the passes that read them
		others, _ := fs.Glob(docs.FS, "*.md")
		pages = slices.Concat(pages, others)
	}
	for _, page := range pages {
		text, _ := docs.FS.ReadFile(page) // it is embedded
		for line := range strings.Lines(string(text)) {
			cells, isRow := strings.CutPrefix(strings.TrimRight(line, " |\r\n"), "| ")
			if !isRow || !strings.Contains(cells, s.name) || !mentions(cells) {
				continue
			}
			first, _, _ := strings.Cut(cells, " | ")
			plain := link.ReplaceAllString(strings.NewReplacer(" | ", ": ", `\|`, "|").Replace(cells), "$1")
			if mentions(first) {
				return plain
			}
			if row == "" {
				row = plain
			}
		}
	}
	return row
}
