package formula

// This file shows a formula to those who translate it, and do not run it.

// Tree is a formula as it is written.
type Tree struct{ n *node }

// Parse reads one formula of a table.
func Parse(src string) Tree {
	n, _ := read(src)
	return Tree{n}
}

// Head returns the primitive of a call, or else the whole of an integer or a variable.
func (t Tree) Head() string { return t.n.head }

// IsCall reports whether the tree is a primitive with its arguments.
func (t Tree) IsCall() bool { return t.n.isCall }

// NumArgs returns the number of arguments.
func (t Tree) NumArgs() int { return len(t.n.args) }

// Arg returns argument i.
func (t Tree) Arg(i int) Tree { return Tree{t.n.args[i]} }

// Index returns the value of an integer, or the number of a variable.
func (t Tree) Index() int { return t.n.index() }

// Text returns the value of a string.
func (t Tree) Text() string { return t.n.text() }
