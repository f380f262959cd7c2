package model

// This file warns of what a spec may say, but probably does not mean.

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
)

var leadingZero = regexp.MustCompile(`(?:^|[^\w.+-])-?(0[\d_]+)(?:$|[^\w.])`)

// warnOfLeadingZero warns of a number such as 010, which is read in the given base
// here, but in the other one elsewhere in a spec.
func (r *resolver) warnOfLeadingZero(text string, pos diag.Pos, base int) {
	m := leadingZero.FindStringSubmatch(stringLiteral.ReplaceAllString(text, ""))
	if m == nil {
		return
	}
	digits := strings.ReplaceAll(m[1], "_", "")
	octal, err := strconv.ParseUint(digits, 8, 64)
	decimal := strings.TrimLeft(digits, "0")
	switch {
	case err != nil || octal < 8:
	case base == 8:
		r.warnf(pos, "'%s' is octal here, and means %d; write %s or %[2]d without the leading zero", m[1], octal, decimal)
	default:
		r.warnf(pos, "'%s' means %s here, but %d in an expression; write it without the leading zero", m[1], decimal, octal)
	}
}

var gluedValue = regexp.MustCompile(`^([A-Za-z_][\w.]*) ?[:=] ?(-?\d\w*)$`)

// warnOfCase warns of a case that YAML has made of several, or of a name and its value.
func (r *resolver) warnOfCase(name diag.Str) {
	if keyword.MatchString(name.Text) {
		return
	}
	words := strings.Fields(name.Text)
	switch m := gluedValue.FindStringSubmatch(name.Text); {
	case name.IsQuoted():
	case m != nil:
		r.warnf(name.Pos, "'%s' is the name of one case; did you mean '%s: %s'? If not, put it in quotes", name.Text, m[1], m[2])
	case len(words) > 1:
		r.warnf(name.Pos, "'%s' is the name of one case; did you mean '%s'? If not, put it in quotes", name.Text, strings.Join(words, ", "))
	}
}

// warnOfSetName warns of a set of rules that is nearly the one which --canonicalize applies.
func (r *resolver) warnOfSetName(name diag.Str) {
	const meant = "canonicalize"
	lower := strings.ToLower(name.Text)
	if name.Text != meant && (diag.IsSlip(lower, meant) || regexp.MustCompile(`^canonical(i[sz](ations?|ers?))?$`).MatchString(lower)) {
		r.warnf(name.Pos, "--canonicalize never applies the set '%s'; did you mean '%s'?", name.Text, meant)
	}
}
