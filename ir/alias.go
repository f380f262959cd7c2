package ir

// This file gives a Writer the names that a whole file shares: aliases such
// as #map, the numbers of distinct attributes, and the resources in use.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// longestPlainTuple is the size above which a tuple type gets an alias.
const longestPlainTuple = 16

// FileWriter is a Writer with what a printer of whole files needs. Package
// ir/text is that printer, so other code has no use for it.
type FileWriter struct{ Writer }

type nameTable struct {
	entries    map[Entity]*aliasEntry
	aliases    []*aliasEntry
	distinct   map[*DistinctAttr]int
	resources  []*Resource
	isResource map[*Resource]bool

	// The state of CollectAliases.
	collecting bool
	deferring  bool
	current    *aliasEntry
	stateful   bool // whether writing will number or record anything

	// A fork of a Writer that is collecting only lists what it meets, for Join.
	mentions  []mention
	mentioned map[mention]bool
}

type mention struct {
	entity    Entity
	style     style
	deferring bool
}

// aliasEntry is what is known of an entity that the file mentions.
type aliasEntry struct {
	entity   Entity
	name     string // empty if it has no alias
	depth    int    // how many aliases nest in it, itself included
	deferred bool   // whether its definition may follow the operations
	defined  bool
	children []*aliasEntry
}

func (c *Context) noteIf(named bool) {
	if named {
		c.named.Store(true)
	}
}

func (w *Writer) table() *nameTable {
	if w.names == nil {
		w.names = &nameTable{}
	}
	return w.names
}

func (w *Writer) collecting() bool { return w.names != nil && w.names.collecting }

func (w *Writer) distinctNumber(a *DistinctAttr) int {
	t := w.table()
	if t.collecting {
		t.stateful = true
		return 0
	}
	if t.distinct == nil {
		t.distinct = map[*DistinctAttr]int{}
	}
	if _, seen := t.distinct[a]; !seen {
		t.distinct[a] = len(t.distinct)
	}
	return t.distinct[a]
}

func (w *Writer) noteResource(r *Resource) {
	t := w.table()
	if t.isResource == nil {
		t.isResource = map[*Resource]bool{}
	}
	if t.collecting {
		t.stateful = true
	} else if !t.isResource[r] {
		t.isResource[r] = true
		t.resources = append(t.resources, r)
	}
}

// Resources returns the resources written so far, in order of first mention.
func (w *FileWriter) Resources() []*Resource { return slices.Clone(w.table().resources) }

// MayNeedNames reports whether anything in the context could be written by an
// alias or a number. If not, a printer can skip CollectAliases.
func (c *Context) MayNeedNames() bool { return c.named.Load() }

// CollectAliases runs visit, which writes everything that the file will hold,
// and discards the text. If choose is set it picks aliases for the later, real
// writing; either way it learns what Fork needs to know.
func (w *FileWriter) CollectAliases(choose bool, visit func()) {
	t := w.table()
	t.entries, t.collecting = map[Entity]*aliasEntry{}, true
	visit()
	t.collecting, w.buf = false, w.buf[:0]
	if !choose || len(t.aliases) == 0 {
		t.entries, t.aliases = nil, nil
	}

	rank := func(e *aliasEntry) int {
		if _, isType := e.entity.(Type); isType {
			return 2 * e.depth
		}
		return 2*e.depth + 1
	}
	slices.SortStableFunc(t.aliases, func(a, b *aliasEntry) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.name, b.name))
	})
	counts := map[string]int{}
	for _, e := range t.aliases {
		n := counts[e.name]
		counts[e.name]++
		if n > 0 && isDigit(e.name[len(e.name)-1]) {
			e.name += "_"
		}
		if n > 0 {
			e.name += strconv.Itoa(n)
		}
		e.name = [...]string{"!", "#"}[rank(e)%2] + e.name
	}
}

// Unaliased tells CollectAliases of an attribute that gives rise to no alias.
func (w *FileWriter) Unaliased(a Attribute) {
	var probe FileWriter
	probe.CollectAliases(false, func() { probe.Attr(a) })
	w.table().stateful = w.table().stateful || probe.names.stateful
}

// Deferred runs write, marking the aliases that it alone mentions as ones
// whose definitions may follow the operations.
func (w *FileWriter) Deferred(write func()) {
	if !w.collecting() {
		write()
		return
	}
	w.names.deferring = true
	write()
	w.names.deferring = false
}

// DefineAliases writes a line for each alias that is deferred, or each that is not.
func (w *FileWriter) DefineAliases(deferred bool) {
	for _, e := range w.table().aliases {
		if e.deferred == deferred {
			w.Text(e.name + " = ")
			w.expand(e.entity, withType)
			w.Text("\n")
			w.EndOp()
			e.defined = true
		}
	}
}

// Fork returns an empty Writer with the same aliases, for another goroutine.
// It returns nil if the text depends on the order in which it is written.
func (w *FileWriter) Fork() *FileWriter {
	switch t := w.table(); {
	case t.collecting:
		return &FileWriter{Writer{names: &nameTable{collecting: true, mentioned: map[mention]bool{}}}}
	case t.stateful:
		return nil
	default:
		return &FileWriter{Writer{names: &nameTable{entries: t.entries}}}
	}
}

// Join takes over what a fork has written or collected, and empties it.
func (w *FileWriter) Join(fork *FileWriter) {
	t, from := w.names, fork.names
	for _, m := range from.mentions {
		t.deferring = m.deferring
		w.substitute(m.entity, m.style)
	}
	t.deferring, t.stateful = false, t.stateful || from.stateful
	w.buf = append(w.buf, fork.buf...)
	fork.buf, from.mentions = fork.buf[:0], from.mentions[:0]
	clear(from.mentioned)
}

// substitute writes e's alias, or records e while collecting. It reports
// whether that dealt with e.
func (w *Writer) substitute(e Entity, s style) bool {
	t := w.names
	if t.mentioned != nil {
		if m := (mention{e, s, t.deferring}); !t.mentioned[m] {
			t.mentioned[m], t.mentions = true, append(t.mentions, m)
		}
		w.Text("_")
		return true
	}
	entry := t.entries[e]
	if !t.collecting {
		if entry == nil || entry.name == "" || s == unprefixed {
			return false
		}
		// A recursive type cannot use an alias that is still to be defined.
		if _, isType := e.(Type); isType && !entry.defined {
			return false
		}
		w.Text(entry.name)
		return true
	}
	if entry == nil {
		entry = w.discover(e, s)
	} else if !t.deferring {
		entry.pin()
	}
	if t.current != nil {
		t.current.children = append(t.current.children, entry)
	}
	w.Text("_") // hooks may test whether anything was written
	return true
}

func (w *Writer) discover(e Entity, s style) *aliasEntry {
	t, start := w.names, len(w.buf)
	entry := &aliasEntry{entity: e, name: sanitizeAlias(aliasOf(e)), deferred: t.deferring}
	t.entries[e] = entry
	if entry.name != "" {
		entry.depth = 1
		t.aliases = append(t.aliases, entry)
	}
	parent := t.current
	t.current = entry
	w.expand(e, s)
	t.current, w.buf = parent, w.buf[:start]
	for _, child := range entry.children {
		if child.depth > 0 && child != entry {
			entry.depth = max(entry.depth, child.depth+1)
		}
	}
	return entry
}

// pin makes an alias and those inside it precede the operations.
func (e *aliasEntry) pin() {
	if e.deferred {
		e.deferred = false
		for _, child := range e.children {
			child.pin()
		}
	}
}

func aliasOf(e Entity) string {
	switch e := e.(type) {
	case *AffineMapAttr:
		return "map"
	case *IntegerSetAttr:
		return "set"
	case *LocationAttr:
		return "loc"
	case *DistinctAttr:
		if _, unit := e.referenced.(*UnitAttr); !unit {
			return "distinct"
		}
	case *TupleType:
		if len(e.types) > longestPlainTuple {
			return "tuple"
		}
	case Parametric:
		if alias := DefOf(e).Alias; alias != nil {
			return alias(e)
		}
	}
	return ""
}

// sanitizeAlias makes a hook's suggestion a valid alias.
func sanitizeAlias(name string) string {
	var clean strings.Builder
	for i, c := range []byte(name) {
		valid := isLetter(c) || isDigit(c) || strings.IndexByte("$_-", c) >= 0
		if i == 0 && (isDigit(c) || !valid && c != ' ') {
			clean.WriteByte('_')
		}
		switch {
		case valid:
			clean.WriteByte(c)
		case c == ' ':
			clean.WriteByte('_')
		default:
			fmt.Fprintf(&clean, "%X", c)
		}
	}
	return clean.String()
}
