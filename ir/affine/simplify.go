package affine

import "math"

// Add returns e + other.
func (e *Expr) Add(other *Expr) *Expr {
	if simple := simplifyAdd(e, other); simple != nil {
		return simple
	}
	if belongsRight(e, other) {
		e, other = other, e
	}
	return binary(KindAdd, e, other)
}

// Sub returns e - other.
func (e *Expr) Sub(other *Expr) *Expr { return e.Add(other.Mul(Constant(-1))) }

// Mul returns e * other. At most one of them may mention a dimension.
func (e *Expr) Mul(other *Expr) *Expr {
	if simple := simplifyMul(e, other); simple != nil {
		return simple
	}
	if belongsRight(e, other) {
		e, other = other, e
	}
	return binary(KindMul, e, other)
}

// belongsRight orders the operands of a commutative operator: dimensions
// come before symbols, and each by position.
func belongsRight(lhs, rhs *Expr) bool {
	leaves := lhs.kind == rhs.kind && (lhs.kind == KindDim || lhs.kind == KindSymbol)
	return leaves && lhs.value > rhs.value || lhs.kind == KindSymbol && rhs.kind == KindDim
}

func simplifyAdd(lhs, rhs *Expr) *Expr {
	a, lhsConstant := lhs.constant()
	b, rhsConstant := rhs.constant()
	switch {
	case lhsConstant && rhsConstant:
		if sum := a + b; sum > a == (b > 0) {
			return Constant(sum)
		}
		return nil
	case lhsConstant || !lhs.hasDim && rhs.hasDim:
		return rhs.Add(lhs)
	case rhsConstant && b == 0:
		return lhs
	}
	rest, offset, hasOffset := lhs.withConstant(KindAdd)
	if hasOffset && rhsConstant {
		return rest.Add(Constant(offset + b))
	}
	first, m := asMultiple(lhs)
	second, n := asMultiple(rhs)
	switch {
	case first.Equal(second):
		return first.Mul(Constant(m + n))
	case hasOffset:
		return rest.Add(rhs).Add(Constant(offset))
	case rhs.kind != KindMul:
		return nil
	}
	return simplifyRemainder(lhs, rhs)
}

// simplifyRemainder turns x - (x floordiv q) * q into x mod q, also where x
// is the last term of a sum.
func simplifyRemainder(x, product *Expr) *Expr {
	inner := product.lhs
	factor, isConstant := product.rhs.constant()
	if isConstant && factor == -1 && inner.kind == KindMul {
		if quotient := inner.lhs; quotient.kind == KindFloorDiv && quotient.rhs.Equal(inner.rhs) && quotient.lhs.Equal(x) {
			return x.Mod(inner.rhs)
		}
		return nil
	}
	if inner.kind != KindFloorDiv {
		return nil
	}
	if q, ok := inner.rhs.constant(); ok && q > 0 && isConstant && factor == -q && x.Equal(inner.lhs) {
		return x.Mod(inner.rhs)
	}
	if x.kind == KindAdd {
		if last := simplifyAdd(x.rhs, product); last != nil {
			return x.lhs.Add(last)
		}
	}
	return nil
}

func asMultiple(e *Expr) (*Expr, int64) {
	if term, factor, ok := e.withConstant(KindMul); ok {
		return term, factor
	}
	return e, 1
}

func simplifyMul(lhs, rhs *Expr) *Expr {
	a, lhsConstant := lhs.constant()
	b, rhsConstant := rhs.constant()
	switch {
	case lhsConstant && rhsConstant:
		if product, ok := checkedMul(a, b); ok {
			return Constant(product)
		}
		return nil
	case lhs.hasDim && rhs.hasDim:
		return nil
	case rhs.hasDim || lhsConstant:
		return rhs.Mul(lhs)
	case rhsConstant && b == 1:
		return lhs
	case rhsConstant && b == 0:
		return rhs
	}
	term, factor, scaled := lhs.withConstant(KindMul)
	switch {
	case scaled && rhsConstant:
		return term.Mul(Constant(factor * b))
	case scaled:
		return term.Mul(rhs).Mul(Constant(factor))
	}
	return nil
}

// FloorDiv returns e / by, rounded down.
func (e *Expr) FloorDiv(by *Expr) *Expr {
	if simple := simplifyDiv(e, by, -1); simple != nil {
		return simple
	}
	if n, ok := by.constant(); ok && n != 0 && e.kind == KindAdd && (e.lhs.divisor%n == 0 || e.rhs.divisor%n == 0) {
		return e.lhs.FloorDiv(by).Add(e.rhs.FloorDiv(by))
	}
	return binary(KindFloorDiv, e, by)
}

// CeilDiv returns e / by, rounded up.
func (e *Expr) CeilDiv(by *Expr) *Expr {
	if simple := simplifyDiv(e, by, 1); simple != nil {
		return simple
	}
	return binary(KindCeilDiv, e, by)
}

// simplifyDiv holds what both divisions share; toward is -1 or 1.
func simplifyDiv(e, by *Expr, toward int64) *Expr {
	n, ok := by.constant()
	if !ok || n == 0 {
		return nil
	}
	if m, ok := e.constant(); ok {
		if m == math.MinInt64 && n == -1 {
			return nil
		}
		if m%n != 0 && (m < 0 != (n < 0)) == (toward < 0) {
			return Constant(m/n + toward)
		}
		return Constant(m / n)
	}
	if n == 1 {
		return e
	}
	if term, factor, ok := e.withConstant(KindMul); ok && factor%n == 0 {
		return term.Mul(Constant(factor / n))
	}
	return nil
}

// Mod returns the non-negative remainder of e / by.
func (e *Expr) Mod(by *Expr) *Expr {
	n, ok := by.constant()
	switch inner, modulus, nested := e.withConstant(KindMod); {
	case !ok || n < 1:
	case e.kind == KindConstant && e.value%n < 0:
		return Constant(e.value%n + n)
	case e.kind == KindConstant:
		return Constant(e.value % n)
	case e.divisor%n == 0:
		return Constant(0)
	case e.kind == KindAdd && e.lhs.divisor%n == 0:
		return e.rhs.Mod(by)
	case e.kind == KindAdd && e.rhs.divisor%n == 0:
		return e.lhs.Mod(by)
	case nested && modulus >= 1 && modulus%n == 0:
		return inner.Mod(by)
	}
	return binary(KindMod, e, by)
}

func checkedMul(a, b int64) (int64, bool) {
	product := a * b
	return product, a == 0 || product/a == b && (a != -1 || b != math.MinInt64)
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
