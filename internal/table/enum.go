package table

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Enum is a set of named integers, or of named bits.
type Enum struct {
	Name  string
	Cases []Case
	// Separator joins the flags of a bit enum. It is empty for any other.
	Separator string
	// Quoted writes several flags as one string.
	Quoted bool
}

// Case is one name of an Enum.
type Case struct {
	Text  string
	Value uint64
}

// Has reports whether v is a case, or for a bit enum a union of cases.
func (e *Enum) Has(v uint64) bool {
	_, ok := e.spell(v)
	return ok
}

// Format returns the spelling of v, or Name(v) if it has none.
func (e *Enum) Format(v uint64) string {
	if text, ok := e.spell(v); ok {
		return text
	}
	return e.Name + "(" + strconv.FormatUint(v, 10) + ")"
}

func (e *Enum) spell(v uint64) (string, bool) {
	for _, c := range e.Cases {
		if c.Value == v {
			return c.Text, true
		}
	}
	if e.Separator == "" {
		return "", false
	}
	// Groups of flags come first, and stand for their members.
	var names []string
	take := func(c Case, group bool) {
		if c.Value != 0 && v&c.Value == c.Value && bits.OnesCount64(c.Value) > 1 == group {
			names, v = append(names, c.Text), v&^c.Value
		}
	}
	for _, c := range slices.Backward(e.Cases) {
		take(c, true)
	}
	for _, c := range e.Cases {
		take(c, false)
	}
	return strings.Join(names, e.Separator), v == 0
}

// Parse returns the value that text spells.
func (e *Enum) Parse(text string) (v uint64, ok bool) {
	for _, c := range e.Cases {
		if c.Text == text {
			return c.Value, true
		}
	}
	if e.Separator == "" || text == "" {
		return 0, e.Separator != ""
	}
	for name := range strings.SplitSeq(text, strings.TrimSpace(e.Separator)) {
		i := slices.IndexFunc(e.Cases, func(c Case) bool { return c.Text == strings.TrimSpace(name) })
		if i < 0 {
			return 0, false
		}
		v |= e.Cases[i].Value
	}
	return v, true
}

// Spellings returns the text of each case.
func (e *Enum) Spellings() []string {
	texts := make([]string, len(e.Cases))
	for i, c := range e.Cases {
		texts[i] = c.Text
	}
	return texts
}
