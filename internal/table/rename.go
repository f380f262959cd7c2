package table

// This file holds what the generator and the runtime must agree on when an op is renamed.

import (
	"math/bits"
	"slices"
	"strings"
)

// Namesake returns the case that is spelt like c, but for the underscores that may lead a name.
func (e *Enum) Namesake(c Case) (Case, bool) {
	i := slices.IndexFunc(e.Cases, func(own Case) bool { return own.Text == c.Text })
	if i < 0 {
		i = slices.IndexFunc(e.Cases, func(own Case) bool { return strings.TrimLeft(own.Text, "_") == strings.TrimLeft(c.Text, "_") })
	}
	if i < 0 {
		return Case{}, false
	}
	return e.Cases[i], true
}

// Basis returns the cases that all values are made of: no synonyms, and of flags only the single ones.
func (e *Enum) Basis() (cases []Case) {
	seen := map[uint64]bool{}
	for _, c := range e.Cases {
		if !seen[c.Value] && (e.Separator == "" || bits.OnesCount64(c.Value) == 1) {
			cases = append(cases, c)
		}
		seen[c.Value] = true
	}
	return cases
}

// Translate returns the value that has the names in another enum which v has in e.
func (e *Enum) Translate(v uint64, to *Enum) (translated uint64) {
	for _, c := range e.Basis() {
		if c.Value == v || e.Separator != "" && v&c.Value != 0 {
			namesake, _ := to.Namesake(c)
			translated |= namesake.Value
		}
	}
	return translated
}
