package ir

import (
	"slices"

	"github.com/opgen/opgen/ir/affine"
)

// affineSpace is the dimensions and symbols that expressions range over.
type affineSpace struct {
	attrHeader
	dims, symbols int
}

// NumDims returns the number of dimensions.
func (s *affineSpace) NumDims() int { return s.dims }

// NumSymbols returns the number of symbols.
func (s *affineSpace) NumSymbols() int { return s.symbols }

func (s *affineSpace) writeSpace(w *Writer) {
	list := func(open, prefix string, count int, end string) {
		w.Text(open)
		for i := range count {
			w.Comma(i)
			w.Text(prefix)
			w.Int(int64(i))
		}
		w.Text(end)
	}
	list("(", "d", s.dims, ")")
	if s.symbols > 0 {
		list("[", "s", s.symbols, "]")
	}
}

func (k key) affine(e *affine.Expr) key {
	k = k.len(int(e.Kind())).int(e.Value())
	if lhs, rhs := e.Operands(); lhs != nil {
		return k.affine(lhs).affine(rhs)
	}
	return k
}

// AffineMapAttr maps dimensions and symbols to a list of affine expressions.
type AffineMapAttr struct {
	affineSpace
	results []*affine.Expr
}

// NewAffineMapAttr returns affine_map<(dims)[symbols] -> (results)>.
func NewAffineMapAttr(c *Context, dims, symbols int, results ...*affine.Expr) *AffineMapAttr {
	k := newKey(kindAffineMapAttr).len(dims).len(symbols)
	for _, e := range results {
		k = k.affine(e)
	}
	return intern(c, k, func(string) *AffineMapAttr {
		c.noteIf(true)
		return &AffineMapAttr{affineSpace{dims: dims, symbols: symbols}, slices.Clone(results)}
	})
}

// Results returns the expressions. The caller must not change the slice.
func (a *AffineMapAttr) Results() []*affine.Expr { return slices.Clip(a.results) }

// IsIdentity reports whether the map returns its dimensions unchanged.
func (a *AffineMapAttr) IsIdentity() bool {
	for i, e := range a.results {
		if e.Kind() != affine.KindDim || e.Value() != int64(i) {
			return false
		}
	}
	return len(a.results) == a.dims
}

func (a *AffineMapAttr) write(w *Writer) {
	w.Text("affine_map<")
	a.writeSpace(w)
	w.Text(" -> (")
	for i, e := range a.results {
		w.Comma(i)
		w.buf = e.AppendText(w.buf)
	}
	w.Text(")>")
}

// AffineConstraint says that Expr is zero or, if not Equality, at least zero.
type AffineConstraint struct {
	Expr     *affine.Expr
	Equality bool
}

// IntegerSetAttr is the set of points that meet some affine constraints.
type IntegerSetAttr struct {
	affineSpace
	constraints []AffineConstraint
}

// NewIntegerSetAttr returns affine_set<(dims)[symbols] : (constraints)>.
func NewIntegerSetAttr(c *Context, dims, symbols int, constraints ...AffineConstraint) *IntegerSetAttr {
	if len(constraints) == 0 {
		constraints = []AffineConstraint{{affine.Constant(0), true}}
	}
	k := newKey(kindIntegerSetAttr).len(dims).len(symbols)
	for _, constraint := range constraints {
		k = k.affine(constraint.Expr).bool(constraint.Equality)
	}
	return intern(c, k, func(string) *IntegerSetAttr {
		c.noteIf(true)
		return &IntegerSetAttr{affineSpace{dims: dims, symbols: symbols}, slices.Clone(constraints)}
	})
}

// Constraints returns the constraints. The caller must not change the slice.
func (a *IntegerSetAttr) Constraints() []AffineConstraint { return slices.Clip(a.constraints) }

func (a *IntegerSetAttr) write(w *Writer) {
	w.Text("affine_set<")
	a.writeSpace(w)
	w.Text(" : (")
	for i, constraint := range a.constraints {
		w.Comma(i)
		w.buf = constraint.Expr.AppendText(w.buf)
		if constraint.Equality {
			w.Text(" == 0")
		} else {
			w.Text(" >= 0")
		}
	}
	w.Text(")>")
}
