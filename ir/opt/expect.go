package opt

// This file implements --verify-diagnostics.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"
)

// expectation is a comment such as: expected-error @+1 {{text}}
type expectation struct {
	severity string
	// line is where the diagnostic must be, or 0 for one with no position.
	line    int
	written ir.Location
	text    string
	message *regexp.Regexp
	met     bool
}

func (s source) expectations() (all []*expectation, faults []*ir.Error) {
	comment := regexp.MustCompile(`expected-(error|note|remark|warning)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$`)
	file := ir.FileLoc(ir.NewContext(), s.name, 0, 0)
	var waiting []*expectation // for the next line without such a comment
	lastPlain := 0
	for i, text := range strings.Split(s.text, "\n") {
		line, m := s.firstLine+i, comment.FindStringSubmatch(text)
		if m == nil {
			for _, e := range waiting {
				e.line = line
			}
			waiting, lastPlain = nil, line
			continue
		}
		offset, _ := strconv.Atoi(m[3])
		e := &expectation{severity: m[1], line: line + offset, written: file.At(line, strings.Index(text, m[0])+1), text: m[4]}
		switch m[3] {
		case "above":
			e.line = lastPlain
		case "below":
			waiting = append(waiting, e)
		case "unknown":
			e.line = 0
		}
		var err error
		e.message, err = messagePattern(e.text, m[2] != "")
		if err != nil {
			faults = append(faults, ir.Errorf(e.written, "invalid regular expression: %v", err))
		} else {
			all = append(all, e)
		}
	}
	return all, faults
}

// messagePattern matches text anywhere. With regular set, its parts in double
// braces are regular expressions.
func messagePattern(text string, regular bool) (*regexp.Regexp, error) {
	var pattern string
	for regular && strings.Contains(text, "{{") {
		plain, rest, _ := strings.Cut(text, "{{")
		inner, rest, _ := strings.Cut(rest, "}}")
		pattern, text = pattern+regexp.QuoteMeta(plain)+"(?:"+inner+")", rest
	}
	return regexp.Compile(pattern + regexp.QuoteMeta(text))
}

// unexpected returns a fault for each diagnostic and each expectation that has no partner.
func (s source) unexpected(errs []*ir.Error) []*ir.Error {
	expected, faults := s.expectations()
	match := func(loc ir.Location, severity, message string) {
		_, line, _, _ := loc.Position()
		i := slices.IndexFunc(expected, func(e *expectation) bool {
			return e.severity == severity && e.line == line && e.message.MatchString(message)
		})
		if i >= 0 {
			expected[i].met = true
		} else if severity == "error" { // notes count only where they are expected
			faults = append(faults, ir.Errorf(loc, "unexpected error: %s", message))
		}
	}
	for _, err := range errs {
		match(err.Loc, "error", err.Text())
		for _, note := range err.Notes {
			match(note.Loc, "note", note.Message)
		}
	}
	for _, e := range expected {
		if !e.met {
			faults = append(faults, ir.Errorf(e.written, "expected %s \"%s\" was not produced", e.severity, e.text))
		}
	}
	return faults
}
