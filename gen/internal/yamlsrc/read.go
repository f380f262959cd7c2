// Package yamlsrc reads YAML into a plain tree with positions, and refuses what
// the YAML library would let through with a surprising meaning. It is the only
// package that imports that library.
package yamlsrc

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"github.com/opgen/opgen/gen/internal/diag"
)

// MaxAliasNodes is how many nodes the aliases of one file may expand to.
const MaxAliasNodes = 200_000

// Kind is the shape of a Node.
type Kind uint8

// The kinds of node. An Invalid one has been reported already.
const (
	Invalid Kind = iota
	Empty
	Scalar
	List
	Map
)

// Node is a YAML value. A scalar is always its text, never a typed value.
type Node struct {
	Kind Kind
	diag.Str
	// Items holds a list's items or a map's values, and Keys a map's keys.
	Items []*Node
	Keys  []diag.Str
}

type reader struct {
	file     *diag.File
	errs     *diag.List
	expanded int
	open     map[*yaml.Node]bool
	// rest is what follows the place seen on its line.
	seen diag.Pos
	rest string
}

// Lines decodes a file, and splits it at every kind of line end.
func Lines(data []byte) []string {
	// Only a byte order mark makes this convert anything.
	data, _, _ = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), bytes.TrimPrefix(data, []byte("\uFEFF")))
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
}

func newReader(name string, lines []string, errs *diag.List) *reader {
	return &reader{file: &diag.File{Name: name, Lines: lines}, errs: errs, open: map[*yaml.Node]bool{}}
}

// Read parses one file. It returns nil if that is not YAML at all.
func Read(name string, data []byte, errs *diag.List) *Node {
	r := newReader(name, Lines(data), errs)
	if !r.checkCharacters() {
		return nil
	}
	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(r.file.Lines, "\n")))
	var document, second yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return &Node{Kind: Empty, Str: diag.Str{Pos: r.at(1, 1)}}
	} else if err != nil {
		r.explain(err)
		return nil
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		r.explain(err)
	} else if err == nil && (second.Content[0].Kind != yaml.ScalarNode || second.Content[0].Value != "") {
		errs.Addf(r.at(second.Line, 1), "a second YAML document starts here; put it in a file of its own")
	}
	return r.convert(document.Content[0], nil)
}

func (r *reader) at(line, column int) diag.Pos {
	return diag.Pos{File: r.file, Line: min(max(line, 1), len(r.file.Lines)), Column: max(column, 1)}
}

func (r *reader) checkCharacters() bool {
	for i, line := range r.file.Lines {
		for column := 1; line != ""; column++ {
			c, size := utf8.DecodeRuneInString(line)
			line = line[size:]
			switch {
			case c == utf8.RuneError && size == 1:
				r.errs.Addf(r.at(i+1, column), "invalid UTF-8; save the file as UTF-8")
			case c == 0:
				r.errs.Addf(r.at(i+1, column), "a zero byte, as in UTF-16 without a byte order mark; save the file as UTF-8")
			case c < ' ' && c != '\t' || c >= 0x7F && c < 0xA0 || c == '\u2028' || c == '\u2029':
				r.errs.Addf(r.at(i+1, column), "the control character %U; write it as an escape in double quotes", c)
			default:
				continue
			}
			return false
		}
	}
	return true
}

// convert copies a node. via is the outermost alias that led to it, or nil.
func (r *reader) convert(n, via *yaml.Node) *Node {
	out := &Node{Str: diag.Str{Pos: r.at(n.Line, n.Column)}}
	if via != nil {
		r.expanded++
		if r.expanded == MaxAliasNodes {
			r.errs.Addf(r.at(via.Line, via.Column), "aliases expand to more than %d nodes; use families to share parts of ops", MaxAliasNodes)
		}
		if r.expanded >= MaxAliasNodes {
			return out
		}
	}
	if n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str" {
		r.errs.Addf(out.Pos, "YAML reads '%s' as a tag; put the value in quotes", n.Tag)
		return out
	}
	r.open[n] = true
	defer delete(r.open, n)
	switch n.Kind {
	case yaml.AliasNode:
		if r.open[n.Alias] {
			r.errs.Addf(out.Pos, "the alias '*%s' is inside its own anchor; remove the cycle", n.Value)
			return out
		}
		if via == nil {
			via = n
		}
		return r.convert(n.Alias, via)
	case yaml.SequenceNode:
		out.Kind = List
		for _, item := range n.Content {
			out.Items = append(out.Items, r.convert(item, via))
		}
		if n.Style&yaml.FlowStyle != 0 {
			r.checkSplit(out, n.Content)
		}
	case yaml.MappingNode:
		r.convertMap(out, n, via)
	default:
		r.convertScalar(out, n)
	}
	return out
}

// lineFrom returns the rest of a line. It goes on from the last call's place, since one line may hold a great many values.
func (r *reader) lineFrom(pos diag.Pos) string {
	if r.seen.Line != pos.Line || r.seen.Column > pos.Column {
		r.seen, r.rest = diag.Pos{Line: pos.Line, Column: 1}, r.file.Lines[pos.Line-1]
	}
	for ; r.seen.Column < pos.Column; r.seen.Column++ {
		_, size := utf8.DecodeRuneInString(r.rest)
		r.rest = r.rest[size:]
	}
	return r.rest
}

func (r *reader) convertScalar(out *Node, n *yaml.Node) {
	rest := strings.TrimLeft(r.lineFrom(out.Pos), " \t")
	switch {
	case n.Style == 0 && strings.HasPrefix(rest, "! "):
		r.errs.Addf(out.Pos, "YAML reads '!' as a tag; put the value in quotes")
	case n.Value != "" || n.Style != 0:
		out.Kind, out.Text = Scalar, n.Value
	case len(rest) > 1 && rest[0] == '#' && rest[1] != ' ' && rest[1] != '#':
		r.errs.Addf(out.Pos, "YAML reads '%s' as a comment; put the value in quotes", rest)
	default:
		out.Kind = Empty
	}
}

func (r *reader) convertMap(out *Node, n, via *yaml.Node) {
	out.Kind = Map
	seen := map[string]diag.Pos{}
	var merged []*Node
	for i := 0; i < len(n.Content); i += 2 {
		key, value := r.convert(n.Content[i], via), r.convert(n.Content[i+1], via)
		switch first, repeated := seen[key.Text]; {
		case key.Kind == Invalid:
		case key.Kind != Scalar:
			r.errs.Addf(key.Pos, "a key must be a name; if this is meant as text, put the value in quotes")
		case n.Content[i].Tag == "!!merge" && value.Kind == List:
			merged = append(merged, value.Items...)
		case n.Content[i].Tag == "!!merge":
			merged = append(merged, value)
		case repeated:
			r.errs.Addf(key.Pos, "the key '%s' is already on line %d; remove or rename one", key.Text, first.Line)
		default:
			seen[key.Text] = key.Pos
			out.Keys, out.Items = append(out.Keys, key.Str), append(out.Items, value)
		}
	}
	for _, source := range merged {
		if source.Kind != Map && source.Kind != Invalid {
			r.errs.Addf(source.Pos, "'<<' merges maps only; give it an alias of a map")
		}
		for i, key := range source.Keys {
			if _, overridden := seen[key.Text]; !overridden {
				seen[key.Text] = key.Pos
				out.Keys, out.Items = append(out.Keys, key), append(out.Items, source.Items[i])
			}
		}
	}
	if n.Style&yaml.FlowStyle != 0 {
		r.checkSplit(out, n.Content)
	}
}

// checkSplit finds a call such as AnyOf(A, B) that a flow collection has cut at its comma.
func (r *reader) checkSplit(out *Node, parts []*yaml.Node) {
	for i, part := range parts {
		if part.Kind == yaml.MappingNode && len(part.Content) == 2 {
			part = part.Content[1]
		}
		if i+1 < len(parts) && part.Style == 0 && strings.Count(part.Value, "(") > strings.Count(part.Value, ")") {
			r.errs.Addf(r.at(part.Line, part.Column), "YAML ends '%s' at the comma; put the value in quotes", part.Value)
			out.Kind = Invalid
			return
		}
	}
}
