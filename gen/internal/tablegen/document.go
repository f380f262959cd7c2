package tablegen

// This file holds the spec being written, and what to do if the generator
// refuses a part of it.

import (
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// shortfall is a kind of thing that a spec cannot carry over.
type shortfall string

// The shortfalls, as the summary counts them.
const (
	looseConstraint shortfall = "constraints are looser than their C++ predicates"
	cppSyntax       shortfall = "ops have C++ syntax, and use the generic form"
	assumedSyntax   shortfall = "ops have C++ syntax, which is taken to be the usual one of their kind"
	needsDirective  shortfall = "ops use the generic form until hooks for their custom directives are written"
	refusedFormat   shortfall = "ops have formats that opgen refuses, and use the generic form"
	cppVerifier     shortfall = "ops have C++ verifiers, which are left out"
	lostTrait       shortfall = "traits and type relations are left out"
	lostInterface   shortfall = "interfaces are left out"
	lostDefault     shortfall = "defaults are left out"
	passedThrough   shortfall = "types and attributes pass through as text"
)

// document is one attempt at the spec.
type document struct {
	root     *yamlsrc.Node
	comments map[*yamlsrc.Node][]string
	// keys has, for a node, the key under which to record the generator's objection to it.
	keys   map[*yamlsrc.Node]string
	counts map[shortfall]int
}

func scalar(text string) *yamlsrc.Node {
	return &yamlsrc.Node{Kind: yamlsrc.Scalar, Str: diag.Str{Text: text}}
}

func mapping() *yamlsrc.Node { return &yamlsrc.Node{Kind: yamlsrc.Map} }

func list(items ...*yamlsrc.Node) *yamlsrc.Node {
	return &yamlsrc.Node{Kind: yamlsrc.List, Items: items}
}

// set adds an entry to a map, unless the value is an empty text or list, and returns the value.
func set(m *yamlsrc.Node, key string, value *yamlsrc.Node) *yamlsrc.Node {
	if value.Text != "" || len(value.Items) > 0 {
		put(m, key, value)
	}
	return value
}

func put(m *yamlsrc.Node, key string, value *yamlsrc.Node) *yamlsrc.Node {
	m.Keys, m.Items = append(m.Keys, diag.Str{Text: key}), append(m.Items, value)
	return m
}

// note explains a shortfall above a node.
func (d *document) note(n *yamlsrc.Node, kind shortfall, lines ...string) {
	const longest = 400
	d.counts[kind]++
	for _, line := range lines {
		if len(line) > longest && kind != needsDirective && kind != refusedFormat {
			line = string([]rune(line[:longest])) + "..."
		}
		d.comments[n] = append(d.comments[n], line)
	}
}

// blame returns the key of the innermost node that holds a place. read is the
// written tree as read back, with positions.
func (d *document) blame(written, read *yamlsrc.Node, pos diag.Pos) string {
	starts := func(i int) diag.Pos {
		if read.Kind == yamlsrc.Map {
			return read.Keys[i].Pos
		}
		return read.Items[i].Pos
	}
	for i := range slices.Backward(read.Items) {
		if start := starts(i); i < len(written.Items) && (start.Line < pos.Line || start.Line == pos.Line && start.Column <= pos.Column) {
			if key := d.blame(written.Items[i], read.Items[i], pos); key != "" {
				return key
			}
			break
		}
	}
	return d.keys[written]
}
