package lsp

// This file answers hover, definition and references.

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
)

// mention is a name in a document.
type mention struct {
	doc  *document
	name diag.Str
}

func (m mention) end() diag.Pos {
	end := m.name.Pos
	end.Column += utf8.RuneCountInString(m.name.Text)
	return end
}

// covers includes the place just after the name, where the cursor is once it is typed.
func (m mention) covers(at diag.Pos) bool { return !isBefore(at, m.name.Pos) && !isBefore(m.end(), at) }

func (s site) mentionOf(offset, length int) mention {
	return mention{s.doc, diag.Str{Text: s.Text[offset : offset+length], Pos: s.At(offset)}}
}

func (s *symbol) declaration() mention {
	return mention{s.doc, diag.Str{Text: s.declared.Text, Pos: s.declared.At(0)}}
}

// declaredAt returns the symbol that an entry's name declares, or nil.
func (s site) declaredAt() *symbol {
	candidates := namespace(nil)
	if owner := s.owner(); owner != nil {
		candidates = append(namespace{owner}, owner.members...)
	} else if s.Path[0] == "rules" {
		candidates = s.ruleNames()
	}
	if i := slices.IndexFunc(candidates, (&symbol{declared: s.Str, doc: s.doc}).is); i >= 0 {
		return candidates[i]
	}
	return nil
}

// symbolAt returns what the name at a place means, or nil.
func (d *document) symbolAt(at diag.Pos) (*symbol, mention) {
	scalar := d.scalarAt(at)
	if scalar == nil {
		return nil, mention{}
	}
	s := d.siteOf(scalar)
	if whole := s.mentionOf(0, len(s.Text)); s.language == prose && whole.covers(at) {
		return s.symbolOfWhole(), whole
	}
	words := s.words()
	next := sort.Search(len(words), func(i int) bool { return isBefore(at, s.At(words[i].offset-words[i].sigilLength())) })
	if next == 0 {
		return nil, mention{}
	}
	w := words[next-1]
	if w.isField && isBefore(at, s.At(w.offset)) {
		at = s.At(w.offset)
	}
	for _, m := range slices.Backward(s.resolve(w)) {
		if found := s.mentionOf(m.offset, m.length); found.covers(at) {
			return m.symbol, found
		}
	}
	return nil, mention{}
}

func (w *word) sigilLength() int {
	if w.isField {
		return len("$")
	}
	return 0
}

// symbolOfWhole returns the key, the definition or the fixed value that a scalar is, or nil.
func (s site) symbolOfWhole() *symbol {
	switch {
	case s.Role == spec.EntryName:
		return s.declaredAt()
	case s.Role == spec.KeyName && s.Key.Name != "":
		return keySymbol(s.Key)
	case s.Role == spec.Value && slices.Contains(s.Key.Allowed, s.Text):
		return valueSymbol(s.Key, s.Text)
	}
	return nil
}

func keySymbol(key spec.Key) *symbol {
	return &symbol{name: key.Name, noun: "key", kind: propertyItem, text: spec.Text{Summary: diag.Str{Text: key.Doc}}}
}

func valueSymbol(key spec.Key, value string) *symbol {
	return &symbol{name: value, noun: "value of " + key.Name, kind: keywordItem, text: spec.Text{Summary: diag.Str{Text: key.Doc}}}
}

func (s *server) spanOf(m mention) span {
	hasMark := s.hasMark(m.doc.Name)
	return span{positionOf(m.name.Pos, hasMark), positionOf(m.end(), hasMark)}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// signature returns the symbol as one line.
func (s *symbol) signature() string {
	name := s.name
	if s.noun == "op" {
		name = s.doc.dialectName() + "." + name
	}
	switch {
	case s.detail == "":
		return s.noun + " " + name
	case s.doc == nil || s.noun == "function":
		return s.noun + " " + name + oneLine(s.detail)
	}
	return s.noun + " " + name + ": " + oneLine(s.detail)
}

// markdownEscaper keeps a spec's plain text from being taken for markup.
var markdownEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "#", `\#`, "&", `\&`, "~", `\~`)

func (s *server) hover(d *document, at diag.Pos) *hoverResult {
	named, where := d.symbolAt(at)
	if named == nil {
		return nil
	}
	const mostMembers = 40
	code := []string{named.signature()}
	var shown namespace
	for _, member := range named.allMembers() {
		if named.noun != "function" && shown.find(member.name) == nil && len(shown) < mostMembers {
			shown, code = append(shown, member), append(code, "  "+member.signature())
		}
	}
	// Formats are full of backticks, and no line here starts with a tilde.
	paragraphs := []string{fmt.Sprintf("~~~text\n%s\n~~~", strings.Join(code, "\n"))}
	for _, text := range []string{named.text.Summary.Text, named.text.Description.Text} {
		paragraphs = append(paragraphs, markdownEscaper.Replace(strings.TrimSpace(text)))
	}
	paragraphs = slices.DeleteFunc(append(paragraphs, named.explanation()), func(p string) bool { return p == "" })
	return &hoverResult{markup{"markdown", strings.Join(paragraphs, "\n\n")}, s.spanOf(where)}
}

func (s *server) locations(mentions []mention) ([]location, error) {
	locations := []location{}
	paths, seen := map[*document]string{}, map[location]bool{}
	for _, m := range mentions {
		if paths[m.doc] == "" {
			path, err := m.doc.path()
			if err != nil {
				return nil, fmt.Errorf("cannot make a copy of %s to show: %w", m.doc.Name, err)
			}
			paths[m.doc] = path
		}
		l := location{s.uriOf(paths[m.doc]), s.spanOf(m)}
		if !seen[l] { // as it is where YAML has an alias
			locations, seen[l] = append(locations, l), true
		}
	}
	return locations, nil
}

func (s *server) definitions(d *document, at diag.Pos) ([]location, error) {
	named, _ := d.symbolAt(at)
	if named == nil || !named.declared.IsSet() {
		return []location{}, nil
	}
	return s.locations([]mention{named.declaration()})
}

// references looks through the folder's own specs.
func (s *server) references(d *document, at diag.Pos, withDeclaration bool) ([]location, error) {
	target, _ := d.symbolAt(at)
	if target == nil {
		return []location{}, nil
	}
	var mentions []mention
	if target.declared.IsSet() && withDeclaration {
		mentions = append(mentions, target.declaration())
	}
	for _, doc := range d.module.documents {
		if target.mayBeUsedIn(doc) {
			mentions = append(mentions, doc.usesOf(target)...)
		}
	}
	return s.locations(mentions)
}

// mayBeUsedIn spares most documents from being read.
func (s *symbol) mayBeUsedIn(d *document) bool {
	if s.noun == "variable" {
		return d == s.doc
	}
	isFar := s.doc != nil && s.doc.dialectName() != d.dialectName() && s.doc.dialectName() != "builtin"
	if isFar && !bytes.Contains(d.Data, []byte(s.doc.dialectName())) {
		return false
	}
	return bytes.Contains(d.Data, []byte(s.name))
}

func (d *document) usesOf(target *symbol) (uses []mention) {
	scalars := d.outline()
	for i := range scalars {
		if !strings.Contains(scalars[i].Text, target.name) {
			continue
		}
		s := d.siteOf(&scalars[i])
		if target.noun == "variable" && !s.mayBind(target) {
			continue
		}
		for _, w := range s.words() {
			// An enum is also named with Attr after it.
			if dotted := "." + strings.TrimSuffix(w.text, "Attr") + "."; !strings.Contains(dotted, "."+strings.TrimSuffix(target.name, "Attr")+".") {
				continue
			}
			for _, m := range s.resolve(w) {
				use := s.mentionOf(m.offset, m.length)
				if m.is(target) && (m.name == target.name || m.noun == "enum") && use.name.Pos != target.declared.At(0) {
					uses = append(uses, use)
				}
			}
		}
	}
	return uses
}

// mayBind reports whether a site is in the definition or the rule that has a variable.
func (s site) mayBind(variable *symbol) bool {
	const depth = 3
	home := s.doc.scalarAt(variable.declared.Pos).Path
	return len(s.Path) >= depth && len(home) >= depth && slices.Equal(s.Path[:depth], home[:depth])
}
