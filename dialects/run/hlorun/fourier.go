package hlorun

// This file computes Fourier transforms of any length in n log n steps.

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir/interp"
)

func fft(op stablehlo.FftOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	n, lengths, kind := readNumbers(f, operands[0], op.Operand().Type()), op.FftLength(), op.FftType()
	last, length := len(n.shape)-1, lengths[len(lengths)-1]
	whole := forward
	if kind == stablehlo.FftTypeIFFT || kind == stablehlo.FftTypeIRFFT {
		whole = inverse
	}
	for d := len(n.shape) - len(lengths); d < last; d++ {
		n = n.along(f, d, n.shape[d], whole)
	}
	switch kind {
	case stablehlo.FftTypeRFFT:
		n = n.along(f, last, min(length, length/2+1), forward)
	case stablehlo.FftTypeIRFFT:
		n = n.along(f, last, length, func(half []complex128) []complex128 { return inverse(mirrored(half, int(length))) })
	default:
		n = n.along(f, last, n.shape[last], whole)
	}
	return n.asResult(f, op)
}

// along replaces each line in one dimension by the first size numbers of its transform.
func (n numbers) along(f *interp.Frame, d int, size int64, transform func([]complex128) []complex128) numbers {
	result := numbers{shape: slices.Clone(n.shape)}
	result.shape[d] = size
	result.values = make([]complex128, f.Count(result.shape))
	if len(result.values) == 0 {
		return result
	}
	stride, line := f.Count(n.shape[d+1:]), make([]complex128, n.shape[d])
	for number := range len(result.values) / int(size) {
		f.Spend(size * int64(bits.Len64(uint64(size))))
		outer, inner := number/stride, number%stride
		for i := range line {
			line[i] = n.values[(outer*len(line)+i)*stride+inner]
		}
		for i, z := range transform(line)[:size] {
			result.values[(outer*int(size)+i)*stride+inner] = z
		}
	}
	return result
}

// mirrored returns all the frequencies of a real signal from their first half.
func mirrored(half []complex128, length int) []complex128 {
	all := append(make([]complex128, 0, length), half...)
	for i := len(half); i < length; i++ {
		all = append(all, cmplx.Conj(half[length-i]))
	}
	return all
}

// inverse and forward may overwrite their argument.
func inverse(x []complex128) []complex128 {
	x = forward(x)
	slices.Reverse(x[1:])
	for i, z := range x {
		x[i] = complex(real(z)/float64(len(x)), imag(z)/float64(len(x)))
	}
	return x
}

func forward(x []complex128) []complex128 {
	n := len(x)
	if n&(n-1) == 0 {
		return butterflies(x)
	}
	// Bluestein's way: the transform is a convolution with a chirp, which may be padded to a power of two.
	padded := 1 << bits.Len(uint(2*n-2))
	chirp, signal, filter := make([]complex128, n), make([]complex128, padded), make([]complex128, padded)
	for i := range chirp {
		chirp[i] = turn(int(int64(i)*int64(i)%int64(2*n)), 2*n)
		signal[i] = x[i] * chirp[i]
		filter[i], filter[(padded-i)%padded] = cmplx.Conj(chirp[i]), cmplx.Conj(chirp[i])
	}
	signal = butterflies(signal)
	for i, z := range butterflies(filter) {
		signal[i] *= z
	}
	for i, z := range inverse(signal)[:n] {
		x[i] = z * chirp[i]
	}
	return x
}

// turn returns the number of magnitude 1 that is part/whole of a turn clockwise. A quarter turn is exact.
func turn(part, whole int) complex128 {
	if 4*part == whole {
		return -1i
	}
	return cmplx.Rect(1, -2*math.Pi*float64(part)/float64(whole))
}

// butterflies is forward for a length that is a power of two.
func butterflies(x []complex128) []complex128 {
	spare := bits.UintSize - bits.TrailingZeros(uint(len(x)))
	for i := range x {
		j := int(bits.Reverse(uint(i)) >> spare)
		if i < j {
			x[i], x[j] = x[j], x[i]
		}
	}
	for half := 1; half < len(x); half *= 2 {
		for k := range half {
			twiddle := turn(k, 2*half)
			for i := k; i < len(x); i += 2 * half {
				odd := twiddle * x[i+half]
				x[i], x[i+half] = x[i]+odd, x[i]-odd
			}
		}
	}
	return x
}
