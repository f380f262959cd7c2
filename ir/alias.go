package ir

// This file gives a Writer the names that a whole file shares: aliases such
// as #map, the numbers of distinct attributes, and the resources in use.

import (
	"fmt"
	"strings"
)

// longestPlainTuple is the size above which a tuple type gets an alias.
const longestPlainTuple = 16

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
