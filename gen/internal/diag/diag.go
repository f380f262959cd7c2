// Package diag collects the mistakes in specs, each with its place.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/opgen/opgen/internal/support/caret"
)

// File is a spec's text, decoded, with the name to show in messages.
type File struct {
	Name  string
	Lines []string
}

// Pos is a place in a File. Lines and columns count characters from 1.
type Pos struct {
	File         *File
	Line, Column int
}

// IsValid reports whether the place is known.
func (p Pos) IsValid() bool { return p.File != nil }

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line, p.Column) }

// Str is a scalar of a spec with where it starts.
type Str struct {
	Text string
	Pos  Pos
}

// IsSet reports whether the spec gave the scalar.
func (s Str) IsSet() bool { return s.Pos.IsValid() }

// IsQuoted reports whether the spec has the scalar in quotes.
func (s Str) IsQuoted() bool {
	line := s.Pos.File.Lines[s.Pos.Line-1]
	for range s.Pos.Column - 1 {
		_, size := utf8.DecodeRuneInString(line)
		line = line[size:]
	}
	return strings.HasPrefix(line, `"`) || strings.HasPrefix(line, "'")
}

// At returns the place of a byte of the text. YAML may have quoted, escaped or
// folded it, so this finds the characters in the source one after another.
func (s Str) At(offset int) Pos {
	pos := s.Pos
	if !pos.IsValid() || pos.Line > len(pos.File.Lines) {
		return pos
	}
	line := []rune(pos.File.Lines[pos.Line-1])
	if pos.Column <= len(line) && strings.ContainsRune(`"'`, line[pos.Column-1]) {
		pos.Column++
	} else if pos.Column <= len(line) && strings.ContainsRune("|>", line[pos.Column-1]) {
		pos.Column = len(line) + 1
	}
	for i, want := range s.Text {
		if unicode.IsSpace(want) {
			continue
		}
		for pos.Column > len(line) || line[pos.Column-1] != want {
			pos.Column++
			if pos.Column > len(line) {
				if pos.Line == len(pos.File.Lines) {
					return s.Pos
				}
				line, pos.Line, pos.Column = []rune(pos.File.Lines[pos.Line]), pos.Line+1, 1
			}
		}
		if i >= offset {
			break
		}
		pos.Column++
	}
	return pos
}

// Error is one mistake.
type Error struct {
	Pos     Pos
	Message string
	// Warning marks a probable mistake, which does not stop generation.
	Warning bool
}

// List is the mistakes found so far. As an error it shows them all.
type List struct{ errors, warnings []Error }

// Addf records a mistake.
func (l *List) Addf(pos Pos, format string, args ...any) {
	l.errors = append(l.errors, Error{pos, fmt.Sprintf(format, args...), false})
}

// Warnf records a probable mistake. Only Warnings shows it.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	l.warnings = append(l.warnings, Error{pos, fmt.Sprintf(format, args...), true})
}

// Warnings returns a list of the warnings that keep accepts.
func (l *List) Warnings(keep func(Error) bool) *List {
	return &List{errors: slices.DeleteFunc(slices.Clone(l.warnings), func(e Error) bool { return !keep(e) })}
}

// Promote records the entries of another list as errors, whatever they were.
func (l *List) Promote(other *List) {
	for _, e := range other.errors {
		l.Addf(e.Pos, "%s", e.Message)
	}
}

// Merge records the mistakes of another list.
func (l *List) Merge(other *List) {
	l.errors, l.warnings = append(l.errors, other.errors...), append(l.warnings, other.warnings...)
}

// Len returns how many mistakes have been recorded.
func (l *List) Len() int { return len(l.errors) }

// Err returns l, or nil if it is empty.
func (l *List) Err() error {
	if l.Len() == 0 {
		return nil
	}
	return l
}

// Sorted returns the mistakes in the order of the text, each once.
func (l *List) Sorted() []Error {
	sorted := slices.Clone(l.errors)
	slices.SortFunc(sorted, func(a, b Error) int {
		return cmp.Or(strings.Compare(a.Pos.File.Name, b.Pos.File.Name), a.Pos.Line-b.Pos.Line,
			a.Pos.Column-b.Pos.Column, strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(sorted)
}

func (l *List) Error() string {
	var text strings.Builder
	for _, e := range l.Sorted() {
		severity := "error"
		if e.Warning {
			severity = "warning"
		}
		fmt.Fprintf(&text, "%v: %s: %s\n", e.Pos, severity, e.Message)
		if lines := e.Pos.File.Lines; e.Pos.Line <= len(lines) {
			line, offset := lines[e.Pos.Line-1], 0
			for range e.Pos.Column - 1 {
				_, size := utf8.DecodeRuneInString(line[offset:])
				offset += size
			}
			text.WriteString(caret.Show(line, offset))
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}
