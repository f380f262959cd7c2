// Package affine provides the expressions of affine maps and integer sets.
//
// The constructors simplify as MLIR's do, so that an expression prints as it
// would there. Expressions are immutable.
package affine

import "strconv"

// Kind is the operator at the root of an expression.
type Kind uint8

// The kinds of expression.
const (
	KindConstant Kind = iota
	KindDim
	KindSymbol
	KindAdd
	KindMul
	KindMod
	KindFloorDiv
	KindCeilDiv
)

// Expr is an expression over dimensions and symbols.
type Expr struct {
	kind     Kind
	value    int64
	lhs, rhs *Expr
	// These summarize the operands, so that long sums stay linear to build.
	hasDim  bool
	divisor int64
	depth   int
}

// Constant returns a number.
func Constant(v int64) *Expr { return &Expr{kind: KindConstant, value: v, divisor: max(v, -v)} }

// Dim returns the dimension at a position.
func Dim(position int) *Expr {
	return &Expr{kind: KindDim, value: int64(position), hasDim: true, divisor: 1}
}

// Symbol returns the symbol at a position.
func Symbol(position int) *Expr { return &Expr{kind: KindSymbol, value: int64(position), divisor: 1} }

func binary(kind Kind, lhs, rhs *Expr) *Expr {
	e := &Expr{kind: kind, lhs: lhs, rhs: rhs, hasDim: lhs.hasDim || rhs.hasDim, divisor: 1, depth: max(lhs.depth, rhs.depth) + 1}
	switch kind {
	case KindMul:
		if product, ok := checkedMul(lhs.divisor, rhs.divisor); ok {
			e.divisor = product
		}
	case KindAdd, KindMod:
		e.divisor = gcd(lhs.divisor, rhs.divisor)
	default:
		if by, ok := rhs.constant(); ok && by != 0 && lhs.divisor%by == 0 {
			e.divisor = max(lhs.divisor/by, -(lhs.divisor / by))
		}
	}
	return e
}

// Kind returns the operator at the root.
func (e *Expr) Kind() Kind { return e.kind }

// Value returns a constant's number, or a dimension's or symbol's position.
func (e *Expr) Value() int64 { return e.value }

// Operands returns the two sides of a binary expression.
func (e *Expr) Operands() (lhs, rhs *Expr) { return e.lhs, e.rhs }

// HasDim reports whether the expression mentions a dimension.
func (e *Expr) HasDim() bool { return e.hasDim }

// Depth returns the number of operators on the longest path to a leaf.
func (e *Expr) Depth() int { return e.depth }

// Equal reports whether two expressions have the same structure.
func (e *Expr) Equal(other *Expr) bool {
	return e == other || e.kind == other.kind && e.value == other.value && e.depth == other.depth &&
		(e.lhs == nil || e.rhs.Equal(other.rhs) && e.lhs.Equal(other.lhs))
}

func (e *Expr) constant() (int64, bool) { return e.value, e.kind == KindConstant }

// withConstant splits an expression of the form "lhs op constant".
func (e *Expr) withConstant(op Kind) (lhs *Expr, constant int64, ok bool) {
	if e.kind != op || e.rhs.kind != KindConstant {
		return nil, 0, false
	}
	return e.lhs, e.rhs.value, true
}

// String returns the expression as MLIR prints it.
func (e *Expr) String() string { return string(e.AppendText(nil)) }

// AppendText appends the expression as MLIR prints it.
func (e *Expr) AppendText(dst []byte) []byte { return e.AppendNamed(dst, appendPosition) }

func appendPosition(dst []byte, leaf *Expr) []byte {
	if leaf.kind == KindDim {
		return strconv.AppendInt(append(dst, 'd'), leaf.value, 10)
	}
	return strconv.AppendInt(append(dst, 's'), leaf.value, 10)
}

// AppendNamed is AppendText with a function that appends each dimension and symbol.
func (e *Expr) AppendNamed(dst []byte, name func(dst []byte, leaf *Expr) []byte) []byte {
	switch e.kind {
	case KindConstant:
		return strconv.AppendInt(dst, e.value, 10)
	case KindDim, KindSymbol:
		return name(dst, e)
	case KindAdd:
		return e.appendSum(e.lhs.AppendNamed(dst, name), name)
	}
	if lhs, factor, ok := e.withConstant(KindMul); ok && factor == -1 {
		return lhs.appendTight(append(dst, '-'), name)
	}
	operator := [...]string{KindMul: " * ", KindMod: " mod ", KindFloorDiv: " floordiv ", KindCeilDiv: " ceildiv "}[e.kind]
	return e.rhs.appendTight(append(e.lhs.appendTight(dst, name), operator...), name)
}

// appendSum appends the right side of a sum, as a subtraction where it can.
func (e *Expr) appendSum(dst []byte, name func([]byte, *Expr) []byte) []byte {
	term, factor, scaled := e.rhs.withConstant(KindMul)
	switch {
	case scaled && factor == -1 && term.kind == KindAdd:
		return term.appendTight(append(dst, " - "...), name)
	case scaled && factor == -1:
		return term.AppendNamed(append(dst, " - "...), name)
	case scaled && factor < -1:
		return strconv.AppendInt(append(term.appendTight(append(dst, " - "...), name), " * "...), -factor, 10)
	case e.rhs.kind == KindConstant && e.rhs.value < 0:
		return strconv.AppendInt(append(dst, " - "...), -e.rhs.value, 10)
	}
	return e.rhs.AppendNamed(append(dst, " + "...), name)
}

// appendTight appends the expression as an operand of a tighter operator.
func (e *Expr) appendTight(dst []byte, name func([]byte, *Expr) []byte) []byte {
	if e.lhs == nil {
		return e.AppendNamed(dst, name)
	}
	return append(e.AppendNamed(append(dst, '('), name), ')')
}
