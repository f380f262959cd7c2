package lsp

// This file completes. It puts a mark at the cursor, so that there is a word even
// before anything is typed, and then sees where in the spec that has landed.

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
)

const cursorMark = "opgenCursor"

// proposal is what can replace some text before the cursor.
type proposal struct {
	typed string
	// Each is written between prefix and suffix.
	symbols        namespace
	prefix, suffix string
}

func (s *server) complete(d *document, at diag.Pos) []completionItem {
	before, rest := cutAt(d.lines()[at.Line-1], at.Column)
	marked := d.withLine(at.Line, before+cursorMark+rest)
	if strings.TrimSpace(rest) == "" && isLoneWord(before) && !marked.continuesText(at) {
		marked = d.withLine(at.Line, before+cursorMark+":")
	}
	defer marked.standIn(d)()
	end := positionOf(diag.Pos{File: &diag.File{Lines: d.lines()}, Line: at.Line, Column: at.Column}, s.hasMark(d.Name))
	items, seen := []completionItem{}, map[string]bool{}
	for rank, p := range marked.proposals() {
		start := position{end.Line, end.Character - len(utf16.Encode([]rune(p.typed)))}
		if p.suffix != "" && strings.Contains(rest, ":") {
			p.suffix = ""
		}
		for _, named := range p.symbols {
			label := p.prefix + named.name
			if seen[label] || strings.Contains(label, cursorMark) {
				continue
			}
			seen[label] = true
			item := completionItem{Label: label, Kind: named.kind, Detail: named.signature(), Documentation: named.text.Summary.Text}
			item.SortText, item.TextEdit = fmt.Sprint(rank, label), textEdit{span{start, end}, label + p.suffix}
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b completionItem) int { return strings.Compare(a.SortText, b.SortText) })
	return items
}

func isLoneWord(text string) bool {
	return !strings.ContainsFunc(strings.TrimLeft(text, " "), func(c rune) bool { return c != '_' && (c < 'a' || c > 'z') })
}

// continuesText reports whether the cursor is in a value that starts above it, or in a list in brackets.
// A lone word anywhere else is a key.
func (d *document) continuesText(at diag.Pos) bool {
	found := d.marked()
	if found == nil || found.Role != spec.Value {
		return false
	}
	above := strings.TrimSpace(strings.Join(d.lines()[:at.Line-1], ""))
	return found.Pos.Line < at.Line || strings.HasSuffix(above, ",") || strings.HasSuffix(above, "[")
}

// withLine returns a document that differs from d in one line.
func (d *document) withLine(line int, text string) *document {
	lines := slices.Clone(d.lines())
	lines[line-1] = text
	changed := &document{SpecFile: d.SpecFile, module: d.module, name: new(d.dialectName())}
	changed.Data = []byte(strings.Join(lines, "\n"))
	return changed
}

// standIn puts d in the place of another document until restore is called.
func (d *document) standIn(original *document) (restore func()) {
	m := d.module
	i, dialects := slices.Index(m.documents, original), m.dialects
	m.documents[i], m.dialects = d, map[string]*dialect{}
	return func() { m.documents[i], m.dialects = original, dialects }
}

// marked returns the scalar with the cursor in it, or nil if that is in a comment.
func (d *document) marked() *spec.Scalar {
	scalars := d.outline()
	if i := slices.IndexFunc(scalars, func(s spec.Scalar) bool { return strings.Contains(s.Text, cursorMark) }); i >= 0 {
		return &scalars[i]
	}
	return nil
}

func (d *document) proposals() []proposal {
	scalar := d.marked()
	if scalar == nil {
		return nil
	}
	s := d.siteOf(scalar)
	typed, _, _ := strings.Cut(s.Text, cursorMark)
	var symbols namespace
	switch {
	case s.Role == spec.KeyName:
		for _, key := range s.Unused {
			symbols = append(symbols, keySymbol(key))
		}
		return []proposal{{typed: typed, symbols: symbols, suffix: ": "}}
	case s.Role == spec.Value && len(s.Key.Allowed) > 0:
		for _, value := range s.Key.Allowed {
			symbols = append(symbols, valueSymbol(s.Key, value))
		}
		return []proposal{{typed: typed, symbols: symbols}}
	}
	for _, w := range s.words() {
		if typed, _, isMarked := strings.Cut(w.text, cursorMark); isMarked {
			return s.proposalsAt(w, typed)
		}
	}
	return nil
}

func (s site) proposalsAt(w *word, typed string) []proposal {
	if s.language == dialectName {
		return []proposal{{typed: typed, symbols: s.doc.module.dialectNames()}}
	}
	v := s.vocabularyAt(w)
	first, _, dotted := strings.Cut(typed, ".")
	dotted = dotted && s.language != amendedName
	if w.isMember || dotted && v.local.find(first) != nil {
		return s.memberProposals(w, typed)
	}
	suits := s.suitsField(w)
	proposals := []proposal{{typed: typed, symbols: v.local}, {typed: typed, symbols: suits(v.plain(s.doc))}}
	switch {
	case s.language == formatLanguage && !w.isField:
		proposals[0] = proposal{typed: typed, symbols: s.fields(), prefix: "$"}
	case dotted:
		return []proposal{{typed: typed, symbols: suits(v.prefixed(s.doc, first)), prefix: first + "."}, proposals[1].ownOps()}
	case v.needsPrefix:
		proposals = append(proposals, proposal{typed: typed, symbols: s.doc.home().ops, prefix: s.doc.dialectName() + "."})
	}
	if len(v.shelves) > 0 {
		proposals = append(proposals, proposal{typed: typed, symbols: s.doc.module.dialectNames()})
	}
	return proposals
}

// ownOps keeps the only plain names that can have a dot.
func (p proposal) ownOps() proposal {
	p.symbols = slices.DeleteFunc(p.symbols, func(s *symbol) bool { return !strings.Contains(s.name, ".") })
	return p
}

func (s site) memberProposals(w *word, typed string) []proposal {
	dot := strings.LastIndex(typed, ".")
	receiver := s.receiverOf(w)
	if dot >= 0 {
		owner := *w
		owner.text, owner.isCalled, receiver = typed[:dot], false, nil
		for _, m := range s.resolve(&owner) {
			if m.offset+m.length == w.offset+dot {
				receiver = m.symbol
			}
		}
	}
	members := membersOf(receiver)
	if s.languageAt(w) == constraintLanguage {
		members = slices.DeleteFunc(members, func(m *symbol) bool { return m.kind == methodItem })
	}
	return []proposal{{typed: typed[dot+1:], symbols: members}}
}

// suitsField returns a filter that leaves an operand the constraints on types, and an attribute those on attributes.
func (s site) suitsField(w *word) func(namespace) namespace {
	const list = 2 // ops, the op, the list
	isWrong := func(*symbol) bool { return false }
	isOutermost := true
	for c := w.within; c != nil; c = c.outer {
		isOutermost = isOutermost && slices.Contains([]string{"", "Optional", "Variadic", "AnyOf", "AllOf", "Not"}, c.name)
	}
	if s.language == constraintLanguage && len(s.Path) > list && isOutermost {
		switch s.Path[list] {
		case "operands", "results":
			isWrong = func(c *symbol) bool { return c.isAttribute }
		case "attributes", "properties":
			isWrong = func(c *symbol) bool { return c.isType }
		}
	}
	return func(all namespace) namespace { return slices.DeleteFunc(all, isWrong) }
}
