package hlorun

// This file factors triangular matrices and solves with them. It computes in complex128, and rounds once at the end.

import (
	"math"
	"math/cmplx"

	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

var numericOps = map[string]interp.Meaning{
	stablehlo.CholeskyOpName:        interp.Simple(cholesky),
	stablehlo.TriangularSolveOpName: interp.Simple(triangularSolve),
	stablehlo.FftOpName:             interp.Simple(fft),
}

// numbers is a tensor of floats or complex numbers.
type numbers struct {
	shape  []int64
	values []complex128
}

// formatOf returns that of the elements of a tensor, or of their parts.
func formatOf(f *interp.Frame, t ir.Type) (format num.Format, isComplex bool) {
	element := ir.ElementType(t)
	if c, ok := element.(*ir.ComplexType); ok {
		element, isComplex = c.Element(), true
	}
	float, ok := element.(*ir.FloatType)
	if !ok {
		f.Unsupported("cannot be run on elements of type %v", element)
	}
	return float.Format(), isComplex
}

func readNumbers(f *interp.Frame, v interp.Value, t ir.Type) numbers {
	format, isComplex := formatOf(f, t)
	part := func(v interp.Value) float64 {
		if v.IsPoison() {
			f.Fail("is undefined, since it depends on poison")
		}
		return num.FloatFromBits(format, num.NewUint(format.Width(), v.Word())).Float64()
	}
	array := f.Elements(v, t)
	values := make([]complex128, len(array.Elements))
	for i, element := range array.Elements {
		if isComplex {
			parts := f.Elements(element, ir.ElementType(t)).Elements
			values[i] = complex(part(parts[0]), part(parts[1]))
		} else {
			values[i] = complex(part(element), 0)
		}
	}
	return numbers{array.Shape, values}
}

// asResult rounds the numbers to the type of an op's only result.
func (n numbers) asResult(f *interp.Frame, op ir.Op) []interp.Value {
	format, isComplex := formatOf(f, op.Operation().Result(0).Type())
	part := func(x float64) interp.Value { return interp.Number(num.NewFloat(format, x).Bits()) }
	elements, pair := make([]interp.Value, f.Count(n.shape)), []int64{2}
	for i, z := range n.values {
		elements[i] = part(real(z))
		if isComplex {
			elements[i] = interp.NewArray(pair, []interp.Value{elements[i], part(imag(z))})
		}
	}
	return []interp.Value{interp.NewArray(n.shape, elements)}
}

// matrix is a view of one matrix of a batch.
type matrix struct {
	values []complex128
	// down and across are the distances between rows and between columns.
	rows, columns, down, across int
}

func (n numbers) matrices() (batch []matrix) {
	rows, columns := int(n.shape[len(n.shape)-2]), int(n.shape[len(n.shape)-1])
	for start := 0; start < len(n.values); start += rows * columns {
		batch = append(batch, matrix{n.values[start:], rows, columns, columns, 1})
	}
	return batch
}

func (m matrix) at(row, column int) *complex128 { return &m.values[row*m.down+column*m.across] }

func (m matrix) transposed() matrix { return matrix{m.values, m.columns, m.rows, m.across, m.down} }

// times and over keep real numbers real, as complex arithmetic would not for an infinity.
func times(a, b complex128) complex128 {
	if imag(a) == 0 && imag(b) == 0 {
		return complex(real(a)*real(b), 0)
	}
	return a * b
}

func over(a, b complex128) complex128 {
	if imag(a) == 0 && imag(b) == 0 {
		return complex(real(a)/real(b), 0)
	}
	return a / b
}

func cholesky(op stablehlo.CholeskyOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	a := readNumbers(f, operands[0], op.A().Type())
	for _, m := range a.matrices() {
		if !op.Lower() {
			m = m.transposed() // which is the conjugate matrix, whose lower factor is the transpose of the upper one sought
		}
		factor(f, m)
	}
	return a.asResult(f, op)
}

// factor replaces a matrix, of which it reads the lower triangle, by its lower factor.
func factor(f *interp.Frame, m matrix) {
	for i := range m.rows {
		f.Spend(int64(i) * int64(i) / 2)
		for j := range m.columns {
			if j > i {
				*m.at(i, j) = 0
				continue
			}
			rest := *m.at(i, j)
			for k := range j {
				rest -= times(*m.at(i, k), cmplx.Conj(*m.at(j, k)))
			}
			if j < i {
				*m.at(i, j) = over(rest, *m.at(j, j))
			} else {
				*m.at(i, i) = complex(math.Sqrt(real(rest)), 0)
			}
		}
	}
}

func triangularSolve(op stablehlo.TriangularSolveOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	a, b := readNumbers(f, operands[0], op.A().Type()), readNumbers(f, operands[1], op.B().Type())
	if op.TransposeA() == stablehlo.TransposeADJOINT {
		for i, z := range a.values {
			a.values[i] = cmplx.Conj(z)
		}
	}
	// x·a = b is the transpose of a system with a on the left.
	isTurned := (op.TransposeA() != stablehlo.TransposeNOTRANSPOSE) == op.LeftSide()
	triangles := a.matrices()
	for i, x := range b.matrices() {
		triangle := triangles[i]
		if isTurned {
			triangle = triangle.transposed()
		}
		if !op.LeftSide() {
			x = x.transposed()
		}
		substitute(f, triangle, x, op.Lower() != isTurned, op.UnitDiagonal())
	}
	return b.asResult(f, op)
}

// substitute replaces b by the x for which a·x = b.
func substitute(f *interp.Frame, a, b matrix, isLower, hasUnitDiagonal bool) {
	for step := range a.rows {
		f.Spend(int64(step) * int64(b.columns))
		row, firstSolved := step, 0
		if !isLower {
			row, firstSolved = a.rows-1-step, a.rows-step
		}
		for column := range b.columns {
			rest := *b.at(row, column)
			for k := firstSolved; k < firstSolved+step; k++ {
				rest -= times(*a.at(row, k), *b.at(k, column))
			}
			if !hasUnitDiagonal {
				rest = over(rest, *a.at(row, row))
			}
			*b.at(row, column) = rest
		}
	}
}
