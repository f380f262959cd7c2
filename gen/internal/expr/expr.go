// Package expr parses the expressions in specs. They have Go's syntax, except
// that Go's keywords are ordinary names.
package expr

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
)

// maxLength keeps the work on one expression small, however it nests.
const maxLength = 1 << 15

// Kind is the form of a Node.
type Kind uint8

// The kinds of node.
const (
	// Name is an identifier, with any dots in it.
	Name Kind = iota
	Number
	String
	// Call is the name Text applied to Args.
	Call
	// Operator is Text applied to one or two Args.
	Operator
	// Member is Args[0].Text, where Args[0] is not a plain name.
	Member
	// Index is Args[0][Args[1]].
	Index
	// Slice is Args[0][Args[1]:], or with a third argument Args[0][Args[1]:Args[2]].
	Slice
	// Method is Args[0].Text applied to the other Args, where Args[0] is not a plain name.
	Method
)

// Node is an expression.
type Node struct {
	Kind Kind
	Text string
	Args []*Node

	source         diag.Str
	at, start, end int
}

// Pos returns where the node's own name or operator is.
func (n *Node) Pos() diag.Pos { return n.source.At(n.at) }

// File returns the spec file that the node is in.
func (n *Node) File() *diag.File { return n.source.Pos.File }

// String returns the node as written, on one line.
func (n *Node) String() string {
	return strings.Join(strings.Fields(n.source.Text[n.start:n.end]), " ")
}

// Is reports whether the node has the given kind and text.
func (n *Node) Is(kind Kind, text string) bool { return n.Kind == kind && n.Text == text }

// Undotted returns a name or call with a dot in it as a Member or a Method.
func (n *Node) Undotted() *Node {
	dot := strings.LastIndex(n.Text, ".")
	owner := &Node{Text: n.Text[:dot], source: n.source, at: n.at, start: n.start, end: min(n.start+dot, n.end)}
	split := *n
	split.Kind, split.Text, split.Args, split.at = Member, n.Text[dot+1:], append([]*Node{owner}, n.Args...), min(n.at+dot+1, n.end)
	if n.Kind == Call {
		split.Kind = Method
	}
	return &split
}

// Replace returns the expression with some names replaced.
func (n *Node) Replace(names map[string]*Node) *Node {
	if value := names[n.Text]; n.Kind == Name && value != nil {
		return value
	}
	replaced := *n
	replaced.Args = nil
	for _, arg := range n.Args {
		replaced.Args = append(replaced.Args, arg.Replace(names))
	}
	return &replaced
}

var word = regexp.MustCompile(`\w+`)

// Parse reads all of s, or returns nil after reporting why it cannot.
func Parse(s diag.Str, errs *diag.List) *Node { return ParseRange(s, 0, len(s.Text), errs) }

// ParseRange is Parse for a part of s.
func ParseRange(s diag.Str, start, end int, errs *diag.List) *Node {
	if end-start > maxLength {
		errs.Addf(s.Pos, "the expression is longer than %d bytes; split it into named parts", maxLength)
		return nil
	}
	masked := word.ReplaceAllStringFunc(strings.ReplaceAll(s.Text[start:end], "\n", " "), func(w string) string {
		if token.IsKeyword(w) {
			return strings.ToUpper(w)
		}
		return w
	})
	tree, err := parser.ParseExprFrom(token.NewFileSet(), "", masked, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		message := strings.NewReplacer("'EOF'", "the end", "newline", "the end").Replace(list[0].Msg)
		errs.Addf(s.At(start+list[0].Pos.Offset), "cannot read the expression: %s; write it in Go's syntax", message)
		return nil
	}
	c, before := converter{s, start - 1, errs}, errs.Len()
	if n := c.convert(tree); errs.Len() == before {
		return n
	}
	return nil
}

type converter struct {
	source diag.Str
	base   int
	errs   *diag.List
}

func (c converter) offset(pos token.Pos) int { return min(c.base+int(pos), len(c.source.Text)) }

func (c converter) text(e ast.Node) string { return c.source.Text[c.offset(e.Pos()):c.offset(e.End())] }

func (c converter) convert(e ast.Expr) *Node {
	n := &Node{source: c.source, at: c.offset(e.Pos()), start: c.offset(e.Pos()), end: c.offset(e.End())}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.convert(e.X)
	case *ast.Ident:
		n.Text = c.text(e)
	case *ast.BasicLit:
		n.Kind, n.Text = Number, c.text(e)
		if e.Kind == token.STRING {
			n.Kind = String
			n.Text, _ = strconv.Unquote(n.Text)
		}
	case *ast.SelectorExpr:
		if owner := c.convert(e.X); owner.Kind == Name {
			n.Text = owner.Text + "." + c.text(e.Sel)
		} else {
			n.Kind, n.Text, n.Args, n.at = Member, c.text(e.Sel), []*Node{owner}, c.offset(e.Sel.Pos())
		}
	case *ast.CallExpr:
		callee := c.convert(e.Fun)
		n.Kind, n.Text = Call, callee.Text
		if callee.Kind == Member {
			n.Kind, n.Args, n.at = Method, callee.Args, callee.at
		} else if callee.Kind != Name || e.Ellipsis.IsValid() {
			c.errs.Addf(n.Pos(), "only a name can be called; write it as Name(arguments)")
		}
		for _, arg := range e.Args {
			n.Args = append(n.Args, c.convert(arg))
		}
	case *ast.UnaryExpr:
		n.Kind, n.Text, n.Args = Operator, e.Op.String(), []*Node{c.convert(e.X)}
		if e.Op == token.SUB && n.Args[0].Kind == Number && n.Args[0].Text[0] != '-' {
			n.Kind, n.Text, n.Args = Number, "-"+n.Args[0].Text, nil
		}
	case *ast.BinaryExpr:
		n.Kind, n.Text, n.Args, n.at = Operator, e.Op.String(), []*Node{c.convert(e.X), c.convert(e.Y)}, c.offset(e.OpPos)
	case *ast.IndexExpr:
		n.Kind, n.Args = Index, []*Node{c.convert(e.X), c.convert(e.Index)}
	case *ast.SliceExpr:
		n.Kind, n.Args = Slice, []*Node{c.convert(e.X), {Kind: Number, Text: "0", source: c.source, at: n.at, start: n.at, end: n.at}}
		if e.Low != nil {
			n.Args[1] = c.convert(e.Low)
		}
		if e.High != nil {
			n.Args = append(n.Args, c.convert(e.High))
		}
		if e.Slice3 {
			c.errs.Addf(n.Pos(), "a part of a list has no step; write list[start:end]")
		}
	default:
		c.errs.Addf(n.Pos(), "'%s' has no meaning in a spec; use names, numbers, calls and operators", c.text(e))
	}
	return n
}

// Mentions reports whether a name is in the expression.
func (n *Node) Mentions(name string) bool {
	return n.Is(Name, name) || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Mentions(name) })
}
